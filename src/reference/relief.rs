//! What a height map does at one pixel: the twin of the parallax and the bump map in `shaders_es2/parts/`.

use crate::scene::Parallax;
use glam::{Vec2, Vec3};

const LAYERS: u32 = 32;

/// How far uv moves while the line of sight sinks to full depth. `view` is V in tangent space.
pub fn full_shift(view: Vec3, scale: f32) -> Vec2 {
    Vec2::new(-view.x, view.y) * (scale / view.z.max(0.2))
}

pub fn parallax(method: Parallax, uv: Vec2, shift: Vec2, depth_at: impl Fn(Vec2) -> f32) -> Vec2 {
    let (mut depth, mut above, mut before) = (0.0, depth_at(uv), 1.0);
    match method {
        Parallax::None => return uv,
        Parallax::Simple => return uv + shift * above,
        Parallax::Steep | Parallax::Occlusion => {}
    }
    while above > 0.0 && depth < 1.0 {
        depth += 1.0 / LAYERS as f32;
        before = above;
        above = depth_at(uv + shift * depth) - depth;
    }
    let overshoot = if method == Parallax::Occlusion { -above / (before - above).max(0.0001) } else { 0.0 };
    uv + shift * (depth - overshoot / LAYERS as f32)
}

/// Along T, B and N. B points towards smaller v.
pub fn bump_normal(uv: Vec2, step: f32, scale: f32, depth_at: impl Fn(Vec2) -> f32) -> Vec3 {
    let fall = |way: Vec2| depth_at(uv.fract_gl() + way * step) - depth_at(uv.fract_gl() - way * step);
    (Vec2::new(fall(Vec2::X), fall(Vec2::NEG_Y)) * (scale / (2.0 * step))).extend(1.0)
}
