//! The types of operators, and the conversions that GLSL makes unasked.

use super::state::{Name, Reader, Value};
use crate::glsl::fault::FaultKind;
use crate::glsl::lexer::{precedence, ASSIGNMENT};
use crate::glsl::source::Span;
use crate::glsl::tree::{BinaryOp, ExprId, ExprKind, UnaryOp};
use crate::glsl::types::{Scalar, Type};

/// Whether a value of one type can stand for the other, as an int can for a float.
pub fn converts(from: Type, to: Type) -> bool {
    from == to || from.scalar() == Some(Scalar::Int) && from.with_scalar(Scalar::Float) == to
}

fn operator(symbol: &str) -> Option<BinaryOp> {
    use BinaryOp::*;
    let all = [
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
        Less,
        LessEqual,
        Greater,
        GreaterEqual,
        Equal,
        NotEqual,
        And,
        Or,
        Xor,
    ];
    all.into_iter().find(|op| op.symbol() == symbol)
}

/// The type of `a op b`, where both are made of the same scalar.
fn result_of(op: BinaryOp, a: Type, b: Type) -> Option<Type> {
    use BinaryOp::*;
    match op {
        Equal | NotEqual => (a == b && a != Type::VOID).then_some(Type::BOOL),
        And | Or | Xor => (a == Type::BOOL && b == Type::BOOL).then_some(Type::BOOL),
        _ if a.scalar()? != b.scalar()? || a.scalar()? == Scalar::Bool => None,
        Less | LessEqual | Greater | GreaterEqual => (a == b && a.width()? == 1).then_some(Type::BOOL),
        Remainder if a.scalar()? != Scalar::Int => None,
        _ if a == b || b.width() == Some(1) => Some(a),
        _ if a.width() == Some(1) => Some(b),
        Multiply if a.columns().is_some() && a.columns() == b.width() => Some(b),
        Multiply if b.columns().is_some() && b.columns() == a.width() => Some(a),
        _ => None,
    }
}

/// The two types, with ints made floats if the other is of floats.
fn balanced(a: Type, b: Type) -> (Type, Type) {
    match (a.scalar(), b.scalar()) {
        (Some(Scalar::Int), Some(Scalar::Float)) => (a.with_scalar(Scalar::Float), b),
        (Some(Scalar::Float), Some(Scalar::Int)) => (a, b.with_scalar(Scalar::Float)),
        _ => (a, b),
    }
}

impl Reader<'_, '_> {
    /// The value as a type to which it `converts`.
    pub fn convert(&mut self, value: ExprId, to: Type) -> Value {
        let (from, span) = (self.ty(value), self.shader[value].span);
        if from == to {
            return Some(value);
        }
        let literal = if let ExprKind::Int(number) = self.shader[value].kind { Some(number) } else { None };
        if self.is_strict() {
            let message =
                format!("This is {}, and GLSL ES does not turn it into {}.", self.a(from), self.a(to));
            let code =
                literal.map_or_else(|| format!("{}(…)", self.shader.type_name(to)), |it| format!("{it}.0"));
            self.fault(FaultKind::Type, span, &message).hint(&format!("Write `{code}`."));
        }
        match literal {
            Some(number) => {
                let expr = &mut self.shader.expressions[value.0 as usize];
                (expr.kind, expr.ty) = (ExprKind::Float(number as f32), to);
                Some(value)
            }
            None => self.push(ExprKind::Convert(value), to, span),
        }
    }

    /// The value as the type that `place` has.
    pub fn fit(&mut self, value: ExprId, to: Type, place: &dyn Fn() -> String) -> Value {
        let from = self.ty(value);
        if converts(from, to) {
            return self.convert(value, to);
        }
        let name = self.shader.type_name(to);
        let hint = match (from.width(), to.width(), from.columns().and(to.columns())) {
            (Some(3), Some(4), _) => "Add the fourth component, as in `vec4(…, 1.0)`.".to_owned(),
            (Some(has), Some(needs), _) if has > needs => {
                format!("Choose the components, as in `.{}`.", &"xyzw"[..needs.into()])
            }
            (Some(_), Some(_), _) | (_, _, Some(_)) => format!("Convert it with `{name}(…)`."),
            _ => String::new(),
        };
        let message = format!("{} is {}, but this is {}.", place(), self.a(to), self.a(from));
        self.fail(FaultKind::Type, self.shader[value].span, &message, &hint)
    }

    pub fn condition(&mut self, value: ExprId) -> Value {
        let hint = match self.shader[value].kind {
            _ if self.ty(value) == Type::BOOL => return Some(value),
            ExprKind::Assign { op: None, .. } => "`=` assigns, and `==` compares.",
            _ => "Compare it with something, as in `x > 0.0`.",
        };
        let message = format!("A condition is a `bool`, but this is {}.", self.a(self.ty(value)));
        self.fail(FaultKind::Type, self.shader[value].span, &message, hint)
    }

