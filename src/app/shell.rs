//! What the window asks of the platform around it, besides what the lab does.

use crate::lab::Host;
use crate::ui::EditorBox;
use egui::{CursorIcon, Margin};
use std::path::PathBuf;

/// The defaults do nothing, which suits a platform without the ability.
#[allow(unused_variables)]
pub trait Shell: Host {
    fn pixels_per_point(&self) -> f32 {
        miniquad::window::dpi_scale()
    }

    fn insets(&self) -> Margin {
        Margin::ZERO
    }

    /// An event has asked for a frame, and the window must not sleep before it is drawn.
    fn unblock(&self) {}

    fn set_cursor(&self, icon: CursorIcon) {}

    fn paste(&self) -> Option<String> {
        None
    }

    /// The files that were just dropped on the window.
    fn dropped_paths(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Called every frame on a page, which lays its own text box there. What the user types comes back as `Event::ShaderText`.
    fn place_editor(&self, editor: Option<&EditorBox>) {}

    /// Back was pressed with nothing left to close.
    fn leave(&self) {}
}
