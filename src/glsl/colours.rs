//! How the editors colour a text. It needs only tokens, so it works on any text.

use super::builtins::Builtin;
use super::lexer::{lex, Kind};
use super::source::Span;
use super::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Comment,
    Directive,
    Keyword,
    Type,
    /// A built-in function, or a name that starts with `gl_`.
    Builtin,
    Number,
}

/// The coloured parts, in order. All between them is plain.
pub fn colours(text: &str) -> Vec<(Span, Colour)> {
    let mut parts = Vec::new();
    let mut after_hash = false;
    for lexeme in lex(text, 0) {
        let word = &text[lexeme.span.range()];
        let is_hash = word == "#" && lexeme.starts_line;
        let colour = match lexeme.kind {
            Kind::Comment => Some(Colour::Comment),
            Kind::Number => Some(Colour::Number),
            Kind::Word if after_hash && !lexeme.starts_line => Some(Colour::Directive),
            Kind::Word => of_word(word, text[lexeme.span.end as usize..].trim_start().starts_with('(')),
            _ => is_hash.then_some(Colour::Directive),
        };
        after_hash = is_hash;
        parts.extend(colour.map(|colour| (lexeme.span, colour)));
    }
    parts
}

fn of_word(word: &str, called: bool) -> Option<Colour> {
    if words::is_keyword(word) || matches!(word, "layout" | "flat" | "smooth" | "centroid" | "noperspective")
    {
        Some(Colour::Keyword)
    } else if words::base_named(word).is_some() || words::unsupported_type(word).is_some() {
        Some(Colour::Type)
    } else {
        let is_function = called && (Builtin::named(word).is_some() || word == "ftransform");
        (is_function || word.starts_with("gl_")).then_some(Colour::Builtin)
    }
}
