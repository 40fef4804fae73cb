//! Edits for a vector that is not of unit length.

use super::writer::{Change, Writer};
use crate::glsl::{BinaryOp, Builtin, Type};
use crate::judge::labels::flow::{NodeId, Op};

impl Writer<'_> {
    pub fn make_unit(&mut self, vector: NodeId) {
        let case = self.case;
        let (trail, stage) = (case.trail(vector), case.flow[vector].stage);
        let is_long = |id: NodeId| case.direction(id).is_some_and(|it| !it.is_exact);
        for &id in trail.iter().filter(|&&id| {
            case.is_call(id, Builtin::Normalize) && case.flow[id].ty == Type::VEC4 && is_long(id)
        }) {
            let inner = case.flow[id].operands[0];
            let text = match (case.flow[inner].op, &case.flow[inner].operands[..]) {
                (Op::Negate, &[negated]) => format!("normalize(-{})", self.xyz(negated)),
                _ => format!("normalize({})", self.xyz(inner)),
            };
            match trail
                .iter()
                .find(|&&user| case.flow[user].operands == [id] && case.flow[user].ty == Type::VEC3)
            {
                Some(&narrowed) => self.replace(narrowed, Change::LeaveOutW, text),
                None => self.replace(id, Change::LeaveOutW, self.fitted(id, text, false)),
            }
        }
        trail
            .iter()
            .filter(|&&id| case.flow[vector].ty == Type::VEC4 && case.flow[id].op == Op::Construct)
            .for_each(|&id| self.other_w(id));
        self.other_variable(vector, &|own, other| {
            own.quantity == other.quantity && own.frame == other.frame && other.is_exact
        });

        // Only what lies after the last `normalize` counts.
        let since = case
            .behind_members(vector, &|id| case.flow[id].is_vector() && !case.is_call(id, Builtin::Normalize));
        let is_ray = |id: &NodeId| {
            since[*id]
                && case.flow[*id].stage == stage
                && case.direction(*id).is_some()
                && case.vector(*id).is_some_and(|it| !it.quantity.is_point())
        };
        for id in trail.iter().copied().filter(is_ray).chain([vector]) {
            if self.is_assigned(id) && !case.is_call(id, Builtin::Normalize) {
                self.replace(id, Change::Normalize, self.normalized(id));
            }
            if case.flow[id].op == Op::Interpolate {
                let reads = case
                    .flow
                    .ids()
                    .filter(|&it| case.flow[it].op == Op::Interpolate && case.text(it) == case.text(id));
                let is_bare = |it: &NodeId| {
                    !case.flow.ahead(*it).first().is_some_and(|&user| {
                        case.is_call(user, Builtin::Normalize) || case.is_call(user, Builtin::Length)
                    })
                };
                let mut edits =
                    Vec::from_iter(reads.filter(is_bare).map(|it| self.replacement(it, self.normalized(it))));
                edits.sort_by_key(|edit| edit.span);
                edits.dedup();
                self.edit(id, Change::Normalize, edits, None);
            }
        }
        self.replace(vector, Change::Normalize, self.normalized(vector));
    }

    /// A scalar factor makes no difference then, so it goes.
    fn normalized(&self, id: NodeId) -> String {
        let (case, node) = (self.case, &self.case.flow[id]);
        let is_scaled = matches!(node.op, Op::Binary(BinaryOp::Multiply | BinaryOp::Divide));
        let is_number =
            |by: NodeId| case.flow[case.flow.origin(by)].op == Op::Literal && case.constant(by) > Some(0.0);
        let scaled = case
            .both(id)
            .filter(|_| is_scaled)
            .and_then(|[a, b]| [(a, b), (b, a)].into_iter().find(|&(_, by)| is_number(by)));
        self.fitted(id, format!("normalize({})", self.xyz(scaled.map_or(id, |(vector, _)| vector))), false)
    }
}
