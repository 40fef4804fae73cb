//! The lighting again, in plain Rust, so that it and the GLSL can check each other.
//! It draws everything but the user's own shader.

pub mod lighting;
mod picture;
pub mod probe;
pub(crate) mod raster;
pub mod surface;

pub use picture::picture;
