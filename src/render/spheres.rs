//! The spheres on springs: one square each, which the fragment shader turns into an exact sphere.

use super::layout::Wanted;
use super::{CORNERS, SQUARE};
use crate::gl::{Attribute, Buffer, Gl, Indices, Primitive};
use crate::shader::inputs::VertexPart;
use glam::Vec4;
use std::iter::once;

/// Without instancing, as many squares as 16-bit indices reach are drawn at once.
const BATCH: usize = 16_383;

pub struct Spheres {
    instanced: bool,
    corners: Buffer,
    squares: Indices,
    centres: Buffer,
    /// Each sphere once for each corner, where there is no instancing.
    repeated: Vec<[Vec4; 4]>,
}

impl Spheres {
    pub fn new(gl: &Gl) -> Self {
        // SwiftShader makes a draw call of each instance, which is slower than batches.
        let instanced = gl.device.instancing && !gl.device.renderer().contains("SwiftShader");
        let squares = if instanced { 1 } else { BATCH };
        let indices = (0..squares as u16).flat_map(|square| SQUARE.map(|corner| 4 * square + corner));
        Self {
            instanced,
            corners: Buffer::of_vertices(gl, &CORNERS.repeat(squares)),
            squares: Indices::new(gl, &Vec::from_iter(indices)),
            centres: Buffer::of_vertices::<Vec4>(gl, &[]),
            repeated: Vec::new(),
        }
    }

    pub fn draw(&mut self, gl: &Gl, wanted: &[Wanted], spheres: &[Vec4]) {
        let instanced = self.instanced;
        let locate = |&Wanted { location, part, .. }: &Wanted| match part {
            VertexPart::Corner => (location, Attribute::floats(&self.corners, 2, 8, 0)),
            _ => (
                location,
                Attribute { per_instance: instanced, ..Attribute::floats(&self.centres, 4, 16, 0) },
            ),
        };
        let attributes = Vec::from_iter(wanted.iter().map(locate));
        if instanced {
            self.centres.replace(spheres);
            return gl.draw(
                &attributes,
                &self.squares,
                once(0..SQUARE.len()),
                Primitive::InstancedTriangles(spheres.len()),
            );
        }
        for batch in spheres.chunks(BATCH) {
            self.repeated.clear();
            self.repeated.extend(batch.iter().map(|&sphere| [sphere; 4]));
            self.centres.replace(&self.repeated);
            gl.draw(&attributes, &self.squares, once(0..SQUARE.len() * batch.len()), Primitive::Triangles);
        }
    }
}
