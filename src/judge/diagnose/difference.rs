//! Where and how a picture differs from the reference, in words.

use super::spots::Sample;
use super::tolerance::{Tolerance, MARGIN};
use glam::{IVec3, UVec2, Vec2, Vec3};

pub fn describe(samples: &[Sample], tolerance: &Tolerance, size: UVec2) -> String {
    let error = |sample: &Sample| sample.seen - sample.expected;
    let object = Vec::from_iter(samples.iter().filter(|sample| sample.spot.is_on_object()));
    let misfits = samples.iter().filter(|sample| tolerance.rejects(sample.seen, sample.span));
    let (inside, outside): (Vec<_>, Vec<_>) = misfits.partition(|sample| !sample.spot.touches_background());
    let few = MARGIN + object.len() / 100;
    let only_outside = outside.len() > few && inside.len() <= MARGIN;
    let wrong = if only_outside { &outside } else { &inside };
    let brighter = |sample: &&Sample| error(sample).cmpge(IVec3::ZERO).all();
    let darker = |sample: &&Sample| error(sample).cmple(IVec3::ZERO).all();
    let are_most = |is_it: &dyn Fn(&&Sample) -> bool| {
        10 * wrong.iter().filter(|it| is_it(it)).count() >= 9 * wrong.len()
    };
    let (how, is_so): (_, &dyn Fn(&&Sample) -> bool) = match (are_most(&brighter), are_most(&darker)) {
        (true, _) => ("too bright", &brighter),
        (_, true) => ("too dark", &darker),
        _ => ("off", &|_| true),
    };
    // The share, the place and the example are all of the pixels that the words describe.
    let wrong = &Vec::from_iter(wrong.iter().copied().filter(|sample| is_so(sample)));
    let Some(worst) = wrong.iter().max_by_key(|sample| error(sample).abs().max_element()) else {
        return "No single pixel is far off, but whole areas are too bright or too dark.".into();
    };
    let (at, seen, expected) = (worst.spot.pixel, triple(worst.seen), triple(worst.expected));
    let example =
        format!("Pixel {},{} of {}×{} is {seen} and should be {expected}.", at.x, at.y, size.x, size.y);
    if only_outside {
        return format!("The lighting is right, but the background or the outline differs. {example}");
    }

    let centre = middle(&object);
    let radius = object.iter().map(|sample| sample.spot.pixel.as_vec2().distance(centre)).fold(1.0, f32::max);
    let place = direction((middle(wrong) - centre) / radius);
    let share = (100 * wrong.len()).div_ceil(object.len());
    let framing = if outside.len() > few {
        " Its outline or the background differs too: check the camera and the object."
    } else {
        ""
    };
    format!("{share}% of the object is {how}{place}. {example}{framing}")
}

fn triple(color: IVec3) -> String {
    format!("({}, {}, {})", color.x, color.y, color.z)
}

fn middle(samples: &[&Sample]) -> Vec2 {
    let sum: Vec3 = samples.iter().map(|sample| sample.spot.pixel.as_vec2().extend(1.0)).sum();
    sum.truncate() / sum.z
}

/// `offset` is in radii of the object's outline.
fn direction(offset: Vec2) -> String {
    let word = |value: f32, words: [&'static str; 2]| {
        (value.abs() > 0.15).then_some(words[usize::from(value > 0.0)])
    };
    match (word(offset.y, ["top", "bottom"]), word(offset.x, ["left", "right"])) {
        (Some(row), Some(column)) => format!(", mostly at the {row} {column}"),
        (Some(only), None) | (None, Some(only)) => format!(", mostly at the {only}"),
        (None, None) => String::new(),
    }
}
