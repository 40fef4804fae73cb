//! Works out constant expressions.

use super::builtins::Builtin;
use super::lexer::on_ints;
use super::shader::Shader;
use super::tree::{BinaryOp, ExprId, ExprKind, Storage, UnaryOp};
use super::types::{Base, Scalar, Type};
use glam::DMat4;
use std::borrow::Cow;

type Numbers<'a> = Cow<'a, [f64]>;

impl Shader {
    /// The numbers of a constant expression, in order, matrices by columns. None if it is not constant, or if
    /// GLSL leaves its value undefined.
    pub fn constant(&self, expr: ExprId) -> Option<Vec<f64>> {
        self.fold(expr).map(Cow::into_owned)
    }

    fn fold(&self, expr: ExprId) -> Option<Numbers<'_>> {
        let mut operands = Vec::new();
        for operand in self[expr].kind.operands() {
            operands.push(self.fold(operand)?);
        }
        self.fold_node(expr, &operands)
    }

    /// Kept out of `fold`, whose frame is on the stack once for each level.
    #[inline(never)]
    fn fold_node(&self, expr: ExprId, operands: &[Numbers]) -> Option<Numbers<'_>> {
        let (ty, size) = (self[expr].ty, self.components(self[expr].ty));
        let part = |start: usize| operands[0].get(start..start.checked_add(size)?).map(<[f64]>::to_vec);
        let mut numbers = match self[expr].kind {
            ExprKind::Bool(value) => vec![u8::from(value).into()],
            ExprKind::Int(value) => vec![value.into()],
            ExprKind::Float(value) => vec![value.into()],
            ExprKind::Variable(id) if self[id].storage == Storage::Const => {
                return self[id].value.as_deref().map(Cow::Borrowed);
            }
            ExprKind::Unary(UnaryOp::Negate, _) => operands[0].iter().map(|x| -x).collect(),
            ExprKind::Unary(UnaryOp::Not, _) => vec![1.0 - operands[0][0]],
            ExprKind::Binary(op, a, b) => binary(op, self[a].ty, self[b].ty, &operands[0], &operands[1])?,
            ExprKind::Select { .. } => operands[if operands[0][0] != 0.0 { 1 } else { 2 }].to_vec(),
            ExprKind::Convert(_) => operands[0].to_vec(),
            ExprKind::Construct(ref arguments) => construct(ty, self[*arguments.first()?].ty, size, operands),
            ExprKind::Builtin(builtin, _) => call(builtin, size, operands)?,
            ExprKind::Swizzle(_, swizzle) => {
                swizzle.components().iter().map(|&pick| operands[0][usize::from(pick)]).collect()
            }
            ExprKind::Field(whole, field) => match self[whole].ty.base {
                Base::Struct(id) => part(self.field_offset(id, field))?,
                _ => return None,
            },
            ExprKind::Index(..) if operands[1][0] >= 0.0 => {
                part((operands[1][0] as usize).checked_mul(size)?)?
            }
            _ => return None,
        };
        for number in &mut numbers {
            *number = match ty.scalar() {
                Some(Scalar::Bool) => u8::from(*number != 0.0).into(),
                Some(Scalar::Int) => (*number as i32).into(),
                Some(Scalar::Float) => (*number as f32).into(),
                None => *number,
            };
        }
        numbers.iter().all(|number| number.is_finite()).then_some(Cow::Owned(numbers))
    }
}

/// A scalar stands for each component of the vector beside it.
fn at(numbers: &[f64], index: usize) -> f64 {
    numbers[index % numbers.len()]
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn binary(op: BinaryOp, left: Type, right: Type, a: &[f64], b: &[f64]) -> Option<Vec<f64>> {
    if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) {
        return Some(vec![u8::from((a == b) == (op == BinaryOp::Equal)).into()]);
    }
    let side = left.columns().or(right.columns()).map(usize::from);
    if let Some(side) = side.filter(|_| op == BinaryOp::Multiply && a.len() > 1 && b.len() > 1) {
        let rows = a.len() / side;
        let entry = |i: usize| (0..side).map(|k| a[k * rows + i % rows] * b[i / rows * side + k]).sum();
        return Some((0..rows * b.len() / side).map(entry).collect());
    }
    let each = |i| {
        let (x, y) = (at(a, i), at(b, i));
        Some(match op {
            _ if left.scalar() != Some(Scalar::Float) => on_ints(op.symbol(), x as i32, y as i32)?.into(),
            BinaryOp::Add => x + y,
            BinaryOp::Subtract => x - y,
            BinaryOp::Multiply => x * y,
            BinaryOp::Divide => x / y,
            _ => on_ints(op.symbol(), x.partial_cmp(&y)? as i32, 0)?.into(),
        })
    };
    (0..a.len().max(b.len())).map(each).collect()
}

