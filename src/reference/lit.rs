//! A side under the Rust lighting: first what each pixel of a band sees, then its colour.

use super::bands::{first_sample, samples_within, Bands, Item};
use super::raster::{FragmentSource, Raster};
use crate::color::to_bytes;
use crate::stage::{Eye, Lens, Side, WIRE_COLOR};
use glam::{UVec2, Vec2, Vec4};
use std::ops::Range;

/// One side, with its items sorted into the bands that they touch.
pub struct Layer<'a> {
    side: &'a Side,
    raster: Raster<'a>,
    bands: Bands,
    columns: Range<u32>,
    width: u32,
}

impl<'a> Layer<'a> {
    pub fn new(side: &'a Side, lens: &Lens, columns: Range<u32>) -> Self {
        let raster = Raster::new(side, Eye::new(&side.scene.camera, lens), side.depth_range());
        let mut bands = Bands::new(lens.size.y, &columns);
        raster.for_each_item(|item, bounds| bands.add(item, bounds));
        Self { side, raster, bands, columns, width: lens.size.x }
    }

    /// Fills its own columns of a band's pixels.
    pub fn draw(&self, band: usize, offset: Vec2, pixels: &mut [[u8; 4]]) {
        let rows = pixels.len() as u32 / self.width;
        let origin = first_sample(band, offset);
        let seen = self.find_nearest(band, origin, rows);
        let mut source: Option<FragmentSource> = None;
        let blocks = (0..rows).step_by(2).flat_map(|y| {
            (self.columns.start & !1..self.columns.end).step_by(2).map(move |x| UVec2::new(x, y))
        });
        for block in blocks {
            let places = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| block + step);
            let centres = places.map(|place| origin + place.as_vec2());
            // Like a GPU, it takes the step of uv between pixels from the 2×2 block.
            let mut block_uvs: Option<(Item, [Vec4; 4])> = None;
            for (corner, place) in places.into_iter().enumerate() {
                if place.y >= rows || !self.columns.contains(&place.x) {
                    continue;
                }
                let index = (place.y * self.width + place.x) as usize;
                pixels[index] = seen[index].1.map_or_else(
                    || to_bytes(self.raster.background(centres[corner])),
                    |item| {
                        source.take_if(|source| source.item != item);
                        let source = source.get_or_insert_with(|| self.raster.fragment_source(item));
                        if self.side.scene.view.wireframe && source.is_on_edge(centres[corner]) {
                            return to_bytes(WIRE_COLOR);
                        }
                        let (surface, at) = (source.surface, source.varyings(centres[corner]));
                        if !surface.variant.reads_maps() {
                            return to_bytes(surface.color(&at, surface.uv(&at), [Vec4::ZERO; 2]));
                        }
                        block_uvs.take_if(|(owner, _)| *owner != item);
                        let uvs = || (item, centres.map(|centre| surface.uv(&source.varyings(centre))));
                        let (_, uvs) = *block_uvs.get_or_insert_with(uvs);
                        to_bytes(surface.color(&at, uvs[corner], [uvs[3] - uvs[2], uvs[0] - uvs[2]]))
                    },
                );
            }
        }
    }

    /// The nearest item at each sample of a band, with its depth. `origin` is the band's first sample.
    fn find_nearest(&self, band: usize, origin: Vec2, rows: u32) -> Vec<(f32, Option<Item>)> {
        let mut seen = vec![(f32::INFINITY, None); (rows * self.width) as usize];
        for &item in self.bands.items(band) {
            let within = |bounds| samples_within(bounds, origin, &self.columns, rows);
            let Some([first, end]) = self.raster.bounds(item).and_then(within) else { continue };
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
