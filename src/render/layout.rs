//! How a mesh's vertices lie in a buffer: as narrowly as the program's attributes allow.

use crate::geometry::Vertex;
use crate::gl::{Attribute, Buffer, Gl};
use crate::shader::inputs::VertexPart::{self, *};
use std::mem::offset_of;

/// An attribute of a program.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub location: u32,
    pub part: VertexPart,
    /// Whether it has a w.
    pub is_wide: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layout {
    /// A position and a normal, which is all that a surface without maps reads.
    Plain,
    /// A `Vertex`.
    Whole,
    /// A vec4 for each of `WIDE`. GL would fill a direction's w with 1, and a `Vertex` has no bitangent.
    Wide,
}

const WIDE: [VertexPart; 8] = [Position, Normal, Uv, SecondUv, Tangent, HandedTangent, Bitangent, Color];

impl Layout {
    pub fn for_attributes(wanted: &[Wanted]) -> Self {
        let needed = |wanted: &Wanted| match (wanted.part, wanted.is_wide) {
            (Normal | Tangent, true) | (Bitangent, _) => Self::Wide,
            (Position | Normal, _) => Self::Plain,
            _ => Self::Whole,
        };
        wanted.iter().map(needed).max().unwrap_or(Self::Plain)
    }

    pub fn upload<'a>(self, gl: &Gl, vertices: impl Iterator<Item = &'a Vertex>) -> Buffer {
        match self {
            Self::Plain => Buffer::of_vertices(gl, &Vec::from_iter(vertices.map(|v| [v.position, v.normal]))),
            Self::Whole => Buffer::of_vertices(gl, &Vec::from_iter(vertices.copied())),
            Self::Wide => {
                Buffer::of_vertices(gl, &Vec::from_iter(vertices.map(|v| WIDE.map(|part| part.of(v)))))
            }
        }
    }

    pub fn attribute(self, buffer: &Buffer, part: VertexPart) -> Attribute<'_> {
        let (floats, offset) = match part {
            _ if self == Self::Wide => (4, 16 * WIDE.iter().position(|&known| known == part).unwrap_or(0)),
            Normal => (3, offset_of!(Vertex, normal)),
            Color => (4, offset_of!(Vertex, color)),
            Uv => (2, offset_of!(Vertex, uv)),
            SecondUv => (2, offset_of!(Vertex, second_uv)),
            Tangent | HandedTangent => (4, offset_of!(Vertex, tangent)),
            _ => (3, offset_of!(Vertex, position)),
        };
        let stride = [offset_of!(Vertex, uv), size_of::<Vertex>(), 16 * WIDE.len()][self as usize];
        Attribute {
            bytes: part == Color && self == Self::Whole,
            ..Attribute::floats(buffer, floats, stride, offset)
        }
    }
}
