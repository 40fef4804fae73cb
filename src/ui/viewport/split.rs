//! The divider of a split view, and the labels of its sides.

use super::super::theme::{self, *};
use super::super::widgets::{arrow_presses, control, line, show_focus, width};
use super::to_point;
use crate::app::Lab;
use crate::scene::{Highlight, Mistake, Parallax, Scene, Shading, Word};
use crate::stage::DIFFERENCE_GAIN;
use egui::{pos2, vec2, Align2, Color32, Rect, Sense, Stroke, Ui};
use toml::Value;

pub fn show(ui: &Ui, lab: &mut Lab) {
    if lab.stage.right.is_none() {
        return;
    }
    let (stage, painter) = (ui.max_rect(), ui.painter());
    // Clear of the buttons in the bottom corners.
    let room =
        Rect::from_x_y_ranges(stage.x_range().shrink(TOUCH + 16.0), stage.max.y - 48.0..=stage.max.y - 20.0);
    // Where that leaves too little, the labels go above the buttons.
    let row = if room.width() < 260.0 {
        Rect::from_x_y_ranges(stage.x_range().shrink(GAP), room.y_range()).translate(vec2(0.0, -40.0))
    } else {
        room
    };
    let gap = if row == room { 17.0 } else { 3.0 };
    let tag = |text: &str, within: Rect, align: Align2| {
        let size = vec2((width(ui, text, theme::text(13.0)) + 20.0).min(within.width()), within.height());
        if size.x > 36.0 {
            let rect = align.align_size_within_rect(size, within);
            painter.rect_filled(rect, 14.0, PANEL);
            line(ui, rect.shrink2(vec2(7.0, 0.0)), Align2::CENTER_CENTER, text, theme::text(13.0), TEXT);
        }
    };
    if lab.stage.shows_difference() {
        return tag(&format!("Difference × {DIFFERENCE_GAIN}"), row, Align2::CENTER_CENTER);
    }
    let x = lab.stage.divider(&lab.lens) / ui.pixels_per_point();
    painter.vline(
        x,
        to_point(ui, lab.lens.frame_corner).y + 16.0..=stage.max.y,
        Stroke::new(1.0, Color32::from_white_alpha(150)),
    );
    let grip =
        pos2(x.clamp(stage.min.x + 12.0, (stage.max.x - 12.0).max(stage.min.x + 12.0)), room.center().y);
    let response = control(ui, Rect::from_center_size(grip, vec2(TOUCH, TOUCH)), "Divider", Sense::FOCUSABLE);
    let divider = &mut lab.scene.view.divider;
    *divider = (*divider + 0.02 * arrow_presses(ui, &response)).clamp(0.0, 1.0);
    show_focus(ui, &response, TOUCH / 2.0);
    painter.circle_filled(grip, 14.0, TEXT);
    for side in [-1.0, 1.0] {
        painter.line(
            [vec2(3.0, -4.0), vec2(7.0, 0.0), vec2(3.0, 4.0)].map(|step| grip + step * side).into(),
            Stroke::new(1.6, WELL),
        );
    }
    let [left, right] = labels(&lab.scene);
    tag(&left, row.with_max_x((x - gap).min(row.max.x)), Align2::RIGHT_CENTER);
    tag(&right, row.with_min_x((x + gap).max(row.min.x)), Align2::LEFT_CENTER);
}

/// Names the first difference.
fn labels(scene: &Scene) -> [String; 2] {
    match scene.differences().into_iter().find(|(_, [left, right])| left != right) {
        Some((key, values)) => values.map(|value| value.map_or("None".into(), |value| label(key, &value))),
        None => ["Left".into(), "The same, so far".into()],
    }
}

fn label(key: &str, value: &Value) -> String {
    let word = value.as_str().unwrap_or_default();
    let either =
        |yes: &'static str, no| Some(if value.as_bool().unwrap_or(word != "none") { yes } else { no });
    let known = match key {
        "shading" => Shading::parse(word).ok().map(Word::title),
        "highlight" => Highlight::parse(word).ok().map(Word::title),
        "material.parallax" if word == "none" => Some("No parallax"),
        "material.parallax" => Parallax::parse(word).ok().map(Word::title),
        "gamma" => either("Linear space", "Display space"),
        "material.displace" => either("Real geometry", "Maps only"),
        "material.normal_map" => either("Normal map", "Flat surface"),
        "mistakes" => match value.get(0).and_then(Value::as_str) {
            Some(name) => Mistake::parse(name).ok().map(Word::title),
            None => Some("Correct"),
        },
        _ => None,
    };
    known.map(String::from).unwrap_or_else(|| {
        let name = key.rsplit('.').next().unwrap_or(key).replace('_', " ");
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let show = |item: &Value| match item {
            Value::Float(number) => format!("{}", (number * 100.0).round() / 100.0),
            Value::Boolean(on) => if *on { "on" } else { "off" }.into(),
            Value::String(text) => crate::scene::excerpt(crate::assets::file_name(text)),
            Value::Table(_) => "light".into(),
            other => other.to_string(),
        };
        let mut shown = Vec::from_iter(items.iter().map(show));
        shown.dedup();
        format!("{name} {}", shown.join(", "))
    })
}
