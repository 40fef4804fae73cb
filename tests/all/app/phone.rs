//! The Android app's behaviour, with a fake activity and an offscreen surface.

use super::driver::Driver;
use crate::support;
use egui::{vec2, Pos2, TouchPhase};
use glam::Vec2;
use lightlab::app::Event;
use lightlab::scene::{Edits, Scene};
use lightlab::shell::phone::{self, Activity, KeptScene, Pace};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Clone, Default)]
struct FakeActivity {
    dpi: i32,
    is_in_background: Rc<Cell<bool>>,
    clipboard: Rc<RefCell<String>>,
}

impl Activity for FakeActivity {
    fn density_dpi(&self) -> i32 {
        self.dpi
    }

    fn move_to_background(&self) {
        self.is_in_background.set(true);
    }

    fn copy(&self, text: &str) {
        self.clipboard.replace(text.into());
    }
}

fn new_process() -> &'static KeptScene {
    Box::leak(Box::new(KeptScene::none()))
}

/// Upright, at 360×720 points.
fn launch(dpi: i32, process: &'static KeptScene) -> (Driver, FakeActivity) {
    let activity = FakeActivity { dpi, ..Default::default() };
    let app = phone::app(activity.clone(), process);
    let pixels = (Vec2::new(360.0, 720.0) * dpi as f32 / 160.0).as_uvec2();
    let pixels_per_point = app.shell.pixels_per_point();
    (Driver::around(app, support::gl(), pixels, pixels_per_point), activity)
}

/// The app comes to rest after each step, and the last step is `ending`.
fn stroke(user: &mut Driver, places: &[Pos2], ending: TouchPhase) {
    for (index, &at) in places.iter().enumerate() {
        let phase = if index == 0 { TouchPhase::Start } else { TouchPhase::Move };
        user.send(Event::Touch { id: 0, phase, at });
    }
    user.send(Event::Touch { id: 0, phase: ending, at: places[places.len() - 1] });
}

fn turn_the_view(user: &mut Driver, ending: TouchPhase) {
    let places = [0.0, 20.0, 60.0].map(|across| user.middle() + vec2(across, 0.0));
    stroke(user, &places, ending);
}

#[test]
fn controls_are_the_same_size_at_any_density() {
    let [coarse, fine] = [160, 420].map(|dpi| launch(dpi, new_process()).0);
    assert_eq!(fine.screen.pixels_per_point, 2.625);
    let [coarse, fine] = [coarse, fine].map(|user| user.find("Ambient").unwrap());
    assert!(
        coarse.min.distance(fine.min) < 2.0 && coarse.max.distance(fine.max) < 2.0,
        "{coarse} and {fine}"
    );
}

#[test]
fn rotation_keeps_the_scene_and_lays_the_controls_out_again() {
    let (mut user, _) = launch(160, new_process());
    user.tap("Specular");
    let before = user.app.lab.scene.clone();
    user.resize(720, 360, 1.0);
    user.settle();
    assert_eq!(user.app.lab.scene, before);
    assert!(user.find("Ambient").unwrap().max.y <= 360.0);
    user.tap("Ambient");
    assert_eq!(user.app.lab.scene.lesson, "ambient");
}

#[test]
fn a_second_activity_in_the_process_goes_on_with_the_scene() {
    let process = new_process();
    let (mut first, _) = launch(160, process);
    first.tap("Specular");
    turn_the_view(&mut first, TouchPhase::End);
    let scene = first.app.lab.scene.clone();
    assert_eq!(scene.lesson, "specular");
    assert_ne!(scene.camera, support::scene("specular", &[]).camera);
    drop(first);

    let (second, _) = launch(320, process);
    assert_eq!(second.app.lab.scene, scene);
    assert_eq!(second.screen.pixels_per_point, 2.0);
    assert_eq!(launch(160, new_process()).0.app.lab.scene.lesson, "combined");
}

#[test]
fn back_closes_a_panel_and_then_leaves() {
    let (mut user, activity) = launch(160, new_process());
    user.tap("Share");
    assert!(user.find("Copy link").is_some());
    user.send(Event::Back);
    assert!(user.find("Copy link").is_none() && !activity.is_in_background.get());
    user.send(Event::Back);
    assert!(activity.is_in_background.get());
}

#[test]
fn sharing_copies_a_link_and_offers_no_files() {
    let (mut user, activity) = launch(160, new_process());
    user.tap("Specular");
    user.tap("Share");
    assert_eq!((user.find("Open"), user.find("Save picture")), (None, None));
    user.tap("Copy link");
    assert_eq!(Edits::from_link(&activity.clipboard.take()).unwrap().build().unwrap(), user.app.lab.scene);
}

#[test]
fn a_cancelled_touch_is_no_tap() {
    let (mut user, _) = launch(160, new_process());
    let (button, middle) = (user.reach("Ambient").center(), user.middle());
    stroke(&mut user, &[button], TouchPhase::Cancel);
    assert_eq!(user.app.lab.scene.lesson, "combined");
    stroke(&mut user, &[middle], TouchPhase::Cancel);
    assert!(user.app.lab.probe.is_none());
    stroke(&mut user, &[middle], TouchPhase::End);
    assert!(user.app.lab.probe.is_some());
}

#[test]
fn a_finger_that_rests_for_two_seconds_can_still_drag() {
    let (mut user, _) = launch(160, new_process());
    let from = user.middle();
    user.touch(0, TouchPhase::Start, from);
    for _ in 0..20 {
        user.frame();
    }
    user.send(Event::Touch { id: 0, phase: TouchPhase::Move, at: from + vec2(60.0, 0.0) });
    assert_ne!(user.app.lab.scene.camera, Scene::default().camera);
}

#[test]
fn a_cancelled_drag_stops_where_it_was() {
    let [ended, cancelled] = [TouchPhase::End, TouchPhase::Cancel].map(|ending| {
        let (mut user, _) = launch(160, new_process());
        turn_the_view(&mut user, ending);
        user.app.lab.scene.camera
    });
    assert_ne!(ended, Scene::default().camera);
    assert_eq!(cancelled, ended);
}

#[test]
fn updates_rest_only_while_nothing_is_drawn() {
    let mut pace = Pace::default();
    for _ in 0..2 {
        assert_eq!(pace.update(), None);
        pace.draw();
        assert_eq!(pace.update(), None);
        assert!(pace.update().is_some_and(|rest| !rest.is_zero()));
        pace.draw();
    }
}
