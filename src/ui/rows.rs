//! Laying out a panel, a row at a time.

use super::theme::GAP;
use egui::{vec2, Rect, Ui, UiBuilder, Vec2};

/// The next row, as wide as the panel.
pub fn row(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

/// Splits `width` off the right end, with a gap before it.
pub fn cut_right(rect: Rect, width: f32) -> (Rect, Rect) {
    (rect.with_max_x(rect.max.x - width - GAP), rect.with_min_x(rect.max.x - width))
}

/// Somewhere else to lay out rows. `name` tells its controls from others of the same label.
pub fn inside(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect))
}

/// The rows that `content` adds, within a margin. Gives the place that they take with it.
pub fn inset(ui: &mut Ui, name: &str, margin: Vec2, content: &mut dyn FnMut(&mut Ui)) -> Rect {
    let room = ui.available_rect_before_wrap();
    let inner = &mut inside(ui, name, room.translate(vec2(0.0, margin.y)).shrink2(vec2(margin.x, 0.0)));
    content(inner);
    row(ui, inner.min_rect().height() + 2.0 * margin.y)
}
