//! How far a right picture may be from the reference at one spot.

use glam::IVec3;

/// One explanation beats another when it fits this many more spots.
pub const MARGIN: usize = 8;

#[derive(Clone, Copy)]
pub struct Tolerance {
    pub levels: i32,
    /// In pixels: how far a colour may have spread.
    pub reach: f32,
    /// The share of the spots at an edge that may be off all the same.
    pub strays: f32,
    /// JPEG keeps hue at half the resolution, so only brightness holds at a single spot.
    brightness_only: bool,
}

impl Tolerance {
    /// Rounding, half floats and antialiasing.
    pub const CLEAN: Self = Self { levels: 4, reach: 0.5, strays: 0.004, brightness_only: false };

    /// For a picture with noise of about `grain` levels.
    pub fn noisy(grain: i32) -> Self {
        Self { levels: Self::CLEAN.levels + grain.min(10), reach: 1.0, strays: 0.08, brightness_only: true }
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
