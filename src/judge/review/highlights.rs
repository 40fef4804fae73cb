//! Edits for a cosine that is raised to a power, and so is meant to be R·V or N·H.

use super::case::Case;
use super::writer::{signed, Change, Writer};
use crate::glsl::run::Subject;
use crate::glsl::{Builtin, Type};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::sources::Sources;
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
    pub fn write_highlight(&mut self, vector: NodeId, dot: NodeId) {
        let case = self.case;
        let partner =
            case.flow[dot].operands.iter().filter(|&&it| it != vector).find_map(|&it| case.direction(it));
        let Some(partner) = partner.filter(|_| case.power_of(dot).is_some()) else { return };
        if !is_attempt(case, vector, partner.quantity) {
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

/// Whether it is made of what the vector that belongs with `partner` is made of. Any other is the author's own, as a
/// spot's axis is, or a ray that is bent towards the normal.
fn is_attempt(case: &Case, vector: NodeId, partner: Quantity) -> bool {
    let (unknown, known) = case.unknown_part(vector);
    let literals = unknown.iter().filter(|&&id| case.flow[id].op == Op::Literal);
    let numbers = Vec::from_iter(literals.map(|&id| case.constant(id)));
    let has_only = |allowed: &[f32]| numbers.iter().all(|it| it.is_some_and(|it| allowed.contains(&it)));
    let has = |sources| case.sources[vector].has(sources);
    let has_ray = |to_eye: bool| {
        let mut directions = known.iter().filter_map(|&id| case.direction(id));
        directions.any(|it| matches!(it.quantity, Quantity::Towards(beam) if beam.is_eye() == to_eye))
    };
    let mirrors = |&id: &NodeId| {
        case.cosine(id).is_some()
            || case.is_call(id, Builtin::Dot)
            || case.is_call(id, Builtin::Reflect)
            || case.constant(id) == Some(2.0)
    };
    match partner {
        _ if case.flow[vector].is_uniform() => false,
        // The normal may have slipped in for one of the two rays, but not beside both.
        Quantity::Normal if has(Sources::SURFACE) => has_ray(true) != has_ray(false) && has_only(&[0.0, 1.0]),
        Quantity::Towards(_) => {
            has(Sources::SURFACE) && unknown.iter().chain(&known).any(mirrors) && has_only(&[0.0, 1.0, 2.0])
        }
        _ => has_only(&[0.0, 0.5, 1.0, 2.0]),
    }
}
