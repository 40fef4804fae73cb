//! What is known at one point of the shader while it is lowered.

use crate::glsl::run::code::Code;
use crate::glsl::run::op::{Op, Reg, Site};
use crate::glsl::run::options::{Half, Options, Record};
use crate::glsl::run::trace::{Subject, Within};
use crate::glsl::run::undefined::Cause;
use crate::glsl::shader::Shader;
use crate::glsl::source::Span;
use crate::glsl::tree::{ExprId, VarId};
use crate::glsl::types::{Precision, Scalar, Type};
use std::ops::Range;

/// Registers, cells and numbers handled, all together.
const MOST_EFFORT: usize = 2_000_000;

pub struct TooLarge;

pub type Result<T> = std::result::Result<T, TooLarge>;

#[derive(Clone, Default)]
pub struct Value {
    pub regs: Vec<Reg>,
    /// `None` for constants and bools, which take the precision of what they meet.
    pub precision: Option<Precision>,
}

/// One number of a variable.
#[derive(Clone, Copy)]
pub struct Cell {
    pub value: Reg,
    /// No lane outside this mask will read it.
    pub readers: Reg,
    /// The region in which it was last written.
    pub region: usize,
}

/// The cells that belong to the function being expanded.
#[derive(Clone, Default)]
pub struct Frame {
    pub result: Range<usize>,
    pub returned: usize,
    /// Of the innermost loop.
    pub continued: Option<usize>,
}

pub struct Lowering<'a> {
    pub shader: &'a Shader,
    pub options: Options,
    pub code: Code,
    pub cells: Vec<Cell>,
    /// Each variable's first cell.
    homes: Vec<Option<usize>>,
    /// The lanes that reach this point.
    pub mask: Reg,
    /// The innermost region's number, and the lanes that entered it.
    pub region: (usize, Reg),
    pub regions: usize,
    /// The cells that the open regions have written, as they were before.
    pub journal: Vec<(usize, Cell)>,
    pub frame: Frame,
    /// Where an undefined result would be.
    pub at: (Option<ExprId>, Span),
    pub has_loops: bool,
    pub unrolled_passes: usize,
    effort: usize,
}

impl<'a> Lowering<'a> {
    /// Cells of the stage's own. A discarded lane runs on, as its neighbours need it for their derivatives.
    pub const DISCARDED: usize = 0;
    pub const PASSES: usize = 1;

    pub fn new(shader: &'a Shader, options: Options) -> Self {
        Self {
            shader,
            options,
            code: Code::new(),
            cells: vec![Cell { value: Reg::ZERO, readers: Reg::ONE, region: 0 }; 2],
            homes: vec![None; shader.variables.len()],
            mask: Reg::ONE,
            region: (0, Reg::ONE),
            regions: 1,
            journal: Vec::new(),
            frame: Frame::default(),
            at: (None, Span::default()),
            has_loops: false,
            unrolled_passes: 0,
            effort: 0,
        }
    }

    pub fn spend(&mut self, effort: usize) -> Result<()> {
        self.effort += effort;
        (self.effort + self.cells.len() + self.code.registers.len() <= MOST_EFFORT)
            .then_some(())
            .ok_or(TooLarge)
    }

    pub fn new_cells(&mut self, value: &[Reg]) -> Range<usize> {
        let (first, readers, region) = (self.cells.len(), self.mask, self.region.0);
        self.cells.extend(value.iter().map(|&value| Cell { value, readers, region }));
        first..self.cells.len()
    }

    pub fn bind(&mut self, variable: VarId, value: &[Reg]) {
        self.homes[variable.0 as usize] = Some(self.new_cells(value).start);
    }

    pub fn unset(&self, ty: Type) -> Vec<Reg> {
        vec![Reg::UNSET; self.shader.components(ty)]
    }

    pub fn cells_of(&mut self, variable: VarId) -> Range<usize> {
        let ty = self.shader[variable].ty;
        // A `case` can jump over a declaration.
        let first = self.homes[variable.0 as usize].unwrap_or_else(|| {
            let first = self.cells.len();
            self.bind(variable, &self.unset(ty));
            first
        });
        first..first + self.shader.components(ty)
    }

    /// The precision in which a value that is declared so takes part in operations.
    pub fn precision(&self, declared: Option<Precision>, ty: Type) -> Option<Precision> {
        match (self.options.half, Type::of(ty.base).scalar()) {
            (_, Some(Scalar::Bool)) => None,
            (Half::Always, _) => Some(Precision::Medium),
            (_, Some(Scalar::Int)) => declared,
            _ => declared.or(Some(Precision::High)),
        }
    }

    pub fn is_half(&self, precision: Option<Precision>, ty: Type) -> bool {
        self.options.half != Half::Never
            && matches!(precision, Some(Precision::Low | Precision::Medium))
            && Type::of(ty.base).scalar() == Some(Scalar::Float)
    }

    /// As a variable of this precision holds it.
    pub fn rounded(&mut self, mut regs: Vec<Reg>, precision: Option<Precision>, ty: Type) -> Value {
        if self.is_half(precision, ty) {
            regs.iter_mut().for_each(|reg| *reg = self.code.half(*reg));
        }
        Value { regs, precision }
    }

    /// Of these lanes, those whose pixel is still to be drawn.
    pub fn undiscarded(&mut self, mask: Reg) -> Reg {
        self.code.and_not(mask, self.cells[Self::DISCARDED].value)
    }

    pub fn records(&self, subject: Subject) -> bool {
        self.options.record == Record::Everything || self.options.record == Record::Only(subject)
    }

    pub fn record(&mut self, subject: Subject, value: &[Reg]) {
        if self.records(subject) {
            let mask = self.undiscarded(self.mask);
            self.code.body.push(Op::Record { subject, mask, value: value.into() });
        }
    }

    /// Notes that a pass begins, or with `None` that it ends.
    pub fn record_pass(&mut self, within: Option<Within>) {
        if self.options.record != Record::Nothing {
            self.code.body.push(within.map_or(Op::Leave, Op::Enter));
        }
    }

    /// `from`, marked as undefined where `when` holds: see `Op::Check`.
    pub fn check(&mut self, cause: Cause, when: Reg, from: Reg) -> Reg {
        let known = self.code.known(when);
        let is_possible = match cause {
            Cause::NeverSet => known.may_be_unset,
            Cause::Overflow => !known.constant.is_some_and(f32::is_finite),
            _ => when != Reg::ZERO,
        };
        if !(self.options.check && is_possible) {
            return from;
        }
        let (mask, site) = (self.undiscarded(self.mask), Site { cause, expr: self.at.0, span: self.at.1 });
        let to = self.code.derive(from, |to| Op::Check { to, from, when, mask, site });
        self.code.registers[to.index()].may_be_unset &= cause != Cause::NeverSet;
        to
    }
}
