//! Symptoms in what is done with the cosines.

use super::case::Case;
use super::frames::is_projection;
use super::geometry::{angle, is_lighting_dot};
use super::laws::{breaks_lit_side, breaks_mirror_peak};
use super::symptom::{Sign, Symptom};
use crate::glsl::run::{Cause, Subject};
use crate::glsl::{BinaryOp, Builtin};
use crate::judge::labels::flow::{Lanes, NodeId, Op};
use crate::judge::labels::sources::Sources;
use crate::judge::labels::trial::Trial;
use crate::judge::labels::{Cosine, Quantity};

pub fn symptoms(case: &Case, trial: &Trial) -> Vec<Symptom> {
    let mut found = Vec::new();
    let mut note = |sign, at| found.push(Symptom { sign, at });
    let mut lawful = Vec::new();
    for at in case.live() {
        match case.flow[at].op {
            Op::Builtin(Builtin::Dot) if is_lighting_dot(case, at) && !is_projection(case, at) => {
                let Some(cosine) = angle(case, at) else { continue };
                if cosine.negated != case.is_negated_later(at) && !lawful.contains(&(case.place(at), cosine))
                {
                    match is_reversed(case, trial, at, cosine) {
                        true => note(Sign::Reversed, at),
                        false => lawful.push((case.place(at), cosine)),
                    }
                }
                if gives_light(cosine) && takes_light_away(case, at) {
                    note(Sign::Negative, at);
                }
            }
            Op::Builtin(Builtin::Min | Builtin::Max | Builtin::Clamp) if is_flattened(case, at) => {
                note(Sign::Flattened, at)
            }
            Op::Builtin(Builtin::Pow) if has_cosine_for_exponent(case, at) => note(Sign::Exponent, at),
            Op::Builtin(Builtin::Pow) if is_astray(case, at) => note(Sign::Astray, at),
            _ => {}
        }
    }

    let undefined = case.undefined.iter().filter(|&&(at, cause)| is_undefined_on_any_input(case, at, cause));
    undefined.for_each(|&(at, cause)| note(Sign::Undefined(cause), at));
    found
}

fn gives_light(cosine: Cosine) -> bool {
    cosine.lambert().is_some() || cosine.highlight().is_some()
}

fn is_reversed(case: &Case, trial: &Trial, dot: NodeId, cosine: Cosine) -> bool {
    let upright = Cosine { negated: false, clamped: true, ..cosine };
    if case.live_cosines().any(|(_, other)| other == upright) {
        return false;
    }
    match (cosine.lambert(), cosine.highlight()) {
        (Some(lamp), _) => breaks_lit_side(case, trial, lamp),
        (_, Some(beams)) => breaks_mirror_peak(case, trial, beams),
        // N·V is positive wherever the surface is seen, so the clamp leaves nothing of its opposite.
        _ => {
            let clamps = |id: NodeId| case.is_call(id, Builtin::Max) || case.is_call(id, Builtin::Clamp);
            let is_emptied = |id: NodeId| {
                clamps(id) && case.constant(id) == Some(0.0) && case.flow[id].operands.contains(&dot)
            };
            cosine.facing().is_some() && case.flow.ahead(dot).into_iter().any(is_emptied)
        }
    }
}

/// For each node, the points at which something that starts at `start` gets there. `passes` gives those at which
/// a node lets it through, given those of the nodes before.
pub fn spread(
    case: &Case,
    start: NodeId,
    lanes: Lanes,
    passes: &dyn Fn(NodeId, &[Lanes]) -> Lanes,
) -> Vec<Lanes> {
    let mut reached = vec![0; case.flow.nodes.len()];
    reached[start] = lanes;
    for id in start + 1..reached.len() {
        let arriving = case.flow[id].from.iter().fold(0, |all, &(from, lanes)| all | reached[from] & lanes);
        reached[id] = if arriving == 0 { 0 } else { arriving & passes(id, &reached) };
    }
    reached
}

/// Whether the cosine makes a sum negative, and that or a later value is a colour. A wrapped cosine is not.
fn takes_light_away(case: &Case, dot: NodeId) -> bool {
    use {BinaryOp::*, Builtin::*};
    let is_upright = |id: &NodeId| case.cosine(*id).is_some_and(|it| !it.negated && !it.clamped);
    let Some(start) = std::iter::once(dot).chain(case.flow.ahead(dot)).find(is_upright) else { return false };
    let negative = |id: NodeId| case.flow[id].lanes_where(|number| number < -1e-3);
    let reached = spread(case, start, negative(start), &|id, _| match case.flow[id].op {
        _ if case.is_spatial[id] || !case.gives_color[id] => 0,
        Op::Read | Op::Write | Op::Interpolate | Op::Construct => negative(id),
        Op::Binary(Add | Multiply | Divide) | Op::Builtin(Min | Max | Clamp) => negative(id),
        _ => 0,
    });
    let any = |test: &dyn Fn(NodeId) -> bool| case.flow.ids().any(|id| reached[id] != 0 && test(id));
    any(&|id| case.flow[id].op == Op::Binary(Add)) && any(&|id| case.flow[id].is_vector())
}

