//! The app on Linux, macOS and Windows.

mod errors;
mod host;
#[cfg(target_os = "linux")]
#[path = "x11.rs"]
mod system;
#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod system;
#[cfg(windows)]
#[path = "windows.rs"]
mod system;
mod watch;

use super::window::{self, Window};
use crate::app::{App, Event};
use crate::error::Result;
use crate::gl::headless;
use crate::reference;
use crate::scene::Scene;
use crate::stage::{Lens, Stage};
use errors::{DesktopError, ADVICE};
use glam::UVec2;
use host::Desktop;
use miniquad::conf::{Icon, LinuxX11Gl};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Opens the window, and returns when it is closed. `start` gives the app its first scene.
pub fn run(embedded: bool, start: impl Fn(&mut App) + 'static) -> Result<()> {
    static OPENED: AtomicBool = AtomicBool::new(false);
    #[cfg(target_os = "linux")]
    system::check_display()?;
    // miniquad's only way to say that it got no window is to panic.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if OPENED.load(Ordering::Relaxed) {
            report(panic);
        }
    }));
    let start = Rc::new(start);
    let apis = if headless::wants_desktop_gl() || !cfg!(target_os = "linux") {
        &[LinuxX11Gl::GLXOnly][..]
    } else {
        &[LinuxX11Gl::EGLOnly, LinuxX11Gl::GLXOnly]
    };
    for (&api, samples) in apis.iter().flat_map(|api| [(api, 4), (api, 0)]) {
        // Said first, because a failure of GLX ends the process inside Xlib.
        if api != apis[0] && samples > 0 {
            eprintln!("lightlab: OpenGL ES gave no window, so desktop OpenGL is next. {ADVICE}");
        }
        let mut conf = window::conf();
        conf.platform.linux_x11_gl = api;
        conf.sample_count = samples;
        conf.icon = Some(Icon { small: icon(), medium: icon(), big: icon() });
        let start = start.clone();
        let open = move || {
            OPENED.store(true, Ordering::Relaxed);
            system::start();
            // Only macOS takes the size in points.
            let density = miniquad::window::dpi_scale();
            if !cfg!(target_os = "macos") && density > 1.0 {
                let (width, height) = miniquad::window::screen_size();
                miniquad::window::set_window_size((width * density) as u32, (height * density) as u32);
            }
            let mut app = App::new(Rc::new(Desktop::new(embedded)));
            start(&mut app);
            Rc::new(RefCell::new(app))
        };
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| Window::run(conf, open))) {
            Err(panic) if OPENED.load(Ordering::Relaxed) => std::panic::resume_unwind(panic),
            Err(_) => {}
            Ok(()) => return Ok(()),
        }
    }
    Err(DesktopError::WindowRefused.into())
}

/// The combined demo, on nothing.
fn icon<const BYTES: usize>() -> [u8; BYTES] {
    let lens = Lens::whole(UVec2::splat((BYTES as u32 / 4).isqrt()));
    let stage = Scene::default().with(&["camera.fov=32"]).and_then(|scene| Stage::of(&scene));
    let mut picture =
        stage.and_then(|stage| reference::picture(&stage, &lens, 4)).expect("the default scene draws");
    picture.pixels_mut().filter(|pixel| pixel.0 == [0, 0, 0, 255]).for_each(|pixel| pixel[3] = 0);
    picture.into_raw().try_into().expect("an icon is square")
}

/// Tells the app from another thread.
fn tell(event: Event) {
    window::post(event);
    system::wake();
}
