//! Which attribute is the position, the normal, the tangent and the texture coordinate.

use super::cosines::{Angle, Cosine};
use super::flow::{NodeId, Op};
use super::meaning::{Meaning, VertexPart};
use super::part::Source;
use super::slot::{Slot, SlotId};
use super::study::Study;
use super::vectors::Vectors;
use crate::glsl::Builtin;

pub fn named(slot: &Slot) -> Option<VertexPart> {
    let words = [
        ("bitan binorm bitng", VertexPart::Bitangent),
        ("tangent tan tang", VertexPart::Tangent),
        ("normal norm nor nrm", VertexPart::Normal),
        ("uv st tex texcoor texture tc", VertexPart::Uv),
        ("pos position", VertexPart::Position),
    ];
    words.iter().find(|(words, _)| slot.name.has(words)).map(|pair| pair.1)
}

/// Beside `gl_Vertex`, an attribute of the user's may be the position too.
pub fn positions(study: &Study) -> Vec<SlotId> {
    let main = main_position(study);
    let is_legacy = main.is_some_and(|id| study.slots[id].path == "gl_Vertex");
    let is_copy = |slot: &Slot| {
        let is_named = named(slot)
            .map_or(slot.name.has("vertex") && !slot.name.has("color colour"), |part| {
                part == VertexPart::Position
            });
        slot.is_of_vertex() && (slot.path == "gl_Vertex" || (is_legacy && is_named))
    };
    (0..study.slots.len()).filter(|&id| Some(id) == main || is_copy(&study.slots[id])).collect()
}

/// The attribute that reaches `gl_Position` most directly: a displacement is scaled on its way there.
fn main_position(study: &Study) -> Option<SlotId> {
    let flow = study.flow;
    let mut detours = vec![u32::MAX; flow.nodes.len()];
    detours[flow.position] = 0;
    for (id, node) in flow.nodes.iter().enumerate().rev() {
        for (place, &arg) in node.args.iter().enumerate() {
            let detour = match node.op {
                Op::Transform => 8 * (1 - place as u32),
                Op::Resize | Op::Add | Op::Compose | Op::Pick(_) => place as u32,
                _ => 4,
            };
            detours[arg] = detours[arg].min(detours[id].saturating_add(detour));
        }
    }
    let reaching = (0..flow.nodes.len()).filter(|&id| detours[id] < u32::MAX);
    let candidates = reaching.filter_map(|id| Some((flow.slot(id)?, detours[id])));
    let candidates =
        candidates.filter(|&(slot, _)| study.slots[slot].is_of_vertex() && study.slots[slot].width() > 1);
    let is_named = |slot: SlotId| {
        named(&study.slots[slot]) == Some(VertexPart::Position)
            && !study.slots[slot].name.has("instance offset")
    };
    candidates.min_by_key(|&(slot, detour)| (!is_named(slot), detour)).map(|(slot, _)| slot)
}

pub fn settle(study: &mut Study, vectors: &Vectors, cosines: &[Cosine]) {
    let likeness = likeness_to_normal(study, vectors, cosines);
    let attributes = Vec::from_iter(study.open().into_iter().filter(|(_, slot)| slot.is_of_vertex()));
    let mut directions = Vec::new();
    for &(id, slot) in &attributes {
        match named(slot).filter(|&part| part != VertexPart::Position) {
            // Some hosts pass the normal in the colour's place, but a colour's own dot products find its brightness.
            None if likeness[id] > 0 && !slot.name.has("color colour") => directions.push(id),
            None if slot.width() == 2 => study.settle(id, Meaning::Vertex(VertexPart::Uv)),
            None => {}
            Some(part) => study.settle(id, Meaning::Vertex(part)),
        }
    }
    if !study.has(|meaning| meaning == Meaning::Vertex(VertexPart::Normal)) {
        let likeliest = directions.iter().rev().max_by_key(|&&id| likeness[id]);
        likeliest.into_iter().for_each(|&id| study.settle(id, Meaning::Vertex(VertexPart::Normal)));
    }
    for id in directions {
        let has_tangent = study.has(|meaning| meaning == Meaning::Vertex(VertexPart::Tangent));
        study.settle(
            id,
            Meaning::Vertex(if has_tangent { VertexPart::Bitangent } else { VertexPart::Tangent }),
        );
    }
    let flow = study.flow;
    for args in flow.operands_of(Op::Call(Builtin::Texture)).filter(|args| flow[args[1]].width == 2) {
        let coordinates = flow.slot(args[1]).filter(|&id| study.slots[id].is_of_vertex());
        coordinates.into_iter().for_each(|id| study.settle(id, Meaning::Vertex(VertexPart::Uv)));
    }
    for id in flow.operands_of(Op::Pick(3)).filter_map(|args| flow.slot(args[0])) {
        if study.meanings[id] == Some(Meaning::Vertex(VertexPart::Tangent)) {
            study.meanings[id] = Some(Meaning::Vertex(VertexPart::HandedTangent));
        }
    }
}

/// For each slot: 0 if it is never used as a direction, and more for each use that is typical of a normal.
fn likeness_to_normal(study: &Study, vectors: &Vectors, cosines: &[Cosine]) -> Vec<u32> {
    let flow = study.flow;
    let mut likeness = vec![0; study.slots.len()];
    let mut credit = |node: NodeId, points: u32| {
        let parts = &vectors.parts[node];
        for part in parts.iter() {
            if let Source::Attribute(id) = part.source {
                likeness[id] += if parts.len() == 1 { points } else { 1 };
            }
        }
    };
    for node in &flow.nodes {
        match (node.op, &node.args[..]) {
            (Op::Call(Builtin::Reflect | Builtin::Refract), &[_, normal, ..]) => credit(normal, 8),
            (Op::Call(Builtin::Cross), &[normal, tangent]) => {
                credit(normal, 3);
                credit(tangent, 1);
            }
            (Op::Compose, &[tangent, bitangent, normal]) if node.width == 0 => {
                [(tangent, 1), (bitangent, 1), (normal, 16)].into_iter().for_each(|(arg, n)| credit(arg, n));
            }
            (Op::Transform, &[_, direction]) => credit(direction, 1),
            (Op::Multiply, &[a, b]) if flow[b].op == Op::Pick(2) && flow[a].width > 1 => credit(a, 16),
            _ => {}
        }
    }
    for cosine in cosines.iter().filter(|cosine| matches!(cosine.angle, Angle::Facing | Angle::Highlight)) {
        flow[cosine.node].args.iter().for_each(|&arg| credit(arg, 2));
    }
    likeness
}
