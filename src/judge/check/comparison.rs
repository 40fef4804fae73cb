//! A whole picture from the GPU against the reference's.

use crate::stage::DIFFERENCE_GAIN;
use glam::{IVec2, IVec4, UVec2};
use image::{Rgba, RgbaImage};

/// The difference picture has one pixel for each square of this side.
const SHRINK: u32 = 2;

pub struct Comparison {
    /// Pixels that are more than the tolerance off.
    pub wrong: usize,
    /// The most that a pixel is off, in levels of 255.
    pub worst: u8,
    /// Red where a pixel is wrong; elsewhere the difference, brightened, over a ghost of the picture.
    pub difference: RgbaImage,
}

impl Comparison {
    pub fn new(drawn: &RgbaImage, reference: &RgbaImage, tolerance: u8) -> Self {
        let (width, height) = reference.dimensions();
        let difference = RgbaImage::new(width.div_ceil(SHRINK), height.div_ceil(SHRINK));
        let mut result = Self { wrong: 0, worst: 0, difference };
        for (x, y, pixel) in drawn.enumerate_pixels() {
            let error = error(levels(pixel), reference, UVec2::new(x, y).as_ivec2(), tolerance);
            result.worst = result.worst.max(error);
            result.wrong += usize::from(error > tolerance);
            let grey = (f32::from(error) * DIFFERENCE_GAIN) as u8;
            let grey = grey.saturating_add(reference.get_pixel(x, y)[1] / 3).min(u8::MAX - 1);
            let shown = if error > tolerance { [255, 60, 40, 255] } else { [grey, grey, grey, 255] };
            let kept = &mut result.difference.get_pixel_mut(x / SHRINK, y / SHRINK).0;
            *kept = shown.max(*kept);
        }
        result
    }
}

/// Two right rasterisers may put an edge a pixel apart, so there anything between its two sides is right.
fn error(drawn: IVec4, reference: &RgbaImage, at: IVec2, tolerance: u8) -> u8 {
    let last = UVec2::from(reference.dimensions()).as_ivec2() - 1;
    let beside = |step: IVec2| {
        let UVec2 { x, y } = (at + step).clamp(IVec2::ZERO, last).as_uvec2();
        levels(reference.get_pixel(x, y))
    };
    let expected = beside(IVec2::ZERO);
    if drawn == expected {
        return 0;
    }
    let pairs = [IVec2::X, IVec2::Y, IVec2::ONE, IVec2::new(1, -1)].map(|step| [beside(step), beside(-step)]);
    // A slope, however steep, is no edge.
    let is_edge = pairs.iter().any(|[a, b]| (a + b - 2 * expected).abs().max_element() > tolerance.into());
    let sides = if is_edge { pairs.as_flattened() } else { &[] };
    let (low, high) =
        sides.iter().fold((expected, expected), |(low, high), &side| (low.min(side), high.max(side)));
    (drawn - drawn.clamp(low, high)).abs().max_element() as u8
}

fn levels(pixel: &Rgba<u8>) -> IVec4 {
    IVec4::from_array(pixel.0.map(i32::from))
}
