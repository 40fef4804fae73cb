//! The probe's sum, written out. Each result is worked from the rounded numbers that are shown, so that a reader
//! with a calculator gets the same.

use super::formula;
use crate::color::encode_srgb;
use crate::reference::lighting::{lobe, Beam};
use crate::reference::probe::{Corner, Reading};
use crate::scene::{Channel, Light, Scene, Term, Word};
use glam::Vec3;

/// Formula markup, and the value at its right end if it has one.
pub struct Line {
    pub markup: String,
    pub value: Option<f32>,
}

/// One reading, in one primary colour.
pub struct Working {
    /// Each term's intensity, and how it comes about.
    pub terms: Vec<Line>,
    /// The surface's colours times those.
    pub total: Vec<Line>,
}

fn rounded_to(digits: i32, value: f32) -> f32 {
    let scale = 10f64.powi(digits);
    ((f64::from(value) * scale).round() / scale) as f32 + 0.0
}

fn rounded(value: f32) -> f32 {
    rounded_to(3, value)
}

fn entry(markup: String, value: f32) -> Line {
    Line { markup, value: Some(value) }
}

fn aside(markup: String) -> Line {
    Line { markup, value: None }
}

impl Working {
    pub fn new(scene: &Scene, reading: &Reading, primary: usize) -> Self {
        let mut terms = if reading.has_normal_map { bent_normal(reading) } else { Vec::new() };
        let mut intensities = [None; 3];
        for &term in Term::ALL.iter().filter(|term| scene.terms.contains(term)) {
            let (name, (intensity, steps)) = match term {
                Term::Ambient => {
                    ("<a>Ambient  a".into(), (rounded(reading.shaded.light.ambient[primary]), Vec::new()))
                }
                Term::Diffuse => ("<d>Scattered  d (N·L)".into(), directed(scene, reading, term, primary)),
                Term::Specular => (
                    format!("<s>Specular  s ({})^{{n}}", formula::cosine(scene)),
                    directed(scene, reading, term, primary),
                ),
            };
            terms.push(entry(name, intensity));
            terms.extend(steps);
            intensities[term as usize] = Some(intensity);
        }
        Self { terms, total: total(scene, reading, intensities, primary) }
    }
}

fn bent_normal(reading: &Reading) -> Vec<Line> {
    let numbers =
        |v: Vec3| v.to_array().map(|number| format!("{:.2}", rounded_to(2, number)).replace('-', "−"));
    let [x, y, z] = numbers(reading.shaded.map_normal);
    let sum = format!("N′ = {x} T + {y} B + {z} N").replace("+ −", "− ");
    vec![aside(format!("map: c = ({}), so", numbers(reading.shaded.texel).join(", "))), aside(sum)]
}

/// The intensity of the scattered or the specular term, and the steps to it.
fn directed(scene: &Scene, reading: &Reading, term: Term, primary: usize) -> (f32, Vec<Line>) {
    let (mut sum, mut steps) = (0.0, Vec::new());
    for (number, (light, beam)) in (1..).zip(scene.lights.iter().zip(&reading.beams)) {
        let stage = if reading.corners.is_some() { "if per pixel: " } else { "" };
        let name = if scene.lights.len() > 1 { format!("light {number}: ") } else { String::new() };
        let (factors, product) = one_light(light, beam, term, scene.material.shininess, primary);
        steps.push(aside(format!("{stage}{name}{factors} = {product:.3}")));
        sum += product;
    }
    let Some(corners) = &reading.corners else { return (rounded(sum), steps) };
    let lit =
        |corner: &Corner| if term == Term::Diffuse { corner.light.diffuse } else { corner.light.specular };
    let shares = Vec::from_iter(
        percentages(corners).into_iter().zip(corners.map(|corner| rounded(lit(&corner)[primary]))),
    );
    let blend = Vec::from_iter(shares.iter().map(|(percent, value)| format!("{percent}% of {value:.3}")));
    steps.insert(0, aside(format!("corners: {}", blend.join(" + "))));
    (rounded(shares.iter().map(|(percent, value)| percent / 100.0 * value).sum()), steps)
}

/// Rounding the running total makes them come to 100.
fn percentages(corners: &[Corner; 3]) -> [f32; 3] {
    let [first, both] =
        [corners[0].weight, corners[0].weight + corners[1].weight].map(|sum| (100.0 * sum).round() + 0.0);
    [first, both - first, 100.0 - both]
}

/// One light's factors, and their product.
fn one_light(light: &Light, beam: &Beam, term: Term, shininess: f32, primary: usize) -> (String, f32) {
    let (mut text, mut product);
    if term == Term::Diffuse {
        let (strength, cosine) = (rounded(light.diffuse[primary]), rounded(beam.n_dot_l.max(0.0)));
        (text, product) = (format!("{strength} × {cosine:.3}"), strength * cosine);
    } else {
        // The power magnifies the last digit.
        let digits = (4 + shininess.max(1.0).log10() as usize).min(7);
        let (strength, cosine) =
            (rounded(light.specular[primary]), rounded_to(digits as i32, beam.cosine.max(0.0)));
        (text, product) =
            (format!("{strength} × {cosine:.digits$}^{{n}}"), strength * lobe(cosine, shininess));
    }
    let fade = if term == Term::Specular { beam.facing } else { 1.0 };
    // A bright lamp magnifies them too.
    let digits = 3 + product.max(1.0).log10() as i32;
    for (name, factor) in
        [("fade", fade), ("reach", beam.reach)].map(|(name, factor)| (name, rounded_to(digits, factor)))
    {
        if factor != 1.0 {
            text += &format!(" × {name} {factor}");
            product *= factor;
        }
    }
    (text, rounded(product))
}

fn total(
    scene: &Scene,
    reading: &Reading,
    [ambient, diffuse, specular]: [Option<f32>; 3],
    primary: usize,
) -> Vec<Line> {
    let [base, shine] = [reading.shaded.base, reading.shaded.shine].map(|color| rounded(color[primary]));
    let matt = [("<a>", ambient), ("<d>", diffuse)];
    let shown =
        Vec::from_iter(matt.iter().filter_map(|(ink, value)| Some(format!("{ink}{:.3}</>", (*value)?))));
    let mut lines = Vec::new();
    if !shown.is_empty() {
        let light: f32 = ambient.into_iter().chain(diffuse).sum();
        lines.push(entry(format!("Base {base} × ({})", shown.join(" + ")), rounded(base * light)));
    }
    lines.extend(
        specular.map(|light| entry(format!("Shine {shine} × <s>{light:.3}"), rounded(shine * light))),
    );
    if scene.view.channel == Channel::Lit {
        let sum: f32 = lines.iter().filter_map(|line| line.value).sum();
        let clipped = if sum > 1.0 { ", clipped" } else { "" };
        let color = sum.clamp(0.0, 1.0);
        lines.push(match scene.gamma {
            true => entry(format!("Sum{clipped}, encoded"), encode_srgb(Vec3::splat(color)).x),
            false => entry(format!("Sum{clipped}"), color),
        });
    }
    lines
}
