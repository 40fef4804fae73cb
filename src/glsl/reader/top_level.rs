//! What stands outside functions, and what must hold once all is read.

use super::scopes::Binding;
use super::state::Reader;
use crate::glsl::fault::FaultKind;
use crate::glsl::lexer::Kind;
use crate::glsl::source::Span;
use crate::glsl::tree::ExprKind;
use crate::glsl::types::Type;
use crate::glsl::words;

impl Reader<'_, '_> {
    pub fn top_level(&mut self) {
        let mut skipped = false;
        while !self.at_end() {
            let start = self.at;
            if self.eat(";") {
                continue;
            }
            if !self.at_declaration() {
                self.stray_code();
                skipped = true;
            } else if self.declaration(&mut Vec::new()).is_err() {
                (self.nesting, self.waiting, skipped) = (0, 0, true);
                self.skip_statement(start);
            }
        }
        self.shader.float_precision = self.scopes.defaults.float;
        self.check_bodies();
        match self.scopes.get("main") {
            Some(Binding::Functions(set)) => self.check_main(set),
            Some(Binding::Broken) => {}
            _ if skipped => {}
            _ => self.no_main(Span::default()),
        }
    }

    /// Statements outside any function are one fault, mostly of a `}` too many before them.
    fn stray_code(&mut self) {
        let (text, span) = (self.text(), self.span());
        let (message, hint) = match text {
            "}" => ("This `}` has no `{` before it.".to_owned(), ""),
            "#" => ("A directive must start its line.".to_owned(), ""),
            _ => (
                format!("Expected a declaration, but found `{text}`."),
                "Statements belong inside a function, such as `main`.",
            ),
        };
        self.fault(FaultKind::Syntax, span, &message).hint(hint);
        self.advance();
        loop {
            let is_function = self.kind_ahead(1) == Kind::Word && self.ahead(2) == "(";
            let is_global = words::is_one_of(
                self.text(),
                "uniform attribute varying in out layout struct const precision",
            );
            if self.at_end() || self.at_declaration() && (is_function || is_global) {
                return;
            }
            if self.at_declaration() && self.kind_ahead(1) == Kind::Word {
                self.scopes.bind(self.ahead(1), Binding::Broken);
            }
            self.advance();
        }
    }

    fn check_bodies(&mut self) {
        if !self.report.is_clean() {
            return;
        }
        for expr in &self.shader.expressions {
            if let ExprKind::Call(id, _) = expr.kind {
                if !std::mem::replace(&mut self.defined[id.0 as usize], true) {
                    let message = format!("`{}` is declared, but has no body.", self.shader[id].name);
                    self.report.add(FaultKind::Undeclared, expr.span, &message);
                }
            }
        }
    }

    fn check_main(&mut self, set: usize) {
        for id in self.overloads[set].clone() {
            let main = &self.shader[id];
            if main.result != Type::VOID || !main.parameters.is_empty() {
                self.report.add(FaultKind::NoMain, main.span, "`main` must be declared as `void main()`.");
            } else if !self.defined[id.0 as usize] && self.report.is_clean() {
                self.no_main(main.span);
            }
            self.shader.main = id;
        }
    }

    fn no_main(&mut self, span: Span) {
        let is_shadertoy = self.scopes.get("mainImage").is_some();
        let hint = if is_shadertoy { "`mainImage` is Shadertoy's, which draws no object." } else { "" };
        self.fault(FaultKind::NoMain, span, "The shader has no `void main()`.").hint(hint);
    }
}
