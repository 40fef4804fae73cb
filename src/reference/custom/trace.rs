//! Everything that the user's shader does for one pixel: in the fragment stage, and at the triangle's corners.

use super::batch::Batch;
use super::pipeline::{Floats, Pipeline};
use super::placing::Placing;
use super::quad::{Corners, Face, LANES};
use crate::error::Result;
use crate::glsl::run::{Event, Options, Record, Subject, Trace, Undefined};
use crate::glsl::{Shader, Span, Stage, Storage};
use crate::shader::Pair;
use crate::stage::{Lens, Side};
use glam::{UVec2, Vec2, Vec3, Vec4};
use std::ops::Range;
use std::sync::Arc;

/// A point of a triangle. It stays on the surface when the camera, a lamp or the shader changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub piece: usize,
    /// Of the piece's mesh. With springs, half of it is the sphere's number.
    pub triangle: u32,
    pub weights: Vec3,
}

#[derive(Clone)]
pub struct PointTrace {
    pub spot: Spot,
    pub pixel: Vec2,
    /// The pixels of its triangle's corners. One that is behind the eye has none.
    pub corners: [Option<Vec2>; 3],
    /// As the shader wrote it: not clamped, and perhaps NaN.
    pub color: Vec4,
    pub is_discarded: bool,
    /// Those of the corners and of this pixel, each with whether it reaches the colour.
    pub undefined: Vec<(Undefined, bool)>,
    pub pair: Arc<Pair>,
    is_users: [bool; 2],
    traces: [Trace; 2],
    /// The pixel's place in its quad.
    lane: usize,
}

/// A variable or a part of one, as it is given a value.
pub struct Assignment<'a> {
    pub stage: Stage,
    pub line: usize,
    /// As the text has it, such as `color.rgb`.
    pub name: &'a str,
    pub span: Span,
    /// At the pixel: see `PointTrace::value`.
    pub value: Vec<f32>,
    pub event: Event<'a>,
}

impl PointTrace {
    /// From 0 to 1. NaN shows as black.
    pub fn shown_color(&self) -> Vec3 {
        self.color.truncate().map(|channel| if channel > 0.0 { channel.min(1.0) } else { 0.0 })
    }

    /// The tree to which that stage's events refer.
    pub fn shader(&self, stage: Stage) -> &Shader {
        &self.pair.stages[stage as usize]
    }

    /// If not, the stage is a built-in one that completes the user's.
    pub fn is_users(&self, stage: Stage) -> bool {
        self.is_users[stage as usize]
    }

    /// The lanes of a stage's events: the three corners, or the one pixel.
    pub fn lanes(&self, stage: Stage) -> Range<usize> {
        match stage {
            Stage::Vertex => 0..3,
            Stage::Fragment => self.lane..self.lane + 1,
        }
    }

    /// What happened in any of those lanes, in order.
    pub fn events(&self, stage: Stage) -> impl DoubleEndedIterator<Item = Event<'_>> + Clone {
        self.traces[stage as usize]
            .events()
            .filter(move |event| self.lanes(stage).any(|lane| event.ran(lane)))
    }

    /// Whether later events are missing, because there were too many.
    pub fn is_cut_short(&self) -> bool {
        self.traces.iter().any(Trace::is_cut_short)
    }

    /// An event's value at the pixel. One of the vertex stage is blended, as a varying would be, from the
    /// corners at which it happened.
    pub fn value(&self, stage: Stage, event: &Event) -> Vec<f32> {
        match stage {
            Stage::Vertex => blended(event, [0, 1, 2], self.spot.weights).collect(),
            Stage::Fragment => event.value(self.lane),
        }
    }

    /// Those that ran in the user's own stages, in order.
    pub fn assignments(&self) -> impl Iterator<Item = Assignment<'_>> {
        let stages = [Stage::Vertex, Stage::Fragment].into_iter().filter(|&stage| self.is_users(stage));
        stages.flat_map(move |stage| {
            let shader = self.shader(stage);
            self.events(stage).filter_map(move |event| {
                let span = match event.subject {
                    Subject::Written(target) => shader[target].span,
                    Subject::Variable(it)
                        if shader[it].storage != Storage::Uniform && !shader[it].predeclared =>
                    {
                        shader[it].initializer.and(Some(shader[it].span))?
                    }
                    _ => return None,
                };
                let (line, name) = (shader.source.line(span), shader.source.slice(span));
                Some(Assignment { stage, line, name, span, value: self.value(stage, &event), event })
            })
        })
    }
}

