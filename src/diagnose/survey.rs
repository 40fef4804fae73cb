//! One picture against one side of a scene: which explanations fit it?

use super::cause::Cause;
use super::spots::{levels, Painter, Spot};
use super::verdict::Finding;
use crate::assets::Assets;
use crate::error::Result;
use crate::stage::Stage;
use glam::{IVec2, IVec3, UVec2, Vec2, Vec3};
use image::RgbaImage;
use std::ops::Range;

/// Fewer pixels of the object than this say nothing about its lighting.
const FEWEST_SPOTS: usize = 100;
pub const OUT_OF_SIGHT: &str = "Too little of the object is in sight to judge its lighting.";
/// One explanation beats another when it fits this many more spots.
const MARGIN: usize = 8;
/// A spot whose levels span more than this holds an edge or a fine texture.
const ROUGH: i32 = 16;

/// How far a right picture may be from the reference.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub levels: i32,
    /// In pixels: how far a colour may have spread.
    pub reach: f32,
    /// The share of the object's spots that may be off all the same.
    pub strays: f32,
}

impl Tolerance {
    /// Rounding, half floats and antialiasing.
    pub const CLEAN: Self = Self { levels: 4, reach: 0.5, strays: 0.0005 };

    /// For a picture whose smooth parts jump by `grain` levels between pixels, as in a JPEG file.
    pub fn noisy(grain: i32) -> Self {
        Self { levels: Self::CLEAN.levels + (3 * grain / 2).min(10), reach: 2.0, strays: 0.01 }
    }

    fn rejects(&self, color: IVec3, [low, high]: [IVec3; 2]) -> bool {
        // Five taps can miss a peak between them, and the more so the steeper the slope.
        let slack = self.levels + (high - low) / 4;
        color.cmplt(low - slack).any() || color.cmpgt(high + slack).any()
    }
}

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

struct Sample {
    spot: Spot,
    seen: IVec3,
    expected: IVec3,
    span: [IVec3; 2],
}

impl Sample {
    fn width(&self) -> i32 {
        (self.span[1] - self.span[0]).max_element()
    }
}

pub struct Survey<'a> {
    stage: &'a Stage,
    subject: &'a Subject<'a>,
    tolerance: Tolerance,
    samples: Vec<Sample>,
}

impl<'a> Survey<'a> {
    /// `stage` has one side, which is right.
    pub fn new(stage: &'a Stage, subject: &'a Subject, tolerance: Tolerance) -> Self {
        let painter = Painter::new(&stage.left, subject.size(), tolerance.reach);
        let sample = |spot: Spot| {
            let (pixel, expected) = (subject.pixel(spot.pixel.as_ivec2()), painter.centre(&spot));
            let span = painter.span(&spot, expected);
            // Alpha is no part of the lighting, but a background may be left transparent.
            let is_blank = pixel[3] < u8::MAX && spot.touches_background();
            Sample { seen: if is_blank { expected } else { levels(pixel) }, expected, span, spot }
        };
        let samples = painter.spots(&subject.columns, subject.budget).into_iter().map(sample).collect();
        Self { stage, subject, tolerance, samples }
    }

