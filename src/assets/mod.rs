//! Maps and models as the renderers use them, and the store that makes each only once.

mod files;
mod generated;
mod geometry;
mod store;

pub use files::{file_name, same_file_name, FileError, Files};
pub use geometry::{Geometry, Piece};

pub use crate::import::{Channels, Maps, Model, Part, Texture};
pub use store::{Assets, Progress};
