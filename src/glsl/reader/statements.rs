//! Statements. Those that nest keep their frames small, and leave the rest to functions that do not recurse.

use super::state::{Parsed, Reader, Stop, Value};
use crate::glsl::fault::FaultKind;
use crate::glsl::lexer::SEQUENCE;
use crate::glsl::source::{Span, Stage};
use crate::glsl::tree::{Case, LoopKind, StmtId, StmtKind};
use crate::glsl::types::Type;
use std::collections::HashSet;

/// None if the statement has a fault.
type Built = Parsed<Option<StmtKind>>;

#[derive(Default)]
struct Header {
    init: Vec<StmtId>,
    condition: Value,
    step: Value,
}

impl Reader<'_, '_> {
    /// Statements in braces, or one without, in a scope of their own.
    pub fn body(&mut self) -> Parsed<Vec<StmtId>> {
        let (level, opening) = (self.scopes.level(), self.span());
        let mut body = Vec::new();
        self.scopes.open();
        if self.eat("{") {
            while !self.at_closing() {
                self.statement(&mut body);
            }
            self.closing(opening);
        } else if self.at_closing() {
            return Err(self.expected("a statement"));
        } else {
            self.statement(&mut body);
        }
        self.scopes.close_to(level);
        Ok(body)
    }

    fn at_closing(&self) -> bool {
        matches!(self.text(), "}" | "") || self.within.unclosed
    }

    fn closing(&mut self, opening: Span) {
        if !self.within.unclosed && !self.eat("}") {
            let message =
                format!("A `}}` is missing, for the `{{` on line {}.", self.report.source.line(opening));
            self.fault(FaultKind::Syntax, self.previous(), &message);
            self.within.unclosed = true;
        }
    }

    fn statement(&mut self, body: &mut Vec<StmtId>) {
        let (first, start, level, nesting) = (self.at, self.span(), self.scopes.level(), self.nesting);
        let built = match self.enter().map(|()| self.text()) {
            Ok("{") => self.body().map(|inner| Some(StmtKind::Block(inner))),
            Ok("if") => self.branch(),
            Ok("for" | "while") => self.repeat(),
            Ok("do") => self.repeat_after(),
            Ok("switch") => self.switch(),
            Ok(_) => self.simple_statement(body),
            Err(stop) => Err(stop),
        };
        self.scopes.close_to(level);
        (self.nesting, self.waiting) = (nesting, 0);
        match built {
            Ok(Some(kind)) => body.push(self.push_statement(kind, self.since(start))),
            Err(Stop) if !self.within.unclosed => self.skip_statement(first),
            _ => {}
        }
    }

    fn branch(&mut self) -> Built {
        self.advance();
        let condition = self.bracketed(Type::BOOL)?;
        let then = self.body()?;
        let otherwise = if self.eat("else") { self.body()? } else { Vec::new() };
        Ok(condition.map(|condition| StmtKind::If { condition, then, otherwise }))
    }

    /// A condition or a selector. After a fault of syntax in it, the body is still read.
    fn bracketed(&mut self, ty: Type) -> Parsed<Value> {
        let opening = self.at;
        self.expect("(")?;
        let value = self.expression(SEQUENCE).and_then(|value| self.expect(")").map(|()| value));
        let value = value.unwrap_or_else(|Stop| {
            self.skip_parentheses(opening);
            None
        });
        Ok(value.and_then(|value| match ty {
            Type::BOOL => self.condition(value),
            _ => self.fit(value, ty, &|| "The value that `switch` tests".to_owned()),
        }))
    }

    fn repeat(&mut self) -> Built {
        let kind = if self.advance().text == "for" { LoopKind::For } else { LoopKind::While };
        let Header { init, condition, step } = self.loop_header(kind)?;
        Ok(Some(StmtKind::Loop { kind, init, condition, step, body: self.loop_body()? }))
    }

    fn repeat_after(&mut self) -> Built {
        self.advance();
        let body = self.loop_body()?;
        self.expect("while")?;
        let condition = self.bracketed(Type::BOOL)?;
        self.semicolon()?;
        Ok(Some(StmtKind::Loop { kind: LoopKind::DoWhile, init: Vec::new(), condition, step: None, body }))
    }

    fn loop_body(&mut self) -> Parsed<Vec<StmtId>> {
        self.within.loops += 1;
        let body = self.body();
        self.within.loops -= 1;
        body
    }

