//! What kind of lighting a shader does.

use super::case::Case;
use super::frames::is_projection;
use super::geometry::{angle, is_lighting_dot};
use crate::glsl::{BinaryOp, Builtin, Stage, Type};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::sources::Sources;
use crate::judge::labels::{Beam, Cosine, Frame, Label, Quantity};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Highlight {
    Phong,
    Blinn,
    /// From N·H and N·V, with no plain power.
    Microfacet,
}

/// As it is once its faults are mended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// It gives light where no lamp reaches.
    pub ambient: bool,
    /// The colour depends on N·L.
    pub diffuse: bool,
    /// In steps, as in a cartoon.
    pub bands: bool,
    pub highlight: Option<Highlight>,
    pub rim: bool,
    pub normal_map: bool,
    pub attenuation: bool,
    /// Whether each stage takes a cosine.
    pub per_vertex: bool,
    pub per_pixel: bool,
    /// That of the normal, where it meets the light.
    pub space: Option<Frame>,
    /// Up to the four that the trial has.
    pub lamps: usize,
    /// It takes a cosine of vectors that were not understood.
    pub has_unknown: bool,
}

impl Model {
    pub(super) fn of(case: &Case) -> Self {
        let dots = case.live().filter(|&id| is_lighting_dot(case, id) && !is_projection(case, id));
        let dots = Vec::from_iter(dots.filter_map(|id| Some((id, angle(case, id)?))));
        let lights =
            Vec::from_iter(dots.iter().filter(|(_, it)| it.facing().is_some() || it.highlight().is_some()));
        let lamberts = Vec::from_iter(
            lights.iter().copied().filter(|(id, it)| it.lambert().is_some() && shades(case, *id)),
        );
        let mut lamps: Vec<Beam> = Vec::new();
        for lamp in lights.iter().filter_map(|(_, it)| it.lambert().or(it.highlight().map(|[lamp, _]| lamp)))
        {
            lamps.extend(Some(lamp).filter(|lamp| !lamps.contains(lamp)));
        }
        let sees = lights.iter().any(|(id, it)| {
            it.facing().is_some_and(Beam::is_eye) && case.gives_color[*id] && shades(case, *id)
        });

        let highlight =
            lights.iter().find(|(_, it)| it.highlight().is_some()).map(|(id, it)| match it.between {
                [Quantity::Mirrored(_), _] => Highlight::Phong,
                _ if sees && case.power_of(*id).is_none() => Highlight::Microfacet,
                _ => Highlight::Blinn,
            });
        let most_lit = |lane: usize| {
            let facing = lamps.iter().map(|&lamp| Cosine {
                between: [Quantity::Normal, Quantity::Towards(lamp)],
                negated: false,
                clamped: false,
            });
            facing
                .map(|cosine| case.truth.values_of(cosine).get(lane).copied().unwrap_or(0.0))
                .fold(-1.0, f32::max)
        };
        let mut unlit = (0..case.colors.len()).filter(|&lane| most_lit(lane) < 0.0).peekable();
        let is_stepped = |&&(id, _): &&(NodeId, Cosine)| {
            let steps = |it: NodeId| {
                matches!(case.flow[it].op, Op::Builtin(Builtin::Floor | Builtin::Ceil | Builtin::Round))
            };
            !case.gives_color[id]
                || case.flow.ahead(id).into_iter().any(|it| steps(it) && case.gives_color[it])
        };
        let fades = |id: NodeId| match case.labels[id] {
            Some(Label::Distance(beam)) => !beam.is_eye() && case.gives_color[id] && shades(case, id),
            _ => false,
        };
        // With no other lamp, light that grows with N·V comes from one at the eye.
        let facing_eye = lights.iter().find(|(_, it)| it.facing().is_some_and(Beam::is_eye));
        let is_headlamp = sees && lamps.is_empty() && facing_eye.is_some_and(|&&(_, it)| brightens(case, it));
        let in_stage = |stage| lights.iter().any(|(id, _)| case.flow[*id].stage == stage);
        Self {
            ambient: unlit.peek().is_some()
                && !(sees && lamps.is_empty())
                && unlit.all(|lane| case.colors[lane].max_element() > 0.002),
            diffuse: !lamberts.is_empty() || is_headlamp,
            bands: !lamberts.is_empty() && lamberts.iter().all(is_stepped),
            highlight,
            rim: sees && !is_headlamp && highlight != Some(Highlight::Microfacet),
            normal_map: lights.iter().any(|(id, _)| case.sources[*id].has(Sources::NORMAL_MAP)),
            attenuation: case.live().any(fades),
            per_vertex: in_stage(Stage::Vertex),
            per_pixel: in_stage(Stage::Fragment),
            space: lights
                .iter()
                .find_map(|(id, _)| case.flow[*id].operands.iter().find_map(|&it| case.vector(it)))
                .map(|it| it.frame),
            lamps: lamps.len() + usize::from(is_headlamp),
            has_unknown: case.live().any(|id| is_lighting_dot(case, id) && angle(case, id).is_none()),
        }
    }

