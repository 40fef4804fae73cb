//! What a desktop may lack.

use crate::error::{Blame, Kind};

pub const ADVICE: &str = if cfg!(target_os = "linux") {
    "On Debian, install libegl1, libgles2, libgl1-mesa-dri, libxi6 and libxkbcommon0. \
     `lightlab render SCENE -o OUT.png` draws a picture without any of them."
} else {
    "It needs the graphics card's own driver, which a virtual machine or a remote desktop may lack. \
     `lightlab render SCENE -o OUT.png` draws a picture without one."
};

#[derive(Debug, thiserror::Error)]
pub enum DesktopError {
    #[cfg(target_os = "linux")]
    #[error(
        "cannot open a window: there is no X display ({0}). Run it on a desktop (Wayland needs Xwayland), \
         or draw a picture without one: lightlab render SCENE -o OUT.png"
    )]
    NoDisplay(x11rb::errors::ConnectError),
    #[error("cannot open an OpenGL window. {ADVICE}")]
    WindowRefused,
    #[error("This desktop has no file dialog. Install zenity, or type the file's path under Open.")]
    DialogMissing,
}

impl Kind for DesktopError {
    fn blame(&self) -> Blame {
        Blame::Job
    }
}
