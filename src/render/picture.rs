//! Drawing offscreen and reading the result: in tiles, so that no device's size limit matters.

use super::Renderer;
use crate::error::Result;
use crate::gl::Target;
use crate::stage::{Lens, Side, Stage};
use glam::{UVec2, Vec2};
use image::RgbaImage;

const TILE: u32 = 2048;

impl Renderer {
    /// What one side draws at exactly this point of the picture, and then at the eight points a pixel from it.
    pub fn colors_at(&mut self, side: &Side, lens: &Lens, point: Vec2) -> Result<[[u8; 3]; 9]> {
        // Derivatives come from blocks of 2×2 pixels, and the point is at the top left of its own.
        let lens = lens.crop(point - 2.5, UVec2::splat(4));
        let target = self.take_target(lens.size)?;
        self.draw_alone(side, &lens, &target)?;
        let mut pixels = Vec::new();
        self.gl.read(lens.size, &mut pixels);
        self.offscreen = Some(target);
        Ok([6, 1, 2, 3, 5, 7, 9, 10, 11].map(|at| std::array::from_fn(|channel| pixels[4 * at + channel])))
    }

    fn take_target(&mut self, size: UVec2) -> Result<Target> {
        let kept = self.offscreen.take().filter(|target| target.size == size);
        kept.map_or_else(|| Target::new(&self.gl, size), Ok)
    }

    /// The mean of `samples` passes, each shifted within the pixel. One pass samples the centres.
    pub fn picture(&mut self, stage: &Stage, lens: &Lens, samples: u32) -> Result<RgbaImage> {
        let tile = lens.size.min(UVec2::splat(TILE.min(self.gl.device.target_side()).max(1)));
        let target = self.take_target(tile)?;
        let mut picture = RgbaImage::new(lens.size.x, lens.size.y);
        let (mut pass, mut sums) = (Vec::new(), Vec::<u16>::new());
        let starts = |axis: usize| (0..lens.size[axis]).step_by(tile[axis] as usize);
        for corner in starts(1).flat_map(|y| starts(0).map(move |x| UVec2::new(x, y))) {
            let size = tile.min(lens.size - corner);
            sums.clear();
            sums.resize(if samples > 1 { 4 * (size.x * size.y) as usize } else { 0 }, 0);
            for offset in Lens::sample_offsets(samples) {
                let shifted = lens.crop(corner.as_vec2() + offset, size);
                self.draw(stage, &shifted, size.y, Some(&target), self.dialect(false))?;
                self.gl.read(size, &mut pass);
                sums.iter_mut().zip(&pass).for_each(|(sum, &level)| *sum += u16::from(level));
            }
            let share = (samples as f32).recip();
            pass.iter_mut()
                .zip(&sums)
                .for_each(|(level, &sum)| *level = (f32::from(sum) * share + 0.5) as u8);
            let pixels: &mut [u8] = &mut picture;
            for (y, row) in (corner.y..).zip(pass.chunks(4 * size.x as usize).rev()) {
                pixels[4 * (y as usize * lens.size.x as usize + corner.x as usize)..][..row.len()]
                    .copy_from_slice(row);
            }
        }
        self.offscreen = Some(target);
        Ok(picture)
    }
}
