//! Lists why the user's shader does not run, each reason with the way to mend it.

use super::state::{source_of, Editor};
use super::status::{self, Status};
use crate::glsl::{self, Stage};
use crate::lab::Lab;
use crate::scene::Source;
use crate::shader::Fault;
use crate::ui::editor_box::{Caret, Place};
use crate::ui::text::capitalised;
use crate::ui::theme::*;
use egui::Ui;

const STILL_DRAWING: &str = "The last good shader is still drawing.";

enum Way {
    GoTo(Stage, Place),
    /// Selects all of this stage, for the next paste to replace.
    Select(Stage),
    /// Moves the text of this stage to the other.
    Move(Stage),
    None,
}

impl Editor {
    pub(super) fn show_faults(&mut self, ui: &mut Ui, lab: &mut Lab, fault: &Fault, prefix: &str) {
        let (mut list, mut ways): (Vec<Status>, Vec<Way>) = self.reasons(lab, fault).into_iter().unzip();
        list[0].headline.insert_str(0, prefix);
        let Some((pressed, _)) = status::show(ui, &list, self.typed.is_some()) else { return };
        if !self.shows_fault(lab) {
            self.on_right = lab.fault_is_on_right;
            self.read_texts(lab);
        }
        match ways.swap_remove(pressed) {
            Way::GoTo(stage, Place { line, column, length }) => {
                self.turn_to(stage, line, Caret::At(line, column + length));
            }
            Way::Select(stage) => self.turn_to(stage, 1, Caret::All),
            Way::Move(from) => self.move_text(lab, from),
            Way::None => {}
        }
    }

    fn reasons(&self, lab: &Lab, fault: &Fault) -> Vec<(Status, Way)> {
        let faults = fault.in_code();
        let is_misplaced = |stage: &Stage| {
            faults.iter().any(|fault| fault.stage == *stage)
                && glsl::stage_of(&self.texts[*stage as usize]) == Some(stage.other())
        };
        if let Some(stage) = self.typed.filter(|_| self.shows_fault(lab)).filter(is_misplaced) {
            let headline = format!("This is a {} shader", stage.other().name());
            let advice = format!("It is under {}. Move puts back what was there.", capitalised(stage.name()));
            return vec![(Status::new(&headline, &advice, DIFFUSE).with_button("Move"), Way::Move(stage))];
        }
        let mut reasons = Vec::new();
        if fault.wants_other_stage() {
            let lacking = if faults.is_empty() { Stage::Fragment } else { Stage::Vertex };
            let old = self.typed.map_or(lacking, Stage::other);
            let advice =
                format!("The {} shader was written for another {} shader.", old.name(), old.other().name());
            let status = Status::new("Now paste the other shader", &advice, DIFFUSE);
            reasons.push((status.with_button("Open"), Way::Select(old)));
            // One misfit may be a varying that the user is adding. Several are no errors to mend, but the old stage.
            if faults.len() > 1 {
                return reasons;
            }
        } else if faults.is_empty() {
            reasons.push((Status::new(&capitalised(&fault.to_string()), STILL_DRAWING, WRONG), Way::None));
        }
        for glsl @ glsl::Fault { stage, line, column, message, hint, .. } in faults {
            let headline =
                capitalised(&format!("{} shader, line {line}, column {column}: {message}", stage.name()));
            let advice = hint.as_deref().unwrap_or(if faults.len() == 1 { STILL_DRAWING } else { "" });
            reasons.push((
                Status::new(&headline, advice, WRONG).with_button("Go to"),
                Way::GoTo(*stage, Place::of(glsl)),
            ));
        }
        reasons
    }

    fn move_text(&mut self, lab: &mut Lab, from: Stage) {
        let (text, mut shader) = (self.texts[from as usize].clone(), self.side(lab).shader);
        let before = std::mem::take(&mut self.before_edit[from as usize]);
        let was_misplaced =
            matches!(&before, Source::Inline(old) if glsl::stage_of(old) == Some(from.other()));
        *source_of(&mut shader, from) = if was_misplaced { Source::None } else { before };
        // The stage that it leaves must show its earlier text before the other is edited, which may adopt it.
        lab.set_shader(shader.clone(), self.on_right);
        self.read_texts(lab);
        self.edit(lab, shader, from.other(), text);
        (self.stage, self.revealed) = (Some(from.other()), Some(1));
    }
}
