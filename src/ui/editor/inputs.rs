//! The Inputs list: what each attribute and uniform was taken for, and controls for those that the user sets.

use super::meanings::{self, entry};
use super::state::Editor;
use crate::glsl::Scalar;
use crate::lab::Lab;
use crate::scene::{Setting, Settings};
use crate::shader::inputs::{Control, Input, Meaning};
use crate::shader::{Binding, Pair};
use crate::ui::panels::scrolling;
use crate::ui::rows::inset;
use crate::ui::settings::color;
use crate::ui::slider::Slider;
use crate::ui::text::{capitalised, heading, paragraph};
use crate::ui::theme::*;
use crate::ui::widgets::{button, switched};
use egui::{vec2, Ui};
use glam::Vec3;

/// Rows in each part of the list. An array of bones or samples may have thousands.
const LONGEST: usize = 150;

impl Editor {
    pub(super) fn show_inputs(&mut self, ui: &mut Ui, lab: &mut Lab) {
        let Some(pair) = Pair::of_user(lab.stage.side(self.on_right)) else {
            return paragraph(ui, "The inputs are listed once the shader runs.");
        };
        let mut side = self.side(lab);
        let (before, lamps) = (side.shader.inputs.clone(), side.lights.len());
        let settings = &mut side.shader.inputs;
        match pair.inputs.iter().find(|input| Some(&input.name) == self.chosen_input.as_ref()) {
            Some(input) if meanings::show(ui, input, settings, lamps) => self.chosen_input = None,
            Some(_) => {}
            None => scrolling(ui, "inputs", false, &mut |ui| {
                if lab.fault.is_some() && self.shows_fault(lab) {
                    paragraph(ui, "These belong to the last good shader, which is still drawing.");
                }
                self.chosen_input = show_list(ui, &pair, settings, lamps);
                show_unused(ui, &pair, settings);
            }),
        }
        if side.shader.inputs != before {
            lab.set_side(self.on_right, side);
        }
    }
}

/// Gives the name of the one that was pressed.
fn show_list(ui: &mut Ui, pair: &Pair, settings: &mut Settings, lamps: usize) -> Option<String> {
    let bindings = pair.bind(settings);
    let read = pair.inputs.iter().zip(&bindings).filter(|(input, _)| input.is_read);
    let (free, bound): (Vec<_>, Vec<_>) = read.partition(|(_, binding)| binding.meaning == Meaning::Free);
    let mut pressed = None;
    paragraph(ui, "What each input was taken for. Choose one to correct it.");
    for (title, part) in [("For you to set", free), ("From the scene", bound)] {
        if !part.is_empty() {
            heading(ui, title);
        }
        for &(input, binding) in part.iter().take(LONGEST) {
            let kind = input.ty.base.keyword().unwrap_or_default();
            let meaning = match binding.meaning {
                Meaning::Free if input.control == Control::None => {
                    format!("A {kind}, set as shader.inputs.{}", input.name)
                }
                Meaning::Free => format!("Any {kind}"),
                meaning if binding.gain != 1.0 => {
                    format!("{}, times {}", capitalised(&meaning.sentence()), binding.gain)
                }
                meaning => capitalised(&meaning.sentence()),
            };
            let remark = match binding.meaning.lamp() {
                _ if binding.meaning != input.meaning => " (your choice)",
                Some(lamp) if lamp.index >= lamps => " (not in this scene)",
                _ => "",
            };
            if entry(ui, &input.name, &(meaning + remark)) {
                pressed = Some(input.name.clone());
            }
            if binding.meaning == Meaning::Free {
                inset(ui, &input.name, vec2(MARGIN, 0.0), &mut |ui| {
                    show_control(ui, input, binding, settings)
                });
            }
        }
        if part.len() > LONGEST {
            paragraph(ui, &format!("And {} more, which a scene file can set.", part.len() - LONGEST));
        }
    }
    pressed
}

fn show_control(ui: &mut Ui, input: &Input, binding: &Binding, settings: &mut Settings) {
    let mut numbers = binding.free.to_vec();
    let labels: &[&str] = match (numbers.len(), input.control) {
        (1, Control::Switch) => &["On"],
        (1, _) => &["Value"],
        _ => &["X", "Y", "Z", "W"],
    };
    match input.control {
        Control::Slider { least, most } => {
            let fine = 10f32.powf(((most - least) / 100.0).log10().floor());
            let slider =
                Slider::linear(least, most, if input.ty.scalar() == Some(Scalar::Int) { 1.0 } else { fine });
            labels.iter().zip(&mut numbers).for_each(|(label, number)| slider.show(ui, label, number));
        }
        Control::Switch => {
            for (label, number) in labels.iter().zip(&mut numbers) {
                *number = f32::from((*number != 0.0) ^ switched(ui, label, *number != 0.0));
            }
        }
        Control::Color => {
            let (mut value, most) =
                (Vec3::from_slice(&numbers), Vec3::from_slice(&input.start).max_element());
            color(ui, "Colour", &mut value, if most > 1.0 { 2.0 * most } else { 1.0 });
            value.write_to_slice(&mut numbers);
        }
        Control::None => {}
    }
    if numbers != *binding.free {
        let setting = match numbers[..] {
            [on] if input.control == Control::Switch => Setting::Switch(on != 0.0),
            [number] => Setting::Number(number),
            _ => Setting::List(numbers),
        };
        settings.insert(input.name.clone(), setting);
    }
}

/// Settings that were made for an earlier shader, or that do not fit.
fn show_unused(ui: &mut Ui, pair: &Pair, settings: &mut Settings) {
    let is_used = |name: &String, setting: &Setting| {
        pair.inputs.iter().any(|input| input.name == *name && Binding::set(input, setting).is_ok())
    };
    let unused = settings.iter().filter(|(name, setting)| !is_used(name, setting));
    let names = Vec::from_iter(unused.map(|(name, _)| name.as_str())).join(", ");
    if !names.is_empty() {
        heading(ui, "Not used");
        paragraph(ui, &format!("These settings fit no input of this shader: {names}."));
        if button(ui, "Forget them") {
            settings.retain(|name, setting| is_used(name, setting));
        }
    }
}
