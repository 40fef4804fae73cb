//! The line at which half floats and full precision part.

use super::pipeline::Floats;
use super::trace::{trace, trace_spot, PointTrace};
use crate::color::levels_apart;
use crate::error::Result;
use crate::glsl::run::{Event, Subject};
use crate::glsl::{Span, Stage};
use crate::stage::{Lens, Side};
use glam::{UVec2, Vec2};
use image::{Pixel, RgbaImage};

/// Pictures that are no more levels apart than this look the same.
const UNSEEN: u8 = 3;

/// The first value that half floats spoil enough to account for the pixel.
#[derive(Clone, Debug, PartialEq)]
pub struct Parting {
    pub stage: Stage,
    pub line: usize,
    pub span: Span,
    pub code: String,
    pub full: Vec<f32>,
    pub half: Vec<f32>,
    pub pixel: Vec2,
    /// How far apart the two colours are there, in levels of 255.
    pub levels: u8,
}

/// Looks where two pictures of a side through `lens`, in `Floats::Full` and in `floats`, differ most.
/// `None` if they look the same.
pub fn parting(
    side: &Side,
    lens: &Lens,
    floats: Floats,
    pictures: [&RgbaImage; 2],
) -> Result<Option<Parting>> {
    let Some(pixel) = worst_pixel(pictures) else { return Ok(None) };
    let pixel = pixel.as_vec2() + 0.5;
    // Where half floats move the surface, only one of the two may have something at the pixel.
    let found = trace(side, lens, pixel, Floats::Full)?
        .map_or_else(|| trace(side, lens, pixel, floats), |it| Ok(Some(it)))?;
    let Some(spot) = found.map(|traced| traced.spot) else { return Ok(None) };
    let (full, half) = (trace_spot(side, lens, spot, Floats::Full)?, trace_spot(side, lens, spot, floats)?);
    Ok(full.zip(half).and_then(|(full, half)| Parting::between(&full, &half)))
}

/// A pixel counts only as far as its neighbours to the right and below differ too: any edge may move by one.
pub fn worst_pixel([full, half]: [&RgbaImage; 2]) -> Option<UVec2> {
    let gap = |x: u32, y: u32| levels_apart(full.get_pixel(x, y).to_rgb().0, half.get_pixel(x, y).to_rgb().0);
    let mut worst = (UNSEEN, None);
    for (x, y) in (1..full.height()).flat_map(|y| (1..full.width()).map(move |x| (x - 1, y - 1))) {
        if gap(x, y) > worst.0 {
            let least = gap(x, y).min(gap(x + 1, y)).min(gap(x, y + 1));
            worst = if least > worst.0 { (least, Some(UVec2::new(x, y))) } else { worst };
        }
    }
    worst.1
}

impl Parting {
    /// Of two traces of one spot. `None` if nothing in the user's stages differs visibly.
    pub fn between(full: &PointTrace, half: &PointTrace) -> Option<Self> {
        let gap = (full.shown_color() - half.shown_color()).abs();
        let gap = if full.is_discarded == half.is_discarded { gap.max_element() } else { 1.0 };
        // Rounding by itself is off by a two-thousandth, which is no one line's doing.
        let enough = (gap / 2.0).clamp(0.004, 0.02);
        [Stage::Vertex, Stage::Fragment].into_iter().filter(|&stage| full.is_users(stage)).find_map(|stage| {
            let shader = full.shader(stage);
            let pairs =
                full.events(stage).zip(half.events(stage)).take_while(|(a, b)| a.subject == b.subject);
            let values = |(a, b): (Event, Event)| (a.subject, full.value(stage, &a), half.value(stage, &b));
            let (subject, a, b) = pairs.map(values).find(|(_, a, b)| is_spoilt(a, b, enough))?;
            let span = match subject {
                Subject::Expr(it) | Subject::Written(it) => shader[it].span,
                Subject::Variable(it) => shader[it].span,
                Subject::Statement(it) => shader[it].span,
            };
            let (line, code) = (shader.source.line(span), shader.source.slice(span).into());
            let levels = (gap * 255.0).round() as u8;
            Some(Self { stage, line, span, code, full: a, half: b, pixel: full.pixel, levels })
        })
    }
}

/// Large values are judged by their size, and small ones as colours are.
fn is_spoilt(full: &[f32], half: &[f32], enough: f32) -> bool {
    let size = full.iter().fold(1.0, |most: f32, number| most.max(number.abs()));
    full.iter().zip(half).any(|(a, b)| a.is_finite() != b.is_finite() || (a - b).abs() > enough * size)
}
