//! Text, buttons and choices in the app's own look. Each works by finger, mouse and keyboard.

use super::theme::{self, *};
use egui::text::LayoutJob;
use egui::{
    pos2, vec2, Align2, Color32, CursorIcon, EventFilter, FontId, Id, Key, Rect, Response, Sense, Stroke,
    StrokeKind, Ui,
};

/// The controls in the pass being laid out: what tests and the endurance run aim at.
#[derive(Clone, Default)]
pub struct Shown {
    pub controls: Vec<(String, Rect)>,
    pub focused: Option<String>,
}

/// Makes `rect` a control.
pub fn control(ui: &Ui, rect: Rect, label: &str, sense: Sense) -> Response {
    let response = ui.interact(rect, ui.id().with(label), sense);
    let has_focus = response.has_focus();
    ui.data_mut(|data| {
        let shown = data.get_temp_mut_or_default::<Shown>(Id::NULL);
        shown.controls.extend(ui.clip_rect().contains(rect.center()).then(|| (label.into(), rect)));
        shown.focused = has_focus.then(|| label.into()).or(shown.focused.take());
    });
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

pub fn show_focus(ui: &Ui, response: &Response, rounding: f32) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, rounding, FOCUS, StrokeKind::Inside);
    }
}

/// Presses of → less those of ←, while the control has the focus.
pub fn arrow_presses(ui: &Ui, response: &Response) -> f32 {
    if !response.has_focus() {
        return 0.0;
    }
    let arrows = EventFilter { horizontal_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
    ui.input(|input| input.num_presses(Key::ArrowRight) as f32 - input.num_presses(Key::ArrowLeft) as f32)
}

/// The next row, as wide as the panel.
pub fn row(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

/// One line, made smaller and then cut short if it does not fit.
pub fn line(ui: &Ui, within: Rect, align: Align2, text: &str, mut font: FontId, color: Color32) {
    let squeeze = within.width() / width(ui, text, font.clone()).max(1.0);
    font.size = (font.size * squeeze.min(1.0)).floor().max(font.size.min(11.0));
    let mut job = LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(within.width() + 2.0);
    let galley = ui.fonts(|fonts| fonts.layout_job(job));
    ui.painter().galley(align.align_size_within_rect(galley.size(), within).min, galley, color);
}

pub fn width(ui: &Ui, text: &str, font: FontId) -> f32 {
    ui.fonts(|fonts| fonts.layout_no_wrap(text.into(), font, TEXT).size().x)
}

pub fn wrapped(ui: &mut Ui, text: &str, font: FontId, color: Color32) {
    let mut job = LayoutJob::simple(text.into(), font.clone(), color, ui.available_width());
    job.sections[0].format.line_height = Some((font.size * 1.42).round());
    let galley = ui.fonts(|fonts| fonts.layout_job(job));
    let corner = row(ui, galley.size().y).min;
    ui.painter().galley(corner, galley, color);
}

/// Messages start in lower case, as a terminal shows them. A file's name or a key keeps its spelling.
pub fn capitalised(message: &str) -> String {
    let is_word =
        message.split(' ').next().is_some_and(|first| first.chars().all(|c| c.is_ascii_alphabetic()));
    match message.split_at_checked(1).filter(|_| is_word) {
        Some((first, rest)) => first.to_ascii_uppercase() + rest,
        None => message.into(),
    }
}

pub fn paragraph(ui: &mut Ui, text: &str) {
    wrapped(ui, text, theme::text(14.0), MUTED);
    ui.add_space(GAP);
}

pub fn heading(ui: &mut Ui, text: &str) {
    let rect = row(ui, 36.0);
    line(ui, rect.shrink2(vec2(0.0, 4.0)), Align2::LEFT_BOTTOM, text, strong(15.0), TEXT);
}

/// A dark inset around whatever `content` adds.
pub fn well(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    egui::Frame::NONE.fill(WELL).corner_radius(ROUNDING).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui);
    });
    ui.add_space(GAP);
}

#[derive(Clone, Copy)]
pub struct Look {
    pub fill: Color32,
    pub ink: Color32,
    pub rounding: f32,
}

