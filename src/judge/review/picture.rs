//! The proof of a fault: the picture changes when it is mended.

use super::case::Case;
use crate::geometry::Vertex;
use crate::glsl::run::Options;
use crate::glsl::{Special, Storage};
use crate::judge::labels::rig::{Patch, Rig};
use crate::judge::labels::trial::{facing_point, Relief, Trial};
use crate::judge::labels::truth::towards;
use glam::{Mat3, Vec3};

/// Smaller changes to a channel, or to a place on the screen, go unseen.
const FAINTEST: f32 = 5.0 / 255.0;
/// A change that nobody would miss.
const PLAIN: f32 = 16.0 / 255.0;
/// The weights of a triangle's corners in three quads of pixels.
const PIXELS: [Vec3; 12] = {
    let (mut all, mut index) = ([Vec3::ZERO; 12], 0);
    while index < 12 {
        let [x, y] = [[0.15, 0.15], [0.5, 0.1], [0.1, 0.5]][index / 4];
        let (x, y) = (x + 0.17 * (index & 1) as f32, y + 0.17 * (index >> 1 & 1) as f32);
        all[index] = Vec3::new(1.0 - x - y, x, y);
        index += 1;
    }
    all
};

/// The share of the pixels of the trial's sphere that look different after the change.
pub fn share_changed(before: &Case, after: &Case, trial: &Trial) -> f32 {
    share([before, after], trial, Vec3::ZERO, FAINTEST, &mirror_points(after, trial))
}

/// The share of those of its left half that look plainly different.
pub fn share_plainly_changed(before: &Case, after: &Case, trial: &Trial) -> f32 {
    share([before, after], trial, trial.eye.basis.x_axis, PLAIN, &[])
}

/// Leaves out the half that faces along `aside`.
fn share(cases: [&Case; 2], trial: &Trial, aside: Vec3, least: f32, more: &[Vertex]) -> f32 {
    let (side, mesh) = (&trial.side, &trial.side.pieces[0].0.mesh);
    let eye = side.matrix.inverse().transform_point3(trial.eye.position);
    let is_seen = |it: &Vertex| it.normal.dot(eye - it.position) > 0.0;
    let is_kept = |&triangle: &usize| {
        let corners = mesh.corners(triangle);
        let normal: Vec3 = corners.iter().map(|it| it.normal).sum();
        corners.iter().all(|it| is_seen(it)) && aside.dot(side.normal_matrix * normal) <= 0.0
    };
    let kept = (0..mesh.triangles.len()).filter(is_kept);
    let mut patches: Vec<Patch> =
        kept.map(|at| (mesh.triangles[at].map(|it| it as usize), &PIXELS[..])).collect();
    patches.extend((0..more.len()).map(|at| ([mesh.vertices.len() + at; 3], &PIXELS[..4])));
    let vertices = [&mesh.vertices[..], more].concat();
    let [before, after] = cases.map(|case| draw(case, trial, &vertices, &patches));
    let differs = |(a, b): &(&Vec3, &Vec3)| !a.abs_diff_eq(**b, least) && a.is_finite() | b.is_finite();
    before.iter().zip(&after).filter(differs).count() as f32 / before.len().max(1) as f32
}

/// A sharp highlight could fall between the other pixels.
fn mirror_points(case: &Case, trial: &Trial) -> Vec<Vertex> {
    let mut highlights = Vec::from_iter(case.live_cosines().filter_map(|(_, cosine)| cosine.highlight()));
    highlights.dedup();
    let (matrix, radius) = (trial.side.matrix, trial.side.radius);
    let point = |beams: [_; 2]| {
        let mut normal = Vec3::ZERO;
        for _ in 0..8 {
            let at = matrix.transform_point3(normal * radius);
            let half: Vec3 = beams.iter().map(|&beam| towards(case.truth.end_of(beam), at)).sum();
            normal = (normal + (Mat3::from_mat4(matrix).transpose() * half).normalize()).normalize();
        }
        facing_point(normal * radius, normal)
    };
    highlights.into_iter().take(8).map(point).collect()
}

/// Each pixel's colour, and then each vertex's place on the screen.
fn draw(case: &Case, trial: &Trial, vertices: &[Vertex], patches: &[Patch]) -> Vec<Vec3> {
    let Ok(rig) = Rig::new(&case.pair, &case.bindings, Options::default()) else { return Vec::new() };
    let [corners, pixels] = rig.run(trial, vertices, patches, Relief::Bumpy);
    let count = patches.iter().map(|(_, weights)| weights.len()).sum();
    let colors = (0..count).map(|lane| pixels.color(lane).truncate().clamp(Vec3::ZERO, Vec3::ONE));
    let position = case.pair.stages[0].stored(Storage::Special(Special::Position)).next();
    let place = |lane| position.map_or(Vec3::ZERO, |id| corners.vector(id, lane).project().with_z(0.0));
    colors.chain((0..vertices.len()).map(place)).collect()
}
