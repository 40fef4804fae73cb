//! The start of a lecturer's exercise, which the scene carries however far the student has gone from it.

use super::{Edits, Scene, SceneError, Source};
use crate::error::{Kind, Result};

impl Scene {
    /// The lecturer's exercise as it was handed out. It has this scene's files, which `guide.start` does not name.
    pub fn handed_out(&self) -> Result<Self> {
        let read = Edits::from_toml_text(&self.guide.start).and_then(|edits| edits.build());
        let mut start =
            Self { guide: self.guide.clone(), ..read.map_err(|error| error.within("guide.start"))? };
        if let Some(file) = start.files().first() {
            return Err(SceneError::FileInLink(super::excerpt(file)).within("guide.start"));
        }
        for (key, file) in self.keyed_files().into_iter().filter(|(key, _)| !key.contains("shader.")) {
            if start.source(&key) == Source::None && (start.is_split() || !key.starts_with("compare.")) {
                start.set_source(&key, Source::File(file));
            }
        }
        Ok(start)
    }
}
