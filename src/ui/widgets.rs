//! Buttons, choices and switches in the app's own look. Each works by finger, mouse and keyboard.

use super::control::{control, show_focus, show_row_focus};
use super::icons;
use super::memory::with_number;
use super::outline::{self, describe, Role};
use super::rows::{inset, row};
use super::text::{line, width};
use super::theme::{self, *};
use egui::{pos2, vec2, Align2, Color32, FontId, Rect, Response, Sense, Shape, Ui, Vec2};

/// A dark box around whatever `content` adds.
pub fn well(ui: &mut Ui, content: &mut dyn FnMut(&mut Ui)) {
    let face = ui.painter().add(Shape::Noop);
    let rect = inset(ui, "well", Vec2::splat(MARGIN), content);
    ui.painter().set(face, Shape::rect_filled(rect, ROUNDING, WELL));
    ui.add_space(GAP);
}

#[derive(Clone, Copy)]
pub struct Look {
    pub fill: Color32,
    pub hovered_fill: Color32,
    pub ink: Color32,
    pub rounding: f32,
    pub role: Role,
}

impl Look {
    pub const BUTTON: Self =
        Self { fill: RAISED, hovered_fill: TRACK, ink: TEXT, rounding: ROUNDING, role: Role::Button };
    /// Over the picture.
    pub const PILL: Self = Self { fill: PANEL, hovered_fill: RAISED, rounding: TOUCH / 2.0, ..Self::BUTTON };
    pub const QUIET: Self = Self { fill: Color32::TRANSPARENT, hovered_fill: RAISED, ..Self::BUTTON };

    pub fn selected(self, selected: bool) -> Self {
        let role = Role::Choice(selected);
        match selected {
            true => Self { fill: self.ink, hovered_fill: self.ink, ink: WELL, role, ..self },
            false => Self { role, ..self },
        }
    }
}

/// A button's face with nothing on it. It is drawn `inset` inside the area that can be hit.
pub fn plate(ui: &Ui, rect: Rect, inset: f32, label: &str, look: Look) -> Response {
    let response = control(ui, rect, label, Sense::click());
    describe(ui, look.role);
    let fill = if response.hovered() { look.hovered_fill } else { look.fill };
    ui.painter().rect_filled(rect.shrink(inset), look.rounding - inset, fill);
    show_focus(ui, &response, look.rounding);
    response
}

pub fn button_at(ui: &Ui, rect: Rect, label: &str, look: Look) -> bool {
    let response = plate(ui, rect, 0.0, label, look);
    line(ui, rect.shrink(6.0), Align2::CENTER_CENTER, label, theme::text(14.0), look.ink);
    response.clicked()
}

pub fn icon_button(ui: &Ui, rect: Rect, label: &str, look: Look, icon: icons::Icon) -> Response {
    let response = plate(ui, rect, 0.0, label, look);
    icon(ui.painter(), rect.center(), look.ink);
    response
}

/// Buttons that share a row. Gives the one that was pressed.
pub fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    let rect = row(ui, TOUCH);
    ui.add_space(GAP);
    let step = (rect.width() + GAP) / labels.len() as f32;
    let mut pressed = None;
    for (index, label) in labels.iter().enumerate() {
        let place = Rect::from_min_size(rect.min + vec2(step * index as f32, 0.0), vec2(step - GAP, TOUCH));
        if button_at(ui, place, label, Look::BUTTON) {
            pressed = Some(index);
        }
    }
    pressed
}

pub fn button(ui: &mut Ui, label: &str) -> bool {
    buttons(ui, &[label]).is_some()
}

/// A row with a label, and a remark at its other end.
pub fn list_entry(ui: &mut Ui, height: f32, [label, remark]: [&str; 2], selected: bool) -> Response {
    let (rect, look) = (row(ui, height), Look::QUIET.selected(selected));
    let response = plate(ui, rect.expand2(vec2(GAP, 0.0)), 0.0, label, look);
    line(ui, rect, Align2::LEFT_CENTER, label, theme::text(14.0), look.ink);
    line(ui, rect, Align2::RIGHT_CENTER, remark, theme::text(13.0), if selected { WELL } else { MUTED });
    response
}

