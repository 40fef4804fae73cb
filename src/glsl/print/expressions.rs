//! Prints expressions. The functions that recurse are kept small, for the stack's sake.

use super::code::{Code, Known};
use super::printer::Printer;
use crate::glsl::tree::*;
use crate::glsl::types::{Base, Scalar, Type};

/// Browsers refuse a tree that is 256 deep, statements included.
const DEEPEST: u16 = 40;

impl Printer<'_, '_> {
    /// A whole expression, for the statement that is printed next.
    pub fn expression(&mut self, root: ExprId) -> Code {
        self.in_order(root, |this| this.value(root))
    }

    /// A whole expression whose value is not used.
    pub fn expression_statement(&mut self, root: ExprId) {
        if let ExprKind::Sequence(first, second) = self.shader[root].kind {
            self.expression_statement(first);
            return self.expression_statement(second);
        }
        let last = self.in_order(root, |this| this.last_step(root));
        last.into_iter().for_each(|code| self.perform(code));
    }

    /// What is left to print of an expression whose value is not used, if it is one plain line.
    fn last_step(&mut self, root: ExprId) -> Option<Code> {
        let (code, ty) = (self.unsettled(root), self.shader[root].ty);
        if code.is_word() || self.holds_array(ty) || self.holds_sampler(ty) {
            return None;
        }
        if code.searches.is_empty() {
            return Some(code);
        }
        self.perform(code);
        None
    }

    /// Gives a value to a place that `value` does not read.
    pub fn fill(&mut self, place: Code, value: ExprId) {
        let ty = self.shader[value].ty;
        match &self.shader[value].kind {
            ExprKind::Construct(parts) if self.holds_array(ty) => {
                for (at, &part) in parts.iter().enumerate() {
                    self.fill(self.part(place.clone(), ty, at), part);
                }
            }
            _ => {
                let value = self.expression(value);
                self.copy(place, value, ty);
            }
        }
    }

    /// As an expression that ES 1.00 takes for constant: as it is written if that is one, or else as its numbers.
    pub fn constant(&mut self, root: ExprId) -> Option<Code> {
        let (start, helpers) = (self.page.text.len(), self.helpers.len());
        let numbers = self.shader.constant(root)?;
        let temporaries = self.function.temporaries.clone();
        let code = self.value(root);
        if code.known == Known::Constant && self.page.text.len() == start {
            return Some(code);
        }
        self.page.text.truncate(start);
        self.helpers.truncate(helpers);
        self.function.temporaries = temporaries;
        Some(self.literal(self.shader[root].ty, &mut numbers.iter()))
    }

    /// Of a type that holds no array.
    pub fn literal(&self, ty: Type, numbers: &mut std::slice::Iter<f64>) -> Code {
        let parts = match ty.base {
            Base::Scalar(scalar) => {
                let number = numbers.next().copied().unwrap_or_default();
                return match scalar {
                    Scalar::Bool => Code::word((number != 0.0).to_string(), Known::Constant),
                    Scalar::Int => Code::int(number as i32),
                    Scalar::Float => Code::float(number as f32),
                };
            }
            Base::Struct(id) => Vec::from_iter(self.shader[id].fields.iter().map(|field| field.ty)),
            _ => vec![Type::vector(ty.scalar().unwrap_or(Scalar::Float), 1); self.shader.components(ty)],
        };
        Code::call(self.type_name(ty), parts.into_iter().map(|part| self.literal(part, numbers)).collect())
    }

    fn value(&mut self, expr: ExprId) -> Code {
        let code = self.unsettled(expr);
        self.settle(code, self.shader[expr].ty)
    }

    /// Makes code that can stand anywhere in the next statement.
    fn settle(&mut self, code: Code, ty: Type) -> Code {
        let code = if ty.scalar().is_some() { code.with_search_spelled_out() } else { code };
        let is_due = !code.searches.is_empty()
            || code.depth > DEEPEST
            || self.in_steps.is_some() && code.known == Known::AtRunTime;
        if !is_due || self.holds_sampler(ty) {
            return code;
        }
        self.keep(if code.searches.is_empty() { "part" } else { "item" }, code, ty)
    }

    /// Code that may still need the loops of its searches round it.
    fn unsettled(&mut self, expr: ExprId) -> Code {
        let Expr { kind, ty, .. } = &self.shader[expr];
        match *kind {
            ExprKind::Sequence(first, second) => {
                self.expression_statement(first);
                self.unsettled(second)
            }
            ExprKind::Select { condition, then, otherwise }
                if ty.scalar().is_none() || self.needs_branch(then) || self.needs_branch(otherwise) =>
            {
                self.branch(condition, [then, otherwise], *ty)
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right)
                if self.needs_branch(right) =>
            {
                self.short_circuit(op, left, right)
            }
            _ => {
                let operands = self.operands(expr);
                self.node(expr, operands)
            }
        }
    }

    pub fn operands(&mut self, expr: ExprId) -> Vec<Code> {
        let mut codes = Vec::new();
        for operand in self.shader[expr].kind.operands() {
            let is_place = self.is_place(expr, codes.len(), operand);
            let code = self.unsettled(operand);
            codes.push(if is_place { code } else { self.settle(code, self.shader[operand].ty) });
        }
        codes
    }

    /// Whether `parent` needs the operand's place, and not a copy of its value.
    fn is_place(&self, parent: ExprId, at: usize, operand: ExprId) -> bool {
        match self.shader[parent].kind {
            ExprKind::Assign { .. } | ExprKind::Increment { .. } => at == 0,
            ExprKind::Swizzle(..) | ExprKind::Field(..) | ExprKind::Index(..) => {
                at == 0 && self.shader.root_variable(operand).is_some()
            }
            ExprKind::Call(function, _) => {
                self.shader[self.shader[function].parameters[at]].storage != Storage::Parameter(Direction::In)
            }
            _ => self.shader.targets(parent).contains(&operand),
        }
    }

    /// `?:` as an `if`. WebGL1 has none for structs.
    fn branch(&mut self, condition: ExprId, sides: [ExprId; 2], ty: Type) -> Code {
        let condition = self.value(condition);
        let result = self.open_branch(condition, sides, ty);
        for (at, side) in sides.into_iter().enumerate() {
            if at == 1 {
                self.page.turn("else");
            }
            if ty == Type::VOID {
                self.expression_statement(side);
            } else {
                let code = self.unsettled(side);
                self.copy(result.clone(), code, ty);
            }
        }
        self.close_block();
        result
    }

    fn open_branch(&mut self, condition: Code, sides: [ExprId; 2], ty: Type) -> Code {
        let precision = sides.iter().filter_map(|&it| self.shader.root_variable(it));
        let precision = precision.filter_map(|it| self.precisions.of_variable(self.shader, it)).max();
        let result = match ty {
            Type::VOID => Code::word(String::new(), Known::AtRunTime),
            _ => self.temporary("chosen", ty, precision),
        };
        self.open_block(&["if (", &condition.text, ")"], self.shader[sides[0]].span);
        result
    }

    fn short_circuit(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Code {
        let left = self.unsettled(left);
        let holds = self.keep("holds", left, Type::BOOL);
        let not = if op == BinaryOp::Or { "!" } else { "" };
        self.open_block(&["if (", not, &holds.text, ")"], self.shader[right].span);
        let right = self.unsettled(right);
        self.copy(holds.clone(), right, Type::BOOL);
        self.close_block();
        holds
    }
}
