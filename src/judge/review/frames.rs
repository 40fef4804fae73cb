//! Symptoms in the tangent frame. The trial's normal map is flat, so they would not show in the cosines.

use super::case::Case;
use super::scaling::has_length;
use super::symptom::{Sign, Symptom};
use super::unknowns::unknown_sign;
use crate::glsl::{BinaryOp, Builtin};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::sources::Sources;

/// Each axis is T, B or N, and all are of one length.
pub fn symptoms(case: &Case) -> Vec<Symptom> {
    let axes = Vec::from_iter(case.live().flat_map(|at| axes_of(case, at).map(move |axis| (at, axis))));
    let Some(&(_, tangent)) = axes.iter().find(|&&(_, axis)| case.sources[axis].has(Sources::TANGENT)) else {
        return Vec::new();
    };
    let length = case.flow[tangent].xyz(case.flow[tangent].first_lane()).length();
    let is_even = axes.iter().all(|&(_, axis)| has_length(case, axis, length));
    let sign = |axis| match case.direction(axis) {
        None => Some(unknown_sign(case, axis)),
        Some(known) => (!is_even && !known.is_exact).then_some(Sign::Long(axis)),
    };
    axes.into_iter().filter_map(|(at, axis)| Some(Symptom { sign: sign(axis)?, at })).collect()
}

/// The operands that serve as axes: of a matrix, of a sum weighted by the map, or to project onto.
fn axes_of(case: &Case, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
    let node = &case.flow[id];
    let is_weight = |&it: &NodeId| {
        case.flow[it].is_scalar() && case.sources[it].has(Sources::NORMAL_MAP) && case.flow[it].is_uniform()
    };
    let has_axes = match node.op {
        Op::Construct => node.ty.columns().is_some() && node.operands.len() >= 3,
        Op::Binary(BinaryOp::Multiply) => node.operands.iter().any(is_weight),
        _ => is_projection(case, id),
    };
    node.operands.iter().copied().filter(move |&it| has_axes && is_of_surface(case, it))
}

fn is_of_surface(case: &Case, id: NodeId) -> bool {
    let sources = case.sources[id];
    case.flow[id].is_vector()
        && sources != Sources::NONE
        && sources.is_within(Sources::NORMAL | Sources::TANGENT)
}

/// Whether it is one of the three dot products that take a ray to tangent space.
pub fn is_projection(case: &Case, id: NodeId) -> bool {
    let parts = |dot: NodeId| {
        let [a, b] = case.both(dot).filter(|_| case.is_call(dot, Builtin::Dot))?;
        [(a, b), (b, a)]
            .into_iter()
            .find(|&(axis, ray)| is_of_surface(case, axis) && !is_of_surface(case, ray))
    };
    let Some((_, ray)) = parts(id) else { return false };
    let is_on_tangent = |(axis, other): (NodeId, NodeId)| {
        case.sources[axis].has(Sources::TANGENT) && case.text(other) == case.text(ray)
    };
    let mut near = id.saturating_sub(NEAR)..case.flow.nodes.len().min(id + NEAR);
    near.any(|dot| case.flow[dot].stage == case.flow[id].stage && parts(dot).is_some_and(is_on_tangent))
}

/// The three lie within this many values of one another.
const NEAR: usize = 16;
