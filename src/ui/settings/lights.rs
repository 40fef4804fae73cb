//! The controls of the selected light.

use super::{color, vector, word, Control, Form};
use crate::limits;
use crate::scene::{Light, LightKind, Scene, Term, Word};
use crate::ui::slider::Slider;
use crate::ui::theme::{of_term, TEXT};
use crate::ui::widgets::{buttons, tabs};
use egui::Ui;
use glam::{Quat, Vec3};

pub const LIGHTS: &[Control] = &[
    ("light", choose),
    ("kind", kind),
    ("ambient", |form| strength(form, Term::Ambient)),
    ("diffuse", |form| strength(form, Term::Diffuse)),
    ("specular", |form| strength(form, Term::Specular)),
    ("ambient-color", |form| tint(form, Term::Ambient)),
    ("diffuse-color", |form| tint(form, Term::Diffuse)),
    ("specular-color", |form| tint(form, Term::Specular)),
    ("place", |form| edit(form, place)),
    ("attenuation", |form| edit(form, attenuation)),
    ("cone", |form| edit(form, cone)),
    ("add-light", add_or_remove),
];

fn edit(form: &mut Form, show: impl FnOnce(&mut Ui, &mut Light)) {
    if let Some(light) = form.scene.lights.get_mut(*form.light) {
        show(form.ui, light);
    }
}

pub fn choose(form: &mut Form) {
    let names = [("Light 1", TEXT), ("Light 2", TEXT), ("Light 3", TEXT), ("Light 4", TEXT)];
    if form.scene.lights.len() > 1 {
        *form.light =
            tabs(form.ui, "", &names[..form.scene.lights.len()], Some(*form.light)).unwrap_or(*form.light);
    }
}

fn kind(form: &mut Form) {
    let centre = form.scene.object.position;
    edit(form, |ui, light| {
        let before = light.kind;
        word(ui, "Kind", &mut light.kind);
        // The light goes on coming from the same side.
        match (before, light.kind) {
            _ if before == light.kind => {}
            (LightKind::Point, _) => light.direction = (centre - light.position).normalize_or(Vec3::NEG_Y),
            (LightKind::Directional, _) => {
                light.position = centre - light.direction.normalize() * light.position.distance(centre)
            }
            _ => {}
        }
    });
}

/// Scales a colour and keeps its hue, even on the way through black.
fn strength(form: &mut Form, term: Term) {
    let id = form.ui.id().with((term, *form.light, &form.scene.lesson));
    edit(form, |ui, light| {
        let color = light.intensity(term);
        let mut strength = color.max_element();
        let hue = if strength > 0.0 {
            *color / strength
        } else {
            ui.data(|data| data.get_temp(id)).unwrap_or(Vec3::ONE)
        };
        let most = if term == Term::Ambient { 1.0 } else { 1.5 };
        Slider::linear(0.0, most, 0.01).colored(of_term(term)).show(ui, term.title(), &mut strength);
        if strength != color.max_element() {
            ui.data_mut(|data| data.insert_temp(id, hue));
            *color = hue * strength;
        }
    });
}

fn tint(form: &mut Form, term: Term) {
    edit(form, |ui, light| color(ui, &format!("{} colour", term.title()), light.intensity(term), 1.5));
}

fn place(ui: &mut Ui, light: &mut Light) {
    if light.kind != LightKind::Directional {
        vector(ui, "Position", &mut light.position, Slider::linear(-5.0, 5.0, 0.05));
    }
    if light.kind != LightKind::Point {
        let before = light.direction;
        vector(ui, "Direction", &mut light.direction, Slider::linear(-3.0, 3.0, 0.05));
        if light.direction == Vec3::ZERO {
            light.direction = before;
        }
    }
}

fn attenuation(ui: &mut Ui, light: &mut Light) {
    if light.kind != LightKind::Directional {
        Slider::linear(0.1, 2.0, 0.01).show(ui, "Constant c", &mut light.attenuation.x);
        Slider::linear(0.0, 2.0, 0.01).show(ui, "Linear l", &mut light.attenuation.y);
        Slider::linear(0.0, 4.0, 0.01).show(ui, "Quadratic q", &mut light.attenuation.z);
    }
}

fn cone(ui: &mut Ui, light: &mut Light) {
    let degrees = Slider::linear(0.0, 90.0, 1.0);
    if light.kind == LightKind::Spot {
        degrees.show(ui, "Inner cone", &mut light.inner_cone);
        light.outer_cone = light.outer_cone.max(light.inner_cone);
        degrees.show(ui, "Outer cone", &mut light.outer_cone);
        light.inner_cone = light.inner_cone.min(light.outer_cone);
    }
}

fn add_or_remove(form: &mut Form) {
    const ADD: &str = "Add a light";
    const REMOVE: &str = "Remove this one";
    let count = form.scene.lights.len();
    let offers: &[&str] = match count {
        0 => &[ADD],
        limits::LIGHTS => &[REMOVE],
        _ => &[ADD, REMOVE],
    };
    match buttons(form.ui, offers).map(|index| offers[index]) {
        Some(ADD) => {
            form.scene.lights.push(another_light(&form.scene));
            *form.light = count;
        }
        Some(_) => {
            form.scene.lights.remove((*form.light).min(count - 1));
            *form.light = 0;
        }
        None => {}
    }
}

/// Each has a colour and a side of its own, so that they can be told apart.
fn another_light(scene: &Scene) -> Light {
    let (hue, turn) = match scene.lights.len() {
        0 => (Vec3::ONE, 0.0),
        1 => (Vec3::new(0.3, 0.5, 1.0), 1.6),
        2 => (Vec3::new(1.0, 0.45, 0.2), -0.9),
        _ => (Vec3::new(0.3, 1.0, 0.5), 0.7),
    };
    let usual = Light::default();
    let arm =
        Quat::from_rotation_y(turn) * usual.position * scene.object.size() / Scene::default().object.size();
    Light {
        position: scene.object.position + arm,
        direction: -arm,
        ambient: if scene.lights.is_empty() { usual.ambient } else { Vec3::ZERO },
        diffuse: hue * 0.6,
        specular: hue * 0.6,
        ..usual
    }
}
