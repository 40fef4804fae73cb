//! The GPU renderer. Everything that it holds is a cache, so a lost context is a new `Renderer`.

mod layout;
mod picture;
mod programs;
mod residents;
mod room;
mod sources;
mod spheres;

use crate::error::Result;
use crate::gl::{Area, Attribute, Buffer, Gl, Indices, Primitive, Program, State, Target, Uniform};
use crate::shader::inputs::{Matrix, Space, VertexPart};
use crate::shader::{self, Dialect, Fault, Values};
use crate::stage::{Eye, Lens, Side, Stage, DIFFERENCE_GAIN, WIRE_COLOR};
use glam::Vec2;
use layout::Wanted;
use programs::{Programs, Purpose};
use residents::{Form, Residents};
use spheres::Spheres;
use std::cell::OnceCell;
use std::iter::once;

const CORNERS: [Vec2; 4] =
    [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(-1.0, 1.0)];
const SQUARE: [u16; 6] = [0, 1, 2, 0, 2, 3];

pub struct Renderer {
    gl: Gl,
    programs: Programs,
    residents: Residents,
    spheres: Option<Spheres>,
    wire: OnceCell<Program>,
    difference: OnceCell<Difference>,
    /// The two pictures whose difference is shown.
    compared: Option<[Target; 2]>,
    offscreen: Option<Target>,
}

struct Difference {
    program: Program,
    corners: Buffer,
    square: Indices,
}

impl Renderer {
    pub fn new(gl: Gl) -> Self {
        Self {
            gl,
            programs: Programs::default(),
            residents: Residents::default(),
            spheres: None,
            wire: OnceCell::new(),
            difference: OnceCell::new(),
            compared: None,
            offscreen: None,
        }
    }

    pub fn gl(&self) -> &Gl {
        &self.gl
    }

    /// The window has its edges smoothed in the shader. A picture is drawn several times instead.
    pub fn dialect(&self, in_window: bool) -> Dialect {
        Dialect { highp: self.gl.device.highp, smooth_edges: in_window && self.gl.device.derivatives }
    }

    /// Whether a trial run finds a loop that never ends, which `prepare` then reports.
    pub fn never_ends(&mut self, side: &Side) -> bool {
        self.programs.try_out(side).is_err()
    }

    /// Compiles what one side needs, so that a fault is known before anything is drawn.
    pub fn prepare(&mut self, side: &Side, in_window: bool) -> std::result::Result<(), Fault> {
        let dialect = self.dialect(in_window);
        side.pieces.iter().try_for_each(|(_, variant)| {
            self.programs.get(&self.gl, side, variant, dialect, Purpose::Surface).map(drop)
        })
    }

    /// The object is left out below the first `open_rows`, where the controls will hide it.
    /// `target` stands in for the window when the app runs offscreen.
    pub fn draw_window(
        &mut self,
        stage: &Stage,
        lens: &Lens,
        open_rows: u32,
        target: Option<&Target>,
    ) -> Result<()> {
        self.draw(stage, lens, open_rows, target, self.dialect(true))
    }

    fn draw(
        &mut self,
        stage: &Stage,
        lens: &Lens,
        open_rows: u32,
        target: Option<&Target>,
        dialect: Dialect,
    ) -> Result<()> {
        self.residents.drop_unused();
        if let Some(right) = stage.right.as_ref().filter(|_| stage.shows_difference()) {
            return self.draw_difference([&stage.left, right], lens, target);
        }
        self.gl.begin(target, lens.size);
        let divider = (stage.divider(lens) as u32).min(lens.size.x);
        for (side, columns) in stage.sides().zip([0..divider, divider..lens.size.x]) {
            if stage.right.is_some() {
                self.gl.clip(Area::of_columns(&columns, lens.size.y), lens.size.y);
            }
            self.clear(side);
            self.gl.clip(Area::of_columns(&columns, open_rows), lens.size.y);
            self.draw_side(side, lens, dialect)?;
        }
        Ok(())
    }

    /// One side by itself, with no smoothing.
    fn draw_alone(&mut self, side: &Side, lens: &Lens, target: &Target) -> Result<()> {
        self.gl.begin(Some(target), lens.size);
        self.clear(side);
        self.draw_side(side, lens, self.dialect(false))
    }

    fn clear(&self, side: &Side) {
        self.gl.clear(side.scene.background, side.needs_depth());
    }

