//! The mistakes, and controls that are cut to fit one lesson.

use super::{effects, member, Control, Form};
use crate::color::decode_srgb;
use crate::reference::microfacet::Microsurface;
use crate::scene::{lessons, BuiltIn, LightKind, MapSlot, Mistake, Shape, Source, Word};
use crate::ui::rows::row;
use crate::ui::slider::Slider;
use crate::ui::text::{line, paragraph, wrapped};
use crate::ui::theme::{self, *};
use crate::ui::widgets::{choice, plate, switched, tabs, well, Look};
use crate::ui::{icons, lobe};
use egui::{vec2, Align2};
use glam::Vec3;

pub const MISTAKES: &[Control] = &[("mistakes", |form| {
    Mistake::ALL
        .iter()
        .for_each(|&mistake| member(form.ui, mistake.title(), mistake, &mut form.scene.mistakes))
})];

pub const FOR_LESSONS: &[Control] = &[
    ("squash", |form| Slider::linear(0.2, 1.4, 0.01).show(form.ui, "Height", &mut form.scene.object.scale.y)),
    ("normal-matrix", |form| {
        member(form.ui, "Leave out the normal matrix", Mistake::NoNormalMatrix, &mut form.scene.mistakes)
    }),
    ("half-float", |form| {
        member(form.ui, "Naive arithmetic", Mistake::HalfFloatHighlight, &mut form.scene.mistakes)
    }),
    ("diffuse-map", |form| map_switch(form, MapSlot::Diffuse)),
    ("specular-map", |form| map_switch(form, MapSlot::Specular)),
    ("material", material),
    ("beside", beside),
    ("exhibit", exhibit),
    ("lobe", lobe_plot),
    ("factor", effects::factor),
];

/// Those of them that change whichever object is chosen.
pub const OF_AN_OBJECT: [&str; 4] = ["squash", "diffuse-map", "specular-map", "material"];

fn built_in(form: &mut Form) -> Option<BuiltIn> {
    let found = |slot: &MapSlot| match form.scene.material.map(*slot) {
        Source::BuiltIn(material) => Some(*material),
        _ => None,
    };
    MapSlot::ALL.iter().find_map(found)
}

fn map_switch(form: &mut Form, slot: MapSlot) {
    let on = *form.scene.material.map(slot) != Source::None;
    if switched(form.ui, slot.title(), on) {
        let material = built_in(form).unwrap_or(BuiltIn::Panel);
        *form.scene.material.map(slot) = if on { Source::None } else { Source::BuiltIn(material) };
    }
}

/// Changes every map in use at once.
fn material(form: &mut Form) {
    let titles = Vec::from_iter(BuiltIn::ALL.iter().map(|material| material.title()));
    let selected = built_in(form).map(|material| material as usize);
    if let Some(index) = choice(form.ui, "Material", &titles, selected) {
        for &slot in MapSlot::ALL {
            let map = form.scene.material.map(slot);
            if *map != Source::None || (selected.is_none() && slot == MapSlot::Diffuse) {
                *map = Source::BuiltIn(BuiltIn::ALL[index]);
            }
        }
    }
}

fn beside(form: &mut Form) {
    let Ok(lesson) = lessons::find(&form.scene.lesson) else { return };
    let titles = Vec::from_iter(lesson.beside.iter().map(|comparison| comparison.title.as_str()));
    let selected = lesson.beside.iter().position(|comparison| comparison.is_shown_by(&form.lab.scene));
    if let Some(Ok(scene)) = choice(form.ui, "On the right", &titles, selected)
        .map(|index| lesson.beside[index].applied_to(&form.lab.scene))
    {
        form.lab.scene = scene;
    }
}

fn exhibit(form: &mut Form) {
    let shown = form.lab.stage.sides().last().and_then(|side| side.scene.mistakes.first().copied());
    let index = shown.map_or(0, |mistake| mistake as usize);
    let count = Mistake::ALL.len();
    let mut chosen = None;
    if let Some(mistake) = shown {
        // Above the text, whose length varies, so that they stay under the finger.
        let rect = row(form.ui, TOUCH);
        form.ui.add_space(GAP);
        let (previous, next) = (rect.with_max_x(rect.min.x + TOUCH), rect.with_min_x(rect.max.x - TOUCH));
        for (place, label, way, step) in [(previous, "Previous", -3.0, count - 1), (next, "Next", 3.0, 1)] {
            if plate(form.ui, place, 0.0, label, Look::BUTTON).clicked() {
                chosen = Some((index + step) % count);
            }
            icons::chevron(form.ui.painter(), place.center(), vec2(way, 0.0), TEXT);
        }
        let title = format!("{} of {count}: {}", index + 1, mistake.title());
        line(
            form.ui,
            rect.shrink2(vec2(TOUCH + GAP, 0.0)),
            Align2::CENTER_CENTER,
            &title,
            strong(15.0),
            TEXT,
        );
        let exhibit = mistake.exhibit();
        wrapped(form.ui, &exhibit.symptom, theme::text(14.0), TEXT);
        paragraph(form.ui, &exhibit.cause);
        well(form.ui, &mut |ui| {
            wrapped(
                ui,
                "The fix, for the first line of the function marked MISTAKE",
                theme::text(12.0),
                MUTED,
            );
            wrapped(ui, &exhibit.fix, code(), SPECULAR);
        });
    }
    let titles = Vec::from_iter(Mistake::ALL.iter().map(|mistake| (mistake.title(), TEXT)));
    chosen = tabs(form.ui, "", &titles, shown.map(|_| index)).or(chosen);
    if let Some(Ok(scene)) = chosen.map(|index| Mistake::ALL[index].scene()) {
        form.lab.replace_scene(scene);
    }
}

/// For the middle of the object. The probe brings a plot of its own point.
fn lobe_plot(form: &mut Form) {
    let scene = &form.scene;
    let Some(light) = scene.lights.get(*form.light).filter(|_| form.lab.probe.is_none()) else { return };
    let object = &scene.object;
    let back = scene.camera.basis().z_axis;
    let (normal, point) = match object.shape {
        // Off the middle, where a lamp overhead shines at a slant.
        Shape::Plane => (
            object.orientation() * Vec3::Y,
            object.position + scene.camera.basis().x_axis * object.radius / 4.0,
        ),
        _ => (back, object.position + back * object.radius),
    };
    let to_light =
        if light.kind == LightKind::Directional { -light.direction } else { light.position - point };
    form.ui.add_space(GAP);
    let base = if scene.gamma { decode_srgb(scene.material.color) } else { scene.material.color };
    let surface = Microsurface::new(base, scene.material.roughness, scene.material.metallic);
    lobe::show(form.ui, scene, light, surface, normal.angle_between(to_light.normalize_or(normal)), None);
}
