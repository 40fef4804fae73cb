//! Symptoms in the vectors: whatever meets in a cosine is a known direction, of unit length, in one space.

use super::case::Case;
use super::frames::is_projection;
use super::scaling::{has_length, is_length_meant, is_scaled_on_purpose};
use super::symptom::{Sign, Symptom};
use super::unknowns::{misplaced, undecoded, unknown_sign};
use crate::glsl::{BinaryOp, Builtin};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::sources::Sources;
use crate::judge::labels::{Beam, Cosine, Frame, Quantity};

/// A fixed direction that is shorter than this is only a dimmer or a slightly brighter lamp.
const LONGEST_FIXED: f32 = 1.2;

pub fn symptoms(case: &Case) -> Vec<Symptom> {
    let (mut found, mut unknown) = (Vec::new(), Vec::new());
    let dots = Vec::from_iter(case.live().filter(|&id| is_lighting_dot(case, id)));
    for &at in &dots {
        let operands = case.both(at).expect("a dot product has two operands");
        if let Some(cosine) = angle(case, at) {
            if is_projection(case, at) {
                continue;
            }
            let signs = operands.map(|operand| length_sign(case, at, cosine, operand));
            found.extend(signs.into_iter().flatten().map(|sign| Symptom { sign, at }));
            let is_scaled = operands.into_iter().any(|it| !has_length(case, it, 1.0));
            // Then the w of two vec4s took part.
            if case.cosine(at).is_none() && !is_scaled {
                found.push(Symptom { sign: Sign::Long(operands[0]), at });
            }
            continue;
        }
        unknown.push(at);
        // The flat map's normal is the surface's own, and no other axis.
        let is_known = |it: NodeId| {
            let is_bent = case.sources[it].has(Sources::NORMAL_MAP);
            case.direction(it).is_some_and(|it| {
                !(is_bent && matches!(it.quantity, Quantity::Tangent | Quantity::Bitangent))
            })
        };
        for operand in operands.into_iter().filter(|&it| case.is_spatial[it] && !is_known(it)) {
            found.extend(undecoded(case, operand).map(|at| Symptom { sign: Sign::Undecoded, at }));
            found.push(Symptom { sign: unknown_sign(case, operand), at });
        }
    }
    let is_measure = |&id: &NodeId| case.is_call(id, Builtin::Length) || case.is_call(id, Builtin::Distance);
    let ends =
        Vec::from_iter(case.live().filter(|id| is_measure(id) && case.sources[*id].has(Sources::LAMPS)));
    let lights = case.flow.behind(&[&dots[..], &ends].concat(), &|_| true);
    let misleads = case.flow.behind(&unknown, &|id| case.is_spatial[id] || unknown.contains(&id));
    for at in case.live().filter(|&id| lights[id]) {
        found.extend(mixed(case, at).map(|operands| Symptom { sign: Sign::Mixed(operands), at }));
        if misleads[at] && case.labels[at].is_none() {
            found.extend(long_ingredients(case, at).map(|operand| Symptom { sign: Sign::Long(operand), at }));
        }
    }
    found.extend(misplaced(case).filter(|_| !dots.is_empty()));
    found
}

pub fn is_lighting_dot(case: &Case, id: NodeId) -> bool {
    let Some([a, b]) = case.both(id).filter(|_| case.is_call(id, Builtin::Dot)) else { return false };
    let is_pair =
        case.flow[a].is_vector() && case.text(a) != case.text(b) && case.flow[id].ran.count_ones() >= 4;
    is_pair
        && case.sources[id].has(Sources::SURFACE | Sources::LAMPS)
        && (case.is_spatial[a] || case.is_spatial[b])
}

/// The cosine between a dot product's operands, whatever their lengths.
pub fn angle(case: &Case, dot: NodeId) -> Option<Cosine> {
    let [a, b] = case.both(dot)?.map(|operand| &case.flow[operand]);
    let between = |lane| a.xyz(lane).normalize().dot(b.xyz(lane).normalize());
    case.cosine(dot).or_else(|| case.truth.cosine(&case.flow[dot], &between))
}

