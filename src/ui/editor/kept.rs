//! The list of kept shaders.

use crate::lab::{Draft, Lab};
use crate::scene::{lessons, Scene, Source};
use crate::shader::{self, Dialect};
use crate::stage::Variant;
use crate::ui::control::note_shown;
use crate::ui::rows::{inside, row};
use crate::ui::text::{heading, line, paragraph, wrapped};
use crate::ui::theme::*;
use crate::ui::widgets::buttons;
use egui::{Align2, Ui};

pub fn label(lab: &mut Lab) -> String {
    format!("Kept ({})", lab.drafts.list().iter().filter(|draft| !draft.is_deleted).count())
}

/// Gives whether one was reopened.
pub fn show(ui: &mut Ui, lab: &mut Lab) -> bool {
    paragraph(ui, "Every shader that you edit is kept with its scene, until you delete it.");
    if lab.host.abilities().forgets_work {
        let warning = "Safari erases them after seven days without a visit. \
            To be safe, use Save scene under Share, or work in a Lightlab added to the Home Screen.";
        let top = ui.cursor().min.y;
        wrapped(ui, warning, text(14.0), DIFFUSE);
        note_shown(ui, ui.min_rect().with_min_y(top), warning);
    }
    for Draft { name, scene, is_deleted, .. } in lab.drafts.list().to_vec() {
        let lesson = lessons::find(&scene.lesson).map_or("", |lesson| &lesson.title);
        heading(ui, &format!("{lesson}, {}", if is_deleted { "deleted".into() } else { age(&name) }));
        let rect = row(ui, 24.0);
        if ui.is_rect_visible(rect) {
            line(ui, rect, Align2::LEFT_TOP, &first_own_line(&scene, lab.dialect), code(), MUTED);
        }
        // A deleted one keeps its place, so that no other slides under the finger.
        let offers: &[&str] = if is_deleted { &["Undo delete"] } else { &["Reopen", "Delete"] };
        let place = row(ui, TOUCH + GAP);
        match buttons(&mut inside(ui, &name, place), offers) {
            Some(_) if is_deleted => {
                let outcome = lab.drafts.bring_back(&name);
                lab.report_unkept(outcome);
            }
            Some(0) => {
                lab.replace_scene(scene);
                return true;
            }
            Some(_) => lab.drafts.delete(&name).unwrap_or_else(|error| lab.report(Err(error))),
            None => {}
        }
    }
    false
}

/// What tells one from another: the first statement that the built-in shaders lack.
fn first_own_line(scene: &Scene, dialect: Dialect) -> String {
    let ours = shader::compose(&Variant::new(scene, &Default::default()), dialect, [None; 2], &[]).concat();
    let mut found = None;
    scene.clone().edit_sources(&mut |_, source| {
        if let (Source::Inline(text), None) = (source, &found) {
            let mut statements = text
                .lines()
                .map(str::trim)
                .filter(|line| line.contains(';') && !line.starts_with("precision"));
            found = statements.find(|line| !ours.contains(line)).map(crate::scene::excerpt);
        }
    });
    found.unwrap_or_else(|| "(only built-in lines)".into())
}

fn age(draft: &str) -> String {
    match (miniquad::date::now() - draft.parse::<f64>().unwrap_or(0.0) / 1000.0) as u64 / 60 {
        0..=1 => "just now".into(),
        minutes @ ..120 => format!("{minutes} minutes ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
