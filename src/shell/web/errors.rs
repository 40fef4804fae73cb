//! What a page may fail at.

use crate::error::{Blame, Kind};

#[derive(Debug, thiserror::Error)]
pub enum PageError {
    #[error("this browser's storage is full or switched off")]
    NoStorage,
    #[error("this browser's storage is full or switched off")]
    NoRoom,
    /// In the words of the page's own script.
    #[error("{0}")]
    Script(String),
}

impl Kind for PageError {
    fn blame(&self) -> Blame {
        Blame::Job
    }
}
