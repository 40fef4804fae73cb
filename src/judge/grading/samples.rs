//! Small pictures as text: one PNG with them all from top to bottom, in base64.

use crate::import;
use base64::prelude::{Engine, BASE64_URL_SAFE_NO_PAD as BASE64};
use glam::IVec3;
use std::sync::Arc;

/// Of a picture, in pixels.
pub const SIDE: u32 = 28;
/// Far more than any whole PNG of them takes.
const MOST_CHARACTERS: usize = 100_000;

/// Levels, from 0 to 255.
pub type Picture = Arc<[IVec3]>;

pub fn levels(picture: &image::RgbaImage) -> Picture {
    picture.pixels().map(|pixel| IVec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into())).collect()
}

pub fn encode(pictures: &[Picture]) -> String {
    let levels = pictures.iter().flat_map(|picture| picture.iter()).flat_map(IVec3::to_array);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIDE, SIDE * pictures.len() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    let write = |mut writer: png::Writer<_>| {
        writer.write_image_data(&Vec::from_iter(levels.map(|level| level as u8)))
    };
    encoder.write_header().and_then(write).expect("the pictures have that size, and memory takes any bytes");
    BASE64.encode(bytes)
}

/// `None` unless the text holds so many pictures.
pub fn decode(text: &str, count: usize) -> Option<Vec<Picture>> {
    let bytes = BASE64.decode(text).ok().filter(|_| text.len() <= MOST_CHARACTERS)?;
    let size = png::Decoder::new(std::io::Cursor::new(&bytes)).read_header_info().ok()?.size();
    let all = levels(&(size == (SIDE, SIDE * count as u32)).then(|| import::picture(&bytes).ok())??);
    Some(all.chunks((SIDE * SIDE) as usize).map(Picture::from).collect())
}
