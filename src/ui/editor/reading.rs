//! What the editor remembers while it shows the shader's values.

use crate::ui::viewport::Overlay;

#[derive(Default)]
pub struct Reading {
    pub overlay: Overlay,
    /// On a touch screen: a tap on the code is for typing, and not for choosing a value.
    pub is_typing: bool,
    pub seen_caret: Option<usize>,
    /// The time of the last frame that worked on the picture. A frame may have several passes.
    pub worked_at: Option<f64>,
}
