//! Faint lines that the lighting does not draw: the springs, and the outline of a ball in the dark.

use super::to_point;
use crate::lab::Lab;
use crate::scene::{Channel, Shape as ObjectShape, Source, Term};
use crate::stage::Eye;
use crate::ui::theme::*;
use egui::{Shape, Stroke, Ui};
use glam::{Vec3, Vec4Swizzles};

/// Among more springs than these, the lines would hide the lighting.
const SPRINGS_DRAWN: usize = 60;
const COIL_STEPS: u32 = 24;
/// In radii of the object.
const COIL_WIDTH: f32 = 0.012;

/// With no ambient light, most of the ball is as black as the background.
pub fn show_outline(ui: &Ui, lab: &Lab) {
    let scene = &lab.stage.left.scene;
    let object = &scene.object;
    let is_ball =
        object.shape == ObjectShape::Sphere && object.model == Source::None && object.scale == Vec3::ONE;
    let is_dark = !scene.terms.contains(&Term::Ambient) && scene.view.channel == Channel::Lit;
    let sight = scene.camera.position - object.position;
    let k = object.radius / sight.length();
    if !is_ball || !is_dark || scene.springs.count > 0 || object.segments < 24 || k >= 1.0 {
        return;
    }
    let (eye, (right, up)) = (Eye::new(&scene.camera, &lab.lens), sight.normalize().any_orthonormal_pair());
    let on_outline = |step: u32| {
        let (sin, cos) = (std::f32::consts::TAU * step as f32 / 96.0).sin_cos();
        let point =
            object.position + sight * k * k + (right * cos + up * sin) * object.radius * (1.0 - k * k).sqrt();
        eye.project(point).map(|pixel| to_point(ui, pixel))
    };
    if let Some(outline) = (0..96).map(on_outline).collect() {
        ui.painter().add(Shape::closed_line(outline, Stroke::new(1.0, TRACK)));
    }
}

/// They are drawn over the picture, so what a sphere would hide is left out here.
pub fn show_springs(ui: &Ui, lab: &Lab) {
    let side = &lab.stage.left;
    let spheres = if side.spheres.len() <= SPRINGS_DRAWN { &side.spheres[..] } else { return };
    let eye = Eye::new(&side.scene.camera, &lab.lens);
    let project =
        |point: Vec3| eye.project(side.matrix.transform_point3(point)).map(|pixel| to_point(ui, pixel));
    let viewpoint = side.matrix.inverse().transform_point3(eye.position);
    let is_hidden = |point: Vec3| {
        let (sight, distance) = (viewpoint - point).normalize_and_length();
        spheres.iter().any(|sphere| {
            let offset = sphere.xyz() - point;
            offset.distance(sight * offset.dot(sight).clamp(0.0, distance)) < sphere.w
        })
    };
    for centre in spheres.iter().map(|sphere| sphere.xyz()) {
        let sideways = centre.cross(viewpoint).normalize_or_zero() * COIL_WIDTH;
        let coil = |step: u32| {
            centre * (step as f32 / COIL_STEPS as f32) + sideways * if step % 2 == 0 { 1.0 } else { -1.0 }
        };
        for (from, to) in (0..COIL_STEPS).map(|step| (coil(step), coil(step + 1))) {
            if let Some(ends) = project(from).zip(project(to)).filter(|_| !is_hidden(from.midpoint(to))) {
                ui.painter().line_segment(ends.into(), Stroke::new(1.0, TRACK));
            }
        }
    }
}
