//! How a running shader reads textures.

use crate::glsl::types::Sampler;
use glam::{Vec2, Vec3, Vec4};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lookup {
    /// The number that the sampler's uniform was given.
    pub map: usize,
    pub kind: Sampler,
    /// Only a cube uses z.
    pub at: Vec3,
    /// How far `at` moves to the next pixel, across and up. `None` if the shader chose the level itself.
    pub steps: Option<[Vec3; 2]>,
    /// The mipmap level, or with `steps` what is added to it.
    pub level: f32,
}

pub trait Maps {
    fn sample(&self, lookup: &Lookup) -> Vec4;

    /// In texels, at the finest level.
    fn size(&self, map: usize) -> Vec2;
}

/// Every sampler shows one white texel.
pub struct NoMaps;

impl Maps for NoMaps {
    fn sample(&self, _: &Lookup) -> Vec4 {
        Vec4::ONE
    }

    fn size(&self, _: usize) -> Vec2 {
        Vec2::ONE
    }
}
