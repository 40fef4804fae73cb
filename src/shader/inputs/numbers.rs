//! The numbers that shape the light: shininess, attenuation and cones.

use super::flow::{NodeId, Op};
use super::meaning::{Lamp, LampValue, Meaning, SceneValue};
use super::products::{Lit, Sums};
use super::slot::SlotId;
use super::study::Study;
use crate::glsl::{BinaryOp, Builtin};

pub fn settle(study: &mut Study, sums: &Sums) {
    exponents(study, sums);
    attenuation(study, sums);
    cones(study, sums);
    bytes(study);
}

/// Some programs give their colours from 0 to 255.
fn bytes(study: &mut Study) {
    let flow = study.flow;
    for (value, scale) in (0..flow.nodes.len()).map(|node| flow.unscaled(node)) {
        let is_of_bytes = (255.0 * scale - 1.0).abs() < 0.01;
        flow.slot(value).filter(|_| is_of_bytes).into_iter().for_each(|id| study.gains[id] = 255.0);
    }
}

fn exponents(study: &mut Study, sums: &Sums) {
    let flow = study.flow;
    for args in flow.operands_of(Op::Call(Builtin::Pow)) {
        let is_of_colors = flow[args[0]].width > 1;
        // With its arguments swapped, a highlight still has its shininess.
        let is_swapped = sums.lighting(&args[1..]).lit == Lit::Specular;
        let (base, (exponent, scale)) =
            (args[usize::from(is_swapped)], flow.unscaled(args[usize::from(!is_swapped)]));
        let Some(id) = study.open_slot(exponent).filter(|_| !is_of_colors) else { continue };
        match sums.lighting(&[base]).lit {
            // Phong's exponent is often made four times as large for Blinn, or a quarter as large the other way.
            Lit::Specular => {
                study.gains[id] = if scale > 4.0 { scale.recip() } else { 1.0 };
                study.settle(id, Meaning::Scene(SceneValue::Shininess));
            }
            Lit::Cone | Lit::Rim => study.leave_free(id, 2.0),
            _ => {}
        }
    }
    // What divides the highlight's angle is its width, whatever it is called.
    for args in flow.operands_of(Op::Divide).filter(|args| flow[args[0]].op == Op::Call(Builtin::Acos)) {
        let width = study.open_slot(args[1]).filter(|_| sums.lighting(&args[..1]).lit == Lit::Specular);
        width.into_iter().for_each(|id| study.leave_free(id, 0.2));
    }
}

/// The coefficients of a divisor that grows with the distance to a lamp.
fn attenuation(study: &mut Study, sums: &Sums) {
    for args in study.flow.operands_of(Op::Divide) {
        let divisor = &sums[args[1]];
        let Some(far) = divisor.iter().find(|product| product.distance > 0) else { continue };
        let has_constant = divisor.iter().any(|product| product.distance == 0);
        for product in divisor.iter().filter(|product| product.lit == Lit::Unlit) {
            let &[id] = &product.slots[..] else { continue };
            let value = match product.distance {
                _ if study.slots[id].width() >= 3 => LampValue::Attenuation,
                0 => LampValue::Constant,
                1 => LampValue::Linear,
                _ => LampValue::Quadratic,
            };
            // Alone, the scene's coefficient of 0 would divide by zero.
            if has_constant {
                study.settle(id, Meaning::LampValue(study.lamp_for(id, far.lamp), value));
            } else {
                study.leave_free(id, 0.1);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Cosine,
    Degrees,
    Radians,
}

/// A cone's unit, and its gain.
type Measure = (Unit, f32);

/// A number that the angle from a spot's axis is compared with is a cone. It is the outer one, unless it stands
/// above an outer one.
fn cones(study: &mut Study, sums: &Sums) {
    let flow = study.flow;
    let mut found: Vec<(SlotId, Measure, Option<Lamp>, bool)> = Vec::new();
    let unsigned = |id: NodeId| if flow[id].op == Op::Negate { flow[id].args[0] } else { id };
    let angle = |id: NodeId| {
        let lighting = sums.lighting(&[id]);
        let (angle, scale) = flow.unscaled(unsigned(id));
        let unit = match flow[angle].op {
            Op::Call(Builtin::Degrees) => Unit::Degrees,
            Op::Call(Builtin::Acos) if scale > 50.0 => Unit::Degrees,
            Op::Call(Builtin::Acos) => Unit::Radians,
            _ => Unit::Cosine,
        };
        (lighting.lit == Lit::Cone).then_some((unit, lighting.lamp))
    };
    let limit = |id: NodeId, mut unit: Unit| {
        let (mut id, mut scale) = flow.unscaled(unsigned(id));
        for (function, inner) in [(Builtin::Cos, Unit::Radians), (Builtin::Radians, Unit::Degrees)] {
            if flow[id].op == Op::Call(function) {
                let (operand, factor) = flow.unscaled(flow[id].args[0]);
                (id, scale, unit) = (operand, scale * factor, inner);
            }
        }
        if unit == Unit::Radians && scale < 0.02 {
            (unit, scale) = (Unit::Degrees, scale.to_degrees());
        }
        // One that is halved is the whole opening.
        let gain = if unit != Unit::Cosine && (scale - 0.5).abs() < 0.01 { 2.0 } else { 1.0 };
        study.open_slot(id).map(|slot| (slot, (unit, gain)))
    };
    for node in &flow.nodes {
        let pairs: &[(NodeId, NodeId, bool)] = match (node.op, &node.args[..]) {
            (Op::Call(Builtin::Smoothstep), &[low, high, x]) => {
                let rises = angle(x).is_some_and(|(unit, _)| unit == Unit::Cosine);
                &[(x, low, !rises), (x, high, rises)]
            }
            (Op::Compare(BinaryOp::And | BinaryOp::Or), _) => &[],
            (Op::Compare(_) | Op::Add | Op::Call(Builtin::Step), &[a, b]) => &[(a, b, false), (b, a, false)],
            _ => &[],
        };
        for &(x, bound, is_inner) in pairs {
            let Some((unit, lamp)) = angle(x) else { continue };
            found.extend(limit(bound, unit).map(|(id, unit)| (id, unit, lamp, is_inner)));
        }
    }
    for args in flow.operands_of(Op::Add).filter(|args| flow[args[1]].op == Op::Negate) {
        let outer = limit(args[1], Unit::Cosine).and_then(|(id, _)| found.iter().find(|cone| cone.0 == id));
        if let Some(&(_, (unit, _), lamp, _)) = outer {
            found.extend(limit(args[0], unit).map(|(id, unit)| (id, unit, lamp, true)));
        }
    }
    found.sort_by_key(|&(.., is_inner)| !is_inner);
    for (id, (unit, gain), lamp, is_inner) in found {
        study.gains[id] = gain;
        let name = &study.slots[id].field;
        let is_inner = name.has("inner") || (is_inner && !name.has("outer"));
        use LampValue::*;
        let values = [[OuterCosine, InnerCosine], [OuterDegrees, InnerDegrees], [OuterRadians, InnerRadians]];
        study.settle(
            id,
            Meaning::LampValue(study.lamp_for(id, lamp), values[unit as usize][usize::from(is_inner)]),
        );
    }
}
