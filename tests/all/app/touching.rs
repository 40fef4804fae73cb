//! Taps, drags, pinches and keys.

use super::driver::{mouse, wheel, Driver};
use crate::support::gap;
use egui::{vec2, Key, TouchPhase};
use glam::Vec3;
use lightlab::app::Event;
use lightlab::color::to_bytes;
use lightlab::scene::{lessons, Channel, Scene, Shading, Term};

#[test]
fn it_opens_on_combined_and_one_tap_or_key_switches_demo() {
    let mut user = Driver::phone();
    assert_eq!(user.app.lab.scene, Scene::default());
    user.tap("Ambient");
    // The cells that meet in the middle: 0.15 of white and of brick red.
    let cells = [vec2(12.0, -12.0), vec2(-12.0, -12.0)].map(|step| user.color_at(user.middle() + step));
    assert!(cells.contains(&[38, 38, 38, 255]) && cells.contains(&[26, 9, 5, 255]), "{cells:?}");
    user.type_text("3");
    assert_eq!(user.app.lab.scene.terms, [Term::Specular]);
}

#[test]
fn the_lamp_follows_the_finger_and_stays_across_the_demos() {
    let mut user = Driver::phone();
    let before = user.app.lab.scene.lights[0].position;
    let goal = user.middle() + vec2(120.0, 90.0);
    user.drag(user.find("Lamp 1").unwrap().center(), goal);
    assert!(user.find("Lamp 1").unwrap().center().distance(goal) < 1.0);
    let after = user.app.lab.scene.lights[0].position;
    assert!(after.x > 0.0 && after.y < 0.0 && (after.length() - before.length()).abs() < 1e-4, "{after}");
    assert_eq!(user.app.lab.scene.camera, Scene::default().camera);
    user.tap("Scattered");
    assert_eq!(user.app.lab.scene.lights[0].position, after);
    user.tap("Reset");
    assert_eq!(user.app.lab.scene.lights[0].position, before);
}

#[test]
fn a_drag_orbits_and_the_wheel_zooms() {
    let mut user = Driver::desktop();
    user.drag(user.middle(), user.middle() + vec2(100.0, 0.0));
    let camera = user.app.lab.scene.camera;
    assert!(camera.position.x < -1.0 && (camera.distance() - 3.0).abs() < 1e-4, "{camera:?}");
    assert!(user.app.lab.probe.is_none());
    user.app.event(Event::Ui(egui::Event::PointerMoved(user.middle())));
    user.send(wheel(100.0));
    assert!(user.app.lab.scene.camera.distance() < 2.6);
}

#[test]
fn spreading_two_fingers_twice_as_wide_halves_the_distance() {
    let mut user = Driver::phone();
    let (middle, arm) = (user.middle(), vec2(40.0, 0.0));
    for (phase, spread) in [(TouchPhase::Start, 1.0), (TouchPhase::Move, 2.0), (TouchPhase::End, 2.0)] {
        user.touch(1, phase, middle - arm * spread);
        user.touch(2, phase, middle + arm * spread);
    }
    user.settle();
    assert!(
        user.app.lab.scene.camera.position.abs_diff_eq(Vec3::Z * 1.5, 1e-4),
        "{:?}",
        user.app.lab.scene.camera
    );
    assert!(user.app.lab.probe.is_none());
}

#[test]
fn a_cancelled_touch_changes_nothing_and_leaves_nothing_held() {
    let mut user = Driver::phone();
    for at in [
        user.middle(),
        user.reach("Ambient").center(),
        user.reach("Shininess slider").left_center() + vec2(9.0, 0.0),
    ] {
        user.touch(7, TouchPhase::Start, at);
        user.touch(7, TouchPhase::Cancel, at);
        user.settle();
        assert_eq!(user.app.lab.scene, Scene::default());
        assert!(user.app.lab.probe.is_none());
    }
    user.tap("Specular");
    assert_eq!(user.app.lab.scene.lesson, "specular");
}

#[test]
fn a_slider_compiles_no_shader_and_only_segments_rebuilds_the_mesh() {
    let mut user = Driver::desktop();
    let made =
        |user: &Driver| [user.gl.counts.programs_built.get(), user.gl.counts.static_buffers_filled.get()];
    let before = made(&user);
    for label in ["Ambient", "Scattered", "Specular", "Shininess"] {
        let (slider, scene) = (user.reach(&format!("{label} slider")), user.app.lab.scene.clone());
        user.drag(slider.center(), slider.left_center());
        assert_ne!(user.app.lab.scene, scene, "{label}");
    }
    assert_eq!(made(&user), before);
    let slider = user.reach("Segments slider");
    user.drag(slider.center(), slider.left_center());
    assert_eq!(user.app.lab.scene.object.segments, 4);
    assert_eq!(made(&user), [before[0], before[1] + 2]);
}

#[test]
fn a_finger_that_scrolls_over_a_slider_leaves_it_alone() {
    let mut user = Driver::phone();
    let slider = user.reach("Specular slider");
    user.drag(slider.center(), slider.center() + vec2(4.0, -60.0));
    assert_eq!(user.app.lab.scene, Scene::default());
    assert!(user.find("Specular slider").unwrap().top() < slider.top() - 30.0);
}