fn length_sign(case: &Case, dot: NodeId, cosine: Cosine, operand: NodeId) -> Option<Sign> {
    let node = &case.flow[operand];
    if has_length(case, operand, 1.0) {
        return is_interpolated(case, operand).then_some(Sign::Shortened(operand));
    }
    let length = node.xyz(node.first_lane()).length();
    let is_even = has_length(case, operand, length);
    let is_fixed = matches!(
        case.vector(operand).map(|it| it.quantity),
        Some(Quantity::Towards(Beam::Fixed(_)) | Quantity::Mirrored(Beam::Fixed(_)) | Quantity::End(_))
    );
    let is_guess = case.sources[operand].has(Sources::FREE);
    let is_chosen = is_even && is_fixed && (length < LONGEST_FIXED || is_guess);
    (!is_chosen && !is_length_meant(case, dot, cosine, operand, is_even)).then_some(Sign::Long(operand))
}

/// Whether it has crossed a triangle since it was last normalized.
fn is_interpolated(case: &Case, id: NodeId) -> bool {
    let keeps_length = |it: NodeId| {
        let node = &case.flow[it];
        let normalizes = matches!(node.op, Op::Builtin(Builtin::Normalize) | Op::Binary(BinaryOp::Divide));
        let is_scaled = node.op == Op::Binary(BinaryOp::Multiply)
            && node.operands.iter().any(|&it| case.flow[it].is_scalar());
        node.is_vector() && !normalizes && !is_scaled
    };
    let behind = case.behind_members(id, &keeps_length);
    let varies = |it: NodeId| case.flow[it].op == Op::Interpolate && !case.flow[it].is_uniform();
    case.flow.ids().any(|it| behind[it] && varies(it) && case.vector(it).is_some())
}

/// Two operands in different spaces, where that makes the result no known quantity.
fn mixed(case: &Case, id: NodeId) -> Option<[NodeId; 2]> {
    use {BinaryOp::*, Builtin::*};
    let node = &case.flow[id];
    let joins = match node.op {
        Op::Construct => node.ty.columns().is_some(),
        // A sum with the tiny lean of the flat normal map still looks like the normal.
        Op::Binary(Add) if case.sources[id].has(Sources::NORMAL_MAP) => true,
        Op::Builtin(Dot) => angle(case, id).is_none(),
        Op::Binary(Add | Subtract) | Op::Builtin(Cross | Reflect | Refract | Distance) => {
            case.labels[id].is_none()
        }
        _ => false,
    };
    let mut framed =
        node.operands.iter().filter(|_| joins).filter_map(|&it| Some((it, case.vector(it)?.frame)));
    let (first, frame) = framed.next()?;
    let (second, other) = framed.find(|&(_, other)| other != frame)?;
    (case.has_tangents() || ![frame, other].contains(&Frame::Tangent)).then_some([first, second])
}

/// The operands that must be of unit length for a half vector or a mirror direction, and are not.
fn long_ingredients(case: &Case, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
    let directions = case.both(id).and_then(|[a, b]| Some([case.direction(a)?, case.direction(b)?]));
    let needed = match (case.flow[id].op, directions.map(|both| both.map(|it| it.quantity))) {
        (
            Op::Binary(BinaryOp::Add | BinaryOp::Subtract),
            Some([Quantity::Towards(a), Quantity::Towards(b)]),
        ) if a != b => 0..2,
        (Op::Builtin(Builtin::Reflect), Some([_, Quantity::Normal])) => 1..2,
        _ => 0..0,
    };
    let operands = needed.map(move |place| case.flow[id].operands[place]);
    operands.filter(|&it| !has_length(case, it, 1.0) && !is_scaled_on_purpose(case, it))
}
