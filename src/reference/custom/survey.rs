//! Runs over the whole picture, a little at a time, so that no frame waits for one.

use super::batch::Batch;
use super::canvas::Fragment;
use super::layer::{Layer, Tile};
use super::paint::{Paint, Scale};
use super::pipeline::{special, Floats, Pipeline, Programs};
use super::supply::Supply;
use crate::color::to_bytes;
use crate::error::Result;
use crate::glsl::run::{Cause, Doubts, Machine, Options, Record, Undefined};
use crate::glsl::{Shader, Span, Special, Stage};
use crate::reference::bands::{blank, BAND};
use crate::stage::{Lens, Side};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use std::sync::Arc;

/// The stripes that mark a pixel whose colour or painted value is undefined.
pub const UNDEFINED_COLORS: [[u8; 4]; 2] = [[255, 0, 255, 255], [40, 0, 40, 255]];
/// The stripes where a painted value was not computed.
const ABSENT_COLORS: [[u8; 4]; 2] = [[34, 44, 70, 255], [22, 28, 46, 255]];
/// Operations times lanes in one step: a millisecond or two.
const STEP: usize = 3_000_000;
/// The longer side of the first, small picture from which a painted value gets its scale.
const SKETCH: u32 = 64;

/// A place with an undefined result, somewhere in the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub cause: Cause,
    pub stage: Stage,
    pub span: Span,
    pub line: usize,
    pub code: String,
    /// Whether it reaches the colour of a pixel, or the position of a vertex.
    pub shows: bool,
    /// The nearest to the middle of the frame of those that it spoils, or else of those where it arose.
    pub pixel: Option<Vec2>,
    /// How far that is from the middle.
    remoteness: f32,
}

enum Job {
    Colors,
    Undefined,
    /// Gathers numbers from a small picture, and then begins the one through `lens`.
    Sketch {
        paint: Paint,
        numbers: Vec<f32>,
        lens: Lens,
    },
    Paint(Paint, Scale),
}

pub struct Survey {
    job: Job,
    floats: Floats,
    layer: Layer,
    /// The next tile's column and band.
    next: (u32, u32),
    picture: RgbaImage,
    work_on_pixels: usize,
    /// The most work that the pixels of a tile have taken, each.
    dearest_pixel: Option<usize>,
    findings: Vec<Finding>,
}

impl Survey {
    /// The shader's own picture, over the scene's background.
    pub fn colors(side: &Side, lens: &Lens, floats: Floats) -> Result<Self> {
        Self::new(side, lens, floats, Job::Colors)
    }

    /// Stripes where the colour is undefined, and clear pixels elsewhere; and the `findings`.
    pub fn undefined(side: &Side, lens: &Lens, floats: Floats) -> Result<Self> {
        Self::new(side, lens, floats, Job::Undefined)
    }

    /// The object painted with one value, over the scene's background.
    pub fn paint(side: &Side, lens: &Lens, floats: Floats, paint: Paint) -> Result<Self> {
        let shrink = (SKETCH as f32 / lens.size.max_element() as f32).min(1.0);
        Self::new(side, &lens.scaled(shrink), floats, Job::Sketch { paint, numbers: Vec::new(), lens: *lens })
    }

    /// As `paint`, on a scale that is known already.
    pub fn paint_on(scale: Scale, side: &Side, lens: &Lens, floats: Floats, paint: Paint) -> Result<Self> {
        Self::new(side, lens, floats, Job::Paint(paint, scale))
    }

    fn new(side: &Side, lens: &Lens, floats: Floats, job: Job) -> Result<Self> {
        let mut options =
            floats.options(Options { check: matches!(job, Job::Undefined), ..Options::default() });
        if let Job::Sketch { paint, .. } | Job::Paint(paint, _) = &job {
            options[paint.stage as usize].record = Record::Only(paint.subject);
        }
        let layer = Layer::new(Pipeline::new(side, lens, options)?, options[0], 0..lens.size.x);
        let picture = blank(lens.size)?;
        Ok(Self {
            job,
            floats,
            layer,
            next: (0, 0),
            picture,
            work_on_pixels: 0,
            dearest_pixel: None,
            findings: Vec::new(),
        })
    }

