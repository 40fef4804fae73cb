//! Prints the bodies of functions.

use super::code::{Code, Known};
use super::hoisting::LONGEST_TEXT;
use super::printer::Printer;
use crate::glsl::fault::{FaultKind, Limit};
use crate::glsl::source::Span;
use crate::glsl::tree::*;

/// Browsers refuse a tree that is 256 deep, and each block is two levels of it.
const DEEPEST: usize = 96;

impl<'a> Printer<'a, '_> {
    pub fn open_block(&mut self, head: &[&str], span: Span) {
        self.page.open(head);
        self.nest(span);
    }

    pub fn close_block(&mut self) {
        self.page.close();
        self.function.nesting -= 1;
    }

    fn nest(&mut self, span: Span) {
        self.function.nesting += 1;
        if self.function.nesting > DEEPEST {
            let message = format!("WebGL1 takes at most {DEEPEST} branches and loops inside one another.");
            self.refuse(FaultKind::Limit(Limit::Depth), span, &message);
        }
    }

    pub fn statements(&mut self, body: &[StmtId]) {
        for &statement in body {
            let span = self.shader[statement].span;
            if self.page.text.len() > LONGEST_TEXT {
                let message =
                    format!("In GLSL ES 1.00 this stage would be over {} MB long.", LONGEST_TEXT >> 20);
                self.refuse(FaultKind::Limit(Limit::Tokens), span, &message);
            }
            if self.function.nesting > DEEPEST || self.page.text.len() > LONGEST_TEXT {
                return;
            }
            self.comments.lead_up_to(span.start, &mut self.page);
            let before = self.page.text.len();
            self.statement(statement);
            if self.page.text.len() > before {
                self.comments.follow(span.end, &mut self.page);
            }
        }
    }

    pub fn statement(&mut self, statement: StmtId) {
        let Stmt { kind, span } = &self.shader[statement];
        let has_moved = self.function.moved.contains(&statement);
        match kind {
            StmtKind::Block(body) if body.is_empty() => {}
            StmtKind::Block(body) => {
                self.open_block(&[], *span);
                self.statements(body);
                self.close_block();
            }
            StmtKind::Declare(id) if has_moved && self.shader[*id].storage == Storage::Const => {}
            StmtKind::Declare(id) if has_moved => self.initialize(*id),
            // Each of its loops declares it.
            StmtKind::Declare(id) if self.loops.is_counter(*id) && self.shader[*id].initializer.is_none() => {
            }
            StmtKind::Declare(id) => self.local(*id),
            StmtKind::Expr(expr) => self.expression_statement(*expr),
            StmtKind::If { condition, then, otherwise } => self.if_chain(*condition, then, otherwise),
            StmtKind::Loop { .. } => self.bounded_loop(statement),
            StmtKind::Switch { selector, cases } => self.switch(*selector, cases),
            StmtKind::Return(value) => self.leave(*value),
            StmtKind::Break if has_moved => {}
            StmtKind::Break => self.page.line(&["break;"]),
            StmtKind::Continue => self.next_pass(),
            StmtKind::Discard => self.page.line(&["discard;"]),
        }
    }

    pub fn next_pass(&mut self) {
        let Some(flag) = &self.function.continuing else { return self.page.line(&["continue;"]) };
        self.page.line(&[flag, " = true;"]);
        self.page.line(&["break;"]);
    }

    pub fn local(&mut self, id: VarId) {
        let Variable { ty, initializer, .. } = self.shader[id];
        let is_filled = self.holds_array(ty);
        // Drivers disagree on which `x` the second is in `float x = x;`.
        let hidden = initializer.map(|it| self.names_in(it, is_filled)).unwrap_or_default();
        if hidden.contains(&self.shader[id].name.as_str()) {
            self.rename(id);
        }
        match initializer {
            Some(_) if self.is_constant(id) => self.declare_constant(id),
            Some(value) if !is_filled => {
                let value = self.expression(value);
                self.page.line(&[&self.declarator_of(id), " = ", &value.text, ";"]);
            }
            _ => {
                self.page.line(&[&self.declarator_of(id), ";"]);
                self.initialize(id);
            }
        }
    }

    pub fn declare_constant(&mut self, id: VarId) {
        let Variable { ty, initializer, value, .. } = &self.shader[id];
        let code = initializer.and_then(|it| self.constant(it));
        let code =
            code.unwrap_or_else(|| self.literal(*ty, &mut value.as_deref().unwrap_or_default().iter()));
        self.page.line(&["const ", &self.declarator_of(id), " = ", &code.text, ";"]);
    }

    pub fn initialize(&mut self, id: VarId) {
        if let Some(value) = self.shader[id].initializer {
            self.fill(self.variable(id), value);
        }
    }

    fn if_chain(&mut self, condition: ExprId, mut then: &'a [StmtId], mut otherwise: &'a [StmtId]) {
        let shader = self.shader;
        let (outside, mut open) = (self.function.nesting, 1);
        let code = self.expression(condition);
        self.open_block(&["if (", &code.text, ")"], shader[condition].span);
        loop {
            self.statements(then);
            if otherwise.is_empty() || self.function.nesting > DEEPEST {
                break;
            }
            let before = self.page.text.len();
            self.page.turn("else");
            let StmtKind::If { condition, then: next, otherwise: rest } = &shader[otherwise[0]].kind else {
                break self.statements(otherwise);
            };
            if otherwise.len() > 1 {
                break self.statements(otherwise);
            }
            let after = self.page.text.len();
            let code = self.expression(*condition);
            if self.page.text.len() == after {
                self.page.text.truncate(before);
                self.page.turn(&format!("else if ({})", code.text));
            } else {
                self.page.open(&["if (", &code.text, ")"]);
                open += 1;
            }
            self.nest(shader[*condition].span);
            (then, otherwise) = (next, rest);
        }
        (0..open).for_each(|_| self.page.close());
        self.function.nesting = outside;
    }

    fn leave(&mut self, value: Option<ExprId>) {
        match (value, self.function.result.clone()) {
            (Some(value), Some(result)) => self.fill(Code::word(result, Known::AtRunTime), value),
            (Some(value), None) if self.shader.components(self.shader[value].ty) == 0 => {
                self.expression_statement(value);
            }
            (Some(value), None) => {
                let value = self.expression(value);
                return self.page.line(&["return ", &value.text, ";"]);
            }
            (None, _) => {}
        }
        self.end_main();
        self.page.line(&["return;"]);
    }

    pub fn end_main(&mut self) {
        if let Some(ending) = &self.function.ending {
            self.page.line(&[ending, "();"]);
        }
    }

    /// The user's names for the variables in an expression, and if asked for its functions too.
    pub fn names_in(&self, root: ExprId, with_functions: bool) -> Vec<&'a str> {
        let shader = self.shader;
        let names = shader.subtree(root).filter_map(|expr| match shader[expr].kind {
            ExprKind::Variable(id) => Some(shader[id].name.as_str()),
            ExprKind::Call(id, _) if with_functions => Some(shader[id].name.as_str()),
            ExprKind::Builtin(builtin, _) if with_functions => Some(builtin.name()),
            _ => None,
        });
        names.collect()
    }

    /// Renames what `body` itself declares under one of these names.
    pub fn keep_visible(&mut self, mut names: Vec<&str>, body: &[StmtId]) {
        names.sort_unstable();
        for &statement in body {
            match self.shader[statement].kind {
                StmtKind::Declare(id) if names.binary_search(&self.shader[id].name.as_str()).is_ok() => {
                    self.rename(id);
                }
                _ => {}
            }
        }
    }
}
