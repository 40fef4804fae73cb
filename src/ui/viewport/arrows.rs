//! Marks drawn on the object: the probe's vectors, the springs, and the outline of a ball in the dark.

use super::super::theme::*;
use super::to_point;
use crate::app::Lab;
use crate::scene::{Channel, Highlight, Shape as ObjectShape, Source, Term};
use crate::stage::Eye;
use egui::{vec2, Align2, Color32, Pos2, Shape, Stroke, Ui};
use glam::{Vec3, Vec4Swizzles};

/// Among more springs than these, the lines would hide the lighting.
const SPRINGS_DRAWN: usize = 60;
const COIL_STEPS: u32 = 24;
/// In radii of the object.
const COIL_WIDTH: f32 = 0.012;

pub fn show_probe(ui: &Ui, lab: &Lab, light: usize) {
    let Some(probe) = &lab.probe else { return };
    let (reading, scene, painter) = (&probe.reading, &probe.side(&lab.stage).scene, ui.painter());
    let eye = Eye::new(&scene.camera, &lab.lens);
    let project = |point: Vec3| eye.project(point).map(|pixel| to_point(ui, pixel));
    let Some(foot) = project(reading.position) else { return };
    let fade = |color: Color32| if probe.drawn.is_some() { color } else { color.gamma_multiply(0.45) };
    let corners =
        Vec::from_iter(reading.corners.iter().flatten().filter_map(|corner| project(corner.position)));
    if corners.len() == 3 {
        painter
            .add(Shape::closed_line(corners.clone(), Stroke::new(2.5, fade(Color32::from_black_alpha(140)))));
        painter.add(Shape::closed_line(corners, Stroke::new(1.0, fade(TEXT))));
    }

    let mut vectors = Vec::new();
    if reading.has_normal_map {
        vectors.extend([("T", reading.frame.x_axis, WRONG), ("B", reading.frame.y_axis, AMBIENT)]);
    }
    vectors.extend([("V", reading.to_eye, EYE), ("N", reading.shaded.normal, Color32::WHITE)]);
    if let Some(beam) = reading.beams.get(light) {
        let second = if scene.highlight == Highlight::Blinn { "H" } else { "R" };
        vectors.extend([("L", beam.to_light, DIFFUSE), (second, beam.half_or_reflected, SPECULAR)]);
    }
    let length = 0.26 * lab.lens.frame_size.min_element() / ui.pixels_per_point();
    let mut labels: Vec<(Pos2, &str, Color32)> = Vec::new();
    for (name, vector, color) in vectors {
        // The part of the vector across the line of sight, so that its length on screen tells its slant.
        let across = eye.basis.transpose() * vector.reject_from(reading.position - eye.position);
        let (arrow, color) = (vec2(across.x, -across.y) * length, fade(color));
        let way = if arrow.length() < 1.0 { vec2(0.7, 0.7) } else { arrow.normalized() };
        if arrow.length() < 12.0 {
            // It points at the eye.
            painter.circle_stroke(foot + arrow, 9.0, Stroke::new(4.5, fade(Color32::BLACK)));
            painter.circle_stroke(foot + arrow, 9.0, Stroke::new(2.5, color));
        } else {
            let (tip, neck) = (foot + arrow, foot + arrow - way * 10.0);
            painter.line_segment([foot, neck], Stroke::new(4.5, fade(Color32::from_black_alpha(170))));
            let head = vec![tip, neck + way.rot90() * -5.5, neck + way.rot90() * 5.5];
            painter.add(Shape::convex_polygon(
                head,
                color,
                Stroke::new(0.8, fade(Color32::from_black_alpha(170))),
            ));
            painter.line_segment([foot, neck + way], Stroke::new(2.5, color));
        }
        let beyond = foot + way * (arrow.length().max(10.0) + 12.0);
        let places = [0.0, 1.0, -1.0, 2.0, -2.0].map(|steps| beyond + way.rot90() * 20.0 * steps);
        let is_free = |place: &Pos2| labels.iter().all(|(other, ..)| other.distance(*place) > 19.0);
        labels.push((places.into_iter().find(is_free).unwrap_or(beyond), name, color));
    }
    for (at, name, color) in labels {
        painter.circle_filled(at, 10.0, fade(Color32::from_black_alpha(200)));
        painter.text(at, Align2::CENTER_CENTER, name, strong(14.0), color);
    }
    painter.circle(foot, 3.0, fade(Color32::WHITE), Stroke::new(1.0, fade(Color32::BLACK)));
}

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
