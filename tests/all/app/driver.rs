//! A platform for the app that is all in memory, and a user's hands.

use crate::support;
use egui::{Key, Margin, Modifiers, PointerButton, Pos2, Rect, TouchPhase};
use glam::UVec2;
use lightlab::app::{App, Event, Screen, Shell};
use lightlab::assets::Store;
use lightlab::error::WriteFailed;
use lightlab::gl::{Gl, Target};
use lightlab::lab::{Abilities, Host, OpenedFile, Saving};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Default)]
pub struct Memory {
    pub clipboard: RefCell<String>,
    pub drafts: RefCell<BTreeMap<String, String>>,
    pub written: RefCell<Vec<u8>>,
    pub asked_to_save: Cell<Option<Saving>>,
    pub left: Cell<bool>,
    pub is_full: Cell<bool>,
    pub forgets_work: bool,
    pub lacks_tools: Cell<bool>,
    /// Work in the background waits here, if this is set.
    pub held: Option<RefCell<Vec<Job>>>,
    pub store: Option<Arc<dyn Store>>,
}

type Job = Box<dyn FnOnce() + Send>;

impl Host for Memory {
    fn in_background(&self, job: Job) {
        match &self.held {
            Some(held) => held.borrow_mut().push(job),
            None => job(),
        }
    }

    fn abilities(&self) -> Abilities {
        Abilities { forgets_work: self.forgets_work, ..Abilities::default() }
    }

    fn has_tools(&self) -> bool {
        !self.lacks_tools.get()
    }

    fn store(&self) -> Option<Arc<dyn Store>> {
        self.store.clone()
    }

    fn copy(&self, text: &str) {
        self.clipboard.replace(text.into());
    }

    fn pick_destination(&self, saving: Saving, _: &str) {
        self.asked_to_save.set(Some(saving));
    }

    fn write(&self, _: &Path, bytes: &[u8]) -> lightlab::Result<()> {
        self.written.replace(bytes.into());
        Ok(())
    }

    fn drafts(&self) -> Vec<(String, String)> {
        self.drafts.borrow().clone().into_iter().collect()
    }

    fn keep_draft(&self, name: &str, toml: Option<&str>) -> lightlab::Result<()> {
        match toml {
            Some(_) if self.is_full.get() => return Err(WriteFailed(ErrorKind::StorageFull.into()).into()),
            Some(toml) => self.drafts.borrow_mut().insert(name.into(), toml.into()),
            None => self.drafts.borrow_mut().remove(name),
        };
        Ok(())
    }
}

impl Shell for Memory {
    fn leave(&self) {
        self.left.set(true);
    }
}

pub struct Driver {
    pub app: App,
    pub host: Rc<Memory>,
    pub gl: Gl,
    pub screen: Screen,
    target: Target,
    time: f64,
}

impl Driver {
    pub fn phone() -> Self {
        Self::new(Rc::default(), support::gl(), 390, 844)
    }

    pub fn desktop() -> Self {
        Self::new(Rc::default(), support::gl(), 1280, 800)
    }

    pub fn new(host: Rc<Memory>, gl: Gl, width: u32, height: u32) -> Self {
        Self { host: host.clone(), ..Self::around(App::new(host), gl, UVec2::new(width, height), 1.0) }
    }

    /// For an app that has a host of its own.
    pub fn around(mut app: App, gl: Gl, pixels: UVec2, pixels_per_point: f32) -> Self {
        app.attach(gl.clone());
        let screen = Screen { pixels, pixels_per_point, insets: Margin::ZERO };
        let target = Target::new(&gl, pixels).unwrap();
        let mut driver = Self { app, host: Rc::default(), gl, screen, target, time: 0.0 };
        driver.settle();
        driver
    }

    /// In points.
    pub fn resize(&mut self, width: u32, height: u32, pixels_per_point: f32) {
        self.screen.pixels = (UVec2::new(width, height).as_vec2() * pixels_per_point).as_uvec2();
        self.screen.pixels_per_point = pixels_per_point;
        self.target = Target::new(&self.gl, self.screen.pixels.max(UVec2::ONE)).unwrap();
    }

    /// Gives whether another frame is wanted.
    pub fn frame(&mut self) -> bool {
        self.time += 0.1;
        let again = self.app.frame(self.screen, self.time, Some(&self.target));
        assert_eq!(self.gl.take_error(), None);
        again
    }

    /// Draws until the app asks for no more frames, or is playing.
    pub fn settle(&mut self) {
        let frames = (0..200)
            .take_while(|_| self.frame() && (!self.app.lab.is_moving() || self.app.lab.is_loading()))
            .count();
        assert!(frames < 200, "the app does not come to rest");
    }

