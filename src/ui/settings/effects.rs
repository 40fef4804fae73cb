//! The controls of microfacets, toons, reflections and shadows.

use super::{Control, Form};
use crate::scene::{file_name, Channel, Highlight, Source, Surroundings, Word};
use crate::ui::slider::Slider;
use crate::ui::text::paragraph;
use crate::ui::theme::SPECULAR;
use crate::ui::widgets::{choice, switched, toggle};

pub const SHADOWS: &[Control] = &[
    ("shadow", |form| {
        for (number, light) in (1..).zip(&mut form.scene.lights) {
            toggle(form.ui, &format!("Light {number} casts shadows"), &mut light.shadow);
        }
    }),
    ("bias", |form| {
        if has_shadows(form) {
            Slider::logarithmic(0.1, 120.0, 0.1).show(form.ui, "Bias", &mut form.scene.shadows.bias)
        }
    }),
    ("resolution", resolution),
    ("soft", |form| {
        if has_shadows(form) {
            toggle(form.ui, "Filter: mean of 3 × 3 tests", &mut form.scene.shadows.soft)
        }
    }),
    ("from-lamp", |form| {
        let is_shown = form.scene.view.channel == Channel::ShadowMap;
        if (is_shown || has_shadows(form)) && switched(form.ui, "See the map, from the lamp", is_shown) {
            form.scene.view.channel = if is_shown { Channel::Lit } else { Channel::ShadowMap };
        }
    }),
];

pub const REFLECTIONS: &[Control] = &[
    ("environment", environment),
    ("mirror", |form| {
        if form.scene.environment != Source::None {
            let material = &mut form.scene.material;
            share().show(form.ui, "Reflectivity", &mut material.reflectivity);
            share().show(form.ui, "Transparency", &mut material.transparency);
            if material.transparency > 0.0 {
                Slider::linear(1.0, 2.5, 0.01).show(form.ui, "Index n", &mut material.ior);
            }
            toggle(form.ui, "Fresnel: a mirror at the edges", &mut material.fresnel);
        }
    }),
];

fn share() -> Slider {
    Slider::linear(0.0, 1.0, 0.01)
}

fn has_shadows(form: &Form) -> bool {
    form.scene.lights.iter().any(|light| light.shadow)
}

fn resolution(form: &mut Form) {
    const SIDES: [u32; 4] = [64, 256, 1024, 2048];
    if has_shadows(form) {
        let side = &mut form.scene.shadows.resolution;
        let pressed = choice(
            form.ui,
            "Texels a side",
            &["64", "256", "1024", "2048"],
            SIDES.iter().position(|it| it == side),
        );
        *side = pressed.map_or(*side, |index| SIDES[index]);
    }
}

fn environment(form: &mut Form) {
    let places = Surroundings::ALL;
    let titles =
        Vec::from_iter(["None"].into_iter().chain(places.iter().map(|place| place.title())).chain(["File…"]));
    let selected = match form.scene.environment {
        Source::Surroundings(place) => 1 + place as usize,
        Source::File(_) => 1 + places.len(),
        _ => 0,
    };
    match choice(form.ui, "Environment", &titles, Some(selected)) {
        Some(0) => form.scene.environment = Source::None,
        Some(index) if index > places.len() => form.lab.pick_files(None, Some("environment".into())),
        Some(index) => form.scene.environment = Source::Surroundings(places[index - 1]),
        None => {}
    }
    form.scene.environment.file().into_iter().for_each(|path| paragraph(form.ui, file_name(path)));
}

/// What sets the highlight's size: the shininess, or under GGX the roughness and the metal.
pub fn gloss(form: &mut Form) {
    let material = &mut form.scene.material;
    if form.scene.highlight != Highlight::Ggx {
        return Slider::logarithmic(0.5, 1000.0, 0.1).colored(SPECULAR).show(
            form.ui,
            "Shininess",
            &mut material.shininess,
        );
    }
    let object = form.lab.stage.side(form.lab.editing_right).objects().nth(form.lab.chosen_object);
    if object.is_some_and(|object| object.pieces.iter().all(|(piece, _)| piece.finish.roughness.is_some())) {
        return paragraph(form.ui, "The model brings its own roughness and metalness.");
    }
    Slider::linear(0.1, 1.0, 0.01).colored(SPECULAR).show(form.ui, "Roughness", &mut material.roughness);
    share().colored(SPECULAR).show(form.ui, "Metallic", &mut material.metallic);
}

pub fn toon(form: &mut Form) {
    let material = &mut form.scene.material;
    toggle(form.ui, "Toon shading", &mut material.toon);
    if material.toon {
        Slider::linear(1.0, 8.0, 1.0).show_whole(form.ui, "Bands", &mut material.bands);
        share().show(form.ui, "Rim light", &mut material.rim);
        Slider::linear(0.0, 0.6, 0.01).show(form.ui, "Outline", &mut material.outline);
    }
}

/// One of GGX's three factors by itself.
pub fn factor(form: &mut Form) {
    const CHANNELS: [Channel; 4] = [Channel::Lit, Channel::Distribution, Channel::Fresnel, Channel::Masking];
    let channel = &mut form.scene.view.channel;
    let pressed =
        choice(form.ui, "Factor", &["All", "D", "F", "G"], CHANNELS.iter().position(|it| it == channel));
    *channel = pressed.map_or(*channel, |index| CHANNELS[index]);
}
