//! Draws one side with the user's shader, a tile of a band at a time.

use super::batch::Batch;
use super::canvas::{Canvas, Fragment, WORK_OF_A_STEP};
use super::pipeline::{Floats, Pipeline};
use super::placing::{Placing, Watch};
use crate::color::to_bytes;
use crate::error::Result;
use crate::glsl::run::Options;
use crate::reference::backdrop::Background;
use crate::reference::bands::{first_sample, samples_within, Bands, Item, BAND};
use crate::stage::{Lens, Side};
use glam::Vec2;
use std::ops::Range;

pub struct Layer {
    pub pipeline: Pipeline,
    vertex_options: Options,
    background: Background,
    placings: Vec<Placing>,
    bands: Bands,
    columns: Range<u32>,
    /// The next to be sorted into the bands.
    unsorted: Item,
}

/// Some columns of a band, each pixel sampled `offset` from its centre.
pub struct Tile {
    pub band: usize,
    pub columns: Range<u32>,
    pub offset: Vec2,
}

impl Layer {
    /// It cannot draw until `prepare` has finished.
    pub(super) fn new(pipeline: Pipeline, vertex_options: Options, columns: Range<u32>) -> Self {
        let (bands, unsorted) = (Bands::new(pipeline.lens.size.y, &columns), Item { piece: 0, index: 0 });
        let background = Background::new(&pipeline.side, pipeline.eye);
        Self { pipeline, vertex_options, background, placings: Vec::new(), bands, columns, unsorted }
    }

    pub fn ready(side: &Side, lens: &Lens, columns: Range<u32>, floats: Floats) -> Result<Self> {
        let options = floats.options(Options::default());
        let mut layer = Self::new(Pipeline::new(side, lens, options)?, options[0], columns);
        while !layer.is_ready() {
            layer.prepare(usize::MAX, &mut |_, _, _| {})?;
        }
        Ok(layer)
    }

    pub(super) fn is_ready(&self) -> bool {
        self.unsorted.piece as usize == self.pipeline.pieces.len()
    }

    /// Places vertices or sorts triangles into bands, for about so much work at most, and gives how much it did.
    pub(super) fn prepare(&mut self, work: usize, watch: Watch) -> Result<usize> {
        let (pipeline, Item { piece, index: first }) = (&self.pipeline, self.unsorted);
        if self.placings.len() == piece as usize {
            self.placings.push(Placing::new(pipeline, piece as usize, self.vertex_options)?);
        }
        let (placing, count) = (&mut self.placings[piece as usize], pipeline.triangle_count(piece as usize));
        if !placing.is_done(pipeline) {
            return placing.advance(pipeline, work, watch);
        }
        let end = (first as usize + work / WORK_OF_A_STEP + 1).min(count as usize) as u32;
        for index in first..end {
            if let Some(bounds) = placing.corners(pipeline, index).bounds() {
                self.bands.add(Item { piece, index }, bounds);
            }
        }
        self.unsorted =
            if end < count { Item { piece, index: end } } else { Item { piece: piece + 1, index: 0 } };
        Ok((end - first) as usize * WORK_OF_A_STEP)
    }

    /// Fills its own columns of a band's pixels.
    pub fn draw(&self, band: usize, offset: Vec2, pixels: &mut [[u8; 4]]) -> Result<()> {
        for (y, row) in pixels.chunks_mut(self.pipeline.lens.size.x as usize).enumerate() {
            for x in self.columns.clone() {
                let sample = first_sample(band, offset) + Vec2::new(x as f32, y as f32);
                row[x as usize] = to_bytes(self.background.at(&self.pipeline.side, sample));
            }
        }
        let tile = Tile { band, columns: self.columns.clone(), offset };
        let mut show = |batch: &Batch, shown: &[Fragment]| {
            shown.iter().for_each(|fragment| pixels[fragment.pixel] = fragment.color(batch));
        };
        self.shade(&tile, &mut show).map(drop)
    }

    /// Runs the shaders for what a tile sees, and gives the work done. `show` gets each batch.
    pub(super) fn shade(&self, tile: &Tile, show: &mut dyn FnMut(&Batch, &[Fragment])) -> Result<usize> {
        let size = self.pipeline.lens.size;
        let rows = BAND.min(size.y - tile.band as u32 * BAND);
        let mut canvas = Canvas::new(size, rows, first_sample(tile.band, tile.offset), show);
        canvas.work = self.bands.items(tile.band).len() * WORK_OF_A_STEP;
        let within = |item: Item| {
            let corners = self.placings[item.piece as usize].corners(&self.pipeline, item.index);
            let area =
                samples_within(corners.bounds()?, first_sample(tile.band, tile.offset), &tile.columns, rows)?;
            Some((area, corners.face()))
        };
        // Unless the shader may discard, only the nearest triangle at each pixel has to be shaded.
        let is_opaque = !self.pipeline.pieces.iter().any(|(_, programs)| programs.fragment.may_discard());
        let mut items = self.bands.items(tile.band).to_vec();
        let nearest = is_opaque.then(|| canvas.keep_nearest(&mut items, &within));

        for of_piece in items.chunk_by(|a, b| a.piece == b.piece) {
            let mut batch = Batch::new(&self.pipeline, of_piece[0].piece as usize, usize::MAX);
            for &item in of_piece {
                let Some((area, face)) = within(item) else { continue };
                canvas.add(&mut batch, item, area, &face, nearest.as_deref())?;
            }
            canvas.flush(&mut batch)?;
            canvas.work = canvas.work.saturating_add(batch.work());
        }
        Ok(canvas.work)
    }
}
