//! A class's marks, with like faults together.

use crate::judge::marking::{tally, Mark, Verdict};
use crate::lab::{Lab, Saving};
use crate::scene::Exercise;
use crate::ui::control::note_shown;
use crate::ui::outline::announce;
use crate::ui::rows::{inside, row};
use crate::ui::text::{paragraph, with_quotation_marks, wrapped};
use crate::ui::theme::{self, *};
use crate::ui::widgets::{button, buttons, list_entry, well};
use egui::Ui;

#[derive(Default)]
pub struct Marks {
    /// The mark whose details show.
    open: Option<usize>,
}

impl Marks {
    pub fn show(&mut self, ui: &mut Ui, lab: &mut Lab) {
        let Some(class) = &lab.marking.class else { return invite(ui, lab) };
        let status = tally(&class.marks);
        wrapped(ui, &status, strong(15.0), TEXT);
        note_shown(ui, ui.min_rect(), &format!("Status: {status}"));
        announce(ui, &status);
        paragraph(ui, &format!("Against: {}", class.title()));

        if let Some(offer) = buttons(ui, &["Save CSV", "Save report"]) {
            lab.ask_to_save([Saving::Table, Saving::Report][offer]);
        }
        for (topic, members) in &class.topics {
            let color = if class.marks[members[0]].verdict == Verdict::Correct { SPECULAR } else { DIFFUSE };
            ui.add_space(GAP);
            wrapped(ui, &format!("{topic} ({})", members.len()), strong(14.0), color);
            for &index in members {
                let (mark, place, is_open) = (&class.marks[index], row(ui, TOUCH), self.open == Some(index));
                let words = [mark.name.as_str(), if is_open { "Close" } else { "Details" }];
                if ui.is_rect_visible(place)
                    && list_entry(&mut inside(ui, &index.to_string(), place), TOUCH, words, is_open).clicked()
                {
                    self.open = (!is_open).then_some(index);
                }
                if is_open {
                    ui.add_space(GAP);
                    well(ui, &mut |ui| show_details(ui, mark));
                }
            }
        }
        ui.add_space(GAP);
        invite(ui, lab);
    }
}

fn show_details(ui: &mut Ui, mark: &Mark) {
    let parts = mark.grade.parts.iter().map(|(part, outcome)| format!("{}: {}", part.name(), outcome.name()));
    let verdict = Vec::from_iter([mark.verdict.title().into()].into_iter().chain(parts)).join(" · ");
    wrapped(ui, &verdict, strong(13.0), TEXT);
    wrapped(ui, &with_quotation_marks(&mark.comments()), theme::text(13.0), MUTED);
    for note in &mark.findings {
        ui.add_space(GAP);
        wrapped(ui, &with_quotation_marks(&note.sentence()), theme::text(13.0), TEXT);
        wrapped(ui, &note.code, code(), MUTED);
    }
}

fn invite(ui: &mut Ui, lab: &Lab) {
    let answer = match lab.scene.guide.exercise {
        Exercise::None if lab.scene.shader.is_custom() => "your shader",
        Exercise::None => "the built-in lighting",
        Exercise::Lesson | Exercise::Own => "that of its exercise",
    };
    let way =
        if ui.input(|input| input.has_touch_screen()) { "Choose" } else { "Drop a folder here, or choose" };
    paragraph(ui, &format!("The task is the scene on screen, and the answer is {answer}."));
    paragraph(ui, &format!("{way} a zip as your course site exports it: a folder, a zip, a handed-in file, a pair of shaders or a picture for each student. Nothing leaves this device."));
    if button(ui, "Choose submissions…") {
        lab.host.pick_files();
    }
}
