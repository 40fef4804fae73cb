//! Where the vertex stage puts every vertex of a piece.

use super::pipeline::{special, Pipeline};
use super::quad::Corners;
use crate::error::Result;
use crate::glsl::run::{Machine, Options, Program, Record};
use crate::glsl::{Shader, Special, Stage};
use glam::Vec4;

/// Sees each run of the vertex stage, and how many lanes it had.
pub type Watch<'a> = &'a mut dyn FnMut(&Shader, &Machine, usize);

pub struct Placing {
    piece: usize,
    /// Computes `gl_Position` and no varying.
    program: Program,
    positions: Vec<Vec4>,
}

impl Placing {
    pub fn new(pipeline: &Pipeline, piece: usize, options: Options) -> Result<Self> {
        let shader = pipeline.supply(piece).shader(Stage::Vertex);
        let position = special(shader, Special::Position);
        let program = pipeline.lower(shader, Options { record: Record::Nothing, ..options })?;
        let program = program.keeping(shader, |variable| Some(variable) == position);
        Ok(Self { piece, program, positions: Vec::with_capacity(pipeline.vertex_count(piece)) })
    }

    pub fn is_done(&self, pipeline: &Pipeline) -> bool {
        self.positions.len() == pipeline.vertex_count(self.piece)
    }

    /// Places more vertices, until about so much work is done, and gives how much was.
    pub fn advance(&mut self, pipeline: &Pipeline, work: usize, watch: Watch) -> Result<usize> {
        let mut machine = pipeline.machine(self.piece, Stage::Vertex, &self.program, self.program.batch());
        let (end, mut vertices) = (pipeline.vertex_count(self.piece), Vec::new());
        while self.positions.len() < end && machine.work() < work {
            let first = self.positions.len();
            vertices.clear();
            vertices.extend(first as u32..end.min(first + machine.capacity()) as u32);
            pipeline.run_vertices(self.piece, &mut machine, &vertices)?;
            self.positions.extend(pipeline.positions(self.piece, &machine, vertices.len()));
            watch(pipeline.supply(self.piece).shader(Stage::Vertex), &machine, vertices.len());
        }
        Ok(machine.work())
    }

    #[inline]
    pub fn corners(&self, pipeline: &Pipeline, triangle: u32) -> Corners {
        let [a, b, c] = pipeline.triangle(self.piece, triangle);
        Corners([self.positions[a as usize], self.positions[b as usize], self.positions[c as usize]])
            .as_drawn_by(pipeline.draw(self.piece))
    }
}
