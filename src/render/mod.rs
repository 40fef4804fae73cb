//! The GPU renderer. Everything that it holds is a cache, so a lost context is a new `Renderer`.

mod layout;
mod overlays;
mod picture;
mod preview;
mod programs;
mod residents;
mod room;
mod shadow_maps;
mod shadows;
mod sources;
mod spheres;
mod uploads;

pub use preview::Preview;

use crate::assets::Piece;
use crate::error::Result;
use crate::gl::{Area, Gl, Program, State, Target, Uniform};
use crate::shader::inputs::{Matrix, Space, VertexPart};
use crate::shader::{self, Dialect, Fault, Values};
use crate::stage::{Eye, Faces, Lens, Side, Stage, WIRE_COLOR};
use glam::{Vec2, Vec3};
use layout::{Layout, Wanted};
use overlays::Overlays;
use programs::{Programs, Purpose, Ready};
use residents::{Form, Residents};
use shadow_maps::ShadowMaps;
use spheres::Spheres;
use std::cell::OnceCell;
use uploads::Allowance;

const CORNERS: [Vec2; 4] =
    [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(-1.0, 1.0)];
const SQUARE: [u16; 6] = [0, 1, 2, 0, 2, 3];

pub struct Renderer {
    gl: Gl,
    programs: Programs,
    residents: Residents,
    spheres: Option<Spheres>,
    wire: OnceCell<Program>,
    overlays: Overlays,
    shadows: ShadowMaps,
    /// The two pictures whose difference is shown.
    compared: Option<[Target; 2]>,
    offscreen: Option<Target>,
}

