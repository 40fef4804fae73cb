//! A picture is drawn in independent bands of rows, so that the memory for drawing does not grow with its area.

use crate::error::{OutOfMemory, Result};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use std::ops::Range;

/// Rows in a band. Even, so that no 2×2 block of pixels is split.
pub const BAND: u32 = 16;

/// A triangle of a piece, or a sphere on a spring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    pub piece: u32,
    pub index: u32,
}

/// For each band, the items that may touch it within some columns, in the order of drawing.
pub struct Bands {
    lists: Vec<Vec<Item>>,
    columns: Range<f32>,
}

impl Bands {
    pub fn new(rows: u32, columns: &Range<u32>) -> Self {
        let lists = vec![Vec::new(); rows.div_ceil(BAND) as usize];
        Self { lists, columns: columns.start as f32..columns.end as f32 }
    }

    pub fn add(&mut self, item: Item, [low, high]: [Vec2; 2]) {
        if high.x >= self.columns.start && low.x <= self.columns.end && high.y >= 0.0 {
            let [first, last] = [low.y, high.y].map(|y| (y / BAND as f32) as usize);
            self.lists.iter_mut().take(last.saturating_add(1)).skip(first).for_each(|list| list.push(item));
        }
    }

    pub fn items(&self, band: usize) -> &[Item] {
        &self.lists[band]
    }
}

/// A clear picture, if there is memory for it.
pub fn blank(size: UVec2) -> Result<RgbaImage> {
    let (mut levels, count) = (Vec::new(), 4 * size.x as usize * size.y as usize);
    levels.try_reserve_exact(count).map_err(|_| OutOfMemory)?;
    levels.resize(count, 0);
    Ok(RgbaImage::from_raw(size.x, size.y, levels).ok_or(OutOfMemory)?)
}

/// Where a band's top left pixel is sampled, `offset` from its centre.
pub fn first_sample(band: usize, offset: Vec2) -> Vec2 {
    Vec2::new(0.5, (band as u32 * BAND) as f32 + 0.5) + offset
}

/// The first of a band's pixels whose samples lie in a box, and the one past the last.
#[inline]
pub fn samples_within(
    [low, high]: [Vec2; 2],
    origin: Vec2,
    columns: &Range<u32>,
    rows: u32,
) -> Option<[UVec2; 2]> {
    let first = (low - origin).ceil().as_uvec2().max(UVec2::new(columns.start, 0));
    let end = (high - origin + 1.0).as_uvec2().min(UVec2::new(columns.end, rows));
    first.cmplt(end).all().then_some([first, end])
}