/// One of several, in as many rows as they need. Gives the one that was pressed.
pub fn tabs(ui: &mut Ui, name: &str, options: &[(&str, Color32)], selected: Option<usize>) -> Option<usize> {
    let widest = options.iter().map(|(label, _)| width(ui, label, theme::text(12.0))).fold(0.0, f32::max);
    let rows = options.len().div_ceil(((ui.available_width() / (widest + 12.0).max(TOUCH)) as usize).max(1));
    let columns = options.len().div_ceil(rows.max(1));
    let rect = row(ui, TOUCH * rows as f32);
    ui.add_space(GAP);
    ui.painter().rect_filled(rect, ROUNDING, WELL);
    let size = vec2(rect.width() / columns as f32, TOUCH);
    let mut pressed = None;
    for (index, &(label, ink)) in options.iter().enumerate() {
        let cell = Rect::from_min_size(
            rect.min + size * vec2((index % columns) as f32, (index / columns) as f32),
            size,
        );
        let look = Look { ink, ..Look::QUIET }.selected(selected == Some(index));
        let full_name = if name.is_empty() { label.into() } else { format!("{name}: {label}") };
        if plate(ui, cell, 3.0, &full_name, look).clicked() {
            pressed = Some(index);
        }
        line(
            ui,
            cell.shrink(6.0),
            Align2::CENTER_CENTER,
            label,
            theme::text(if widest + 20.0 > size.x { 12.0 } else { 13.0 }),
            look.ink,
        );
    }
    pressed
}

/// `tabs` under a caption.
pub fn choice(ui: &mut Ui, name: &str, options: &[&str], selected: Option<usize>) -> Option<usize> {
    let caption = row(ui, 26.0);
    line(ui, caption, Align2::LEFT_CENTER, name, theme::text(13.0), MUTED);
    tabs(ui, name, &Vec::from_iter(options.iter().map(|label| (*label, TEXT))), selected)
}

pub fn toggle(ui: &mut Ui, label: &str, on: &mut bool) {
    *on ^= switched(ui, label, *on);
}

/// A switch that shows `on`. Gives whether it was pressed.
pub fn switched(ui: &mut Ui, label: &str, on: bool) -> bool {
    let rect = row(ui, TOUCH);
    let response = control(ui, rect, label, Sense::click());
    describe(ui, Role::Switch(on));
    line(ui, rect.with_max_x(rect.max.x - 52.0), Align2::LEFT_CENTER, label, theme::text(14.0), TEXT);
    let track = Align2::RIGHT_CENTER.align_size_within_rect(vec2(42.0, 24.0), rect);
    ui.painter().rect_filled(track, 12.0, if on { TEXT } else { TRACK });
    let knob = pos2(if on { track.max.x - 12.0 } else { track.min.x + 12.0 }, track.center().y);
    ui.painter().circle_filled(knob, 9.0, if on { WELL } else { MUTED });
    show_row_focus(ui, response.clone());
    response.clicked()
}

/// A row that opens to show more. Gives whether it is open, and the room left of its arrow.
pub fn disclosure(ui: &mut Ui, label: &str, font: FontId) -> (bool, Rect) {
    let rect = row(ui, TOUCH);
    let response = control(ui, rect, label, Sense::click());
    let is_clicked = response.clicked();
    let open = with_number(ui.ctx(), response.id, |open| {
        *open = if is_clicked { 1.0 - *open } else { *open };
        *open > 0.0
    });
    describe(ui, Role::Disclosure(open));
    line(ui, rect, Align2::LEFT_CENTER, label, font, TEXT);
    let way = vec2(0.0, if open { -3.0 } else { 3.0 });
    icons::chevron(ui.painter(), rect.right_center() - vec2(10.0, 0.0), way, MUTED);
    show_row_focus(ui, response);
    (open, rect.with_max_x(rect.max.x - 28.0))
}

pub fn progress_bar(ui: &mut Ui, share: f32) {
    let rect = row(ui, 20.0).shrink2(vec2(0.0, 7.0));
    outline::add(ui, Role::Progress(share), rect, "Progress");
    ui.painter().rect_filled(rect, 3.0, TRACK);
    ui.painter().rect_filled(rect.with_max_x(rect.min.x + rect.width() * share), 3.0, SPECULAR);
}
