//! Runs a program over a batch of lanes.

use super::doubts::Checker;
use super::execute::Rows;
use super::maps::Maps;
use super::op::{Op, Reg};
use super::program::Program;
use super::trace::Trace;
use super::undefined::{Doubts, Undefined};
use crate::glsl::limits::LOOP_PASSES;
use crate::glsl::tree::{StmtId, VarId};
use glam::Vec4;

/// In the fragment stage each four lanes are a quad: a pixel, the one to its right, and the two above them.
///
/// Inputs start at zero, or at a uniform's default, and keep their values from run to run. Numbers beyond the
/// end of a variable are ignored, and so is a variable that `main` does not reach.
#[derive(Clone)]
pub struct Machine<'a> {
    program: &'a Program,
    numbers: Rows<f32>,
    checker: Option<Checker>,
    trace: Trace,
    /// For each lane that ran out of passes: the loop most to blame, and how much.
    stops: Vec<Option<(StmtId, f32)>>,
    has_new_uniforms: bool,
    work: usize,
}

impl<'a> Machine<'a> {
    /// With room for `lanes`. `Program::batch` is a good number.
    pub fn new(program: &'a Program, lanes: usize) -> Self {
        let mut numbers = Rows::new(program.registers, lanes);
        program.presets.iter().for_each(|&(reg, value)| numbers.whole_row(reg).fill(value));
        Self {
            program,
            numbers,
            checker: program.options.check.then(|| Checker::new(program.stage, program.registers, lanes)),
            trace: Trace::default(),
            stops: vec![None; lanes],
            has_new_uniforms: true,
            work: 0,
        }
    }

    pub fn capacity(&self) -> usize {
        self.numbers.stride
    }

