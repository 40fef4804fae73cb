//! Carries the user's comments and empty lines over to the printed text.

use super::page::Page;
use crate::glsl::shader::Shader;
use crate::glsl::source::Span;

pub struct Comments<'a> {
    shader: &'a Shader,
    /// Those that are yet to be printed.
    rest: &'a [Span],
    /// The last line of the user's text that anything was printed from.
    line: usize,
}

impl<'a> Comments<'a> {
    pub fn new(shader: &'a Shader) -> Self {
        Self { shader, rest: &shader.comments, line: 0 }
    }

    /// Prints what stands before the code that starts at `offset`.
    pub fn lead_up_to(&mut self, offset: u32, page: &mut Page) {
        self.print_before(offset, page);
        self.keep_gap(offset, page);
    }

    pub fn print_before(&mut self, offset: u32, page: &mut Page) {
        while let Some(comment) = self.next_if(|it| it.start < offset) {
            self.keep_gap(comment.start, page);
            self.lines_of(comment).iter().for_each(|line| page.line(&[line]));
        }
    }

    /// Prints a comment that follows the code that ends at `offset`, on its line.
    pub fn follow(&mut self, offset: u32, page: &mut Page) {
        if let Some(comment) = self.trailing(offset) {
            for (at, line) in self.lines_of(comment).iter().enumerate() {
                match at {
                    0 => page.append(&format!(" {line}")),
                    _ => page.line(&[line]),
                }
            }
        }
    }

    /// Drops the comments on code that is left out.
    pub fn skip_to(&mut self, offset: u32) {
        while self.next_if(|it| it.start < offset).is_some() {}
        self.trailing(offset);
    }

    /// Takes out those before `offset`, for code that is printed later.
    pub fn split_off(&mut self, offset: u32) -> Self {
        let (before, rest) = self.rest.split_at(self.rest.partition_point(|it| it.start < offset));
        self.rest = rest;
        Self { rest: before, ..*self }
    }

    fn trailing(&mut self, offset: u32) -> Option<Span> {
        let source = &self.shader.source;
        self.next_if(|it| {
            let between = source.slice(Span { start: offset, end: it.start });
            let rest = between.split_once(';').map_or("", |(_, rest)| rest);
            it.start >= offset && rest.trim().is_empty() && !between.contains('\n')
        })
    }

    fn next_if(&mut self, wanted: impl Fn(Span) -> bool) -> Option<Span> {
        let (&first, rest) = self.rest.split_first().filter(|(&first, _)| wanted(first))?;
        self.rest = rest;
        Some(first)
    }

    fn keep_gap(&mut self, offset: u32, page: &mut Page) {
        let source = &self.shader.source;
        let line = source.line(Span { start: offset, end: offset });
        if line > self.line {
            self.line = line;
            let above = source.slice(Span { start: 0, end: offset }).rsplit('\n').nth(1);
            if above.is_some_and(|above| above.trim().is_empty()) {
                page.gap();
            }
        }
    }

    /// Some drivers refuse all but ASCII even in a comment, and some join lines at a backslash.
    fn lines_of(&self, comment: Span) -> Vec<String> {
        let text = self.shader.source.slice(comment);
        let inside = match text.strip_prefix("/*") {
            Some(inside) => inside.strip_suffix("*/").unwrap_or(inside),
            None => text.strip_prefix("//").unwrap_or(text),
        };
        let is_block = text.starts_with("/*");
        let lines =
            inside.lines().map(|line| if is_block { line.trim().trim_start_matches('*') } else { line });
        let is_legible = |line: &&str| {
            let letters = line.bytes().filter(u8::is_ascii_alphabetic).count();
            !line.trim().is_empty() && line.chars().filter(|it| !it.is_ascii()).count() <= letters / 2
        };
        let plain = |letter| match letter {
            '\\' => '/',
            ' '..='~' => letter,
            '\t' => ' ',
            _ => '?',
        };
        let lines = lines.filter(is_legible).map(|line| {
            let start = if is_block && !line.starts_with(' ') { "// " } else { "//" };
            start.chars().chain(line.trim_end().chars().map(plain)).collect()
        });
        lines.collect()
    }
}
