//! Why a file cannot be had.

use crate::error::{Blame, Kind};
use crate::limits;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("nothing is fetched from the network: save the file first")]
    IsAddress,
    #[error("no such file")]
    Missing,
    #[error("the file of that name is not the one that the scene was saved with")]
    Differs,
    #[error("it needs {}, which cannot be found", .0.join(", "))]
    Needs(Vec<String>),
    #[error("not a file")]
    NotAFile,
    #[error("{0}")]
    Unreadable(std::io::Error),

    #[error("the store is full, at {} MB", limits::STORE_BYTES >> 20)]
    StoreFull,
}

impl From<std::io::Error> for FileError {
    fn from(cause: std::io::Error) -> Self {
        match cause.kind() {
            std::io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(cause),
        }
    }
}

impl Kind for FileError {
    fn blame(&self) -> Blame {
        match self {
            Self::StoreFull => Blame::Job,
            _ => Blame::Input,
        }
    }
}
