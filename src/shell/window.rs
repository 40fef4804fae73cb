//! The bridge from miniquad's window to the app, shared by every platform.

use crate::app::{App, Event, Screen, Shell};
use crate::gl::Gl;
use crate::lab::OpenedFile;
use egui::{Key, Modifiers, MouseWheelUnit, PointerButton, Pos2};
use glam::Vec2;
use miniquad::conf::{Conf, Platform};
use miniquad::{window, EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// One step of the wheel as miniquad reports it, in points.
const WHEEL_STEP: f32 = if cfg!(target_os = "linux") {
    50.0
} else if cfg!(target_arch = "wasm32") {
    1.0
} else {
    0.4
};

/// There miniquad names a key by its place on a US keyboard, so letters are taken from the text that they type.
const KEYS_ARE_PLACES: bool = cfg!(any(windows, target_os = "macos"));

/// miniquad waits for no display on macOS, so frames are spaced by the clock. In seconds.
const SHORTEST_FRAME: Option<f64> = if cfg!(target_os = "macos") { Some(1.0 / 60.0) } else { None };

fn inbox() -> MutexGuard<'static, Vec<Event>> {
    static INBOX: Mutex<Vec<Event>> = Mutex::new(Vec::new());
    INBOX.lock().expect("nothing panics while it holds the inbox")
}

/// Hands the app an event from any thread. It is read in the next frame, for which the caller must ask.
pub fn post(event: Event) {
    inbox().push(event);
}

/// Frames are drawn only when asked for.
pub fn conf() -> Conf {
    Conf {
        window_title: "Lightlab".into(),
        window_width: 1280,
        window_height: 800,
        high_dpi: true,
        sample_count: 4,
        icon: None,
        platform: Platform { blocking_event_loop: true, linux_wm_class: "lightlab", ..Default::default() },
        ..Default::default()
    }
}

pub struct Window {
    app: Rc<RefCell<App>>,
    shell: Rc<dyn Shell>,
    modifiers: Modifiers,
    frame_asked: bool,
    /// When the last frame began.
    drawn_at: f64,
}

impl Window {
    /// Opens the window, and runs the app that `make_app` gives in it. The app may outlive the window.
    pub fn run(conf: Conf, make_app: impl FnOnce() -> Rc<RefCell<App>> + 'static) {
        // SAFETY: miniquad calls this on the thread where it has made the context current, and loaded its functions.
        miniquad::start(conf, || Box::new(Self::new(make_app(), unsafe { Gl::current() })));
    }

    pub(super) fn new(app: Rc<RefCell<App>>, gl: Gl) -> Self {
        let shell = app.borrow().shell.clone();
        app.borrow_mut().attach(gl);
        window::schedule_update();
        Self { app, shell, modifiers: Modifiers::NONE, frame_asked: true, drawn_at: 0.0 }
    }

    fn send(&mut self, event: Event) {
        let is_noticed = self.app.borrow().notices(&event);
        self.app.borrow_mut().event(event);
        if is_noticed {
            self.ask_for_frame();
        }
    }

    pub fn is_frame_due(&self) -> bool {
        self.frame_asked || !inbox().is_empty()
    }

    /// Only once for each frame: on Android every request is a frame of its own, queued among the touches.
    /// A page merges requests itself, and may drop one.
    pub(super) fn ask_for_frame(&mut self) {
        if !std::mem::replace(&mut self.frame_asked, true) || cfg!(target_arch = "wasm32") {
            window::schedule_update();
            self.shell.unblock();
        }
    }

    fn point(&self, x: f32, y: f32) -> Pos2 {
        Pos2::new(x, y) / self.shell.pixels_per_point()
    }

    fn button(&mut self, button: MouseButton, x: f32, y: f32, pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle | MouseButton::Unknown => PointerButton::Middle,
        };
        self.send(Event::Ui(egui::Event::PointerButton {
            pos: self.point(x, y),
            button,
            pressed,
            modifiers: self.modifiers,
        }));
    }

    fn key(&mut self, code: KeyCode, mut mods: KeyMods, pressed: bool) {
        // X11 reports the modifiers as they were before this key.
        match code {
            KeyCode::LeftShift | KeyCode::RightShift => mods.shift = pressed,
            KeyCode::LeftControl | KeyCode::RightControl => mods.ctrl = pressed,
            _ => {}
        }
        let command = is_command(mods);
        self.modifiers =
            Modifiers { alt: mods.alt, ctrl: mods.ctrl, shift: mods.shift, mac_cmd: mods.logo, command };
        let name = format!("{code:?}");
        let is_letter = name.len() == 1;
        match Key::from_name(name.trim_start_matches("Kp").trim_start_matches("Key")) {
            // On release, because a key that is held down repeats.
            _ if code == KeyCode::Back && !pressed => self.send(Event::Back),
            Some(key) if !(is_letter && KEYS_ARE_PLACES) => self.press(key, pressed),
            _ => {}
        }
    }

    fn press(&mut self, key: Key, pressed: bool) {
        let modifiers = self.modifiers;
        let event = match key {
            Key::C if modifiers.command && pressed => Some(egui::Event::Copy),
            Key::X if modifiers.command && pressed => Some(egui::Event::Cut),
            Key::V if modifiers.command && pressed => self.shell.paste().map(egui::Event::Paste),
            key => Some(egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }),
        };
        if let Some(event) = event {
            self.send(Event::Ui(event));
        }
    }
}