/// The weighted mean over the corners at which an event happened. It must have at one.
pub(super) fn blended<'a>(
    event: &'a Event,
    lanes: [usize; 3],
    weights: Vec3,
) -> impl Iterator<Item = f32> + 'a {
    let ran = lanes.map(|lane| event.ran(lane));
    let weights = Vec3::select(ran.into(), weights.max(Vec3::splat(1e-9)), Vec3::ZERO);
    let weights = weights / weights.element_sum();
    let first = lanes[ran.iter().position(|&ran| ran).unwrap_or(0)];
    (0..event.components()).map(move |component| {
        let row = event.component(component);
        // Starting from one corner keeps a value exact where all have it.
        let others = (0..3).filter(|&corner| ran[corner] && row[lanes[corner]] != row[first]);
        row[first] + others.map(|corner| weights[corner] * (row[lanes[corner]] - row[first])).sum::<f32>()
    })
}

fn recording(side: &Side, lens: &Lens, floats: Floats) -> Result<Pipeline> {
    Pipeline::new(
        side,
        lens,
        floats.options(Options { record: Record::Everything, check: true, ..Options::default() }),
    )
}

/// Of what a pixel shows, or else of the nearest thing there that was discarded. `None` if there is neither.
pub fn trace(side: &Side, lens: &Lens, pixel: Vec2, floats: Floats) -> Result<Option<PointTrace>> {
    let pipeline = recording(side, lens, floats)?;
    let mut hits = Vec::new();
    for piece in 0..pipeline.pieces.len() {
        let mut placing = Placing::new(&pipeline, piece, floats.options(Options::default())[0])?;
        while !placing.is_done(&pipeline) {
            placing.advance(&pipeline, usize::MAX, &mut |_, _, _| {})?;
        }
        for triangle in 0..pipeline.triangle_count(piece) {
            let corners = placing.corners(&pipeline, triangle);
            if corners.may_cover(pixel) {
                let face = corners.face();
                hits.extend(face.depth(pixel).map(|depth| (depth, piece, triangle, face)));
            }
        }
    }
    let mut first = None;
    while let Some(nearest) = (0..hits.len()).min_by(|&a, &b| hits[a].0.total_cmp(&hits[b].0)) {
        let (_, piece, triangle, face) = hits.remove(nearest);
        let traced = follow(Batch::new(&pipeline, piece, 1), triangle, &face, pixel)?;
        if !traced.is_discarded {
            return Ok(Some(traced));
        }
        first.get_or_insert(traced);
    }
    Ok(first)
}

/// Of a point that was traced before, seen or hidden, in a time that does not grow with the mesh.
/// `None` if there is no such triangle any more, or the point is behind the eye.
pub fn trace_spot(side: &Side, lens: &Lens, spot: Spot, floats: Floats) -> Result<Option<PointTrace>> {
    let pipeline = recording(side, lens, floats)?;
    if spot.piece >= pipeline.pieces.len() || spot.triangle >= pipeline.triangle_count(spot.piece) {
        return Ok(None);
    }
    let mut batch = Batch::new(&pipeline, spot.piece, 1);
    let corners = batch.place(spot.triangle)?;
    let Some(pixel) = corners.project(spot.weights) else { return Ok(None) };
    Ok(Some(PointTrace { spot, ..follow(batch, spot.triangle, &corners.face(), pixel)? }))
}

fn follow(mut batch: Batch, triangle: u32, face: &Face, pixel: Vec2) -> Result<PointTrace> {
    let Batch { pipeline, piece, .. } = batch;
    let height = pipeline.lens.size.y;
    let step = (pixel.floor().as_ivec2().as_uvec2() ^ UVec2::new(0, height)) & 1;
    let lane = LANES.iter().position(|&it| it == step).unwrap_or(0);
    batch.quads.push(face.quad(triangle, pixel - step.as_vec2(), height));
    batch.shade(lane..lane + 1)?;
    let Batch { vertex, fragment, quads, .. } = &batch;
    let here = fragment.undefined().iter().filter(|it| it.lanes[lane]);
    let reaches = |it: &Undefined| (it.clone(), fragment.color_doubts(lane).includes(it.mark));
    let mut placed = pipeline.positions(piece, vertex, 3);
    let corners = Corners([(); 3].map(|()| placed.next().unwrap_or_default()));
    Ok(PointTrace {
        corners: Vec3::AXES.map(|weights| corners.project(weights)),
        spot: Spot { piece, triangle, weights: quads[0].weights[lane] },
        pixel,
        color: fragment.color(lane),
        is_discarded: fragment.is_discarded(lane),
        undefined: vertex.undefined().iter().chain(here).map(reaches).collect(),
        pair: pipeline.supply(piece).pair.clone(),
        is_users: pipeline.side.shader.each_ref().map(Option::is_some),
        traces: [vertex.trace().clone(), fragment.trace().clone()],
        lane,
    })
}
