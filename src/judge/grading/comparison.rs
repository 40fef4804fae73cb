//! Two small pictures, pixel by pixel: whether they differ, how, and in which part of the lighting.

use super::grade::Flaw;
use super::trials::Part;
use glam::IVec3;

/// In levels: the rounding of two pictures.
const TOLERANCE: i32 = 3;
/// Pixels that may be further off, as one on the edge of a band or a cell is.
const STRAYS: usize = 2;

/// In levels, from 0 to 255; or what a part adds to them.
#[derive(Clone, Copy)]
pub struct Pixel {
    pub found: IVec3,
    pub expected: IVec3,
    /// How much darker and how much brighter another textbook's form may be here.
    pub slack: [i32; 2],
}

/// Which terms reach a pixel.
#[derive(Clone, Copy, PartialEq)]
pub enum Zone {
    Background,
    Unlit,
    Matt,
    Glossy,
}

impl Pixel {
    fn error(&self) -> IVec3 {
        self.found - self.expected
    }

    fn is_darker(&self) -> bool {
        -self.error().min_element() > TOLERANCE + self.slack[0]
    }

    fn is_brighter(&self) -> bool {
        self.error().max_element() > TOLERANCE + self.slack[1]
    }

    fn is_off(&self) -> bool {
        self.is_darker() || self.is_brighter()
    }
}

fn count(pixels: &[Pixel], is_it: impl Fn(&Pixel) -> bool) -> usize {
    pixels.iter().filter(|pixel| is_it(pixel)).count()
}

pub fn differ(pixels: &[Pixel]) -> bool {
    pixels_off(pixels) > STRAYS
}

/// By which the nearest of several answers is chosen.
pub fn pixels_off(pixels: &[Pixel]) -> usize {
    count(pixels, Pixel::is_off)
}

/// How these pixels of one part are wrong, if they are.
pub fn flaw(part: Part, pixels: &[Pixel]) -> Option<Flaw> {
    let (brighter, darker) = (count(pixels, Pixel::is_brighter), count(pixels, Pixel::is_darker));
    let dim = pixels.iter().map(|pixel| pixel.expected.max_element()).max()? / 3;
    let is_darker_in_the_light = |pixel: &Pixel| pixel.is_darker() && pixel.expected.max_element() > dim;
    differ(pixels).then(|| match () {
        _ if count(pixels, |pixel| pixel.found != IVec3::ZERO) == 0 => Flaw::Missing,
        _ if brighter == 0 && part == Part::Diffuse && count(pixels, is_darker_in_the_light) == 0 => {
            Flaw::TakesLightAway
        }
        _ if darker <= STRAYS && brighter > darker => Flaw::TooBright,
        _ if brighter <= STRAYS => Flaw::TooDark,
        _ => Flaw::Misplaced,
    })
}

pub fn outline_differs(pixels: &[Pixel], zones: &[Zone]) -> bool {
    count(&within(&[Zone::Background], pixels, zones), Pixel::is_off) > 4 * STRAYS
}

/// For terms that cannot be switched off: the first that is wrong, going by where the pictures differ.
/// `asked` are the task's terms.
pub fn blame_by_zones(pixels: &[Pixel], zones: &[Zone], asked: &[Part]) -> (Part, Flaw) {
    let [unlit, matt] = [Zone::Unlit, Zone::Matt].map(|zone| within(&[zone], pixels, zones));
    let plain = [&unlit[..], &matt].concat();
    let spread = |of: fn(&Pixel) -> IVec3| {
        let levels = || unlit.iter().map(|pixel| of(pixel).max_element());
        levels().max().unwrap_or(0) - levels().min().unwrap_or(0)
    };
    // Wrong ambient light is wrong all over the unlit side, and as evenly as that is painted.
    let is_even = spread(Pixel::error) <= spread(|pixel| pixel.expected) + 2 * TOLERANCE;
    let is_all_off = differ(&unlit) && 10 * count(&unlit, Pixel::is_off) >= 9 * unlit.len();
    // A wrong highlight only adds light to the plain parts, and seldom to all of them.
    let is_diffuse =
        count(&plain, Pixel::is_darker) > STRAYS || 4 * count(&matt, Pixel::is_brighter) > 3 * matt.len();
    let part = match () {
        _ if is_all_off && is_even => Part::Ambient,
        _ if is_diffuse => Part::Diffuse,
        _ => Part::Highlight,
    };
    let part = asked.iter().rev().find(|&&known| known <= part).or(asked.first()).copied().unwrap_or(part);
    let telling = match part {
        Part::Ambient if differ(&unlit) => &unlit,
        Part::Diffuse if differ(&plain) => &plain,
        _ => pixels,
    };
    (part, flaw(part, telling).unwrap_or(Flaw::Misplaced))
}

fn within(wanted: &[Zone], pixels: &[Pixel], zones: &[Zone]) -> Vec<Pixel> {
    pixels.iter().zip(zones).filter(|(_, zone)| wanted.contains(zone)).map(|(pixel, _)| *pixel).collect()
}