    fn on_object(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| sample.spot.is_on_object())
    }

    fn misfits(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| self.tolerance.rejects(sample.seen, sample.span))
    }

    /// How much the picture jumps between neighbours where the reference is smooth, in levels.
    pub fn grain(&self) -> i32 {
        let mut counts = [0; 256];
        for Sample { spot, seen, .. } in
            self.on_object().filter(|sample| sample.width() <= Tolerance::CLEAN.levels)
        {
            let beside = |step| levels(self.subject.pixel(spot.pixel.as_ivec2() + step));
            let around: IVec3 =
                [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().map(beside).sum();
            counts[((4 * seen - around).abs().max_element() as usize + 2) / 4] += 1;
        }
        // The level that a tenth of them reach: the edges in a clean picture are rarer.
        let mut left = counts.iter().sum::<i32>() / 10;
        let reached = counts.iter().rposition(|count| {
            left -= count;
            left < 0
        });
        reached.unwrap_or(0) as i32
    }

    pub fn finding(&self, assets: &mut Assets) -> Result<Finding> {
        let side = &self.stage.left;
        let covered = self.on_object().count();
        if covered < FEWEST_SPOTS {
            return Ok(Finding::nothing_fits(OUT_OF_SIGHT));
        }
        let rough = self.samples.iter().filter(|sample| sample.width() > ROUGH).count();
        let allowed = MARGIN + rough / 50 + (covered as f32 * self.tolerance.strays) as usize;
        let as_is = self.misfits().count();

        let (mut scores, mut hidden) = (Vec::new(), Vec::new());
        for cause in Cause::suspects(side) {
            let (mut misfits, mut signs) = (as_is, 0);
            if cause.acts_on(side) {
                let wrong = Stage::new(&cause.applied_to(&side.scene), assets, Some(self.stage))?;
                (misfits, signs) = self.try_out(&wrong, 2 * allowed + MARGIN);
            }
            if let (Cause::Mistake(mistake), true) = (&cause, signs < 2 * MARGIN) {
                hidden.push(*mistake);
            }
            scores.push((cause, misfits));
        }

        // Strays count against every explanation alike, so each is measured from the best.
        let best = scores.iter().map(|(_, misfits)| *misfits).fold(as_is, usize::min);
        let fits = |misfits: usize| best <= allowed && misfits < 2 * best + MARGIN;
        scores.retain(|(_, misfits)| fits(*misfits));
        Ok(Finding {
            is_right: fits(as_is),
            causes: scores.into_iter().map(|(cause, _)| cause).collect(),
            hidden,
            difference: self.difference(),
        })
    }

    /// How many spots of the picture do not fit `wrong`, and at how many `wrong` would not pass for right.
    /// Neither is counted beyond `enough`.
    fn try_out(&self, wrong: &Stage, enough: usize) -> (usize, usize) {
        let Self { tolerance, .. } = self;
        let painter = Painter::new(&wrong.left, self.subject.size(), tolerance.reach);
        let (mut misfits, mut signs) = (0, 0);
        for Sample { spot, seen, span, .. } in &self.samples {
            let centre = painter.centre(spot);
            signs += usize::from(tolerance.rejects(centre, *span));
            if misfits < enough && tolerance.rejects(*seen, [centre; 2]) {
                misfits += usize::from(tolerance.rejects(*seen, painter.span(spot, centre)));
            }
            if misfits >= enough && signs >= 2 * MARGIN {
                break;
            }
        }
        (misfits, signs)
    }

    /// Where and how the picture differs from the reference, in words.
    fn difference(&self) -> String {
        let error = |sample: &Sample| sample.seen - sample.expected;
        let on_object = Vec::from_iter(self.misfits().filter(|sample| sample.spot.is_on_object()));
        let outside = Vec::from_iter(self.misfits().filter(|sample| !sample.spot.is_on_object()));
        let covered = self.on_object().count();
        let only_background = outside.len() > MARGIN && on_object.len() <= MARGIN + covered / 100;
        let wrong = if only_background { &outside } else { &on_object };
        let Some(worst) = wrong.iter().max_by_key(|sample| error(sample).abs().max_element()) else {
            return String::new();
        };
        let [seen, expected] = [worst.seen, worst.expected].map(|c| format!("({}, {}, {})", c.x, c.y, c.z));
        let UVec2 { x, y } = worst.spot.pixel;
        let example = format!(
            "Pixel {x},{y} of {}×{} is {seen} and should be {expected}.",
            self.subject.size().x,
            self.subject.size().y
        );
        if only_background {
            return format!("The object is lit rightly, but the background differs. {example}");
        }

        let brighter = wrong.iter().filter(|sample| error(sample).element_sum() > 0).count();
        let how = match 10 * brighter / wrong.len() {
            0 => "too dark",
            9.. => "too bright",
            _ => "off",
        };
        let middle = |samples: &mut dyn Iterator<Item = &Sample>| {
            let sum: Vec3 = samples.map(|sample| sample.spot.pixel.as_vec2().extend(1.0)).sum();
            sum.truncate() / sum.z
        };
        let (whole, part) = (middle(&mut self.on_object()), middle(&mut wrong.iter().copied()));
        let radius =
            self.on_object().map(|sample| sample.spot.pixel.as_vec2().distance(whole)).fold(1.0, f32::max);
        let share = (100 * wrong.len()).div_ceil(covered);
        let framing = match outside.len() > MARGIN + covered / 100 {
            true => " Its outline or the background differs too: check the camera and the object.",
            false => "",
        };
        format!("{share}% of the object is {how}{}. {example}{framing}", direction((part - whole) / radius))
    }
}

fn direction(offset: Vec2) -> String {
    let word = |value: f32, [less, more]: [&'static str; 2]| {
        (value.abs() > 0.15).then_some(if value < 0.0 { less } else { more })
    };
    match (word(offset.y, ["top", "bottom"]), word(offset.x, ["left", "right"])) {
        (Some(row), Some(column)) => format!(", mostly at the {row} {column}"),
        (Some(only), None) | (None, Some(only)) => format!(", mostly at the {only}"),
        (None, None) => String::new(),
    }
}