    fn port(&self, variable: VarId) -> &'a [Reg] {
        &self.program.ports[variable.0 as usize]
    }

    /// Sets an input in all lanes, from its number `offset` on: see `Leaf::offset`.
    pub fn set_uniform(&mut self, variable: VarId, offset: usize, value: &[f32]) {
        for (&reg, &number) in self.port(variable).iter().skip(offset).zip(value) {
            self.numbers.whole_row(reg).fill(number);
        }
        self.has_new_uniforms = true;
    }

    /// Sets an attribute, a varying, `gl_FragCoord` or the like, in one lane.
    pub fn set(&mut self, variable: VarId, lane: usize, value: &[f32]) {
        for (&reg, &number) in self.port(variable).iter().zip(value) {
            self.numbers.whole_row(reg)[lane] = number;
        }
    }

    /// Sets such an input, of up to four numbers, in one lane after another.
    pub fn set_vectors(&mut self, variable: VarId, values: impl Iterator<Item = Vec4>) {
        let port = self.port(variable);
        for (lane, value) in values.take(if port.is_empty() { 0 } else { self.capacity() }).enumerate() {
            port.iter().zip(value.to_array()).for_each(|(&reg, number)| self.numbers.set(reg, lane, number));
        }
    }

    /// One number of such an input, in all lanes.
    pub fn input(&mut self, variable: VarId, component: usize) -> &mut [f32] {
        self.port(variable).get(component).map_or(&mut [], |&reg| self.numbers.whole_row(reg))
    }

    /// The doubts that go with `input`. Empty unless the program checks.
    pub(super) fn input_doubts(&mut self, variable: VarId, component: usize) -> &mut [Doubts] {
        let found = self.port(variable).get(component).zip(self.checker.as_mut());
        found.map_or(&mut [], |(&reg, checker)| checker.doubts.whole_row(reg))
    }

    /// Runs `main` in the first `lanes` lanes.
    pub fn run(&mut self, lanes: usize, maps: &dyn Maps) {
        assert!(lanes <= self.capacity());
        if std::mem::take(&mut self.has_new_uniforms) {
            self.perform(&self.program.prologue, self.capacity(), maps);
        }
        self.stops.fill(None);
        self.trace.begin(lanes);
        self.perform(&self.program.body, lanes, maps);
    }

    fn perform(&mut self, ops: &[Op], lanes: usize, maps: &dyn Maps) {
        self.numbers.lanes = lanes;
        self.checker.iter_mut().for_each(|checker| checker.begin(lanes));
        let mut next = 0;
        while let Some(op) = ops.get(next) {
            next += 1;
            self.work = self.work.saturating_add(lanes);
            let numbers = &mut self.numbers;
            match *op {
                Op::Skip { mask, to } if !numbers.row(mask).contains(&1.0) => next = to,
                Op::Stop { mask, spent, statement } => self.stop(mask, spent, statement),
                Op::Record { subject, mask, ref value } => {
                    self.trace.add(subject, numbers.row(mask), value.iter().map(|&reg| numbers.row(reg)));
                }
                Op::Enter(within) => self.trace.enter(within),
                Op::Leave => self.trace.leave(),
                _ => {
                    numbers.execute(op, maps);
                    self.checker.iter_mut().for_each(|checker| checker.follow(op, numbers));
                }
            }
        }
    }

    /// Blames the innermost loop that took half of the passes, or else the one that took most.
    fn stop(&mut self, mask: Reg, spent: Reg, statement: StmtId) {
        if !self.numbers.row(mask).contains(&1.0) {
            return;
        }
        for (lane, stop) in self.stops.iter_mut().enumerate().take(self.numbers.lanes) {
            let blame = self.numbers.get(spent, lane).min(LOOP_PASSES as f32 / 2.0);
            if self.numbers.get(mask, lane) != 0.0 && stop.is_none_or(|(_, most)| blame > most) {
                *stop = Some((statement, blame));
            }
        }
    }

    /// One number of an output (a varying, `gl_Position` or a colour), in the lanes of the last run.
    pub fn output(&self, variable: VarId, component: usize) -> &[f32] {
        self.numbers.row(self.port(variable).get(component).copied().unwrap_or(Reg::UNSET))
    }

    /// The first four numbers of an output in one lane, with (0, 0, 0, 1) for those that it lacks.
    pub fn vector(&self, variable: VarId, lane: usize) -> Vec4 {
        let mut vector = [0.0, 0.0, 0.0, 1.0];
        for (number, &reg) in vector.iter_mut().zip(self.port(variable)) {
            *number = self.numbers.get(reg, lane);
        }
        vector.into()
    }

    /// As the fragment stage wrote it: not clamped, and perhaps NaN.
    pub fn color(&self, lane: usize) -> Vec4 {
        self.program.color.map_or(Vec4::W, |color| self.vector(color, lane))
    }

    pub fn is_discarded(&self, lane: usize) -> bool {
        self.numbers.get(self.program.discarded, lane) != 0.0
    }

    /// The loop that used up this lane's passes. All loops then ended, and the rest of the shader ran.
    pub fn endless_loop(&self, lane: usize) -> Option<StmtId> {
        self.stops[lane].map(|(statement, _)| statement)
    }

    /// Empty unless the program records.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// Operations times lanes, in all runs so far: a measure of time that needs no clock.
    pub fn work(&self) -> usize {
        self.work
    }

    /// The undefined results of all runs so far, in the order in which they first arose. Empty unless the
    /// program checks.
    pub fn undefined(&self) -> &[Undefined] {
        self.checker.as_ref().map_or(&[], |checker| &checker.found)
    }

    fn doubts_of(&self, regs: &[Reg], lane: usize) -> Doubts {
        let Some(checker) = &self.checker else { return Doubts::NONE };
        regs.iter().fold(Doubts::NONE, |all, &reg| all | checker.doubts.get(reg, lane))
    }

    /// The undefined results on which one number of an output depends.
    pub fn doubts(&self, variable: VarId, component: usize, lane: usize) -> Doubts {
        self.doubts_of(&[self.port(variable).get(component).copied().unwrap_or(Reg::UNSET)], lane)
    }

    /// The undefined results, of either stage, that reach red, green or blue, or decide a `discard`.
    pub fn color_doubts(&self, lane: usize) -> Doubts {
        let color =
            self.program.color.filter(|_| !self.is_discarded(lane)).map_or(&[][..], |it| self.port(it));
        self.doubts_of(&color[..color.len().min(3)], lane) | self.doubts_of(&[self.program.discarded], lane)
    }
}
