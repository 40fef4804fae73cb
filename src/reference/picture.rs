//! The CPU's picture of a stage.

use super::bands::{blank, BAND};
use super::custom::{self, Floats};
use super::lit;
use crate::error::{Error, Result};
use crate::stage::{Lens, Side, Stage, DIFFERENCE_GAIN};
use glam::Vec2;
use image::RgbaImage;
use std::ops::Range;
use std::sync::OnceLock;

/// The mean of `samples` passes, each shifted within the pixel. One pass samples the centres.
pub fn picture(stage: &Stage, lens: &Lens, samples: u32) -> Result<RgbaImage> {
    picture_in(None, stage, lens, samples)
}

/// With the user's shader in these floats, whatever the scene asks for.
pub fn picture_in(floats: Option<Floats>, stage: &Stage, lens: &Lens, samples: u32) -> Result<RgbaImage> {
    let width = lens.size.x;
    let divider = (stage.divider(lens) as u32).min(width);
    let columns = if stage.shows_difference() { [0..width, 0..width] } else { [0..divider, divider..width] };
    let layers = stage.sides().zip(columns).map(|(side, columns)| Layer::new(side, lens, columns, floats));
    let layers = layers.collect::<Result<Vec<_>>>()?;

    let (mut picture, failure) = (blank(lens.size)?, OnceLock::<Error>::new());
    crate::parallel::for_each_chunk(&mut picture, (4 * width * BAND) as usize, |band, levels| {
        let mut sums = vec![0u16; levels.len()];
        let mut pass = vec![[0; 4]; levels.len() / 4];
        for offset in Lens::sample_offsets(samples).take_while(|_| failure.get().is_none()) {
            if let Err(error) = draw(&layers, stage.shows_difference(), band, offset, &mut pass) {
                failure.get_or_init(|| error);
            }
            sums.iter_mut().zip(pass.as_flattened()).for_each(|(sum, &level)| *sum += u16::from(level));
        }
        let share = (samples as f32).recip();
        levels.iter_mut().zip(sums).for_each(|(level, sum)| *level = (f32::from(sum) * share + 0.5) as u8);
    });
    failure.into_inner().map_or(Ok(picture), Err)
}

fn draw(
    layers: &[Layer],
    as_difference: bool,
    band: usize,
    offset: Vec2,
    pixels: &mut [[u8; 4]],
) -> Result<()> {
    layers[0].draw(band, offset, pixels)?;
    let left = if as_difference { pixels.to_vec() } else { Vec::new() };
    layers[1..].iter().try_for_each(|right| right.draw(band, offset, pixels))?;
    pixels.iter_mut().zip(left).for_each(|(right, left)| *right = difference(left, *right));
    Ok(())
}

fn difference(left: [u8; 4], right: [u8; 4]) -> [u8; 4] {
    let gap = |channel: usize| (f32::from(left[channel].abs_diff(right[channel])) * DIFFERENCE_GAIN) as u8;
    [gap(0), gap(1), gap(2), u8::MAX]
}

/// One side, within some columns.
enum Layer<'a> {
    Lit(Box<lit::Layer<'a>>),
    Custom(Box<custom::Layer>),
}

impl<'a> Layer<'a> {
    fn new(side: &'a Side, lens: &Lens, columns: Range<u32>, floats: Option<Floats>) -> Result<Self> {
        if !side.has_custom_shader() {
            return Ok(Self::Lit(Box::new(lit::Layer::new(side, lens, columns))));
        }
        let floats = floats.unwrap_or(Floats::of(side));
        Ok(Self::Custom(Box::new(custom::Layer::ready(side, lens, columns, floats)?)))
    }

    fn draw(&self, band: usize, offset: Vec2, pixels: &mut [[u8; 4]]) -> Result<()> {
        match self {
            Self::Lit(layer) => layer.draw(band, offset, pixels),
            Self::Custom(layer) => layer.draw(band, offset, pixels)?,
        }
        Ok(())
    }
}
