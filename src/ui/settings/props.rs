//! Choosing among the objects, and adding and removing props.

use super::Form;
use crate::limits;
use crate::scene::{file_name, Shape};
use crate::ui::rows::row;
use crate::ui::text::{line, paragraph};
use crate::ui::theme::{self, GAP, MUTED, TEXT, TOUCH};
use crate::ui::widgets::{button, buttons, tabs};
use egui::Align2;

const NAMES: [&str; 1 + limits::PROPS] =
    ["Main", "Prop 1", "Prop 2", "Prop 3", "Prop 4", "Prop 5", "Prop 6", "Prop 7"];

pub fn choose(form: &mut Form) {
    let count = form.scene.props.len();
    if count > 0 {
        let chosen = form.lab.chosen_prop().map_or(0, |index| index + 1);
        form.lab.chosen_object =
            tabs(form.ui, "", &NAMES.map(|name| (name, TEXT))[..=count], Some(chosen)).unwrap_or(chosen);
    }
}

/// The row for adding comes first and always stays, so that Remove never takes its place under the pointer.
pub fn add_or_remove(form: &mut Form) {
    if form.scene.props.len() < limits::PROPS {
        let has_floor = form.lab.edited_side().props.iter().any(|prop| prop.shape == Shape::Plane);
        let pressed = match has_floor {
            true => button(form.ui, "Add a prop").then_some(0),
            false => buttons(form.ui, &["Add a prop", "Add a floor"]),
        };
        if let Some(index) = pressed {
            return form.lab.add_prop([Shape::Cube, Shape::Plane][index]);
        }
    } else {
        let (rect, words) =
            (row(form.ui, TOUCH + GAP), format!("A scene holds {} props at most.", limits::PROPS));
        line(form.ui, rect, Align2::LEFT_CENTER, &words, theme::text(13.0), MUTED);
    }
    if let Some(index) = form.lab.chosen_prop() {
        form.scene.object.model.file().into_iter().for_each(|path| paragraph(form.ui, file_name(path)));
        match buttons(form.ui, &["Use a model…", "Remove this prop"]) {
            Some(0) => form.lab.pick_files(None, Some(format!("props.{index}.model"))),
            Some(_) => form.lab.remove_chosen_prop(),
            None => {}
        }
    }
}
