//! One side's shaders, lowered for the machine, and the triangles that they are run on.

use super::quad::to_screen;
use super::supply::Supply;
use crate::error::{Error, Result};
use crate::geometry::Mesh;
use crate::glsl::limits::LOOP_PASSES;
use crate::glsl::run::{Half, Machine, Options, Program, Varyings};
use crate::glsl::{self, FaultKind, Limit, Scalar, Shader, Special, Stage, StmtId, Storage, VarId};
use crate::scene::Precision;
use crate::shader::{Fault, Values};
use crate::stage::{Draw, Eye, Lens, Side};
use glam::Vec4;
use std::sync::Arc;

/// How precisely the CPU computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Floats {
    /// 32 bits throughout, as on a desktop.
    Full,
    /// `mediump` and `lowp` have 16 bits, as on a phone.
    Declared,
    /// And so has all of the fragment stage, as on a phone with no `highp` there.
    NoHighp,
}

impl Floats {
    /// What the scene's `precision` asks for.
    pub fn of(side: &Side) -> Self {
        match side.scene.precision {
            Precision::Medium => Self::NoHighp,
            Precision::Auto => Self::Full,
        }
    }

    /// What shows a phone's arithmetic. A fragment stage that asks for nothing below `highp` would show none,
    /// so it runs as on a phone that has no `highp`.
    pub fn of_phone(side: &Side, fragment: &Shader) -> Self {
        let is_low =
            |precision: Option<glsl::Precision>| precision.is_some_and(|it| it < glsl::Precision::High);
        let mut floats =
            fragment.variables.iter().filter(|it| !it.predeclared && it.ty.scalar() == Some(Scalar::Float));
        let asks = is_low(fragment.float_precision) || floats.any(|it| is_low(it.precision));
        if asks && Self::of(side) == Self::Full {
            Self::Declared
        } else {
            Self::NoHighp
        }
    }

    /// For each stage.
    pub(super) fn options(self, common: Options) -> [Options; 2] {
        let halves = match self {
            Self::Full => [Half::Never; 2],
            Self::Declared => [Half::Declared; 2],
            Self::NoHighp => [Half::Declared, Half::Always],
        };
        halves.map(|half| Options { half, ..common })
    }
}

pub struct Programs {
    pub vertex: Program,
    pub fragment: Program,
    pub varyings: Varyings,
}

pub struct Pipeline {
    pub side: Side,
    pub lens: Lens,
    pub eye: Eye,
    draws: Vec<Draw>,
    /// For each of the side's draws, which this module calls pieces. Pieces with the same shaders share their programs.
    pub pieces: Vec<(Supply, Arc<Programs>)>,
}

impl Pipeline {
    pub fn new(side: &Side, lens: &Lens, options: [Options; 2]) -> Result<Self> {
        let eye = Eye::new(&side.scene.camera, lens);
        let mut pipeline =
            Self { side: side.clone(), lens: *lens, eye, draws: side.draws(), pieces: Vec::new() };
        let shadows = Arc::default();
        for (piece, variant) in side.draws().into_iter().map(|draw| side.piece(draw)) {
            let supply = Supply::new(side, piece, variant, &shadows)?;
            let [vertex, fragment] = &supply.pair.stages;
            let programs =
                match pipeline.pieces.iter().rfind(|(other, _)| Arc::ptr_eq(&other.pair, &supply.pair)) {
                    Some((_, programs)) => programs.clone(),
                    None => Arc::new(Programs {
                        vertex: pipeline.lower(vertex, options[0])?,
                        fragment: pipeline.lower(fragment, options[1])?,
                        varyings: Varyings::new(vertex, fragment),
                    }),
                };
            pipeline.pieces.push((supply, programs));
        }
        Ok(pipeline)
    }

    pub fn lower(&self, shader: &Shader, options: Options) -> Result<Program> {
        Program::new(shader, options).map_err(|fault| self.error(fault))
    }

