//! Laws that any lighting model obeys, tried on the colour alone.

use super::case::Case;
use crate::glsl::run::Options;
use crate::judge::labels::rig::Rig;
use crate::judge::labels::trial::{facing_point, Trial};
use crate::judge::labels::truth::towards;
use crate::judge::labels::Beam;
use crate::scene::{Light, LightKind};
use glam::{Mat3, Vec3};

/// The surface that faces the lamp is brighter than the one that faces away.
pub fn breaks_lit_side(case: &Case, trial: &Trial, lamp: Beam) -> bool {
    let [to_lamp, to_eye] = [lamp, Beam::Eye].map(|beam| from_centre(case, trial, beam));
    let edge = to_eye.reject_from(to_lamp).normalize();
    // Both normals face the eye.
    let lean = to_lamp * (0.8 * edge.dot(to_eye) / to_lamp.dot(to_eye).abs()).min(0.8);
    let brightness = brightness(case, trial, lamp, &[edge + lean, edge - lean]);
    brightness.is_some_and(|it| it[0] <= it[1] + 1e-4)
}

/// The highlight peaks at the mirror angle: it is brighter there than ambient and scattered light can make it.
pub fn breaks_mirror_peak(case: &Case, trial: &Trial, [lamp, eye]: [Beam; 2]) -> bool {
    const TILTS: [f32; 2] = [0.3, 0.6];
    let half = (from_centre(case, trial, lamp) + from_centre(case, trial, eye)).normalize();
    let (across, up) = half.any_orthonormal_pair();
    let ring = |tilt: f32| [across, up, -across, -up].map(|aside| half * tilt.cos() + aside * tilt.sin());
    let normals = [&[half][..], &ring(TILTS[0]), &ring(TILTS[1])].concat();
    brightness(case, trial, lamp, &normals).is_some_and(|it| {
        // Over a ring, the mean of ambient and scattered light is linear in the cosine of its tilt.
        let [inner, outer] = [&it[1..5], &it[5..]].map(|ring| ring.iter().sum::<f32>() / 4.0);
        let [near, far] = TILTS.map(f32::cos);
        it[0] < inner + (inner - outer) * (1.0 - near) / (near - far) + 0.002
    })
}

fn from_centre(case: &Case, trial: &Trial, beam: Beam) -> Vec3 {
    towards(case.truth.end_of(beam), trial.side.scene.object.position)
}

/// At the object's centre, for each of these normals in world space, with the scene's other lamps put out.
fn brightness(case: &Case, trial: &Trial, lamp: Beam, normals: &[Vec3]) -> Option<Vec<f32>> {
    let mut alone = trial.clone();
    let (centre, to_lamp) = (trial.side.scene.object.position, from_centre(case, trial, lamp));
    let is_this = |light: &Light| {
        let leads_there = |ray: Vec3| ray.normalize().dot(to_lamp) > 0.9999;
        leads_there(light.position - centre)
            || (light.kind != LightKind::Point && leads_there(-light.direction))
    };
    let others =
        alone.side.scene.lights.iter_mut().filter(|light| !matches!(lamp, Beam::Fixed(_)) && !is_this(light));
    others.for_each(|light| (light.diffuse, light.specular) = (Vec3::ZERO, Vec3::ZERO));
    let to_object = Mat3::from_mat4(trial.side.matrix).transpose();
    let points = Vec::from_iter(normals.iter().map(|&normal| facing_point(Vec3::ZERO, to_object * normal)));
    let rig = Rig::new(&case.pair, &case.bindings, Options::default()).ok()?;
    let [_, pixels] = rig.at_points(&alone, &points);
    Some((0..points.len()).map(|lane| pixels.color(lane).truncate().element_sum()).collect())
}
