//! How many bits `mediump` and `highp` really have. Drivers misreport it, so it is measured by drawing.

use crate::gl::{Attribute, Buffer, Gl, Indices, Primitive, Program, State, Target, Uniform};
use crate::shader;
use glam::{UVec2, Vec2};

const SIZE: UVec2 = UVec2::new(32, 1);
/// One triangle that covers the picture.
const CORNERS: [Vec2; 3] = [Vec2::new(-1.0, -1.0), Vec2::new(3.0, -1.0), Vec2::new(-1.0, 3.0)];

/// The bits after the point in a fragment shader's floats: 10 in a half float, 23 in a single.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bits {
    pub mediump: Option<usize>,
    /// `None` where fragment shaders have no `highp`.
    pub highp: Option<usize>,
}

impl Bits {
    /// Whether `mediump` is any coarser than a desktop's floats.
    pub fn has_half_floats(self) -> bool {
        self.mediump.is_some_and(|bits| bits < 23)
    }

    pub fn measure(gl: &Gl) -> Self {
        Self {
            mediump: measure(gl, "mediump"),
            highp: if gl.device.highp { measure(gl, "highp") } else { None },
        }
    }
}

fn measure(gl: &Gl, precision: &str) -> Option<usize> {
    let fragment = format!("#version 100\nprecision {precision} float;\n{}", shader::file("check/bits.frag"));
    let program = Program::new(gl, shader::file("overlay/screen.vert"), &fragment).ok()?;
    let target = Target::new(gl, SIZE).ok()?;
    gl.begin(Some(&target), SIZE);
    gl.set_state(State::default());
    program.bind_named(&[("uOne", Uniform::Float(1.0)), ("uSame", Uniform::Float(1.0))]);
    let corners = Buffer::of_vertices(gl, &CORNERS);
    let attributes = [(program.attribute("aCorner")?, Attribute::floats(&corners, 2, 8, 0))];
    gl.draw(&attributes, &Indices::new(gl, &[0, 1, 2]), std::iter::once(0..3), Primitive::Triangles);
    let mut pixels = Vec::new();
    gl.read(SIZE, &mut pixels);
    pixels.chunks(4).take_while(|pixel| pixel[0] > 127).count().checked_sub(1)
}

pub fn describe(bits: Option<usize>) -> String {
    match bits {
        None => "not available".into(),
        Some(10) => "10 bits (16-bit floats)".into(),
        Some(23) => "23 bits (32-bit floats)".into(),
        Some(bits) => format!("{bits} bits"),
    }
}
