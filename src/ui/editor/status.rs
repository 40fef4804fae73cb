//! What the editor says above the code: one remark, or a list of them.

use crate::ui::control::{control, note_shown, show_focus};
use crate::ui::outline::{self, announce, Role};
use crate::ui::panels::scrolling;
use crate::ui::rows::{inside, row};
use crate::ui::text::{layout, with_quotation_marks};
use crate::ui::theme::{self, *};
use crate::ui::widgets::{button_at, Look};
use egui::{pos2, vec2, Color32, Galley, Rect, Sense, Ui, Vec2};
use std::sync::Arc;

/// For about three lines, so that the code does not jump as the status changes.
const USUAL_HEIGHT: f32 = 54.0;
const BUTTON: Vec2 = vec2(76.0, TOUCH);
const SPACING: f32 = 4.0;
/// In less width than this, buttons stand one above the other.
const WIDE: f32 = 480.0;

pub struct Status {
    pub headline: String,
    pub advice: String,
    /// The headline's.
    pub color: Color32,
    pub buttons: Vec<&'static str>,
    /// The text leads to the line that it is about.
    pub is_tappable: bool,
}

#[derive(Clone, Copy)]
pub enum Pressed {
    Text,
    Button(&'static str),
}

impl Status {
    pub fn new(headline: &str, advice: &str, color: Color32) -> Self {
        let (headline, advice) = (headline.into(), advice.into());
        Self { headline, advice, color, buttons: Vec::new(), is_tappable: false }
    }

    pub fn with_button(mut self, label: &'static str) -> Self {
        self.buttons.push(label);
        self
    }
}

struct LaidOut<'a> {
    status: &'a Status,
    parts: [Arc<Galley>; 2],
    /// From one button to the next.
    step: Vec2,
    /// Of all the buttons together.
    block: Vec2,
    height: f32,
}

impl<'a> LaidOut<'a> {
    fn new(ui: &Ui, status: &'a Status, width: f32) -> Self {
        let step = (BUTTON + Vec2::splat(SPACING)) * if width < WIDE { Vec2::Y } else { Vec2::X };
        let block =
            status.buttons.len().checked_sub(1).map_or(Vec2::ZERO, |more| BUTTON + step * more as f32);
        let width = width - if block.x > 0.0 { block.x + GAP } else { 0.0 };
        let parts =
            [(&status.headline, strong(13.0), status.color), (&status.advice, theme::text(13.0), MUTED)]
                .map(|(text, font, ink)| layout(ui, &with_quotation_marks(text), font, ink, width));
        let text_height = parts[0].size().y + if status.advice.is_empty() { 0.0 } else { parts[1].size().y };
        let height = text_height.max(block.y).max(if status.is_tappable { TOUCH } else { 0.0 });
        Self { status, parts, step, block, height }
    }

    fn show(&self, ui: &Ui, rect: Rect) -> Option<Pressed> {
        let [headline, advice] = &self.parts;
        ui.painter().galley(rect.min, headline.clone(), TEXT);
        ui.painter().galley(rect.min + vec2(0.0, headline.size().y), advice.clone(), TEXT);
        let (first, mut pressed) = (pos2(rect.max.x - self.block.x, rect.min.y), None);
        if self.status.is_tappable {
            let label = format!("Go to: {}", self.status.headline);
            let response = control(ui, rect.with_max_x(first.x), &label, Sense::click());
            show_focus(ui, &response, ROUNDING);
            pressed = response.clicked().then_some(Pressed::Text);
        }
        for (index, &label) in self.status.buttons.iter().enumerate() {
            if button_at(
                ui,
                Rect::from_min_size(first + self.step * index as f32, BUTTON),
                label,
                Look::BUTTON,
            ) {
                pressed = Some(Pressed::Button(label));
            }
        }
        pressed
    }
}

/// Takes the next row of `ui`. Gives the status that was pressed, and where.
/// While `is_passing`, the row does not shrink: the code would jump back a moment later.
pub fn show(ui: &mut Ui, list: &[Status], is_passing: bool) -> Option<(usize, Pressed)> {
    let room = ui.available_rect_before_wrap();
    let laid_out = Vec::from_iter(list.iter().map(|status| LaidOut::new(ui, status, room.width())));
    let id = ui.id().with("status height");
    let before = ui.data(|data| data.get_temp(id)).filter(|_| is_passing).unwrap_or(0.0);
    let needed = (laid_out.iter().map(|it| it.height + GAP).sum::<f32>() - GAP).max(before);
    // A long one scrolls, and leaves most of the room to the code.
    let height = needed.max(USUAL_HEIGHT.min(room.height() / 4.0)).min(room.height() * 0.4).max(TOUCH);
    ui.data_mut(|data| data.insert_temp(id, height));
    let (place, mut pressed) = (row(ui, height), None);
    for Status { headline, advice, .. } in list {
        note_shown(ui, place, &format!("Status: {headline}"));
        let advice = with_quotation_marks(advice);
        outline::add(ui, Role::Text, place, &advice);
        announce(ui, &format!("{}. {advice}", with_quotation_marks(headline).trim_end_matches('.')));
    }
    scrolling(&mut inside(ui, "status", place), "status", false, &mut |ui| {
        for (index, status) in laid_out.iter().enumerate() {
            ui.add_space(if index > 0 { GAP } else { 0.0 });
            let rect = row(ui, status.height);
            pressed =
                status.show(&inside(ui, &index.to_string(), rect), rect).map(|it| (index, it)).or(pressed);
        }
    });
    pressed
}
