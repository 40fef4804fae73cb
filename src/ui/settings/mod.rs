//! Every setting's control. A lesson names the few that teach it; "All settings" shows them by section.

mod effects;
mod lights;
mod props;
mod surface;
mod teaching;

use super::rows::inset;
use super::slider::Slider;
use super::text::{capitalised, line, paragraph};
use super::theme::{self, *};
use super::widgets::{choice, disclosure, switched};
use super::Interface;
use crate::lab::Lab;
use crate::scene::{unknown, MapSlot, Scene, Word};
use egui::{vec2, Align2, Stroke, StrokeKind, Ui, Vec2};
use glam::Vec3;

/// A control's name, and the function that shows it.
type Control = (&'static str, fn(&mut Form));

/// The last has no title: only lessons show its controls.
const SECTIONS: [(&str, &[Control]); 11] = [
    ("Shading", surface::SHADING),
    ("Lights", lights::LIGHTS),
    ("Shadows", effects::SHADOWS),
    ("Object", surface::OBJECT),
    ("Material", surface::MATERIAL),
    ("Maps", surface::MAPS),
    ("Reflections", effects::REFLECTIONS),
    ("Springs", surface::SPRINGS),
    ("View", surface::VIEW),
    ("Mistakes", teaching::MISTAKES),
    ("", teaching::FOR_LESSONS),
];

/// These change whichever object is chosen.
const OF_AN_OBJECT: [&str; 4] = ["Object", "Material", "Maps", "Reflections"];

/// What a control works on.
pub struct Form<'a> {
    ui: &'a mut Ui,
    /// The side being edited, with the chosen object as its main one.
    scene: Scene,
    light: &'a mut usize,
    /// For what is more than a setting.
    lab: &'a mut Lab,
}

impl Interface {
    pub(super) fn show_controls(&mut self, ui: &mut Ui, lab: &mut Lab, names: &[String]) {
        self.fill_form(ui, lab, &|form| {
            let all = SECTIONS.iter().flat_map(|(_, controls)| *controls);
            // A light's controls say whose they are.
            let first_of_a_light =
                names.iter().find(|name| lights::LIGHTS.iter().any(|(known, _)| known == name));
            let sections = SECTIONS.iter().filter(|(title, _)| OF_AN_OBJECT.contains(title));
            let of_an_object = sections.flat_map(|(_, controls)| *controls).map(|(name, _)| *name);
            if of_an_object.chain(teaching::OF_AN_OBJECT).any(|known| names.iter().any(|name| name == known))
            {
                props::choose(form);
            }
            for (_, name) in names.iter().enumerate().filter(|(place, name)| !names[..*place].contains(name))
            {
                if Some(name) == first_of_a_light && !names.iter().any(|name| name == "light") {
                    lights::choose(form);
                }
                match all.clone().find(|(known, _)| known == name) {
                    Some((_, show)) => show(form),
                    // A lecturer may have typed it.
                    None => {
                        let known = Vec::from_iter(all.clone().map(|(known, _)| *known));
                        paragraph(
                            form.ui,
                            &unknown("control", name, &known).within("guide.controls").sentence(),
                        );
                    }
                }
            }
        });
    }

    pub(super) fn show_all_controls(&mut self, ui: &mut Ui, lab: &mut Lab) {
        for (title, controls) in SECTIONS.into_iter().filter(|(title, _)| !title.is_empty()) {
            if disclosure(ui, title, strong(15.0)).0 {
                inset(ui, title, Vec2::ZERO, &mut |ui| {
                    self.fill_form(ui, lab, &|form| {
                        if OF_AN_OBJECT.contains(&title) {
                            props::choose(form);
                        }
                        controls.iter().for_each(|(_, show)| show(form))
                    })
                });
                ui.add_space(GAP);
            }
            ui.painter().hline(ui.max_rect().x_range(), ui.cursor().min.y, Stroke::new(1.0, RAISED));
        }
    }