    /// Clear where it has not yet come, and of no use until `rows` is above zero.
    pub fn picture(&self) -> &RgbaImage {
        &self.picture
    }

    /// How many of the picture's rows are finished, from the top.
    pub fn rows(&self) -> u32 {
        match self.job {
            Job::Sketch { .. } => 0,
            _ => (self.next.1 * BAND).min(self.picture.height()),
        }
    }

    pub fn is_done(&self) -> bool {
        self.rows() == self.picture.height()
    }

    /// How many steps the pixels have taken so far. A larger picture takes more in proportion.
    pub fn steps_on_pixels(&self) -> f32 {
        self.work_on_pixels as f32 / STEP as f32
    }

    /// Those found so far.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Of a painted value, once it is known.
    pub fn scale(&self) -> Option<Scale> {
        let Job::Paint(_, scale) = self.job else { return None };
        Some(scale)
    }

    /// Does a millisecond or two of the work, and says whether any is left. Fails on an endless loop.
    pub fn step(&mut self) -> Result<bool> {
        let mut work = 0usize;
        while work < STEP && !self.is_done() {
            work =
                work.saturating_add(if self.layer.is_ready() { self.draw_tile()? } else { self.prepare()? });
        }
        Ok(!self.is_done())
    }

    /// Does all that is left at once.
    pub fn finish(mut self) -> Result<Self> {
        while self.step()? {}
        Ok(self)
    }

    fn prepare(&mut self) -> Result<usize> {
        self.layer.prepare(STEP / 2, &mut |shader, machine, lanes| {
            let position = special(shader, Special::Position);
            for lane in (0..lanes).take_while(|_| !machine.undefined().is_empty()) {
                let parts =
                    position.iter().flat_map(|&it| (0..4).map(move |part| machine.doubts(it, part, lane)));
                note(
                    &mut self.findings,
                    (shader, machine),
                    &[lane],
                    parts.fold(Doubts::NONE, |all, it| all | it),
                    None,
                );
            }
        })
    }

    /// As many columns as take about one step, if the object fills them.
    fn tile_width(&self) -> u32 {
        let cost = |(supply, programs): &(Supply, Arc<Programs>)| {
            let Programs { vertex, fragment, .. } = &**programs;
            // Until some have run, its loops may all go on to their limit. Their masks take most of the work.
            let worst =
                if fragment.has_loops() { 4 * supply.pair.cost.work.min(STEP as u64) as usize } else { 0 };
            let per_pixel = self.dearest_pixel.unwrap_or(worst).max(fragment.operations());
            per_pixel + vertex.operations() * if vertex.has_loops() { 32 } else { 1 }
        };
        let most = self.layer.pipeline.pieces.iter().map(cost).max();
        (STEP / BAND as usize / (most.unwrap_or(0) + 100)).max(2) as u32 & !1
    }

