//! A vector that is no known quantity: whether that looks like a slip, or like the author's own idea.

use super::case::{Case, LONGEST_TRAIL};
use super::symptom::{Sign, Symptom};
use crate::glsl::{BinaryOp, Builtin, Scalar, Special, Storage};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::sources::Sources;
use crate::judge::labels::{Frame, Label};
use glam::Mat3;

/// A shader that moves its vertices in any other way than by the scene's matrices does so on purpose.
pub fn misplaced(case: &Case) -> Option<Symptom> {
    let &[(at, _)] = &case.flow.position[..] else { return None };
    let value = *case.flow[at]
        .operands
        .first()
        .filter(|_| case.flow[at].op == Op::Write && case.flow[at].is_vector())?;
    let is_placed = case.vector(at).is_some_and(|it| it.frame == Frame::CLIP && it.is_exact && !it.negated);
    let is_plain = |id: NodeId| match case.flow[id].op {
        Op::Input(_) => case.labels[id].is_some() || case.flow[id].linear_part(0) == Some(Mat3::IDENTITY),
        Op::Binary(op) => {
            op == BinaryOp::Multiply
                && case.flow[id].operands.iter().any(|&it| case.flow[it].ty.columns().is_some())
        }
        Op::Construct => match case.flow[id].operands[..] {
            [only] => case.flow[only].is_vector(),
            ref operands => operands.len() == 2,
        },
        Op::Literal => matches!(case.constant(id), Some(0.0 | 1.0)),
        op => matches!(op, Op::Read | Op::Write),
    };
    let behind = case.flow.behind(&[value], &|id| !case.is_known_matrix(id));
    let is_chain = case.flow.ids().all(|id| !behind[id] || case.is_known_matrix(id) || is_plain(id));
    (!is_placed && is_chain).then_some(Symptom { sign: Sign::Misplaced(value), at })
}

/// The look-up, if none of the values made from it on the way here is centred on zero.
pub fn undecoded(case: &Case, operand: NodeId) -> Option<NodeId> {
    let behind = case.flow.behind(&[operand], &|_| true);
    let texel = case.flow.ids().find(|&id| behind[id] && case.is_texel(id))?;
    let is_centred = |id: &NodeId| {
        let node = &case.flow[*id];
        behind[*id]
            && node.components() > 0
            && node.is_uniform()
            && node.number(0, node.first_lane()).abs() < 0.02
    };
    (case.unknown_part(operand).0.iter().all(|&it| is_algebra(case, it) || case.is_call(it, Builtin::Pow))
        && !case.flow.ahead(texel).iter().any(is_centred))
    .then_some(texel)
}

pub fn unknown_sign(case: &Case, id: NodeId) -> Sign {
    let (unknown, known) = case.unknown_part(id);
    let has_start = known
        .iter()
        .chain([&id])
        .any(|&it| matches!(case.labels[it], Some(Label::Vector(_))) || case.is_texel(it));
    // As a normal that is turned round where it faces away.
    let is_chosen = |&it: &NodeId| {
        case.flow[it].is_vector() && case.flow[it].from.iter().any(|&(_, lanes)| lanes != case.flow[it].ran)
    };
    // As the normal of a flat sprite.
    let is_constant = case.flow[id].is_uniform()
        && !case.sources[id].has(Sources::LAMPS)
        && unknown.iter().any(|&it| case.flow[it].op == Op::Construct && case.flow[it].operands.len() > 2);
    let is_open = |source, is_unknown| case.sources[id].has(source) && is_unknown;
    let is_open = is_open(Sources::NORMAL_MAP, !case.has_tangents())
        || is_open(Sources::POSITION, case.moves_vertices() && misplaced(case).is_none());
    // As a half vector that leans towards the normal by a chosen amount.
    let is_weighted = |&it: &NodeId| {
        let product = &case.flow[case.flow.origin(it)];
        let is_own = |&by: &NodeId| {
            case.constant(by).is_some_and(|number| {
                ![0.5, 1.0, 2.0].contains(&number.abs()) || case.sources[by] != Sources::NONE
            })
        };
        matches!(product.op, Op::Binary(BinaryOp::Multiply | BinaryOp::Divide))
            && product.operands.iter().any(is_own)
    };
    if has_start
        && !known.iter().any(is_weighted)
        && unknown.len() <= LONGEST_TRAIL
        && !is_open
        && !is_constant
        && unknown.iter().all(|&it| is_algebra(case, it))
        && !unknown.iter().any(is_chosen)
    {
        Sign::Unknown(id)
    } else {
        Sign::Invented(id)
    }
}

/// Whether it is a step that a formula of vectors could hold, and brings in no value of its own.
fn is_algebra(case: &Case, id: NodeId) -> bool {
    use Builtin::{
        Clamp, Cross, Dot, Inverse, InverseSqrt, Length, Max, Normalize, Reflect, Sqrt, Transpose,
    };
    let (node, shader) = (&case.flow[id], case.shader(id));
    let variable = node.expr().and_then(|expr| shader.root_variable(expr));
    match node.op {
        Op::Input(_) if case.labels[id].is_some() => true,
        Op::Input(_) if node.ty.scalar() == Some(Scalar::Float) => {
            node.linear_part(node.first_lane()) == Some(Mat3::IDENTITY)
        }
        Op::Builtin(builtin) => matches!(
            builtin,
            Normalize
                | Reflect
                | Dot
                | Cross
                | Transpose
                | Inverse
                | Max
                | Clamp
                | Length
                | Sqrt
                | InverseSqrt
        ),
        _ => variable.is_none_or(|it| shader[it].storage != Storage::Special(Special::FragCoord)),
    }
}
