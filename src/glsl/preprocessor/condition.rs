//! The expression after `#if`.

use super::macros::{Macros, Token};
use crate::glsl::lexer::{number, on_ints, precedence, Kind, Number, SELECTION};
use crate::glsl::limits;

/// Whether the condition holds, or None if it is no expression of ints. Its macros are already expanded.
pub fn holds(tokens: &[Token], macros: &Macros) -> Option<bool> {
    let mut condition = Condition { tokens, macros };
    let value = condition.from(SELECTION + 1, 0)?;
    condition.tokens.is_empty().then_some(value != 0)
}

struct Condition<'a> {
    tokens: &'a [Token],
    macros: &'a Macros,
}

impl<'a> Condition<'a> {
    fn peek(&self) -> &'a str {
        self.tokens.first().map_or("", |token| self.macros.text(token))
    }

    fn take(&mut self) -> Option<(Kind, &'a str)> {
        let (first, rest) = self.tokens.split_first()?;
        self.tokens = rest;
        Some((first.kind, self.macros.text(first)))
    }

    fn from(&mut self, lowest: u8, depth: usize) -> Option<i32> {
        let mut left = self.operand(depth + 1)?;
        while let Some(level) = precedence(self.peek()).filter(|&level| level >= lowest) {
            let (_, symbol) = self.take()?;
            // A division by zero may lie on the side of `&&` that does not count.
            left = on_ints(symbol, left, self.from(level + 1, depth + 1)?).unwrap_or(0);
        }
        Some(left)
    }

    fn operand(&mut self, depth: usize) -> Option<i32> {
        match self.take().filter(|_| depth <= limits::DEPTH)? {
            (_, "(") => self.from(SELECTION + 1, depth).filter(|_| self.closes()),
            (_, "+") => self.operand(depth + 1),
            (_, "-") => self.operand(depth + 1).map(i32::wrapping_neg),
            (_, "~") => self.operand(depth + 1).map(|value| !value),
            (_, "!") => self.operand(depth + 1).map(|value| (value == 0).into()),
            (_, "defined") => {
                let bracketed = self.peek() == "(" && self.take().is_some();
                let (kind, name) = self.take()?;
                (kind == Kind::Word && (!bracketed || self.closes()))
                    .then(|| self.macros.is_defined(name).into())
            }
            (Kind::Word, _) => Some(0),
            (Kind::Number, text) => match number(text)? {
                Number::Int(value) => Some(value),
                Number::Float(_) => None,
            },
            _ => None,
        }
    }

    fn closes(&mut self) -> bool {
        matches!(self.take(), Some((_, ")")))
    }
}
