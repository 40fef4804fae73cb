//! One picture from the GPU, and the verdict on it.

use super::comparison::Comparison;
use crate::error::{Error, Result};
use crate::gl::{Device, GlError};
use crate::render::Renderer;
use crate::scene::Precision;
use crate::stage::{Lens, Side, Stage};
use glam::UVec2;
use image::RgbaImage;

pub const SIZE: UVec2 = UVec2::splat(320);

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub ok: bool,
    /// How far off the picture is, or why there is none.
    pub detail: String,
    /// What a difference means for the user. Empty if there is none.
    pub meaning: String,
    /// Red where it is wrong. One black pixel if nothing could be drawn.
    pub difference: RgbaImage,
}

impl Case {
    pub(super) fn new(
        name: &str,
        drawn: &RgbaImage,
        reference: &RgbaImage,
        (tolerance, strays): (u8, usize),
    ) -> Self {
        let Comparison { wrong, worst, difference } = Comparison::new(drawn, reference, tolerance);
        let detail = match wrong {
            0 => format!("within {worst}/255"),
            _ if wrong <= strays => format!("within {tolerance}/255, but for {wrong} px"),
            _ => format!("{wrong} pixels off by over {tolerance}/255, up to {worst}; {strays} may be"),
        };
        Self { name: name.into(), ok: wrong <= strays, detail, meaning: String::new(), difference }
    }

    pub(super) fn failed(name: &str, error: &Error) -> Self {
        let difference = RgbaImage::from_pixel(1, 1, [0, 0, 0, 255].into());
        Self {
            name: name.into(),
            ok: false,
            detail: error.to_string(),
            meaning: "Nothing could be drawn.".into(),
            difference,
        }
    }
}

/// The GPU's picture. A GL error fails it.
pub fn draw(renderer: &mut Renderer, stage: &Stage) -> Result<RgbaImage> {
    // An error from before is not this case's.
    renderer.gl().take_error();
    let drawn = renderer.picture(stage, &Lens::whole(SIZE), 1)?;
    renderer.gl().take_error().map_or(Ok(drawn), |code| Err(GlError::Reported(code).into()))
}

/// How many levels a pixel may be off, and how many pixels may be more.
pub fn allowance(stage: &Stage, device: &Device) -> (u8, usize) {
    if stage
        .sides()
        .flat_map(Side::objects)
        .flat_map(|object| &object.pieces)
        .any(|(_, variant)| variant.reads_maps() || variant.reflects)
    {
        // ES 2.0 leaves a GPU some freedom in choosing and blending mipmaps.
        return (8, 500);
    }
    let half_floats = !device.highp || stage.left.scene.precision == Precision::Medium;
    if stage.left.scene.lights.iter().any(|light| light.shadow) {
        // One of nine tests may fall in the next texel, anywhere along a shadow's edge.
        return (if half_floats { 6 } else { 3 }, if half_floats { 400 } else { 100 });
    }
    // It may also snap corners to 1/16 of a pixel, which moves the thin lit rim of a small sphere.
    let strays = if stage.left.swarm.is_some() { 100 } else { 20 };
    (if half_floats { 6 } else { 3 }, strays)
}
