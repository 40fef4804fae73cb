//! What the lab asks of the platform around it. Answers come back as `Event`s.

use crate::assets::Store;
use crate::errand::Worker;
use crate::error::Result;
use crate::scene::Scene;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    /// Kept work is erased after a week without a visit, as in Safari.
    pub forgets_work: bool,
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Saving {
    Scene,
    Picture,
    /// The students' copy of the scene.
    Handout,
    /// A class's marks, as CSV and as HTML.
    Table,
    Report,
}

impl Saving {
    /// By the numbers that a page and Java know them by.
    pub const ALL: [Self; 5] = [Self::Scene, Self::Picture, Self::Handout, Self::Table, Self::Report];
}

pub struct OpenedFile {
    pub path: String,
    /// `None` if it is on the disk.
    pub bytes: Option<Vec<u8>>,
}

/// A phone's ways to and from its other apps.
pub trait OtherApps {
    /// Opens the share sheet.
    fn send_text(&self, text: &str);
    fn send_file(&self, name: &str, bytes: &[u8]) -> Result<()>;
    /// Answered by `Event::Link` or `Event::Files`.
    fn open_clipboard(&self);
}

/// The defaults do nothing, which suits a platform without the ability.
#[allow(unused_variables)]
pub trait Host {
    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    fn copy(&self, text: &str) {}

    fn other_apps(&self) -> Option<&dyn OtherApps> {
        None
    }

    /// Whether the code that reads files and GLSL is here. If not, a page fetches the whole app, which takes over.
    fn has_tools(&self) -> bool {
        true
    }

    /// The user has asked the system for reduced motion. What moves by itself then waits for Play.
    fn prefers_stillness(&self) -> bool {
        false
    }

    /// What goes before the `#` of a shared link.
    fn web_address(&self) -> String {
        option_env!("LIGHTLAB_WEB_ADDRESS").unwrap_or_default().into()
    }

    /// Where opened files outlast the run.
    fn store(&self) -> Option<Arc<dyn Store>> {
        None
    }

    /// Answered by `Event::Files`, which has none if the user cancels.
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

    /// A page has these in place of threads.
    fn worker(&self) -> Option<Box<dyn Worker>> {
        None
    }

    /// Without threads, the job is done before this returns.
    fn in_background(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }
}
