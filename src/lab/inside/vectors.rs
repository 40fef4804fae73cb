//! The directions among a shader's values, as arrows in the world.

use super::listing::Listing;
use super::value::Value;
use crate::geometry::Vertex;
use crate::glsl::Type;
use crate::judge::labels::{Label, Quantity, Vector, TOLERANCE};
use crate::reference::custom::Spot;
use crate::shader::Values;
use crate::stage::{Eye, Lens, Side};
use glam::Vec3;

/// More would hide one another.
const MOST: usize = 5;

#[derive(Clone, Debug)]
pub struct Arrow {
    pub name: String,
    /// As long as the value is.
    pub vector: Vec3,
    /// `None` if it is of unit length, but none of the true directions.
    pub quantity: Option<Quantity>,
    pub is_negated: bool,
}

fn direction(value: &Value) -> Option<Vector> {
    let Some(Label::Vector(vector)) = value.label else { return None };
    Some(vector).filter(|vector| !vector.quantity.is_point())
}

/// A colour such as (1, 0, 0) is of unit length too.
fn is_stray_direction(value: &Value) -> bool {
    let is_unit = || (Vec3::from_slice(&value.numbers).length() - 1.0).abs() < TOLERANCE;
    value.label.is_none() && value.ty == Type::VEC3 && is_unit() && !value.numbers.contains(&0.0)
}

fn vertex_at(side: &Side, Spot { piece, triangle, weights }: Spot) -> Option<Vertex> {
    let mesh = &side.piece(*side.draws().get(piece)?).0.mesh;
    let corners = mesh.triangles.get(triangle as usize)?.map(|index| mesh.vertices[index as usize]);
    let blend = |part: fn(&Vertex) -> Vec3| (0..3).map(|at| part(&corners[at]) * weights[at]).sum();
    Some(Vertex { normal: blend(|it| it.normal), tangent: blend(|it| it.tangent), ..corners[0] })
}

/// Those on the `focus` line, if it has any. Otherwise the last of each kind.
pub fn arrows(listing: &Listing, focus: Option<usize>, side: &Side, lens: &Lens, spot: Spot) -> Vec<Arrow> {
    let eye = Eye::new(&side.scene.camera, lens);
    let Some(&draw) = side.draws().get(spot.piece) else { return Vec::new() };
    let (values, point) = (Values::of_draw(side, draw, &eye), vertex_at(side, spot).unwrap_or_default());
    let all =
        || listing.lines.iter().flat_map(|line| line.values.iter().map(move |value| (line.number, value)));
    // A direction that is nothing known will be dotted with the normal, so it is drawn in that one's space.
    let normal = all().filter_map(|(_, value)| direction(value)).rfind(|it| it.quantity == Quantity::Normal);
    let arrow = |(line, value): (usize, &Value)| {
        let known = direction(value);
        let stray = normal
            .filter(|_| is_stray_direction(value))
            .map(|it| Vector { quantity: Quantity::Tangent, ..it });
        let vector = Label::Vector(known.or(stray)?).arrow(&value.numbers, &values, &point)?;
        let (quantity, is_negated) = (known.map(|it| it.quantity), known.is_some_and(|it| it.negated));
        Some((line, Arrow { name: value.name.clone()?, vector, quantity, is_negated }))
    };
    let mut found = Vec::from_iter(all().filter_map(arrow));
    if found.iter().any(|(line, _)| Some(*line) == focus) {
        found.retain(|(line, _)| Some(*line) == focus);
    }
    let mut arrows: Vec<Arrow> = Vec::new();
    for (_, new) in found.into_iter().rev() {
        let is_like = |old: &Arrow| {
            old.name == new.name
                || old.vector.normalize().distance(new.vector.normalize()) < TOLERANCE
                || (old.quantity.is_some()
                    && old.quantity == new.quantity
                    && old.vector.dot(new.vector) > 0.0)
        };
        if arrows.len() < MOST && !arrows.iter().any(is_like) {
            arrows.push(new);
        }
    }
    arrows
}
