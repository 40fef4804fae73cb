//! The inputs that decide what runs: counts of lamps, kinds of lamp, and switches.

use super::cosines::{Angle, Cosine};
use super::flow::{Flow, NodeId, Op};
use super::maps;
use super::meaning::{Kinds, LampValue, Map, Meaning, SceneValue, VertexPart};
use super::part::{Form, Part, Source};
use super::slot::SlotId;
use super::study::Study;
use super::vectors::Vectors;
use crate::glsl::{BinaryOp, Scalar, Type};

// What a value depends on. The lowest bits are the maps, by their numbers.
const MAPS: u32 = 0xf;
const DIRECTION: u32 = 1 << 4;
const RAY: u32 = 1 << 5;
const CONE: u32 = 1 << 6;
const FACING: u32 = 1 << 7;
const HIGHLIGHT: u32 = 1 << 8;
const AMBIENT: u32 = 1 << 9;
/// Alone among these, it is best left out.
const FLIPPED_NORMAL: u32 = 1 << 10;

/// Words for what is best off at the start.
const OFF: &str =
    "disable no debug unlit wire flat invert revers flip skin instanc shadow fog pick select hide";

/// A branch on an input: `then` is the result if it equals `value`.
struct Test {
    slot: SlotId,
    value: i32,
    then: u32,
    otherwise: u32,
}

pub fn settle(study: &mut Study, vectors: &Vectors, cosines: &[Cosine]) {
    counts(study);
    let flow = study.flow;
    let is_ray =
        |part: &Part| part.form == Form::Ray && part.uniform().and_then(|id| study.lamp_of(id)).is_some();
    let is_flipped_normal = |part: &Part| {
        part.negated
            && matches!(part.source, Source::Attribute(id) if study.meanings[id] == Some(Meaning::Vertex(VertexPart::Normal)))
    };
    let mark = |id: NodeId| match (flow[id].op, cosines.binary_search_by_key(&id, |cosine| cosine.node)) {
        (_, Ok(at)) => match cosines[at].angle {
            Angle::Facing => FACING,
            Angle::Highlight => HIGHLIGHT,
            Angle::Cone => CONE,
            _ => 0,
        },
        _ if vectors.parts[id].iter().any(is_ray) => RAY,
        _ if vectors.parts[id].iter().any(is_flipped_normal) => FLIPPED_NORMAL,
        (Op::Slot(slot), _) => match study.meanings[slot] {
            Some(Meaning::Map(map)) => 1 << map as u32 & MAPS,
            Some(Meaning::LampVector(..)) => DIRECTION,
            Some(Meaning::Scene(SceneValue::Ambient | SceneValue::AmbientProduct)) => AMBIENT,
            _ => 0,
        },
        _ => 0,
    };
    let marks = flow.inherit(&mark);
    let mut tests = Vec::new();
    for args in flow.operands_of(Op::Either) {
        for (slot, value, holds) in conditions(flow, args[0]) {
            let (then, otherwise) = if holds { (args[1], args[2]) } else { (args[2], args[1]) };
            tests.push(Test { slot, value, then: marks[then], otherwise: marks[otherwise] });
        }
    }
    tests.sort_by_key(|test| test.slot);
    for (id, slot) in study.open() {
        let from = |slot: SlotId| tests.partition_point(|test| test.slot < slot);
        let tests = &tests[from(id)..from(id + 1)];
        let is_whole = slot.width() == 1 && slot.ty.scalar() != Some(Scalar::Float);
        let is_flag = slot.width() == 1 && slot.field.has("use has is enable on active");
        if slot.ty == Type::BOOL || is_flag || (is_whole && !tests.is_empty()) {
            settle_switch(study, id, tests);
        }
    }
}

/// A number that ends a loop over an array of lamps counts them.
fn counts(study: &mut Study) {
    let flow = study.flow;
    let mut lamps = vec![None; flow.nodes.len()];
    for &(counter, array) in &flow.indexed {
        let count = study
            .lamp_of(array)
            .map(|lamp| Meaning::LampCount(lamp.among, study.slots[array].elements.len()));
        lamps[counter] = lamps[counter].or(count);
    }
    for node in flow.nodes.iter().filter(|node| matches!(node.op, Op::Compare(_))) {
        for (counter, bound) in [(0, 1), (1, 0)] {
            if let Some((count, id)) =
                lamps[flow.bare(node.args[counter])].zip(study.open_slot(node.args[bound]))
            {
                study.settle(id, count);
            }
        }
    }
}

