//! The calls into Android. No test runs these, so decisions belong in `phone`.

use super::phone::{self, Activity, KeptScene};
use super::window::{self, Window};
use miniquad::native::android::{attach_jni_env, ACTIVITY};
use miniquad::native::egl::*;
use miniquad::{call_bool_method, call_object_method};
use std::cell::RefCell;
use std::rc::Rc;

/// Called for each new activity. It starts the thread that draws, and returns.
pub fn run() {
    static KEPT: KeptScene = KeptScene::none();
    let mut conf = window::conf();
    // miniquad panics if it cannot have what it asks for.
    if !offers_samples(conf.sample_count) {
        conf.sample_count = 0;
    }
    Window::run(conf, || Rc::new(RefCell::new(phone::app(Java, &KEPT))));
}

/// Asks the driver what miniquad is about to ask.
fn offers_samples(samples: i32) -> bool {
    #[rustfmt::skip]
    let wanted = [
        EGL_SURFACE_TYPE, EGL_WINDOW_BIT, EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8,
        EGL_DEPTH_SIZE, 16, EGL_SAMPLES, samples as u32, EGL_NONE,
    ];
    let Ok(egl) = LibEgl::try_load() else { return false };
    let mut found = 0;
    // Never terminated, so the last activity's thread cannot end the display under the next one's.
    // SAFETY: `wanted` ends with EGL_NONE, and with room for no configuration EGL writes only the count.
    unsafe {
        let display = (egl.eglGetDisplay)(null_mut());
        (egl.eglInitialize)(display, null_mut(), null_mut());
        (egl.eglChooseConfig)(display, wanted.as_ptr().cast(), null_mut(), 0, &mut found);
    }
    found > 0
}

/// The activity that miniquad holds. It is set before `run` is called.
struct Java;

impl Activity for Java {
    fn density_dpi(&self) -> i32 {
        // SAFETY: miniquad keeps ACTIVITY as a global reference, and each name and signature is Android's own.
        unsafe {
            let env = attach_jni_env();
            let resources =
                call_object_method!(env, ACTIVITY, "getResources", "()Landroid/content/res/Resources;");
            let metrics =
                call_object_method!(env, resources, "getDisplayMetrics", "()Landroid/util/DisplayMetrics;");
            let class = (**env).GetObjectClass.unwrap()(env, metrics);
            let field = (**env).GetFieldID.unwrap()(env, class, c"densityDpi".as_ptr(), c"I".as_ptr());
            (**env).GetIntField.unwrap()(env, metrics, field)
        }
    }

    fn move_to_background(&self) {
        // SAFETY: as in `density_dpi`.
        unsafe {
            let env = attach_jni_env();
            call_bool_method!(env, ACTIVITY, "moveTaskToBack", "(Z)Z", i32::from(true));
        }
    }

    fn copy(&self, text: &str) {
        miniquad::window::clipboard_set(text);
    }
}

/// This is the last thing that the drawing thread drops, and that thread must not end: Android aborts
/// when a thread that has called Java exits, and miniquad panics at an event that comes after the exit.
impl Drop for Java {
    fn drop(&mut self) {
        loop {
            std::thread::park();
        }
    }
}