/// AltGr, which types { and [ on many keyboards, is Ctrl and Alt together on Windows.
fn is_command(mods: KeyMods) -> bool {
    (mods.ctrl && !mods.alt) || mods.logo
}

/// The key of a letter. With Ctrl, A to Z type the control characters 1 to 26.
fn letter_key(character: char, mods: KeyMods) -> Option<Key> {
    let letter = match character {
        '\x01'..='\x1a' if mods.ctrl => char::from(b'A' - 1 + character as u8),
        _ => character,
    };
    Key::from_name(&letter.to_string()).filter(|_| letter.is_ascii_alphabetic())
}

impl EventHandler for Window {
    fn update(&mut self) {
        if let Some(shortest) = SHORTEST_FRAME {
            let early = self.drawn_at + shortest - miniquad::date::now();
            std::thread::sleep(Duration::from_secs_f64(early.clamp(0.0, shortest)));
        }
    }

    fn draw(&mut self) {
        self.drawn_at = miniquad::date::now();
        let mut app = self.app.borrow_mut();
        let posted = std::mem::take(&mut *inbox());
        posted.into_iter().for_each(|event| app.event(event));
        self.frame_asked = app.frame(screen(&*self.shell), self.drawn_at, None);
        if self.frame_asked {
            window::schedule_update();
        }
    }

    fn resize_event(&mut self, _: f32, _: f32) {
        self.ask_for_frame();
    }

    fn window_restored_event(&mut self) {
        self.ask_for_frame();
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.send(Event::Ui(egui::Event::PointerMoved(self.point(x, y))));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        let delta = egui::vec2(x, y) * WHEEL_STEP;
        self.send(Event::Ui(egui::Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta,
            modifiers: Modifiers::NONE,
        }));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, false);
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let phase = match phase {
            TouchPhase::Started => egui::TouchPhase::Start,
            TouchPhase::Moved => egui::TouchPhase::Move,
            TouchPhase::Ended => egui::TouchPhase::End,
            TouchPhase::Cancelled => egui::TouchPhase::Cancel,
        };
        self.send(Event::Touch { id, phase, at: self.point(x, y) });
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _: bool) {
        if let Some(key) = letter_key(character, mods).filter(|_| KEYS_ARE_PLACES) {
            self.press(key, true);
            self.press(key, false);
        }
        // macOS sends arrows and function keys as private-use characters.
        if !is_command(mods) && !character.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&character) {
            self.send(Event::Ui(egui::Event::Text(character.into())));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, _: bool) {
        self.key(code, mods, true);
    }

    fn key_up_event(&mut self, code: KeyCode, mods: KeyMods) {
        self.key(code, mods, false);
    }

    fn files_dropped_event(&mut self) {
        let paths = self.shell.dropped_paths().into_iter();
        let files =
            Vec::from_iter(paths.map(|path| OpenedFile { path: path.to_string_lossy().into(), bytes: None }));
        if !files.is_empty() {
            self.send(Event::Files(files));
        }
    }
}

pub fn screen(shell: &dyn Shell) -> Screen {
    Screen {
        pixels: Vec2::from(window::screen_size()).as_uvec2(),
        pixels_per_point: shell.pixels_per_point(),
        insets: shell.insets(),
    }
}

pub fn cursor(icon: egui::CursorIcon) -> miniquad::CursorIcon {
    match icon {
        egui::CursorIcon::PointingHand => miniquad::CursorIcon::Pointer,
        egui::CursorIcon::Text => miniquad::CursorIcon::Text,
        egui::CursorIcon::Grab | egui::CursorIcon::Grabbing => miniquad::CursorIcon::Move,
        egui::CursorIcon::ResizeHorizontal => miniquad::CursorIcon::EWResize,
        _ => miniquad::CursorIcon::Default,
    }
}
