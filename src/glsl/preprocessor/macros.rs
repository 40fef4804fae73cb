//! Defines and expands macros, within a budget.

use crate::glsl::fault::{FaultKind, Limit};
use crate::glsl::lexer::{lex, Kind};
use crate::glsl::limits;
use crate::glsl::report::Report;
use crate::glsl::source::Span;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Its characters, in `Macros::spellings`.
    pub spelling: Span,
    /// Its place in the user's text.
    pub span: Span,
    /// It named a macro inside that macro's own expansion, and so is never expanded.
    frozen: bool,
}

impl Token {
    pub fn written(kind: Kind, span: Span) -> Self {
        Self { kind, spelling: span, span, frozen: false }
    }
}

struct Macro {
    parameters: Option<Vec<Token>>,
    body: Vec<Token>,
    expanding: bool,
}

enum Pending {
    Token(Token),
    /// The expansion of this macro ends here.
    End(usize),
}

pub struct Macros {
    /// The user's text, and then that of the tokens that it does not spell out.
    pub spellings: String,
    by_name: HashMap<String, usize>,
    all: Vec<Macro>,
    /// A macro may do much work and give few tokens, so the work is bounded too.
    work: usize,
}

const MOST_WORK: usize = 10 * limits::TOKENS;

impl Macros {
    pub fn new(text: &str) -> Self {
        Self { spellings: text.to_owned(), by_name: HashMap::new(), all: Vec::new(), work: 0 }
    }

    pub fn text(&self, token: &Token) -> &str {
        &self.spellings[token.spelling.range()]
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.by_name.contains_key(name) || name == "__LINE__"
    }

    pub fn undefine(&mut self, name: &str) {
        self.by_name.remove(name);
    }

    pub fn define(&mut self, name: String, parameters: Option<Vec<Token>>, body: Vec<Token>) {
        self.by_name.insert(name, self.all.len());
        self.all.push(Macro { parameters, body, expanding: false });
    }

    pub fn predefine(&mut self, name: &str, body: &str) {
        let body = self.spell(body, Span::default());
        self.define(name.to_owned(), None, body);
    }

    fn spell(&mut self, text: &str, span: Span) -> Vec<Token> {
        let start = self.spellings.len();
        self.spellings.push_str(text);
        self.work += text.len();
        lex(&self.spellings, start).map(|it| Token { span, ..Token::written(it.kind, it.span) }).collect()
    }

    /// Appends the expansion of `tokens` to `out`. `depth` counts the macro arguments that they lie in.
    pub fn expand(&mut self, tokens: &[Token], out: &mut Vec<Token>, depth: usize, report: &mut Report) {
        let mut stack: Vec<Pending> = tokens.iter().rev().copied().map(Pending::Token).collect();
        while let Some(mut token) = self.pop(&mut stack).filter(|_| !report.halted()) {
            self.work += 1;
            if out.len() >= limits::TOKENS || self.work > MOST_WORK {
                return report.refuse(Limit::Tokens, token.span);
            }
            if depth > limits::DEPTH {
                return report.refuse(Limit::Depth, token.span);
            }
            let is_name = token.kind == Kind::Word && !token.frozen && !self.is_asked_about(out);
            match is_name.then(|| self.by_name.get(self.text(&token)).copied()).flatten() {
                Some(id) if self.all[id].expanding => token.frozen = true,
                Some(id) if self.replace(id, token.span, &mut stack, depth, report) => continue,
                None if self.text(&token) == "__LINE__" => {
                    token = self.spell(&report.source.line(token.span).to_string(), token.span)[0];
                }
                _ => {}
            }
            out.push(token);
        }
    }

    /// Whether the next token is the operand of `defined`.
    fn is_asked_about(&self, before: &[Token]) -> bool {
        let last = before.iter().rev().take(2).map(|token| self.text(token)).find(|&text| text != "(");
        last == Some("defined")
    }

