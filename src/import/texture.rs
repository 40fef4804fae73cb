//! A map as both renderers sample it: power-of-two sides, repeating, with mipmaps.

use crate::limits;
use glam::{Vec2, Vec3, Vec4};
use image::{imageops, RgbaImage};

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

    /// In texels, at the finest level.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.levels[0].width() as f32, self.levels[0].height() as f32)
    }

    /// The mipmap level for a `footprint`: how far `uv` moves from one pixel to the next, across and down.
    pub fn level(&self, footprint: [Vec2; 2]) -> f32 {
        let [across, down] = footprint.map(|step| (step * self.size()).length_squared());
        0.5 * across.max(down).log2()
    }

    /// Trilinear, with alpha. The level may lie beyond either end.
    pub fn sample_level(&self, uv: Vec2, level: f32) -> Vec4 {
        if level <= 0.0 {
            return bilinear(&self.levels[0], uv);
        }
        let last = self.levels.len() - 1;
        let level = level.min(last as f32);
        let finer = level as usize;
        bilinear(&self.levels[finer], uv).lerp(bilinear(&self.levels[last.min(finer + 1)], uv), level.fract())
    }

    pub fn sample(&self, uv: Vec2, footprint: [Vec2; 2]) -> Vec3 {
        self.sample_level(uv, self.level(footprint)).truncate()
    }

    pub fn sample_finest(&self, uv: Vec2) -> Vec3 {
        self.sample_level(uv, 0.0).truncate()
    }
}

fn bilinear(image: &RgbaImage, uv: Vec2) -> Vec4 {
    let (width, height) = image.dimensions();
    let at = uv * Vec2::new(width as f32, height as f32) - 0.5;
    let corner = at.floor();
    let texel = |right: u32, down: u32| {
        let x = (corner.x as i32 as u32).wrapping_add(right) & (width - 1);
        let y = (corner.y as i32 as u32).wrapping_add(down) & (height - 1);
        Vec4::from_array(image.get_pixel(x, y).0.map(f32::from))
    };
    let blend = at - corner;
    texel(0, 0).lerp(texel(1, 0), blend.x).lerp(texel(0, 1).lerp(texel(1, 1), blend.x), blend.y) / 255.0
}

fn halved(image: &RgbaImage) -> RgbaImage {
    let (width, height) = image.dimensions();
    let mut half = RgbaImage::new((width / 2).max(1), (height / 2).max(1));
    let texels: &[[u8; 4]] = bytemuck::cast_slice(image.as_raw());
    let halves: &mut [[u8; 4]] = bytemuck::cast_slice_mut(&mut half);
    // A side of one texel is its own neighbour.
    let width = width as usize;
    for (row, pair) in halves.chunks_mut((width / 2).max(1)).zip(texels.chunks(2 * width)) {
        halve_rows(row, &pair[..width], &pair[pair.len() - width..]);
    }
    half
}

#[inline(never)] // A browser optimises a function only between calls.
fn halve_rows(row: &mut [[u8; 4]], upper: &[[u8; 4]], lower: &[[u8; 4]]) {
    let right = usize::from(upper.len() > 1);
    for (x, mean) in row.iter_mut().enumerate() {
        let four = [upper[2 * x], upper[2 * x + right], lower[2 * x], lower[2 * x + right]];
        let channel = |index: usize| {
            let at = |texel: usize| u16::from(four[texel][index]);
            ((at(0) + at(1) + at(2) + at(3) + 2) / 4) as u8
        };
        *mean = [channel(0), channel(1), channel(2), channel(3)];
    }
}
