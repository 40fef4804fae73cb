//! What the editor's text box shows, whether egui draws it or the platform lays its own over the window.

use super::theme::*;
use crate::glsl::{self, Colour};
use egui::{Color32, Rect};
use std::ops::Range;

/// Line numbers and dimmed lines. It has a contrast of 4.5:1 on the box alone.
pub const FAINT: Color32 = Color32::from_gray(130);

#[derive(Clone, Debug, PartialEq)]
pub struct EditorBox {
    /// In points.
    pub place: Rect,
    /// Of the controls, which the text should share.
    pub magnification: f32,
    pub text: String,
    pub marks: Marks,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub underlines: Vec<Underline>,
    /// `Some` even when there are none keeps their room, so that the lines do not move.
    pub notes: Option<Vec<Note>>,
    /// Lines from 1, in order.
    pub dimmed: Vec<usize>,
    /// A tap only points at the code, and brings no keyboard on to the screen.
    pub hides_keyboard: bool,
    /// It is no GLSL, so it gets no colours.
    pub is_prose: bool,
    /// For one frame: a line to scroll to, from 1.
    pub revealed: Option<usize>,
    /// For one frame: take the keyboard, with the caret here.
    pub caret: Option<Caret>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Underline {
    pub place: Place,
    pub ink: Color32,
    pub tints_line: bool,
}

/// One row under a line of code. About 50 characters fit on a phone.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub line: usize,
    pub text: String,
    pub ink: Color32,
}

impl Marks {
    pub fn tint(&self, line: usize) -> Option<Color32> {
        self.underlines.iter().find(|it| it.tints_line && it.place.line == line).map(|it| it.ink)
    }

    pub fn note(&self, line: usize) -> Option<&Note> {
        self.notes.as_ref()?.iter().find(|note| note.line == line)
    }
}

/// Characters of one line. Lines and columns count from 1, so a place holds for any kind of line break.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    /// What lies past the end of the line does not count.
    pub length: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caret {
    /// A line and a column. One past the end of the line is its end.
    At(usize, usize),
    /// The whole text is selected, so that a paste replaces it.
    All,
}

impl Place {
    pub fn of(fault: &glsl::Fault) -> Self {
        Self { line: fault.line, column: fault.column, length: fault.span.range().len() }
    }

    pub fn at(source: &glsl::Source, span: glsl::Span) -> Self {
        Self {
            line: source.line(span),
            column: source.column(span),
            length: source.slice(span).chars().count(),
        }
    }

    /// Its bytes. An empty place, such as that of a missing `;`, takes the character before it.
    pub fn range(self, text: &str) -> Range<usize> {
        let start: usize = text.split_inclusive('\n').take(self.line.saturating_sub(1)).map(str::len).sum();
        let line = text[start..].lines().next().unwrap_or_default();
        let at = |column: usize| start + line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
        let first = self.column.saturating_sub(1 + usize::from(self.length == 0));
        at(first)..at(first.saturating_add(self.length.max(1)))
    }
}

impl Caret {
    /// A page and Android take the column as a signed number of 32 bits.
    pub fn at_end_of(line: usize) -> Self {
        Self::At(line, i32::MAX as usize)
    }

    /// The bytes that are selected.
    pub fn range(self, text: &str) -> Range<usize> {
        match self {
            Self::At(line, column) => {
                let start = Place { line, column, length: 1 }.range(text).start;
                start..start
            }
            Self::All => 0..text.len(),
        }
    }
}

/// Bytes of the text that look alike.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub range: Range<usize>,
    pub ink: Color32,
    pub underline: Option<Color32>,
}

fn ink(colour: Colour) -> Color32 {
    match colour {
        Colour::Comment => MUTED,
        Colour::Directive => EYE,
        Colour::Keyword | Colour::Type => AMBIENT,
        Colour::Builtin => SPECULAR,
        Colour::Number => DIFFUSE,
    }
}

/// The whole text, in order.
pub fn runs(text: &str, marks: &Marks) -> Vec<Run> {
    let mut looks = vec![(TEXT, None); text.len()];
    for (span, colour) in glsl::colours(if marks.is_prose { "" } else { text }) {
        looks[span.range()].fill((ink(colour), None));
    }
    let mut end = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        end += line.len();
        if marks.dimmed.binary_search(&number).is_ok() {
            looks[end - line.len()..end].fill((FAINT, None));
        }
    }
    for underline in marks.underlines.iter().rev() {
        looks[underline.place.range(text)].iter_mut().for_each(|look| look.1 = Some(underline.ink));
    }
    let mut end = 0;
    let run = |alike: &[(Color32, Option<Color32>)]| {
        end += alike.len();
        Run { range: end - alike.len()..end, ink: alike[0].0, underline: alike[0].1 }
    };
    looks.chunk_by(PartialEq::eq).map(run).collect()
}
