//! A split view in words, and the choice of the side that the controls change.

use super::text::{capitalised, wrapped};
use super::theme::{self, *};
use super::widgets::{tabs, toggle};
use super::Interface;
use crate::lab::Lab;
use crate::scene::distinct;
use crate::scene::{is_shader_key, Mistake, Parallax, Scene, Shading, Shape, Word};
use egui::Ui;
use toml::Value;

impl Interface {
    pub(super) fn show_sides(&mut self, ui: &mut Ui, lab: &mut Lab) {
        if !lab.scene.is_split() {
            return;
        }
        ui.add_space(GAP);
        let sides = [("Change the left", TEXT), ("Change the right", TEXT)];
        if let Some(side) = tabs(ui, "", &sides, Some(lab.editing_right.into())) {
            lab.editing_right = side == 1;
        }
        let mut names = Vec::from_iter(differences(&lab.scene).into_iter().map(|(key, _)| setting_name(key)));
        names.dedup();
        let names = names.join(", ");
        let caption = match (lab.editing_right, names.is_empty()) {
            (true, _) => "The controls now change the right side alone.".into(),
            (false, true) => "The right side follows the left.".into(),
            (false, false) => format!("The right side follows, except for the {names}."),
        };
        wrapped(ui, &caption, theme::text(13.0), MUTED);
        toggle(ui, "Show the difference", &mut lab.scene.view.difference);
    }
}

/// A scene's key, as the controls call it.
fn setting_name(key: &str) -> String {
    match key.rsplit('.').next().unwrap_or(key) {
        "diffuse" => "scattered".into(),
        "diffuse_map" => "colour map".into(),
        "color" => "colour".into(),
        "count" => "spheres".into(),
        "displace" => "geometry".into(),
        "parallax_scale" => "depth".into(),
        "vertex" | "fragment" => "shader".into(),
        name => name.replace('_', " "),
    }
}

/// The keys whose values differ, with those values, the most telling first. A light that one side lacks is one difference.
fn differences(scene: &Scene) -> Vec<(&str, [Option<Value>; 2])> {
    // A new shape brings its own tiling and size, and real geometry its segments.
    const TELLING: [&str; 5] =
        ["mistakes", "object.model", "object.shape", "springs.count", "material.displace"];
    let mut differences = scene.differences();
    differences.retain(|(_, [left, right])| left != right);
    let props = [false, true].map(|on_right| scene.side(on_right).props.len() as u32);
    if props[0] != props[1] {
        differences.retain(|(key, _)| !key.starts_with("props"));
        differences.insert(0, ("props", props.map(|count| Some(count.into()))));
    }
    if differences.iter().any(|(key, [left, _])| *key == "lights" || left.is_none()) {
        let counts =
            [false, true].map(|on_right| Some(Value::from(scene.side(on_right).lights.len() as u32)));
        differences.retain(|(key, [left, _])| *key != "lights" && left.is_some());
        differences.insert(0, ("lights", counts));
    }
    let rank = |key: &str| TELLING.iter().position(|&telling| telling == key).unwrap_or(TELLING.len());
    let order = distinct(differences.iter().enumerate().map(|(index, (key, _))| (rank(key), index)));
    order.into_iter().map(|(_, index)| differences[index].clone()).collect()
}

/// Names the most telling difference, for the left side and the right.
pub fn labels(scene: &Scene) -> [String; 2] {
    match differences(scene).into_iter().next() {
        // A factor is GGX's, whichever highlight the side has.
        Some(("highlight", _)) => [false, true].map(|on_right| {
            let Scene { highlight, view, .. } = scene.side(on_right);
            if view.channel.is_factor() { view.channel.title() } else { highlight.title() }.into()
        }),
        Some((key, values)) => values.map(|value| value.map_or("None".into(), |value| label(key, &value))),
        None => ["Left".into(), "Right".into()],
    }
}

fn label(key: &str, value: &Value) -> String {
    let word = value.as_str().unwrap_or_default();
    let either =
        |yes: &'static str, no| Some(if value.as_bool().unwrap_or(word != "none") { yes } else { no });
    let known = match key {
        _ if is_shader_key(key) => either("Your shader", "Built-in shader"),
        "shading" => Shading::parse(word).ok().map(Word::title),
        "object.shape" => Shape::parse(word).ok().map(Word::title),
        "lights" => ["No light", "1 light", "2 lights", "3 lights", "4 lights"]
            .get(value.as_integer().unwrap_or(0) as usize)
            .copied(),
        "material.parallax" if word == "none" => Some("No parallax"),
        "material.parallax" => Parallax::parse(word).ok().map(Word::title),
        "gamma" => either("Linear space", "Display space"),
        "material.displace" => either("Real geometry", "Maps only"),
        "material.bump" => either("Bump map", "Normal map"),
        "material.toon" => either("Toon", "Smooth"),
        "environment" => either("Environment", "No environment"),
        "material.normal_map" => either("Normal map", "Flat surface"),
        "mistakes" => match value.get(0).and_then(Value::as_str) {
            Some(name) => Mistake::parse(name).ok().map(Word::title),
            None => Some("Correct"),
        },
        _ => None,
    };
    known.map(String::from).unwrap_or_else(|| {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let show = |item: &Value| match item {
            Value::Float(number) => format!("{}", (number * 100.0).round() / 100.0),
            Value::Boolean(on) => if *on { "on" } else { "off" }.into(),
            Value::String(text) => crate::scene::excerpt(crate::assets::file_name(text)),

            other => other.to_string(),
        };
        let mut shown = Vec::from_iter(items.iter().map(show));
        shown.dedup();
        format!("{} {}", capitalised(&setting_name(key)), shown.join(", "))
    })
}
