//! Splits text into tokens. It never fails: what GLSL does not have is a `Stray`.

use super::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Symbol,
    Comment,
    Stray,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme {
    pub kind: Kind,
    pub span: Span,
    /// Only spaces and comments come before it on its line.
    pub starts_line: bool,
}

pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
    starts_line: bool,
}

/// The tokens of `text` from the byte `at` on.
pub fn lex(text: &str, at: usize) -> Lexer<'_> {
    Lexer { text, at, starts_line: true }
}

impl Iterator for Lexer<'_> {
    type Item = Lexeme;

    fn next(&mut self) -> Option<Lexeme> {
        let first = self.skip_spaces()?;
        let rest = &self.text[self.at..];
        let (kind, length) = match rest.as_bytes() {
            [b'/', b'/', ..] => (Kind::Comment, rest.find(['\n', '\r']).unwrap_or(rest.len())),
            [b'/', b'*', ..] => (Kind::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4)),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number_length(rest.as_bytes())),
            _ if in_word(first) => (Kind::Word, rest.find(|next| !in_word(next)).unwrap_or(rest.len())),
            bytes => symbol_length(bytes).map_or((Kind::Stray, first.len_utf8()), |it| (Kind::Symbol, it)),
        };
        let lexeme =
            Lexeme { kind, span: Span::new(self.at, self.at + length), starts_line: self.starts_line };
        self.at += length;
        self.starts_line &= kind == Kind::Comment;
        Some(lexeme)
    }
}

impl Lexer<'_> {
    /// Web pages leave no-break and zero-width spaces in what is copied from them. They count as spaces.
    fn skip_spaces(&mut self) -> Option<char> {
        loop {
            let rest = &self.text[self.at..];
            let next = rest.chars().next()?;
            self.at += match next {
                '\\' if rest.starts_with("\\\n") => 2,
                '\\' if rest.starts_with("\\\r\n") => 3,
                '\n' | '\r' => {
                    self.starts_line = true;
                    1
                }
                '\u{feff}' | '\u{200b}' | '\0' => next.len_utf8(),
                _ if next.is_whitespace() => next.len_utf8(),
                _ => return Some(next),
            };
        }
    }
}

/// Accented letters and Greek stay in their word, so that such a name is one fault and not three tokens.
fn in_word(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || matches!(character, '_' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ԯ' | '一'..='鿿')
}

fn number_length(bytes: &[u8]) -> usize {
    let hexadecimal = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let continues = |at: usize| match bytes[at] {
        b'+' | b'-' => !hexadecimal && matches!(bytes[at - 1], b'e' | b'E'),
        byte => byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_',
    };
    (1..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len())
}

fn symbol_length(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => Some(3),
        [first, b'=', ..] if b"+-*/%<>=!&|^".contains(first) => Some(2),
        [first, second, ..] if first == second && b"+-<>&|^#".contains(first) => Some(2),
        [first, ..] if b"+-*/%<>=!&|^~?:;,.()[]{}#".contains(first) => Some(1),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Int(i32),
    Float(f32),
}

/// The value of a number token. An int of 32 bits wraps, as in GLSL.
pub fn number(text: &str) -> Option<Number> {
    let int = |digits: &str, radix| {
        let digits = digits.strip_suffix(['u', 'U']).unwrap_or(digits);
        u32::from_str_radix(digits, radix).ok().map(|value| Number::Int(value as i32))
    };
    if let Some(digits) = text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        return int(digits, 16);
    }
    if !text.contains(['.', 'e', 'E', 'f', 'F']) {
        return int(text, if text.starts_with('0') { 8 } else { 10 });
    }
    let digits = ["lf", "LF", "f", "F"].iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text);
    digits.parse::<f32>().ok().map(|value| Number::Float(value.min(f32::MAX)))
}

/// How tightly an operator between two values binds, for expressions and for `#if`.
pub fn precedence(symbol: &str) -> Option<u8> {
    Some(match symbol {
        "," => SEQUENCE,
        "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "<<=" | ">>=" | "&=" | "|=" | "^=" => ASSIGNMENT,
        "?" => SELECTION,
        "||" => 4,
        "^^" => 5,
        "&&" => 6,
        "|" => 7,
        "^" => 8,
        "&" => 9,
        "==" | "!=" => 10,
        "<" | ">" | "<=" | ">=" => 11,
        "<<" | ">>" => 12,
        "+" | "-" => 13,
        "*" | "/" | "%" => 14,
        _ => return None,
    })
}

pub const SEQUENCE: u8 = 1;
pub const ASSIGNMENT: u8 = 2;
pub const SELECTION: u8 = 3;

/// An operator on two ints, as `#if` and constants need it. None for a division by zero.
pub fn on_ints(symbol: &str, a: i32, b: i32) -> Option<i32> {
    Some(match symbol {
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b)?,
        "%" => a.checked_rem(b)?,
        "<<" => a.wrapping_shl(b as u32),
        ">>" => a.wrapping_shr(b as u32),
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "<" => (a < b).into(),
        ">" => (a > b).into(),
        "<=" => (a <= b).into(),
        ">=" => (a >= b).into(),
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        "&&" => (a != 0 && b != 0).into(),
        "||" => (a != 0 || b != 0).into(),
        _ => ((a != 0) != (b != 0)).into(),
    })
}
