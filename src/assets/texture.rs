//! A map as both renderers sample it: power-of-two sides, repeating, with mipmaps.

use crate::limits;
use glam::{Vec2, Vec3};
use image::{imageops, Rgba, RgbaImage};

#[derive(Debug)]
pub struct Texture {
    /// From full size down to 1×1.
    levels: Vec<RgbaImage>,
}

/// The fewest that hold a map exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Channels {
    Grey,
    Rgb,
    Rgba,
}

impl Texture {
    /// WebGL1 repeats and mipmaps only power-of-two images, so every platform gets one.
    pub fn new(image: RgbaImage) -> Self {
        let [width, height] =
            [image.width(), image.height()].map(|side| side.next_power_of_two().min(limits::MAP_SIDE));
        let mut levels = vec![if image.dimensions() == (width, height) {
            image
        } else {
            imageops::resize(&image, width, height, imageops::FilterType::Triangle)
        }];
        while let Some(last) = levels.last().filter(|level| level.dimensions() != (1, 1)) {
            levels.push(halved(last));
        }
        Self { levels }
    }

    pub fn levels(&self) -> &[RgbaImage] {
        &self.levels
    }

    pub fn channels(&self) -> Channels {
        let texels: &[[u8; 4]] = bytemuck::cast_slice(self.levels[0].as_raw());
        let (mut alpha, mut tint) = (u8::MAX, 0);
        for &[r, g, b, a] in texels {
            alpha &= a;
            tint |= (r ^ g) | (g ^ b);
        }
        match (alpha, tint) {
            (u8::MAX, 0) => Channels::Grey,
            (u8::MAX, _) => Channels::Rgb,
            _ => Channels::Rgba,
        }
    }

    /// Trilinear. `footprint` is how far `uv` moves from one pixel to the next, across and down.
    pub fn sample(&self, uv: Vec2, footprint: [Vec2; 2]) -> Vec3 {
        let size = Vec2::new(self.levels[0].width() as f32, self.levels[0].height() as f32);
        let [across, down] = footprint.map(|step| (step * size).length_squared());
        let texels_squared = across.max(down);
        if texels_squared <= 1.0 {
            return self.sample_finest(uv);
        }
        let last = self.levels.len() - 1;
        let level = (0.5 * texels_squared.log2()).min(last as f32);
        let finer = level as usize;
        bilinear(&self.levels[finer], uv).lerp(bilinear(&self.levels[last.min(finer + 1)], uv), level.fract())
    }

    pub fn sample_finest(&self, uv: Vec2) -> Vec3 {
        bilinear(&self.levels[0], uv)
    }
}

fn bilinear(image: &RgbaImage, uv: Vec2) -> Vec3 {
    let (width, height) = image.dimensions();
    let at = uv * Vec2::new(width as f32, height as f32) - 0.5;
    let corner = at.floor();
    let texel = |right: u32, down: u32| {
        let x = (corner.x as i32 as u32).wrapping_add(right) & (width - 1);
        let y = (corner.y as i32 as u32).wrapping_add(down) & (height - 1);
        let Rgba([r, g, b, _]) = *image.get_pixel(x, y);
        Vec3::new(r.into(), g.into(), b.into())
    };
    let blend = at - corner;
    texel(0, 0).lerp(texel(1, 0), blend.x).lerp(texel(0, 1).lerp(texel(1, 1), blend.x), blend.y) / 255.0
}

fn halved(image: &RgbaImage) -> RgbaImage {
    let (width, height) = image.dimensions();
    let mut half = RgbaImage::new((width / 2).max(1), (height / 2).max(1));
    let (bytes, row) = (image.as_raw(), 4 * width as usize);
    // A side of one texel is its own neighbour.
    let (right, down) = (if width > 1 { 4 } else { 0 }, if height > 1 { row } else { 0 });
    for (y, levels) in half.chunks_exact_mut((row / 2).max(4)).enumerate() {
        for (x, level) in levels.iter_mut().enumerate() {
            let at = |step: usize| u16::from(bytes[2 * y * row + 2 * x - x % 4 + step]);
            *level = ((at(0) + at(right) + at(down) + at(down + right) + 2) / 4) as u8;
        }
    }
    half
}
