//! The form of the built-in shaders that a device takes.

/// What the device offers a fragment shader.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    pub highp: bool,
    /// Antialias with `fwidth`.
    pub smooth_edges: bool,
}

impl Dialect {
    /// No extension and no workaround for half floats: the form to read, and to copy into another program.
    pub const PLAIN: Self = Self { highp: true, smooth_edges: false };
}