    fn draw_tile(&mut self) -> Result<usize> {
        let ((left, band), width) = (self.next, self.picture.width());
        let tile = Tile {
            band: band as usize,
            columns: left..width.min(left + self.tile_width()),
            offset: Vec2::ZERO,
        };
        let all: &mut [[u8; 4]] = bytemuck::cast_slice_mut(&mut self.picture);
        let pixels = all.chunks_mut((BAND * width) as usize).nth(band as usize).unwrap_or_default();
        if left == 0 && !matches!(self.job, Job::Undefined) {
            pixels.fill(to_bytes(self.layer.pipeline.side.scene.background));
        }
        let place =
            |it: &Fragment| UVec2::new(it.pixel as u32 % width, it.pixel as u32 / width + band * BAND);
        let Lens { frame_corner, frame_size, .. } = self.layer.pipeline.lens;
        let middle = frame_corner + frame_size / 2.0;
        let mut show = |batch: &Batch, shown: &[Fragment]| match &mut self.job {
            Job::Colors => shown.iter().for_each(|it| pixels[it.pixel] = it.color(batch)),
            Job::Undefined => {
                for it in shown {
                    let (doubts, pixel) = (batch.fragment.color_doubts(it.lane), place(it).as_vec2() + 0.5);
                    let at = Some((pixel, pixel.distance(middle)));
                    pixels[it.pixel] =
                        if doubts.any() { stripe(UNDEFINED_COLORS, place(it)) } else { [0; 4] };
                    note(
                        &mut self.findings,
                        batch.stage(Stage::Vertex),
                        &batch.sources(it.lane).0,
                        doubts,
                        at,
                    );
                    note(&mut self.findings, batch.stage(Stage::Fragment), &[it.lane], doubts, at);
                }
            }
            Job::Sketch { paint, numbers, .. } => {
                for (value, components) in paint.values(batch, shown).into_iter().flatten() {
                    numbers.extend(value.to_array().into_iter().take(components));
                }
            }
            Job::Paint(paint, scale) => {
                for (it, value) in shown.iter().zip(paint.values(batch, shown)) {
                    pixels[it.pixel] = match value {
                        Some((value, components)) if value.is_finite() => scale.color(value, components),
                        Some(_) => stripe(UNDEFINED_COLORS, place(it)),
                        None => stripe(ABSENT_COLORS, place(it)),
                    };
                }
            }
        };
        let mut lanes = 0;
        let work = self.layer.shade(&tile, &mut |batch, shown| {
            lanes += 4 * batch.quads.len();
            self.dearest_pixel = self.dearest_pixel.max(Some(batch.fragment.work() / lanes));
            show(batch, shown);
        })?;
        self.next = if tile.columns.end < width { (tile.columns.end, band) } else { (0, band + 1) };
        if let Job::Sketch { paint, numbers, lens } = &mut self.job {
            if self.next.1 * BAND >= self.picture.height() {
                let job = Job::Paint(paint.clone(), Scale::fitting(std::mem::take(numbers)));
                *self = Self::new(&self.layer.pipeline.side, lens, self.floats, job)?;
                return Ok(work);
            }
        }
        // Following doubts takes twice as long as the arithmetic.
        let work = work.saturating_mul(if matches!(self.job, Job::Undefined) { 3 } else { 1 })
            + tile.columns.len() * BAND as usize * 10;
        self.work_on_pixels = self.work_on_pixels.saturating_add(work);
        Ok(work)
    }
}

fn stripe(colors: [[u8; 4]; 2], place: UVec2) -> [u8; 4] {
    colors[usize::from(place.element_sum() % 8 >= 5)]
}

/// Adds what a machine found in some lanes, of which the `shown` doubts reach the screen.
fn note(
    findings: &mut Vec<Finding>,
    (shader, machine): (&Shader, &Machine),
    lanes: &[usize],
    shown: Doubts,
    at: Option<(Vec2, f32)>,
) {
    let (pixel, remoteness) = (at.map(|at| at.0), at.map_or(f32::INFINITY, |at| at.1));
    for found in machine.undefined().iter().filter(|found| lanes.iter().any(|&lane| found.lanes[lane])) {
        let (&Undefined { cause, stage, span, .. }, shows) = (found, shown.includes(found.mark));
        match findings.iter_mut().find(|it| (it.cause, it.stage, it.span) == (cause, stage, span)) {
            Some(old) if (shows, -remoteness) > (old.shows, -old.remoteness) => {
                (old.shows, old.pixel, old.remoteness) = (shows, pixel, remoteness);
            }
            Some(_) => {}
            None => {
                let (line, code) = (shader.source.line(span), shader.source.slice(span).into());
                findings.push(Finding { cause, stage, span, line, code, shows, pixel, remoteness });
            }
        }
    }
}