impl Renderer {
    pub fn new(gl: Gl) -> Self {
        Self {
            gl,
            programs: Programs::default(),
            residents: Residents::default(),
            spheres: None,
            wire: OnceCell::new(),
            overlays: Overlays::default(),
            shadows: ShadowMaps::default(),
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
        side.objects().flat_map(|object| &object.pieces).try_for_each(|(_, variant)| {
            self.programs.get(&self.gl, side, variant, dialect, Purpose::Surface).map(drop)
        })
    }

    /// Sends a prepared stage's meshes and maps to the GPU for a moment. Gives whether all are there.
    pub fn upload_some(&mut self, stage: &Stage) -> bool {
        let (dialect, allowance) = (self.dialect(true), &mut Allowance::for_a_moment());
        for side in stage.sides() {
            for (piece, variant) in side.objects().flat_map(|object| &object.pieces) {
                let Ok(ready) = self.programs.get(&self.gl, side, variant, dialect, Purpose::Surface) else {
                    continue;
                };
                let layout = Layout::for_attributes(&ready.shaders.attributes);
                self.residents.mesh(&self.gl, &piece.mesh, Form::Triangles, layout, allowance);
                for (map, unit) in ready.units().filter_map(|unit| Some((unit.texture(&piece.maps)?, unit))) {
                    self.residents.map(&self.gl, map, unit, allowance);
                }
            }
        }
        !allowance.is_spent()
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
        self.draw_shadow_maps(&Vec::from_iter(stage.sides()), dialect.smooth_edges, true)?;
        self.residents.drop_unused();
        if let Some(right) = stage.right.as_ref().filter(|_| stage.shows_difference()) {
            return self.draw_difference([&stage.left, right], lens, target);
        }
        self.gl.begin(target, lens.size);
        // Clearing all of a picture is far quicker than clearing a part.
        let background = stage.left.scene.background;
        self.gl.clear(background, stage.sides().any(Side::needs_depth));
        let divider = (stage.divider(lens) as u32).min(lens.size.x);
        for (side, columns) in stage.sides().zip([0..divider, divider..lens.size.x]) {
            if side.scene.background != background {
                self.gl.clip(Area::of_columns(&columns, lens.size.y), lens.size.y);
                self.gl.clear(side.scene.background, false);
            }
            self.gl.clip(Area::of_columns(&columns, open_rows), lens.size.y);
            self.draw_side(side, lens, dialect)?;
        }
        Ok(())
    }

    /// One side by itself, with no smoothing.
    fn draw_alone(&mut self, side: &Side, lens: &Lens, target: &Target) -> Result<()> {
        self.draw_shadow_maps(&[side], false, false)?;
        self.gl.begin(Some(target), lens.size);
        self.gl.clear(side.scene.background, side.needs_depth());
        self.draw_side(side, lens, self.dialect(false))
    }

    fn draw_side(&mut self, side: &Side, lens: &Lens, dialect: Dialect) -> Result<()> {
        let (gl, eye) = (self.gl.clone(), Eye::new(&side.scene.camera, lens));
        if let Some(backdrop) = side.backdrop() {
            self.draw_backdrop(side, backdrop, &eye);
        }
        // A saved picture has the very triangles that the scene asks for.
        let fewer_segments = side.fewer_segments(&eye).filter(|_| dialect.smooth_edges);
        for draw in side.draws() {
            let (object, (piece, variant)) = (side.object(draw.object), side.piece(draw));
            let is_smoothed = variant.springs && dialect.smooth_edges;
            let culls = draw.faces != Faces::Both || side.hides_back_of(object);
            gl.set_state(State {
                depth_test: side.needs_depth(),
                cull: culls.then(|| draw.shows(false) && (draw.faces != Faces::Both || draw.is_mirrored)),
                yields: draw.faces == Faces::Backs,
                keep_alpha: side.has_custom_shader() || is_smoothed,
                alpha_to_coverage: is_smoothed && !side.has_custom_shader(),
                blend: false,
            });
            let ready = self.programs.get(&gl, side, variant, dialect, Purpose::Surface);
            let ready = ready.map_err(|fault| fault.in_files(&side.scene.shader))?;
            let units = ready.bind(&Values::of_draw(side, draw, &eye));
            self.residents.bind_maps(&gl, side, &piece.maps, &units, &self.shadows);
            // The user's vertex shader may turn a triangle to face the eye.
            let eye_in_object =
                object.normal_matrix.transpose() * (eye.position - object.scene.object.position);
            let culling_eye = (culls && side.shader[0].is_none()).then_some((eye_in_object, draw.facing()));
            self.draw_piece(object, piece, &ready, fewer_segments, culling_eye);
        }
        if side.scene.view.wireframe {
            self.draw_wireframe(side, &eye, dialect)?;
        }
        Ok(())
    }

    /// With a program that is in use. See `Residents::draw` for the eye.
    fn draw_piece(
        &mut self,
        object: &Side,
        piece: &Piece,
        ready: &Ready,
        segments: Option<u32>,
        eye: Option<(Vec3, f32)>,
    ) {
        let (gl, attributes) = (&self.gl, &ready.shaders.attributes);
        if object.swarm.is_some() {
            self.spheres.get_or_insert_with(|| Spheres::new(gl)).draw(gl, attributes, &object.spheres);
        } else {
            let form = segments.map_or(Form::Triangles, |segments| Form::Sphere { segments });
            self.residents.draw(gl, &piece.mesh, form, attributes, eye);
        }
    }

    fn draw_wireframe(&mut self, side: &Side, eye: &Eye, dialect: Dialect) -> Result<()> {
        let gl = &self.gl;
        // Farther planes make the lines a little nearer than the surface, or the two would fight for each pixel.
        let (near, far) = side.depth_range();
        let lift = 1.0 + 0.008 * (far - near) / far;
        let color = ("uWireframeColor", Uniform::Vec3(WIRE_COLOR));
        gl.set_state(State { depth_test: true, keep_alpha: side.has_custom_shader(), ..State::default() });
        for draw in side.draws() {
            let (piece, variant) = side.piece(draw);
            if draw.faces == Faces::Backs || variant.springs {
                continue;
            }
            let values =
                Values { depth_range: (near * lift, far * lift), ..Values::of_draw(side, draw, eye) };
            let attributes = if side.shader[0].is_some() {
                let ready = self.programs.get(gl, side, variant, dialect, Purpose::Wireframe)?;
                ready.shaders.program.bind_named(&[color]);
                self.residents.bind_maps(gl, side, &piece.maps, &ready.bind(&values), &self.shadows);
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
}

/// A pair from `shaders_es2/parts/overlay/`. These fit any ES 2.0 device, so only a lost context can fail them,
/// and then nothing is drawn anyway.
pub fn overlay(gl: &Gl, vertex: &str, fragment: &str) -> Program {
    let [vertex, fragment] = [vertex, fragment].map(|name| shader::file(&format!("overlay/{name}")));
    Program::new(gl, vertex, fragment).unwrap_or_else(|_| Program::empty(gl))
}
