//! Prints one node of an expression from the code of its operands.

use super::code::{Code, Known, Level, Search};
use super::printer::Printer;
use crate::glsl::source::{Span, Stage};
use crate::glsl::tree::*;
use crate::glsl::types::Type;

impl Printer<'_, '_> {
    pub fn node(&mut self, expr: ExprId, operands: Vec<Code>) -> Code {
        let shader = self.shader;
        let Expr { ref kind, ty, span } = shader[expr];
        match kind {
            ExprKind::Construct(parts) => return self.construct(ty, parts, operands),
            ExprKind::Convert(_) => return Code::call(self.type_name(ty), operands),
            ExprKind::Call(function, arguments) => return self.call(*function, arguments, operands),
            ExprKind::Builtin(builtin, arguments) => {
                return self.builtin(*builtin, expr, arguments, operands)
            }
            _ => {}
        }
        let mut operands = operands.into_iter();
        let mut next = || operands.next().expect("each operand has its code");
        match *kind {
            ExprKind::Bool(value) => Code::word(value.to_string(), Known::Constant),
            ExprKind::Int(value) => Code::int(value),
            ExprKind::Float(value) => self.float(value, span),
            ExprKind::Variable(id) => self.variable(id),
            ExprKind::Unary(op, _) => Code::prefix(if op == UnaryOp::Not { "!" } else { "-" }, next()),
            ExprKind::Binary(op, left, right) => self.binary(op, [left, right], [next(), next()]),
            ExprKind::Assign { op, target, value } => self.assign(op, [target, value], [next(), next()]),
            ExprKind::Increment { by, postfix, .. } => {
                let symbol = if by > 0 { "++" } else { "--" };
                let code = match postfix {
                    true => next().leading(Level::Postfix).then(symbol),
                    false => Code::prefix(symbol, next()),
                };
                code.at_run_time()
            }
            ExprKind::Swizzle(_, swizzle) => next().member(&swizzle.text()),
            ExprKind::Field(whole, at) => self.part(next(), shader[whole].ty, at),
            ExprKind::Index(whole, _) => self.index(whole, next(), next()),
            _ => Code::select(next(), next(), next()),
        }
    }

    /// In the user's digits, where those are ES 1.00.
    fn float(&self, value: f32, span: Span) -> Code {
        let written = self.shader.source.slice(span).trim_end_matches(['f', 'F']);
        let is_plain = written.len() < 32 && written.bytes().all(|it| it.is_ascii_digit() || it == b'.');
        if is_plain && written.contains('.') && written.parse() == Ok(value) {
            return Code::word(written.to_owned(), Known::Constant);
        }
        Code::float(value)
    }

    fn binary(&mut self, op: BinaryOp, sides: [ExprId; 2], [left, right]: [Code; 2]) -> Code {
        let types = sides.map(|it| self.shader[it].ty);
        match op {
            BinaryOp::Remainder => self.remainder(types, vec![left, right]),
            BinaryOp::Equal if self.holds_array(types[0]) => self.compare(left, right, types[0]),
            BinaryOp::NotEqual if self.holds_array(types[0]) => {
                Code::prefix("!", self.compare(left, right, types[0]))
            }
            _ => Code::binary(op, left, right),
        }
    }

    fn assign(&mut self, op: Option<BinaryOp>, sides: [ExprId; 2], [target, mut value]: [Code; 2]) -> Code {
        let types = sides.map(|it| self.shader[it].ty);
        if op == Some(BinaryOp::Remainder) {
            // The target is printed twice. Keeping the value makes `in_order` see to any effects in it.
            if !target.is_word() {
                value = self.keep("divisor", value, types[1]);
            }
            let old = Code { searches: Vec::new(), ..target.clone() };
            return Code::assign(None, target, self.remainder(types, vec![old, value]));
        }
        if self.holds_array(types[0]) {
            self.copy(target, value.clone(), types[0]);
            return value;
        }
        Code::assign(op, target, value)
    }

    fn index(&mut self, whole: ExprId, mut code: Code, mut index: Code) -> Code {
        let ty = self.shader[whole].ty;
        let is_uniform = matches!(self.shader[whole].kind, ExprKind::Variable(id) if self.shader[id].storage == Storage::Uniform);
        let takes_any_index = self.shader.stage == Stage::Vertex && is_uniform && !self.holds_sampler(ty);
        if index.known <= Known::FromCounters || takes_any_index {
            return code.index(index);
        }
        if !code.is_word() && self.shader.root_variable(whole).is_none() && !self.holds_sampler(ty) {
            code = self.keep("whole", code, ty);
        }
        if !index.is_word() {
            index = self.keep("index", index, Type::INT);
        }
        let counter = self.temporary_name("k");
        let length = ty.indexed().map_or(0, |(_, length)| length);
        code.searches.push(Search { counter: counter.clone(), length, index: index.text });
        code.index(Code::word(counter, Known::Settled))
    }

    fn construct(&mut self, ty: Type, parts: &[ExprId], codes: Vec<Code>) -> Code {
        if self.holds_array(ty) {
            let whole = self.temporary("list", ty, codes.iter().filter_map(|it| it.precision).max());
            for (at, (code, &part)) in codes.into_iter().zip(parts).enumerate() {
                self.copy(self.part(whole.clone(), ty, at), code, self.shader[part].ty);
            }
            return whole;
        }
        match (ty.columns(), parts.first().and_then(|&it| self.shader[it].ty.columns())) {
            (Some(to), Some(from)) => Code::call(&self.resize(from, to), codes).not_constant(),
            _ => Code::call(self.type_name(ty), codes),
        }
    }

    fn call(&mut self, function: FunctionId, arguments: &[ExprId], codes: Vec<Code>) -> Code {
        let mut given = Vec::new();
        for (code, &argument) in codes.into_iter().zip(arguments) {
            let size = self.has_size_beside(self.shader[argument].ty).then(|| self.size_of(argument, &code));
            given.push(code);
            given.extend(size);
        }
        let Function { result: ty, precision, .. } = self.shader[function];
        let precision = self.precisions.of(ty, precision);
        let result = self.holds_array(ty).then(|| self.temporary("list", ty, precision));
        given.extend(result.clone());
        let call = Code::call(&self.functions[function.0 as usize], given).at_run_time();
        let call = Code { precision, depth: call.depth.max(1), ..call };
        let Some(result) = result else { return call };
        self.perform(call);
        result
    }
}
