//! What miniquad leaves undone on Windows, through a window procedure that runs before its own.

use crate::app::Event;
use crate::lab::OpenedFile;
use crate::shell::window;
use std::ptr::null_mut;
use std::sync::OnceLock;
use winapi::shared::windef::HWND;
use winapi::um::shellapi::{DragFinish, DragQueryFileW, HDROP};
use winapi::um::wingdi::wglGetCurrentDC;
use winapi::um::winuser::*;

pub use miniquad::window::{clipboard_get as paste, clipboard_set as copy};
pub use std::thread::spawn as in_dialog;

/// The window's handle, and miniquad's procedure for it.
static WINDOW: OnceLock<(usize, WNDPROC)> = OnceLock::new();

pub fn start() {
    // SAFETY: miniquad's context is current on its window, which belongs to this thread, so no message
    // reaches `procedure` before `WINDOW` is set. What `GWLP_WNDPROC` gives back is a window procedure.
    WINDOW.get_or_init(|| unsafe {
        let handle = WindowFromDC(wglGetCurrentDC());
        let theirs = SetWindowLongPtrW(handle, GWLP_WNDPROC, procedure as *const () as _);
        (handle as usize, std::mem::transmute::<isize, WNDPROC>(theirs as _))
    });
}

pub fn wake() {
    let Some(&(handle, _)) = WINDOW.get() else { return };
    miniquad::window::schedule_update();
    // SAFETY: any thread may post, and to a window that has closed the call fails.
    unsafe { PostMessageW(handle as HWND, WM_NULL, 0, 0) };
}

unsafe extern "system" fn procedure(handle: HWND, message: u32, word: usize, long: isize) -> isize {
    match message {
        // Or else a release outside the window is never seen.
        WM_LBUTTONDOWN | WM_MBUTTONDOWN | WM_RBUTTONDOWN => _ = SetCapture(handle),
        WM_LBUTTONUP | WM_MBUTTONUP | WM_RBUTTONUP if word & (MK_LBUTTON | MK_MBUTTON | MK_RBUTTON) == 0 => {
            ReleaseCapture();
        }
        WM_PAINT => wake(),
        // miniquad would read every file, abort at a folder, and tell nobody.
        WM_DROPFILES => {
            window::post(Event::Files(dropped_files(word as HDROP)));
            wake();
            return 0;
        }
        _ => {}
    }
    CallWindowProcW(WINDOW.get().and_then(|window| window.1), handle, message, word, long)
}

/// # Safety
/// `drop` must come from `WM_DROPFILES`, and is freed.
unsafe fn dropped_files(drop: HDROP) -> Vec<OpenedFile> {
    let file = |index| {
        let mut path = vec![0; DragQueryFileW(drop, index, null_mut(), 0) as usize + 1];
        let length = DragQueryFileW(drop, index, path.as_mut_ptr(), path.len() as u32);
        OpenedFile { path: String::from_utf16_lossy(&path[..length as usize]), bytes: None }
    };
    let files = (0..DragQueryFileW(drop, u32::MAX, null_mut(), 0)).map(file).collect();
    DragFinish(drop);
    files
}
