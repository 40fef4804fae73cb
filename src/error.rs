//! The one error type: a sentence for the user, and whose fault it is.

use std::fmt::Display;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// Something that the user gave us is wrong.
    #[error("{0}")]
    Input(String),
    /// The input is fine, but this machine could not do the job.
    #[error("{0}")]
    Failed(String),
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    pub fn failed(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }

    /// Puts the file or key in which the error arose before the message.
    pub fn within(self, place: impl Display) -> Self {
        match self {
            Self::Input(cause) => Self::Input(format!("{place}: {cause}")),
            Self::Failed(cause) => Self::Failed(format!("{place}: {cause}")),
        }
    }
}
