//! What is wrong with a shader, and where.

use super::source::{Source, Span, Stage};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// A character or number that GLSL does not have, or a comment that never ends.
    Character,
    Preprocessor,
    Syntax,
    Undeclared,
    Redeclared,
    /// Values whose types do not fit what is done with them.
    Type,
    /// An assignment to something that cannot change.
    ReadOnly,
    NotConstant,
    /// Right in another stage, or in another part of the text.
    Misplaced,
    Recursion,
    /// Or one that does not do its stage's job.
    NoMain,
    /// Good GLSL that OpenGL ES 2.0 cannot do.
    Unsupported,
    Limit(Limit),
    /// The fragment shader reads a varying that the vertex shader lacks. Mostly one of the two is still the
    /// old one, and the user has yet to paste the other.
    MissingVarying,
    /// The two stages give one name different types.
    StagesDisagree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Tokens,
    Nodes,
    Depth,
    Components,
    Members,
    Name,
    LoopPasses,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    pub stage: Stage,
    pub span: Span,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// A sentence, with code between backticks.
    pub message: String,
    /// A sentence on what to do about it.
    pub hint: Option<String>,
}

impl Fault {
    pub fn new(kind: FaultKind, stage: Stage, source: &Source, span: Span, message: String) -> Self {
        Self { kind, stage, span, line: source.line(span), column: source.column(span), message, hint: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " {hint}"))
    }
}

impl std::error::Error for Fault {}