    #[inline(never)]
    fn loop_header(&mut self, kind: LoopKind) -> Parsed<Header> {
        let (opening, mut header) = (self.at, Header::default());
        if kind == LoopKind::While {
            return Ok(Header { condition: self.bracketed(Type::BOOL)?, ..header });
        }
        self.expect("(")?;
        self.scopes.open();
        if self.for_clauses(&mut header).is_err() {
            self.skip_parentheses(opening);
        }
        Ok(header)
    }

    fn for_clauses(&mut self, header: &mut Header) -> Parsed<()> {
        let start = self.span();
        if let Some(kind) = self.declaration_or_expression(&mut header.init)? {
            header.init.push(self.push_statement(kind, self.since(start)));
        }
        let condition = if self.text() == ";" { None } else { self.expression(SEQUENCE)? };
        self.expect(";")?;
        header.condition = condition.and_then(|value| self.condition(value));
        if self.text() != ")" {
            header.step = self.expression(SEQUENCE)?;
        }
        self.expect(")")
    }

    fn switch(&mut self) -> Built {
        self.advance();
        let selector = self.bracketed(Type::INT)?;
        let opening = self.span();
        self.expect("{")?;
        self.scopes.open();
        self.within.switches += 1;
        let (mut cases, mut labels) = (Vec::<Case>::new(), HashSet::new());
        while !self.at_closing() {
            match cases.last_mut() {
                Some(case) if !matches!(self.text(), "case" | "default") => self.statement(&mut case.body),
                _ => cases.push(Case { label: self.label(&mut labels).unwrap_or(None), body: Vec::new() }),
            }
        }
        self.within.switches -= 1;
        self.closing(opening);
        Ok(selector.map(|selector| StmtKind::Switch { selector, cases }))
    }

    #[inline(never)]
    fn label(&mut self, earlier: &mut HashSet<Option<i32>>) -> Parsed<Option<i32>> {
        let start = self.span();
        let label = if self.eat("case") {
            self.constant_int("A case")?.map(Some)
        } else if self.eat("default") {
            Some(None)
        } else {
            return Err(self.expected("`case`"));
        };
        if label.is_some_and(|label| !earlier.insert(label)) {
            self.fault(FaultKind::Redeclared, self.since(start), "The `switch` already has this case.");
        }
        self.expect(":").map(|()| label.flatten())
    }

    #[inline(never)]
    fn simple_statement(&mut self, body: &mut Vec<StmtId>) -> Built {
        let (text, span) = (self.text(), self.span());
        let (kind, fits, place) = match text {
            "return" => return self.return_statement(),
            "break" => {
                (StmtKind::Break, self.within.loops + self.within.switches > 0, "a loop or a `switch`")
            }
            "continue" => (StmtKind::Continue, self.within.loops > 0, "a loop"),
            "discard" => (StmtKind::Discard, self.shader.stage == Stage::Fragment, "the fragment shader"),
            "else" => {
                let hint = "Look for a `;` after the condition, or for missing braces.";
                self.fault(FaultKind::Syntax, span, "This `else` has no `if` just before it.").hint(hint);
                self.advance();
                return Ok(None);
            }
            _ => return self.declaration_or_expression(body),
        };
        if !fits {
            self.fault(FaultKind::Misplaced, span, &format!("`{text}` belongs in {place}."));
        }
        self.advance();
        self.semicolon().map(|()| Some(kind))
    }

    fn declaration_or_expression(&mut self, body: &mut Vec<StmtId>) -> Built {
        if self.eat(";") {
            return Ok(None);
        }
        if self.at_declaration() {
            return self.declaration(body).map(|()| None);
        }
        let value = self.expression(SEQUENCE)?;
        self.semicolon().map(|()| value.map(StmtKind::Expr))
    }

    fn return_statement(&mut self) -> Built {
        let span = self.advance().span;
        self.within.returns = true;
        let value = if matches!(self.text(), ";" | "}") { None } else { Some(self.expression(SEQUENCE)?) };
        let value = match (self.within.result, value) {
            (Some(Type::VOID), Some(Some(_))) => {
                self.fail(FaultKind::Type, self.since(span), "A `void` function returns no value.", "")
            }
            (Some(result), Some(Some(value))) => {
                self.fit(value, result, &|| "The function's result".to_owned())
            }
            (Some(result), None) if result != Type::VOID => self.fail(
                FaultKind::Type,
                span,
                &format!("This function must return {}.", self.a(result)),
                "",
            ),
            _ => None,
        };
        self.semicolon().map(|()| Some(StmtKind::Return(value)))
    }
}