    fn fill_form(&mut self, ui: &mut Ui, lab: &mut Lab, show: &dyn Fn(&mut Form)) {
        let (before, prop) = (lab.scene.side(lab.editing_right), lab.chosen_prop());
        let mut form = Form { ui, scene: before.clone(), light: &mut self.light, lab };
        prop.inspect(|&index| form.scene.swap_with_prop(index));
        show(&mut form);
        prop.inspect(|&index| form.scene.swap_with_prop(index));
        let edited = form.scene;
        if edited != before {
            lab.set_side(lab.editing_right, edited);
        }
    }
}

/// A switch for each control, which puts its name at the end of `chosen` or takes it out.
pub(super) fn choose_controls(ui: &mut Ui, chosen: &mut Vec<String>) {
    paragraph(ui, "With none chosen, the lesson's own are shown.");
    for (title, controls) in SECTIONS.into_iter().filter(|(title, _)| !title.is_empty()) {
        let (is_open, room) = disclosure(ui, title, strong(14.0));
        let count = controls.iter().filter(|(name, _)| chosen.iter().any(|it| it == name)).count();
        if count > 0 {
            line(ui, room, Align2::RIGHT_CENTER, &format!("{count} shown"), theme::text(13.0), MUTED);
        }
        inset(ui, title, vec2(MARGIN, 0.0), &mut |ui| {
            for (name, _) in controls.iter().filter(|_| is_open) {
                let place = chosen.iter().position(|it| it == name);
                let label = name.replace('-', " ").replace("color", "colour").replace("diffuse", "scattered");
                match (switched(ui, &capitalised(&label), place.is_some()), place) {
                    (true, Some(place)) => drop(chosen.remove(place)),
                    (true, None) => chosen.push((*name).into()),
                    (false, _) => {}
                }
            }
        });
    }
}

impl Form<'_> {
    fn pick_map(&mut self, slot: MapSlot) {
        match self.lab.chosen_prop() {
            Some(index) => self.lab.pick_files(None, Some(format!("props.{index}.material.{}", slot.name()))),
            None => self.lab.pick_files(Some(slot), None),
        }
    }
}

fn word<W: Word>(ui: &mut Ui, name: &str, value: &mut W) {
    let titles = Vec::from_iter(W::ALL.iter().map(|word| word.title()));
    let pressed = choice(ui, name, &titles, W::ALL.iter().position(|word| word == value));
    *value = pressed.map_or(*value, |index| W::ALL[index]);
}

/// Whether `word` is in a list, which stays in its usual order.
fn member<W: Word>(ui: &mut Ui, label: &str, word: W, list: &mut Vec<W>) {
    if switched(ui, label, list.contains(&word)) {
        *list = W::ALL.iter().copied().filter(|other| list.contains(other) != (*other == word)).collect();
    }
}

/// A swatch that opens into red, green and blue.
pub(super) fn color(ui: &mut Ui, label: &str, value: &mut Vec3, most: f32) {
    let (open, room) = disclosure(ui, label, theme::text(14.0));
    let chip = Align2::RIGHT_CENTER.align_size_within_rect(vec2(44.0, 24.0), room);
    ui.painter().rect(
        chip,
        6.0,
        screen_color(*value / value.max_element().max(1.0)),
        Stroke::new(1.0, MUTED),
        StrokeKind::Outside,
    );
    if open {
        three(ui, label, ["Red", "Green", "Blue"], value, Slider::linear(0.0, most, 0.01));
    }
}

fn vector(ui: &mut Ui, label: &str, value: &mut Vec3, slider: Slider) {
    let (open, room) = disclosure(ui, label, theme::text(14.0));
    let numbers = value
        .to_array()
        .map(|number| format!("{}", (number * 100.0).round() / 100.0 + 0.0).replace('-', "−"));
    line(
        ui,
        room.with_min_x(room.min.x + 90.0),
        Align2::RIGHT_CENTER,
        &numbers.join(",  "),
        theme::text(13.0),
        MUTED,
    );
    if open {
        three(ui, label, ["X", "Y", "Z"], value, slider);
    }
}

fn three(ui: &mut Ui, label: &str, names: [&str; 3], value: &mut Vec3, slider: Slider) {
    inset(ui, label, vec2(MARGIN, 0.0), &mut |ui| {
        (0..3).for_each(|axis| slider.show(ui, names[axis], &mut value[axis]))
    });
}
