//! The CPU renderer. It has the built-in lighting again in plain Rust, so that this and the GLSL can check each
//! other, and it runs the user's own shader.

mod backdrop;
mod bands;
pub mod custom;
mod holes;
pub mod lighting;
mod lit;
pub mod microfacet;
mod picture;
pub mod probe;
pub(crate) mod raster;
pub mod reflection;
mod relief;
pub mod shadows;
pub mod surface;
pub mod toon;
mod triangle;

pub use picture::{picture, picture_in};
