//! The line format that OBJ and MTL share.

use crate::error::{Error, Result};
use crate::import::ObjError;

#[derive(Clone, Copy)]
pub struct Statement<'a> {
    /// In any letter case.
    pub keyword: &'a str,
    pub arguments: &'a str,
    /// Where in the text it starts, in bytes.
    pub offset: usize,
}

/// Every statement but comments. A backslash at the end of a line continues it.
pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    let mut start = 0;
    std::iter::from_fn(move || loop {
        let (offset, mut end) = (start, ends.next()?);
        let mut line = text[offset..end].trim_ascii();
        let is_skipped = matches!(line.as_bytes(), [] | [b'#', ..]);
        while !is_skipped && continues(line) && end < text.len() {
            let continued = end;
            end = ends.next()?;
            line = text[offset..end].trim_ascii();
            if text[continued..end].trim_ascii().is_empty() {
                break;
            }
        }
        start = end + 1;
        if !is_skipped {
            let (keyword, arguments) = first_word(line);
            return Some(Statement { keyword, arguments, offset });
        }
    })
}

/// By the byte, since the web build calls `memcmp` for each `ends_with`.
fn continues(text: &str) -> bool {
    text.as_bytes().last() == Some(&b'\\')
}

/// Splits the first word from the rest.
pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) =
        text.split_at(text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

/// Most of a large file's time goes here, so it is one loop over bytes rather than a chain of adapters.
pub struct Words<'a>(&'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        let (bytes, mut start) = (self.0.as_bytes(), 0);
        let is_space = |byte: u8| byte <= b' ' && byte.is_ascii_whitespace();
        loop {
            while is_space(*bytes.get(start)?) {
                start += 1;
            }
            let mut end = start + 1;
            while end < bytes.len() && !is_space(bytes[end]) {
                end += 1;
            }
            let length = end - start - usize::from(bytes[end - 1] == b'\\');
            if bytes[start] == b'#' {
                return None;
            } else if length > 0 {
                let word = self.0.get(start..start + length);
                self.0 = self.0.get(end..)?;
                return word;
            }
            start = end;
        }
    }
}

impl<'a> Statement<'a> {
    #[inline(always)]
    pub fn is(&self, keyword: &str) -> bool {
        self.keyword.len() == keyword.len() && self.keyword.eq_ignore_ascii_case(keyword)
    }

    /// The arguments, up to a comment.
    pub fn words(&self) -> Words<'a> {
        Words(self.arguments)
    }

    /// The arguments as one name, which may hold spaces and, as in 3ds Max's `Material #25`, a hash.
    pub fn name(&self) -> &'a str {
        let comment = self
            .arguments
            .as_bytes()
            .windows(3)
            .position(|three| matches!(three, [b' ' | b'\t', b'#', b' ']));
        self.arguments[..comment.unwrap_or(self.arguments.len())].trim_ascii()
    }

    /// Puts the line's number before an error.
    pub fn locate(&self, text: &str, error: Error) -> Error {
        let line = 1 + text.bytes().take(self.offset).filter(|&byte| byte == b'\n').count();
        error.within(format_args!("line {line}"))
    }
}

/// A finite number. Some exporters write their locale's decimal comma.
pub fn number(word: &str) -> Result<f64> {
    let parsed = word.parse().or_else(|_| word.replace(',', ".").parse()).ok();
    parsed.filter(|value: &f64| value.is_finite()).ok_or_else(|| ObjError::NotANumber(word.into()).into())
}
