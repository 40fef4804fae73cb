//! Where a lecturer makes a lesson of the scene on screen, and hands it out.

use super::files::{ask_about_outside_files, copy_link, warn, warn_of_files};
use crate::judge::handout::marked_parts;
use crate::lab::{Lab, Run, Saving};
use crate::scene::Exercise;
use crate::shader::Pair;
use crate::ui::control::note_shown;
use crate::ui::editor_box::Marks;
use crate::ui::outline::announce;
use crate::ui::rows::inside;
use crate::ui::settings::choose_controls;
use crate::ui::text::{capitalised, heading, paragraph, with_quotation_marks, wrapped};
use crate::ui::theme::{self, *};
use crate::ui::widgets::{button, buttons, disclosure, well};
use crate::ui::{EditorBox, Interface, Page};
use egui::{ScrollArea, TextEdit, Ui};

const EXAMPLE: &str = "// YOUR TURN: Lambert's law.\nreturn max(dot(N, L), 0.0);\n// END";

impl Interface {
    pub(super) fn show_teach(&mut self, ui: &mut Ui, lab: &mut Lab) {
        if lab.scene.guide.exercise == Exercise::Own {
            paragraph(
                ui,
                "This is the students' copy of an exercise. To change the exercise, open your own copy.",
            );
        } else {
            self.show_lesson_making(ui, lab);
        }
        heading(ui, "Hand it out");
        warn_of_files(ui, lab, "A link cannot carry", "A file does.");
        ask_about_outside_files(ui, lab);
        // Without an address there is nothing to put in a frame.
        let offers = ["Copy their link", "Copy their HTML"];
        if let Some(offer) = buttons(ui, &offers[..if lab.host.web_address().is_empty() { 1 } else { 2 }]) {
            let outcome = lab.handout().and_then(|handout| copy_link(lab, &handout, offer == 1));
            lab.report(outcome);
        }
        match buttons(ui, &["Save their file", "Try it as they will"]) {
            Some(0) => match lab.handout() {
                Ok(_) => lab.ask_to_save(Saving::Handout),
                Err(error) => lab.report(Err(error)),
            },
            Some(_) if lab.try_as_student() => self.turn_to(Page::Lesson),
            _ => {}
        }
        heading(ui, "Mark it");
        paragraph(ui, "Keep your own copy: it is the task that a class is marked against.");
        match buttons(ui, &["Save my copy", "Mark a class"]) {
            Some(0) => lab.ask_to_save(Saving::Scene),
            Some(_) => self.turn_to(Page::Marks),
            None => {}
        }
    }

    fn show_lesson_making(&mut self, ui: &mut Ui, lab: &mut Lab) {
        let guide = &mut lab.scene.guide;
        if guide.title.is_empty() && guide.text.is_empty() {
            paragraph(ui, "Make a lesson of the scene on screen, with your own words and controls.");
        } else {
            well(ui, &mut |ui| {
                wrapped(ui, &guide.title, strong(15.0), TEXT);
                wrapped(ui, &guide.text, theme::text(14.0), MUTED);
            });
        }
        if button(ui, "Title and text") {
            self.words = format!("{}\n{}", guide.title, guide.text).trim_end().into();
            self.turn_to(Page::Words);
        }
        let (is_open, _) = disclosure(ui, "Controls to show", theme::text(14.0));
        if is_open {
            choose_controls(ui, &mut guide.controls);
        }
        heading(ui, "Exercise");
        show_exercise(ui, lab);
        if button(ui, "Edit the shader") {
            self.turn_to(Page::Shader);
        }
    }

    /// Gives the place for the platform's own text box, if it has one.
    pub(super) fn show_words(&mut self, ui: &mut Ui, lab: &mut Lab) -> Option<EditorBox> {
        self.show_header(ui, "Title and text");
        paragraph(ui, "The first line is the title. The rest is your text.");
        let place = ui.available_rect_before_wrap().shrink2(egui::vec2(0.0, GAP));
        if place.height() < 24.0 || self.page != Page::Words {
            return None;
        }
        let mut text = self.words.clone();
        if crate::features::HAS_TEXT_BOX {
            return Some(EditorBox {
                place,
                magnification: 1.0,
                text,
                marks: Marks { is_prose: true, ..Marks::default() },
            });
        }
        ui.painter().rect_filled(place, ROUNDING, WELL);
        note_shown(ui, place, "Words");
        ScrollArea::vertical().show(&mut inside(ui, "words", place), |ui| {
            let field = TextEdit::multiline(&mut text).frame(false).font(theme::text(15.0)).margin(MARGIN);
            ui.add(field.min_size(place.size()).desired_width(f32::INFINITY));
        });
        if text != self.words {
            self.type_words(lab, text);
        }
        None
    }

    pub(in crate::ui) fn type_words(&mut self, lab: &mut Lab, words: String) {
        lab.set_words(&words);
        (self.words, self.run) = (words, Some(Run::Typing));
    }
}

fn show_exercise(ui: &mut Ui, lab: &Lab) {
    let parts = Pair::of_user(&lab.stage.left)
        .map(|pair| marked_parts(&pair, &lab.scene).map(|it| it.concat().len()));
    let top = ui.cursor().min.y;
    let status = match parts {
        _ if lab.fault.is_some() => "The shader has an error, which must be mended first.".into(),
        Some(Err(error)) => capitalised(&with_quotation_marks(&error.sentence())) + ".",
        Some(Ok(1)) => "1 part is marked. Students get the shader without it.".into(),
        Some(Ok(count @ 2..)) => format!("{count} parts are marked. Students get the shader without them."),
        _ if lab.scene.is_exercise() => "Students get the lesson's own exercise, as it stands now.".into(),
        Some(Ok(_)) => "No part is marked, so students get your whole shader.".into(),
        None => "There is none yet.".into(),
    };
    warn(ui, &status);
    note_shown(ui, ui.min_rect().with_min_y(top), &format!("Status: {status}"));
    announce(ui, &status);
    paragraph(ui, "Write the answer, and put these comments around each part that is theirs to write:");
    well(ui, &mut |ui| wrapped(ui, EXAMPLE, code(), TEXT));
}
