//! The small edits that might cure a symptom. Running them decides.

use super::case::Case;
use super::finding::Edit;
use super::light::dot_under;
use super::symptom::{Sign, Symptom};
use super::writer::{term, Change, Remedy, Writer};
use crate::glsl::run::Cause;
use crate::glsl::{BinaryOp, Builtin, ExprKind, Span, Storage, Type};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::{Frame, Quantity};

pub fn remedies(case: &Case, Symptom { sign, at }: Symptom) -> Vec<Remedy> {
    let mut writer = Writer::new(case);
    let operands = &case.flow[at].operands;
    match sign {
        Sign::Invented(_) => {}
        Sign::Unknown(vector) => writer.make_known(vector, at),
        Sign::Undecoded => writer.decode(at),
        Sign::Mixed(both) => writer.join_spaces(both),
        Sign::Long(vector) | Sign::Shortened(vector) => writer.make_unit(vector),
        Sign::Reversed => {
            operands.iter().for_each(|&operand| writer.undo_negations(operand));
            let is_negated = |id: &&NodeId| case.direction(**id).is_some_and(|it| it.negated);
            operands.iter().filter(is_negated).for_each(|&operand| writer.negate(operand));
        }
        Sign::Flattened => writer.clamp_properly(at),
        Sign::Exponent => {
            let text = format!("pow({}, {})", case.text(operands[1]), case.text(operands[0]));
            writer.replace(at, Change::Arguments, text);
        }
        Sign::Astray => {
            for id in dot_under(case, operands[0]).into_iter().flat_map(|dot| case.trail(dot)).rev() {
                let is_direction = |quantity: Quantity| !quantity.is_point();
                writer.other_variable(id, &|own, other| {
                    is_direction(own.quantity)
                        && is_direction(other.quantity)
                        && own.quantity != other.quantity
                        && other.is_exact
                        && own.frame == other.frame
                });
            }
        }
        Sign::LampLost => writer.accumulate(at),
        Sign::Negative => writer.clamp_cosine(at),
        Sign::Undefined(cause) => writer.define(at, cause),
    }
    writer.remedies
}