    pub fn send(&mut self, event: Event) {
        self.app.event(event);
        self.settle();
    }

    pub fn find(&self, label: &str) -> Option<Rect> {
        self.app.controls().into_iter().find(|(name, _)| name == label).map(|(_, rect)| rect)
    }

    /// The first message or status that starts so, without that start.
    pub fn text_after(&self, start: &str) -> String {
        self.app
            .controls()
            .iter()
            .find_map(|(name, _)| name.strip_prefix(start).map(String::from))
            .unwrap_or_default()
    }

    /// Scrolls the main panel until the control is in sight.
    pub fn reach(&mut self, label: &str) -> Rect {
        let size = self.screen.pixels.as_vec2() / self.screen.pixels_per_point;
        for step in [-120.0; 12].into_iter().chain([120.0; 16]) {
            if let Some(rect) = self.find(label) {
                return rect;
            }
            self.app.event(Event::Ui(egui::Event::PointerMoved(Pos2::new(size.x - 60.0, size.y - 40.0))));
            self.send(wheel(step));
        }
        panic!(
            "no `{label}` among {:?}",
            Vec::from_iter(self.app.controls().into_iter().map(|(name, _)| name))
        );
    }

    pub fn tap(&mut self, label: &str) {
        let at = self.reach(label).center();
        self.tap_at(at);
    }

    /// After a pause, so that it is no double tap.
    pub fn tap_at(&mut self, at: Pos2) {
        self.time += 0.5;
        self.touch(0, TouchPhase::Start, at);
        self.touch(0, TouchPhase::End, at);
        self.settle();
    }

    /// The taps are 0.2 s apart.
    pub fn double_tap(&mut self, label: &str) {
        let at = self.reach(label).center();
        self.time += 0.5;
        for _ in 0..2 {
            for phase in [TouchPhase::Start, TouchPhase::End] {
                self.touch(0, phase, at);
            }
            self.frame();
            self.frame();
        }
        self.settle();
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, at: Pos2) {
        self.app.event(Event::Touch { id, phase, at });
    }

    /// All within one frame, as on a device that cannot keep up.
    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.time += 0.5;
        self.touch(0, TouchPhase::Start, from);
        self.touch(0, TouchPhase::Move, to);
        self.touch(0, TouchPhase::End, to);
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.send(Event::Ui(egui::Event::Text(text.into())));
    }

    pub fn press(&mut self, name: Key) {
        self.app.event(key(name, Modifiers::NONE, true));
        self.send(key(name, Modifiers::NONE, false));
    }

    /// Sets a slider to its highest value.
    pub fn raise(&mut self, label: &str) {
        let slider = self.reach(&format!("{label} slider"));
        self.drag(slider.center(), slider.right_center());
    }

    pub fn undo(&mut self) {
        self.send(key(Key::Z, Modifiers::COMMAND, true));
    }

    pub fn drop_files(&mut self, files: &[(&str, &[u8])]) {
        let file =
            |(name, bytes): &(&str, &[u8])| OpenedFile { path: (*name).into(), bytes: Some(bytes.to_vec()) };
        self.send(Event::Files(files.iter().map(file).collect()));
    }

    /// The middle of the object's frame.
    pub fn middle(&self) -> Pos2 {
        let lens = self.app.lab.lens;
        ((lens.frame_corner + lens.frame_size / 2.0) / self.screen.pixels_per_point).to_array().into()
    }

    /// RGBA, bottom row first.
    pub fn pixels(&self) -> Vec<u8> {
        let mut pixels = Vec::new();
        self.gl.begin(Some(&self.target), self.screen.pixels);
        self.gl.read(self.screen.pixels, &mut pixels);
        pixels
    }

    pub fn color_at(&self, at: Pos2) -> [u8; 4] {
        let (size, pixels) = (self.screen.pixels, self.pixels());
        let [x, y] = [at.x, at.y].map(|points| (points * self.screen.pixels_per_point) as u32);
        pixels[4 * ((size.y - 1 - y) * size.x + x) as usize..][..4].try_into().unwrap()
    }
}

pub fn key(key: Key, modifiers: Modifiers, pressed: bool) -> Event {
    Event::Ui(egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}

pub fn mouse(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::Ui(egui::Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE })
}

pub fn wheel(points: f32) -> Event {
    let delta = egui::vec2(0.0, points);
    Event::Ui(egui::Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta,
        modifiers: Modifiers::NONE,
    })
}
