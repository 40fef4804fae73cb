//! The files that a model names, so that they can be gathered before it is read.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    /// The model cannot be read without it.
    Buffer,
    /// An MTL file, which names more.
    Materials,
    Texture,
    /// A kind of texture that Lightlab does not draw.
    Unused,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Named {
    /// As the model will ask for it.
    pub path: String,
    pub role: Role,
}

impl Named {
    /// Each path once, in its most important role. Addresses are left out, since none is ever fetched.
    pub fn distinct(mut all: Vec<Self>) -> Vec<Self> {
        all.retain(|named| !is_address(&named.path));
        all.sort_unstable();
        all.dedup_by(|later, earlier| later.path == earlier.path);
        all
    }
}

pub fn is_address(path: &str) -> bool {
    path.contains("://") && !path.starts_with("file:")
}
