//! How far a right picture may be from the reference: at one spot, and on average over many.

use super::spots::Spot;
use glam::{IVec3, IVec4};

#[derive(Clone, Copy)]
pub struct Tolerance {
    pub levels: i32,
    /// In pixels: how far a colour may have spread.
    pub reach: f32,
    pub multisampled: bool,
    /// The share of the spots at an edge that may be off all the same.
    pub strays: f32,
    /// JPEG keeps hue at half the resolution, so only brightness holds at a single spot.
    brightness_only: bool,
}

impl Tolerance {
    /// Rounding, half floats and antialiasing.
    pub const CLEAN: Self =
        Self { levels: 4, reach: 0.5, multisampled: true, strays: 0.004, brightness_only: false };
    /// One sample a pixel, though the shader may smooth its own edges, and in half floats unevenly.
    pub const LIVE: Self = Self { reach: 0.8, multisampled: false, strays: 0.01, ..Self::CLEAN };

    /// For a picture with noise of about `grain` levels.
    pub fn noisy(grain: i32) -> Self {
        Self {
            levels: Self::CLEAN.levels + grain.min(10),
            reach: 1.0,
            strays: 0.08,
            brightness_only: true,
            ..Self::CLEAN
        }
    }

    /// `span` is the lowest and the highest levels within the spot.
    pub fn rejects(&self, color: IVec3, [low, high]: [IVec3; 2]) -> bool {
        let brightness = |color: IVec3| IVec3::splat(color.dot(IVec3::new(77, 150, 29)) / 256);
        let [color, low, high] =
            [color, low, high].map(|c| if self.brightness_only { brightness(c) } else { c });
        // The taps can miss a peak between them, and the more so the steeper the slope.
        let slack = self.levels + (high - low) / 8;
        color.cmplt(low - slack).any() || color.cmpgt(high + slack).any()
    }
}

/// The error summed over each tile, and in `w` the spots summed. On a fine texture one spot may be almost
/// any colour, but antialiasing and noise leave the mean where it was.
#[derive(Default)]
pub struct Drift(Vec<IVec4>);

impl Drift {
    /// So that one edge cannot carry a tile.
    const MOST_ERROR: IVec3 = IVec3::splat(16);

    pub fn add(&mut self, spot: &Spot, error: IVec3) {
        if !spot.touches_background() {
            self.0.resize(self.0.len().max(spot.tile + 1), IVec4::ZERO);
            self.0[spot.tile] += error.clamp(-Self::MOST_ERROR, Self::MOST_ERROR).extend(1);
        }
    }

    /// A tile whose mean is off counts as a quarter of its spots.
    pub fn misfits(&self) -> usize {
        let is_off = |sum: &&IVec4| {
            // Errors of chance add up as the root of their number.
            let chance = 2 * Self::MOST_ERROR.x * sum.w.isqrt();
            sum.truncate().abs().max_element() > Tolerance::CLEAN.levels * sum.w + chance
        };
        self.0.iter().filter(is_off).map(|sum| sum.w as usize / 4).sum()
    }
}
