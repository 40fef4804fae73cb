//! Files as content, and the maps and models that are made from it, each only once.

mod decoded;
mod entry;
mod errors;
mod files;
mod finding;
mod generated;
mod geometry;
mod making;
mod names;
mod packing;
mod shader_files;
mod surroundings;
mod taking;

pub use decoded::Assets;
pub use entry::{Bytes, Entry};
pub use errors::FileError;
pub use files::{content_id, Files, Store};
pub use finding::{is_outside, Shelf, Wanted};
pub use geometry::{Geometry, Piece};
pub use names::folder_of;
pub use packing::pack;
pub use shader_files::stage_of;
pub use surroundings::Cube;

pub use crate::import::{Channels, Finish, Maps, Model, Part, Texture};
pub use crate::scene::file_name;
