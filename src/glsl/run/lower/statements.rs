//! Statements, but for loops.

use super::state::{Lowering, Result};
use crate::glsl::run::math::Math;
use crate::glsl::run::op::Reg;
use crate::glsl::run::trace::Subject;
use crate::glsl::tree::{Case, ExprId, StmtId, StmtKind, VarId};

impl Lowering<'_> {
    pub fn statements(&mut self, body: &[StmtId]) -> Result<()> {
        for &statement in body {
            if self.mask != Reg::ZERO {
                self.statement(statement)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, id: StmtId) -> Result<()> {
        self.spend(1)?;
        self.record(Subject::Statement(id), &[]);
        match self.shader[id].kind {
            StmtKind::Block(ref body) => return self.statements(body),
            StmtKind::Declare(variable) => return self.declare(variable),
            StmtKind::Expr(expr) => return self.value(expr).map(drop),
            StmtKind::If { condition, ref then, ref otherwise } => {
                return self.branch(condition, then, otherwise)
            }
            StmtKind::Loop { .. } => return self.repeat(id),
            StmtKind::Switch { selector, ref cases } => return self.switch(selector, cases),
            StmtKind::Return(value) => return self.give_back(value),
            StmtKind::Break => self.mask = Reg::ZERO,
            StmtKind::Continue => self.leave(self.frame.continued),
            StmtKind::Discard => self.store(Self::DISCARDED, Reg::ONE),
        }
        Ok(())
    }

    pub fn declare(&mut self, variable: VarId) -> Result<()> {
        let declared = &self.shader[variable];
        match declared.initializer {
            Some(initializer) => {
                let value = self.value(initializer)?;
                self.initialize(variable, value.regs);
            }
            None => self.bind(variable, &self.unset(declared.ty)),
        }
        Ok(())
    }

    pub fn initialize(&mut self, variable: VarId, value: Vec<Reg>) {
        let value = self.rounded(value, self.variable_precision(variable), self.shader[variable].ty);
        self.record(Subject::Variable(variable), &value.regs);
        self.bind(variable, &value.regs);
    }

    fn give_back(&mut self, value: Option<ExprId>) -> Result<()> {
        if let Some(value) = value {
            for (reg, cell) in self.value(value)?.regs.into_iter().zip(self.frame.result.clone()) {
                self.store(cell, reg);
            }
        }
        self.leave(Some(self.frame.returned));
        Ok(())
    }

    /// Ends the running lanes here, and notes them in a cell.
    fn leave(&mut self, cell: Option<usize>) {
        cell.into_iter().for_each(|cell| self.store(cell, Reg::ONE));
        self.mask = Reg::ZERO;
    }

    /// Gives the lanes that reach the end.
    fn statements_under(&mut self, mask: Reg, body: &[StmtId]) -> Result<Reg> {
        if mask == Reg::ZERO || body.is_empty() {
            return Ok(mask);
        }
        let region = self.open(mask);
        self.statements(body)?;
        Ok(self.close(region))
    }

    fn branch(&mut self, condition: ExprId, then: &[StmtId], otherwise: &[StmtId]) -> Result<()> {
        let condition = self.value(condition)?.regs[0];
        let entered = [self.code.and(self.mask, condition), self.code.and_not(self.mask, condition)];
        let reached =
            [self.statements_under(entered[0], then)?, self.statements_under(entered[1], otherwise)?];
        if reached != entered {
            self.mask = self.code.or(reached[0], reached[1]);
        }
        Ok(())
    }

    fn switch(&mut self, selector: ExprId, cases: &[Case]) -> Result<()> {
        let selector = self.value(selector)?.regs[0];
        let mut matches = Vec::new();
        let mut unmatched = Reg::ONE;
        for case in cases {
            let label = case.label.map(|label| self.code.constant(label as f32));
            let found = label.map(|label| self.code.exact(Math::Equal, &[selector, label]));
            unmatched = self.code.and_not(unmatched, found.unwrap_or(Reg::ZERO));
            matches.push(found);
        }
        let (began, exits) = (self.mask, self.exits());
        let mut falling = Reg::ZERO;
        for (case, found) in cases.iter().zip(matches) {
            let entering = self.code.and(began, found.unwrap_or(unmatched));
            let mask = self.code.or(falling, entering);
            falling = self.statements_under(mask, &case.body)?;
        }
        self.rejoin(began, exits);
        Ok(())
    }
}
