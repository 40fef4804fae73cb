//! What the device is, and what it can do.

use miniquad::gl::*;
use std::cell::OnceCell;
use std::ffi::CStr;
use std::marker::PhantomData;

const GL_RENDERER_NAME: u32 = 0x1F01;
const GL_FRAMEBUFFER_IN_USE: u32 = 0x8CA6;

#[derive(Clone, Debug)]
pub struct Device {
    pub extensions: Vec<String>,
    /// Whether fragment shaders have `highp`.
    pub highp: bool,
    pub derivatives: bool,
    pub instancing: bool,
    /// Whether a texture can hold one byte a texel, read as grey. A core profile's cannot.
    pub grey_textures: bool,
    pub limits: [usize; Limit::ALL.len()],
    /// Asked for when first wanted, and only once: a page keeps every string that GL gives.
    renderer: OnceCell<String>,
    version: OnceCell<String>,
    /// It goes on asking the context, so it stays on the context's thread.
    thread: PhantomData<*const ()>,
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

    pub fn renderer(&self) -> &str {
        self.renderer.get_or_init(|| string(GL_RENDERER_NAME))
    }

    pub fn version(&self) -> &str {
        self.version.get_or_init(|| string(GL_VERSION))
    }

    /// Asks only what a page knows at once: for the rest, it would wait for another process.
    #[cfg(target_arch = "wasm32")]
    pub(super) fn query() -> Self {
        let extensions = extensions();
        let has = |name: &str| extensions.iter().any(|extension| extension == name);
        const GL_HIGH_FLOAT: u32 = 0x8DF2;
        let (mut range, mut bits) = ([0; 2], 0);
        // SAFETY: GL writes two numbers into `range` and one into `bits`.
        unsafe {
            glGetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_HIGH_FLOAT, range.as_mut_ptr(), &mut bits)
        };
        Self {
            highp: bits > 0,
            derivatives: has("OES_standard_derivatives"),
            instancing: has("ANGLE_instanced_arrays"),
            grey_textures: true,
            limits: limits(),
            extensions,
            renderer: OnceCell::new(),
            version: OnceCell::new(),
            thread: PhantomData,
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn query() -> Self {
        let version = string(GL_VERSION);
        let is_es = version.starts_with("OpenGL ES");
        let number = version.trim_start_matches(|c: char| !c.is_ascii_digit());
        let may_be_core = !is_es && number >= "3";
        let extensions = if may_be_core { prepare_core_profile() } else { extensions() };
        let compiles = |body: &str| super::program::compiles_fragment(&format!("#version 100\n{body}"));
        // A desktop driver may list an extension that `#version 100` cannot use.
        let derivatives = match is_es {
            true => extensions.iter().any(|name| name == "GL_OES_standard_derivatives"),
            false => compiles(
                "#extension GL_OES_standard_derivatives : enable\n\
                 void main() { gl_FragColor = fwidth(gl_FragCoord); }",
            ),
        };
        Self {
            highp: compiles("precision highp float;\nvoid main() { gl_FragColor = vec4(1.0); }"),
            derivatives,
            // miniquad loads none of ES 2.0's instancing extensions.
            instancing: number >= if is_es { "3" } else { "3.3" },
            grey_textures: !may_be_core,
            limits: limits(),
            extensions,
            renderer: OnceCell::new(),
            version: version.into(),
            thread: PhantomData,
        }
    }
}

pub(super) fn window_framebuffer() -> u32 {
    if cfg!(target_arch = "wasm32") {
        return 0;
    }
    integer(GL_FRAMEBUFFER_IN_USE) as u32
}

/// A core profile, which is all that macOS has, needs a vertex array. Gives the extensions, which it lists one by one.
#[cfg(not(target_arch = "wasm32"))]
fn prepare_core_profile() -> Vec<String> {
    let mut array = 0;
    // SAFETY: GL writes one name.
    unsafe {
        glGenVertexArrays(1, &mut array);
        glBindVertexArray(array);
    }
    let count = integer(GL_NUM_EXTENSIONS) as u32;
    // SAFETY: GL gives null, or text that ends with a zero byte.
    (0..count).map(|index| unsafe { text(glGetStringi(GL_EXTENSIONS, index)) }).collect()
}

fn extensions() -> Vec<String> {
    string(GL_EXTENSIONS).split_ascii_whitespace().map(String::from).collect()
}

fn limits() -> [usize; Limit::ALL.len()] {
    Limit::ALL.map(|limit| integer(limit.constant().1) as usize)
}

fn integer(name: u32) -> i32 {
    let mut value = 0;
    // SAFETY: each name that is asked for has one value.
    unsafe { glGetIntegerv(name, &mut value) };
    value
}

fn string(name: u32) -> String {
    // SAFETY: GL gives null, or text that ends with a zero byte.
    unsafe { text(glGetString(name)) }
}

/// # Safety
/// `pointer` is null, or text that ends with a zero byte.
unsafe fn text(pointer: *const u8) -> String {
    if pointer.is_null() {
        return String::new();
    }
    CStr::from_ptr(pointer.cast()).to_string_lossy().into()
}
