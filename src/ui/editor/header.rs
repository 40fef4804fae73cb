//! The editor's tabs, and the buttons beside Done.

use super::state::{Editor, Tab};
use crate::glsl::Stage;
use crate::lab::Lab;
use crate::shader;
use crate::ui::rows::cut_right;
use crate::ui::text::line;
use crate::ui::theme::{self, *};
use crate::ui::widgets::{button_at, plate, tabs, Look};
use egui::{Align2, Rect, Ui};

impl Editor {
    pub(super) fn show_tabs(&mut self, ui: &mut Ui, lab: &mut Lab, stage: Stage) {
        let kept = lab.drafts.list().len();
        let kept_label = super::kept::label(lab);
        let mut options = vec![("Vertex", Tab::Code), ("Fragment", Tab::Code)];
        options.extend(self.side(lab).shader.is_custom().then_some(("Inputs", Tab::Inputs)));
        options.extend((kept > 0).then_some((kept_label.as_str(), Tab::Kept)));
        let selected = options.iter().position(|&(_, tab)| tab == self.tab && tab != Tab::Code);
        let labels = Vec::from_iter(options.iter().map(|&(label, _)| (label, TEXT)));
        let pressed = tabs(ui, "", &labels, selected.or(Some(stage as usize)));
        self.tab = pressed.or(selected).map_or(Tab::Code, |index| options[index].1);
        if let Some(index) = pressed {
            self.stage = Stage::BOTH.get(index).copied().or(self.stage);
            (self.chosen_input, self.caret_at, self.tapped) = (None, None, None);
        }
    }

    /// At the right end of `room`. Gives what is left of that.
    pub(super) fn show_actions(&mut self, ui: &Ui, room: Rect, lab: &mut Lab, stage: Stage) -> Rect {
        let (rest, place) = cut_right(self.show_restore_or_exercise(ui, room, lab), 92.0);
        if self.tab != Tab::Code {
            return rest;
        }
        if plate(ui, place, 0.0, "Copy as GLSL ES 1.00", Look::BUTTON).clicked() {
            self.copy(lab, stage);
        }
        let (upper, lower) = place.split_top_bottom_at_fraction(0.5);
        line(ui, upper, Align2::CENTER_BOTTOM, "Copy as", theme::text(12.0), TEXT);
        line(ui, lower, Align2::CENTER_TOP, "GLSL ES 1.00", theme::text(12.0), TEXT);
        rest
    }

    fn show_restore_or_exercise(&mut self, ui: &Ui, room: Rect, lab: &mut Lab) -> Rect {
        let side = self.side(lab);
        let (rest, place) = cut_right(room, 84.0);
        if side.shader.is_custom() {
            if button_at(ui, place, "Restore", Look::BUTTON) {
                lab.restore_shader(self.on_right);
                self.starts_over = true;
            }
        } else if lab.has_exercise() {
            if button_at(ui, place, "Exercise", Look::BUTTON) {
                lab.start_exercise();
                self.starts_over = true;
                // A phone's keyboard would cover the task before it is read.
                self.takes_keys = !ui.input(|input| input.has_touch_screen());
            }
        } else {
            return room;
        }
        rest
    }

    fn copy(&self, lab: &mut Lab, stage: Stage) {
        let side = lab.stage.side(self.on_right);
        // What draws may be the last good shader, or the built-in one while the user's waits.
        let is_drawing = side.has_custom_shader() == self.side(lab).shader.is_custom();
        if !is_drawing || (lab.fault.is_some() && self.shows_fault(lab)) {
            return lab.report(Ok("Nothing was copied: only a shader that runs can be translated.".into()));
        }
        let outcome = shader::portable(side).map(|portable| {
            lab.host.copy(&portable.texts[stage as usize]);
            let notes = portable.notes.iter().filter(|note| note.stage == stage);
            let copied = format!("Copied the {} shader as GLSL ES 1.00.", stage.name());
            notes.fold(copied, |text, note| format!("{text}\nLine {}: {}", note.line, note.message))
        });
        lab.report(outcome.map_err(Into::into));
    }
}
