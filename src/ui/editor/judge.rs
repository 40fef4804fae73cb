//! What the editor says of a shader that has no fault: whether it runs, and in an exercise whether it is right.

use super::status::Status;
use crate::judge::exercises;
use crate::lab::Lab;
use crate::scene::{Exercise, Scene};
use crate::ui::text::capitalised;
use crate::ui::theme::*;
use egui::Ui;

/// For the side that is being edited. `None` for a shader of the user's that runs and answers no exercise.
pub fn status(ui: &Ui, lab: &mut Lab, side: &Scene) -> Option<Status> {
    let say = |headline, advice, color| Some(Status::new(headline, advice, color));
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
    side.is_exercise().then(|| verdict(ui, lab, side))
}

fn verdict(ui: &Ui, lab: &mut Lab, side: &Scene) -> Status {
    let ours = exercises::for_lesson(&side.lesson).filter(|_| side.guide.exercise == Exercise::Lesson);
    let task = ours.map_or("Write the parts marked YOUR TURN.", |exercise| exercise.task);
    let time = ui.input(|input| input.time);
    let grade = (!lab.is_loading()).then(|| lab.grade(side, time).cloned()).flatten();
    let is_untouched = lab.starter() == Some(&side.shader);
    match grade {
        None => {
            ui.ctx().request_repaint();
            Status::new("Checking…", task, TEXT)
        }
        Some(Err(error)) => {
            Status::new("It runs, but cannot be judged", &capitalised(&error.to_string()), DIFFUSE)
        }
        Some(Ok(grade)) if grade.is_right() => Status::new("Correct", &grade.advice(), SPECULAR),
        Some(Ok(grade)) if grade.is_blank() || is_untouched => Status::new("Your turn", task, TEXT),
        Some(Ok(grade)) => Status::new("Not right yet", &grade.advice(), DIFFUSE),
    }
}
