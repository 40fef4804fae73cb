//! Errors. Each module names its own in a type that is a `Kind`; `Error` carries one up, and notes where it arose.

use serde::{Deserialize, Serialize};
use std::any::Any;
use std::fmt::{self, Display};
use std::sync::Arc;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Blame {
    /// Something that the user gave us is wrong.
    Input,
    /// The input is fine, but this machine could not do the job, or the verdict is negative.
    Job,
}

/// What went wrong. Its `Display` is the sentence for the user, which no code reads.
pub trait Kind: Display + Any + Send + Sync + Sized {
    fn blame(&self) -> Blame {
        Blame::Input
    }

    /// Help that may be left out where there is little room.
    fn footnote(&self) -> Option<String> {
        None
    }

    /// As an error that arose in this file, key or line.
    fn within(self, place: impl Display) -> Error {
        Error::from(self).within(place)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Error(Box<Details>);

#[derive(Clone, Serialize, Deserialize)]
struct Details {
    /// It does not come along from a worker.
    #[serde(skip)]
    kind: Option<Arc<dyn Any + Send + Sync>>,
    blame: Blame,
    /// The innermost first.
    places: Vec<String>,
    /// Worded at once, so that a page's first download needs no code to word a file's errors.
    cause: String,
    footnote: Option<String>,
}

impl<K: Kind> From<K> for Error {
    fn from(kind: K) -> Self {
        let (blame, cause, footnote) = (kind.blame(), kind.to_string(), kind.footnote());
        Self(Box::new(Details { kind: Some(Arc::new(kind)), blame, places: Vec::new(), cause, footnote }))
    }
}

impl Error {
    /// What went wrong, if it is of this type.
    pub fn kind<K: Kind>(&self) -> Option<&K> {
        self.0.kind.as_ref()?.downcast_ref()
    }

    pub fn blame(&self) -> Blame {
        self.0.blame
    }

    /// Notes the file, key or line in which it arose.
    pub fn within(mut self, place: impl Display) -> Self {
        self.0.places.push(place.to_string());
        self
    }

    /// The places and the cause, without the footnote.
    pub fn sentence(&self) -> String {
        self.0.places.iter().fold(self.0.cause.clone(), |inner, place| format!("{place}: {inner}"))
    }

    pub fn footnote(&self) -> Option<&str> {
        self.0.footnote.as_deref()
    }
}

impl Display for Error {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        to.write_str(&self.sentence())?;
        self.footnote().map_or(Ok(()), |footnote| write!(to, " ({footnote})"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, to)
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.blame(), self.to_string()) == (other.blame(), other.to_string())
    }
}

impl std::error::Error for Error {}

/// A phone or a browser may have less memory than the limits allow.
#[derive(Debug, thiserror::Error)]
#[error("there is not enough memory for it on this device")]
pub struct OutOfMemory;

impl Kind for OutOfMemory {
    fn blame(&self) -> Blame {
        Blame::Job
    }
}

/// Writing to a file or a stream broke off.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WriteFailed(#[from] pub std::io::Error);

impl Kind for WriteFailed {
    fn blame(&self) -> Blame {
        Blame::Job
    }
}
