//! One value on a line, and how it is written.

use crate::glsl::run::Subject;
use crate::glsl::{Scalar, Span, Type};
use crate::judge::labels::Label;

/// Of a matrix, an array or a struct, only so many numbers are written.
const LONGEST: usize = 4;

#[derive(Clone, Debug)]
pub struct Value {
    /// As the code has it. A condition or a result has none.
    pub name: Option<String>,
    pub subject: Subject,
    pub span: Span,
    pub ty: Type,
    pub numbers: Vec<f32>,
    /// In the vertex stage, its numbers at each corner at which it was worked out.
    pub corners: Option<[Option<Vec<f32>>; 3]>,
    pub label: Option<Label>,
}

impl Value {
    /// Such as "(0.00, 0.60, 0.80) = N, eye space". A matrix that has a meaning needs no numbers.
    pub fn describe(&self) -> String {
        match self.label {
            Some(label @ Label::Matrix(_)) => label.describe(&self.numbers),
            Some(label) => format!("{} = {}", self.written(&self.numbers), label.describe(&self.numbers)),
            None => self.written(&self.numbers),
        }
    }

    /// Its own numbers, or those of one of its corners.
    pub fn written(&self, value: &[f32]) -> String {
        match self.ty.scalar() {
            Some(Scalar::Bool) => listed(value, &|number| (number != 0.0).to_string()),
            Some(Scalar::Int) => listed(value, &|number| format!("{}", number + 0.0)),
            _ => numbers(value),
        }
    }
}

/// One float, or several in brackets.
pub fn numbers(value: &[f32]) -> String {
    let decimals: usize = if value.len() == 1 { 3 } else { 2 };
    let largest = value.iter().take(LONGEST).fold(0.0, |most: f32, number| most.max(number.abs()));
    listed(value, &|number| match number.abs() {
        _ if number.is_nan() => "NaN".into(),
        f32::INFINITY => if number < 0.0 { "-infinity" } else { "infinity" }.into(),
        0.0 => "0".into(),
        // Beside larger ones it may be rounded away, but never by itself.
        _ if largest < 0.005 => format!("{number:.1e}"),
        1e5.. => format!("{number:.1e}"),
        100.0.. => format!("{number:.0$}", decimals - 2),
        ..0.005 => format!("{:.decimals$}", 0.0),
        _ => format!("{number:.decimals$}"),
    })
}

fn listed(value: &[f32], write: &dyn Fn(f32) -> String) -> String {
    let mut each = Vec::from_iter(value.iter().take(LONGEST).map(|&number| write(number).replace('-', "−")));
    each.extend((value.len() > LONGEST).then(|| "…".into()));
    match &each[..] {
        [only] => only.clone(),
        _ => format!("({})", each.join(", ")),
    }
}
