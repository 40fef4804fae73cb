//! The control and the start of an input that the user sets.

use super::flow::Op;
use super::products::{Lit, Sums};
use super::slot::{Slot, SlotId};
use super::study::Study;
use crate::glsl::{Builtin, Scalar};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// One for each component. A value outside the range may still be typed.
    Slider {
        least: f32,
        most: f32,
    },
    Color,
    Switch,
    /// A matrix or a sampler.
    None,
}

const NAMED_NUMBERS: [(&str, f32); 20] = [
    ("gamma", 2.2),
    ("metal transparen", 0.0),
    ("rough smooth gloss", 0.4),
    ("alpha opacity ao occlusion exposure", 1.0),
    ("level band step shade tone", 4.0),
    ("density", 0.05),
    ("bias epsilon", 0.005),
    ("near start", 2.0),
    ("far end range radius distance", 20.0),
    ("ior refracti", 1.5),
    ("eta ratio", 0.67),
    ("low lower", 0.1),
    ("high upper", 0.9),
    ("cutoff thresh", 0.5),
    ("edge outline width thick", 0.2),
    ("ambi", 0.15),
    ("emiss emit offset", 0.0),
    ("freq", 8.0),
    ("intens strength", 1.0),
    ("amp amplitude displace", 0.05),
];

const NAMED_COLORS: [(&str, [f32; 3]); 6] = [
    ("emiss emit outline edge line offset", [0.0; 3]),
    ("cool dark shadow ground", [0.1, 0.15, 0.45]),
    ("warm", [0.9, 0.7, 0.25]),
    ("fog sky background", [0.55, 0.65, 0.8]),
    ("rim fresnel glow", [0.4, 0.6, 1.0]),
    ("f reflectance", [0.04; 3]),
];

/// For each slot, the start that leaves the picture plain to see, by its first telling use.
pub fn starts_by_use(study: &Study, sums: &Sums) -> Vec<Option<f32>> {
    let flow = study.flow;
    let moves_vertex = flow.feeds([flow.position]);
    let mut starts = vec![None; study.slots.len()];
    let lit = |node| f32::from(sums.lighting(&[node]).lit >= Lit::Diffuse);
    // The two ends of a range that divides, as in a fog, must differ.
    for range in flow.operands_of(Op::Divide).map(|args| &flow[args[1]]).filter(|node| node.op == Op::Add) {
        let low = Some(&flow[range.args[1]]).filter(|node| node.op == Op::Negate);
        if let Some((high, low)) = flow.slot(range.args[0]).zip(low.and_then(|low| flow.slot(low.args[0]))) {
            (starts[high], starts[low]) = (Some(20.0), Some(2.0));
        }
    }
    for (id, node) in flow.nodes.iter().enumerate() {
        for (place, &arg) in node.args.iter().enumerate() {
            let arg = if flow[arg].op == Op::Negate { flow[arg].args[0] } else { arg };
            let Some(slot) = flow.slot(arg) else { continue };
            let other = &flow[node.args[node.args.len() - 1 - place]];
            let start = match (node.op, place) {
                (Op::Compare(_), _) if other.op == Op::Counter => 4.0,
                // Of a blend between a lit colour and a plain one, the lit one shows.
                (Op::Call(Builtin::Mix), 2) => 0.5 + 0.5 * (lit(node.args[1]) - lit(node.args[0])),
                (Op::Compare(_) | Op::Call(Builtin::Step), _) => 0.5,
                (Op::Call(Builtin::Smoothstep | Builtin::Mix), 0) => 0.2,
                (Op::Call(Builtin::Smoothstep | Builtin::Mix), 1) => 0.8,
                (Op::Call(Builtin::Pow), 1) => 2.0,
                (Op::Call(Builtin::Floor | Builtin::Ceil | Builtin::Round), _) => 4.0,
                (Op::Divide, 1) if other.op == Op::Call(Builtin::Length) => 20.0,
                (Op::Divide, 1)
                    if matches!(other.op, Op::Call(Builtin::Floor | Builtin::Ceil | Builtin::Round)) =>
                {
                    starts[slot] = None;
                    4.0
                }
                (Op::Multiply, _) if moves_vertex[id] && other.op == Op::Call(Builtin::Sin) => 0.05,
                (Op::Multiply | Op::Divide, _) => 1.0,
                (Op::Add, _) => 0.0,
                _ => continue,
            };
            starts[slot] = starts[slot].or(Some(start));
        }
    }
    starts
}

/// All its numbers, a matrix's by columns.
pub fn start(study: &Study, id: SlotId, by_use: Option<f32>) -> Vec<f32> {
    let slot = &study.slots[id];
    if let Some(size) = slot.ty.columns().map(usize::from) {
        return (0..size * size).map(|at| f32::from(at % (size + 1) == 0)).collect();
    }
    if slot.is_of_vertex() && slot.name.has("weight") {
        // All of a vertex follows its first bone.
        return [1.0, 0.0, 0.0, 0.0][..slot.width().into()].to_vec();
    }
    let named = NAMED_NUMBERS.iter().find(|(words, _)| slot.field.has(words)).map(|pair| pair.1);
    let named_color = NAMED_COLORS.iter().find(|(words, _)| slot.name.has(words)).map(|pair| pair.1);
    let number = study.starts[id]
        .or(named.filter(|_| slot.width() == 1 || slot.field.has("ior eta")))
        .or(by_use)
        .unwrap_or(1.0);
    let number = if slot.ty.scalar() == Some(Scalar::Float) { number } else { number.ceil() };
    let [r, g, b] = named_color.filter(|_| slot.width() >= 3).unwrap_or([number; 3]);
    [r, g, b, 1.0][..slot.width().into()].to_vec()
}

pub fn control(slot: &Slot, start: &[f32], colors_the_surface: bool) -> Control {
    let largest = start.iter().fold(0.0, |largest: f32, number| largest.max(number.abs()));
    let is_signed =
        slot.width() > 1 || slot.field.has("offset shift angle phase") || start.iter().any(|&n| n < 0.0);
    let is_share =
        largest <= 1.0 && slot.field.has("alpha opacity ao occlusion metal rough smooth mix blend");
    let most = match slot.ty.scalar() {
        Some(Scalar::Int) => (4.0 * largest).max(8.0),
        _ if is_share || largest < 1.0 => 1.0,
        _ => 4.0 * largest,
    };
    match (slot.ty.scalar(), slot.width()) {
        (_, 0) => Control::None,
        (Some(Scalar::Bool), _) => Control::Switch,
        (Some(Scalar::Float), 3..) if colors_the_surface || slot.field.has("color colour col tint") => {
            Control::Color
        }
        _ => Control::Slider { least: if is_signed { -most } else { 0.0 }, most },
    }
}
