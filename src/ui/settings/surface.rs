//! The controls of everything but the lights.

use super::{color, effects, member, props, vector, word, Control, Form};
use crate::assets::file_name;
use crate::scene::{BuiltIn, Highlight, MapSlot, Shape, Source, Term, Word};
use crate::ui::slider::Slider;
use crate::ui::text::paragraph;
use crate::ui::widgets::{choice, switched, toggle};
use glam::{Vec2, Vec3};

/// Shows the face of a shape that a level camera would see edge-on.
const TILT: Vec3 = Vec3::new(50.0, 0.0, 0.0);
/// Shows three faces of a cube alike, so that a toon inks none of them.
const CORNER_ON: Vec3 = Vec3::new(45.0, 35.0, 0.0);

/// In sizes of the object. A lamp that hung just over a plane would be inside a solid, or graze it.
const LAMP_CLEARANCE: f32 = 3.0;

pub const SHADING: &[Control] = &[
    ("shading", |form| word(form.ui, "Shading", &mut form.scene.shading)),
    ("highlight", |form| word(form.ui, "Highlight", &mut form.scene.highlight)),
    ("terms", |form| {
        Term::ALL
            .iter()
            .for_each(|&term| member(form.ui, &format!("{} term", term.title()), term, &mut form.scene.terms))
    }),
    ("gamma", |form| toggle(form.ui, "Light in linear space", &mut form.scene.gamma)),
    ("precision", |form| word(form.ui, "Fragment precision", &mut form.scene.precision)),
];

pub const OBJECT: &[Control] = &[
    ("props", props::add_or_remove),
    ("shape", shape),
    ("segments", |form| {
        if form.scene.object.model == Source::None {
            Slider::logarithmic(4.0, 1024.0, 2.0).show_whole(
                form.ui,
                "Segments",
                &mut form.scene.object.segments,
            );
        }
    }),
    ("radius", |form| Slider::linear(0.1, 3.0, 0.01).show(form.ui, "Radius", &mut form.scene.object.radius)),
    ("position", |form| {
        vector(form.ui, "Position", &mut form.scene.object.position, Slider::linear(-2.0, 2.0, 0.05))
    }),
    ("rotation", |form| {
        vector(form.ui, "Rotation", &mut form.scene.object.rotation, Slider::linear(-180.0, 180.0, 1.0))
    }),
    ("scale", |form| {
        let scale = &mut form.scene.object.scale;
        vector(form.ui, "Scale", scale, Slider::linear(-2.0, 2.0, 0.05));
        *scale = scale.map(|factor| if factor == 0.0 { 0.05 } else { factor });
    }),
];

pub const MATERIAL: &[Control] = &[
    ("pattern", |form| word(form.ui, "Pattern", &mut form.scene.material.pattern)),
    ("color", |form| color(form.ui, "Base colour", &mut form.scene.material.color, 1.0)),
    ("shine", |form| {
        if form.scene.highlight != Highlight::Ggx {
            color(form.ui, "Highlight colour", &mut form.scene.material.specular, 1.0)
        }
    }),
    ("tinted", |form| {
        if form.scene.highlight != Highlight::Ggx {
            toggle(form.ui, "Tint the highlight by the base", &mut form.scene.material.tinted_highlight)
        }
    }),
    ("shininess", effects::gloss),
    ("toon", effects::toon),
];

pub const MAPS: &[Control] = &[
    ("slots", |form| MapSlot::ALL.iter().for_each(|&slot| map(form, slot))),
    ("tiling", |form| {
        let tiling = &mut form.scene.material.tiling;
        Slider::linear(0.5, 8.0, 0.5).show(form.ui, "Tiles across", &mut tiling.x);
        Slider::linear(0.5, 8.0, 0.5).show(form.ui, "Tiles down", &mut tiling.y);
    }),
    ("green", |form| toggle(form.ui, "Green points down (DirectX)", &mut form.scene.material.directx_green)),
    ("bump", |form| toggle(form.ui, "Normals from the height map", &mut form.scene.material.bump)),
    ("parallax", |form| word(form.ui, "Parallax", &mut form.scene.material.parallax)),
    ("depth", |form| {
        Slider::linear(0.0, 0.15, 0.002).show(form.ui, "Depth", &mut form.scene.material.parallax_scale)
    }),
    ("displace", |form| {
        let scene = &mut form.scene;
        if switched(form.ui, "Move the vertices instead", scene.material.displace) {
            scene.material.displace ^= true;
            scene.object.segments = scene.object.segments.max(256);
        }
    }),
];

