//! What a device cannot do.

use crate::error::{Blame, Kind};
use glam::UVec2;

const ADVICE: &str = "(on Debian, install libegl1, libgles2 and libgl1-mesa-dri)";

#[derive(Debug, thiserror::Error)]
pub enum GlError {
    #[error("no OpenGL: libEGL is not installed {ADVICE}")]
    NoLibrary,
    #[error("no OpenGL: EGL has no driver {ADVICE}")]
    NoDriver,
    #[error("no OpenGL: the driver gives no context {ADVICE}")]
    NoContext,
    #[cfg(not(target_os = "linux"))]
    #[error("no OpenGL: the system gives no window with it (the graphics card's own driver may be missing)")]
    NoWindow,
    #[error("this device draws at most {side} pixels a side (GL_MAX_TEXTURE_SIZE)")]
    TargetTooLarge { side: u32 },
    #[error("this device cannot draw offscreen at {}×{}", .0.x, .0.y)]
    NoTarget(UVec2),
    #[error("GL error {0:#06x}")]
    Reported(u32),
}

impl Kind for GlError {
    fn blame(&self) -> Blame {
        Blame::Job
    }
}
