//! A trial run, which finds an endless loop before a GPU meets it.

use super::batch::Batch;
use super::pipeline::{Floats, Pipeline};
use crate::error::Result;
use crate::glsl::run::Options;
use crate::stage::{Lens, Side};
use glam::{UVec2, Vec2, Vec3};

const POINTS: usize = 64;
/// A heavy shader is tried at fewer points.
const MOST_WORK: usize = 20_000_000;

/// Runs the user's shader at points spread over the object, in a time that does not grow with its triangles.
/// Fails with the loop's line if one of them runs out of loop passes.
pub fn trial(side: &Side) -> Result<()> {
    if !side.has_custom_shader() {
        return Ok(());
    }
    let lens = Lens::whole(UVec2::splat(512));
    let pipeline = Pipeline::new(side, &lens, Floats::of(side).options(Options::default()))?;
    let (pieces, mut work) = (pipeline.pieces.len(), 0);
    for piece in (0..pieces).step_by(pieces.div_ceil(POINTS).max(1)) {
        let (programs, triangles) = (&pipeline.pieces[piece].1, pipeline.triangle_count(piece));
        if triangles == 0 || !(programs.vertex.has_loops() || programs.fragment.has_loops()) {
            continue;
        }
        let mut batch = Batch::new(&pipeline, piece, 1);
        for point in 0..POINTS.div_ceil(pieces) {
            if work + batch.work() > MOST_WORK {
                return Ok(());
            }
            // Multiples of these three irrational numbers spread evenly, however few are taken.
            let spread = (0.5 + point as f32 * Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5)).fract();
            let triangle = ((spread.x * triangles as f32) as u32).min(triangles - 1);
            let weights = Vec3::new(1.0 - spread.y, spread.y * (1.0 - spread.z), spread.y * spread.z);
            let corners = batch.place(triangle)?;
            let face = corners.face();
            let is_on_it = |&pixel: &Vec2| face.depth(pixel).is_some();
            if let Some(pixel) = corners.project(weights).filter(is_on_it) {
                batch.quads = vec![face.quad(triangle, pixel - Vec2::Y, lens.size.y)];
                batch.shade(0..1)?;
            }
        }
        work += batch.work();
    }
    Ok(())
}
