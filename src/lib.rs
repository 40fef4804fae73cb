//! Lightlab, a pocket laboratory for real-time lighting. `docs/architecture.md` is the map.

pub mod assets;
pub mod error;
pub mod geometry;
pub mod import;
pub mod limits;
