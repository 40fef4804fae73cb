//! What lies all around a scene, as a cube map: generated, or made from a panorama.

use super::generated::noise;
use super::Texture;
use crate::color::{smoothstep, to_bytes};
use crate::geometry::cube::{locate, FACES};
use crate::sampler::{Sampler, Wrap};
use crate::scene::Surroundings;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use image::RgbaImage;
use serde::{Deserialize, Serialize};
use std::f32::consts::{PI, TAU};
use std::sync::{Arc, OnceLock};

const GENERATED_SIDE: u32 = 256;
const LONGEST_SIDE: u32 = 1024;

#[derive(Debug, Serialize, Deserialize)]
pub struct Cube {
    /// In the order of `FACES`.
    pub faces: [Texture; 6],
}

impl Cube {
    /// Each is made once.
    #[inline(never)]
    pub fn built_in(surroundings: Surroundings) -> Arc<Self> {
        static MADE: [OnceLock<Arc<Cube>>; 2] = [OnceLock::new(), OnceLock::new()];
        let color = match surroundings {
            Surroundings::Sky => sky,
            Surroundings::Studio => studio,
        };
        MADE[surroundings as usize].get_or_init(|| Arc::new(Self::painted(GENERATED_SIDE, &color))).clone()
    }

    /// Longitude runs across the image and latitude down it. Its middle lies along −Z, where the lessons look.
    pub(super) fn of_panorama(panorama: &Texture) -> Self {
        let panorama = panorama.sampled_by(Sampler { wrap: [Wrap::Repeat, Wrap::Clamp], ..Sampler::CLAMPED });
        Self::painted((panorama.size().x as u32 / 4).clamp(16, LONGEST_SIDE), &|way| {
            panorama
                .sample_finest(Vec2::new(0.5 + way.x.atan2(-way.z) / TAU, way.y.clamp(-1.0, 1.0).acos() / PI))
        })
    }

    /// `color` takes a unit direction.
    fn painted(side: u32, color: &(dyn Fn(Vec3) -> Vec3 + Sync)) -> Self {
        let face = |frame: glam::Mat3| {
            let mut image = RgbaImage::new(side, side);
            let texels: &mut [[u8; 4]] = bytemuck::cast_slice_mut(&mut image);
            crate::parallel::for_each_chunk(texels, side as usize, |y, row| {
                for (x, texel) in row.iter_mut().enumerate() {
                    let place = (Vec2::new(x as f32, y as f32) + 0.5) * (2.0 / side as f32) - 1.0;
                    *texel = to_bytes(color((frame * place.extend(1.0)).normalize()));
                }
            });
            Texture::new(image).sampled_by(Sampler::CLAMPED)
        };
        Self { faces: FACES.map(face) }
    }

    pub fn sample(&self, direction: Vec3) -> Vec4 {
        let (face, uv) = locate(direction);
        self.faces[face].sample_level(uv, 0.0)
    }
}

/// Clouds and hills over a tiled square, so that up, down and every side look different.
fn sky(way: Vec3) -> Vec3 {
    const HAZE: Vec3 = Vec3::new(0.86, 0.88, 0.9);
    const SUN: Vec3 = Vec3::new(-0.51, 0.38, 0.77);
    if way.y < 0.0 {
        let paving = Vec3::new(0.36, 0.3, 0.26).lerp(Vec3::new(0.78, 0.69, 0.56), tiled(way));
        return paving.lerp(HAZE, 0.7 * smoothstep(-0.3, 0.0, way.y));
    }
    let overhead = way.xz() * (0.12 / (way.y + 0.25)) + 0.5;
    let cloud = smoothstep(0.5, 0.85, 0.7 * noise(overhead, 16) + 0.3 * noise(overhead, 48));
    let air = HAZE.lerp(Vec3::new(0.16, 0.38, 0.78), way.y.sqrt()).lerp(Vec3::ONE, 0.85 * cloud);
    let air = air.lerp(Vec3::new(1.0, 0.96, 0.8), smoothstep(0.98, 0.997, way.dot(SUN)));
    if way.y > 0.2 {
        return air;
    }
    let ridge = 0.02 + 0.15 * noise(0.45 * way.xz() + 0.5, 9);
    let hill = Vec3::new(0.25, 0.42, 0.33).lerp(Vec3::new(0.62, 0.42, 0.3), 0.5 + 0.5 * way.x);
    air.lerp(hill.lerp(HAZE, 0.6 * smoothstep(0.07, 0.0, way.y)), smoothstep(0.005, -0.005, way.y - ridge))
}

/// A dark room with a white light overhead, a warm one on the left and a cool one on the right.
fn studio(way: Vec3) -> Vec3 {
    let wall = Vec3::new(0.16, 0.17, 0.2) * (1.0 - 0.6 * way.y.abs());
    if way.y < -0.1 {
        return wall.lerp(Vec3::splat(0.1 + 0.3 * tiled(way)), smoothstep(-0.1, -0.4, way.y));
    }
    let lights = [
        (way.xzy(), Vec2::new(0.7, 0.4), Vec3::ONE),
        (Vec3::new(way.z - 0.3, way.y - 0.3, -way.x), Vec2::new(0.3, 0.38), Vec3::new(1.0, 0.7, 0.4)),
        (Vec3::new(way.z + 0.2, way.y - 0.3, way.x), Vec2::new(0.2, 0.38), Vec3::new(0.45, 0.7, 1.0)),
        (Vec3::new(way.x, way.y - 0.3, way.z), Vec2::new(0.45, 0.15), Vec3::splat(0.9)),
    ];
    lights.into_iter().fold(wall, |color, (seen, half_size, light)| {
        color.lerp(light, smoothstep(0.015, -0.015, (seen.xy().abs() - half_size * seen.z).max_element()))
    })
}

/// A checkered floor, 0 to 1, whose edges blur with distance as much as a texel needs.
fn tiled(way: Vec3) -> f32 {
    let place = way.xz() * (0.8 / way.y.min(-0.01));
    let side = ((place.fract_gl() - 0.5).abs() - 0.25) * (250.0 * way.y * way.y);
    0.5 + 0.5 * side.clamp(Vec2::NEG_ONE, Vec2::ONE).element_product()
}