    #[inline(never)]
    pub fn prefix(&mut self, symbol: &str, operand: Value, span: Span) -> Value {
        let (value, ty) = (operand?, self.ty(operand?));
        let is_number = ty.scalar().is_some_and(|scalar| scalar != Scalar::Bool);
        match symbol {
            "++" | "--" => self.increment(symbol, operand, false, span),
            "+" if is_number => operand,
            "-" if is_number => self.push(ExprKind::Unary(UnaryOp::Negate, value), ty, span),
            "!" if ty == Type::BOOL => self.push(ExprKind::Unary(UnaryOp::Not, value), ty, span),
            "~" if ty.scalar() == Some(Scalar::Int) => self.complement(value, span),
            _ => {
                self.fail(FaultKind::Type, span, &format!("`{symbol}` does not work on {}.", self.a(ty)), "")
            }
        }
    }

    pub fn increment(&mut self, symbol: &str, target: Value, postfix: bool, span: Span) -> Value {
        let (target, ty) = (target?, self.ty(target?));
        if ty.scalar().is_none_or(|scalar| scalar == Scalar::Bool) {
            return self.fail(
                FaultKind::Type,
                span,
                &format!("`{symbol}` does not work on {}.", self.a(ty)),
                "",
            );
        }
        self.writable(target)?;
        self.push(ExprKind::Increment { target, by: if symbol == "++" { 1 } else { -1 }, postfix }, ty, span)
    }

    #[inline(never)]
    pub fn infix(&mut self, symbol: Name, left: Value, right: Value, start: Span) -> Value {
        let (a, b, span) = (left?, right?, self.since(start).to(symbol.span));
        let assigns = precedence(symbol.text) == Some(ASSIGNMENT);
        let plain = if assigns { &symbol.text[..symbol.text.len() - 1] } else { symbol.text };
        if assigns {
            self.writable(a)?;
        }
        let op = match plain {
            "," => return self.push(ExprKind::Sequence(a, b), self.ty(b), span),
            "" => {
                let target = self.report.source.slice(self.shader[a].span);
                let value = self.fit(b, self.ty(a), &|| format!("`{target}`"))?;
                return self.push(ExprKind::Assign { op: None, target: a, value }, self.ty(a), span);
            }
            _ => operator(plain),
        };
        let (left, right) = balanced(self.ty(a), self.ty(b));
        let Some(op) = op else {
            if left.scalar() != Some(Scalar::Int) || right.scalar() != Some(Scalar::Int) {
                return self.mismatch(symbol, plain, a, b);
            }
            return self.bitwise(symbol.text, [a, b], symbol.span, span);
        };
        let fits = |&ty: &Type| (!assigns || ty == self.ty(a)) && !self.holds_sampler(left);
        let Some(ty) = result_of(op, left, right).filter(fits) else {
            return self.mismatch(symbol, plain, a, b);
        };
        let (a, b) = (self.convert(a, left)?, self.convert(b, right)?);
        let kind = if assigns {
            ExprKind::Assign { op: Some(op), target: a, value: b }
        } else {
            ExprKind::Binary(op, a, b)
        };
        self.push(kind, ty, span)
    }

    fn mismatch(&mut self, symbol: Name, plain: &str, a: ExprId, b: ExprId) -> Value {
        let (a, b) = (self.ty(a), self.ty(b));
        let hint = match plain {
            "^" => "For a power, write `pow(x, y)`.",
            "%" => "For floats, write `mod(x, y)`.",
            "&" | "|" => "For conditions, write `&&` or `||`.",
            "<" | ">" | "<=" | ">=" => "Compare one component, or use `lessThan` and its kin.",
            "*" if a == Type::MAT4 && b == Type::VEC3 => {
                "Use `vec4(v, 1.0)` for a point and `vec4(v, 0.0)` for a direction."
            }
            "*" if a == Type::MAT3 && b == Type::VEC4 => "Take three components with `.xyz`.",
            _ if a.width().zip(b.width()).is_some_and(|(a, b)| a != b && a.min(b) > 1) => {
                "Give both the same size, as with `.xyz` or `vec4(v, 1.0)`."
            }
            _ => "",
        };
        let message = format!("`{}` does not work on {} and {}.", symbol.text, self.a(a), self.a(b));
        self.fail(FaultKind::Type, symbol.span, &message, hint)
    }

    #[inline(never)]
    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value, span: Span) -> Value {
        let (condition, then, otherwise) = (self.condition(condition?)?, then?, otherwise?);
        let (a, b) = balanced(self.ty(then), self.ty(otherwise));
        if a != b || self.holds_sampler(a) {
            let message = format!(
                "`?:` cannot choose between {} and {}.",
                self.a(self.ty(then)),
                self.a(self.ty(otherwise))
            );
            return self.fail(FaultKind::Type, span, &message, "");
        }
        let (then, otherwise) = (self.convert(then, a)?, self.convert(otherwise, a)?);
        self.push(ExprKind::Select { condition, then, otherwise }, a, span)
    }
}
