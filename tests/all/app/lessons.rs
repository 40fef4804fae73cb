//! Each lesson's controls do what they say.

use super::driver::Driver;
use crate::support::{cpu, gpu, pixels_off, square};
use egui::{pos2, vec2, Key};
use lightlab::app::Event;
use lightlab::scene::{Mistake, Scene, Shader, Source, Word};
use lightlab::shader::{compose, Dialect};
use lightlab::stage::{Eye, Stage};

fn in_lesson(id: &str) -> Driver {
    let mut user = Driver::phone();
    user.send(Event::Link(format!("#lesson={id}")));
    user
}

/// The mean level of the picture.
fn brightness(scene: &Scene) -> f32 {
    let picture = cpu(&Stage::of(scene).unwrap(), &square(48));
    picture.pixels().map(|pixel| f32::from(pixel[0].max(pixel[1]).max(pixel[2]))).sum::<f32>() / (48.0 * 48.0)
}

#[test]
fn a_tap_on_the_open_demo_or_a_double_tap_on_another_keeps_the_set_up() {
    let mut user = Driver::phone();
    user.drag(user.middle(), user.middle() + vec2(50.0, 0.0));
    let turned = user.app.lab.scene.camera;
    for tab in ["Combined", "Scattered", "Scattered"] {
        user.tap(tab);
        assert_eq!(user.app.lab.scene.camera, turned, "{tab}");
    }
}

#[test]
fn a_lamp_dragged_down_over_a_floor_stays_above_it() {
    for (lesson, lamps) in [("blinn-vs-phong", 1), ("light-types", 3)] {
        for (index, distance) in (0..lamps).flat_map(|index| [(index, 50.0), (index, 400.0)]) {
            let mut user = in_lesson(lesson);
            let (before, handle) =
                (user.app.lab.scene.lights[index], user.find(&format!("Lamp {}", index + 1)).unwrap());
            user.drag(handle.center(), handle.center() + vec2(0.0, distance));
            let after = user.app.lab.scene.lights[index];
            assert_ne!(after, before);
            assert!(
                after.direction.y < 0.0 && (after.position.y - before.position.y).abs() < 1e-4,
                "{lesson}: {after:?}"
            );
        }
    }
}

#[test]
fn a_lamp_cannot_be_dragged_under_a_floor_that_is_a_prop() {
    for lamp in [
        "kind=point",
        "kind=spot",
        "kind=directional",
        "position=0,0.3,0.2",
        "kind=point&object.position=-0.3,0,-0.5",
    ] {
        for across in [0.0, 150.0] {
            let mut user = in_lesson(&format!("shadows&lights.0.{lamp}"));
            let before = user.app.lab.scene.lights[0];
            user.drag(user.find("Lamp 1").unwrap().center(), user.middle() + vec2(across, 260.0));
            let after = user.app.lab.scene.lights[0];
            assert_ne!(after, before);
            let height = if lamp == "kind=directional" { -after.direction.y } else { after.position.y };
            assert!(height > 0.0, "{lamp}: {after:?}");
        }
    }
}

#[test]
fn a_lamp_among_the_props_is_drawn_where_it_is() {
    let user = in_lesson("shadows&lights.0.position=0,1,0.2");
    let lab = &user.app.lab;
    let pixel = Eye::new(&lab.scene.camera, &lab.lens).project(lab.scene.lights[0].position).unwrap();
    assert!(user.find("Lamp 1").unwrap().center().distance(pos2(pixel.x, pixel.y)) < 1.0);
}

#[test]
fn whatever_the_props_a_lamp_follows_a_drag_and_comes_back_with_it() {
    for scene in [
        "shadows&props.1.position=2,0.25,-3",
        "shadows&lights.0.position=0,0.1,0.2",
        "combined&props.0.shape=cube&props.0.radius=0.25&props.0.position=4,0,-3",
        "combined&props.0.shape=plane&props.0.radius=3&props.0.position=0,-1,0&lights.0.position=-0.5,0.3,0.8",
    ] {
        let mut user = in_lesson(scene);
        let handle = |user: &Driver| user.find("Lamp 1").unwrap().center();
        let (start, before) = (handle(&user), user.app.lab.scene.lights[0].position);
        for to in [start + vec2(80.0, 30.0), start] {
            user.drag(handle(&user), to);
            assert!(handle(&user).distance(to) < 1.0, "{scene}");
        }
        assert!(user.app.lab.scene.lights[0].position.distance(before) < 0.01, "{scene}");
    }
}

