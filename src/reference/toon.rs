//! The twin of `shaders_es2/parts/toon.glsl`, with the same names.

use crate::scene::Material;
use glam::Vec2;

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
    /// `None` on a box, whose outline follows its edges.
    pub n_dot_v: Option<f32>,
    pub rim_light: f32,
    pub uninked: f32,
}

impl Contour {
    pub fn new(material: &Material, n_dot_v: f32) -> Self {
        Self { n_dot_v: Some(n_dot_v.abs()), ..Self::at(material, n_dot_v.abs()) }
    }

    /// `face` runs from −1 to 1 across it.
    pub fn of_box(material: &Material, face: Vec2) -> Self {
        Self::at(material, (1.0 - face.abs().max_element().powi(2)).max(0.0).sqrt())
    }

    fn at(material: &Material, inwards: f32) -> Self {
        let rim_light = material.rim * (1.0 - edge(material.outline + RIM_WIDTH, inwards));
        Self { n_dot_v: None, rim_light, uninked: edge(material.outline, inwards) }
    }
}
