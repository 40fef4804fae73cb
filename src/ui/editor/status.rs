//! What the editor says above the code: one remark, or a list of them.

use crate::ui::control::note_shown;
use crate::ui::panels::scrolling;
use crate::ui::rows::{cut_right, inside, row};
use crate::ui::text::{layout, with_quotation_marks};
use crate::ui::theme::{self, *};
use crate::ui::widgets::{button_at, Look};
use egui::{vec2, Color32, Ui};

/// For about three lines, so that the code does not jump as the status changes.
const USUAL_HEIGHT: f32 = 54.0;
const BUTTON_WIDTH: f32 = 60.0;

pub struct Status {
    pub headline: String,
    pub advice: String,
    /// The headline's.
    pub color: Color32,
    pub button: Option<&'static str>,
}

impl Status {
    pub fn new(headline: &str, advice: &str, color: Color32) -> Self {
        Self { headline: headline.into(), advice: advice.into(), color, button: None }
    }

    pub fn with_button(self, label: &'static str) -> Self {
        Self { button: Some(label), ..self }
    }
}

/// Takes the next row of `ui`. Gives the one whose button was pressed.
pub fn show(ui: &mut Ui, list: &[Status]) -> Option<usize> {
    let room = ui.available_rect_before_wrap();
    let laid_out = Vec::from_iter(list.iter().map(|status| {
        let width = room.width() - status.button.map_or(0.0, |_| BUTTON_WIDTH + GAP);
        let parts =
            [(&status.headline, strong(13.0), status.color), (&status.advice, theme::text(13.0), MUTED)]
                .map(|(text, font, ink)| layout(ui, &with_quotation_marks(text), font, ink, width));
        let text_height = parts[0].size().y + if status.advice.is_empty() { 0.0 } else { parts[1].size().y };
        (parts, text_height.max(status.button.map_or(0.0, |_| TOUCH)))
    }));
    // A long one scrolls, and leaves most of the room to the code.
    let needed = laid_out.iter().map(|(_, height)| height + GAP).sum::<f32>() - GAP;
    let height = needed.max(USUAL_HEIGHT.min(room.height() / 4.0)).min(room.height() * 0.4).max(TOUCH);
    let (place, mut pressed) = (row(ui, height), None);
    list.iter().for_each(|status| note_shown(ui, place, &format!("Status: {}", status.headline)));
    scrolling(&mut inside(ui, "status", place), "status", false, &mut |ui| {
        for (index, (status, ([headline, advice], height))) in list.iter().zip(&laid_out).enumerate() {
            ui.add_space(if index > 0 { GAP } else { 0.0 });
            let rect = row(ui, *height);
            ui.painter().galley(rect.min, headline.clone(), TEXT);
            ui.painter().galley(rect.min + vec2(0.0, headline.size().y), advice.clone(), TEXT);
            let button = cut_right(rect.with_max_y(rect.min.y + TOUCH), BUTTON_WIDTH).1;
            let own = &inside(ui, &index.to_string(), rect);
            if status.button.is_some_and(|label| button_at(own, button, label, Look::BUTTON)) {
                pressed = Some(index);
            }
        }
    });
    pressed
}
