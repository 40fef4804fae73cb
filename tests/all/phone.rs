//! The Android app's behaviour, with a fake activity and an offscreen surface.

use crate::support;
use egui::{pos2, Margin, Pos2, Rect, TouchPhase};
use glam::{UVec2, Vec2};
use lightlab::app::{App, Event, Screen};
use lightlab::platform::gl::Target;
use lightlab::platform::phone::{self, Activity, KeptScene, Pace};
use lightlab::scene::{Edits, Scene};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const PORTRAIT: Vec2 = Vec2::new(360.0, 720.0);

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

struct Phone {
    app: App,
    activity: FakeActivity,
    points: Vec2,
    time: f64,
}

fn new_process() -> &'static KeptScene {
    Box::leak(Box::new(KeptScene::none()))
}

impl Phone {
    fn launch(dpi: i32, process: &'static KeptScene) -> Self {
        let activity = FakeActivity { dpi, ..Default::default() };
        let mut app = phone::app(activity.clone(), process);
        app.attach(support::gl());
        let mut phone = Self { app, activity, points: PORTRAIT, time: 0.0 };
        phone.draw();
        phone
    }

    fn pixels(&self) -> UVec2 {
        (self.points * self.activity.dpi as f32 / 160.0).as_uvec2()
    }

    /// Two frames, because a page that one frame turns to is shown in the next.
    fn draw(&mut self) {
        let pixels_per_point = self.app.lab.host.pixels_per_point();
        let screen = Screen { pixels: self.pixels(), pixels_per_point, insets: Margin::ZERO };
        let surface = Target::new(&support::gl(), screen.pixels).unwrap();
        for _ in 0..2 {
            self.time += 0.02;
            self.app.frame(screen, self.time, Some(&surface));
        }
    }

    fn send(&mut self, event: Event) {
        self.app.event(event);
        self.draw();
    }

    fn touch(&mut self, steps: &[(TouchPhase, Pos2)]) {
        steps.iter().for_each(|&(phase, at)| self.send(Event::Touch { id: 0, phase, at }));
    }

    fn control(&self, label: &str) -> Option<Rect> {
        self.app.controls().into_iter().find(|control| control.0 == label).map(|control| control.1)
    }

    fn press(&mut self, label: &str, ending: TouchPhase) {
        let at =
            self.control(label).unwrap_or_else(|| panic!("no {label} in {:?}", self.app.controls())).center();
        self.touch(&[(TouchPhase::Start, at), (ending, at)]);
    }

    fn tap(&mut self, label: &str) {
        self.press(label, TouchPhase::End);
    }

    /// In points.
    fn middle_of_the_object(&self) -> Pos2 {
        let lens = &self.app.lab.lens;
        let middle = (lens.frame_corner + lens.frame_size / 2.0) * self.points / self.pixels().as_vec2();
        pos2(middle.x, middle.y)
    }

    fn turn_the_view(&mut self, ending: TouchPhase) {
        let from = self.middle_of_the_object();
        let [near, far] = [20.0, 60.0].map(|across| from + egui::vec2(across, 0.0));
        self.touch(&[
            (TouchPhase::Start, from),
            (TouchPhase::Move, near),
            (TouchPhase::Move, far),
            (ending, far),
        ]);
    }

    fn scene(&self) -> Scene {
        Scene::clone(&self.app.lab.scene)
    }
}

#[test]
fn controls_are_the_same_size_at_any_density() {
    let [coarse, fine] = [160, 420].map(|dpi| Phone::launch(dpi, new_process()));
    assert_eq!(fine.app.lab.host.pixels_per_point(), 2.625);
    let [coarse, fine] = [coarse, fine].map(|phone| phone.control("Ambient").unwrap());
    assert!(
        coarse.min.distance(fine.min) < 2.0 && coarse.max.distance(fine.max) < 2.0,
        "{coarse} and {fine}"
    );
}

#[test]
fn rotation_keeps_the_scene_and_lays_the_controls_out_again() {
    let mut phone = Phone::launch(160, new_process());
    phone.tap("Specular");
    let before = phone.scene();
    phone.points = Vec2::new(PORTRAIT.y, PORTRAIT.x);
    phone.draw();
    assert_eq!(phone.scene(), before);
    assert!(phone.control("Ambient").unwrap().max.y <= phone.points.y);
    phone.tap("Ambient");
    assert_eq!(phone.scene().lesson, "ambient");
}

#[test]
fn a_second_activity_in_the_process_goes_on_with_the_scene() {
    let process = new_process();
    let mut first = Phone::launch(160, process);
    first.tap("Specular");
    first.turn_the_view(TouchPhase::End);
    let scene = first.scene();
    assert_eq!(scene.lesson, "specular");
    assert_ne!(scene.camera, support::scene("specular", &[]).camera);
    drop(first);

    let second = Phone::launch(320, process);
    assert_eq!(second.scene(), scene);
    assert_eq!(second.app.lab.host.pixels_per_point(), 2.0);
    assert_eq!(Phone::launch(160, new_process()).scene().lesson, "combined");
}

#[test]
fn back_closes_a_panel_and_then_leaves() {
    let mut phone = Phone::launch(160, new_process());
    phone.tap("Share");
    assert!(phone.control("Copy link").is_some());
    phone.send(Event::Back);
    assert!(phone.control("Copy link").is_none());
    assert!(!phone.activity.is_in_background.get());
    phone.send(Event::Back);
    assert!(phone.activity.is_in_background.get());
}

#[test]
fn sharing_copies_a_link_and_offers_no_files() {
    let mut phone = Phone::launch(160, new_process());
    phone.tap("Specular");
    phone.tap("Share");
    assert_eq!((phone.control("Open"), phone.control("Save picture")), (None, None));
    phone.tap("Copy link");
    let link = phone.activity.clipboard.take();
    assert_eq!(Edits::from_link(&link).unwrap().build().unwrap(), phone.scene());
}

#[test]
fn a_cancelled_touch_is_no_tap() {
    let mut phone = Phone::launch(160, new_process());
    phone.press("Ambient", TouchPhase::Cancel);
    assert_eq!(phone.scene().lesson, "combined");

    let at = phone.middle_of_the_object();
    phone.touch(&[(TouchPhase::Start, at), (TouchPhase::Cancel, at)]);
    assert!(phone.app.lab.probe.is_none());
    phone.touch(&[(TouchPhase::Start, at), (TouchPhase::End, at)]);
    assert!(phone.app.lab.probe.is_some());
}

#[test]
fn a_cancelled_drag_stops_where_it_was() {
    let [ended, cancelled] = [TouchPhase::End, TouchPhase::Cancel].map(|ending| {
        let mut phone = Phone::launch(160, new_process());
        phone.turn_the_view(ending);
        phone.scene().camera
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
