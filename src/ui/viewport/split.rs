//! The divider of a split view, and the labels of its sides.

use super::to_point;
use crate::lab::Lab;
use crate::stage::DIFFERENCE_GAIN;
use crate::ui::control::{arrow_presses, control, note_shown, show_focus};
use crate::ui::outline::{describe, Role};
use crate::ui::text::{line, width};
use crate::ui::theme::{self, *};
use crate::ui::{comparison, icons};
use egui::{pos2, vec2, Align2, Color32, Pos2, Rect, Sense, Stroke, Ui};

const GRIP_RADIUS: f32 = 14.0;
const TAG_PADDING: f32 = 5.0;

pub fn show(ui: &Ui, lab: &mut Lab) {
    if lab.stage.right.is_none() {
        return;
    }
    let stage = ui.max_rect();
    // Between the buttons in the bottom corners.
    let strip = stage.shrink2(vec2(TOUCH + MARGIN + 4.0, 20.0)).with_min_y(stage.max.y - 48.0);
    if lab.stage.shows_difference() {
        return tag(ui, &format!("Difference × {DIFFERENCE_GAIN}"), strip, Align2::CENTER_CENTER);
    }
    let x = lab.stage.divider(&lab.lens) / ui.pixels_per_point();
    let top = to_point(ui, lab.lens.frame_corner).y + 16.0;
    ui.painter().vline(x, top..=stage.max.y, Stroke::new(1.0, Color32::from_white_alpha(150)));
    // Near an edge it steps over the button there.
    let lift = if strip.x_range().shrink(GRIP_RADIUS).contains(x) { 0.0 } else { TOUCH + GAP };
    let grip = pos2(x.min(stage.max.x - GRIP_RADIUS).max(stage.min.x + GRIP_RADIUS), strip.center().y - lift);
    show_grip(ui, grip, "Divider", &mut lab.scene.view.divider);

    let [left, right] = match lab.is_showing() {
        true => ["Yours", "Mended"].map(String::from),
        false => comparison::labels(&lab.scene),
    };
    let needed = width(ui, &left, theme::text(11.0)).max(width(ui, &right, theme::text(11.0)));
    let (strip, gap) = match needed + 2.0 * TAG_PADDING + GRIP_RADIUS + 3.0 <= strip.width() / 2.0 {
        true => (strip, GRIP_RADIUS + 3.0),
        // Above the buttons there is more room, though it is over the object.
        false => (strip.expand2(vec2(TOUCH + GAP, 0.0)).translate(vec2(0.0, -40.0)), 3.0),
    };
    tag(ui, &left, strip.with_max_x((x - gap).min(strip.max.x)), Align2::RIGHT_CENTER);
    tag(ui, &right, strip.with_min_x((x + gap).max(strip.min.x)), Align2::LEFT_CENTER);
}

pub fn show_grip(ui: &Ui, at: Pos2, label: &str, divider: &mut f32) {
    let response = control(ui, Rect::from_center_size(at, vec2(TOUCH, TOUCH)), label, Sense::FOCUSABLE);
    *divider = (*divider + 0.02 * arrow_presses(ui, &response)).clamp(0.0, 1.0);
    describe(ui, Role::Slider { low: 0.0, value: *divider, high: 1.0 });
    show_focus(ui, &response, TOUCH / 2.0);
    ui.painter().circle_filled(at, GRIP_RADIUS, TEXT);
    for side in [-1.0, 1.0] {
        icons::chevron(ui.painter(), at + vec2(5.0 * side, 0.0), vec2(2.2 * side, 0.0), WELL);
    }
}

pub fn tag(ui: &Ui, text: &str, within: Rect, align: Align2) {
    let size = vec2((width(ui, text, theme::text(13.0)) + 20.0).min(within.width()), within.height());
    if size.x > 36.0 {
        let rect = align.align_size_within_rect(size, within);
        note_shown(ui, rect, &format!("Side: {text}"));
        ui.painter().rect_filled(rect, 14.0, PANEL);
        line(ui, rect.shrink2(vec2(TAG_PADDING, 0.0)), Align2::CENTER_CENTER, text, theme::text(13.0), TEXT);
    }
}
