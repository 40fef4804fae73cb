//! The pages that the main panel shows.

mod check;
mod files;
mod lesson;
mod lesson_list;
mod marks;
mod more;
mod teach;

pub use check::DeviceCheck;
pub use marks::Marks;

use super::layout::Layout;
use super::panels::scrolling;
use super::rows::{cut_right, row};
use super::text::{line, paragraph};
use super::theme::*;
use super::widgets::{button_at, Look};
use super::{EditorBox, Interface, Page};
use crate::features::with_tools;
use crate::lab::Lab;
use egui::{Align2, Rect, Ui};

impl Interface {
    /// Gives the place for the platform's own editor, if one should show.
    pub(super) fn show_page(&mut self, ui: &mut Ui, lab: &mut Lab, layout: &Layout) -> Option<EditorBox> {
        match self.page {
            Page::Shader | Page::Check | Page::Teach | Page::Words | Page::Marks if !lab.host.has_tools() => {
                self.titled(ui, "One moment", &mut |_, ui| {
                    paragraph(ui, "The part of Lightlab that handles shaders has still to load.");
                })
            }
            Page::Shader => return with_tools(|| self.show_editor(ui, lab, layout.is_sheet)),
            Page::Lesson => self.show_lesson(ui, lab, layout),
            Page::Lessons => {
                self.titled(ui, "Lessons", &mut |this, ui| this.show_lesson_list(ui, lab, TOUCH))
            }
            Page::Settings => self.titled(ui, "All settings", &mut |this, ui| {
                this.show_sides(ui, lab);
                this.show_caveats(ui, lab, &[]);
                this.show_all_controls(ui, lab);
            }),
            Page::Open => self.titled(ui, "Open", &mut |this, ui| this.show_open(ui, lab)),
            Page::Share => self.titled(ui, "Share", &mut |_, ui| files::show_share(ui, lab)),
            Page::Check => {
                self.titled(ui, "Device check", &mut |this, ui| with_tools(|| this.check.show(ui, lab)))
            }
            Page::Teach => self.titled(ui, "Teach", &mut |this, ui| with_tools(|| this.show_teach(ui, lab))),
            Page::Words => return with_tools(|| self.show_words(ui, lab)),
            Page::Marks => {
                self.titled(ui, "Mark a class", &mut |this, ui| with_tools(|| this.marks.show(ui, lab)))
            }
            Page::More => self.titled(ui, "More", &mut |this, ui| this.show_more(ui, lab, layout)),
        }
        None
    }

    fn titled(&mut self, ui: &mut Ui, title: &str, content: &mut dyn FnMut(&mut Self, &mut Ui)) {
        self.show_header(ui, title);
        scrolling(ui, title, false, &mut |ui| {
            content(self, ui);
            ui.add_space(GAP);
        });
    }

    /// Gives the room to the left of Done.
    pub(super) fn show_header(&mut self, ui: &mut Ui, title: &str) -> Rect {
        let rect = row(ui, TOUCH);
        ui.add_space(GAP);
        line(ui, rect, Align2::LEFT_CENTER, title, strong(19.0), TEXT);
        let (room, done) = cut_right(rect, 68.0);
        if button_at(ui, done, "Done", Look::BUTTON) {
            self.turn_to(if self.page == Page::Words { Page::Teach } else { Page::Lesson });
        }
        room
    }
}