impl Writer<'_> {
    fn decode(&mut self, texel: NodeId) {
        let case = self.case;
        let ahead = case.flow.ahead(texel);
        let is_raw = |id: &NodeId| {
            case.flow[*id].is_vector()
                && case.flow[*id].op != Op::Write
                && case.flow[*id].xyz(case.flow[*id].first_lane())
                    == case.flow[texel].xyz(case.flow[texel].first_lane())
        };
        let raw =
            ahead.iter().copied().find(|id| is_raw(id) && case.flow[*id].ty == Type::VEC3).unwrap_or(texel);
        let decoded = format!("{} * 2.0 - 1.0", self.term(raw));
        // A decoding with the wrong numbers is replaced whole.
        let is_arithmetic = |id: &NodeId| {
            matches!(case.flow[*id].op, Op::Binary(_))
                && case.flow[*id].is_uniform()
                && case.flow[*id].is_vector()
        };
        for &id in ahead.iter().rev().filter(|id| is_arithmetic(id) && case.flow[**id].expr().is_some()) {
            let mut inside = case
                .trail(id)
                .into_iter()
                .filter(|it| is_raw(it) && case.place(id).1.contains(case.place(*it).1));
            if let Some(raw) = inside
                .next_back()
                .filter(|_| !case.trail(id).iter().any(|&it| case.flow[it].ty.columns().is_some()))
            {
                self.replace(id, Change::Decode, format!("{} * 2.0 - 1.0", self.term(raw)));
            }
        }
        self.replace(raw, Change::Decode, decoded);
    }

    fn join_spaces(&mut self, [a, b]: [NodeId; 2]) {
        let case = self.case;
        let frame = |id: NodeId| case.vector(id).map_or(Frame::Tangent, |it| it.frame);
        let is_proper = |id: NodeId| matches!(frame(id), Frame::WORLD | Frame::EYE);
        let mut moves = vec![(a, frame(b)), (b, frame(a))];
        if is_proper(a) != is_proper(b) && frame(a) != Frame::Tangent && frame(b) != Frame::Tangent {
            moves.remove(usize::from(is_proper(b)));
        }
        moves.sort_by_key(|&(id, _)| is_proper(id));
        let astray = |&(vector, to): &(NodeId, Frame)| {
            let from = frame(vector);
            case.trail(vector)
                .into_iter()
                .filter(move |&id| frame(id) == from && case.vector(id).is_some())
                .map(move |id| (id, to))
        };
        for (id, to) in moves.iter().flat_map(astray) {
            self.other_variable(id, &|own, other| own.quantity == other.quantity && other.frame == to);
        }
        for id in moves.iter().flat_map(|&(vector, _)| case.trail(vector)) {
            self.matrix_slips(id);
        }
        for (id, to) in moves.iter().flat_map(astray) {
            let is_normalized =
                case.flow.ahead(id).first().is_some_and(|&user| case.is_call(user, Builtin::Normalize));
            match to {
                _ if frame(id) == Frame::Tangent && case.flow[id].op == Op::Read && is_normalized => {
                    self.through_frame(id, true)
                }
                _ if !(self.is_assigned(id)
                    || id == a
                    || id == b
                    || matches!(case.flow[id].op, Op::Input(_))) => {}
                Frame::Of(space) if frame(id) != Frame::Tangent => {
                    let quantity = case.vector(id).map(|it| it.quantity);
                    let is_start = |it: &NodeId| {
                        matches!(case.flow[*it].op, Op::Input(_))
                            && case.vector(*it).map(|it| it.quantity) == quantity
                    };
                    case.trail(id)
                        .into_iter()
                        .filter(is_start)
                        .chain([id])
                        .for_each(|start| self.transform(id, start, space));
                }
                _ => self.through_frame(id, frame(id) == Frame::Tangent),
            }
        }
        for id in moves.iter().flat_map(|&(vector, _)| case.trail(vector)) {
            self.other_matrix(id);
        }
    }

    fn make_unit(&mut self, vector: NodeId) {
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
            .flow
            .behind(&[vector], &|id| case.flow[id].is_vector() && !case.is_call(id, Builtin::Normalize));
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
        let scaled = case.both(id).filter(|_| is_scaled).and_then(|[a, b]| {
            [(a, b), (b, a)].into_iter().find(|&(_, by)| case.constant(by).is_some_and(|by| by > 0.0))
        });
        self.fitted(id, format!("normalize({})", self.xyz(scaled.map_or(id, |(vector, _)| vector))), false)
    }

    fn clamp_properly(&mut self, at: NodeId) {
        let case = self.case;
        let (Some(&cosine), true) =
            (case.flow[at].operands.iter().find(|&&it| case.cosine(it).is_some()), case.flow[at].is_scalar())
        else {
            return;
        };
        if case.is_call(at, Builtin::Clamp) {
            self.replace(at, Change::Clamp, format!("clamp({}, 0.0, 1.0)", case.text(cosine)));
        } else if case.is_call(at, Builtin::Min) {
            self.replace(at, Change::Clamp, case.text(at).replacen("min", "max", 1));
        }
        if matches!(case.flow[at].op, Op::Builtin(Builtin::Min | Builtin::Max)) {
            self.replace(at, Change::Clamp, format!("max({}, 0.0)", case.text(cosine)));
        }
    }

    fn clamp_cosine(&mut self, dot: NodeId) {
        let case = self.case;
        let ahead = case.flow.ahead(dot);
        ahead.iter().filter(|&&id| case.is_call(id, Builtin::Clamp)).for_each(|&id| self.clamp_properly(id));
        let is_raw = |id: &NodeId| case.cosine(*id).is_some_and(|it| !it.negated && !it.clamped);
        let mut places = Vec::from_iter([dot].into_iter().chain(ahead.iter().copied()).filter(is_raw));
        // A test for less than zero would never pass again, so then the cosine is clamped where it is used.
        let tests_sign =
            |&id: &NodeId| matches!(case.flow[id].op, Op::Binary(BinaryOp::Less | BinaryOp::GreaterEqual));
        if ahead.iter().any(tests_sign) {
            places.reverse();
        }
        places
            .into_iter()
            .for_each(|id| self.replace(id, Change::Clamp, format!("max({}, 0.0)", case.text(id))));
    }

    fn accumulate(&mut self, write: NodeId) {
        let (case, target) = (self.case, self.case.place(write).1);
        let rest = &case.shader(write).source.text[target.end as usize..];
        let at = target.end as usize + rest.find('=').unwrap_or(0);
        self.edit(write, Change::Accumulate, vec![Edit { span: Span::new(at, at), text: "+".into() }], None);
    }

    fn define(&mut self, at: NodeId, cause: Cause) {
        let (case, operands) = (self.case, &self.case.flow[at].operands);
        match (cause, &operands[..]) {
            (Cause::NeverSet, _) => self.initialize(at),
            (Cause::DivisionByZero | Cause::LogOfNonPositive, &[.., below]) => {
                self.replace(below, Change::Clamp, format!("max({}, 0.0001)", case.text(below)));
            }
            (Cause::OutOfDomain, &[value]) => {
                self.replace(value, Change::Clamp, format!("clamp({}, -1.0, 1.0)", case.text(value)))
            }
            (_, &[base, ..]) => {
                let is_square = operands.get(1).is_some_and(|&it| case.constant(it) == Some(2.0))
                    && case.cosine(base).is_none();
                let text = if is_square {
                    format!("abs({})", case.text(base))
                } else {
                    format!("max({}, 0.0)", case.text(base))
                };
                self.replace(base, Change::Clamp, text);
            }
            _ => {}
        }
    }

    fn initialize(&mut self, read: NodeId) {
        let (case, shader) = (self.case, self.case.shader(read));
        let Some(id) = case.flow[read].expr().and_then(|expr| shader.root_variable(expr)) else { return };
        let variable = &shader[id];
        let zero = match variable.ty {
            Type::FLOAT => "0.0".into(),
            ty => format!("{}(0.0)", shader.type_name(ty)),
        };
        let end = variable.span.end as usize;
        if matches!(variable.storage, Storage::Local | Storage::Global) {
            self.edit(
                read,
                Change::Initialize,
                vec![Edit { span: Span::new(end, end), text: format!(" = {zero}") }],
                None,
            );
        } else if let Some(&first) =
            shader[shader.main].body.first().filter(|_| variable.storage == Storage::Output)
        {
            let is_whole =
                case.flow[read].expr().is_some_and(|expr| matches!(shader[expr].kind, ExprKind::Variable(_)));
            let (start, name) = (
                shader[first].span.start as usize,
                if is_whole { term(case.text(read)) } else { variable.name.clone() },
            );
            self.edit(
                read,
                Change::Initialize,
                vec![Edit { span: Span::new(start, start), text: format!("{name} = {zero}; ") }],
                None,
            );
        }
    }
}
