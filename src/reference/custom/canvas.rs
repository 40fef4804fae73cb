//! Cuts triangles into quads, and keeps the nearest of the pixels that are not discarded.

use super::batch::Batch;
use super::quad::{Face, LANES};
use crate::color::to_bytes;
use crate::error::Result;
use crate::reference::bands::Item;
use crate::stage::WIRE_COLOR;
use glam::{IVec2, UVec2, Vec2};

/// Finding where a triangle lies, or what a pixel sees, takes about as long as this much of the machine's work.
pub const WORK_OF_A_STEP: usize = 100;

/// A lane of a batch that a pixel shows, unless something nearer comes later.
#[derive(Clone, Copy)]
pub struct Fragment {
    pub lane: usize,
    /// Counted from the start of the band.
    pub pixel: usize,
    pub is_wire: bool,
    depth: f32,
}

impl Fragment {
    pub fn color(&self, batch: &Batch) -> [u8; 4] {
        to_bytes(if self.is_wire { WIRE_COLOR } else { batch.fragment.color(self.lane).truncate() })
    }
}

/// The first pixel of a box within a band, and the one past its last.
type Area = [UVec2; 2];

/// One band while it is drawn.
pub struct Canvas<'a> {
    size: UVec2,
    origin: Vec2,
    depths: Vec<f32>,
    waiting: Vec<Fragment>,
    pub work: usize,
    show: &'a mut dyn FnMut(&Batch, &[Fragment]),
}

impl<'a> Canvas<'a> {
    /// Of so many rows of a picture of this size, whose first pixel is sampled at `origin`.
    pub fn new(size: UVec2, rows: u32, origin: Vec2, show: &'a mut dyn FnMut(&Batch, &[Fragment])) -> Self {
        Self { size, origin, depths: vec![1.0; (rows * size.x) as usize], waiting: Vec::new(), work: 0, show }
    }

    /// Gives the nearest item at each pixel, and drops the items that are nearest at none.
    pub fn keep_nearest(
        &mut self,
        items: &mut Vec<Item>,
        within: &dyn Fn(Item) -> Option<(Area, Face)>,
    ) -> Vec<Item> {
        let mut nearest = vec![usize::MAX; self.depths.len()];
        let mut depths = self.depths.clone();
        for (number, &item) in items.iter().enumerate() {
            let Some(([first, end], face)) = within(item) else { continue };
            for y in first.y..end.y {
                for x in first.x..end.x {
                    let pixel = (y * self.size.x + x) as usize;
                    let depth = face.depth(self.origin + Vec2::new(x as f32, y as f32));
                    if let Some(depth) = depth.filter(|&depth| depth < depths[pixel]) {
                        (depths[pixel], nearest[pixel]) = (depth, number);
                    }
                }
            }
        }
        let mut is_seen = vec![false; items.len()];
        let owner = |number: usize| {
            is_seen.get_mut(number).into_iter().for_each(|is_seen| *is_seen = true);
            items.get(number).copied().unwrap_or(Item { piece: u32::MAX, index: 0 })
        };
        let owners = nearest.into_iter().map(owner).collect();
        let mut is_seen = is_seen.into_iter();
        items.retain(|_| is_seen.next() == Some(true));
        owners
    }

    /// Puts a triangle's visible quads into the batch.
    pub fn add(
        &mut self,
        batch: &mut Batch,
        item: Item,
        area: Area,
        face: &Face,
        nearest: Option<&[Item]>,
    ) -> Result<()> {
        let [first, end] = area.map(|corner| corner.as_ivec2());
        let has_wires = batch.pipeline.side.scene.view.wireframe
            && !batch.pipeline.side.piece(batch.pipeline.draw(batch.piece)).1.springs;
        // A GPU counts its quads from the bottom row.
        let top = first.y - (first.y + self.size.y as i32) % 2;
        for y in (top..end.y).step_by(2) {
            for x in (first.x & !1..end.x).step_by(2) {
                let (corner, before) = (IVec2::new(x, y), self.waiting.len());
                for (lane, step) in (4 * batch.quads.len()..).zip(LANES) {
                    let place = corner + step.as_ivec2();
                    if place.cmplt(first).any() || place.cmpge(end).any() {
                        continue;
                    }
                    let pixel = (place.y * self.size.x as i32 + place.x) as usize;
                    let sample = self.origin + place.as_vec2();
                    let depth = match nearest {
                        Some(nearest) => (nearest[pixel] == item).then_some(0.0),
                        None => face.depth(sample).filter(|&depth| depth < self.depths[pixel]),
                    };
                    let Some(depth) = depth else { continue };
                    let is_wire = has_wires && face.triangle.is_on_edge(sample);
                    self.waiting.push(Fragment { lane, pixel, is_wire, depth });
                }
                if self.waiting.len() > before {
                    batch.quads.push(face.quad(item.index, self.origin + corner.as_vec2(), self.size.y));
                }
                if batch.is_full() {
                    self.flush(batch)?;
                }
            }
        }
        Ok(())
    }

    pub fn flush(&mut self, batch: &mut Batch) -> Result<()> {
        if batch.quads.is_empty() {
            return Ok(());
        }
        batch.shade(self.waiting.iter().map(|fragment| fragment.lane))?;
        self.work += self.waiting.len() * WORK_OF_A_STEP;
        self.waiting.retain(|&Fragment { lane, pixel, is_wire, depth }| {
            let is_shown = depth < self.depths[pixel] && (is_wire || !batch.fragment.is_discarded(lane));
            if is_shown {
                self.depths[pixel] = depth;
            }
            is_shown
        });
        (self.show)(batch, &self.waiting);
        self.waiting.clear();
        batch.quads.clear();
        Ok(())
    }
}
