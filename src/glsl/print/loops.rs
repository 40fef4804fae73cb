//! Prints every loop as a `for` with constant bounds, which is all that WebGL1 takes.

use super::code::{Code, Known};
use super::printer::Printer;
use crate::glsl::limits::LOOP_PASSES;
use crate::glsl::loops::Counter;
use crate::glsl::shader::Shader;
use crate::glsl::tree::*;
use crate::glsl::types::Type;

/// Whether a `continue` in `body` leads out of it.
pub fn continues(shader: &Shader, body: &[StmtId]) -> bool {
    let mut stack = body.to_vec();
    while let Some(statement) = stack.pop() {
        match &shader[statement].kind {
            StmtKind::Continue => return true,
            StmtKind::Loop { .. } => {}
            kind => stack.extend(kind.inner()),
        }
    }
    false
}

impl Printer<'_, '_> {
    pub fn bounded_loop(&mut self, statement: StmtId) {
        let shader = self.shader;
        let Stmt { kind: StmtKind::Loop { kind, init, condition, step, body }, span } = &shader[statement]
        else {
            return;
        };
        let continuing = self.function.continuing.take();
        let guard = self.loops.is_guarded(statement).then(|| self.guard());
        if let Some(counter) = self.loops.counter(statement) {
            let head = self.counting_head(counter);
            self.open_block(&[&head], *span);
            self.keep_visible(vec![&shader[counter.variable].name], body);
            self.stop_unless(condition.filter(|_| !counter.whole), guard);
            self.statements(body);
            self.close_block();
            self.function.continuing = continuing;
            return;
        }

        let declares = init.iter().any(|&it| matches!(shader[it].kind, StmtKind::Declare(_)));
        if declares {
            self.open_block(&[], *span);
        }
        init.iter().for_each(|&it| self.statement(it));
        let pass = self.temporary_name("pass");
        self.open_block(&[&format!("for (int {pass} = 0; {pass} <= {LOOP_PASSES}; {pass}++)")], *span);
        // What follows the body must start the next pass instead, if a `continue` would skip it.
        let (early_step, late_step) = if continues(shader, body) { (*step, None) } else { (None, *step) };
        let (early_test, test) =
            if *kind == LoopKind::DoWhile { (*condition, None) } else { (None, *condition) };
        if early_step.or(early_test).is_some() {
            self.page.open(&["if (", &pass, " > 0)"]);
            early_step.into_iter().for_each(|it| self.expression_statement(it));
            self.stop_unless(early_test, None);
            self.page.close();
        }
        self.stop_unless(test, guard);
        self.keep_visible(late_step.map(|it| self.names_in(it, true)).unwrap_or_default(), body);
        self.statements(body);
        late_step.into_iter().for_each(|it| self.expression_statement(it));
        (0..=usize::from(declares)).for_each(|_| self.close_block());
        self.function.continuing = continuing;
    }

    fn counting_head(&mut self, counter: &Counter) -> String {
        let ty = self.shader[counter.variable].ty;
        if self.names_in(counter.start, false).contains(&self.shader[counter.variable].name.as_str()) {
            self.rename(counter.variable);
        }
        let number = |this: &Self, number: f64| this.literal(ty, &mut [number].iter());
        let start = self.constant(counter.start).unwrap_or_else(|| number(self, counter.first));
        let (op, end) =
            counter.test.and_then(|(op, end)| Some((op, self.constant(end)?))).unwrap_or_else(|| {
                (
                    if counter.stride > 0.0 { BinaryOp::Less } else { BinaryOp::Greater },
                    number(self, counter.last()),
                )
            });
        let name = self.variable(counter.variable);
        let test = Code::binary(op, name.clone(), end);
        // ES 1.00 has no `++i` in this place.
        let op = if counter.stride > 0.0 { BinaryOp::Add } else { BinaryOp::Subtract };
        let step = match counter.stride.abs() {
            1.0 if ty == Type::INT => name.then(op.symbol()).then(op.symbol()),
            stride => Code::assign(Some(op), name, number(self, stride)),
        };
        format!(
            "for ({} = {}; {}; {})",
            self.declarator_of(counter.variable),
            start.text,
            test.text,
            step.text
        )
    }

    /// Leaves the loop if the condition fails or the guard holds.
    fn stop_unless(&mut self, condition: Option<ExprId>, guard: Option<Code>) {
        let condition = condition.filter(|&it| self.shader[it].kind != ExprKind::Bool(true));
        let fails = condition.map(|it| self.negation(it));
        let stops = fails.into_iter().chain(guard).reduce(|a, b| Code::binary(BinaryOp::Or, a, b));
        stops.into_iter().for_each(|it| self.page.line(&["if (", &it.text, ") break;"]));
    }

    fn negation(&mut self, condition: ExprId) -> Code {
        use BinaryOp::*;
        let opposite = match self.shader[condition].kind {
            ExprKind::Unary(UnaryOp::Not, inner) => return self.expression(inner),
            // Not for floats: with NaN both a comparison and its opposite fail.
            ExprKind::Binary(op, left, _) if self.shader[left].ty == Type::INT => {
                let pairs = [[Less, GreaterEqual], [Greater, LessEqual], [Equal, NotEqual]];
                pairs.into_iter().find(|pair| pair.contains(&op)).map(|pair| pair[usize::from(pair[0] == op)])
            }
            _ => None,
        };
        let Some(op) = opposite else { return Code::prefix("!", self.expression(condition)) };
        self.in_order(condition, |this| {
            let mut sides = this.operands(condition);
            Code::binary(op, sides.remove(0), sides.remove(0))
        })
    }

    /// A call that takes one of the shared passes, and holds when there are none left.
    fn guard(&mut self) -> Code {
        let left = self.names.shared("passesLeft", "helper");
        // A GPU without `highp` may keep ints in half floats, which are exact from -2048 to 2048.
        let none = if self.options.highp { 0 } else { -(LOOP_PASSES as i32) / 2 };
        let all = none + self.loops.shared_passes as i32;
        let text = format!(
            "// All loops together stop after {LOOP_PASSES} passes.\nint {left} = {all};\nbool NAME() {{\n    \
            if ({left} == {none}) return true;\n    {left}--;\n    return false;\n}}"
        );
        Code::word(self.helper("outOfPasses", &text) + "()", Known::AtRunTime)
    }
}
