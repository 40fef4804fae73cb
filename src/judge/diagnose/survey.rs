//! One picture against one side of a scene: which explanations fit it?

use super::cause::Cause;
use super::difference;
use super::drift::Drift;
use super::spots::{has_parallax, levels, Painter, Sample, Spot};
use super::tolerance::{Tolerance, MARGIN};
use super::verdict::Finding;
use crate::assets::Assets;
use crate::error::Result;
use crate::stage::{Stage, Textbook};
use glam::{IVec2, IVec3, UVec2};
use image::RgbaImage;
use std::ops::Range;

/// Fewer pixels of the object than this say nothing about its lighting.
const FEWEST_SPOTS: usize = 100;

/// A spot whose levels span more than this holds an edge or a fine texture.
const ROUGH: i32 = 16;

/// A picture, or the part of it that one side drew.
#[derive(Clone)]
pub struct Subject<'a> {
    pub picture: &'a RgbaImage,
    pub columns: Range<u32>,
    pub upside_down: bool,
    /// About how many pixels to look at.
    pub budget: u32,
}

impl Subject<'_> {
    fn size(&self) -> UVec2 {
        self.picture.dimensions().into()
    }

    fn pixel(&self, at: IVec2) -> [u8; 4] {
        let last = self.size() - 1;
        let UVec2 { x, y } = at.max(IVec2::ZERO).as_uvec2().min(last);
        self.picture.get_pixel(x, if self.upside_down { last.y - y } else { y }).0
    }
}

pub struct Survey<'a> {
    stage: &'a Stage,
    subject: &'a Subject<'a>,
    tolerance: Tolerance,
    textbook: Textbook,
    samples: Vec<Sample>,
}

impl<'a> Survey<'a> {
    /// `stage` has one side, which is right.
    pub fn new(stage: &'a Stage, subject: &'a Subject, tolerance: Tolerance, textbook: Textbook) -> Self {
        let mut side = stage.left.clone();
        side.light_as_in(textbook);
        let painter = Painter::new(&side, subject.size(), &tolerance);
        let sample = |spot: Spot| {
            let (pixel, expected) = (subject.pixel(spot.pixel.as_ivec2()), painter.centre(&spot));
            let span = painter.span(&spot, expected);
            // Alpha is no part of the lighting, but a background may be left transparent.
            let is_blank = pixel[3] < u8::MAX && spot.touches_background();
            Sample { seen: if is_blank { expected } else { levels(pixel) }, expected, span, spot }
        };
        let samples = painter.spots(&subject.columns, subject.budget).into_iter().map(sample).collect();
        Self { stage, subject, tolerance, textbook, samples }
    }

    pub fn as_in(&self, textbook: Textbook) -> Self {
        Self::new(self.stage, self.subject, self.tolerance, textbook)
    }

    /// Whether the two references differ by more than rounding.
    pub fn expects_other_than(&self, other: &Self) -> bool {
        let mut pairs = self.samples.iter().zip(&other.samples);
        pairs.any(|(ours, theirs)| (ours.expected - theirs.expected).abs().max_element() > 1)
    }

