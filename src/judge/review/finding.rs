//! What a review reports.

use super::showing::Showing;
use crate::glsl::{self, Source, Span, Stage};
use crate::scene::Scene;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    /// It shows in a picture, or an undefined result reaches the colour, or it does not compile.
    Fault,
    /// Right under a common assumption, or on some devices.
    Caution,
}

impl Level {
    pub fn name(self) -> &'static str {
        ["fault", "caution"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    DoesNotCompile,
    NotNormalized,
    MixedSpaces,
    WrongTransform,
    WrongDirection,
    NotClamped,
    Undefined,
    MapDecoding,
    WrongFormula,
    Precision,
    NotPortable,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::DoesNotCompile => "does-not-compile",
            Self::NotNormalized => "not-normalized",
            Self::MixedSpaces => "mixed-spaces",
            Self::WrongTransform => "wrong-transform",
            Self::WrongDirection => "wrong-direction",
            Self::NotClamped => "not-clamped",
            Self::Undefined => "undefined",
            Self::MapDecoding => "map-decoding",
            Self::WrongFormula => "wrong-formula",
            Self::Precision => "precision",
            Self::NotPortable => "not-portable",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// A change to one stage's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub stage: Stage,
    /// In the order of the text, and apart.
    pub edits: Vec<Edit>,
}

impl Fix {
    /// `text` is the one that was reviewed.
    pub fn apply(&self, text: &str) -> String {
        let (mut mended, mut done) = (String::new(), 0);
        for edit in &self.edits {
            mended.extend([text.get(done..edit.span.start as usize).unwrap_or_default(), &edit.text]);
            done = edit.span.end as usize;
        }
        mended + text.get(done..).unwrap_or_default()
    }

    /// The lines that it changes or adds, as they then read.
    pub fn new_lines(&self, text: &str) -> Vec<String> {
        let mended = self.apply(text);
        let source = Source::new(&mended);
        let (mut numbers, mut shift) = (Vec::new(), 0);
        for edit in &self.edits {
            let start = (edit.span.start as usize).saturating_add_signed(shift);
            let [first, last] =
                [start, start + edit.text.trim_end().len()].map(|at| source.line(Span::new(at, at)));
            numbers.extend(first..=last);
            shift += edit.text.len() as isize - edit.span.range().len() as isize;
        }
        let lines = (1..).zip(mended.lines()).filter(|(number, _)| numbers.contains(number));
        lines.map(|(_, line)| line.trim().to_owned()).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub level: Level,
    pub kind: Kind,
    pub stage: Stage,
    pub span: Span,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// Whole sentences, with code between backticks.
    pub message: String,
    /// It has been run, after the fixes of the findings before it.
    pub fix: Option<Fix>,
    pub(super) showing: Showing,
}

impl Finding {
    /// This scene's shader, in a scene where the finding is plain. A right shader's picture is symmetric there, so
    /// a split down the middle shows a break.
    pub fn showing(&self, own: &Scene) -> Scene {
        self.showing.scene(own)
    }
}

impl From<&glsl::Fault> for Finding {
    fn from(fault: &glsl::Fault) -> Self {
        Self {
            level: Level::Fault,
            kind: Kind::DoesNotCompile,
            stage: fault.stage,
            span: fault.span,
            line: fault.line,
            column: fault.column,
            message: fault
                .hint
                .iter()
                .fold(fault.message.clone(), |message, hint| format!("{message} {hint}")),
            fix: None,
            showing: Showing::Anywhere,
        }
    }
}
