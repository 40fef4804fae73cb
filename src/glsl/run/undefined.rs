//! Results that GLSL leaves undefined, and so differ from one GPU to the next.

use crate::glsl::source::{Span, Stage};
use crate::glsl::tree::ExprId;
use std::ops::{BitOr, BitOrAssign};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    PowOfNegative,
    PowOfZero,
    NormalizeZero,
    DivisionByZero,
    RootOfNegative,
    LogOfNonPositive,
    /// The argument of `asin`, `acos`, `acosh`, `atanh` or `atan`.
    OutOfDomain,
    NotANumber,
    /// Infinite, from finite operands.
    Overflow,
    /// A variable, a varying or a function's result.
    NeverSet,
    IndexOutOfRange,
}

impl Cause {
    /// Says it of an expression, as in "`pow(x, 2.5)` raises a negative number to a power".
    pub fn describe(self) -> &'static str {
        match self {
            Self::PowOfNegative => "raises a negative number to a power",
            Self::PowOfZero => "raises zero to a power of zero or less",
            Self::NormalizeZero => "normalizes a vector of length zero",
            Self::DivisionByZero => "divides by zero",
            Self::RootOfNegative => "takes the root of a negative number",
            Self::LogOfNonPositive => "takes the logarithm of zero or less",
            Self::OutOfDomain => "has an argument outside the function's domain",
            Self::NotANumber => "is not a number",
            Self::Overflow => "is too large for its precision",
            Self::NeverSet => "has not been set",
            Self::IndexOutOfRange => "has an index out of range",
        }
    }
}

/// A place where a result was undefined. What is merely computed from that result is not listed again.
#[derive(Clone, Debug, PartialEq)]
pub struct Undefined {
    pub cause: Cause,
    pub stage: Stage,
    /// `None` for an output that is never set.
    pub expr: Option<ExprId>,
    pub span: Span,
    /// For each lane of the last run, whether it happened there.
    pub lanes: Vec<bool>,
    /// Every value that depends on it carries this.
    pub mark: Doubts,
}

/// The undefined results on which a value depends, as a set of their marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Doubts(u64);

impl Doubts {
    pub const NONE: Self = Self(0);
    /// Never set, and not yet read. Reading it gives it the mark of that place.
    pub(super) const UNSET: Self = Self(1 << 63);
    const MARKS_IN_A_STAGE: usize = 31;

    /// The mark of a stage's `index`th place. The last mark serves all later places too.
    pub(super) fn mark(stage: Stage, index: usize) -> Self {
        Self(1 << (stage as usize * Self::MARKS_IN_A_STAGE + index.min(Self::MARKS_IN_A_STAGE - 1)))
    }

    pub fn any(self) -> bool {
        self.0 != 0
    }

    pub fn includes(self, mark: Self) -> bool {
        self.0 & mark.0 != 0
    }

    pub(super) fn without(self, mark: Self) -> Self {
        Self(self.0 & !mark.0)
    }
}

impl BitOr for Doubts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Doubts {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
