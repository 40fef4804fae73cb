//! What the text is printed for.

use crate::glsl::types::Precision;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// The device has `highp` in the fragment stage.
    pub highp: bool,
    /// It has `GL_OES_standard_derivatives`.
    pub derivatives: bool,
    /// It has `GL_EXT_shader_texture_lod`.
    pub texture_lod: bool,
    /// The fragment stage computes in `mediump` at most, whatever the device has.
    pub force_mediump: bool,
}

/// What nearly every phone and browser has.
impl Default for Options {
    fn default() -> Self {
        Self { highp: true, derivatives: true, texture_lod: false, force_mediump: false }
    }
}

impl Options {
    pub(super) fn best_fragment_precision(&self) -> Precision {
        if self.highp && !self.force_mediump {
            Precision::High
        } else {
            Precision::Medium
        }
    }
}
