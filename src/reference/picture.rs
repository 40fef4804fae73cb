//! The reference picture. Bands of rows are drawn independently: first what each pixel sees, then its colour.

use super::raster::{FragmentSource, Item, Raster};
use crate::color::to_bytes;
use crate::error::{Kind, Result};
use crate::stage::{Eye, Lens, Side, Stage, DIFFERENCE_GAIN, WIRE_COLOR};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use std::ops::Range;

/// Even, so that no 2×2 block of pixels is split.
const BAND: u32 = 16;

#[derive(Debug, thiserror::Error)]
#[error("the CPU reference cannot run GLSL; use the GPU renderer")]
pub struct CannotRunGlsl;

impl Kind for CannotRunGlsl {}

/// The mean of `samples` passes, each shifted within the pixel. One pass samples the centres.
pub fn picture(stage: &Stage, lens: &Lens, samples: u32) -> Result<RgbaImage> {
    if stage.sides().any(Side::has_custom_shader) {
        return Err(CannotRunGlsl.within("shader"));
    }
    let width = lens.size.x;
    let divider = (stage.divider(lens) as u32).min(width);
    let columns = if stage.shows_difference() { [0..width, 0..width] } else { [0..divider, divider..width] };
    let layers =
        Vec::from_iter(stage.sides().zip(columns).map(|(side, columns)| Layer::new(side, lens, columns)));

    let mut picture = RgbaImage::new(width, lens.size.y);
    crate::parallel::for_each_chunk(&mut picture, (4 * width * BAND) as usize, |band, levels| {
        let mut sums = vec![0u16; levels.len()];
        let mut pass = vec![[0; 4]; levels.len() / 4];
        for offset in Lens::sample_offsets(samples) {
            layers[0].draw(band, offset, &mut pass, |_, color| color);
            match layers.get(1) {
                Some(right) if stage.shows_difference() => right.draw(band, offset, &mut pass, difference),
                Some(right) => right.draw(band, offset, &mut pass, |_, color| color),
                None => {}
            }
            sums.iter_mut().zip(pass.as_flattened()).for_each(|(sum, &level)| *sum += u16::from(level));
        }
        let share = (samples as f32).recip();
        levels.iter_mut().zip(sums).for_each(|(level, sum)| *level = (f32::from(sum) * share + 0.5) as u8);
    });
    Ok(picture)
}

fn difference(left: [u8; 4], right: [u8; 4]) -> [u8; 4] {
    let gap = |channel: usize| (f32::from(left[channel].abs_diff(right[channel])) * DIFFERENCE_GAIN) as u8;
    [gap(0), gap(1), gap(2), u8::MAX]
}

/// One side, with its items sorted into the bands that they touch.
struct Layer<'a> {
    side: &'a Side,
    raster: Raster<'a>,
    bands: Vec<Vec<Item>>,
    columns: Range<u32>,
    width: u32,
}

impl<'a> Layer<'a> {
    fn new(side: &'a Side, lens: &Lens, columns: Range<u32>) -> Self {
        let raster = Raster::new(side, Eye::new(&side.scene.camera, lens), side.depth_range());
        let mut bands = vec![Vec::new(); lens.size.y.div_ceil(BAND) as usize];
        raster.for_each_item(|item, [low, high]| {
            if high.x >= columns.start as f32 && low.x <= columns.end as f32 && high.y >= 0.0 {
                let [first, last] = [low.y, high.y].map(|y| (y / BAND as f32) as usize);
                bands.iter_mut().take(last.saturating_add(1)).skip(first).for_each(|band| band.push(item));
            }
        });
        Self { side, raster, bands, columns, width: lens.size.x }
    }

    /// `combine` takes what a pixel holds and this side's colour.
    fn draw(
        &self,
        band: usize,
        offset: Vec2,
        pixels: &mut [[u8; 4]],
        combine: impl Fn([u8; 4], [u8; 4]) -> [u8; 4],
    ) {
        let rows = pixels.len() as u32 / self.width;
        let origin = Vec2::new(0.5, (band as u32 * BAND) as f32 + 0.5) + offset;
        let seen = self.find_nearest(band, origin, rows);
        let background = to_bytes(self.side.scene.background);
        let mut source: Option<FragmentSource> = None;
        let blocks = (0..rows).step_by(2).flat_map(|y| {
            (self.columns.start & !1..self.columns.end).step_by(2).map(move |x| UVec2::new(x, y))
        });
        for block in blocks {
            let places = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| block + step);
            let centres = places.map(|place| origin + place.as_vec2());
            // Like a GPU, it takes the step of uv between pixels from the 2×2 block.
            let mut block_uvs: Option<(Item, [Vec2; 4])> = None;
            for (corner, place) in places.into_iter().enumerate() {
                if place.y >= rows || !self.columns.contains(&place.x) {
                    continue;
                }
                let index = (place.y * self.width + place.x) as usize;
                let color = seen[index].1.map_or(background, |item| {
                    source.take_if(|source| source.item != item);
                    let source = source.get_or_insert_with(|| self.raster.fragment_source(item));
                    if self.side.scene.view.wireframe && source.is_on_edge(centres[corner]) {
                        return to_bytes(WIRE_COLOR);
                    }
                    let (surface, at) = (source.surface, source.varyings(centres[corner]));
                    if !surface.variant.reads_maps() {
                        return to_bytes(surface.shade(&at, surface.uv(&at), [Vec2::ZERO; 2]).color);
                    }
                    block_uvs.take_if(|(owner, _)| *owner != item);
                    let uvs = || (item, centres.map(|centre| surface.uv(&source.varyings(centre))));
                    let (_, uvs) = *block_uvs.get_or_insert_with(uvs);
                    to_bytes(surface.shade(&at, uvs[corner], [uvs[3] - uvs[2], uvs[0] - uvs[2]]).color)
                });
                pixels[index] = combine(pixels[index], color);
            }
        }
    }

    /// The nearest item at each sample of a band, with its depth. `origin` is the band's first sample.
    fn find_nearest(&self, band: usize, origin: Vec2, rows: u32) -> Vec<(f32, Option<Item>)> {
        let mut seen = vec![(f32::INFINITY, None); (rows * self.width) as usize];
        for &item in &self.bands[band] {
            let Some([low, high]) = self.raster.bounds(item) else { continue };
            let first = (low - origin).ceil().as_uvec2().max(UVec2::new(self.columns.start, 0));
            let end = (high - origin + 1.0).as_uvec2().min(UVec2::new(self.columns.end, rows));
            if first.cmpge(end).any() {
                continue;
            }
            let figure = self.raster.figure(item);
            for y in first.y..end.y {
                for x in first.x..end.x {
                    let nearest = &mut seen[(y * self.width + x) as usize];
                    let depth = self.raster.depth(&figure, origin + Vec2::new(x as f32, y as f32));
                    if let Some(depth) = depth.filter(|&depth| depth < nearest.0) {
                        *nearest = (depth, Some(item));
                    }
                }
            }
        }
        seen
    }
}
