//! Images, models and generated maps: bytes in, data out.

mod model;
mod texture;

pub use model::{Maps, Model, Part};
pub use texture::Texture;
