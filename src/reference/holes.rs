//! Where a model's alpha mask cuts a hole: the twin of `shaders_es2/parts/mains/holes.glsl`.

use super::triangle::Triangle;
use crate::assets::Piece;
use glam::Vec2;

/// `placed` is the piece's triangle of this number, on the screen.
#[inline]
pub fn is_hole(piece: &Piece, tiling: Vec2, number: u32, placed: &Triangle, pixel: Vec2) -> bool {
    let Some(cutoff) = piece.finish.cutoff else { return false };
    let [a, b, c] = piece.mesh.corners(number as usize);
    let uv = |pixel: Vec2| {
        let weights = placed.weights(pixel);
        (a.uv * weights.x + b.uv * weights.y + c.uv * weights.z) * tiling
    };
    let of_map = piece.maps.diffuse.as_ref().map_or(1.0, |map| {
        let footprint = [Vec2::X, Vec2::Y].map(|step| uv(pixel + step) - uv(pixel));
        map.sample_level(uv(pixel), map.level(footprint)).w
    });
    // Rounding must not take an opaque point below a cutoff of 1.
    of_map * placed.weights(pixel).dot([a, b, c].map(|corner| corner.tint().w).into()) + 1e-6 < cutoff
}
