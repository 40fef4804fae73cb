//! Loops. The first passes of a counted loop are unrolled, which makes `lights[i]` a plain uniform.

use super::state::{Lowering, Result};
use crate::glsl::limits::LOOP_PASSES;
use crate::glsl::run::math::Math;
use crate::glsl::run::op::{Op, Reg};
use crate::glsl::run::trace::Within;
use crate::glsl::tree::{ExprId, ExprKind, LoopKind, StmtId, StmtKind};
use std::ops::Range;

/// Passes of one loop, passes of all loops, and registers: past any of these nothing more is unrolled.
const UNROLLED_IN_ONE: usize = 8;
const UNROLLED_IN_ALL: usize = 256;
const UNROLLED_REGISTERS: usize = 20_000;

struct Loop<'a> {
    id: StmtId,
    condition: Option<ExprId>,
    step: Option<ExprId>,
    body: &'a [StmtId],
    /// The cells that its `init` declares.
    counters: Range<usize>,
    passes_before: Reg,
}

impl Lowering<'_> {
    pub fn repeat(&mut self, id: StmtId) -> Result<()> {
        let StmtKind::Loop { kind, ref init, condition, step, ref body } = self.shader[id].kind else {
            return Ok(());
        };
        let (began, exits, first_counter) = (self.mask, self.exits(), self.cells.len());
        self.statements(init)?;
        let (counters, passes_before) = (first_counter..self.cells.len(), self.cells[Self::PASSES].value);
        let it = Loop { id, condition, step, body, counters, passes_before };

        let mut holds = self.condition(condition.filter(|_| kind != LoopKind::DoWhile))?;
        let mut going = self.code.and(began, holds);
        for _ in 0..UNROLLED_IN_ONE {
            let has_room =
                self.unrolled_passes < UNROLLED_IN_ALL && self.code.registers.len() < UNROLLED_REGISTERS;
            if holds != Reg::ONE || going == Reg::ZERO || !has_room {
                break;
            }
            self.unrolled_passes += 1;
            going = self.within_limit(&it, going);
            let mut region = self.open(going);
            region.first_own_cell = first_counter;
            holds = self.pass(&it)?;
            going = self.close(region);
        }
        if going != Reg::ZERO {
            self.jump_back(&it, going)?;
        }
        self.rejoin(began, exits);
        Ok(())
    }

    fn condition(&mut self, condition: Option<ExprId>) -> Result<Reg> {
        condition.map_or(Ok(Reg::ONE), |condition| Ok(self.value(condition)?.regs[0]))
    }

    /// One pass and the next one's condition, which it gives. The lanes that are to go on are left running.
    fn pass(&mut self, it: &Loop) -> Result<Reg> {
        let passes = self.code.exact(Math::Add, &[self.cells[Self::PASSES].value, Reg::ONE]);
        self.store(Self::PASSES, passes);
        self.record_pass(Some(Within::Loop(it.id)));
        let continued = self.new_cells(&[Reg::ZERO]).start;
        let outer = self.frame.continued.replace(continued);
        self.statements(it.body)?;
        self.frame.continued = outer;
        self.mask = self.code.or(self.mask, self.cells[continued].value);

        // Lanes that have left the loop never read its counters again.
        self.cells[it.counters.clone()].iter_mut().for_each(|cell| cell.readers = self.mask);
        it.step.map(|step| self.value(step)).transpose()?;
        let holds = self.condition(it.condition)?;
        self.record_pass(None);
        self.mask = self.code.and(self.mask, holds);
        Ok(holds)
    }

    /// Of the lanes that want another pass, those that may have it.
    fn within_limit(&mut self, it: &Loop, going: Reg) -> Reg {
        if !self.has_loops {
            return going;
        }
        let going = self.undiscarded(going);
        let (limit, passes) = (self.code.constant(LOOP_PASSES as f32), self.cells[Self::PASSES].value);
        let is_spent = self.code.exact(Math::LessEqual, &[limit, passes]);
        let mask = self.code.and(going, is_spent);
        let spent = self.code.exact(Math::Subtract, &[passes, it.passes_before]);
        self.code.body.push(Op::Stop { mask, spent, statement: it.id });
        self.code.and_not(going, is_spent)
    }

    /// The passes that are not unrolled. Each cell that they write gets a register that lasts through them.
    fn jump_back(&mut self, it: &Loop, going: Reg) -> Result<()> {
        self.has_loops = true;
        let mut carried = Vec::new();
        for cell in self.written_cells(it)? {
            let from = self.cells[cell].value;
            let lasting = self.code.derive(from, |to| Op::Copy { to, from });
            self.overwrite(cell, lasting);
            carried.push((cell, lasting));
        }
        let lasting_mask = self.code.derive(going, |to| Op::Copy { to, from: going });

        let top = self.code.body.len();
        let going = self.within_limit(it, lasting_mask);
        let exit = self.code.begin_skip(going);
        let region = self.open(going);
        self.pass(it)?;
        let going = self.close(region);
        self.code.body.push(Op::Copy { to: lasting_mask, from: going });
        for (cell, to) in carried {
            self.code.body.push(Op::Copy { to, from: self.cells[cell].value });
            self.overwrite(cell, to);
        }
        self.code.body.push(Op::Skip { mask: Reg::ZERO, to: top });
        self.code.end_skip(exit);
        Ok(())
    }

    /// The cells that a pass may write and that outlive it.
    fn written_cells(&mut self, it: &Loop) -> Result<Vec<usize>> {
        let shader = self.shader;
        let mut cells = vec![Self::PASSES, Self::DISCARDED];
        if shader.statements_in(it.body).any(|inner| matches!(shader[inner].kind, StmtKind::Return(_))) {
            cells.extend(self.frame.result.clone().chain([self.frame.returned]));
        }
        let [mut written, mut inner] = [(); 2].map(|()| vec![false; shader.variables.len()]);
        let mut called = vec![false; shader.functions.len()];
        let (mut bodies, mut roots) =
            (vec![it.body], Vec::from_iter(it.condition.into_iter().chain(it.step)));
        let (mut discards, mut effort) = (false, written.len() + called.len());
        while let Some(body) = bodies.pop() {
            for statement in shader.statements_in(body) {
                match shader[statement].kind {
                    StmtKind::Declare(variable) => inner[variable.0 as usize] = true,
                    StmtKind::Discard => discards = true,
                    _ => {}
                }
                roots.extend(shader.own_expressions(statement));
                effort += 1;
            }
            for expr in roots.drain(..).flat_map(|root| shader.subtree(root)) {
                for variable in shader.targets(expr).into_iter().filter_map(|it| shader.root_variable(it)) {
                    written[variable.0 as usize] = true;
                }
                if let ExprKind::Call(function, _) = shader[expr].kind {
                    if !std::mem::replace(&mut called[function.0 as usize], true) {
                        shader[function].parameters.iter().for_each(|it| inner[it.0 as usize] = true);
                        bodies.push(&shader[function].body);
                    }
                }
                effort += 1;
            }
        }
        cells.retain(|&cell| discards || cell != Self::DISCARDED);
        for variable in shader.variable_ids().filter(|it| written[it.0 as usize] && !inner[it.0 as usize]) {
            cells.extend(self.cells_of(variable));
        }
        self.spend(effort / 16)?;
        Ok(cells)
    }
}
