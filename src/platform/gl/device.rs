//! What the device is, and what it can do.

use super::{program, Gl};
use miniquad::gl::*;
use std::ffi::CStr;

const GL_RENDERER_NAME: u32 = 0x1F01;
const GL_FRAMEBUFFER_IN_USE: u32 = 0x8CA6;

#[derive(Clone, Debug, Default)]
pub struct Device {
    pub renderer: String,
    pub version: String,
    pub extensions: Vec<String>,
    /// Whether fragment shaders have `highp`.
    pub highp: bool,
    pub derivatives: bool,
    pub instancing: bool,
    pub limits: [usize; Limit::ALL.len()],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    TextureSize,
    RenderbufferSize,
    VertexAttribs,
    VertexUniformVectors,
    FragmentUniformVectors,
    VaryingVectors,
    TextureImageUnits,
}

impl Limit {
    pub const ALL: [Self; 7] = [
        Self::TextureSize,
        Self::RenderbufferSize,
        Self::VertexAttribs,
        Self::VertexUniformVectors,
        Self::FragmentUniformVectors,
        Self::VaryingVectors,
        Self::TextureImageUnits,
    ];

    pub fn name(self) -> &'static str {
        self.constant().0
    }

    fn constant(self) -> (&'static str, u32) {
        match self {
            Self::TextureSize => ("GL_MAX_TEXTURE_SIZE", 0x0D33),
            Self::RenderbufferSize => ("GL_MAX_RENDERBUFFER_SIZE", 0x84E8),
            Self::VertexAttribs => ("GL_MAX_VERTEX_ATTRIBS", 0x8869),
            Self::VertexUniformVectors => ("GL_MAX_VERTEX_UNIFORM_VECTORS", 0x8DFB),
            Self::FragmentUniformVectors => ("GL_MAX_FRAGMENT_UNIFORM_VECTORS", 0x8DFD),
            Self::VaryingVectors => ("GL_MAX_VARYING_VECTORS", 0x8DFC),
            Self::TextureImageUnits => ("GL_MAX_TEXTURE_IMAGE_UNITS", 0x8872),
        }
    }
}

impl Device {
    pub fn limit(&self, limit: Limit) -> usize {
        self.limits[limit as usize]
    }

    /// The longest side of a picture that can be drawn offscreen.
    pub fn target_side(&self) -> u32 {
        self.limit(Limit::TextureSize).min(self.limit(Limit::RenderbufferSize)) as u32
    }

    pub(super) fn query(_current: &Gl) -> Self {
        let version = text(unsafe { glGetString(GL_VERSION) });
        let is_es = version.starts_with("OpenGL ES") || version.starts_with("WebGL");
        let number = version.trim_start_matches(|c: char| !c.is_ascii_digit());
        let extensions = extensions(!is_es && number >= "3");
        let has = |name: &str| extensions.iter().any(|extension| extension.ends_with(name));
        // Of the ES 2.0 instancing extensions, miniquad loads only WebGL's.
        let instancing = match version.starts_with("WebGL") {
            true => has("ANGLE_instanced_arrays"),
            false => number >= if is_es { "3" } else { "3.3" },
        };
        // WebGL lists what it can do. A driver may list an extension that `#version 100` cannot use.
        let derivatives = match is_es {
            true => has("OES_standard_derivatives"),
            false => program::compiles_fragment(
                "#version 100\n#extension GL_OES_standard_derivatives : enable\n\
                 void main() { gl_FragColor = fwidth(gl_FragCoord); }",
            ),
        };
        Self {
            renderer: text(unsafe { glGetString(GL_RENDERER_NAME) }),
            highp: program::compiles_fragment(
                "#version 100\nprecision highp float;\nvoid main() { gl_FragColor = vec4(1.0); }",
            ),
            derivatives,
            instancing,
            limits: Limit::ALL.map(|limit| integer(limit.constant().1) as usize),
            version,
            extensions,
        }
    }
}

pub(super) fn window_framebuffer() -> u32 {
    if cfg!(target_arch = "wasm32") {
        return 0;
    }
    integer(GL_FRAMEBUFFER_IN_USE) as u32
}

/// A core profile, which is all that macOS has, lists its extensions one by one and needs a vertex array.
fn extensions(may_be_core: bool) -> Vec<String> {
    #[cfg(not(target_arch = "wasm32"))]
    if may_be_core {
        let mut array = 0;
        unsafe {
            glGenVertexArrays(1, &mut array);
            glBindVertexArray(array);
        }
        let count = integer(GL_NUM_EXTENSIONS) as u32;
        return (0..count).map(|index| text(unsafe { glGetStringi(GL_EXTENSIONS, index) })).collect();
    }
    let _ = may_be_core;
    text(unsafe { glGetString(GL_EXTENSIONS) })
        .split([' ', ','])
        .filter(|name| !name.is_empty())
        .map(String::from)
        .collect()
}

fn integer(name: u32) -> i32 {
    let mut value = 0;
    unsafe { glGetIntegerv(name, &mut value) };
    value
}

fn text(pointer: *const u8) -> String {
    if pointer.is_null() {
        return String::new();
    }
    unsafe { CStr::from_ptr(pointer.cast()) }.to_string_lossy().into()
}