    fn error(&self, fault: glsl::Fault) -> Error {
        Fault::Code(vec![fault]).in_files(&self.side.scene.shader)
    }

    pub fn supply(&self, piece: usize) -> &Supply {
        &self.pieces[piece].0
    }

    pub fn draw(&self, piece: usize) -> Draw {
        self.draws[piece]
    }

    #[inline]
    fn mesh(&self, piece: usize) -> &Mesh {
        &self.side.piece(self.draws[piece]).0.mesh
    }

    fn spheres(&self, piece: usize) -> &[Vec4] {
        &self.side.object(self.draws[piece].object).spheres
    }

    /// A sphere on a spring is a square of four vertices.
    pub fn vertex_count(&self, piece: usize) -> usize {
        self.mesh(piece).vertices.len().max(4 * self.spheres(piece).len())
    }

    pub fn triangle_count(&self, piece: usize) -> u32 {
        self.mesh(piece).triangles.len().max(2 * self.spheres(piece).len()) as u32
    }

    #[inline]
    pub fn triangle(&self, piece: usize, index: u32) -> [u32; 3] {
        let of_square = || [0, 1 + index % 2, 2 + index % 2].map(|corner| 4 * (index / 2) + corner);
        self.mesh(piece).triangles.get(index as usize).copied().unwrap_or_else(of_square)
    }

    /// With its uniforms set.
    pub fn machine<'a>(&self, piece: usize, stage: Stage, program: &'a Program, lanes: usize) -> Machine<'a> {
        let mut machine = Machine::new(program, lanes);
        let values = Values::of_draw(&self.side, self.draws[piece], &self.eye);
        self.supply(piece).set_uniforms(&values, stage, &mut machine);
        machine
    }

    /// Runs the vertex stage, with a lane for each of these vertices.
    pub fn run_vertices(&self, piece: usize, machine: &mut Machine, vertices: &[u32]) -> Result<()> {
        self.supply(piece).set_attributes(&self.side.spheres, vertices, machine);
        machine.run(vertices.len(), self.supply(piece));
        self.refuse_endless(piece, Stage::Vertex, machine, 0..vertices.len())
    }

    /// Where each lane's vertex went: see `to_screen`.
    pub fn positions<'a>(
        &'a self,
        piece: usize,
        machine: &'a Machine,
        lanes: usize,
    ) -> impl Iterator<Item = Vec4> + 'a {
        let position = special(self.supply(piece).shader(Stage::Vertex), Special::Position);
        let rows = position.map(|position| [0, 1, 2, 3].map(|component| machine.output(position, component)));
        let clip = move |lane: usize| {
            rows.map_or(Vec4::ZERO, |[x, y, z, w]| Vec4::new(x[lane], y[lane], z[lane], w[lane]))
        };
        (0..lanes).map(move |lane| to_screen(clip(lane), self.lens.size))
    }

    pub fn refuse_endless(
        &self,
        piece: usize,
        stage: Stage,
        machine: &Machine,
        mut lanes: impl Iterator<Item = usize>,
    ) -> Result<()> {
        let endless = lanes.find_map(|lane| machine.endless_loop(lane));
        endless.map_or(Ok(()), |statement| Err(self.endless(self.supply(piece).shader(stage), statement)))
    }

    fn endless(&self, shader: &Shader, statement: StmtId) -> Error {
        let each = if shader.stage == Stage::Vertex { "vertex" } else { "pixel" };
        let message =
            format!("This loop has not ended after {LOOP_PASSES} passes, the limit for one {each}.");
        let mut fault = shader.fault(FaultKind::Limit(Limit::LoopPasses), shader[statement].span, message);
        fault.hint = Some("Check that its condition becomes false.".into());
        self.error(fault)
    }
}

pub fn special(shader: &Shader, which: Special) -> Option<VarId> {
    shader.stored(Storage::Special(which)).next()
}
