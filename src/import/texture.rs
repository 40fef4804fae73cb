//! A map as both renderers sample it: power-of-two sides, with mipmaps.

use crate::errand::wire::{self, content::Lent, content::Taken};
use crate::limits;
use crate::parallel::in_batches;
use crate::sampler::{Filter, Sampler, Wrap};
use glam::{Vec2, Vec3, Vec4};
use image::{imageops, RgbaImage};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::sync::Arc;

#[derive(Debug, Serialize, Deserialize)]
pub struct Texture {
    #[serde(with = "wire::shared")]
    levels: Arc<Levels>,
    pub channels: Channels,
    pub sampler: Sampler,
}

/// From full size down to 1×1.
#[derive(Debug)]
struct Levels(Vec<RgbaImage>);

impl Serialize for Levels {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.iter().map(|level| (level.width(), level.height(), Lent(level))))
    }
}

impl<'a> Deserialize<'a> for Levels {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let level = |(width, height, Taken(bytes))| RgbaImage::from_raw(width, height, bytes);
        Ok(Self(Vec::deserialize(from)?.into_iter().filter_map(level).collect()))
    }
}

/// The fewest that hold a map exactly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Channels {
    Grey,
    Rgb,
    Rgba,
}

impl Channels {
    fn of(image: &RgbaImage) -> Self {
        let texels: &[[u8; 4]] = bytemuck::cast_slice(image.as_raw());
        let [mut all, mut unlike] = [u32::MAX, 0];
        in_batches(texels.len(), |number| {
            let texel = u32::from_le_bytes(texels[number]);
            all &= texel;
            unlike |= texel ^ (texel >> 8);
        });
        match (all >> 24, unlike & 0xffff) {
            (0xff, 0) => Self::Grey,
            (0xff, _) => Self::Rgb,
            _ => Self::Rgba,
        }
    }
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
        Self {
            channels: Channels::of(&levels[0]),
            levels: Levels(levels).into(),
            sampler: Sampler::default(),
        }
    }

    /// For sharp texels. An odd side grows until they stay nearly equal in size.
    pub(super) fn blocky(image: RgbaImage) -> Self {
        let grown = |side: u32| match side.is_power_of_two() {
            true => side,
            false => (16 * side).min(1024).max(side).next_power_of_two(),
        };
        let (width, height) = (grown(image.width()), grown(image.height()));
        Self::new(imageops::resize(&image, width, height, imageops::FilterType::Nearest))
    }

    /// It shares the texels.
    pub fn sampled_by(&self, sampler: Sampler) -> Self {
        Self { levels: self.levels.clone(), channels: self.channels, sampler }
    }

    pub fn levels(&self) -> &[RgbaImage] {
        &self.levels.0
    }

    /// In texels, at the finest level.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.levels.0[0].width() as f32, self.levels.0[0].height() as f32)
    }

    /// The mipmap level for a `footprint`: how far `uv` moves from one pixel to the next, across and down.
    pub fn level(&self, footprint: [Vec2; 2]) -> f32 {
        let [across, down] = footprint.map(|step| (step * self.size()).length_squared());
        0.5 * across.max(down).log2()
    }

    /// With alpha. The level may lie beyond either end.
    pub fn sample_level(&self, uv: Vec2, level: f32) -> Vec4 {
        let Sampler { wrap, is_blocky, shrink } = self.sampler;
        if level <= 0.0 || shrink != Filter::Trilinear {
            let is_nearest = if level <= 0.0 { is_blocky } else { shrink == Filter::Nearest };
            return filtered(&self.levels.0[0], wrap, uv, is_nearest);
        }
        let last = self.levels.0.len() - 1;
        let level = level.min(last as f32);
        let at = |level: usize| filtered(&self.levels.0[level.min(last)], wrap, uv, false);
        at(level as usize).lerp(at(level as usize + 1), level.fract())
    }

    pub fn sample(&self, uv: Vec2, footprint: [Vec2; 2]) -> Vec3 {
        self.sample_level(uv, self.level(footprint)).truncate()
    }

    pub fn sample_finest(&self, uv: Vec2) -> Vec3 {
        self.sample_level(uv, 0.0).truncate()
    }
}

fn filtered(image: &RgbaImage, wrap: [Wrap; 2], uv: Vec2, is_nearest: bool) -> Vec4 {
    let (width, height) = image.dimensions();
    let at = uv * Vec2::new(width as f32, height as f32) - 0.5;
    // `floor` is a library call on most processors.
    let floor = |x: f32| (x as i32).wrapping_sub(i32::from(x < x as i32 as f32));
    let (left, top) = (floor(at.x), floor(at.y));
    let share = (at - Vec2::new(left as f32, top as f32)).clamp(Vec2::ZERO, Vec2::ONE);
    let blend = if is_nearest { share.round() } else { share };
    let (left, right) = (wrap[0].texel(left, width), wrap[0].texel(left.wrapping_add(1), width));
    let texels: &[[u8; 4]] = bytemuck::cast_slice(image.as_raw());
    let along = |y: i32| {
        let row = &texels[(wrap[1].texel(y, height) * width) as usize..];
        levels(row[left as usize]).lerp(levels(row[right as usize]), blend.x)
    };
    along(top).lerp(along(top.wrapping_add(1)), blend.y) / 255.0
}

#[inline(always)]
fn levels([r, g, b, a]: [u8; 4]) -> Vec4 {
    Vec4::new(r.into(), g.into(), b.into(), a.into())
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
        // Two channels at a time, each with room to be summed.
        let [a, b] = [u32::from_le_bytes(upper[2 * x]), u32::from_le_bytes(upper[2 * x + right])];
        let [c, d] = [u32::from_le_bytes(lower[2 * x]), u32::from_le_bytes(lower[2 * x + right])];
        let mean_from = |shift: u32| {
            let part = |texel: u32| (texel >> shift) & 0x00ff_00ff;
            (((part(a) + part(b) + part(c) + part(d) + 0x0002_0002) >> 2) & 0x00ff_00ff) << shift
        };
        *mean = (mean_from(0) | mean_from(8)).to_le_bytes();
    }
}
