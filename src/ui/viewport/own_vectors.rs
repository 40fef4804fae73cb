//! The vectors of the shader in the editor, dashed, beside the true ones; and the corners of their triangle.

use super::arrows::{arrow_length, on_screen};
use super::to_point;
use crate::glsl::Stage;
use crate::judge::labels::Quantity;
use crate::lab::inside::{Arrow, View};
use crate::lab::Lab;
use crate::stage::Eye;
use crate::ui::control::note_shown;
use crate::ui::text::{line, width};
use crate::ui::theme::*;
use egui::{vec2, Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2};

/// A right vector would hide under the true one, so each stands so many points to its side, and is shorter.
const ASIDE: f32 = 6.0;
const SHORTER: f32 = 0.8;
const SHADOW: Color32 = Color32::from_black_alpha(190);

/// As the true ones have it.
pub fn ink_of(quantity: Quantity) -> Color32 {
    match quantity {
        Quantity::Towards(beam) | Quantity::Mirrored(beam) | Quantity::End(beam) if beam.is_eye() => EYE,
        Quantity::Towards(_) | Quantity::End(_) => DIFFUSE,
        Quantity::Mirrored(_) | Quantity::Half(..) => SPECULAR,
        Quantity::Bitangent => AMBIENT,
        Quantity::Tangent => WRONG,
        Quantity::Position | Quantity::Normal => TEXT,
    }
}

/// `labels` are the places of the true vectors' names.
pub fn show(ui: &Ui, lab: &Lab, labels: &[Pos2]) {
    let Some(inside) = lab.inside.as_deref() else { return };
    let Some((traced, stage)) = inside.traced().zip(inside.stage) else { return };
    let foot = to_point(ui, traced.pixel);
    if inside.view == View::Phone {
        // The arrows would hide what there is to compare.
        ui.painter().circle_stroke(foot, 9.0, Stroke::new(3.5, SHADOW));
        ui.painter().circle_stroke(foot, 9.0, Stroke::new(1.5, TEXT));
        return;
    }
    let mut taken = Vec::from_iter(labels.iter().map(|&at| Rect::from_center_size(at, Vec2::splat(22.0))));
    taken.push(Rect::from_center_size(foot, Vec2::splat(10.0)));

    let corner = traced.corners[inside.corner()].filter(|_| stage == Stage::Vertex);
    let root = corner.map_or(foot, |corner| to_point(ui, corner));
    let eye = Eye::new(&lab.stage.side(inside.is_on_right()).scene.camera, &lab.lens);
    let length = SHORTER * arrow_length(ui, &lab.lens);
    let mut tags = Vec::new();
    for Arrow { name, vector, quantity, is_negated } in inside.arrows(stage) {
        let arrow = on_screen(&eye, eye.ray(traced.pixel), vector.clamp_length_max(1.5)) * length;
        let (way, ink) = (arrow.normalized(), quantity.map_or(WRONG, ink_of));
        let start = root + way.rot90() * if corner.is_some() { 0.0 } else { ASIDE };
        draw_dashed(ui.painter(), start, arrow, ink);
        note_shown(ui, Rect::from_two_pos(foot, foot), &format!("Vector: {name}"));
        // Beside the true N, an `n` needs no name.
        let is_plain = |it: Quantity| {
            ["N", "L", "V"].contains(&&*it.symbol()) && it.symbol().eq_ignore_ascii_case(&name)
        };
        if labels.is_empty() || !quantity.is_some_and(is_plain) || is_negated {
            tags.push((name, start + arrow, way, ink));
        }
    }
    if stage == Stage::Vertex {
        show_corners(
            ui,
            traced.corners.map(|corner| corner.map(|at| to_point(ui, at))),
            inside.corner(),
            &mut taken,
        );
    }
    for (name, tip, way, ink) in tags {
        let font = FontId::monospace(11.0);
        let size = vec2(width(ui, &name, font.clone()).min(100.0) + 8.0, 16.0);
        let rect = free_place(tip, way.rot90(), size, &mut taken, ui.clip_rect());
        ui.painter().rect_filled(rect, 5.0, SHADOW);
        line(ui, rect.shrink2(vec2(3.0, 0.0)), Align2::CENTER_CENTER, &name, font, ink);
    }
    ui.painter().circle(foot, 3.0, Color32::WHITE, Stroke::new(1.0, SHADOW));
}

fn draw_dashed(painter: &Painter, foot: Pos2, arrow: Vec2, ink: Color32) {
    if arrow.length() < 10.0 {
        // It points at the eye.
        painter.circle(foot + arrow, 3.0, ink, Stroke::new(1.0, SHADOW));
        return;
    }
    let (tip, way) = (foot + arrow, arrow.normalized());
    let head = [4.0, 0.0, -4.0].map(|side: f32| tip - way * side.abs() * 1.8 + way.rot90() * side);
    for stroke in [Stroke::new(3.5, SHADOW), Stroke::new(1.5, ink)] {
        painter.extend(Shape::dashed_line(&[foot, tip], stroke, 5.0, 3.0));
        painter.line(head.to_vec(), stroke);
    }
}

fn show_corners(ui: &Ui, corners: [Option<Pos2>; 3], chosen: usize, taken: &mut Vec<Rect>) {
    let [Some(a), Some(b), Some(c)] = corners else { return };
    let middle = a + ((b - a) + (c - a)) / 3.0;
    ui.painter().add(Shape::closed_line(vec![a, b, c], Stroke::new(2.5, SHADOW)));
    ui.painter().add(Shape::closed_line(vec![a, b, c], Stroke::new(1.0, TEXT)));
    for (index, corner) in [a, b, c].into_iter().enumerate() {
        // A fine mesh's triangle is smaller than one of its numbers.
        let way = (corner - middle).normalized();
        let at = middle + way * corner.distance(middle).max(12.0);
        let rect = free_place(at, way, Vec2::splat(16.0), taken, ui.clip_rect());
        let (fill, ink) = if index == chosen { (TEXT, WELL) } else { (PANEL, TEXT) };
        ui.painter().circle(rect.center(), 8.0, fill, Stroke::new(1.0, SHADOW));
        line(ui, rect, Align2::CENTER_CENTER, &(index + 1).to_string(), strong(11.0), ink);
    }
}

/// Beside `anchor`, and as nearly towards `way` as the places that are taken allow.
fn free_place(anchor: Pos2, way: Vec2, size: Vec2, taken: &mut Vec<Rect>, within: Rect) -> Rect {
    let turns = [0.0, 0.8, -0.8, 1.6, -1.6, 2.4, -2.4, 3.1];
    let place = |(reach, turn): (f32, f32)| {
        let way = Vec2::angled(way.angle() + turn);
        Rect::from_center_size(anchor + way * (size / 2.0 + Vec2::splat(reach)), size)
    };
    let mut places =
        [4.0, 18.0, 34.0].into_iter().flat_map(|reach| turns.map(|turn| (reach, turn))).map(place);
    let below_toolbar = within.with_min_y(within.min.y + MARGIN + TOUCH);
    let is_free = |rect: &Rect| {
        below_toolbar.contains_rect(*rect) && !taken.iter().any(|other| other.intersects(*rect))
    };
    let rect = places.find(is_free).unwrap_or(place((4.0, 0.0)));
    taken.push(rect);
    rect
}
