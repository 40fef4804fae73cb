//! A scene made ready to draw: its assets loaded and its matrices worked out. Both renderers start here.

mod backdrop;
mod casting;
mod draws;
mod lamp_view;
mod lens;
mod side;
mod variant;

pub use backdrop::Backdrop;
pub use draws::{Draw, Faces};
pub use lamp_view::LampView;
pub use lens::{Eye, Lens};
pub use side::Side;
pub use variant::{Cut, LightVariant, ShadowKind, Textbook, Variant};

use crate::assets::Assets;
use crate::error::Result;
use crate::scene::Scene;
use glam::Vec3;

/// The checker's odd cells.
pub const BRICK_RED: Vec3 = Vec3::new(0.678, 0.231, 0.129);
pub const WIRE_COLOR: Vec3 = Vec3::new(0.55, 0.7, 1.0);
/// The difference picture is this much brighter than the difference.
pub const DIFFERENCE_GAIN: f32 = 4.0;

#[derive(Clone)]
pub struct Stage {
    pub left: Side,
    pub right: Option<Side>,
}

impl Stage {
    /// Springs go on from where they are in `previous`.
    pub fn new(scene: &Scene, assets: &mut Assets, previous: Option<&Self>) -> Result<Self> {
        let left = Side::new(scene.left_side(), assets, previous.map(|stage| &stage.left))?;
        let before = previous.and_then(|stage| stage.right.as_ref()).unwrap_or(&left);
        let mut right =
            || Side::new(scene.right_side()?, assets, Some(before)).map_err(|error| error.within("compare"));
        let right = scene.is_split().then(&mut right).transpose()?;
        assets.trim(scene);
        Ok(Self { left, right })
    }

    /// A scene by itself, at time 0.
    pub fn of(scene: &Scene) -> Result<Self> {
        Self::new(scene, &mut Assets::default(), None)
    }

    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        std::iter::once(&self.left).chain(&self.right)
    }

    pub fn sides_mut(&mut self) -> impl Iterator<Item = &mut Side> {
        std::iter::once(&mut self.left).chain(&mut self.right)
    }

    pub fn advance(&mut self, seconds: f64) {
        for side in self.sides_mut() {
            side.time += seconds;
            side.move_springs(|swarm| swarm.advance(seconds));
        }
    }

    pub fn shows_difference(&self) -> bool {
        self.right.is_some() && self.left.scene.view.difference
    }

    /// The first column of pixels that the right side draws.
    pub fn divider(&self, lens: &Lens) -> f32 {
        match self.right {
            Some(_) => (lens.frame_corner.x + self.left.scene.view.divider * lens.frame_size.x).round(),
            None => f32::INFINITY,
        }
    }

    /// With no split, the left side is both.
    pub fn side(&self, on_right: bool) -> &Side {
        self.right.as_ref().filter(|_| on_right).unwrap_or(&self.left)
    }

    pub fn side_at(&self, lens: &Lens, x: f32) -> &Side {
        self.side(x >= self.divider(lens))
    }
}
