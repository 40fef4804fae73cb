//! Lightlab, a pocket laboratory for real-time lighting. `docs/architecture.md` is the map, and gives the
//! order in which these modules may import one another.

pub mod app;
pub mod assets;
mod cache;
pub mod color;
pub mod errand;
pub mod error;
mod features;
pub mod geometry;
#[allow(unsafe_code)]
pub mod gl;
pub mod glsl;
pub mod import;
pub mod judge;
pub mod lab;
pub mod limits;
mod parallel;
pub mod physics;
pub mod reference;
pub mod render;
pub mod sampler;
pub mod scene;
pub mod shader;
#[allow(unsafe_code)]
pub mod shell;
pub mod stage;
mod ui;

pub use error::{Error, Result};
