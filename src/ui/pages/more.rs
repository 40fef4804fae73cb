//! The tools that the toolbar has no room for, and a reminder of the gestures and keys.

use crate::lab::Lab;
use crate::ui::layout::Layout;
use crate::ui::rows::row;
use crate::ui::text::{heading, line};
use crate::ui::theme::{self, *};
use crate::ui::tools::Tool;
use crate::ui::widgets::list_entry;
use crate::ui::{keys, toolbar, Interface};
use egui::{Align2, Ui};

const GESTURES: &[[&str; 2]] = &[
    ["Turn the view", "Drag"],
    ["Zoom", "Pinch or wheel"],
    ["Move a lamp", "Drag it"],
    ["Probe a point", "Tap it"],
];

impl Interface {
    pub(super) fn show_more(&mut self, ui: &mut Ui, lab: &mut Lab, layout: &Layout) {
        let on_toolbar = toolbar::tools(ui, layout);
        for tool in Tool::ALL.into_iter().filter(|tool| !on_toolbar.contains(tool)) {
            if list_entry(ui, TOUCH, tool.words(), self.is_on(tool, lab)).clicked() {
                self.press(tool, lab);
            }
        }
        show_table(ui, "Gestures", GESTURES);
        if !ui.input(|input| input.has_touch_screen()) {
            show_table(ui, "Keys", keys::REMINDER);
        }
    }
}

fn show_table(ui: &mut Ui, title: &str, rows: &[[&str; 2]]) {
    heading(ui, title);
    for [what, how] in rows {
        let rect = row(ui, 26.0);
        line(ui, rect, Align2::LEFT_CENTER, what, theme::text(14.0), MUTED);
        line(ui, rect, Align2::RIGHT_CENTER, how, theme::text(14.0), TEXT);
    }
}
