//! The statements that stand in for what ES 1.00 cannot say in an expression.

use super::code::{Code, Known, Search, FEW};
use super::printer::Printer;
use crate::glsl::tree::*;
use crate::glsl::types::{Base, Precision, Type};

/// Bytes of one stage. Copying large structs field by field could make far more than the user wrote.
pub const LONGEST_TEXT: usize = 8 << 20;

impl Printer<'_, '_> {
    /// Runs `print`, which prints the expression `root`. If that moved a part of it into statements, and the
    /// order of its parts matters, prints it again in steps: each effect, and each value that one
    /// may change, in a statement of its own.
    pub fn in_order<T>(&mut self, root: ExprId, print: impl Fn(&mut Self) -> T) -> T {
        let (start, temporaries) = (self.page.text.len(), self.function.temporaries.clone());
        let printed = print(self);
        if self.in_steps.is_some() || self.page.text.len() == start {
            return printed;
        }
        let shader = self.shader;
        // An assignment at the root comes last anyway.
        let is_last = matches!(shader[root].kind, ExprKind::Assign { .. } | ExprKind::Increment { .. });
        if !shader.subtree(root).skip(is_last.into()).any(|it| self.is_effect(it)) {
            return printed;
        }
        self.page.text.truncate(start);
        self.function.temporaries = temporaries;
        let targets = shader.subtree(root).flat_map(|it| shader.targets(it));
        self.in_steps = Some(targets.filter_map(|it| shader.root_variable(it)).collect());
        let printed = print(self);
        self.in_steps = None;
        printed
    }

    /// Whether an operand that may be skipped needs an `if` round its statements.
    pub fn needs_branch(&self, operand: ExprId) -> bool {
        self.in_steps.is_some() && self.shader.subtree(operand).any(|it| self.is_effect(it))
    }

    fn is_effect(&self, node: ExprId) -> bool {
        let is_call =
            matches!(self.shader[node].kind, ExprKind::Call(function, _) if self.has_effects(function));
        is_call || !self.shader.targets(node).is_empty()
    }

    /// Whether a call does more than give a result and set its own parameters.
    fn has_effects(&self, function: FunctionId) -> bool {
        let shader = self.shader;
        let is_own = |target| {
            let storage = shader.root_variable(target).map(|it| shader[it].storage);
            matches!(storage, Some(Storage::Local | Storage::Parameter(_)))
        };
        let mut functions = vec![function];
        while let Some(function) = functions.pop() {
            let body = &shader[function].body;
            if shader.statements_in(body).any(|it| match shader[it].kind {
                StmtKind::Loop { .. } => self.loops.is_guarded(it),
                ref kind => *kind == StmtKind::Discard,
            }) {
                return true;
            }
            for expr in shader.expressions_in(body) {
                if !shader.targets(expr).into_iter().all(is_own) {
                    return true;
                }
                if let ExprKind::Call(called, _) = shader[expr].kind {
                    functions.push(called);
                }
            }
        }
        false
    }

    /// Declares a variable without a value.
    pub fn temporary(&mut self, stem: &'static str, ty: Type, precision: Option<Precision>) -> Code {
        let (declarator, code) = self.temporary_declarator(stem, ty, precision);
        self.page.line(&[&declarator, ";"]);
        code
    }

    fn temporary_declarator(
        &mut self,
        stem: &'static str,
        ty: Type,
        of: Option<Precision>,
    ) -> (String, Code) {
        let name = self.temporary_name(stem);
        let precision = self.precisions.of(ty, of).max(self.precisions.of(ty, None));
        (self.declarator(ty, precision, &name), Code { precision, ..Code::word(name, Known::Settled) })
    }

    /// Computes `code` now, into a new variable.
    pub fn keep(&mut self, stem: &'static str, code: Code, ty: Type) -> Code {
        if code.searches.is_empty() && !self.holds_array(ty) {
            let (declarator, kept) = self.temporary_declarator(stem, ty, code.precision);
            self.page.line(&[&declarator, " = ", &code.text, ";"]);
            return kept;
        }
        let kept = self.temporary(stem, ty, code.precision);
        self.copy(kept.clone(), code, ty);
        kept
    }

    /// Prints `code` as a statement.
    pub fn perform(&mut self, code: Code) {
        self.searching(&code.searches, &mut |this| this.page.line(&[&code.text, ";"]));
    }

    /// Prints `inside` within the loops that try each index.
    pub fn searching(&mut self, searches: &[Search], inside: &mut dyn FnMut(&mut Self)) {
        for Search { counter, length, index } in searches {
            self.open_count(counter, *length);
            self.page.open(&["if (", counter, " == ", index, ")"]);
        }
        inside(self);
        (0..2 * searches.len()).for_each(|_| self.page.close());
    }

    pub fn open_count(&mut self, counter: &str, length: u32) {
        self.page.open(&[&format!("for (int {counter} = 0; {counter} < {length}; {counter}++)")]);
    }

    pub fn copy(&mut self, mut target: Code, mut value: Code, ty: Type) {
        let mut searches = std::mem::take(&mut target.searches);
        searches.append(&mut value.searches);
        self.searching(&searches, &mut |this| {
            this.each_part(target.clone(), value.clone(), ty, &|to, from| {
                Code::assign(None, to, from).then(";").text
            });
        });
    }

    /// Whether two values that hold arrays are equal.
    pub fn compare(&mut self, left: Code, right: Code, ty: Type) -> Code {
        let same = self.keep("same", Code::word("true".into(), Known::Constant), Type::BOOL);
        self.each_part(left, right, ty, &|left, right| {
            format!("if ({}) {} = false;", Code::binary(BinaryOp::NotEqual, left, right).text, same.text)
        });
        same
    }

    /// Prints a line for each pair of the largest parts that hold no array.
    fn each_part(&mut self, left: Code, right: Code, ty: Type, line: &dyn Fn(Code, Code) -> String) {
        match (ty.array, ty.base) {
            _ if self.page.text.len() > LONGEST_TEXT => {}
            (Some(length @ ..=FEW), base) if !self.holds_array(Type::of(base)) => {
                for at in 0..length as usize {
                    let [left, right] = [&left, &right].map(|it| self.part(it.clone(), ty, at));
                    self.page.line(&[&line(left, right)]);
                }
            }
            (Some(length), base) => {
                let counter = Code::word(self.temporary_name("k"), Known::FromCounters);
                self.open_count(&counter.text, length);
                self.each_part(left.index(counter.clone()), right.index(counter), Type::of(base), line);
                self.page.close();
            }
            (None, Base::Struct(id)) if self.holds_array(ty) => {
                for (at, field) in self.shader[id].fields.iter().enumerate() {
                    let [left, right] = [&left, &right].map(|it| self.part(it.clone(), ty, at));
                    self.each_part(left, right, field.ty, line);
                }
            }
            _ => self.page.line(&[&line(left, right)]),
        }
    }

    /// An element of an array, or a field of a struct.
    pub fn part(&self, whole: Code, ty: Type, at: usize) -> Code {
        match ty.single() {
            Some(Base::Struct(id)) => {
                let field = whole.member(&self.structs[id.0 as usize].fields[at]);
                Code { precision: self.precisions.of_field(self.shader, id, at), ..field }
            }
            _ => whole.index(Code::int(at as i32)),
        }
    }
}
