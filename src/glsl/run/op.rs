//! The flat operations. A register holds one number for each lane.

use super::math::Math;
use super::trace::{Subject, Within};
use super::undefined::Cause;
use crate::glsl::source::Span;
use crate::glsl::tree::{ExprId, StmtId};
use crate::glsl::types::Sampler;

/// Only `Op::Copy` writes a register that another operation writes too. Any other operation's register comes
/// after those of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reg(pub u32);

impl Reg {
    /// Also false, and the mask of no lanes.
    pub const ZERO: Self = Self(0);
    /// Also true, and the mask of all lanes.
    pub const ONE: Self = Self(1);
    /// What a variable holds before it is set.
    pub const UNSET: Self = Self(2);

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn plus(self, count: usize) -> Self {
        Self(self.0 + count as u32)
    }
}

#[derive(Clone, Debug)]
pub enum Op {
    /// Operands that it has no use for are `Reg::ZERO`.
    Math {
        math: Math,
        to: Reg,
        from: [Reg; 3],
    },
    Copy {
        to: Reg,
        from: Reg,
    },
    /// Each lane takes the register that its index names.
    Pick {
        to: Reg,
        index: Reg,
        among: Box<[Reg]>,
    },
    /// The change within each quad, from one lane to the one `step` later. With `coarse`, always from the first.
    Difference {
        to: Reg,
        from: Reg,
        step: usize,
        coarse: bool,
    },
    /// Writes four registers.
    Sample {
        to: Reg,
        mask: Reg,
        fetch: Box<Fetch>,
    },
    /// Writes two registers.
    Size {
        to: Reg,
        map: Reg,
    },
    /// Goes on at another operation if the mask has no lane.
    Skip {
        mask: Reg,
        to: usize,
    },
    /// These lanes have no loop passes left, of which this loop has `spent` so many.
    Stop {
        mask: Reg,
        spent: Reg,
        statement: StmtId,
    },
    /// Copies a value, and marks it as undefined in those lanes of the mask where `when` holds.
    /// For `Cause::NeverSet` and `Cause::Overflow`, `when` is the value itself.
    Check {
        to: Reg,
        from: Reg,
        when: Reg,
        mask: Reg,
        site: Site,
    },
    Record {
        subject: Subject,
        mask: Reg,
        value: Box<[Reg]>,
    },
    Enter(Within),
    Leave,
}

#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub cause: Cause,
    pub expr: Option<ExprId>,
    pub span: Span,
}

/// The registers of a `Lookup`.
#[derive(Clone, Debug)]
pub struct Fetch {
    pub kind: Sampler,
    pub map: Reg,
    pub at: [Reg; 3],
    pub steps: Option<[[Reg; 3]; 2]>,
    pub level: Reg,
}

impl Op {
    /// The registers that it writes, if that is all that it does.
    pub fn results(&self) -> Option<std::ops::Range<usize>> {
        let (first, count) = match *self {
            Self::Math { to, .. } | Self::Pick { to, .. } | Self::Difference { to, .. } => (to, 1),
            Self::Sample { to, .. } => (to, 4),
            Self::Size { to, .. } => (to, 2),
            _ => return None,
        };
        Some(first.index()..first.index() + count)
    }

    pub fn for_each_operand(&self, mut visit: impl FnMut(Reg)) {
        let mut visit = |regs: &[Reg]| regs.iter().copied().for_each(&mut visit);
        match self {
            Self::Math { from, .. } => visit(from),
            Self::Copy { from: reg, .. }
            | Self::Difference { from: reg, .. }
            | Self::Size { map: reg, .. }
            | Self::Skip { mask: reg, .. } => visit(&[*reg]),
            Self::Pick { index: reg, among: list, .. } | Self::Record { mask: reg, value: list, .. } => {
                visit(&[*reg]);
                visit(list);
            }
            Self::Sample { mask, fetch, .. } => {
                visit(&[*mask, fetch.map, fetch.level]);
                visit(&fetch.at);
                fetch.steps.iter().flatten().for_each(|step| visit(step));
            }
            Self::Stop { mask, spent, .. } => visit(&[*mask, *spent]),
            Self::Check { from, when, mask, .. } => visit(&[*from, *when, *mask]),
            Self::Enter(_) | Self::Leave => {}
        }
    }
}
