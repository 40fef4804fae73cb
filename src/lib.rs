//! Lightlab, a pocket laboratory for real-time lighting. `docs/architecture.md` is the map.

pub mod app;
pub mod assets;
mod cache;
pub mod check;
#[cfg(feature = "desktop")]
pub mod cli;
pub mod color;
pub mod diagnose;
pub mod error;
pub mod exercises;
pub mod export;
pub mod geometry;
pub mod import;
pub mod limits;
pub mod open;
pub mod physics;
pub mod platform;
pub mod reference;
pub mod render;
pub mod scene;
pub mod shader;
pub mod stage;
mod ui;

pub use error::{Error, Result};
