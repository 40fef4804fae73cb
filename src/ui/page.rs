//! Which page the main panel shows.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Page {
    #[default]
    Lesson,
    Lessons,
    Settings,
    Shader,
    Open,
    Share,
    Check,
    More,
    Teach,
    /// A lecturer's title and text.
    Words,
    Marks,
}
