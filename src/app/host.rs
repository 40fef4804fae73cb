//! What the app asks of the platform around it. Answers come back as `Event`s.

use crate::error::Result;
use crate::scene::Scene;
use egui::{CursorIcon, Margin, Rect};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    /// Files can be opened and saved, and edited shaders kept.
    pub files: bool,
    /// The scene alone is shown, for a frame in someone's page.
    pub embedded: bool,
    /// Even so, its lamps and its divider are shown and can be dragged.
    pub embeds_handles: bool,
}

impl Abilities {
    pub fn shows_handles(self) -> bool {
        !self.embedded || self.embeds_handles
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Saving {
    Scene,
    Picture,
}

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

/// The defaults do nothing, which suits a platform without the ability.
#[allow(unused_variables)]
pub trait Host {
    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    fn pixels_per_point(&self) -> f32 {
        miniquad::window::dpi_scale()
    }

    fn insets(&self) -> Margin {
        Margin::ZERO
    }

    /// An event has asked for a frame, and the window must not sleep before it is drawn.
    fn unblock(&self) {}

    fn set_cursor(&self, icon: CursorIcon) {}

    fn copy(&self, text: &str) {}

    fn paste(&self) -> Option<String> {
        None
    }

    /// What goes before the `#` of a shared link.
    fn web_address(&self) -> String {
        option_env!("LIGHTLAB_WEB_ADDRESS").unwrap_or_default().into()
    }

    /// The files that were just dropped on the window.
    fn dropped_paths(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Answered by `Event::Files`.
    fn pick_files(&self) {}

    /// Answered by `Event::SaveAs`, which leads to `write`.
    fn pick_destination(&self, saving: Saving, suggested_name: &str) {}

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        Ok(())
    }

    /// The scene on screen has changed. `is_another` if it was opened, rather than adjusted.
    fn scene_changed(&self, scene: &Scene, is_another: bool) {}

    /// Answered by `Event::FileChanged` whenever one of them is saved.
    fn watch(&self, paths: Vec<String>) {}

    /// Edited shaders that earlier runs kept: each one's name, and its scene as TOML.
    fn drafts(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// `None` deletes it.
    fn keep_draft(&self, name: &str, toml: Option<&str>) -> Result<()> {
        Ok(())
    }

    /// Called every frame on a page, which lays its own text box there. What the user types comes back as `Event::ShaderText`.
    fn place_editor(&self, editor: Option<&EditorBox>) {}

    /// Without threads, the job is done before this returns.
    fn in_background(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }

    /// Back was pressed with nothing left to close.
    fn leave(&self) {}
}
