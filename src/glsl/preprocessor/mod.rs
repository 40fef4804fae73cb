//! Obeys the lines that start with `#`, and gives the tokens that are left, with their macros expanded.

mod condition;
mod macros;

use super::fault::{FaultKind, Limit};
use super::lexer::{lex, Kind};
use super::limits;
use super::report::Report;
use super::shader::Version;
use super::source::Span;
use macros::Macros;
pub use macros::Token;

pub struct Preprocessed {
    pub tokens: Vec<Token>,
    /// What the tokens' `spelling` points into.
    pub spellings: String,
    pub version: Option<Version>,
    pub comments: Vec<Span>,
}

impl Preprocessed {
    pub fn text(&self, token: &Token) -> &str {
        &self.spellings[token.spelling.range()]
    }
}

/// The last two are glmark2's.
const PREDEFINED: [(&str, &str); 7] = [
    ("GL_ES", "1"),
    ("__VERSION__", "100"),
    ("__FILE__", "0"),
    ("GL_FRAGMENT_PRECISION_HIGH", "1"),
    ("GL_OES_standard_derivatives", "1"),
    ("HIGHP_OR_DEFAULT", "highp"),
    ("MEDIUMP_OR_DEFAULT", "mediump"),
];

/// An `#if` whose `#endif` is still to come.
struct Branch {
    span: Span,
    live: bool,
    /// No later arm can be live.
    settled: bool,
    had_else: bool,
}

struct Preprocessor<'a, 'b> {
    report: &'b mut Report<'a>,
    macros: Macros,
    branches: Vec<Branch>,
    tokens: Vec<Token>,
    version: Option<Version>,
}

pub fn preprocess(report: &mut Report) -> Preprocessed {
    let text = &report.source.text;
    let mut macros = Macros::new(text);
    PREDEFINED.iter().for_each(|(name, body)| macros.predefine(name, body));
    let mut this = Preprocessor { report, macros, branches: Vec::new(), tokens: Vec::new(), version: None };
    let (mut comments, mut run, mut in_directive) = (Vec::new(), Vec::new(), false);
    for lexeme in lex(text, 0) {
        let spelling = &text[lexeme.span.range()];
        let is_hash = lexeme.starts_line && spelling == "#";
        if is_hash || (in_directive && lexeme.starts_line) {
            this.take(&run, in_directive);
            run.clear();
            in_directive = is_hash;
        }
        if lexeme.kind != Kind::Comment {
            run.push(Token::written(lexeme.kind, lexeme.span));
        } else if spelling.strip_prefix("/*").is_some_and(|rest| !rest.ends_with("*/")) {
            let opening = Span { end: lexeme.span.start + 2, ..lexeme.span };
            this.report
                .add(FaultKind::Character, opening, "This comment never ends.")
                .hint("Close it with `*/`.");
            this.report.halt();
        } else if this.is_live() {
            comments.push(lexeme.span);
        }
    }
    this.take(&run, in_directive);
    if let Some(span) = this.branches.last().map(|open| open.span) {
        this.fault(span, "This condition has no `#endif`.");
        this.report.halt();
    }
    Preprocessed { tokens: this.tokens, spellings: this.macros.spellings, version: this.version, comments }
}

