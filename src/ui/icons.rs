//! Small pictures, drawn with strokes about their middle.

use egui::{vec2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2};

pub type Icon = fn(&Painter, Pos2, Color32);

/// An arrowhead that points along `way`, whose length is half its depth.
pub fn chevron(painter: &Painter, at: Pos2, way: Vec2, ink: Color32) {
    let wing = way.rot90() * 1.8;
    painter.line(vec![at - way + wing, at + way, at - way - wing], Stroke::new(1.6, ink));
}

pub fn cross(painter: &Painter, at: Pos2, ink: Color32) {
    for arm in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
        painter.line_segment([at - arm, at + arm], Stroke::new(1.5, ink));
    }
}

pub fn menu(painter: &Painter, at: Pos2, ink: Color32) {
    for rise in [-5.0, 0.0, 5.0] {
        painter.hline(at.x - 6.5..=at.x + 6.5, at.y + rise, Stroke::new(1.5, ink));
    }
}

pub fn play(painter: &Painter, at: Pos2, ink: Color32) {
    let corners = vec![at + vec2(-5.0, -8.0), at + vec2(8.0, 0.0), at + vec2(-5.0, 8.0)];
    painter.add(Shape::convex_polygon(corners, ink, Stroke::NONE));
}

pub fn pause(painter: &Painter, at: Pos2, ink: Color32) {
    for side in [-4.0, 4.0] {
        painter.rect_filled(Rect::from_center_size(at + vec2(side, 0.0), vec2(4.0, 14.0)), 1.0, ink);
    }
}

pub fn reset(painter: &Painter, at: Pos2, ink: Color32) {
    let arc = Vec::from_iter((0..=20).map(|step| at + Vec2::angled(-2.6 + 0.265 * step as f32) * 8.0));
    let tip = arc[0] + vec2(-0.5, 0.5);
    painter.line(arc, Stroke::new(1.8, ink));
    painter.line(vec![tip - vec2(0.0, 5.5), tip, tip + vec2(5.5, 0.0)], Stroke::new(1.8, ink));
}