/// A matrix of another size, cut or filled out with the identity.
fn resize(matrix: &[f64], side: usize) -> Vec<f64> {
    let old = matrix.len().isqrt();
    let entry = |column: usize, row: usize| match column < old && row < old {
        true => matrix[column * old + row],
        false => u8::from(column == row).into(),
    };
    (0..side * side).map(|i| entry(i / side, i % side)).collect()
}

fn construct(ty: Type, first: Type, size: usize, operands: &[Numbers]) -> Vec<f64> {
    let all: Vec<f64> = operands.iter().flat_map(|operand| operand.iter().copied()).collect();
    match ty.columns().map(usize::from) {
        Some(side) if first.columns().is_some() => resize(&all, side),
        Some(side) if all.len() == 1 => resize(&[], side).iter().map(|one| one * all[0]).collect(),
        _ => (0..size).map(|i| at(&all, i)).collect(),
    }
}

fn call(builtin: Builtin, size: usize, operands: &[Numbers]) -> Option<Vec<f64>> {
    use Builtin::*;
    let operand = |index: usize| &operands[index.min(operands.len() - 1)][..];
    let (a, b, c) = (operand(0), operand(1), operand(2));
    let side = a.len().isqrt();
    let matrix = || DMat4::from_cols_slice(&resize(a, 4));
    let each = |i| {
        let (x, y, z) = (at(a, i), at(b, i), at(c, i));
        let compare = |symbol| on_ints(symbol, x.partial_cmp(&y)? as i32, 0).map(f64::from);
        // Sines and powers in single precision, which the rest of the download has already.
        let single = |function: fn(f32) -> f32| f64::from(function(x as f32));
        Some(match builtin {
            Radians => x.to_radians(),
            Degrees => x.to_degrees(),
            Sin => single(f32::sin),
            Cos => single(f32::cos),
            Tan => single(f32::tan),
            Asin => single(f32::asin),
            Acos => single(f32::acos),
            Atan if operands.len() == 1 => single(f32::atan),
            Atan => (x as f32).atan2(y as f32).into(),
            Sinh => single(f32::sinh),
            Cosh => single(f32::cosh),
            Tanh => single(f32::tanh),
            Asinh => single(f32::asinh),
            Acosh => single(f32::acosh),
            Atanh => single(f32::atanh),
            Pow if x >= 0.0 => (x as f32).powf(y as f32).into(),
            Exp => single(f32::exp),
            Log => single(f32::ln),
            Exp2 => single(f32::exp2),
            Log2 => single(f32::log2),
            Sqrt => x.sqrt(),
            InverseSqrt => x.sqrt().recip(),
            Abs => x.abs(),
            Sign => (x.partial_cmp(&0.0)? as i32).into(),
            Floor => x.floor(),
            Ceil => x.ceil(),
            Trunc => x.trunc(),
            Round => (x + 0.5).floor(),
            RoundEven => x.round_ties_even(),
            Fract => x - x.floor(),
            Mod => x - y * (x / y).floor(),
            Min => x.min(y),
            Max => x.max(y),
            Clamp => x.max(y).min(z),
            Mix => x * (1.0 - z) + y * z,
            Step => compare("<=")?,
            Smoothstep if x < y => {
                let t = ((z - x) / (y - x)).clamp(0.0, 1.0);
                t * t * (3.0 - 2.0 * t)
            }
            Fma => x * y + z,
            IsNan | IsInf => 0.0,
            Length => dot(a, a).sqrt(),
            Distance => a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt(),
            Dot => dot(a, b),
            Cross => at(a, i + 1) * at(b, i + 2) - at(a, i + 2) * at(b, i + 1),
            Normalize => x / dot(a, a).sqrt(),
            FaceForward if dot(c, b) < 0.0 => x,
            FaceForward => -x,
            Reflect => x - 2.0 * dot(a, b) * y,
            Refract => match 1.0 - z * z * (1.0 - dot(a, b) * dot(a, b)) {
                k if k < 0.0 => 0.0,
                k => z * x - (z * dot(a, b) + k.sqrt()) * y,
            },
            MatrixCompMult => x * y,
            OuterProduct => x * b[i / a.len()],
            Transpose => a[i % side * side + i / side],
            Determinant => matrix().determinant(),
            Inverse => resize(&matrix().inverse().to_cols_array(), side)[i],
            LessThan => compare("<")?,
            LessThanEqual => compare("<=")?,
            GreaterThan => compare(">")?,
            GreaterThanEqual => compare(">=")?,
            Equal => compare("==")?,
            NotEqual => compare("!=")?,
            Any => a.iter().sum(),
            All => a.iter().product(),
            Not => 1.0 - x,
            _ => return None,
        })
    };
    (0..size).map(each).collect()
}
