//! A lesson's page.

use crate::lab::{Lab, Saving};
use crate::scene::lessons::{self, Lesson};
use crate::scene::{Channel, Shading, Word};
use crate::stage::Side;
use crate::ui::layout::Layout;
use crate::ui::outline::announce;
use crate::ui::panels::scrolling;
use crate::ui::rows::{cut_right, inside, row};
use crate::ui::text::{line, paragraph, wrapped};
use crate::ui::theme::{self, *};
use crate::ui::widgets::{button_at, buttons, tabs, Look};
use crate::ui::{formula, readout, Interface, Page};
use egui::{Align2, Ui};

impl Interface {
    pub(super) fn show_lesson(&mut self, ui: &mut Ui, lab: &mut Lab, layout: &Layout) {
        let Ok(lesson) = lessons::find(&lab.scene.lesson) else { return };
        let (demos, is_lecturers) = (lessons::classics(), lab.scene.guide.is_lecturers());
        // Without the list beside them, the four demos are tabs.
        match demos
            .iter()
            .position(|demo| demo.id == lesson.id)
            .filter(|_| layout.list.is_none() && !is_lecturers)
        {
            Some(open) => {
                let titles = demos.iter().map(|demo| demo.title.as_str());
                let options = Vec::from_iter(titles.zip([AMBIENT, DIFFUSE, SPECULAR, TEXT]));
                if let Some(index) = tabs(ui, "", &options, Some(open)) {
                    self.open_lesson(lab, &demos[index].id);
                }
            }
            None => {
                let rect = row(ui, if layout.is_sheet { 32.0 } else { TOUCH });
                line(ui, rect, Align2::LEFT_CENTER, lab.scene.title(), strong(19.0), TEXT);
            }
        }
        announce(ui, &format!("{}. {}", lesson.title, lesson.text));
        let is_new = self.is_new_subject(lab);
        scrolling(ui, "lesson", is_new, &mut |ui| self.show_lesson_body(ui, lab, lesson));
    }

    fn show_lesson_body(&mut self, ui: &mut Ui, lab: &mut Lab, lesson: &Lesson) {
        let guide = lab.scene.guide.clone();
        let controls = if guide.controls.is_empty() { &lesson.controls } else { &guide.controls };
        // The probe's numbers stand in for the text, so that they are in sight.
        if lab.probe.is_some() {
            readout::show(ui, lab, &mut self.primary);
        } else if !guide.text.is_empty() {
            paragraph(ui, &guide.text);
        } else {
            paragraph(ui, &lesson.text);
            if !lesson.controls.iter().any(|name| name == "exhibit") {
                let markup = lesson.formula.clone().unwrap_or_else(|| formula::of_scene(lab.edited_side()));
                formula::show(ui, &markup, lab.edited_side().material.shininess);
            }
        }
        if lab.scene.is_exercise() {
            match buttons(ui, &["Write the shader", "Hand in"]) {
                Some(0) => self.turn_to(Page::Shader),
                Some(_) => lab.ask_to_save(Saving::Scene),
                None => {}
            }
        }
        self.show_caveats(ui, lab, controls);
        // One who has just asked to compare needs to see which side they are changing.
        if lesson.compares() {
            self.show_controls(ui, lab, controls);
            self.show_sides(ui, lab);
        } else {
            self.show_sides(ui, lab);
            self.show_controls(ui, lab, controls);
        }
        if let Some(probe) = &lab.probe {
            readout::show_lobe(ui, lab, probe, self.light);
            self.show_controls(ui, lab, &["channel".into()]);
        }
        // At the foot of the panel, Next lesson stays under the pointer from one lesson to the next.
        ui.add_space((ui.available_height() - TOUCH - 2.0 * GAP).max(GAP));
        match buttons(ui, &["All settings", "Next lesson"][..if guide.is_lecturers() { 1 } else { 2 }]) {
            Some(0) => self.turn_to(Page::Settings),
            Some(_) => self.step_lesson(lab, 1),
            None => {}
        }
        ui.add_space(GAP);
    }

    /// Says why the picture or a setting may not do what is expected, and offers a way out.
    /// `controls` are those that follow it.
    pub(super) fn show_caveats(&mut self, ui: &mut Ui, lab: &mut Lab, controls: &[String]) {
        if let Some(model) = lab.scene.object.model.file() {
            wrapped(ui, &format!("Model: {}", crate::assets::file_name(model)), theme::text(13.0), MUTED);
        }
        if lab.stage.sides().any(Side::ignores_relief)
            && caveat(ui, "Normal and height maps act only under per-pixel shading.", "Per pixel")
        {
            let on_right = !lab.stage.left.ignores_relief();
            let mut side = lab.scene.side(on_right);
            side.shading = Shading::Pixel;
            lab.set_side(on_right, side);
        }
        let channel = lab.scene.view.channel;
        // A control that chose it says so itself, and must stay under the pointer.
        let is_in_sight = controls.iter().any(|name| match name.as_str() {
            "factor" => channel.is_factor(),
            "from-lamp" => channel == Channel::ShadowMap,
            name => name == "channel",
        });
        if channel != Channel::Lit
            && !is_in_sight
            && caveat(ui, &format!("The picture shows one ingredient: {}.", channel.title()), "Show all")
        {
            lab.scene.view.channel = Channel::Lit;
        }
        let remark = match lab.ignores_precision() {
            true => "This GPU ignores mediump, but the editor can show it.",
            false => "Your own shader is drawing, and may ignore a setting.",
        };
        let is_expected = lab.scene.is_exercise() && !lab.ignores_precision();
        if lab.stage.sides().any(Side::has_custom_shader) && !is_expected && caveat(ui, remark, "See it") {
            self.turn_to(Page::Shader);
        }
    }
}

/// Gives whether its button was pressed.
fn caveat(ui: &mut Ui, text: &str, action: &str) -> bool {
    let (room, button) = cut_right(row(ui, TOUCH + GAP).shrink2(egui::vec2(0.0, GAP / 2.0)), 76.0);
    wrapped(&mut inside(ui, action, room.shrink2(egui::vec2(0.0, 4.0))), text, theme::text(13.0), DIFFUSE);
    button_at(ui, button, action, Look::BUTTON)
}
