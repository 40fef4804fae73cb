//! The small edits that might cure a symptom. Running them decides.

use super::case::Case;
use super::finding::Edit;
use super::symptom::{Sign, Symptom};
use super::varyings::unset_varying;
use super::writer::{term, Change, Remedy, Writer};
use crate::glsl::run::Cause;
use crate::glsl::{BinaryOp, Builtin, ExprKind, Span, Storage, Type};
use crate::judge::labels::flow::{NodeId, Op};

pub fn remedies(case: &Case, Symptom { sign, at }: Symptom) -> Vec<Remedy> {
    let mut writer = Writer::new(case);
    let operands = &case.flow[at].operands;
    match sign {
        Sign::Invented(_) => {}
        Sign::Misplaced(vector) => writer.place_vertex(vector),
        Sign::Unknown(vector) => writer.make_known(vector, at),
        Sign::Undecoded => writer.decode(at),
        Sign::Mixed(both) => writer.join_spaces(both),
        Sign::Long(vector) | Sign::Shortened(vector) => writer.make_unit(vector),
        Sign::Reversed => {
            operands.iter().for_each(|&operand| writer.undo_negations(operand));
            let is_negated = |id: &&NodeId| case.direction(**id).is_some_and(|it| it.negated);
            let negates = |id: &NodeId| case.flow[*id].op == Op::Negate && case.cosine(*id).is_some();
            case.flow.ahead(at).into_iter().filter(negates).for_each(|id| writer.negate(id));
            operands.iter().filter(is_negated).chain(operands).for_each(|&operand| writer.negate(operand));
        }
        Sign::Flattened => writer.clamp_properly(at),
        Sign::Exponent => {
            let text = format!("pow({}, {})", case.text(operands[1]), case.text(operands[0]));
            writer.replace(at, Change::Arguments, text);
        }
        Sign::Astray => writer.aim_highlight(operands[0]),
        Sign::LampLost => writer.accumulate(at),
        Sign::SameLamp => writer.index_by_loop(at),
        Sign::NoDistance => writer.measure_ray(at),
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

    fn define(&mut self, at: NodeId, cause: Cause) {
        let (case, operands) = (self.case, &self.case.flow[at].operands);
        match (cause, &operands[..]) {
            (Cause::NeverSet, _) => match unset_varying(case, at) {
                Some(varying) => self.unshadow(varying),
                None => self.initialize(at),
            },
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
