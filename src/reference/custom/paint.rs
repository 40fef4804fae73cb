//! One of the shader's values as the object's colour.

use super::batch::Batch;
use super::canvas::Fragment;
use super::trace::blended;
use crate::color::to_bytes;
use crate::glsl::run::{Event, Pass, Subject};
use crate::glsl::Stage;
use glam::Vec3;

/// Which value to paint with.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    /// One of the user's own.
    pub stage: Stage,
    pub subject: Subject,
    /// The loop passes and calls in which to take it. `None` takes the last value that it has.
    pub passes: Option<Vec<Pass>>,
}

impl Paint {
    /// The first three numbers in each fragment, or `None` where it did not run. One number makes a grey.
    pub(super) fn values(&self, batch: &Batch, shown: &[Fragment]) -> Vec<Option<(Vec3, usize)>> {
        let machine = batch.stage(self.stage).1;
        let is_wanted = |event: &Event| self.passes.as_ref().is_none_or(|it| *it == event.passes());
        let events = Vec::from_iter(machine.trace().events().rev().filter(is_wanted));
        let value = |fragment: &Fragment| {
            let (corners, weights) = batch.sources(fragment.lane);
            let (lanes, weights) =
                if self.stage == Stage::Vertex { (corners, weights) } else { ([fragment.lane; 3], Vec3::X) };
            let event = events.iter().find(|event| lanes.iter().any(|&lane| event.ran(lane)))?;
            let mut value = Vec3::ZERO;
            blended(event, lanes, weights)
                .take(3)
                .enumerate()
                .for_each(|(index, number)| value[index] = number);
            Some((if event.components() == 1 { Vec3::splat(value.x) } else { value }, event.components()))
        };
        shown.iter().map(value).collect()
    }
}

/// The numbers that are painted black and white.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub low: f32,
    pub high: f32,
}

impl Scale {
    /// 0 to 1 for colours and clamped cosines, −1 to 1 for directions, and otherwise round numbers.
    pub fn fitting(mut numbers: Vec<f32>) -> Self {
        numbers.retain(|number| number.is_finite());
        // A few wild values, as beside a division by nearly zero, must not flatten all the others.
        let (strays, last) = (numbers.len() / 200, numbers.len().saturating_sub(1));
        let mut nth =
            |n| if numbers.is_empty() { 0.0 } else { *numbers.select_nth_unstable_by(n, f32::total_cmp).1 };
        let (least, most) = (nth(strays), nth(last - strays));
        let size = least.abs().max(most.abs());
        let high = if size == 0.0 || (0.1..=1.001).contains(&size) { 1.0 } else { round_up(size) };
        if least < -1e-3 * high {
            return Self { low: -high, high };
        }
        // Values that lie close together, such as the distances to a far lamp, would all be one grey.
        if least > 1.0 && most - least > 1e-4 * most && most - least < 0.5 * most {
            let step = round_up((most - least) / 10.0);
            return Self { low: (least / step).floor() * step, high: (most / step).ceil() * step };
        }
        Self { low: 0.0, high }
    }

    /// A value of two numbers has no blue.
    pub fn color(&self, value: Vec3, components: usize) -> [u8; 4] {
        let color = (value - self.low) / (self.high - self.low);
        to_bytes(if components == 2 { color.with_z(0.0) } else { color })
    }
}

/// To 1, 2 or 5 times a power of ten.
fn round_up(size: f32) -> f32 {
    let unit = 10f64.powf(f64::from(size).log10().floor());
    let rounds = [1.0, 2.0, 5.0, 10.0].map(|times| (times * unit) as f32);
    rounds.into_iter().find(|&round| round >= size).unwrap_or(size)
}
