//! The CPU renderer. It has the built-in lighting again in plain Rust, so that this and the GLSL can check each
//! other, and it runs the user's own shader.

mod bands;
pub mod custom;
pub mod lighting;
mod lit;
mod picture;
pub mod probe;
pub(crate) mod raster;
pub mod surface;
mod triangle;

pub use picture::{picture, picture_in};
