//! miniquad's thread. Each surface gets a new one with a new context, and the app passes from one to the next.

use super::java::{self, Java};
use crate::app::{App, Event};
use crate::gl::Gl;
use crate::shell::phone;
use crate::shell::window::{self, Window};
use miniquad::conf::Conf;
use miniquad::native::egl::*;
use miniquad::{EventHandler, KeyCode, KeyMods, TouchPhase};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::Mutex;

const EGL_CONTEXT_LOST: i32 = 0x300E;

/// After a change of size, a frame or two may still land in a buffer of the old one.
const FRAMES_AFTER_RESIZE: u32 = 3;

pub static DESCRIPTIONS_OWED: AtomicU32 = AtomicU32::new(0);

/// The app while no thread has it.
static RESTING: Mutex<Option<Resting>> = Mutex::new(None);

struct Resting(Rc<RefCell<App>>);

// SAFETY: the app is put here by a thread that is ending, and that has dropped the window and all of GL.
// Every `Rc` that shares a count with one of the app's is then inside the app, and moves with it.
unsafe impl Send for Resting {}

/// Starts the thread, and returns.
pub fn run() {
    let egl = LibEgl::try_load().expect("Android has EGL");
    // The activity lays the window out, and miniquad is given none to call.
    let mut conf = Conf { fullscreen: false, ..window::conf() };
    // miniquad panics if it cannot have what it asks for.
    if !offers_samples(&egl, conf.sample_count) {
        conf.sample_count = 0;
    }
    miniquad::start(conf, || {
        let resting = RESTING.lock().expect("a panic ends the process").take();
        let app = resting.map_or_else(|| Rc::new(RefCell::new(phone::app(Java))), |resting| resting.0);
        // SAFETY: miniquad calls this on the thread where it has made the context current, and loaded its functions.
        let window = Window::new(app.clone(), unsafe { Gl::current() });
        let _lease = Lease(Some(Resting(app.clone())));
        Box::new(Drawing { window, app, egl, frames_owed: 0, is_lost: false, _lease })
    });
}

/// Asks the driver what miniquad is about to ask.
fn offers_samples(egl: &LibEgl, samples: i32) -> bool {
    #[rustfmt::skip]
    let wanted = [
        EGL_SURFACE_TYPE, EGL_WINDOW_BIT, EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8,
        EGL_DEPTH_SIZE, 16, EGL_SAMPLES, samples as u32, EGL_NONE,
    ];
    let mut found = 0;
    // SAFETY: `wanted` ends with EGL_NONE, and with room for no configuration EGL writes only the count.
    unsafe {
        let display = (egl.eglGetDisplay)(null_mut());
        (egl.eglInitialize)(display, null_mut(), null_mut());
        (egl.eglChooseConfig)(display, wanted.as_ptr().cast(), null_mut(), 0, &mut found);
    }
    found > 0
}

struct Drawing {
    window: Window,
    app: Rc<RefCell<App>>,
    egl: LibEgl,
    frames_owed: u32,
    is_lost: bool,
    /// Last, so that it is dropped last.
    _lease: Lease,
}

/// Gives the app back, and lets Android's main thread go on.
struct Lease(Option<Resting>);

impl Drop for Lease {
    fn drop(&mut self) {
        *RESTING.lock().expect("a panic ends the process") = self.0.take();
        java::drawing_ended();
    }
}

impl EventHandler for Drawing {
    fn update(&mut self) {
        // SAFETY: it takes nothing, and tells how this thread's last swap went.
        if !self.is_lost && unsafe { (self.egl.eglGetError)() } == EGL_CONTEXT_LOST {
            self.is_lost = true;
            self.app.borrow_mut().event(Event::ContextLost);
            java::restart_drawing();
        }
    }

    fn draw(&mut self) {
        java::begin_frame();
        self.window.draw();
        self.frames_owed = self.frames_owed.saturating_sub(1);
        if self.frames_owed > 0 {
            self.window.ask_for_frame();
        }
    }

    fn resize_event(&mut self, _: f32, _: f32) {
        self.frames_owed = FRAMES_AFTER_RESIZE;
        self.window.ask_for_frame();
    }

    /// `DrawingView.wake`.
    fn window_restored_event(&mut self) {
        if DESCRIPTIONS_OWED.load(Ordering::Relaxed) > 0 {
            DESCRIPTIONS_OWED.fetch_sub(1, Ordering::Relaxed);
            java::described(&phone::describe(&self.app.borrow(), self.window.is_frame_due()));
        } else {
            self.window.ask_for_frame();
        }
    }

    /// From here on, Android may end the process without a word.
    fn window_minimized_event(&mut self) {
        phone::keep_scene(&mut self.app.borrow_mut().lab, &Java);
    }

    fn quit_requested_event(&mut self) {
        self.window_minimized_event();
        self.app.borrow_mut().detach();
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        self.window.touch_event(phase, id, x, y);
    }

    fn char_event(&mut self, character: char, mods: KeyMods, repeats: bool) {
        self.window.char_event(character, mods, repeats);
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeats: bool) {
        self.window.key_down_event(code, mods, repeats);
    }

    fn key_up_event(&mut self, code: KeyCode, mods: KeyMods) {
        self.window.key_up_event(code, mods);
    }
}
