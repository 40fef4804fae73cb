//! The shader editor: the exact GLSL of the scene, or of one side of a split view.

mod bar;
mod code_box;
mod faults;
mod findings;
mod header;
mod inputs;
mod judge;
mod kept;
mod meanings;
mod mending;
mod reading;
mod remark;
mod state;
mod status;
mod values;

use super::editor_box::{Caret, EditorBox};
use super::panels::scrolling;
use super::rows::inside;
use super::theme::*;
use super::Interface;
use crate::lab::inside::View;
use crate::lab::{Lab, Run};
use egui::Ui;
pub use state::Editor;
use state::Tab;

/// The tabs and all the buttons fit in one row.
const WIDE: f32 = 580.0;
/// The title fits beside the buttons.
const TITLED: f32 = 340.0;
/// In less height than this, which a keyboard leaves, the tabs take the buttons' place.
const LOW_SHEET: f32 = 300.0;
/// A phone on its side is always low, and must keep its buttons.
const LOW_PANEL: f32 = 240.0;
/// In less height than this, the values' bar takes the place of the status.
const STATUS_AND_VALUES: f32 = 400.0;

fn shows_values(lab: &Lab) -> bool {
    lab.inside.as_ref().is_some_and(|inside| inside.traced().is_some() || inside.view == View::Phone)
}

impl Interface {
    pub fn type_shader(&mut self, lab: &mut Lab, text: String) {
        if self.page == super::Page::Words {
            self.type_words(lab, text);
        } else if let Some(stage) = self.editor.stage {
            self.run = Some(Run::Typing);
            self.editor.edit(lab, self.editor.side(lab).shader, stage, text);
        }
    }

    /// The caret of the platform's own box has moved.
    pub fn point_at_shader(&mut self, line: usize, column: usize, is_tap: bool) {
        if let Some(stage) = self.editor.stage {
            let at = Caret::At(line, column).range(&self.editor.texts[stage as usize]).start;
            self.editor.point(at, is_tap);
        }
    }

    pub(super) fn show_editor(&mut self, ui: &mut Ui, lab: &mut Lab, is_sheet: bool) -> Option<EditorBox> {
        let (width, is_low) =
            (ui.available_width(), ui.available_height() < if is_sheet { LOW_SHEET } else { LOW_PANEL });
        // The values take much of a small screen's room too.
        let is_low = is_low || ((is_sheet || ui.available_height() < 2.0 * LOW_PANEL) && shows_values(lab));
        let has_one_row = width >= WIDE || is_low;
        let mut header = self.show_header(ui, if has_one_row || width < TITLED { "" } else { "Shader" });
        let editor = &mut self.editor;
        let stage = editor.follow(lab)?;
        if width >= WIDE || !is_low {
            header = editor.show_actions(ui, header, lab, stage);
        }
        if has_one_row {
            editor.show_tabs(&mut inside(ui, "tabs", header), lab, stage);
        } else {
            editor.show_tabs(ui, lab, stage);
        }
        match editor.tab {
            _ if ui.available_height() < TOUCH => {}
            Tab::Code => return self.show_code(ui, lab),
            Tab::Inputs => editor.show_inputs(ui, lab),
            Tab::Kept => scrolling(ui, "kept", false, &mut |ui| {
                editor.starts_over |= kept::show(ui, lab);
            }),
        }
        None
    }

    fn show_code(&mut self, ui: &mut Ui, lab: &mut Lab) -> Option<EditorBox> {
        let editor = &mut self.editor;
        let is_tight = shows_values(lab) && ui.available_height() < STATUS_AND_VALUES;
        if is_tight && lab.fault.is_none() && !editor.is_showing() {
            editor.follow_review(ui, lab);
        } else {
            editor.show_status(ui, lab);
        }
        let place = ui.available_rect_before_wrap().shrink2(egui::vec2(0.0, GAP));
        let place = editor.show_bar(ui, lab, place);
        let stage = editor.stage.filter(|_| place.height() >= 24.0)?;
        let (mut text, mut marks) = (editor.texts[stage as usize].clone(), editor.take_marks(lab, stage));
        editor.mark_values(lab, stage, &mut marks);
        if crate::features::HAS_TEXT_BOX {
            return Some(EditorBox { place, magnification: 1.0, text, marks });
        }
        let shown = code_box::show(ui, place, stage.name(), &mut text, &marks);
        shown.caret.into_iter().for_each(|at| editor.point(at, shown.is_tapped));
        if shown.is_changed {
            self.type_shader(lab, text);
        }
        None
    }
}

impl Editor {
    /// Whether the picture is there to show one of its findings.
    pub fn is_showing(&self) -> bool {
        self.findings.shown.is_some() && self.tab == Tab::Code
    }

    fn show_status(&mut self, ui: &mut Ui, lab: &mut Lab) {
        self.follow_review(ui, lab);
        let on_right =
            if self.shows_fault(lab) || lab.fault.is_none() { self.on_right } else { lab.fault_is_on_right };
        let side = match (lab.stage.right.is_some() && !lab.is_showing(), on_right) {
            (false, _) => "",
            (true, false) => "Left side: ",
            (true, true) => "Right side: ",
        };
        if let Some(fault) = lab.fault.clone() {
            return self.show_faults(ui, lab, &fault, side);
        }
        let verdict = judge::status(ui, lab, &self.side(lab));
        let (mut list, findings): (Vec<_>, Vec<_>) = self.findings.statuses(verdict).into_iter().unzip();
        list[0].headline.insert_str(0, side);
        let is_passing =
            self.findings.reviewed.is_none() && lab.stage.side(self.on_right).has_custom_shader();
        if let Some((index, pressed)) = status::show(ui, &list, is_passing) {
            self.obey_finding(lab, findings[index], pressed);
            ui.ctx().request_repaint();
        }
    }
}
