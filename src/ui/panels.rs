//! The panels themselves: their faces, the sheet's grip, and scrolling.

use super::control::control;
use super::layout::{Layout, SHEET_LEAST};
use super::memory::with_number;
use super::rows::{inset, inside, row};
use super::text::line;
use super::theme::*;
use super::{EditorBox, Interface, Page};
use crate::lab::Lab;
use egui::{vec2, Align2, Color32, CornerRadius, Mesh, Rect, ScrollArea, Sense, Ui};

pub const PANEL_ROUNDING: u8 = 20;
const GRIP: f32 = 24.0;
/// A sheet on a tablet does not stretch its controls further than this.
const WIDEST: f32 = 620.0;
const NARROWEST: f32 = 160.0;
const FADE: f32 = 22.0;

impl Interface {
    /// Gives the place for the platform's own editor, if one should show.
    pub(super) fn show_panels(&mut self, ui: &mut Ui, lab: &mut Lab, layout: &Layout) -> Option<EditorBox> {
        if let Some(list) = layout.list {
            self.show_list_panel(ui, lab, list);
        }
        let panel = layout.panel;
        let room = if layout.is_sheet {
            let face = Rect::from_x_y_ranges(ui.max_rect().x_range(), panel.min.y..=ui.max_rect().max.y);
            ui.painter().rect_filled(face, CornerRadius { sw: 0, se: 0, ..PANEL_ROUNDING.into() }, PANEL);
            self.show_grip(ui, panel);
            panel.with_min_y(panel.min.y + GRIP).shrink2(vec2((panel.width() - WIDEST).max(0.0) / 2.0, 0.0))
        } else {
            ui.painter().rect_filled(panel, PANEL_ROUNDING, PANEL);
            panel.shrink2(vec2(0.0, GAP)).with_min_y(panel.min.y + MARGIN)
        };
        if room.width() < NARROWEST {
            return None;
        }
        let ui = &mut inside(ui, "panel", room.shrink2(vec2(PADDING, 0.0)));
        ui.set_clip_rect(room);
        self.show_page(ui, lab, layout)
    }

    fn show_list_panel(&mut self, ui: &mut Ui, lab: &mut Lab, panel: Rect) {
        if self.page == Page::Lessons {
            self.turn_to(Page::Lesson);
        }
        ui.painter().rect_filled(panel, PANEL_ROUNDING, PANEL);
        let ui = &mut inside(ui, "list", panel.shrink2(vec2(PADDING, GAP)).with_min_y(panel.min.y + MARGIN));
        let title = row(ui, TOUCH);
        line(ui, title, Align2::LEFT_CENTER, "Lightlab", strong(19.0), TEXT);
        // A mouse needs less room than a finger, which lets the whole list show.
        let least = if ui.input(|input| input.has_touch_screen()) { TOUCH } else { 26.0 };
        scrolling(ui, "list", false, &mut |ui| self.show_lesson_list(ui, lab, least));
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

/// Fills what is left of `ui`, with its bar out in the panel's padding. Each `key` keeps its own place.
pub fn scrolling(ui: &mut Ui, key: &str, to_top: bool, content: &mut dyn FnMut(&mut Ui)) {
    let room = ui.available_rect_before_wrap().expand2(vec2(PADDING, 0.0));
    if room.height() < 2.0 * GAP {
        return;
    }
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    let (egui, id) = (ui.ctx().clone(), ui.id().with(key));
    let area =
        area.vertical_scroll_offset(if to_top { 0.0 } else { with_number(&egui, id, |offset| *offset) });
    let shown = area.show(&mut inside(ui, key, room), |ui| {
        inset(ui, "content", vec2(PADDING, 0.0), content);
    });
    // What goes on beyond an edge fades into it.
    let above = shown.state.offset.y;
    with_number(&egui, id, |offset| *offset = above);
    let below = shown.content_size.y - room.height() - above;
    let mut fades = Mesh::default();
    for (edge, depth) in [(room.min.y, above.min(FADE / 2.0)), (room.max.y, -below.clamp(0.0, FADE))] {
        let first = fades.vertices.len() as u32;
        for x in [room.min.x + GAP, room.max.x - GAP] {
            fades.colored_vertex(egui::pos2(x, edge), PANEL);
            fades.colored_vertex(egui::pos2(x, edge + depth), Color32::TRANSPARENT);
        }
        fades.add_triangle(first, first + 1, first + 2);
        fades.add_triangle(first + 1, first + 2, first + 3);
    }
    ui.painter().add(fades);
}
