//! One built-in shape under shaders that were composed beforehand: all that the web's viewer draws.

use super::layout::Layout;
use super::sources::Sources;
use crate::assets::Piece;
use crate::geometry::shapes;
use crate::gl::{Buffer, Gl, Indices, Primitive, Program, Shape, State, Target};
use crate::scene::Object;
use crate::shader::inputs::VertexPart;
use crate::shader::{Binding, Dialect, Values};
use crate::stage::{Eye, Lens, Side};
use std::iter::once;

pub struct Preview {
    gl: Gl,
    program: Program,
    uniforms: Vec<(i32, Binding)>,
    attributes: Vec<(u32, VertexPart)>,
    piece: Piece,
    vertices: Buffer,
    indices: Indices,
    index_count: usize,
}

impl Preview {
    /// What the shaders must have been composed for.
    pub const DIALECT: Dialect = Dialect { highp: true, smooth_edges: true };

    /// `None` on a device that needs another dialect. The shaders read no map, and the shape fits 16-bit indices.
    pub fn new(gl: Gl, object: &Object, shaders: [String; 2]) -> Option<Self> {
        if !(gl.device.highp && gl.device.derivatives) {
            return None;
        }
        let (Sources { text, names, .. }, bindings) = Sources::built_in(shaders);
        let program = Program::build(&gl, &text[0], &text[1]).ok()?;
        let (mut uniforms, mut attributes) = (Vec::new(), Vec::new());
        for (name, binding) in names.iter().flatten().zip(bindings) {
            match binding.vertex_part() {
                Some(part) => attributes.extend(program.attribute(name).map(|location| (location, part))),
                None => uniforms.extend(program.uniform(name).map(|location| (location, binding))),
            }
        }
        let mesh = shapes::build(object.shape, object.radius, object.segments);
        let indices = Vec::from_iter(mesh.triangles.as_flattened().iter().map(|&index| index as u16));
        Some(Self {
            program,
            uniforms,
            attributes,
            piece: Piece::without_triangles(),
            vertices: Buffer::of_vertices(&gl, &mesh.vertices),
            indices: Indices::new(&gl, &indices),
            index_count: indices.len(),
            gl,
        })
    }

    /// `target` stands in for the window when it runs offscreen.
    pub fn draw(&self, side: &Side, lens: &Lens, target: Option<&Target>) {
        let (gl, eye) = (&self.gl, Eye::new(&side.scene.camera, lens));
        gl.begin(target, lens.size);
        gl.clear(side.scene.background, side.needs_depth());
        let cull = side.hides_its_back().then_some(false);
        gl.set_state(State { depth_test: side.needs_depth(), cull, ..State::default() });
        self.program.activate();
        let values = Values::new(side, &self.piece, &eye);
        for (location, binding) in &self.uniforms {
            let shape = if binding.ty.columns().is_some() { Shape::Matrix } else { Shape::Floats };
            self.program.set(*location, shape, &binding.value(&values));
        }
        let locate = |&(location, part)| (location, Layout::Whole.attribute(&self.vertices, part));
        let attributes = Vec::from_iter(self.attributes.iter().map(locate));
        gl.draw(&attributes, &self.indices, once(0..self.index_count), Primitive::Triangles);
    }
}

impl Drop for Preview {
    /// The app takes the context over, and expects every attribute array to be switched off.
    fn drop(&mut self) {
        self.gl.draw(&[], &self.indices, once(0..0), Primitive::Triangles);
    }
}
