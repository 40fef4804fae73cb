//! What each dot product compares.

use super::flow::{Flow, NodeId, Op};
use super::part::{Form, Part, Source};
use super::vectors::Vectors;
use crate::glsl::Builtin;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Angle {
    /// The normal and one direction: N·L or N·V.
    Facing,
    /// N·H or R·V.
    Highlight,
    /// The ray to a lamp, and a uniform direction.
    Cone,
    /// A ray and itself, or the `length` of a ray.
    Distance,
    Other,
}

pub struct Cosine {
    pub node: NodeId,
    pub angle: Angle,
    /// With the sign that each has in the product.
    pub beams: Vec<Part>,
    /// The parts of the normal.
    pub surface: Vec<Part>,
}

pub fn cosines(flow: &Flow, vectors: &Vectors) -> Vec<Cosine> {
    let is_of_vertex = |part: &Part| matches!(part.source, Source::Position | Source::Attribute(_));
    let varies = flow.inherit(&|node| vectors.parts[node].iter().any(is_of_vertex).into());
    let mut found = Vec::new();
    for (node, dot) in flow.nodes.iter().enumerate() {
        let (a, b) = match (dot.op, &dot.args[..]) {
            (Op::Call(Builtin::Dot), &[a, b]) => (a, b),
            (Op::Call(Builtin::Length), &[ray]) => (ray, ray),
            _ => continue,
        };
        // A vector that is worked out afresh for each point, and lit, is a normal too.
        let is_normal = |side: NodeId, other: NodeId| match &*vectors.parts[side] {
            [] => varies[side] != 0 && vectors.parts[other].iter().any(Part::is_beam),
            parts => parts.iter().all(Part::is_of_surface),
        };
        let (a, b) = if is_normal(b, a) { (b, a) } else { (a, b) };
        let (has_normal, has_two_normals) = (is_normal(a, b), is_normal(b, a));
        let (a, b) = (&vectors.parts[a], &vectors.parts[b]);
        let mut beams = Vec::from_iter(a.iter().chain(b.iter()).filter(|part| part.is_beam()).cloned());
        let surface = Vec::from_iter(a.iter().chain(b.iter()).filter(|part| part.is_of_surface()).cloned());
        let is_turned = |part: &Part| part.mirrored || part.halved;
        let has_ray = |side: &[Part]| side.iter().any(|part| part.form == Form::Ray);
        let is_axis = |side: &[Part]| !side.is_empty() && !has_ray(side);
        let angle = if a == b {
            if has_ray(a) {
                Angle::Distance
            } else {
                Angle::Other
            }
        } else if has_normal {
            // A shader that lights both sides has the normal with either sign.
            let is_flipped = !a.is_empty() && a.iter().all(|part| part.negated);
            beams.iter_mut().for_each(|part| part.negated ^= is_flipped);
            let is_color = a.iter().all(|part| matches!(part.source, Source::Texel(_))) && b.is_empty();
            match beams.iter().any(is_turned) {
                _ if is_color || has_two_normals => Angle::Other,
                true => Angle::Highlight,
                false => Angle::Facing,
            }
        } else if beams.iter().any(|part| part.mirrored) {
            Angle::Highlight
        } else if beams.iter().any(is_turned) {
            Angle::Other
        } else if (has_ray(a) && is_axis(b)) || (has_ray(b) && is_axis(a)) {
            Angle::Cone
        } else {
            Angle::Other
        };
        found.push(Cosine { node, angle, beams, surface });
    }
    found
}