impl<'a> Preprocessor<'a, '_> {
    fn is_live(&self) -> bool {
        self.branches.last().is_none_or(|branch| branch.live)
    }

    fn written(&self, token: Option<&Token>) -> &'a str {
        token.map_or("", |token| self.report.source.slice(token.span))
    }

    fn fault(&mut self, span: Span, message: &str) {
        self.report.add(FaultKind::Preprocessor, span, message);
    }

    /// One directive, or the code between two.
    fn take(&mut self, run: &[Token], is_directive: bool) {
        match run {
            [hash, name, rest @ ..] if is_directive => {
                let span = hash.span.to(rest.last().unwrap_or(name).span);
                self.directive(self.written(Some(name)), rest, span);
            }
            _ if !is_directive && self.is_live() => self.macros.expand(run, &mut self.tokens, 0, self.report),
            _ => {}
        }
    }

    fn directive(&mut self, name: &str, rest: &[Token], span: Span) {
        match name {
            "if" | "ifdef" | "ifndef" => {
                let outer = self.is_live();
                let live = outer && self.condition(name, rest, span);
                self.branches.push(Branch { span, live, settled: live || !outer, had_else: false });
            }
            "elif" | "else" | "endif" => match self.branches.pop() {
                None => self.fault(span, &format!("This `#{name}` has no `#if` before it.")),
                Some(_) if name == "endif" => {}
                Some(open) => {
                    if open.had_else {
                        self.fault(span, &format!("This `#{name}` comes after the `#else`."));
                    }
                    let had_else = name == "else";
                    let live = !open.settled && (had_else || self.condition(name, rest, span));
                    self.branches.push(Branch { live, settled: open.settled || live, had_else, ..open });
                }
            },
            _ if !self.is_live() => {}
            "define" => self.define(rest, span),
            "undef" => self.macros.undefine(self.written(rest.first())),
            "version" => self.set_version(rest, span),
            // Lines are counted as the user sees them, and what an extension adds is judged where it is used.
            "line" | "pragma" | "extension" => {}
            "error" => {
                self.fault(span, &format!("The shader stops itself: `{}`.", self.report.source.slice(span)))
            }
            "include" | "import" => {
                let message = format!("`#{name}` needs another file, and a shader here is one text.");
                self.report
                    .add(FaultKind::Unsupported, span, &message)
                    .hint("Paste that file's text in its place.");
                self.report.halt();
            }
            _ => self.fault(span, &format!("`#{name}` is not a directive of GLSL.")),
        }
    }

    fn condition(&mut self, directive: &str, rest: &[Token], span: Span) -> bool {
        let holds = if matches!(directive, "if" | "elif") {
            let mut expanded = Vec::new();
            self.macros.expand(rest, &mut expanded, 0, self.report);
            condition::holds(&expanded, &self.macros).ok_or("an expression of whole numbers")
        } else {
            let name = rest.first().filter(|name| name.kind == Kind::Word).ok_or("a name");
            name.map(|name| self.macros.is_defined(self.macros.text(name)) == (directive == "ifdef"))
        };
        holds.unwrap_or_else(|needs| {
            self.fault(span, &format!("`#{directive}` needs {needs}."));
            false
        })
    }

    fn define(&mut self, rest: &[Token], span: Span) {
        let Some((name, mut body)) = rest.split_first().filter(|(name, _)| name.kind == Kind::Word) else {
            return self.fault(span, "`#define` needs a name.");
        };
        let mut parameters = None;
        if self.written(body.first()) == "(" && body[0].span.start == name.span.end {
            let close = body.iter().position(|token| self.written(Some(token)) == ")");
            let fits = |(index, token): (usize, &Token)| match index % 2 {
                0 => token.kind == Kind::Word,
                _ => self.written(Some(token)) == ",",
            };
            let Some(close) = close.filter(|&close| body[1..close].iter().enumerate().all(fits)) else {
                return self
                    .fault(span, "A macro's parameters are names, with commas between and `)` after.");
            };
            if close / 2 > limits::MEMBERS {
                return self.report.refuse(Limit::Members, span);
            }
            parameters = Some(body[1..close].iter().step_by(2).copied().collect());
            body = &body[close + 1..];
        }
        self.macros.define(self.written(Some(name)).to_owned(), parameters, body.to_vec());
    }

    fn set_version(&mut self, rest: &[Token], span: Span) {
        if self.version.is_some() || !self.tokens.is_empty() {
            let message = "`#version` must come once, before any code.";
            self.report
                .add(FaultKind::Preprocessor, span, message)
                .hint("Each stage needs a text of its own.");
            return self.report.halt();
        }
        let (digits, profile) = (self.written(rest.first()), self.written(rest.get(1)));
        let version = match (digits.parse().unwrap_or(0), profile) {
            (number @ 100, "" | "es") | (number @ (300 | 310 | 320), "es") => Version { number, es: true },
            (number @ (110..=150 | 330 | 400..=460), "" | "core" | "compatibility") if number % 10 == 0 => {
                Version { number, es: false }
            }
            _ => {
                let hint = "The versions are 100, 300 es to 320 es, 110 to 150, 330, and 400 to 460.";
                return self
                    .report
                    .add(FaultKind::Preprocessor, span, "GLSL has no such version.")
                    .hint(hint);
            }
        };
        self.macros.predefine("__VERSION__", digits);
        if !version.es {
            self.macros.undefine("GL_ES");
        }
        if !version.es && version.number >= 150 {
            self.macros.predefine("GL_core_profile", "1");
        }
        self.version = Some(version);
    }
}