#[test]
fn every_control_can_be_reached_and_worked_by_keyboard() {
    let mut user = Driver::desktop();
    let mut changed = std::collections::BTreeSet::new();
    for _ in 0..user.app.controls().len() {
        user.press(Key::Tab);
        user.frame();
        let before = user.app.lab.scene.clone();
        if user.app.focused_control().is_some_and(|label| label.ends_with("slider")) {
            user.press(Key::ArrowRight);
            assert_ne!(user.app.lab.scene, before);
        }
        changed.extend(user.app.focused_control());
    }
    // The lamp has Shift and the arrows instead.
    let all = user
        .app
        .controls()
        .into_iter()
        .map(|(label, _)| label)
        .filter(|label| label != "Lamp 1" && !label.starts_with("Formula: "));
    assert_eq!(changed, all.collect());
    while user.app.focused_control().as_deref() != Some("Gamma") {
        user.press(Key::Tab);
    }
    user.press(Key::Enter);
    assert_eq!(user.app.lab.scene.lesson, "gamma");
}

#[test]
fn play_circles_the_lamp_and_pausing_ends_the_frames() {
    let mut user = Driver::phone();
    let before = user.app.lab.scene.lights[0].position;
    user.tap("Play");
    assert!((0..5).all(|_| user.frame()));
    let after = user.app.lab.scene.lights[0].position;
    assert!(
        after.distance(before) > 0.5
            && (after.y, after.length().round()) == (before.y, before.length().round())
    );
    user.tap("Play");
    assert!(!user.frame());
}

#[test]
fn the_probe_stays_on_its_point_and_agrees_with_the_screen() {
    let mut user = Driver::desktop();
    let at = user.middle() + vec2(-40.0, -45.0);
    user.tap_at(at);
    let point = user.app.lab.probe.as_ref().unwrap().reading.position;
    user.drag(user.middle() + vec2(0.0, 200.0), user.middle() + vec2(50.0, 200.0));
    user.type_text("2");
    let probe = user.app.lab.probe.as_ref().unwrap();
    assert!(probe.reading.position.distance(point) < 1e-3);
    let [[r, g, b], ..] = probe.drawn.unwrap();
    assert!(gap([r, g, b, 255], to_bytes(probe.reading.shaded.color)) <= 1);
    user.drag(user.middle() + vec2(-200.0, 200.0), user.middle() + vec2(150.0, 200.0));
    assert_eq!(user.app.lab.probe.as_ref().unwrap().drawn, None);
}

#[test]
fn a_pulled_sphere_follows_the_finger_and_swings_back() {
    let mut user = Driver::desktop();
    user.app.lab.open("#lesson=springs&springs.count=1&lights.0.position=0,3,3");
    user.settle();
    user.tap("Play");
    let on_screen = |user: &Driver| {
        let side = &user.app.lab.stage.left;
        let eye = lightlab::stage::Eye::new(&side.scene.camera, &user.app.lab.lens);
        egui::Pos2::from(
            eye.project(side.matrix.transform_point3(side.spheres[0].truncate())).unwrap().to_array(),
        )
    };
    let goal = user.middle() + vec2(300.0, 250.0);
    user.drag(on_screen(&user), goal);
    assert!(on_screen(&user).distance(goal) < 1.0);
    user.tap("Play");
    (0..4).for_each(|_| assert!(user.frame()));
    assert!(on_screen(&user).distance(user.middle()) < goal.distance(user.middle()) - 20.0);
}

#[test]
fn a_sliders_number_can_be_typed() {
    let mut user = Driver::desktop();
    let at = user.reach("Shininess slider").right_center() + vec2(35.0, 0.0);
    for pressed in [true, false] {
        user.send(mouse(at, egui::PointerButton::Primary, pressed));
    }
    user.type_text("1234");
    user.press(Key::Enter);
    assert_eq!(user.app.lab.scene, Scene::default().with(&["material.shininess=1234"]).unwrap());
}

#[test]
fn back_closes_a_page_and_then_leaves() {
    let mut user = Driver::phone();
    user.tap("Lessons");
    user.send(Event::Back);
    assert!(user.find("Done").is_none() && !user.host.left.get());
    user.send(Event::Back);
    assert!(user.host.left.get());
}

#[test]
fn next_lesson_and_a_presenters_remote_go_through_them_all() {
    let mut user = Driver::phone();
    user.type_text("1");
    for lesson in &lessons::all()[1..] {
        user.tap("Next lesson");
        assert_eq!(user.app.lab.scene.lesson, lesson.id);
    }
    for (key, lesson) in [(Key::PageDown, "ambient"), (Key::PageUp, "precision")] {
        user.press(key);
        assert_eq!(user.app.lab.scene.lesson, lesson);
    }
}

#[test]
fn a_finger_can_close_the_probe_and_undo_a_reset() {
    let mut user = Driver::phone();
    user.tap_at(user.middle());
    user.tap("Close the probe");
    assert!(user.app.lab.probe.is_none());
    user.drag(user.middle(), user.middle() + vec2(50.0, 0.0));
    let turned = user.app.lab.scene.camera;
    user.tap("Reset");
    assert_ne!(user.app.lab.scene.camera, turned);
    user.tap("More");
    user.tap("Undo");
    assert_eq!(user.app.lab.scene.camera, turned);
}

#[test]
fn a_caveat_offers_its_remedy() {
    let mut user = Driver::desktop();
    user.send(Event::Link("#lesson=combined&material.normal_map=bricks&view.channel=ambient".into()));
    user.tap("Per pixel");
    user.tap("Show all");
    assert_eq!((user.app.lab.scene.shading, user.app.lab.scene.view.channel), (Shading::Pixel, Channel::Lit));
    assert_eq!(user.find("Per pixel"), None);
}
