//! The window's size and density, and how large the controls are on it.

use egui::{Margin, Rect};
use glam::{UVec2, Vec2};

/// Points that hold every panel without scrolling.
const ROOMY: Vec2 = Vec2::new(1280.0, 760.0);

/// Given anew with every frame, so that no size or density can go stale.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub pixels: UVec2,
    pub pixels_per_point: f32,
    /// Points that a notch or a system bar covers.
    pub insets: Margin,
}

impl Screen {
    /// The controls grow with a large screen, which may be a projector's.
    pub fn magnification(&self) -> f32 {
        let fit = (self.pixels.as_vec2() / self.pixels_per_point / ROOMY).min_element();
        ((fit * 8.0).floor() / 8.0).clamp(1.0, 1.375)
    }

    /// Pixels in one of the controls' points, which are magnified.
    pub fn scale(&self) -> f32 {
        self.pixels_per_point * self.magnification()
    }

    /// In the controls' points.
    pub fn rect(&self) -> Rect {
        let points = self.pixels.as_vec2() / self.scale();
        Rect::from_min_size(egui::Pos2::ZERO, points.to_array().into())
    }
}
