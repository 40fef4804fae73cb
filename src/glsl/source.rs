//! Which stage a text is, and places in it.

use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    Vertex,
    Fragment,
}

impl Stage {
    pub const BOTH: [Self; 2] = [Self::Vertex, Self::Fragment];

    pub fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Fragment => "fragment",
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Vertex => Self::Fragment,
            Self::Fragment => Self::Vertex,
        }
    }
}

/// Bytes of the user's own text. What a macro's body gave has the span of the macro's use, and what its
/// arguments gave keeps its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

/// A text, and where its lines start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub text: String,
    line_starts: Vec<u32>,
}

impl Source {
    pub fn new(text: &str) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        Self { text: text.to_owned(), line_starts: std::iter::once(0).chain(breaks).collect() }
    }

    /// The line on which the span starts, from 1.
    pub fn line(&self, span: Span) -> usize {
        self.line_starts.partition_point(|&start| start <= span.start)
    }

    /// The column at which the span starts, in characters from 1.
    pub fn column(&self, span: Span) -> usize {
        let start = self.line_starts[self.line(span) - 1];
        self.slice(Span { start, end: span.start }).chars().count() + 1
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }
}
