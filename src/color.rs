//! Colour arithmetic that GLSL has built in, or that a screen does.

use glam::Vec3;

/// Opaque RGBA, as a GPU writes it.
pub fn to_bytes(color: Vec3) -> [u8; 4] {
    let levels = color * 255.0 + 0.5;
    [levels.x as u8, levels.y as u8, levels.z as u8, u8::MAX]
}

/// How many levels apart two colours are, in the channel where they differ most.
pub fn levels_apart(a: [u8; 3], b: [u8; 3]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

pub fn decode_srgb(color: Vec3) -> Vec3 {
    color.map(|c| if c < 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
}

pub fn encode_srgb(color: Vec3) -> Vec3 {
    color.map(|c| if c < 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 })
}

pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
