//! Why a vector in a dot product may rightly be of another length than 1.

use super::case::Case;
use crate::glsl::{BinaryOp, Builtin};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::{Cosine, Quantity, TOLERANCE};

pub fn has_length(case: &Case, id: NodeId, length: f32) -> bool {
    let node = &case.flow[id];
    node.each_lane().all(|lane| (node.xyz(lane).length() / length - 1.0).abs() < TOLERANCE)
}

/// `is_even` says that the operand is equally long at every point.
pub fn is_length_meant(case: &Case, dot: NodeId, cosine: Cosine, operand: NodeId, is_even: bool) -> bool {
    is_scaled_on_purpose(case, operand)
        || is_divided_later(case, dot, cosine, operand, is_even)
        || is_projected(case, dot, operand)
        || (!is_even && is_height(case, cosine, operand))
        || is_length_cancelled(case, operand)
}

/// As in `dot(2.0 * n, l)`, or a unit vector times a lamp's strength.
pub fn is_scaled_on_purpose(case: &Case, id: NodeId) -> bool {
    case.trail(id).into_iter().any(|it| {
        let Some([a, b]) = case
            .both(it)
            .filter(|_| matches!(case.flow[it].op, Op::Binary(BinaryOp::Multiply | BinaryOp::Divide)))
        else {
            return false;
        };
        let is_unit = |vector| case.direction(vector).is_some_and(|it| it.is_exact);
        let is_same = |lane| {
            (case.flow[it].xyz(lane).length() / case.flow[id].xyz(lane).length() - 1.0).abs() < TOLERANCE
        };
        let scales = (is_unit(a) && case.flow[b].is_scalar()) || (is_unit(b) && case.flow[a].is_scalar());
        scales && case.flow[id].each_lane().all(is_same)
    })
}

/// As in `dot(n, ray) / d`, or `/ (d * d * d)` for a lamp that fades.
fn is_divided_later(case: &Case, dot: NodeId, cosine: Cosine, operand: NodeId, is_even: bool) -> bool {
    let (truth, ray) = (case.truth.values_of(cosine), &case.flow[operand]);
    case.flow.ahead(dot).into_iter().any(|id| {
        let node = &case.flow[id];
        // A reversed cosine is clamped away on the lit side, and shows on the other.
        let fades_by = |power: i32, side: f32| {
            let lanes = node.each_lane().filter(|&lane| side * truth[lane] > 0.1 && ray.ran >> lane & 1 == 1);
            let mut shares = lanes
                .clone()
                .map(|lane| node.number(0, lane) / truth[lane] * ray.xyz(lane).length().powi(power));
            let first = shares.next().unwrap_or(0.0);
            first != 0.0 && lanes.count() >= 4 && shares.all(|share| (share / first - 1.0).abs() < 1e-3)
        };
        let fades = |power| fades_by(power, 1.0) || (cosine.negated && fades_by(power, -1.0));
        let is_cosine = case.cosine(id).is_some_and(|it| it.between == cosine.between);
        (is_cosine && !case.is_call(id, Builtin::Dot))
            || (!is_even && node.components() > 0 && (0..=2).any(fades))
    })
}

/// As in `dot(a, u) * u`, the part of `a` along a unit vector, where the product serves for nothing else.
fn is_projected(case: &Case, dot: NodeId, operand: NodeId) -> bool {
    let Some(&axis) = case.flow[dot].operands.iter().find(|&&it| it != operand) else { return false };
    let is_axis = |&it: &NodeId| case.vector(it).is_some() && case.vector(it) == case.vector(axis);
    let scales_axis = |id: NodeId| {
        case.flow[id].op == Op::Binary(BinaryOp::Multiply) && case.flow[id].operands.iter().any(is_axis)
    };
    has_length(case, axis, 1.0) && !case.shades[dot] && case.flow.ahead(dot).into_iter().any(scales_axis)
}

/// As a lamp's height above the surface: a whole ray, in a shader that is lit by the true cosine as well.
fn is_height(case: &Case, cosine: Cosine, operand: NodeId) -> bool {
    let lights = |(id, other): (NodeId, Cosine)| {
        other.between == cosine.between && case.shades[id] && case.gives_color[id]
    };
    case.direction(operand).is_some_and(|it| matches!(it.quantity, Quantity::Towards(_)))
        && case.live_cosines().any(lights)
}

/// Whether the colour would be the same if the vector were longer, as with a ratio of its squares.
fn is_length_cancelled(case: &Case, vector: NodeId) -> bool {
    use {BinaryOp::*, Builtin::*};
    let (flow, start) = (&case.flow, case.flow.origin(vector));
    // The power of the vector's length that each value goes with. NaN where it is no single power.
    let mut powers = vec![0.0_f32; flow.nodes.len()];
    powers[start] = 1.0;
    // Zero goes with any power, and so does a guard against dividing by it.
    let counts = |id: &NodeId| !case.constant(*id).is_some_and(|it| it.abs() <= 1e-3);
    for id in flow.ahead(start) {
        let mut given = flow[id].from.iter().map(|&(from, _)| from).filter(counts).map(|from| powers[from]);
        let first = given.next().unwrap_or(0.0);
        let common = if given.all(|power| power == first) { first } else { f32::NAN };
        powers[id] = match (flow[id].op, &flow[id].operands[..]) {
            (Op::Binary(Multiply) | Op::Builtin(Dot | Cross), &[a, b]) => powers[a] + powers[b],
            (Op::Binary(Divide), &[a, b]) => powers[a] - powers[b],
            (Op::Builtin(Pow), &[a, b]) if powers[a] != 0.0 => {
                powers[a] * case.constant(b).unwrap_or(f32::NAN)
            }
            (Op::Builtin(Sqrt), _) => common / 2.0,
            (Op::Builtin(InverseSqrt), _) => common / -2.0,
            (Op::Builtin(Normalize) | Op::Binary(Less | LessEqual | Greater | GreaterEqual), _) => {
                common * 0.0
            }
            (Op::Read | Op::Write | Op::Negate | Op::Construct, _)
            | (Op::Binary(Add | Subtract) | Op::Builtin(Max | Min | Abs | Length), _) => common,
            _ if common == 0.0 => 0.0,
            _ => f32::NAN,
        };
    }
    let ends = flow.color.iter().map(|&(id, _)| id).chain(flow.ids().filter(|&id| flow[id].is_condition));
    ends.into_iter().all(|id| powers[id] == 0.0)
}