    fn pop(&mut self, stack: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match stack.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::End(id) => self.all[id].expanding = false,
            }
        }
    }

    /// Puts the macro's body on the stack. False if it takes arguments and none follow.
    fn replace(
        &mut self,
        id: usize,
        mut at: Span,
        stack: &mut Vec<Pending>,
        depth: usize,
        report: &mut Report,
    ) -> bool {
        let mut written = Vec::new();
        if let Some(count) = self.all[id].parameters.as_ref().map(Vec::len) {
            let next = self.pop(stack);
            if next.is_none_or(|next| self.text(&next) != "(") {
                stack.extend(next.map(Pending::Token));
                return false;
            }
            match self.arguments(count, &mut at, stack, report) {
                Some(arguments) => written = arguments,
                None => return true,
            }
        }
        let mut expanded = vec![Vec::new(); written.len()];
        for (argument, out) in written.iter().zip(&mut expanded) {
            self.expand(argument, out, depth + 1, report);
        }
        let body = self.substitute(id, at, &written, &expanded, report);
        self.all[id].expanding = true;
        stack.push(Pending::End(id));
        stack.extend(body.into_iter().rev().map(Pending::Token));
        true
    }

    /// Takes the arguments off the stack, and widens `at` to the closing parenthesis.
    fn arguments(
        &mut self,
        count: usize,
        at: &mut Span,
        stack: &mut Vec<Pending>,
        report: &mut Report,
    ) -> Option<Vec<Vec<Token>>> {
        let (mut arguments, mut current, mut open) = (Vec::new(), Vec::new(), 0);
        let mut message = "The arguments of this macro have no closing `)`.".to_owned();
        while let Some(token) = self.pop(stack) {
            self.work += 1;
            match self.text(&token) {
                "," if open == 0 => arguments.push(std::mem::take(&mut current)),
                ")" if open == 0 => {
                    *at = at.to(token.span);
                    if count > 0 || !current.is_empty() {
                        arguments.push(current);
                    }
                    if arguments.len() == count {
                        return Some(arguments);
                    }
                    message = format!("This macro takes {count} arguments, not {}.", arguments.len());
                    break;
                }
                text => {
                    open += i32::from(text == "(") - i32::from(text == ")");
                    current.push(token);
                }
            }
        }
        report.add(FaultKind::Preprocessor, *at, &message);
        report.halt();
        None
    }

    fn substitute(
        &mut self,
        id: usize,
        at: Span,
        written: &[Vec<Token>],
        expanded: &[Vec<Token>],
        report: &mut Report,
    ) -> Vec<Token> {
        let body = self.all[id].body.clone();
        let mut out: Vec<Token> = Vec::new();
        let mut left_is_empty = true;
        for (index, token) in body.iter().enumerate() {
            let is_paste = |index: usize| body.get(index).is_some_and(|it| self.text(it) == "##");
            if is_paste(index) {
                continue;
            }
            let (joins_left, joins_right) = (is_paste(index.wrapping_sub(1)), is_paste(index + 1));
            let parameters = self.all[id].parameters.as_deref().unwrap_or_default();
            let own = [Token { span: at, ..*token }];
            let mut part = match parameters.iter().position(|it| self.text(it) == self.text(token)) {
                Some(place) if joins_left || joins_right => &written[place][..],
                Some(place) => &expanded[place][..],
                None => &own[..],
            };
            self.work += part.len() + 1 + parameters.len() / 8;
            if self.work > MOST_WORK {
                report.refuse(Limit::Tokens, at);
                break;
            }
            let joins = joins_left && !left_is_empty;
            left_is_empty = part.is_empty() && !joins;
            if let (true, Some(left), [right, rest @ ..]) = (joins, out.last(), part) {
                let joined = [self.text(left), self.text(right)].concat();
                out.pop();
                out.extend(self.spell(&joined, at));
                part = rest;
            }
            out.extend_from_slice(part);
        }
        out
    }
}
