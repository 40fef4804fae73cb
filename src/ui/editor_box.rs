//! What the editor's text box shows, whether egui draws it or the platform lays its own over the window.

use super::theme::*;
use crate::glsl::{self, Colour};
use egui::{Color32, Rect};
use std::ops::Range;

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
    /// Each is underlined, and its line is tinted.
    pub faults: Vec<Place>,
    /// For one frame: a line to scroll to, from 1.
    pub revealed: Option<usize>,
    /// For one frame: take the keyboard, with the caret here.
    pub caret: Option<Caret>,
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

    /// Its bytes. An empty place, such as that of a missing `;`, takes the character before it.
    pub fn range(self, text: &str) -> Range<usize> {
        let start: usize = text.split_inclusive('\n').take(self.line - 1).map(str::len).sum();
        let line = text[start..].lines().next().unwrap_or_default();
        let at = |column: usize| start + line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
        let first = (self.column - 1).saturating_sub(usize::from(self.length == 0));
        at(first)..at(first.saturating_add(self.length.max(1)))
    }
}

impl Caret {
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
    pub colour: Option<Colour>,
    pub underlined: bool,
}

impl Run {
    pub fn ink(&self) -> Color32 {
        match self.colour {
            None => TEXT,
            Some(Colour::Comment) => MUTED,
            Some(Colour::Directive) => EYE,
            Some(Colour::Keyword | Colour::Type) => AMBIENT,
            Some(Colour::Builtin) => SPECULAR,
            Some(Colour::Number) => DIFFUSE,
        }
    }
}

/// The whole text, in order.
pub fn runs(text: &str, faults: &[Place]) -> Vec<Run> {
    let mut looks = vec![(None, false); text.len()];
    for (span, colour) in glsl::colours(text) {
        looks[span.range()].fill((Some(colour), false));
    }
    for place in faults {
        looks[place.range(text)].iter_mut().for_each(|look| look.1 = true);
    }
    let mut end = 0;
    let run = |alike: &[(Option<Colour>, bool)]| {
        end += alike.len();
        Run { range: end - alike.len()..end, colour: alike[0].0, underlined: alike[0].1 }
    };
    looks.chunk_by(PartialEq::eq).map(run).collect()
}
