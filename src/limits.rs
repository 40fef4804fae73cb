//! The stated limits. Past one, Lightlab refuses before it takes the memory.

use crate::error::{Kind, Result};
use std::ops::RangeInclusive;

const MEGABYTE: u64 = 1 << 20;

/// A scene file, a shader or a link.
pub const TEXT_BYTES: u64 = MEGABYTE;
/// The scene in a picture or a link, once unpacked: a scene file and the four shaders of a split view.
pub const CARRIED_SCENE_BYTES: u64 = 5 * TEXT_BYTES;
/// A model or an image file.
pub const FILE_BYTES: u64 = 512 * MEGABYTE;
/// All the files in a zip, or all that a model names.
pub const UNPACKED_BYTES: u64 = 1024 * MEGABYTE;
/// In a zip or a folder, or named by a model.
pub const FILES: usize = 10_000;
/// A zip, and those inside it.
pub const NESTED_ZIPS: usize = 3;
/// The opened files that are kept for history and drafts.
pub const STORE_BYTES: u64 = 1024 * MEGABYTE;
pub const TRIANGLES: usize = 10_000_000;
pub const IMAGE_PIXELS: u64 = 128_000_000;
/// Larger images are scaled down to this before they become maps.
pub const MAP_SIDE: u32 = 4096;
/// All of a model's maps together. A few small files could otherwise unpack into any amount of memory.
pub const MODEL_MAP_MEGAPIXELS: usize = 256;
/// Ear clipping takes quadratic time at worst, so this bounds what one face can cost.
pub const CONCAVE_CORNERS: usize = 10_000;
pub const PICTURE_SIDE: u32 = 8192;
pub const SEGMENTS: RangeInclusive<u32> = 4..=1024;
pub const SPHERES: u32 = 100_000;
pub const LIGHTS: usize = 4;
/// Objects beside the main one.
pub const PROPS: usize = 7;
/// Settings under `shader.inputs`, and the letters in the name of one.
pub const INPUT_SETTINGS: usize = 256;
pub const INPUT_NAME: usize = 200;
/// A lecturer's title and text, in characters, and the controls that they show.
pub const GUIDE_TITLE: usize = 100;
pub const GUIDE_TEXT: usize = 4000;
pub const GUIDE_CONTROLS: usize = 64;
/// The most operations that a marked shader may take for one vertex or pixel, with every loop at its limit.
pub const MARKED_WORK: u64 = 4_000_000;
/// How far `render --time` runs the springs.
pub const SECONDS: f64 = 3600.0;
/// Any coordinate, in either direction.
pub const COORDINATE: f32 = 1_000_000.0;

#[derive(Debug, thiserror::Error)]
pub enum SizeError {
    #[error("the file is empty")]
    Empty,
    #[error("larger than the limit of {} MB", .limit / MEGABYTE)]
    TooLarge { limit: u64 },
    #[error("more than the limit of {FILES} files")]
    TooManyFiles,
}

impl Kind for SizeError {}

pub fn check_bytes(size: u64, limit: u64) -> Result<()> {
    if size > limit {
        return Err(SizeError::TooLarge { limit }.into());
    }
    Ok(())
}
