//! The probe's vectors, standing on the object.

use super::{lamps, to_point};
use crate::lab::Lab;
use crate::scene::Highlight;
use crate::stage::{Eye, Lens};
use crate::ui::theme::*;
use egui::{vec2, Align2, Color32, Painter, Pos2, Shape, Stroke, Ui, Vec2};
use glam::Vec3;

const LONGEST_ARROW: f32 = 200.0;

/// Of a unit vector, in points.
pub fn arrow_length(ui: &Ui, lens: &Lens) -> f32 {
    (0.36 * lens.frame_size.min_element() / ui.pixels_per_point()).min(LONGEST_ARROW)
}

/// The part of a vector across the line of `sight`, so that its length on screen tells its slant.
pub fn on_screen(eye: &Eye, sight: Vec3, vector: Vec3) -> Vec2 {
    let across = eye.basis.transpose() * vector.reject_from(sight);
    vec2(across.x, -across.y)
}

/// Gives the places that their names and the lamps take.
pub fn show(ui: &Ui, lab: &Lab, light: usize) -> Vec<Pos2> {
    let Some(probe) = &lab.probe else { return Vec::new() };
    let (reading, scene, painter) = (&probe.reading, &probe.side(&lab.stage).scene, ui.painter());
    let eye = Eye::new(&scene.camera, &lab.lens);
    let project = |point: Vec3| eye.project(point).map(|pixel| to_point(ui, pixel));
    let Some(foot) = project(reading.position) else { return Vec::new() };
    let fade = |color: Color32| if probe.drawn.is_some() { color } else { color.gamma_multiply(0.45) };
    let corners =
        Vec::from_iter(reading.corners.iter().flatten().filter_map(|corner| project(corner.position)));
    if corners.len() == 3 {
        painter
            .add(Shape::closed_line(corners.clone(), Stroke::new(2.5, fade(Color32::from_black_alpha(140)))));
        painter.add(Shape::closed_line(corners, Stroke::new(1.0, fade(TEXT))));
    }

    let mut vectors = Vec::new();
    if reading.has_normal_map || reading.has_bump_map {
        vectors.extend([("T", reading.frame.x_axis, WRONG), ("B", reading.frame.y_axis, AMBIENT)]);
    }
    vectors.extend([("V", reading.to_eye, EYE), ("N", reading.shaded.normal, Color32::WHITE)]);
    // In a mirror, its rays say more than the lamp's.
    if let Some(reflection) =
        reading.shaded.reflection.filter(|it| it.mirrored_share + it.transparency >= 0.5)
    {
        vectors.push(("R", reflection.mirror_ray, SPECULAR));
        vectors.extend((reflection.transparency > 0.0).then_some(("in", reflection.refracted_ray, AMBIENT)));
    } else if let Some(beam) = reading.beams.get(light) {
        let second = if scene.highlight != Highlight::Phong { "H" } else { "R" };
        vectors.extend([("L", beam.to_light, DIFFUSE), (second, beam.half_or_reflected, SPECULAR)]);
    }
    let (length, sight) = (arrow_length(ui, &lab.lens), reading.position - eye.position);
    let arrows =
        Vec::from_iter(vectors.iter().map(|&(_, vector, _)| on_screen(&eye, sight, vector) * length));
    let shadow = fade(Color32::from_black_alpha(190));
    for (&arrow, &(.., color)) in arrows.iter().zip(&vectors) {
        draw_arrow(painter, foot, arrow, fade(color), shadow);
    }
    let mut taken =
        Vec::from_iter(lamps::places(lab, ui.pixels_per_point()).map(|lamp| to_point(ui, lamp) - foot));
    for (&arrow, (name, _, color)) in arrows.iter().zip(vectors) {
        let place = label_place(arrow, &arrows, &taken);
        taken.push(place);
        painter.circle_filled(foot + place, 10.0, shadow);
        painter.text(foot + place, Align2::CENTER_CENTER, name, strong(14.0), fade(color));
    }
    painter.circle(foot, 3.0, fade(Color32::WHITE), Stroke::new(1.0, shadow));
    taken.into_iter().map(|place| foot + place).collect()
}

fn draw_arrow(painter: &Painter, foot: Pos2, arrow: Vec2, color: Color32, shadow: Color32) {
    let (tip, way) = (foot + arrow, arrow.normalized());
    if arrow.length() < 12.0 {
        // It points at the eye.
        painter.circle_stroke(tip, 9.0, Stroke::new(4.5, shadow));
        painter.circle_stroke(tip, 9.0, Stroke::new(2.5, color));
        return;
    }
    let (neck, wing) = (tip - way * 10.0, way.rot90() * 5.5);
    painter.line_segment([foot, neck], Stroke::new(4.5, shadow));
    painter.add(Shape::convex_polygon(vec![tip, neck - wing, neck + wing], color, Stroke::new(0.8, shadow)));
    painter.line_segment([foot, neck + way], Stroke::new(2.5, color));
}

/// Beyond the arrow's tip, or else beside it, wherever that is clear of the arrows and of the places taken.
fn label_place(arrow: Vec2, arrows: &[Vec2], taken: &[Vec2]) -> Vec2 {
    let way = if arrow.length() < 1.0 { vec2(0.7, 0.7) } else { arrow.normalized() };
    let (tip, side) = (way * arrow.length().max(10.0), way.rot90() * 18.0);
    let places = [way * 13.0, side, -side, side * 1.4 - way * 10.0, side * -1.4 - way * 10.0, side * 2.0]
        .map(|step| tip + step);
    let is_clear = |&place: &Vec2| {
        let nearest_on =
            |arrow: Vec2| arrow * (place.dot(arrow) / arrow.length_sq().max(1.0)).clamp(0.0, 1.0);
        arrows.iter().all(|&arrow| (place - nearest_on(arrow)).length() > 12.0)
            && taken.iter().all(|&other| (place - other).length() > 22.0)
    };
    places.into_iter().find(is_clear).unwrap_or(places[0])
}
