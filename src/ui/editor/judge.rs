//! The editor's live verdict on the user's shader.

use crate::error::Result;
use crate::judge::diagnose::{Cause, Verdict};
use crate::judge::exercises::Exercise;
use crate::lab::Lab;
use crate::scene::Scene;
use crate::ui::text::capitalised;
use crate::ui::theme::*;
use egui::{Color32, Ui};

/// The verdict waits this many seconds for the typing or dragging to stop.
const PAUSE: f64 = 0.35;

pub struct Status {
    pub headline: String,
    pub advice: String,
    /// The headline's.
    pub color: Color32,
}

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

    /// For the side that is being edited.
    pub fn status(&mut self, ui: &Ui, lab: &mut Lab, side: &Scene) -> Status {
        let say = |headline: &str, advice: &str, color| Status {
            headline: headline.into(),
            advice: advice.into(),
            color,
        };
        if lab.consent.waiting().is_some() {
            return say("Not running", "Read it, then choose Run it.", DIFFUSE);
        }
        if let Some(fault) = &lab.fault {
            let first = fault.in_code().first();
            let placed = first.map(|first| {
                format!("{} shader, line {}: {}", first.stage.name(), first.line, first.message)
            });
            let hint = first
                .and_then(|first| first.hint.as_deref())
                .unwrap_or("The last good shader is still drawing.");
            return say(&capitalised(&placed.unwrap_or_else(|| fault.to_string())), hint, WRONG);
        }
        if !side.shader.is_custom() {
            let advice = match (lab.host.abilities().files, side.mistakes.is_empty()) {
                (false, _) => "To edit it, use the Lightlab web app.",
                (true, true) => "Change it, and the picture follows as you type.",
                (true, false) => "Mend the function marked MISTAKE, and the picture follows as you type.",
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
