//! GL for the command line, where no window is wanted.

use super::Gl;
use crate::error::Result;

/// `LIGHTLAB_GL=desktop` asks Linux for desktop OpenGL in place of OpenGL ES.
pub fn wants_desktop_gl() -> bool {
    std::env::var("LIGHTLAB_GL").is_ok_and(|api| api.trim().eq_ignore_ascii_case("desktop"))
}

/// Runs a job with GL, or with the reason why there is none, and ends the process with the job's status.
#[cfg(target_os = "linux")]
pub fn exit_after(job: impl FnOnce(Result<Gl>) -> i32 + 'static) -> ! {
    std::process::exit(job(context()))
}

/// Elsewhere a context comes only with a window, so a tiny one exists while the job runs.
#[cfg(not(target_os = "linux"))]
pub fn exit_after(job: impl FnOnce(Result<Gl>) -> i32 + 'static) -> ! {
    use std::{cell::Cell, panic, rc::Rc};
    let conf = miniquad::conf::Conf { window_width: 1, window_height: 1, ..Default::default() };
    // miniquad's only way to say that it got no context is to panic.
    let waiting = Rc::new(Cell::new(Some((job, panic::take_hook()))));
    panic::set_hook(Box::new(|_| {}));
    let finish = move |gl| -> ! {
        let (job, report) = waiting.take().unwrap_or_else(|| std::process::exit(PANICKED));
        panic::set_hook(report);
        std::process::exit(job(gl))
    };
    let finish_with_window = finish.clone();
    // SAFETY: miniquad calls this with its context current, and the process ends with the job.
    let start = || miniquad::start(conf, move || finish_with_window(Ok(unsafe { Gl::current() })));
    panic::catch_unwind(panic::AssertUnwindSafe(start)).ok();
    finish(context())
}

/// The status with which Rust ends after a panic.
#[cfg(not(target_os = "linux"))]
const PANICKED: i32 = 101;

/// There is none without a window.
#[cfg(not(target_os = "linux"))]
pub fn context() -> Result<Gl> {
    context_of(false)
}

#[cfg(not(target_os = "linux"))]
pub fn context_of(_is_desktop_gl: bool) -> Result<Gl> {
    Err(super::GlError::NoWindow.into())
}

#[cfg(target_os = "linux")]
pub use egl::{context, context_of};

#[cfg(target_os = "linux")]
mod egl {
    use super::*;
    use crate::gl::GlError;
    use miniquad::native::egl::*;
    use std::cell::OnceCell;
    use std::ffi::{c_void, CStr, CString};
    use std::sync::LazyLock;

    const PLATFORM_SURFACELESS: u32 = 0x31DD;
    const PLATFORM_DEVICE: u32 = 0x313F;
    const RENDERABLE_TYPE: i32 = 0x3040;
    /// Each API's name, and its bit in `RENDERABLE_TYPE`.
    const OPENGL: (u32, i32) = (0x30A2, 8);
    const OPENGL_ES_2: (u32, i32) = (0x30A0, 4);

    struct Display {
        egl: LibEgl,
        handle: EGLDisplay,
    }

    // SAFETY: EGL lets any thread use a display.
    unsafe impl Send for Display {}
    // SAFETY: and lets several use it at once.
    unsafe impl Sync for Display {}

    static DISPLAY: LazyLock<Result<Display>> = LazyLock::new(Display::open);

    /// This thread's context, which lasts as long as the process. It draws only offscreen.
    pub fn context() -> Result<Gl> {
        context_of(wants_desktop_gl())
    }

    /// As `context`, of desktop OpenGL or of ES. A thread keeps the kind that it first asks for.
    pub fn context_of(desktop_gl: bool) -> Result<Gl> {
        thread_local! {
            static CONTEXT: OnceCell<Result<Gl>> = const { OnceCell::new() };
        }
        let make = || match &*DISPLAY {
            // SAFETY: this runs once on each thread, and nothing else here makes a context.
            Ok(display) => unsafe { display.make_current(desktop_gl) },
            Err(cause) => Err(cause.clone()),
        };
        CONTEXT.with(|context| context.get_or_init(make).clone())
    }

    /// # Safety
    /// `F` must be the type of the function named.
    unsafe fn function<F>(egl: &LibEgl, name: &CStr) -> Option<F> {
        (egl.eglGetProcAddress)(name.as_ptr()).map(|address| std::mem::transmute_copy(&address))
    }

    impl Display {
        fn open() -> Result<Self> {
            let egl = LibEgl::try_load().map_err(|_| GlError::NoLibrary)?;
            // SAFETY: it was loaded just now, and the display keeps it for as long as the process lasts.
            unsafe { Self::initialize(egl) }
        }

        /// # Safety
        /// `egl` must stay loaded, since GL's functions are taken from it.
        unsafe fn initialize(egl: LibEgl) -> Result<Self> {
            type GetDisplay = unsafe extern "C" fn(u32, *mut c_void, *const i32) -> EGLDisplay;
            type QueryDevices = unsafe extern "C" fn(i32, *mut *mut c_void, *mut i32) -> u32;
            let get_display: GetDisplay =
                function(&egl, c"eglGetPlatformDisplayEXT").ok_or(GlError::NoDriver)?;
            let open = |platform, native| {
                let handle = get_display(platform, native, std::ptr::null());
                (!handle.is_null() && (egl.eglInitialize)(handle, null_mut(), null_mut()) != 0)
                    .then_some(handle)
            };
            // Mesa has the first way in, and NVIDIA the second.
            let first_device = || {
                let (mut device, mut count) = (null_mut(), 0);
                function::<QueryDevices>(&egl, c"eglQueryDevicesEXT")?(1, &mut device, &mut count);
                (count > 0).then(|| open(PLATFORM_DEVICE, device))?
            };
            let handle = open(PLATFORM_SURFACELESS, null_mut()).or_else(first_device);
            let handle = handle.ok_or(GlError::NoDriver)?;
            miniquad::gl::load_gl_funcs(|name| (egl.eglGetProcAddress)(CString::new(name).ok()?.as_ptr()));
            Ok(Self { egl, handle })
        }

        /// # Safety
        /// The thread must have no context yet, since this one takes its place for good.
        unsafe fn make_current(&self, desktop_gl: bool) -> Result<Gl> {
            let Self { egl, handle } = self;
            let (api, renderable) = if desktop_gl { OPENGL } else { OPENGL_ES_2 };
            if let Some(bind_api) = function::<unsafe extern "C" fn(u32) -> u32>(egl, c"eglBindAPI") {
                bind_api(api);
            }
            let wanted = [EGL_SURFACE_TYPE as i32, 0, RENDERABLE_TYPE, renderable, EGL_NONE as i32];
            let (mut config, mut count) = (null_mut(), 0);
            (egl.eglChooseConfig)(*handle, wanted.as_ptr(), &mut config, 1, &mut count);
            let version = [EGL_CONTEXT_CLIENT_VERSION as i32, 2, EGL_NONE as i32];
            let context = (egl.eglCreateContext)(*handle, config, null_mut(), version.as_ptr());
            if context.is_null() || (egl.eglMakeCurrent)(*handle, null_mut(), null_mut(), context) == 0 {
                return Err(GlError::NoContext.into());
            }
            Ok(Gl::current())
        }
    }
}
