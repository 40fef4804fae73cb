//! Bitwise operators. ES 2.0 has none, so they are worked out now, or put as arithmetic where that can be done.

use super::state::{Reader, Value};
use crate::glsl::builtins::Builtin;
use crate::glsl::lexer::on_ints;
use crate::glsl::source::Span;
use crate::glsl::tree::{BinaryOp, ExprId, ExprKind};
use crate::glsl::types::Type;

/// The arithmetic goes through floats, which hold this many bits exactly.
const EXACT_BITS: u32 = 24;

impl Reader<'_, '_> {
    /// `a symbol b`, of ints. Faults lie at `place`. A compound assignment, such as `&=`, is refused.
    pub fn bitwise(&mut self, symbol: &str, [a, b]: [ExprId; 2], place: Span, span: Span) -> Value {
        let are_single = self.ty(a) == Type::INT && self.ty(b) == Type::INT;
        match (symbol, self.known_int(a), self.known_int(b)) {
            (_, Some(a), Some(b)) => self.push(ExprKind::Int(on_ints(symbol, a, b)?), Type::INT, span),
            ("&", None, Some(mask)) if are_single && is_one_run(mask) => self.masked(a, mask, span),
            ("&", Some(mask), None) if are_single && is_one_run(mask) => self.masked(b, mask, span),
            ("<<", ..) if are_single => {
                let scale = self.power_of_two(b, span)?;
                let scale = self.push(ExprKind::Construct(vec![scale]), Type::INT, span)?;
                self.arithmetic(BinaryOp::Multiply, a, scale, span)
            }
            (">>", ..) if are_single => {
                let (value, scale) = (self.float_of(a, span)?, self.power_of_two(b, span)?);
                let quotient = self.arithmetic(BinaryOp::Divide, value, scale, span)?;
                let whole =
                    self.push(ExprKind::Builtin(Builtin::Floor, vec![quotient]), Type::FLOAT, span)?;
                self.push(ExprKind::Construct(vec![whole]), Type::INT, span)
            }
            _ => self.no_such_bits(place),
        }
    }

    pub fn complement(&mut self, value: ExprId, span: Span) -> Value {
        let bits = self.known_int(value).or_else(|| self.no_such_bits(span))?;
        self.push(ExprKind::Int(!bits), Type::INT, span)
    }

    fn no_such_bits<T>(&mut self, span: Span) -> Option<T> {
        self.unsupported(
            span,
            "bitwise operators, except on constants, `<<`, `>>`, and `&` with a mask such as 7",
        )
    }

    fn known_int(&self, value: ExprId) -> Option<i32> {
        let is_known = self.ty(value) == Type::INT && self.is_constant(value);
        is_known.then(|| self.shader.constant(value)).flatten().map(|numbers| numbers[0] as i32)
    }

    /// `mod` drops the bits above the mask, from a negative number too, and a division those below it.
    fn masked(&mut self, value: ExprId, mask: i32, span: Span) -> Value {
        let (value, lowest) = (self.float_of(value, span)?, mask & -mask);
        let above = self.push(ExprKind::Float((mask + lowest) as f32), Type::FLOAT, span)?;
        let kept = self.push(ExprKind::Builtin(Builtin::Mod, vec![value, above]), Type::FLOAT, span)?;
        let mut kept = self.push(ExprKind::Construct(vec![kept]), Type::INT, span)?;
        for op in [BinaryOp::Divide, BinaryOp::Multiply].into_iter().filter(|_| lowest > 1) {
            let lowest = self.push(ExprKind::Int(lowest), Type::INT, span)?;
            kept = self.arithmetic(op, kept, lowest, span)?;
        }
        Some(kept)
    }

    /// As a float. A GPU's `exp2` is only near, so it is rounded.
    fn power_of_two(&mut self, exponent: ExprId, span: Span) -> Value {
        if let Some(exponent @ 0..31) = self.known_int(exponent) {
            return self.push(ExprKind::Float((1 << exponent) as f32), Type::FLOAT, span);
        }
        let exponent = self.float_of(exponent, span)?;
        let near = self.push(ExprKind::Builtin(Builtin::Exp2, vec![exponent]), Type::FLOAT, span)?;
        self.push(ExprKind::Builtin(Builtin::Round, vec![near]), Type::FLOAT, span)
    }

    fn float_of(&mut self, value: ExprId, span: Span) -> Value {
        self.push(ExprKind::Construct(vec![value]), Type::FLOAT, span)
    }

    fn arithmetic(&mut self, op: BinaryOp, a: ExprId, b: ExprId, span: Span) -> Value {
        self.push(ExprKind::Binary(op, a, b), self.ty(a), span)
    }
}

/// Whether the bits that are set lie side by side, as in 1, 6 or 0xff00.
fn is_one_run(mask: i32) -> bool {
    (1..1 << EXACT_BITS).contains(&mask) && ((mask + (mask & -mask)) as u32).is_power_of_two()
}