    /// Such as "Ambient, Lambert and Phong, per pixel, in world space."
    pub fn sentence(&self) -> String {
        let terms = [
            self.ambient.then_some("ambient"),
            self.diffuse.then_some(if self.bands { "toon bands" } else { "Lambert" }),
            self.highlight.map(|it| ["Phong", "Blinn", "a microfacet highlight"][it as usize]),
            self.rim.then_some("rim light"),
        ];
        let Some(space) = self.space else {
            return match self.has_unknown {
                true => "Lighting of a kind that the review does not recognize.".into(),
                false => {
                    "Ambient light or a plain colour, with no cosine between the normal and a lamp.".into()
                }
            };
        };
        let extras = [
            self.normal_map.then_some("a normal map"),
            self.attenuation.then_some("attenuation"),
            (self.lamps > 1).then_some("several lamps"),
        ];
        let rate = match (self.per_vertex, self.per_pixel) {
            (true, true) => "partly per vertex",
            (true, false) => "per vertex",
            _ => "per pixel",
        };
        let with = Some(list(&extras))
            .filter(|it| !it.is_empty())
            .map(|it| format!(", with {it}"))
            .unwrap_or_default();
        let terms = Some(list(&terms)).filter(|it| !it.is_empty()).unwrap_or("lit".into());
        format!("{}{}, {rate}, in {}{with}.", terms[..1].to_uppercase(), &terms[1..], space.phrase())
    }
}

fn brightens(case: &Case, cosine: Cosine) -> bool {
    let cosines = case.truth.values_of(cosine);
    let mean = cosines.iter().sum::<f32>() / cosines.len() as f32;
    cosines.iter().zip(&case.colors).map(|(cosine, color)| (cosine - mean) * color.element_sum()).sum::<f32>()
        > 0.0
}

/// Whether a scalar goes into the light, and not only into another vector, a place on a map or a test against zero.
fn shades(case: &Case, id: NodeId) -> bool {
    let reached = super::light::spread(case, id, case.flow[id].ran, &|it, _| {
        let is_cut = |&operand: &NodeId| case.constant(operand) == Some(0.0);
        let is_test = matches!(case.flow[it].op, Op::Binary(op) if !matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide))
            || matches!(case.flow[it].op, Op::Builtin(Builtin::Step | Builtin::Smoothstep));
        let is_shift = case.flow[it].ty == Type::VEC2 && case.flow[it].op != Op::Construct;
        if case.is_spatial[it] || is_shift || (is_test && case.flow[it].operands.iter().any(is_cut)) {
            0
        } else {
            case.flow[it].ran
        }
    });
    let ends = case
        .flow
        .ids()
        .filter(|&it| case.flow[it].is_condition)
        .chain(case.flow.color.iter().map(|&(it, _)| it));
    ends.into_iter().any(|it| reached[it] != 0)
}

fn list(parts: &[Option<&str>]) -> String {
    match &Vec::from_iter(parts.iter().flatten().copied())[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}
