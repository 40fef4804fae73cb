//! Maps and models as the renderers use them, and the store that makes each only once.

mod files;
mod generated;
mod geometry;
mod model;
mod store;
mod texture;

pub use files::{file_name, same_file_name, Files};
pub use geometry::{Geometry, Piece};
pub use model::{Maps, Model, Part};
pub use store::{Assets, Progress};
pub use texture::{Channels, Texture};
