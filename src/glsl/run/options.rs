//! What a program does besides computing its outputs. Each option costs time only when it is on.

use super::trace::Subject;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    pub record: Record,
    pub half: Half,
    /// Find undefined results, and follow them to the outputs.
    pub check: bool,
    /// The lanes are unrelated points and not quads: derivatives are zero, and maps are read at full size.
    pub scattered: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Record {
    #[default]
    Nothing,
    Only(Subject),
    Everything,
}

/// Which floats have 16 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Half {
    #[default]
    Never,
    /// Those that are `mediump` or `lowp`, and operations on nothing more precise.
    Declared,
    /// All, as in the fragment stage of a device with no `highp`.
    Always,
}