fn is_flattened(case: &Case, id: NodeId) -> bool {
    let operands = &case.flow[id].operands;
    let has_range =
        |&it: &NodeId| case.flow[it].lanes_where(|number| (0.05..0.95).contains(&number)).count_ones() >= 4;
    let is_cosine = |it: &NodeId| {
        case.cosine(*it)
            .is_some_and(|cosine| (gives_light(cosine) || cosine.facing().is_some()) && !cosine.negated)
    };
    let is_bound =
        |it: &NodeId| matches!(case.constant(*it), Some(0.0 | 1.0)) && case.sources[*it] == Sources::NONE;
    let is_lost = case.flow[id].lanes_where(|number| number > 0.0 && number < 1.0) == 0;
    let is_only_use =
        |cosine: Cosine| !case.live_cosines().any(|(_, it)| it.between == cosine.between && it.clamped);
    is_lost
        && operands
            .iter()
            .any(|it| is_cosine(it) && has_range(it) && case.cosine(*it).is_some_and(is_only_use))
        && operands.iter().all(|it| is_cosine(it) || is_bound(it))
}

fn has_cosine_for_exponent(case: &Case, power: NodeId) -> bool {
    let Some([base, exponent]) = case.both(power) else { return false };
    case.constant(base).is_some_and(|base| base > 1.0)
        && case.cosine(exponent).is_some_and(|it| it.highlight().is_some())
}

/// Whether it comes from the code, and not from rounding or from a value that was only guessed.
fn is_undefined_on_any_input(case: &Case, at: NodeId, cause: Cause) -> bool {
    let operands = &case.flow[at].operands;
    let Some(&operand) = (if cause == Cause::DivisionByZero { operands.last() } else { operands.first() })
    else {
        return cause == Cause::NeverSet;
    };
    let (node, sources) = (&case.flow[operand], case.sources[operand]);
    let is_sure = !node.is_uniform() && !sources.has(Sources::ABSENT | Sources::FREE);
    let has = |test: fn(f32) -> bool| is_sure && node.lanes_where(test) != 0;
    match cause {
        Cause::NeverSet => true,
        Cause::PowOfNegative | Cause::RootOfNegative | Cause::LogOfNonPositive => {
            has(|number| number < -1e-3)
        }
        Cause::OutOfDomain => has(|number| number.abs() > 1.001),
        Cause::DivisionByZero => {
            let (_, known) = case.unknown_part(operand);
            is_sure && !known.is_empty() && known.iter().all(|&it| case.cosine(it).is_some())
        }
        _ => false,
    }
}

/// The shader makes R or H and raises a cosine to a power, and yet neither R·V nor N·H reaches the colour.
fn is_astray(case: &Case, power: NodeId) -> bool {
    let is_sharp = |[_, exponent]: &[NodeId; 2]| case.constant(*exponent).is_some_and(|it| it > 2.0);
    let Some(dot) = case.both(power).filter(is_sharp).and_then(|[base, _]| case.dot_under(base)) else {
        return false;
    };
    let Some([Some(a), Some(b)]) = case.both(dot).map(|both| both.map(|it| case.direction(it))) else {
        return false;
    };
    let is_turned = |quantity| matches!(quantity, Quantity::Mirrored(_) | Quantity::Half(..));
    let is_unused = |id: NodeId| !case.is_live[id] && matches!(case.flow[id].subject, Subject::Variable(_));
    let is_part = |id: NodeId| {
        case.vector(id).is_some_and(|it| is_turned(it.quantity))
            || case.cosine(id).is_some_and(|it| it.highlight().is_some())
    };
    let has_unused = || case.flow.ids().any(|id| is_unused(id) && is_part(id));
    // With the lamp at the eye, R·V is made from V alone, and N·V is the scattered light.
    let is_eyes =
        |quantity| matches!(quantity, Quantity::Towards(beam) | Quantity::Mirrored(beam) if beam.is_eye());
    let has_lamp_at_eye = || {
        case.live_cosines().any(|(id, it)| it.facing().is_some() && case.shades[id])
            || !case.live().any(|id| case.sources[id].has(Sources::LAMPS))
    };
    a.frame == b.frame
        && !(is_eyes(a.quantity) && is_eyes(b.quantity) && has_lamp_at_eye())
        && (is_turned(a.quantity) || is_turned(b.quantity) || has_unused())
        && !has_highlight(case)
}

pub fn has_highlight(case: &Case) -> bool {
    case.live().any(|id| {
        case.is_call(id, Builtin::Dot) && angle(case, id).is_some_and(|it| it.highlight().is_some())
    })
}