    fn draw_side(&mut self, side: &Side, lens: &Lens, dialect: Dialect) -> Result<()> {
        let gl = &self.gl;
        let eye = Eye::new(&side.scene.camera, lens);
        let has_springs = side.swarm.is_some();
        let state = State {
            depth_test: side.needs_depth(),
            cull: side.hides_its_back().then(|| side.mirror() < 0.0),
            keep_alpha: side.has_custom_shader() || (has_springs && dialect.smooth_edges),
            alpha_to_coverage: has_springs && dialect.smooth_edges && !side.has_custom_shader(),
            blend: false,
        };
        gl.set_state(state);
        // A saved picture has the very triangles that the scene asks for.
        let fewer_segments = side.fewer_segments(&eye).filter(|_| dialect.smooth_edges);
        let form = fewer_segments.map_or(Form::Triangles, |segments| Form::Sphere { segments });
        let culling_eye =
            state.cull.map(|_| side.normal_matrix.transpose() * (eye.position - side.scene.object.position));
        for (piece, variant) in &side.pieces {
            let ready = self.programs.get(gl, side, variant, dialect, Purpose::Surface);
            let ready = ready.map_err(|fault| fault.in_files(&side.scene.shader))?;
            let units = ready.bind(&Values::new(side, piece, &eye));
            self.residents.bind_maps(gl, &piece.maps, &units);
            let attributes = &ready.shaders.attributes;
            if has_springs {
                self.spheres.get_or_insert_with(|| Spheres::new(gl)).draw(gl, attributes, &side.spheres);
            } else {
                self.residents.draw(gl, &piece.mesh, form, attributes, culling_eye);
            }
        }
        if side.scene.view.wireframe && !has_springs {
            self.draw_wireframe(side, &eye, dialect)?;
        }
        Ok(())
    }

    fn draw_wireframe(&mut self, side: &Side, eye: &Eye, dialect: Dialect) -> Result<()> {
        let gl = &self.gl;
        // Farther planes make the lines a little nearer than the surface, or the two would fight for each pixel.
        let (near, far) = side.depth_range();
        let lift = 1.0 + 0.008 * (far - near) / far;
        let color = ("uWireframeColor", Uniform::Vec3(WIRE_COLOR));
        for (piece, variant) in &side.pieces {
            let values = Values { depth_range: (near * lift, far * lift), ..Values::new(side, piece, eye) };
            let attributes = if side.shader[0].is_some() {
                let ready = self.programs.get(gl, side, variant, dialect, Purpose::Wireframe)?;
                ready.shaders.program.bind_named(&[color]);
                self.residents.bind_maps(gl, &piece.maps, &ready.bind(&values));
                ready.shaders.attributes.clone()
            } else {
                let wire = self.wire.get_or_init(|| overlay(gl, "wire.vert", "wire.frag"));
                let matrix = values.matrix(Matrix::between(Space::Object, Space::Clip));
                wire.bind_named(&[("uMVPMatrix", Uniform::Mat4(matrix)), color]);
                let position = |location| Wanted { location, part: VertexPart::Position, is_wide: false };
                Vec::from_iter(wire.attribute("aPosition").map(position))
            };
            self.residents.draw(gl, &piece.mesh, Form::Lines, &attributes, None);
        }
        Ok(())
    }

    fn draw_difference(&mut self, sides: [&Side; 2], lens: &Lens, target: Option<&Target>) -> Result<()> {
        let gl = self.gl.clone();
        let pictures = match self.compared.take().filter(|[left, _]| left.size == lens.size) {
            Some(kept) => kept,
            None => [Target::new(&gl, lens.size)?, Target::new(&gl, lens.size)?],
        };
        for (side, picture) in sides.into_iter().zip(&pictures) {
            self.draw_alone(side, lens, picture)?;
        }
        let difference = self.difference.get_or_init(|| Difference {
            program: overlay(&gl, "screen.vert", "difference.frag"),
            corners: Buffer::of_vertices(&gl, &CORNERS),
            square: Indices::new(&gl, &SQUARE),
        });
        gl.begin(target, lens.size);
        gl.set_state(State::default());
        (0..).zip(&pictures).for_each(|(unit, picture)| picture.color.bind(unit));
        difference.program.bind_named(&[
            ("uLeft", Uniform::Sampler(0)),
            ("uRight", Uniform::Sampler(1)),
            ("uGain", Uniform::Float(DIFFERENCE_GAIN)),
        ]);
        let corners = Attribute::floats(&difference.corners, 2, 8, 0);
        let attributes =
            Vec::from_iter(difference.program.attribute("aCorner").map(|location| (location, corners)));
        gl.draw(&attributes, &difference.square, once(0..SQUARE.len()), Primitive::Triangles);
        self.compared = Some(pictures);
        Ok(())
    }
}

/// A pair from `shaders_es2/parts/overlay/`. These fit any ES 2.0 device, so only a lost context can fail them,
/// and then nothing is drawn anyway.
pub fn overlay(gl: &Gl, vertex: &str, fragment: &str) -> Program {
    let [vertex, fragment] = [vertex, fragment].map(|name| shader::file(&format!("overlay/{name}")));
    Program::new(gl, vertex, fragment).unwrap_or_else(|_| Program::empty(gl))
}
