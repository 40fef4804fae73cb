//! The grammar of expressions. These functions recurse, so they hold little and leave the checking to others.

use super::state::{Name, Parsed, Reader, Stop, Value};
use crate::glsl::fault::FaultKind;
use crate::glsl::lexer::{number, precedence, Kind, Number, ASSIGNMENT, SELECTION, SEQUENCE};
use crate::glsl::source::Span;
use crate::glsl::tree::{ExprId, ExprKind};
use crate::glsl::types::Type;
use crate::glsl::words;

impl<'a> Reader<'a, '_> {
    /// An expression whose operators bind at least as tightly as `lowest`.
    pub fn expression(&mut self, lowest: u8) -> Parsed<Value> {
        let start = self.span();
        let mut left = self.unary()?;
        while let Some(level) = precedence(self.text()).filter(|&level| level >= lowest) {
            let operator = self.advance();
            self.waiting += 1;
            left = if level == SELECTION {
                self.selection(left, start)?
            } else {
                let right = self.expression(level + u8::from(level != ASSIGNMENT))?;
                self.infix(operator, left, right, start)
            };
            self.waiting -= 1;
        }
        Ok(left)
    }

    fn selection(&mut self, condition: Value, start: Span) -> Parsed<Value> {
        let then = self.expression(SEQUENCE)?;
        self.expect(":")?;
        let otherwise = self.expression(ASSIGNMENT)?;
        Ok(self.select(condition, then, otherwise, self.since(start)))
    }

    fn unary(&mut self) -> Parsed<Value> {
        self.enter()?;
        let start = self.span();
        let value = if matches!(self.text(), "-" | "+" | "!" | "~" | "++" | "--") {
            let symbol = self.advance().text;
            let operand = self.unary()?;
            self.prefix(symbol, operand, self.since(start))
        } else {
            let value = self.primary()?;
            self.postfix(value, start)?
        };
        self.nesting -= 1;
        Ok(value)
    }

    fn primary(&mut self) -> Parsed<Value> {
        if self.eat("(") {
            let value = self.expression(SEQUENCE)?;
            return self.expect(")").map(|()| value);
        }
        if self.kind_ahead(0) != Kind::Word || words::is_keyword(self.text()) {
            return self.literal();
        }
        let name = self.advance();
        match self.type_named(name) {
            Some(ty) => self.constructor(name, ty),
            None if self.text() == "(" => self.arguments().map(|all| self.call(name, all)),
            None => self.named_value(name),
        }
    }

    #[inline(never)]
    fn literal(&mut self) -> Parsed<Value> {
        let literal = match (self.kind_ahead(0), self.text()) {
            (_, text @ ("true" | "false")) => Some((ExprKind::Bool(text == "true"), Type::BOOL)),
            (Kind::Number, text) => number(text).map(|number| match number {
                Number::Int(value) => (ExprKind::Int(value), Type::INT),
                Number::Float(value) => (ExprKind::Float(value), Type::FLOAT),
            }),
            _ => return Err(self.expected("a value")),
        };
        let span = self.advance().span;
        Ok(literal.and_then(|(kind, ty)| self.push(kind, ty, span)))
    }

    fn constructor(&mut self, name: Name, ty: Option<Type>) -> Parsed<Value> {
        let (name_at, ty) = (self.at - 1, self.array_of(ty)?);
        if self.text() != "(" {
            // It may begin the next declaration.
            self.at = name_at;
            return Err(self.type_for_value(name));
        }
        let arguments = self.arguments()?;
        Ok(ty.zip(arguments).and_then(|(ty, arguments)| self.construct(ty, arguments, self.since(name.span))))
    }

    #[inline(never)]
    fn type_for_value(&mut self, Name { text, span }: Name) -> Stop {
        let message = format!("`{text}` is a type, and a value is needed here.");
        self.fault(FaultKind::Syntax, span, &message)
            .hint(&format!("To make or convert a value, write `{text}(…)`."));
        Stop
    }

    /// From `(` to `)`. None if any has a fault.
    fn arguments(&mut self) -> Parsed<Option<Vec<ExprId>>> {
        self.advance();
        let mut all = Some(Vec::new());
        if self.ahead(1) == ")" {
            self.eat("void");
        }
        let mut more = self.text() != ")";
        while more {
            match (self.expression(ASSIGNMENT)?, &mut all) {
                (Some(argument), Some(all)) => all.push(argument),
                _ => all = None,
            }
            more = self.eat(",");
        }
        if !self.eat(")") {
            return Err(self.expected("`,` or `)`"));
        }
        Ok(all)
    }

    fn postfix(&mut self, mut value: Value, start: Span) -> Parsed<Value> {
        loop {
            value = match self.text() {
                "[" => {
                    let index = self.subscript()?;
                    self.index(value, index, self.since(start))
                }
                "." => self.after_dot(value, start)?,
                symbol @ ("++" | "--") => {
                    self.advance();
                    self.increment(symbol, value, true, self.since(start))
                }
                _ => return Ok(value),
            };
        }
    }

    pub fn subscript(&mut self) -> Parsed<Value> {
        self.expect("[")?;
        let index = self.expression(SEQUENCE)?;
        self.expect("]").map(|()| index)
    }

    #[inline(never)]
    fn after_dot(&mut self, value: Value, start: Span) -> Parsed<Value> {
        self.advance();
        let member = self.name()?;
        if self.text() != "(" {
            return Ok(value.and_then(|value| self.member(value, member, self.since(start))));
        }
        if member.text != "length" {
            let message =
                format!("GLSL has no methods: write `{}(…)` with the value as an argument.", member.text);
            self.fault(FaultKind::Syntax, member.span, &message);
            return Err(Stop);
        }
        self.advance();
        self.expect(")")?;
        Ok(value.and_then(|value| self.length(value, self.since(start))))
    }
}
