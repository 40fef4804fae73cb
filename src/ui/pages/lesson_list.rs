//! The list of lessons.

use crate::lab::Lab;
use crate::scene::lessons;
use crate::ui::rows::row;
use crate::ui::text::line;
use crate::ui::theme::{self, *};
use crate::ui::widgets::list_entry;
use crate::ui::{Interface, Page};
use egui::{vec2, Align2, Ui};

const CAPTION: f32 = 28.0;

impl Interface {
    /// Entries shrink as far as `least_height` if that saves scrolling.
    pub(in crate::ui) fn show_lesson_list(&mut self, ui: &mut Ui, lab: &mut Lab, least_height: f32) {
        let groups = Vec::from_iter(lessons::all().chunk_by(|a, b| a.group == b.group));
        let room = ui.available_height() - CAPTION * groups.len() as f32;
        let height = (room / (lessons::all().len() + 1) as f32).floor().clamp(least_height, TOUCH);
        for group in groups {
            let caption = row(ui, CAPTION).shrink2(vec2(0.0, 3.0));
            line(
                ui,
                caption,
                Align2::LEFT_BOTTOM,
                &group[0].group.to_ascii_uppercase(),
                theme::text(11.0),
                MUTED,
            );
            for lesson in group {
                let is_open = lesson.id == lab.scene.lesson
                    && self.page != Page::Check
                    && !lab.scene.guide.is_lecturers();
                let entry = list_entry(ui, height, [&lesson.title, ""], is_open);
                if entry.clicked() {
                    self.open_lesson(lab, &lesson.id);
                } else if entry.is_pointer_button_down_on() {
                    lab.expect_lesson(&lesson.id);
                }
            }
        }
        if list_entry(ui, height, ["Check this device", ""], self.page == Page::Check).clicked() {
            self.check.start();
            self.turn_to(Page::Check);
        }
    }
}