#[test]
fn seen_from_the_lamp_gestures_move_the_lamp_and_leave_the_camera() {
    let mut user = in_lesson("shadows&view.channel=shadow-map");
    let gestures: [fn(&mut Driver); 2] = [
        |user| user.drag(user.middle(), user.middle() + vec2(60.0, 0.0)),
        |user| user.press(Key::ArrowRight),
    ];
    let camera = user.app.lab.scene.camera;
    for gesture in gestures {
        let before = user.app.lab.scene.lights[0].position;
        gesture(&mut user);
        assert!(user.app.lab.scene.lights[0].position.x > before.x);
    }
    user.type_text("+");
    assert_eq!(user.app.lab.scene.camera, camera);
}

#[test]
fn seen_from_the_lamp_a_second_drag_goes_on_from_the_first() {
    for first in [vec2(0.0, -150.0), vec2(-100.0, 0.0), vec2(0.0, 200.0)] {
        let mut user = in_lesson("shadows&view.channel=shadow-map");
        user.drag(user.middle(), user.middle() + first);
        let before = user.app.lab.scene.lights[0].position;
        user.drag(user.middle(), user.middle() + vec2(10.0, 0.0));
        let turned = user.app.lab.scene.lights[0].position.angle_between(before);
        assert!(turned < 0.3, "{first:?}: {turned}");
    }
}

#[test]
fn the_normal_mapped_wall_is_still_lit_as_any_other_shape() {
    for shape in ["Sphere", "Cube", "Torus"] {
        let mut user = in_lesson("normal-map");
        user.tap(&format!("Shape: {shape}"));
        let scene = user.app.lab.scene.left_side();
        let (lit, ambient) = (brightness(&scene), brightness(&scene.with(&["terms=ambient"]).unwrap()));
        assert!(lit > 3.0 * ambient, "{shape}: {lit} against {ambient}");
    }
}

#[test]
fn with_two_lights_a_lessons_sliders_say_whose_they_are() {
    let mut user = in_lesson("diffuse&lights.1.position=2,0,2");
    user.tap("Light 2");
    user.raise("Scattered");
    assert_eq!(Vec::from_iter(user.app.lab.scene.lights.iter().map(|light| light.diffuse.x)), [0.8, 1.5]);
}

#[test]
fn every_printed_fix_mends_the_shader_that_opens() {
    for &mistake in Mistake::ALL {
        let exhibit = mistake.scene().unwrap();
        let (right, wrong) = (exhibit.left_side(), exhibit.right_side().unwrap());
        let mend = |text: String| {
            let mut lines = Vec::from_iter(text.lines());
            // The comment, the function's head, and then its first line.
            if let Some(marked) = lines.iter().position(|line| line.contains("MISTAKE")) {
                lines[marked + 2] = &mistake.exhibit().fix;
            }
            Source::inline(lines.join("\n"))
        };
        let variant = &Stage::of(&wrong).unwrap().left.pieces[0].1;
        let [vertex, fragment] = compose(variant, Dialect::PLAIN, [None; 2], &[]).map(mend);
        let mended = Scene { shader: Shader { vertex, fragment, ..Shader::default() }, ..wrong };
        let [mended, right] = [mended, right].map(|scene| gpu(&Stage::of(&scene).unwrap(), &square(96)));
        assert_eq!(pixels_off(&mended, &right, 2), 0, "{mistake:?}");
    }
}

#[test]
fn a_factor_stays_under_the_pointer_and_is_named_on_both_sides_and_in_the_plot() {
    let mut user = Driver::desktop();
    user.send(Event::Link("#lesson=microfacet".into()));
    let place = user.reach("Factor: F");
    user.tap("Factor: D");
    assert_eq!((user.find("Factor: F"), user.find("Side: Blinn")), (Some(place), None));
    user.tap_at(place.center());
    assert!(user.find("Side: GGX's F").is_some() && user.text_after("Plot: ").starts_with("GGX's F"));
    user.tap("Factor: All");
    assert!(user.find("Side: Blinn").is_some());
}

#[test]
fn a_cube_is_turned_to_show_three_faces_and_the_next_shape_is_not() {
    let mut user = in_lesson("toon");
    user.tap("Shape: Cube");
    let Scene { object, camera, .. } = &user.app.lab.scene;
    assert!((object.orientation().inverse() * camera.basis().z_axis).abs().min_element() > 0.3);
    user.tap("Shape: Sphere");
    assert_eq!(user.app.lab.scene.object.rotation, glam::Vec3::ZERO);
}

#[test]
fn the_bias_slider_runs_from_acne_to_loose_shadows() {
    let mut user = in_lesson("shadows");
    let (slider, usual) = (user.reach("Bias slider"), brightness(&user.app.lab.scene));
    user.tap_at(slider.lerp_inside(vec2(0.15, 0.5)));
    assert!(brightness(&user.app.lab.scene) < 0.9 * usual, "acne needs no steady finger");
    user.raise("Bias");
    assert!(brightness(&user.app.lab.scene) > 1.03 * usual);
}
