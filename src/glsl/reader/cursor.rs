//! Moves through the tokens, and finds its feet again after a fault of syntax.

use super::state::{Name, Parsed, Reader, Stop};
use crate::glsl::fault::{FaultKind, Limit};
use crate::glsl::lexer::Kind;
use crate::glsl::source::Span;
use crate::glsl::{limits, words};

impl<'a> Reader<'a, '_> {
    /// The text of a token further on. Once the reading has halted, every token is the end.
    pub fn ahead(&self, by: usize) -> &'a str {
        match self.code.tokens.get(self.at + by) {
            Some(token) if !self.report.halted() => self.code.text(token),
            _ => "",
        }
    }

    pub fn kind_ahead(&self, by: usize) -> Kind {
        match self.code.tokens.get(self.at + by) {
            Some(token) if !self.report.halted() => token.kind,
            _ => Kind::End,
        }
    }

    pub fn text(&self) -> &'a str {
        self.ahead(0)
    }

    pub fn at_end(&self) -> bool {
        self.kind_ahead(0) == Kind::End
    }

    pub fn span(&self) -> Span {
        self.code.tokens.get(self.at).map_or_else(|| self.previous(), |token| token.span)
    }

    pub fn previous(&self) -> Span {
        self.code.tokens.get(self.at.wrapping_sub(1)).map_or(Span::default(), |token| token.span)
    }

    /// From `start` to the last token that was taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.previous())
    }

    pub fn starts_line(&self) -> bool {
        self.report.source.line(self.span()) > self.report.source.line(self.previous())
    }

    pub fn advance(&mut self) -> Name<'a> {
        let taken = Name { text: self.text(), span: self.span() };
        self.at += usize::from(!self.at_end());
        taken
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.text() == text;
        self.at += usize::from(found);
        found
    }

    pub fn expected(&mut self, what: &str) -> Stop {
        let (span, message) = match self.text() {
            "" => (self.previous(), format!("Expected {what}, but the shader ends here.")),
            text => (self.span(), format!("Expected {what}, but found `{text}`.")),
        };
        self.fault(FaultKind::Syntax, span, &message);
        if self.at_end() {
            self.report.halt();
        }
        Stop
    }

    pub fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) {
            return Ok(());
        }
        Err(self.expected(&format!("`{symbol}`")))
    }

    /// A `;` that is missing at the end of a line is reported there, and the reading goes on as if it were there.
    pub fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(";") {
            return Ok(());
        }
        if !(self.starts_line() && self.kind_ahead(0) == Kind::Word || matches!(self.text(), "}" | "")) {
            return Err(self.expected("`;`"));
        }
        let last = self.previous();
        let message = format!("A `;` is missing after `{}`.", self.report.source.slice(last));
        self.fault(FaultKind::Syntax, Span { start: last.end, ..last }, &message);
        Ok(())
    }

    pub fn at_name(&self) -> bool {
        let text = self.text();
        // A shader from before GLSL had these two types may use their names.
        let is_type = words::base_named(text).is_some() && !matches!(text, "uint" | "double");
        self.kind_ahead(0) == Kind::Word && !words::is_keyword(text) && !is_type
    }

    pub fn name(&mut self) -> Parsed<Name<'a>> {
        if self.at_name() {
            Ok(self.advance())
        } else {
            Err(self.expected("a name"))
        }
    }

    /// Goes one level deeper. The caller comes back with `self.nesting -= 1`, or recovery does.
    pub fn enter(&mut self) -> Parsed<()> {
        self.nesting += 1;
        if self.nesting.max(self.waiting) > limits::DEPTH {
            self.report.refuse(Limit::Depth, self.span());
            return Err(Stop);
        }
        Ok(())
    }

    /// Skips the rest of a statement that began at the token `start`: to its `;`, past its braces, or up to a line
    /// that begins a declaration.
    pub fn skip_statement(&mut self, start: usize) {
        let mut open = 0;
        while !self.at_end() {
            if open == 0
                && self.at > start
                && (self.text() == "}" || self.starts_line() && self.at_declaration())
            {
                return;
            }
            match self.advance().text {
                "{" => open += 1,
                "}" if open <= 1 && self.text() != "else" => return,
                "}" => open -= 1,
                ";" if open == 0 && self.text() != "else" => return,
                _ => {}
            }
        }
    }

    /// Skips the rest of the parentheses of an `if`, a loop or a function, which opened at the token `opening`.
    pub fn skip_parentheses(&mut self, opening: usize) {
        let depth = |text| i32::from(text == "(") - i32::from(text == ")");
        let mut open: i32 =
            self.code.tokens[opening..self.at].iter().map(|it| depth(self.code.text(it))).sum();
        while open > 0 && !matches!(self.text(), "{" | "}" | "") {
            open += depth(self.advance().text);
        }
    }
}