impl Look {
    /// Over the picture.
    pub const PILL: Self = Self { fill: PANEL, ink: TEXT, rounding: TOUCH / 2.0 };
    pub const BUTTON: Self = Self { fill: RAISED, ink: TEXT, rounding: ROUNDING };
    pub const QUIET: Self = Self { fill: Color32::TRANSPARENT, ink: TEXT, rounding: ROUNDING };

    pub fn selected(self, selected: bool) -> Self {
        match selected {
            true => Self { fill: if self.ink == MUTED { TEXT } else { self.ink }, ink: WELL, ..self },
            false => self,
        }
    }
}

/// A button's face with nothing on it. It is drawn `inset` inside the area that can be hit.
pub fn plate(ui: &Ui, rect: Rect, inset: f32, label: &str, look: Look) -> Response {
    let response = control(ui, rect, label, Sense::click());
    let lit = response.hovered() && look.ink != WELL;
    let fill = if !lit {
        look.fill
    } else if look.fill == RAISED {
        TRACK
    } else {
        RAISED
    };
    ui.painter().rect_filled(rect.shrink(inset), look.rounding - inset, fill);
    show_focus(ui, &response, look.rounding);
    response
}

pub fn button_at(ui: &Ui, rect: Rect, label: &str, look: Look) -> bool {
    let response = plate(ui, rect, 0.0, label, look);
    line(ui, rect.shrink(6.0), Align2::CENTER_CENTER, label, theme::text(14.0), look.ink);
    response.clicked()
}

/// Buttons that share a row, each with whether it is on. Gives the one that was pressed.
pub fn buttons(ui: &mut Ui, labels: &[(&str, bool)]) -> Option<usize> {
    let rect = row(ui, TOUCH);
    ui.add_space(GAP);
    let step = (rect.width() + GAP) / labels.len() as f32;
    let place = |index: usize| {
        Rect::from_min_size(rect.min + vec2(step * index as f32, 0.0), vec2(step - GAP, TOUCH))
    };
    let pressed = |(index, (label, on)): (usize, &(&str, bool))| {
        button_at(ui, place(index), label, Look::BUTTON.selected(*on)).then_some(index)
    };
    labels.iter().enumerate().map(pressed).fold(None, Option::or)
}

pub fn button(ui: &mut Ui, label: &str) -> bool {
    buttons(ui, &[(label, false)]).is_some()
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
    line(ui, rect.with_max_x(rect.max.x - 52.0), Align2::LEFT_CENTER, label, theme::text(14.0), TEXT);
    let track = Align2::RIGHT_CENTER.align_size_within_rect(vec2(42.0, 24.0), rect);
    ui.painter().rect_filled(track, 12.0, if on { SPECULAR } else { TRACK });
    let knob = pos2(if on { track.max.x - 12.0 } else { track.min.x + 12.0 }, track.center().y);
    ui.painter().circle_filled(knob, 9.0, if on { WELL } else { TEXT });
    show_focus(ui, &response, 6.0);
    response.clicked()
}

/// A row that opens to show more. Gives whether it is open, and the room left of its arrow.
pub fn disclosure(ui: &mut Ui, label: &str, font: FontId) -> (bool, Rect) {
    let rect = row(ui, TOUCH);
    let response = control(ui, rect, label, Sense::click());
    let open = ui.data(|data| data.get_temp(response.id)).unwrap_or(false) ^ response.clicked();
    ui.data_mut(|data| data.insert_temp(response.id, open));
    line(ui, rect, Align2::LEFT_CENTER, label, font, TEXT);
    let (tip, rise) = (rect.right_center() - vec2(10.0, 0.0), if open { -3.0 } else { 3.0 });
    ui.painter().line(
        vec![tip + vec2(-5.0, -rise), tip + vec2(0.0, rise), tip + vec2(5.0, -rise)],
        Stroke::new(1.5, MUTED),
    );
    show_focus(ui, &response, 6.0);
    (open, rect.with_max_x(rect.max.x - 28.0))
}

pub fn progress_bar(ui: &mut Ui, share: f32) {
    let rect = row(ui, 20.0).shrink2(vec2(0.0, 7.0));
    ui.painter().rect_filled(rect, 3.0, TRACK);
    ui.painter().rect_filled(rect.with_max_x(rect.min.x + rect.width() * share), 3.0, SPECULAR);
}
