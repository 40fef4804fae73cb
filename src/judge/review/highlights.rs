//! Edits for a cosine that is raised to a power, and so is meant to be R·V or N·H.

use super::writer::{signed, Change, Writer};
use crate::glsl::run::Subject;
use crate::glsl::Type;
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::{Label, Quantity, Vector};

impl Writer<'_> {
    /// Both vectors are known, but one is the wrong one. `base` is the power's.
    pub fn aim_highlight(&mut self, base: NodeId) {
        let case = self.case;
        for id in case.dot_under(base).into_iter().flat_map(|dot| case.trail(dot)).rev() {
            self.other_variable(id, &|own, other| {
                let are_directions = !own.quantity.is_point() && !other.quantity.is_point();
                are_directions && own.quantity != other.quantity && other.is_exact && own.frame == other.frame
            });
        }
        let is_highlight = |id: &NodeId| {
            matches!(case.flow[*id].subject, Subject::Variable(_))
                && case.cosine(*id).is_some_and(|it| it.highlight().is_some())
        };
        (0..base)
            .filter(is_highlight)
            .for_each(|id| self.replace(base, Change::Variable, case.text(id).into()));
    }

    /// The vector's partner in the cosine says what it must be, and the variables in scope give that.
    /// Any other number than those of the two formulas shows a vector of the author's own.
    pub fn write_highlight(&mut self, vector: NodeId, dot: NodeId) {
        let case = self.case;
        let is_own = |&id: &NodeId| {
            case.flow[id].op == Op::Literal && !matches!(case.constant(id), Some(0.0 | 0.5 | 1.0 | 2.0))
        };
        let partner =
            case.flow[dot].operands.iter().filter(|&&it| it != vector).find_map(|&it| case.direction(it));
        let Some(partner) = partner.filter(|_| case.power_of(dot).is_some()) else { return };
        if case.unknown_part(vector).0.iter().any(is_own) {
            return;
        }
        let at = case.flow.origin(vector);
        let scope = self.scope(at);
        let named = |test: fn(Quantity) -> bool, negated: bool| {
            let fits = |it: &Vector| test(it.quantity) && it.is_exact && it.frame == partner.frame;
            scope.iter().find_map(|(name, ty, label)| match label {
                Label::Vector(it) if *ty == Type::VEC3 && fits(it) => {
                    Some(signed(name, it.negated != (negated != partner.negated)))
                }
                _ => None,
            })
        };
        let lamp = |negated| named(|it| matches!(it, Quantity::Towards(beam) if !beam.is_eye()), negated);
        let eye = |negated| named(|it| matches!(it, Quantity::Towards(beam) if beam.is_eye()), negated);
        let mirrored = |ray: Option<String>| {
            Some(format!("reflect({}, {})", ray?, named(|it| it == Quantity::Normal, partner.negated)?))
        };
        let text = match partner.quantity {
            Quantity::Normal => {
                lamp(false).zip(eye(false)).map(|(l, v)| format!("normalize({l} + {v})").replace("+ -", "- "))
            }
            Quantity::Towards(beam) if beam.is_eye() => mirrored(lamp(true)),
            Quantity::Towards(_) => mirrored(eye(true)),
            Quantity::Mirrored(beam) if !beam.is_eye() => eye(false),
            _ => None,
        };
        if let Some(text) = text {
            let place = if case.labels[at].is_some() && !self.is_assigned(at) { vector } else { at };
            self.replace(place, Change::Formula, self.fitted(place, text, false));
        }
    }
}