    fn on_object(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| sample.spot.is_on_object())
    }

    /// The picture's noise in levels, or `None` if it is clean.
    pub fn grain(&self) -> Option<i32> {
        let jump = |sample: &Sample| {
            let beside = |step| levels(self.subject.pixel(sample.spot.pixel.as_ivec2() + step));
            let around: IVec3 =
                [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().map(beside).sum();
            (4 * sample.seen - around).abs().max_element() / 4 - sample.width() / 2
        };
        // Dithering and noise are all over the parts that should be smooth. Edges are rarer.
        let smooth = self.on_object().filter(|sample| sample.width() <= Tolerance::CLEAN.levels);
        let speckle = reached_by(Vec::from_iter(smooth.map(jump)), 2);
        // JPEG leaves ripples in the background, which a renderer leaves exact.
        let empty = self.samples.iter().filter(|sample| sample.spot.is_empty());
        let plain = empty.clone().next().map_or(IVec3::ZERO, |sample| sample.seen);
        let ripples = empty.map(|sample| (sample.seen - plain).abs().max_element());
        let ripples = Vec::from_iter(ripples.filter(|error| (2..=ROUGH * 4).contains(error)));
        let ringing = if ripples.len() > 4 * MARGIN { reached_by(ripples, 5) } else { 0 };
        (speckle >= 3 || ringing >= 2).then_some(speckle.max(ringing))
    }

    pub fn finding(&self, assets: &mut Assets) -> Result<Finding> {
        let side = &self.stage.left;
        let covered = self.on_object().count();
        if covered < FEWEST_SPOTS {
            return Ok(Finding::out_of_sight());
        }
        let rough = self.samples.iter().filter(|sample| sample.width() > ROUGH).count();
        // Where parallax jumps, which mipmap is read depends on how the pixels were paired.
        let jumps = if has_parallax(side) { rough / 25 } else { 0 };
        let strays = MARGIN + jumps + (rough as f32 * self.tolerance.strays) as usize;
        let mut drift = Drift::default();
        self.on_object().for_each(|sample| drift.add(&sample.spot, sample.seen - sample.expected));
        let off = self.samples.iter().filter(|sample| self.tolerance.rejects(sample.seen, sample.span));
        let as_is = off.count() + drift.misfits();
        // A cause may bring edges of its own, which the reference has not.
        let allowed = strays + as_is / 200;

        let (mut scores, mut hidden) = (Vec::new(), Vec::new());
        for cause in Cause::suspects(side) {
            let (misfits, signs) = if cause.acts_on(side) {
                let mut wrong = Stage::new(&cause.applied_to(&side.scene), assets, Some(self.stage))?;
                wrong.left.light_as_in(self.textbook);
                self.try_out(&wrong, 2 * allowed + MARGIN)
            } else {
                (as_is, 0)
            };
            match cause {
                Cause::Mistake(mistake) if signs < 2 * MARGIN => hidden.push(mistake),
                _ => {}
            }
            scores.push((cause, misfits));
        }

        // Strays count against every explanation alike, so each is measured from the best.
        let best = scores.iter().map(|(_, misfits)| *misfits).fold(as_is, usize::min);
        let fits = |misfits: usize| best <= allowed && misfits < 2 * best + MARGIN;
        scores.retain(|(_, misfits)| fits(*misfits));
        Ok(Finding {
            is_right: fits(as_is),
            is_in_sight: true,
            causes: scores.into_iter().map(|(cause, _)| cause).collect(),
            hidden,
            difference: difference::describe(&self.samples, &self.tolerance, self.subject.size()),
        })
    }

    /// How many spots of the picture do not fit `wrong`, and at how many `wrong` would not pass for right.
    /// Neither is counted beyond `enough`.
    fn try_out(&self, wrong: &Stage, enough: usize) -> (usize, usize) {
        let tolerance = &self.tolerance;
        let painter = Painter::new(&wrong.left, self.subject.size(), tolerance);
        let (mut misfits, mut signs, mut drift) = (0, 0, Drift::default());
        for Sample { spot, seen, span, .. } in &self.samples {
            let centre = painter.centre(spot);
            drift.add(spot, seen - centre);
            signs += usize::from(tolerance.rejects(centre, *span));
            if misfits < enough && tolerance.rejects(*seen, [centre; 2]) {
                misfits += usize::from(tolerance.rejects(*seen, painter.span(spot, centre)));
            }
            if misfits >= enough && signs >= 2 * MARGIN {
                break;
            }
        }
        (misfits + drift.misfits(), signs)
    }
}

/// The level that one in `share` of these reach.
fn reached_by(levels: Vec<i32>, share: usize) -> i32 {
    let reach = |level: &i32| share * levels.iter().filter(|other| *other >= level).count() > levels.len();
    (1..=ROUGH).take_while(reach).last().unwrap_or(0)
}
