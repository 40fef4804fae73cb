//! The Android app's behaviour, with a fake activity and an offscreen surface.

use super::driver::Driver;
use crate::support;
use egui::{vec2, Pos2, TouchPhase};
use glam::Vec2;
use lightlab::app::Event;
use lightlab::lab::{OtherApps, Saving};
use lightlab::scene::{Edits, Scene};
use lightlab::shell::phone::{self, Activity, Arrivals, TextBox};
use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use tempfile::TempDir;

#[derive(Clone)]
struct FakeActivity {
    dpi: i32,
    folder: Rc<TempDir>,
    is_in_background: Rc<Cell<bool>>,
    clipboard: Rc<RefCell<String>>,
}

impl OtherApps for FakeActivity {
    fn open_clipboard(&self) {}

    fn send_text(&self, _: &str) {}

    fn send_file(&self, _: &str, _: &[u8]) -> lightlab::Result<()> {
        Ok(())
    }
}

impl Activity for FakeActivity {
    fn pixels_per_point(&self) -> f32 {
        self.dpi as f32 / 160.0
    }

    fn folder(&self) -> PathBuf {
        self.folder.path().into()
    }

    fn move_to_background(&self) {
        self.is_in_background.set(true);
    }

    fn copy(&self, text: &str) {
        self.clipboard.replace(text.into());
    }

    fn paste(&self) -> Option<String> {
        Some(self.clipboard.borrow().clone())
    }

    fn pick_files(&self) {}

    fn pick_destination(&self, _: Saving, _: &str) {}

    fn write(&self, _: &[u8]) -> lightlab::Result<()> {
        Ok(())
    }

    fn edits_read(&self) -> i32 {
        0
    }

    fn show_text_box(&self, _: Option<&TextBox>) {}
}

fn new_phone() -> Rc<TempDir> {
    Rc::new(TempDir::new().unwrap())
}

/// A new process, upright, at 360×720 points.
fn launch(dpi: i32, folder: Rc<TempDir>) -> (Driver, FakeActivity) {
    let (is_in_background, clipboard) = Default::default();
    let activity = FakeActivity { dpi, folder, is_in_background, clipboard };
    let pixels = (Vec2::new(360.0, 720.0) * activity.pixels_per_point()).as_uvec2();
    let app = phone::app(activity.clone());
    (Driver::around(app, support::gl(), pixels, activity.pixels_per_point()), activity)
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
    let [coarse, fine] = [160, 420].map(|dpi| launch(dpi, new_phone()).0);
    assert_eq!(fine.screen.pixels_per_point, 2.625);
    let [coarse, fine] = [coarse, fine].map(|user| user.find("Ambient").unwrap());
    assert!(
        coarse.min.distance(fine.min) < 2.0 && coarse.max.distance(fine.max) < 2.0,
        "{coarse} and {fine}"
    );
}

#[test]
fn rotation_keeps_the_scene_and_lays_the_controls_out_again() {
    let (mut user, _) = launch(160, new_phone());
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
fn the_next_process_goes_on_with_the_scene() {
    let (mut first, activity) = launch(160, new_phone());
    first.tap("Specular");
    turn_the_view(&mut first, TouchPhase::End);
    let scene = first.app.lab.scene.clone();
    assert_eq!(scene.lesson, "specular");
    assert_ne!(scene.camera, support::scene("specular", &[]).camera);
    phone::keep_scene(&mut first.app.lab, &activity);
    drop(first);

    let (second, _) = launch(320, activity.folder.clone());
    assert_eq!(second.app.lab.scene, scene);
    assert_eq!(second.screen.pixels_per_point, 2.0);
    let after_a_crash = launch(160, activity.folder).0;
    assert_eq!(after_a_crash.app.lab.scene.lesson, "combined");
}

#[test]
fn back_closes_a_panel_and_then_leaves() {
    let (mut user, activity) = launch(160, new_phone());
    user.tap("Share");
    assert!(user.find("Copy link").is_some());
    user.send(Event::Back);
    assert!(user.find("Copy link").is_none() && !activity.is_in_background.get());
    user.send(Event::Back);
    assert!(activity.is_in_background.get());
}

#[test]
fn sharing_copies_a_link() {
    let (mut user, activity) = launch(160, new_phone());
    user.tap("Specular");
    user.tap("Share");
    user.tap("Copy link");
    let copied = activity.clipboard.take();
    assert!(copied.contains("To open it") || copied.starts_with("http"), "{copied}");
    assert_eq!(Edits::from_link(&copied).unwrap().build().unwrap(), user.app.lab.scene);
}

#[test]
fn a_cancelled_touch_is_no_tap() {
    let (mut user, _) = launch(160, new_phone());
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
    let (mut user, _) = launch(160, new_phone());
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
        let (mut user, _) = launch(160, new_phone());
        turn_the_view(&mut user, ending);
        user.app.lab.scene.camera
    });
    assert_ne!(ended, Scene::default().camera);
    assert_eq!(cancelled, ended);
}

#[test]
fn shared_text_is_a_link_a_scene_or_a_shader() {
    let (mut user, _) = launch(160, new_phone());
    let link = support::scene("specular", &[]).to_link();
    user.send(phone::shared_text(format!("Have a look:\nhttps://example.org/{link} and tell me")));
    assert_eq!(user.app.lab.scene.lesson, "specular");
    user.send(phone::shared_text("# a scene\nlesson = 'ambient'".into()));
    assert_eq!(user.app.lab.scene.lesson, "ambient");
    let shader = "#version 100\n// https://example.org\nvoid main() { gl_FragColor = vec4(1.0); }";
    user.send(phone::shared_text(shader.into()));
    assert!(user.app.lab.scene.shader.is_custom() && user.app.lab.fault.is_none());
}

#[test]
fn files_arrive_in_pieces() {
    let mut arrivals = Arrivals::default();
    for (name, pieces) in [("a.obj", ["v 0", " 0 0"]), ("a.mtl", ["", "newmtl a"])] {
        arrivals.begin(name.into());
        pieces.iter().for_each(|piece| arrivals.add(piece.as_bytes()).unwrap());
    }
    let Event::Files(files) = arrivals.into_event() else { panic!("they are files") };
    let read = Vec::from_iter(files.iter().map(|file| (file.path.as_str(), file.bytes.as_deref().unwrap())));
    assert_eq!(read, [("a.obj", &b"v 0 0 0"[..]), ("a.mtl", b"newmtl a")]);
}