/// The inputs in a condition, each with a value and whether that value makes the condition hold.
fn conditions(flow: &Flow, condition: NodeId) -> Vec<(SlotId, i32, bool)> {
    let (mut found, mut waiting) = (Vec::new(), vec![(condition, true)]);
    // No condition on switches is longer.
    for _ in 0..16 {
        let Some((id, holds)) = waiting.pop() else { break };
        match (flow[id].op, &flow[id].args[..]) {
            (Op::Not, &[inner]) => waiting.push((inner, !holds)),
            (Op::Compare(BinaryOp::And | BinaryOp::Or), &[a, b]) => waiting.extend([(a, holds), (b, holds)]),
            (Op::Compare(op), &[a, b]) => {
                let sides = flow.slot(a).zip(flow.constant(b)).or(flow.slot(b).zip(flow.constant(a)));
                found.extend(sides.map(|(slot, constant)| match op {
                    BinaryOp::Equal => (slot, constant as i32, holds),
                    BinaryOp::NotEqual => (slot, constant as i32, !holds),
                    BinaryOp::Greater | BinaryOp::GreaterEqual => (slot, 1, holds),
                    _ => (slot, 1, !holds),
                }));
            }
            _ => found.extend(flow.slot(id).map(|slot| (slot, 1, holds))),
        }
    }
    found
}

fn settle_switch(study: &mut Study, id: SlotId, tests: &[Test]) {
    let slot = &study.slots[id];
    let name = &slot.field;
    let only = |has: u32, lacks: u32| has & !lacks;
    // What turning it on adds and takes away.
    let (mut adds, mut drops) = (0, 0);
    for test in tests {
        let (on, off) =
            if test.value == 0 { (test.otherwise, test.then) } else { (test.then, test.otherwise) };
        (adds, drops) = (adds | only(on, off), drops | only(off, on));
    }
    let chooses_ray = tests
        .iter()
        .any(|test| (test.then ^ test.otherwise) & RAY != 0 && test.then & test.otherwise & DIRECTION != 0);
    let lamp = study.lamp_of_owner(id);
    let is_lamps = lamp.is_some() || slot.is_array() || slot.name.is_lamp();
    let is_enabler = name.has("enable on active use used valid");
    let is_kind = name.has("type kind") && !name.has("lighting shading model");
    if !is_enabler && ((is_lamps && is_kind) || (chooses_ray && (is_lamps || slot.ty == Type::BOOL))) {
        study.settle(id, Meaning::LampKind(study.lamp_for(id, None), kind_numbers(tests)));
    } else if (lamp.is_some() || slot.is_array()) && !name.has(OFF) && (is_enabler || adds & FACING != 0) {
        study.settle(id, Meaning::LampValue(study.lamp_for(id, None), LampValue::On));
    } else if adds & MAPS != 0 && adds & (FACING | HIGHLIGHT) == 0 {
        study.settle(id, Meaning::HasMap(Map::ALL[adds.trailing_zeros() as usize]));
    } else if name.has("tex texture map") && !name.has(OFF) && tests.is_empty() {
        match maps::named(name).unwrap_or(Map::Diffuse) {
            map if map <= Map::Height => study.settle(id, Meaning::HasMap(map)),
            _ => study.leave_free(id, 0.0),
        }
    } else {
        // The start is the value that shows the most lighting.
        let lighting = |marks: u32| (marks & !MAPS & !FLIPPED_NORMAL).count_ones();
        let shown = |test: &&Test| lighting(only(test.then, test.otherwise));
        let is_binary = tests.iter().all(|test| matches!(test.value, 0 | 1));
        let start = match tests.iter().rev().max_by_key(shown) {
            Some(best) if !is_binary && shown(&best) > 0 => best.value,
            _ if !is_binary => 0,
            _ if name.has(OFF) => 0,
            _ if adds == FLIPPED_NORMAL => 0,
            _ => i32::from(lighting(adds) >= lighting(drops)),
        };
        study.leave_free(id, start as f32);
    }
}

/// The shader's numbers for a point, a directional and a spot lamp.
fn kind_numbers(tests: &[Test]) -> [i32; 3] {
    let kind = |marks: u32| match marks {
        _ if marks & CONE != 0 => Some(Kinds::SPOT),
        _ if marks & RAY != 0 => Some(Kinds::POINT),
        _ => (marks & DIRECTION != 0).then_some(Kinds::DIRECTIONAL),
    };
    // An arm that adds to a sum inherits what earlier arms added, so a test that changes the kind is the surer.
    let number = |wanted: Kinds| {
        let fitting = tests.iter().filter(|test| kind(test.then) == Some(wanted));
        fitting.min_by_key(|test| kind(test.otherwise) == Some(wanted)).map(|test| test.value)
    };
    let is_taken = |value: &i32| {
        [Kinds::POINT, Kinds::DIRECTIONAL, Kinds::SPOT].into_iter().any(|kind| number(kind) == Some(*value))
    };
    let is_tested = |value: &i32| tests.iter().any(|test| test.value == *value);
    let spare = tests.iter().map(|test| test.value).find(|value| !is_taken(value));
    let untested = (0..).find(|value| !is_tested(value)).unwrap_or_default();
    let is_default = |wanted: Kinds| tests.iter().any(|test| kind(test.otherwise) == Some(wanted));
    let point = number(Kinds::POINT).unwrap_or(untested);
    let directional = number(Kinds::DIRECTIONAL).or(spare).unwrap_or(untested);
    [
        point,
        directional,
        number(Kinds::SPOT).unwrap_or(if is_default(Kinds::SPOT) { untested } else { point }),
    ]
}
