//! A lesson's page, and the list of lessons.

use super::super::layout::Layout;
use super::super::theme::{self, *};
use super::super::toolbar::Tool;
use super::super::widgets::{button, buttons, line, paragraph, plate, row, tabs, toggle, wrapped, Look};
use super::super::{formula, readout, Interface, Page};
use crate::app::Lab;
use crate::scene::{lessons, Channel};
use crate::stage::Side;
use egui::{vec2, Align2, Ui};

/// Without the list beside it, the four demos are tabs.
fn shows_tabs(lab: &Lab, layout: &Layout) -> bool {
    layout.list.is_none() && lessons::classics().iter().any(|lesson| lesson.id == lab.scene.lesson)
}

pub fn header_height(lab: &Lab, layout: &Layout) -> f32 {
    if shows_tabs(lab, layout) {
        TOUCH + GAP + if layout.is_sheet { 0.0 } else { GAP }
    } else {
        TOUCH - if layout.is_sheet { 10.0 } else { 0.0 }
    }
}

impl Interface {
    pub(super) fn show_lesson_header(&mut self, ui: &mut Ui, lab: &mut Lab, layout: &Layout) {
        if !shows_tabs(lab, layout) {
            let title = lessons::find(&lab.scene.lesson).map_or("", |lesson| &lesson.title);
            let rect = row(ui, header_height(lab, layout));
            return line(ui, rect, Align2::LEFT_CENTER, title, strong(19.0), TEXT);
        }
        ui.add_space(header_height(lab, layout) - TOUCH - GAP);
        let demos = lessons::classics();
        let options = Vec::from_iter(
            demos.iter().map(|demo| demo.title.as_str()).zip([AMBIENT, DIFFUSE, SPECULAR, TEXT]),
        );
        if let Some(index) = tabs(ui, "", &options, demos.iter().position(|demo| demo.id == lab.scene.lesson))
        {
            self.open_lesson(lab, &demos[index].id);
        }
    }

    pub(super) fn show_lesson(&mut self, ui: &mut Ui, lab: &mut Lab, layout: &Layout) {
        let Ok(lesson) = lessons::find(&lab.scene.lesson) else { return };
        // The probe's numbers stand in for the text, so that they are in sight.
        match &lab.probe {
            Some(probe) => readout::show(ui, lab, probe, &mut self.primary),
            None => {
                paragraph(ui, &lesson.text);
                if !lesson.controls.iter().any(|name| name == "exhibit") {
                    let markup = lesson.formula.clone().unwrap_or_else(|| formula::of_scene(&lab.scene));
                    formula::show(ui, &markup, lab.scene.material.shininess);
                }
            }
        }
        show_caveats(ui, lab);
        // One who has just asked to compare needs to see which side they are changing.
        let sides_first = !lesson.compares();
        if sides_first {
            self.show_sides(ui, lab);
        }
        self.show_controls(ui, lab, &lesson.controls);
        if !sides_first {
            self.show_sides(ui, lab);
        }
        if let Some(probe) = &lab.probe {
            readout::show_lobe(ui, lab, probe, self.light);
            self.show_controls(ui, lab, &["channel".into()]);
        }
        ui.add_space(GAP);
        let [_, tools] = Tool::shared_out(ui, lab, layout);
        if !tools.is_empty() {
            let labels = Vec::from_iter(tools.iter().map(|&tool| (tool.label(), self.is_on(tool, lab))));
            if let Some(index) = buttons(ui, &labels) {
                self.press(tools[index], lab);
            }
        }
        if button(ui, "All settings") {
            self.turn_to(Page::Settings);
        }
    }

    pub(super) fn show_sides(&mut self, ui: &mut Ui, lab: &mut Lab) {
        if lab.scene.compare.is_empty() {
            return;
        }
        ui.add_space(GAP);
        let sides = [("Change the left", TEXT), ("Change the right", TEXT)];
        if let Some(side) = tabs(ui, "", &sides, Some(self.editing_right.into())) {
            self.editing_right = side == 1;
        }
        wrapped(ui, "The right follows the left, except in what you change there.", theme::text(12.0), MUTED);
        let differences = lab.scene.differences().into_iter().filter(|(_, [left, right])| left != right);
        let keys = Vec::from_iter(differences.map(|(key, _)| key));
        if !keys.is_empty() {
            wrapped(ui, &format!("Changed there: {}", keys.join(", ")), theme::text(12.0), MUTED);
        }
        toggle(ui, "Show the difference", &mut lab.scene.view.difference);
    }

    pub(super) fn show_lesson_list(&mut self, ui: &mut Ui, lab: &mut Lab, height: f32) {
        let entry = |ui: &mut Ui, title: &str, selected: bool| {
            let (rect, look) = (row(ui, height), Look::QUIET.selected(selected));
            let response = plate(ui, rect, 0.0, title, look);
            line(ui, rect.shrink2(vec2(12.0, 0.0)), Align2::LEFT_CENTER, title, theme::text(14.0), look.ink);
            response.clicked()
        };
        let mut group = "";
        for lesson in lessons::all() {
            if std::mem::replace(&mut group, &lesson.group) != lesson.group {
                let caption = row(ui, 28.0).shrink2(vec2(12.0, 3.0));
                line(ui, caption, Align2::LEFT_BOTTOM, &group.to_ascii_uppercase(), theme::text(11.0), MUTED);
            }
            if entry(ui, &lesson.title, lesson.id == lab.scene.lesson && self.page != Page::Check) {
                self.open_lesson(lab, &lesson.id);
            }
        }
        if entry(ui, "Check this device", self.page == Page::Check) {
            self.check.start();
            self.turn_to(Page::Check);
        }
    }
}

/// Says why a setting has no effect.
pub fn show_caveats(ui: &mut Ui, lab: &Lab) {
    let caveats = [
        (
            lab.stage.sides().any(Side::ignores_relief),
            "Normal and height maps act only under per-pixel shading.",
        ),
        (
            lab.scene.view.channel != Channel::Lit,
            "The picture shows one ingredient. All settings, then View, brings the lit one back.",
        ),
        (
            lab.stage.sides().any(Side::has_custom_shader),
            "Your own shader is in use: a setting acts only if the shader reads it.",
        ),
    ];
    if let Some(model) = lab.scene.object.model.file() {
        wrapped(ui, &format!("Model: {}", crate::assets::file_name(model)), theme::text(13.0), MUTED);
    }
    for (_, text) in caveats.into_iter().filter(|(applies, _)| *applies) {
        ui.add_space(4.0);
        wrapped(ui, text, theme::text(13.0), DIFFUSE);
    }
}
