//! What miniquad leaves undone on X11, through a second connection to the server.
//!
//! It sleeps until an X event comes, and ignores `Expose` and `LeaveNotify`. So we listen for those, and wake
//! the window, from any thread, with a `FocusIn`, which it does pass on.

use super::DesktopError;
use crate::app;
use crate::error::Result;
use std::path::PathBuf;
use std::sync::OnceLock;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::*;
use x11rb::protocol::Event;
use x11rb::rust_connection::RustConnection;

pub use miniquad::window::{clipboard_get as paste, clipboard_set as copy};
pub use std::thread::spawn as in_dialog;

static SERVER: OnceLock<(RustConnection, Vec<Window>)> = OnceLock::new();

pub fn check_display() -> Result<()> {
    let Err(cause) = x11rb::connect(None) else { return Ok(()) };
    Err(DesktopError::NoDisplay(cause).into())
}

pub fn start() {
    std::thread::spawn(|| {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let root = connection.setup().roots[screen].root;
        // A window manager may take a moment to place the window.
        let windows = (0..50).find_map(|_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            Some(our_windows(&connection, root, 3)).filter(|found| !found.is_empty())
        })?;
        let (connection, windows) = SERVER.get_or_init(|| (connection, windows));
        let exposure =
            ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE | EventMask::LEAVE_WINDOW);
        for &window in windows {
            connection.change_window_attributes(window, &exposure).ok();
        }
        wake();
        while let Ok(event) = connection.wait_for_event() {
            match event {
                Event::Expose(ExposeEvent { count: 0, .. }) => wake(),
                Event::LeaveNotify(leave) if leave.mode != NotifyMode::GRAB => {
                    super::tell(app::Event::Ui(egui::Event::PointerGone))
                }
                _ => {}
            }
        }
        Some(())
    });
}

/// miniquad does not tell which window is its own. Waking another Lightlab's too costs it one frame.
fn our_windows(connection: &RustConnection, window: Window, depth: u32) -> Vec<Window> {
    let class = connection.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::STRING, 0, 8);
    let class = class.ok().and_then(|cookie| cookie.reply().ok());
    if class.is_some_and(|class| class.value.starts_with(b"lightlab\0")) {
        return vec![window];
    }
    if depth == 0 {
        return Vec::new();
    }
    let tree = connection.query_tree(window).ok().and_then(|cookie| cookie.reply().ok());
    let children = tree.map(|tree| tree.children).unwrap_or_default();
    children.into_iter().flat_map(|child| our_windows(connection, child, depth - 1)).collect()
}

pub fn wake() {
    send(|event| FocusInEvent { response_type: FOCUS_IN_EVENT, event, ..Default::default() }.into());
}

/// After the events that came during a frame, miniquad waits for one more before it draws what they
/// asked for. This is that one, of a kind that it ignores.
pub fn unblock() {
    send(|window| ClientMessageEvent::new(32, window, AtomEnum::NOTICE, [0u32; 5]).into());
}

fn send(event_for: impl Fn(Window) -> [u8; 32]) {
    let Some((connection, windows)) = SERVER.get() else { return };
    for &window in windows {
        connection.send_event(false, window, EventMask::NO_EVENT, event_for(window)).ok();
    }
    connection.flush().ok();
}

/// File managers drop either paths or `file://` addresses, and miniquad reads only the first kind.
pub fn dropped_paths() -> Vec<PathBuf> {
    let Some((connection, windows)) = SERVER.get() else { return Vec::new() };
    let read = |&window: &Window| {
        let selection = connection.intern_atom(true, b"XdndSelection").ok()?.reply().ok()?.atom;
        let property =
            connection.get_property(true, window, selection, AtomEnum::ANY, 0, 1 << 18).ok()?.reply().ok()?;
        String::from_utf8(property.value).ok().filter(|text| !text.is_empty())
    };
    let list = windows.iter().find_map(read).unwrap_or_default();
    list.lines().filter(|line| !line.is_empty()).map(path_of).collect()
}

fn path_of(line: &str) -> PathBuf {
    let Some(address) = line.strip_prefix("file://") else { return line.into() };
    let path = percent_encoding::percent_decode_str(address.trim_start_matches("localhost"));
    path.decode_utf8_lossy().into_owned().into()
}
