//! The editor's live verdict on the user's shader.

use super::status::Status;
use crate::error::Result;
use crate::judge::diagnose::{Cause, Verdict};
use crate::judge::exercises::Exercise;
use crate::lab::Lab;
use crate::scene::Scene;
use crate::ui::theme::*;
use egui::Ui;

/// The verdict waits this many seconds for the typing or dragging to stop.
const PAUSE: f64 = 0.35;

#[derive(Default)]
pub struct Judge {
    verdict: Option<Result<Verdict>>,
    waiting_since: Option<f64>,
    /// The lab has the verdict by the next pass.
    is_asked: bool,
}

impl Judge {
    pub fn start_over(&mut self) {
        *self = Self::default();
    }

    /// For the side that is being edited, if the lab has no fault.
    pub fn status(&mut self, ui: &Ui, lab: &mut Lab, side: &Scene) -> Status {
        let say = Status::new;
        if lab.consent.waiting().is_some() {
            return say("Not running", "Read it, then choose Run it.", DIFFUSE);
        }

        if !side.shader.is_custom() {
            let advice = match side.mistakes.is_empty() {
                true => "Change it, and the picture follows as you type.",
                false => "Mend the function marked MISTAKE, and the picture follows as you type.",
            };
            return say("This is the code that draws it", advice, TEXT);
        }
        let exercise = Exercise::in_hand(side);
        if std::mem::take(&mut self.is_asked) {
            self.verdict = lab.judging.take_verdict();
        }
        if self.verdict.is_none() && !lab.is_loading() {
            ui.ctx().request_repaint();
            let now = ui.input(|input| input.time);
            if now - *self.waiting_since.get_or_insert(now) > PAUSE {
                lab.judging.ask_for_verdict(side.clone());
                self.is_asked = true;
            }
        }
        match (&self.verdict, exercise) {
            (None, _) => say("It runs", "Checking it against the formula…", TEXT),
            (Some(Err(error)), _) => say("It runs, but cannot be judged", &error.to_string(), DIFFUSE),
            (Some(Ok(verdict)), Some(exercise)) if matches!(verdict.candidates[..], [Cause::Missing(_)]) => {
                say("Your turn", exercise.task, TEXT)
            }
            (Some(Ok(verdict)), Some(exercise)) if verdict.is_unknown() => {
                say("Not right yet", exercise.hint, DIFFUSE)
            }
            (Some(Ok(verdict)), _) => say(
                &verdict.headline(),
                &verdict.advice(),
                if verdict.is_correct() { SPECULAR } else { DIFFUSE },
            ),
        }
    }
}
