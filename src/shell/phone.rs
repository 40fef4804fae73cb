//! What the app does as a phone app. It is apart from `android` so that tests can run it anywhere.

use crate::app::{App, Shell};
use crate::lab::Host;
use crate::scene::Scene;
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// The density at which a pixel is a point.
const BASELINE_DPI: f32 = 160.0;

/// What is asked of Android.
pub trait Activity {
    fn density_dpi(&self) -> i32;
    fn move_to_background(&self);
    fn copy(&self, text: &str);
}

/// Carries the scene from one activity to the next. A change of language, theme or display size
/// ends the activity, and runs `main` again in the same process.
pub struct KeptScene(Mutex<Option<Scene>>);

impl KeptScene {
    pub const fn none() -> Self {
        Self(Mutex::new(None))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Scene>> {
        self.0.lock().expect("nothing panics while it holds the scene")
    }
}

/// The app for a new activity, showing what the last one showed.
pub fn app(activity: impl Activity + 'static, kept: &'static KeptScene) -> App {
    let scene = kept.lock().clone();
    // Asked once: a change of density starts another activity.
    let pixels_per_point = activity.density_dpi() as f32 / BASELINE_DPI;
    let mut app = App::new(Rc::new(Phone { activity, pixels_per_point, kept }));
    if let Some(scene) = scene {
        app.lab.replace_scene(scene);
    }
    app
}

struct Phone<A> {
    activity: A,
    pixels_per_point: f32,
    kept: &'static KeptScene,
}

impl<A: Activity> Host for Phone<A> {
    fn copy(&self, text: &str) {
        self.activity.copy(text);
    }

    fn scene_changed(&self, scene: &Scene, _: bool) {
        *self.kept.lock() = Some(scene.clone());
    }
}

/// It has no insets: Android lays the surface out clear of the system bars and the notch.
impl<A: Activity> Shell for Phone<A> {
    fn pixels_per_point(&self) -> f32 {
        self.pixels_per_point
    }

    fn leave(&self) {
        self.activity.move_to_background();
    }
}

/// While a frame is due and the app is out of sight, miniquad on Android calls `update` in a tight loop
/// and never `draw`.
#[derive(Default)]
pub struct Pace {
    is_undrawn: bool,
}

impl Pace {
    /// How long this update should sleep. Nothing can wake it, so this is also how late the app comes back.
    pub fn update(&mut self) -> Option<Duration> {
        std::mem::replace(&mut self.is_undrawn, true).then_some(Duration::from_millis(100))
    }

    pub fn draw(&mut self) {
        self.is_undrawn = false;
    }
}
