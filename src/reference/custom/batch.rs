//! Both stages for a few quads of one piece.

use super::pipeline::{special, Pipeline};
use super::quad::{Corners, Quad};
use crate::error::Result;
use crate::glsl::run::{Corner, Machine};
use crate::glsl::{Shader, Special, Stage};
use glam::{Vec3, Vec4};

/// The vertex stage runs again for the triangles of each batch, so that no varying is kept for a whole mesh.
pub struct Batch<'a> {
    pub pipeline: &'a Pipeline,
    pub piece: usize,
    /// Three lanes for each run of quads from one triangle.
    pub vertex: Machine<'a>,
    /// Four lanes for each quad.
    pub fragment: Machine<'a>,
    pub quads: Vec<Quad>,
    /// For each quad, the vertex lane of its triangle's first corner.
    first_corners: Vec<usize>,
    vertices: Vec<u32>,
    corners: [Corner; 3],
    weights: Vec<Vec3>,
}

impl<'a> Batch<'a> {
    /// With room for at most so many quads.
    pub fn new(pipeline: &'a Pipeline, piece: usize, quads: usize) -> Self {
        let programs = &pipeline.pieces[piece].1;
        let quads = quads.min(programs.vertex.batch().min(programs.fragment.batch()) / 4);
        Self {
            pipeline,
            piece,
            vertex: pipeline.machine(piece, Stage::Vertex, &programs.vertex, 3 * quads),
            fragment: pipeline.machine(piece, Stage::Fragment, &programs.fragment, 4 * quads),
            quads: Vec::new(),
            first_corners: Vec::new(),
            vertices: Vec::new(),
            corners: Default::default(),
            weights: Vec::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        4 * self.quads.len() >= self.fragment.capacity()
    }

    pub fn stage(&self, stage: Stage) -> (&Shader, &Machine<'a>) {
        (self.pipeline.supply(self.piece).shader(stage), [&self.vertex, &self.fragment][stage as usize])
    }

    pub fn work(&self) -> usize {
        self.vertex.work().saturating_add(self.fragment.work())
    }

    /// Runs the vertex stage for one triangle.
    pub fn place(&mut self, triangle: u32) -> Result<Corners> {
        self.pipeline.run_vertices(
            self.piece,
            &mut self.vertex,
            &self.pipeline.triangle(self.piece, triangle),
        )?;
        let mut positions = self.pipeline.positions(self.piece, &self.vertex, 3);
        Ok(Corners([(); 3].map(|()| positions.next().unwrap_or_default())))
    }

    /// The vertex lanes that a fragment lane is blended from, and their weights.
    pub fn sources(&self, lane: usize) -> ([usize; 3], Vec3) {
        let first = self.first_corners[lane / 4];
        ([first, first + 1, first + 2], self.quads[lane / 4].weights[lane % 4])
    }

    /// Runs both stages for the quads. Only the `covered` lanes count: the others are there for derivatives.
    pub fn shade(&mut self, covered: impl Iterator<Item = usize>) -> Result<()> {
        let Self { pipeline, piece, .. } = *self;
        let (supply, programs) = &pipeline.pieces[piece];
        let runs = || self.quads.chunk_by(|a, b| a.triangle == b.triangle);
        self.vertices.clear();
        self.vertices.extend(runs().flat_map(|run| pipeline.triangle(piece, run[0].triangle)));
        pipeline.run_vertices(piece, &mut self.vertex, &self.vertices)?;

        self.first_corners.clear();
        for (first, run) in (0..).step_by(3).zip(runs()) {
            for (lane, corner) in (first..).zip(&mut self.corners) {
                programs.varyings.take(&self.vertex, lane, corner);
            }
            self.weights.clear();
            run.iter().for_each(|quad| self.weights.extend_from_slice(&quad.weights));
            let lane = 4 * self.first_corners.len();
            programs.varyings.blend(self.corners.each_ref(), &self.weights, &mut self.fragment, lane);
            self.first_corners.extend(run.iter().map(|_| first));
        }
        let (shader, lanes) = (supply.shader(Stage::Fragment), 4 * self.quads.len());
        if let Some(variable) = special(shader, Special::FragCoord) {
            self.fragment.set_vectors(variable, self.quads.iter().flat_map(|quad| quad.coordinates));
        }
        if let Some(variable) = special(shader, Special::FrontFacing) {
            let of_quad = |quad: &Quad| [Vec4::splat(quad.is_front.into()); 4];
            self.fragment.set_vectors(variable, self.quads.iter().flat_map(of_quad));
        }
        self.fragment.run(lanes, supply);
        pipeline.refuse_endless(piece, Stage::Fragment, &self.fragment, covered)
    }
}
