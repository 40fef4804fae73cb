//! What a fragment shader with no vertex shader expects in each varying.

use super::attributes;
use super::cosines::{cosines, Angle};
use super::flow::{Flow, NodeId, Op};
use super::meaning::{Space, VertexPart};
use super::part::Source;
use super::slot::{Slot, SlotId};
use super::trace::trace;
use super::vectors::Vectors;
use crate::glsl::{Builtin, Shader, Storage, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Varying {
    Position,
    Normal,
    Tangent,
    Bitangent,
    /// The three before, as a matrix.
    Frame,
    ToLamp,
    FromLamp,
    ToEye,
    Uv,
    Color,
}

pub struct Expected {
    /// The name, type and meaning of each one that it reads.
    pub varyings: Vec<(String, Type, Varying)>,
    /// Where it lights.
    pub space: Space,
}

/// `None` if some meaning is not plain.
pub fn varyings(fragment: &Shader) -> Option<Expected> {
    let (flow, slots) = trace(None, fragment);
    let read = Vec::from_iter(
        slots.list.iter().enumerate().filter(|(_, slot)| slot.reached && slot.storage == Storage::Varying),
    );
    let is_subtracted = |id: SlotId| flow.operands_of(Op::Negate).any(|args| flow.slot(args[0]) == Some(id));
    let mut found = Vec::from_iter(read.iter().map(|(_, slot)| named(slot)));
    let mut position = found.iter().position(|&varying| varying == Some(Varying::Position));
    position =
        position.or_else(|| (0..read.len()).find(|&at| found[at].is_none() && is_subtracted(read[at].0)));
    position.into_iter().for_each(|at| found[at] = Some(Varying::Position));
    let position = position.map(|at| read[at].0);

    let vectors = Vectors::new(&flow, &slots.list, position.as_slice());
    let cosines = cosines(&flow, &vectors);
    let lit = cosines.iter().filter(|cosine| matches!(cosine.angle, Angle::Facing | Angle::Highlight));
    let mut list = Vec::new();
    for (at, &(id, slot)) in read.iter().enumerate() {
        let is_lit =
            lit.clone().flat_map(|cosine| &cosine.surface).any(|part| part.source == Source::Attribute(id));
        if found[at].is_none() && is_lit && !found.contains(&Some(Varying::Normal)) {
            found[at] = Some(Varying::Normal);
        }
        let varying = match found[at].filter(|_| !slot.is_array())? {
            Varying::ToLamp if is_always_negated(&flow, &vectors, id) => Varying::FromLamp,
            varying => varying,
        };
        list.push((slot.path.clone(), slot.ty, varying));
    }
    // Only in eye space is the way to the eye minus the position.
    let is_minus_position =
        |&node: &NodeId| vectors.parts[node].iter().any(|part| part.source == Source::Origin);
    let has_minus = flow.operands_of(Op::Negate).any(|args| is_minus_position(&args[0]))
        || vectors.points.iter().any(|(point, position)| point.source == Source::Origin && position.negated);
    let has_camera = slots
        .list
        .iter()
        .any(|slot| slot.reached && slot.width() >= 3 && !slot.is_of_vertex() && slot.name.is_camera());
    Some(Expected { varyings: list, space: if has_minus && !has_camera { Space::Eye } else { Space::World } })
}

fn named(slot: &Slot) -> Option<Varying> {
    let name = &slot.name;
    let is_vector = name.is_direction() || name.has("to l v e") || !name.is_position();
    Some(match (slot.width(), attributes::named(slot)) {
        (0, _) if slot.ty == Type::MAT3 && name.has("tbn tangent") => Varying::Frame,
        (0 | 1, _) => return None,
        (2, _) | (_, Some(VertexPart::Uv)) => Varying::Uv,
        // Lighting that the vertex stage was to work out, or to turn into tangent space.
        _ if name.has("intens weight ambi diff spec lighting")
            || (name.has("tangent") && !name.has("world") && (name.is_lamp() || name.is_camera())) =>
        {
            return None
        }
        (_, Some(VertexPart::Normal)) => Varying::Normal,
        (_, Some(VertexPart::Bitangent)) => Varying::Bitangent,
        (_, Some(VertexPart::Tangent)) => Varying::Tangent,
        _ if name.has("color colour") && !name.is_lamp() => Varying::Color,
        // A spot may as well be a place on the surface, so only its use can tell.
        _ if name.has("spot") && !name.is_direction() && !name.has("to light lamp") => return None,
        _ if name.is_lamp() => {
            return Some(Varying::ToLamp).filter(|_| is_vector && !name.has("color colour"))
        }
        (_, Some(VertexPart::Position)) => Varying::Position,
        _ if name.is_camera() && is_vector => Varying::ToEye,
        _ => return None,
    })
}

fn is_always_negated(flow: &Flow, vectors: &Vectors, id: SlotId) -> bool {
    let operands = flow.operands_of(Op::Call(Builtin::Dot)).flatten();
    let parts = operands.flat_map(|&node| vectors.parts[node].iter());
    let mut own = parts.filter(|part| part.source == Source::Attribute(id) && !part.mirrored).peekable();
    own.peek().is_some() && own.all(|part| part.negated)
}
