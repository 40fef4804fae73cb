//! The editor's text box, for a platform that lays its own over the window.

use egui::Rect;

#[derive(Clone, Debug, PartialEq)]
pub struct EditorBox {
    /// In points.
    pub place: Rect,
    /// Of the controls, which the text should share.
    pub magnification: f32,
    pub text: String,
    pub lines: Lines,
}

/// Lines of the editor's text, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lines {
    pub faulty: Option<usize>,
    /// For one frame: scroll to it.
    pub revealed: Option<usize>,
    /// For one frame: take the keyboard, and put the caret at its end.
    pub caret: Option<usize>,
}
