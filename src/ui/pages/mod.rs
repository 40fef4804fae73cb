//! The panels, and the pages that the main one shows.

mod check;
mod code_box;
mod editor;
mod files;
mod judge;
mod kept;
mod lesson;

pub use check::DeviceCheck;
pub use editor::Editor;

use super::layout::{Layout, SHEET_LEAST};
use super::theme::*;
use super::widgets::{button_at, control, line, row, Look};
use super::{Interface, Page};
use crate::app::{EditorBox, Lab};
use crate::render::Renderer;
use egui::{vec2, Align2, CornerRadius, Rect, ScrollArea, Sense, Ui, UiBuilder};

pub const PANEL_ROUNDING: u8 = 20;
const GRIP: f32 = 24.0;
/// A sheet on a tablet does not stretch its controls further than this.
const WIDEST: f32 = 620.0;

impl Interface {
    /// Gives the place for the platform's own editor, if one should show.
    pub(super) fn show_panels(
        &mut self,
        ui: &mut Ui,
        lab: &mut Lab,
        renderer: &mut Renderer,
        layout: &Layout,
    ) -> Option<EditorBox> {
        if let Some(list) = layout.list {
            if self.page == Page::Lessons {
                self.turn_to(Page::Lesson);
            }
            ui.painter().rect_filled(list, PANEL_ROUNDING, PANEL);
            let ui =
                &mut ui.new_child(UiBuilder::new().id_salt("list").max_rect(list.shrink2(vec2(0.0, GAP))));
            let title = row(ui, TOUCH).shrink2(vec2(20.0, 0.0));
            line(ui, title, Align2::LEFT_CENTER, "Lightlab", strong(19.0), TEXT);
            // A finger needs more room than a mouse.
            let height = if ui.input(|input| input.has_touch_screen()) {
                TOUCH
            } else {
                ((list.height() - 196.0) / 16.0).clamp(32.0, TOUCH)
            };
            scrolling(ui, "list", GAP, false, |ui| self.show_lesson_list(ui, lab, height.floor()));
        }
        let mut inside = layout.panel.shrink2(vec2(0.0, GAP));
        if layout.is_sheet {
            let face =
                Rect::from_x_y_ranges(ui.max_rect().x_range(), layout.panel.min.y..=ui.max_rect().max.y);
            ui.painter().rect_filled(
                face,
                CornerRadius { nw: PANEL_ROUNDING, ne: PANEL_ROUNDING, sw: 0, se: 0 },
                PANEL,
            );
            self.show_grip(ui, layout.panel);
            inside = layout
                .panel
                .with_min_y(layout.panel.min.y + GRIP)
                .shrink2(vec2((layout.panel.width() - WIDEST).max(0.0) / 2.0, 0.0));
        } else {
            ui.painter().rect_filled(layout.panel, PANEL_ROUNDING, PANEL);
        }
        if inside.width() < 160.0 {
            return None;
        }
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("panel").max_rect(inside));
        ui.set_clip_rect(inside);
        let page = self.page;
        match page {
            Page::Lesson => self.show_lesson_header(&mut padded(ui), lab, layout),
            _ => self.show_header(ui),
        }
        if page == Page::Lesson {
            ui.add_space(lesson::header_height(lab, layout));
        }
        if layout.panel.height() < SHEET_LEAST + GAP {
            return None;
        }
        match page {
            Page::Shader => return self.show_editor(&mut padded(ui), lab, renderer),
            Page::Lesson => {
                let subject = (lab.scene.lesson.clone(), lab.probe.is_some());
                let is_new = std::mem::replace(&mut self.subject, subject) != self.subject;
                scrolling(ui, page, PADDING, is_new, |ui| self.show_lesson(ui, lab, layout));
            }
            Page::Lessons => scrolling(ui, page, GAP, false, |ui| self.show_lesson_list(ui, lab, TOUCH)),
            Page::Settings => scrolling(ui, page, PADDING, false, |ui| {
                self.show_sides(ui, lab);
                lesson::show_caveats(ui, lab);
                self.show_all_controls(ui, lab);
            }),
            Page::Open => scrolling(ui, page, PADDING, false, |ui| self.show_open(ui, lab)),
            Page::Share => scrolling(ui, page, PADDING, false, |ui| files::show_share(ui, lab)),
            Page::Check => scrolling(ui, page, PADDING, false, |ui| self.check.show(ui, lab, renderer)),
        }
        None
    }

    fn show_header(&mut self, ui: &mut Ui) {
        let rect = row(ui, TOUCH).shrink2(vec2(PADDING, 0.0));
        ui.add_space(4.0);
        let title =
            ["", "Lessons", "All settings", "Shader", "Open", "Share", "Device check"][self.page as usize];
        line(ui, rect, Align2::LEFT_CENTER, title, strong(19.0), TEXT);
        if button_at(ui, rect.with_min_x(rect.max.x - 68.0), "Done", Look::BUTTON) {
            self.turn_to(Page::Lesson);
        }
    }

    /// Dragging it resizes the sheet, and a tap folds or unfolds it.
    fn show_grip(&mut self, ui: &Ui, sheet: Rect) {
        let strip = Rect::from_center_size(
            sheet.center_top() + vec2(0.0, GRIP - TOUCH / 2.0),
            vec2(sheet.width() - 4.0 * TOUCH, TOUCH),
        );
        let response = control(ui, strip, "Sheet", Sense::click_and_drag());
        let bar = Rect::from_center_size(sheet.center_top() + vec2(0.0, GRIP / 2.0), vec2(40.0, 4.0));
        ui.painter().rect_filled(bar, 2.0, if response.has_focus() { FOCUS.color } else { TRACK });
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            self.sheet_height = Some(sheet.max.y - pointer.y + GRIP / 2.0);
        } else if response.clicked() {
            self.sheet_height = (sheet.height() > SHEET_LEAST + 20.0).then_some(SHEET_LEAST);
        }
    }
}

/// What is left of a panel, within its side margins.
fn padded(ui: &mut Ui) -> Ui {
    ui.new_child(
        UiBuilder::new()
            .id_salt("padded")
            .max_rect(ui.available_rect_before_wrap().shrink2(vec2(PADDING, 0.0))),
    )
}

/// Each `key` keeps its own place.
fn scrolling(
    ui: &mut Ui,
    key: impl std::hash::Hash,
    margin: f32,
    to_top: bool,
    content: impl FnOnce(&mut Ui),
) {
    let area = ScrollArea::vertical().id_salt(key).auto_shrink(false).min_scrolled_height(0.0);
    let area = if to_top { area.vertical_scroll_offset(0.0) } else { area };
    area.show(ui, |ui| {
        egui::Frame::NONE.inner_margin(egui::Margin::symmetric(margin as i8, 0)).show(ui, content);
        ui.add_space(GAP);
    });
}