pub const SPRINGS: &[Control] = &[
    ("springs", |form| {
        let on = form.scene.springs.count > 0;
        if switched(form.ui, "Spheres on springs", on) {
            form.scene.springs.count = if on { 0 } else { 40 };
        }
    }),
    ("count", |form| {
        Slider::logarithmic(1.0, 100_000.0, 1.0).show_whole(form.ui, "Spheres", &mut form.scene.springs.count)
    }),
    ("stiffness", |form| {
        Slider::logarithmic(0.5, 100.0, 0.1).show(form.ui, "Stiffness k", &mut form.scene.springs.stiffness)
    }),
    ("damping", |form| {
        Slider::linear(0.0, 3.0, 0.01).show(form.ui, "Damping c", &mut form.scene.springs.damping)
    }),
    ("size", |form| Slider::linear(0.05, 1.0, 0.01).show(form.ui, "Size", &mut form.scene.springs.size)),
    ("seed", |form| Slider::linear(1.0, 50.0, 1.0).show_whole(form.ui, "Seed", &mut form.scene.springs.seed)),
];

pub const VIEW: &[Control] = &[
    ("channel", |form| word(form.ui, "Show", &mut form.scene.view.channel)),
    ("wireframe", |form| toggle(form.ui, "Wireframe", &mut form.scene.view.wireframe)),
    ("fov", |form| {
        Slider::linear(5.0, 120.0, 1.0).show(form.ui, "Field of view", &mut form.scene.camera.fov)
    }),
    ("background", |form| color(form.ui, "Background", &mut form.scene.background, 1.0)),
];

/// A new shape keeps about the size of the old one on screen, and its tiles stay about square.
fn shape(form: &mut Form) {
    let scene = &mut form.scene;
    let titles = Vec::from_iter(Shape::ALL.iter().map(|shape| shape.title()));
    let selected = (scene.object.model == Source::None).then_some(scene.object.shape as usize);
    let Some(index) = choice(form.ui, "Shape", &titles, selected).filter(|&index| Some(index) != selected)
    else {
        return;
    };
    let fit = |shape| if shape == Shape::Cube { 0.64 } else { 1.0 };
    let object = &mut scene.object;
    let was_flat = object.shape == Shape::Plane;
    object.radius = (object.radius * fit(Shape::ALL[index]) / fit(object.shape)).clamp(0.001, 10_000.0);
    (object.shape, object.model) = (Shape::ALL[index], Source::None);
    // A wall stands up by a turn that would bring a ball's pole to the front.
    if [TILT, CORNER_ON].contains(&object.rotation) || (was_flat && object.shape == Shape::Sphere) {
        object.rotation = Vec3::ZERO;
    }
    if object.segments <= 8 {
        object.segments = 96;
    }
    if matches!(object.shape, Shape::Plane | Shape::Torus)
        && object.rotation == Vec3::ZERO
        && scene.camera.basis().z_axis.y.abs() < 0.2
    {
        object.rotation = TILT;
    }
    let is_face_on = object.rotation == Vec3::ZERO && scene.camera.basis().z_axis.abs().max_element() > 0.98;
    if object.shape == Shape::Cube && is_face_on {
        object.rotation = CORNER_ON;
    }
    if was_flat && form.lab.chosen_prop().is_none() {
        for light in &mut scene.lights {
            let arm = light.position - object.position;
            light.position = object.position
                + arm.normalize_or(Vec3::Y) * arm.length().max(LAMP_CLEARANCE * object.size());
        }
    }
    scene.material.tiling = match object.shape {
        Shape::Sphere => Vec2::new(2.0, 1.0),
        Shape::Torus => Vec2::new(3.0, 1.0),
        Shape::Plane | Shape::Cube => Vec2::ONE,
    };
}

fn map(form: &mut Form, slot: MapSlot) {
    let source = form.scene.material.map(slot).clone();
    let mut titles =
        Vec::from_iter(["None"].into_iter().chain(BuiltIn::ALL.iter().map(|material| material.title())));
    let selected = match source {
        Source::BuiltIn(material) => 1 + material as usize,
        Source::File(_) => titles.len(),
        _ => 0,
    };
    titles.push("File…");
    match choice(form.ui, slot.title(), &titles, Some(selected)) {
        Some(0) => *form.scene.material.map(slot) = Source::None,
        Some(index) if index > BuiltIn::ALL.len() => form.pick_map(slot),
        Some(index) => form.scene.show_map(slot, Source::BuiltIn(BuiltIn::ALL[index - 1])),
        None => {}
    }
    source.file().into_iter().for_each(|path| paragraph(form.ui, file_name(path)));
}
