//! How far a picture is from the reference on average, over many spots.

use super::spots::Spot;
use super::tolerance::Tolerance;
use glam::{IVec3, IVec4};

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
