//! Undo takes back one gesture.

use super::driver::{wheel, Driver};
use egui::{vec2, Key, TouchPhase};
use lightlab::app::Event;

#[test]
fn undo_takes_back_a_gesture_a_reset_and_a_lesson() {
    let mut user = Driver::desktop();
    let mut scenes = vec![user.app.lab.scene.clone()];
    user.drag(user.middle(), user.middle() + vec2(50.0, 0.0));
    for key in ["r", "]"] {
        scenes.push(user.app.lab.scene.clone());
        user.type_text(key);
    }
    for scene in scenes.into_iter().rev() {
        assert_ne!(user.app.lab.scene, scene);
        user.undo();
        assert_eq!(user.app.lab.scene, scene);
    }
}

#[test]
fn a_pinch_a_spin_of_the_wheel_and_a_held_key_are_one_step_each() {
    let mut user = Driver::desktop();
    let (middle, mut scenes) = (user.middle(), vec![user.app.lab.scene.clone()]);
    let pinch = [TouchPhase::Start].into_iter().chain([TouchPhase::Move; 5]).chain([TouchPhase::End]);
    for (frame, phase) in pinch.enumerate() {
        let arm = vec2(40.0 + frame as f32, 0.0);
        user.touch(1, phase, middle - arm);
        user.touch(2, phase, middle + arm);
        user.frame();
    }
    scenes.push(user.app.lab.scene.clone());
    user.app.event(Event::Ui(egui::Event::PointerMoved(middle)));
    for _ in 0..5 {
        user.app.event(wheel(-20.0));
        user.frame();
    }
    scenes.push(user.app.lab.scene.clone());
    for _ in 0..5 {
        user.app.event(super::driver::key(Key::ArrowLeft, egui::Modifiers::NONE, true));
        user.frame();
    }
    for scene in scenes.into_iter().rev() {
        assert_ne!(user.app.lab.scene, scene);
        user.undo();
        assert_eq!(user.app.lab.scene, scene);
    }
}

#[test]
fn a_pause_parts_two_spins_of_the_wheel() {
    let mut user = Driver::desktop();
    user.app.event(Event::Ui(egui::Event::PointerMoved(user.middle())));
    user.send(wheel(-20.0));
    let between = user.app.lab.scene.clone();
    (0..10).for_each(|_| _ = user.frame());
    user.send(wheel(-20.0));
    user.undo();
    assert_eq!(user.app.lab.scene, between);
}

#[test]
fn changes_made_while_the_lamp_circles_are_steps_of_their_own() {
    let mut user = Driver::desktop();
    let start = user.app.lab.scene.clone();
    user.tap("Play");
    for label in ["Ambient", "Shininess"] {
        (0..3).for_each(|_| _ = user.frame());
        user.raise(label);
    }
    (0..3).for_each(|_| _ = user.frame());
    let values =
        |user: &Driver| (user.app.lab.scene.lights[0].ambient.x, user.app.lab.scene.material.shininess);
    for expected in [(1.0, 50.0), (0.15, 50.0)] {
        user.undo();
        assert_eq!(values(&user), expected);
    }
    assert_ne!(user.app.lab.scene, start);
    user.undo();
    assert_eq!(user.app.lab.scene, start);
}
