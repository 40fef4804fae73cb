//! The twin of `shaders_es2/parts/toon.glsl`, with the same names.

use crate::scene::Material;

/// Of the rim, in N·V.
const RIM_WIDTH: f32 = 0.2;

pub fn edge(threshold: f32, x: f32) -> f32 {
    (x >= threshold).into()
}

pub fn banded(light: f32, bands: u32) -> f32 {
    (light * bands as f32 + 0.5).floor() / bands as f32
}

/// What a toon's edge does to a colour: the rim is added, and the sum multiplied by `uninked`.
#[derive(Clone, Copy, Debug)]
pub struct Contour {
    pub n_dot_v: f32,
    pub rim_light: f32,
    pub uninked: f32,
}

impl Contour {
    pub fn new(material: &Material, n_dot_v: f32) -> Self {
        let n_dot_v = n_dot_v.abs();
        let rim_light = material.rim * (1.0 - edge(material.outline + RIM_WIDTH, n_dot_v));
        Self { n_dot_v, rim_light, uninked: edge(material.outline, n_dot_v) }
    }
}
