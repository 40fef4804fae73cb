//! Operators and constructors.

use super::state::{Lowering, Result, Value};
use crate::glsl::builtins::Builtin;
use crate::glsl::run::math::Math;
use crate::glsl::run::op::Reg;
use crate::glsl::run::trace::Subject;
use crate::glsl::run::undefined::Cause;
use crate::glsl::tree::{BinaryOp, ExprId, ExprKind, UnaryOp};
use crate::glsl::types::{Scalar, Type};

impl Lowering<'_> {
    pub fn value(&mut self, expr: ExprId) -> Result<Value> {
        let value = match self.shader[expr].kind {
            ExprKind::Variable(_) | ExprKind::Swizzle(..) | ExprKind::Field(..) | ExprKind::Index(..) => {
                self.read_place(expr)
            }
            ExprKind::Assign { op, target, value } => self.assign(expr, op, target, value),
            ExprKind::Increment { target, by, postfix } => self.increment(expr, target, by, postfix),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b) => self.short_circuit(op, a, b),
            ExprKind::Select { condition, then, otherwise } => self.choose(condition, then, otherwise),
            ExprKind::Call(function, ref arguments) => self.call(expr, function, arguments),
            ExprKind::Builtin(Builtin::Modf, ref arguments) => self.modf(expr, arguments[0], arguments[1]),
            _ => self.operation(expr),
        }?;
        self.spend(1 + value.regs.len() / 4)?;
        self.record(Subject::Expr(expr), &value.regs);
        Ok(value)
    }

    fn read_place(&mut self, expr: ExprId) -> Result<Value> {
        let place = self.place(expr, true)?;
        self.read(&place)
    }

    /// An expression that works out all its operands first, and writes nothing.
    fn operation(&mut self, expr: ExprId) -> Result<Value> {
        let mut operands = Vec::new();
        for operand in self.shader[expr].kind.operands() {
            operands.push(self.value(operand)?);
        }
        Ok(self.combine(expr, operands))
    }

    fn combine(&mut self, expr: ExprId, mut operands: Vec<Value>) -> Value {
        let (shader, kind) = (self.shader, &self.shader[expr].kind);
        let types = Vec::from_iter(kind.operands().map(|operand| shader[operand].ty));
        let ty = shader[expr].ty;
        let regs = match *kind {
            ExprKind::Bool(value) => vec![self.code.constant(value.into())],
            ExprKind::Int(value) => vec![self.code.constant(value as f32)],
            ExprKind::Float(value) => vec![self.code.constant(value)],
            ExprKind::Unary(op, _) => {
                let math = if op == UnaryOp::Not { Math::Not } else { Math::Negate };
                operands[0].regs.iter().map(|&reg| self.code.exact(math, &[reg])).collect()
            }
            ExprKind::Binary(op, ..) => return self.binary(expr, op, &operands, [types[0], types[1]]),
            ExprKind::Builtin(builtin, _) if builtin.takes_sampler() => {
                return self.texture(builtin, &operands, types[0], ty);
            }
            ExprKind::Builtin(builtin, _) => {
                return self.compute(expr, &operands, types[0], |it| it.builtin(builtin, &operands, ty));
            }
            ExprKind::Construct(_) => self.construct(ty, &operands, &types),
            // A conversion changes no number, and a sequence gives its last operand.
            _ => return operands.pop().unwrap_or_default(),
        };
        let precision = operands.iter().filter_map(|operand| operand.precision).max();
        Value { regs, precision: precision.filter(|_| ty.scalar() != Some(Scalar::Bool)) }
    }

    /// Does arithmetic on operands of type `ty`, in the precision of the most precise.
    fn compute(
        &mut self,
        expr: ExprId,
        operands: &[Value],
        ty: Type,
        arithmetic: impl FnOnce(&mut Self) -> Vec<Reg>,
    ) -> Value {
        let precision = operands.iter().filter_map(|operand| operand.precision).max();
        self.at = (Some(expr), self.shader[expr].span);
        self.code.in_half = self.is_half(precision, ty);
        let mut regs = arithmetic(self);
        self.code.in_half = false;
        let result = self.shader[expr].ty.scalar();
        if result == Some(Scalar::Float) {
            regs.iter_mut().for_each(|reg| *reg = self.check(Cause::Overflow, *reg, *reg));
        }
        Value { regs, precision: precision.filter(|_| result != Some(Scalar::Bool)) }
    }

    fn binary(&mut self, expr: ExprId, op: BinaryOp, operands: &[Value], types: [Type; 2]) -> Value {
        let (a, b) = (&operands[0].regs[..], &operands[1].regs[..]);
        self.compute(expr, operands, types[0], |it| match (op, types[0].columns().or(types[1].columns())) {
            (BinaryOp::Multiply, Some(size)) if a.len() > 1 && b.len() > 1 => it.product(a, b, size.into()),
            (BinaryOp::Equal | BinaryOp::NotEqual | BinaryOp::Xor, _) => {
                let differs = a.iter().zip(b).fold(Reg::ZERO, |so_far, (&a, &b)| {
                    let differs = it.code.math(Math::NotEqual, &[a, b]);
                    it.code.or(so_far, differs)
                });
                vec![if op == BinaryOp::Equal { it.code.exact(Math::Not, &[differs]) } else { differs }]
            }
            _ => {
                let is_int = types[0].scalar() == Some(Scalar::Int);
                let each = |index| it.arithmetic(op, a[index % a.len()], b[index % b.len()], is_int);
                (0..a.len().max(b.len())).map(each).collect()
            }
        })
    }

    fn arithmetic(&mut self, op: BinaryOp, a: Reg, b: Reg, is_int: bool) -> Reg {
        match op {
            BinaryOp::Add => self.code.add(a, b),
            BinaryOp::Subtract => self.code.subtract(a, b),
            BinaryOp::Divide | BinaryOp::Remainder if is_int => {
                let quotient = self.quotient(a, b);
                let quotient = self.code.exact(Math::Trunc, &[quotient]);
                let whole = self.code.multiply(quotient, b);
                if op == BinaryOp::Divide {
                    quotient
                } else {
                    self.code.subtract(a, whole)
                }
            }
            BinaryOp::Divide => self.quotient(a, b),
            BinaryOp::Less => self.code.math(Math::Less, &[a, b]),
            BinaryOp::LessEqual => self.code.math(Math::LessEqual, &[a, b]),
            BinaryOp::Greater => self.code.math(Math::Less, &[b, a]),
            BinaryOp::GreaterEqual => self.code.math(Math::LessEqual, &[b, a]),
            _ => self.code.multiply(a, b),
        }
    }

    fn construct(&mut self, ty: Type, operands: &[Value], types: &[Type]) -> Vec<Reg> {
        let mut given = Vec::new();
        for (operand, from) in operands.iter().zip(types) {
            given.extend(operand.regs.iter().map(|&reg| match (from.scalar(), ty.scalar()) {
                (Some(Scalar::Float), Some(Scalar::Int)) => self.code.exact(Math::Trunc, &[reg]),
                (Some(Scalar::Float | Scalar::Int), Some(Scalar::Bool)) => {
                    self.code.exact(Math::NotEqual, &[reg, Reg::ZERO])
                }
                _ => reg,
            }));
        }
        let entry = |index: usize| {
            let Some(size) = ty.columns().map(usize::from) else { return given[index % given.len()] };
            let (column, row) = (index / size, index % size);
            let diagonal = |value| if column == row { value } else { Reg::ZERO };
            match types[0].columns().map(usize::from) {
                Some(from) if column.max(row) < from => given[column * from + row],
                Some(_) => diagonal(Reg::ONE),
                None if given.len() == 1 => diagonal(given[0]),
                None => given[index],
            }
        };
        (0..self.shader.components(ty)).map(entry).collect()
    }

    fn assign(&mut self, expr: ExprId, op: Option<BinaryOp>, target: ExprId, from: ExprId) -> Result<Value> {
        let place = self.place(target, false)?;
        let mut value = self.value(from)?;
        if let Some(op) = op {
            let old = self.read(&place)?;
            self.record(Subject::Expr(target), &old.regs);
            value = self.binary(expr, op, &[old, value], [self.shader[target].ty, self.shader[from].ty]);
        }
        Ok(self.write(&place, value.regs))
    }

    fn increment(&mut self, expr: ExprId, target: ExprId, by: i8, postfix: bool) -> Result<Value> {
        let place = self.place(target, false)?;
        let operands =
            [self.read(&place)?, Value { regs: vec![self.code.constant(by.into())], precision: None }];
        let sum = self.binary(expr, BinaryOp::Add, &operands, [self.shader[target].ty; 2]);
        let (new, [old, _]) = (self.write(&place, sum.regs), operands);
        Ok(if postfix { old } else { new })
    }

    fn modf(&mut self, expr: ExprId, from: ExprId, target: ExprId) -> Result<Value> {
        let (operands, place) = ([self.value(from)?], self.place(target, false)?);
        let whole = Vec::from_iter(operands[0].regs.iter().map(|&reg| self.code.exact(Math::Trunc, &[reg])));
        let parts = operands[0].regs.iter().zip(self.write(&place, whole).regs);
        Ok(self.compute(expr, &operands, self.shader[from].ty, |it| {
            parts.map(|(&all, whole)| it.code.subtract(all, whole)).collect()
        }))
    }

    /// Works it out only in the running lanes for which `condition` holds.
    fn value_if(&mut self, condition: Reg, expr: ExprId) -> Result<Value> {
        let mask = self.code.and(self.mask, condition);
        if mask == Reg::ZERO {
            let regs = vec![Reg::ZERO; self.shader.components(self.shader[expr].ty)];
            return Ok(Value { regs, precision: None });
        }
        let region = self.open(mask);
        let value = self.value(expr)?;
        self.close(region);
        Ok(value)
    }

    fn short_circuit(&mut self, op: BinaryOp, a: ExprId, b: ExprId) -> Result<Value> {
        let a = self.value(a)?.regs[0];
        let (math, is_open) =
            if op == BinaryOp::And { (Math::And, a) } else { (Math::Or, self.code.exact(Math::Not, &[a])) };
        let b = self.value_if(is_open, b)?.regs[0];
        Ok(Value { regs: vec![self.code.exact(math, &[a, b])], precision: None })
    }

    fn choose(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> Result<Value> {
        let holds = self.value(condition)?.regs[0];
        let fails = self.code.exact(Math::Not, &[holds]);
        let (a, b) = (self.value_if(holds, then)?, self.value_if(fails, otherwise)?);
        let regs = a.regs.iter().zip(&b.regs).map(|(&a, &b)| self.code.select(holds, a, b)).collect();
        Ok(Value { regs, precision: a.precision.max(b.precision) })
    }
}
