//! The app on Linux, macOS and Windows.

#[cfg(target_os = "linux")]
#[path = "x11.rs"]
mod system;
mod watch;

#[cfg(not(target_os = "linux"))]
mod system {
    use miniquad::window;
    pub use window::schedule_update as wake;

    pub fn check_display() -> crate::Result<()> {
        Ok(())
    }

    pub fn start() {}

    pub fn dropped_paths() -> Vec<std::path::PathBuf> {
        (0..window::dropped_file_count()).filter_map(window::dropped_file_path).collect()
    }
}

use super::window::{self, Window};
use super::{disk, headless};
use crate::app::{Abilities, App, Event, Host, OpenedFile, Saving};
use crate::error::{Error, Result};
use crate::reference;
use crate::scene::Scene;
use crate::stage::{Lens, Stage};
use glam::UVec2;
use miniquad::conf::{Icon, LinuxX11Gl};
use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use watch::Watcher;

/// A dialog that closes sooner than this never opened: Linux has none without a portal or zenity.
const TOO_QUICK: Duration = Duration::from_millis(400);

const ADVICE: &str = "On Debian, install libegl1, libgles2, libgl1-mesa-dri, libxi6 and libxkbcommon0. \
                      `lightlab render SCENE -o OUT.png` draws a picture without any of them.";

/// Opens the window, and returns when it is closed. `start` gives the app its first scene.
pub fn run(embedded: bool, start: impl Fn(&mut App) + 'static) -> Result<()> {
    static OPENED: AtomicBool = AtomicBool::new(false);
    system::check_display()?;
    // miniquad's only way to say that it got no window is to panic.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if OPENED.load(Ordering::Relaxed) {
            report(panic);
        }
    }));
    let start = Rc::new(start);
    let apis = if headless::wants_desktop_gl() {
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
        (conf.platform.linux_x11_gl, conf.sample_count) = (api, samples);
        conf.icon = Some(Icon { small: icon(), medium: icon(), big: icon() });
        let start = start.clone();
        let open = move || -> Box<dyn miniquad::EventHandler> {
            OPENED.store(true, Ordering::Relaxed);
            system::start();
            // X11 takes the size in pixels, where the other systems take points.
            let density = miniquad::window::dpi_scale();
            if cfg!(target_os = "linux") && density > 1.0 {
                let (width, height) = miniquad::window::screen_size();
                miniquad::window::set_window_size((width * density) as u32, (height * density) as u32);
            }
            let mut app = App::new(Rc::new(Desktop { embedded, ..Desktop::default() }));
            start(&mut app);
            Box::new(Window::new(Rc::new(RefCell::new(app))))
        };
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| miniquad::start(conf, open))) {
            Err(panic) if OPENED.load(Ordering::Relaxed) => std::panic::resume_unwind(panic),
            Err(_) => {}
            Ok(()) => return Ok(()),
        }
    }
    Err(Error::Failed(format!("cannot open an OpenGL window. {ADVICE}")))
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

#[derive(Default)]
struct Desktop {
    embedded: bool,
    watcher: RefCell<Watcher>,
    cursor: Cell<egui::CursorIcon>,
}

fn drafts_folder() -> PathBuf {
    dirs::data_dir().unwrap_or_else(std::env::temp_dir).join("lightlab/drafts")
}

impl Host for Desktop {
    fn abilities(&self) -> Abilities {
        Abilities { files: true, embedded: self.embedded }
    }

    #[cfg(target_os = "linux")]
    fn unblock(&self) {
        system::unblock();
    }

    fn set_cursor(&self, icon: egui::CursorIcon) {
        if self.cursor.replace(icon) != icon {
            window::set_cursor(icon);
        }
    }

    fn copy(&self, text: &str) {
        miniquad::window::clipboard_set(text);
    }

    fn paste(&self) -> Option<String> {
        miniquad::window::clipboard_get()
    }

    fn dropped_paths(&self) -> Vec<PathBuf> {
        system::dropped_paths()
    }

    fn pick_files(&self) {
        std::thread::spawn(|| {
            let asked = Instant::now();
            match rfd::FileDialog::new().set_title("Open a scene, a model, maps or shaders").pick_files() {
                Some(paths) => {
                    let file =
                        |path: PathBuf| OpenedFile { path: path.to_string_lossy().into(), bytes: None };
                    tell(Event::Files(paths.into_iter().map(file).collect()));
                }
                None if asked.elapsed() < TOO_QUICK => tell(Event::Outcome(Err(Error::failed(
                    "This desktop has no file dialog. Install zenity, or type the file's path under Open.",
                )))),
                None => {}
            }
        });
    }

    fn pick_destination(&self, saving: Saving, suggested_name: &str) {
        let name = suggested_name.to_owned();
        std::thread::spawn(move || {
            let asked = Instant::now();
            let chosen = rfd::FileDialog::new().set_file_name(&name).save_file();
            let unused = || {
                let numbered = (1..).map(|number| name.replacen('.', &format!("-{number}."), 1));
                numbered.filter_map(|name| std::path::absolute(name).ok()).find(|path| !path.exists())
            };
            if let Some(path) = chosen.or_else(|| (asked.elapsed() < TOO_QUICK).then(unused)?) {
                tell(Event::SaveAs(saving, path));
            }
        });
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        disk::save(path, bytes)
    }

    fn watch(&self, paths: Vec<String>) {
        self.watcher.borrow_mut().watch(paths);
    }

    fn drafts(&self) -> Vec<(String, String)> {
        let read = |path: PathBuf| {
            Some((
                path.file_name()?.to_str()?.strip_suffix(".toml")?.into(),
                std::fs::read_to_string(&path).ok()?,
            ))
        };
        std::fs::read_dir(drafts_folder())
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| read(entry.path()))
            .collect()
    }

    fn keep_draft(&self, name: &str, toml: Option<&str>) -> Result<()> {
        let path = drafts_folder().join(format!("{name}.toml"));
        std::fs::create_dir_all(drafts_folder()).map_err(Error::failed)?;
        match toml {
            Some(toml) => disk::save(&path, toml.as_bytes()),
            None => std::fs::remove_file(path).map_err(Error::failed),
        }
    }

    fn in_background(&self, job: Box<dyn FnOnce() + Send>) {
        std::thread::spawn(job);
    }
}
