//! The probe's sum, written out. Each result is worked from the rounded numbers that are shown, so that a reader
//! with a calculator gets the same.

use super::formula;
use crate::color::encode_srgb;
use crate::reference::lighting::{lobe, Beam};
use crate::reference::probe::{Corner, Reading};
use crate::scene::{Channel, Light, Material, Scene, Term, Word};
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
        let mut terms = bent_normal(reading);
        terms.extend(shadow_tests(reading));
        let mut intensities = [None; 3];
        for &term in Term::ALL.iter().filter(|term| scene.terms.contains(term)) {
            let (name, (intensity, steps)) = match term {
                Term::Ambient => {
                    ("<a>Ambient  a".into(), (rounded(reading.shaded.light.ambient[primary]), Vec::new()))
                }
                Term::Diffuse => ("<d>Scattered  d (N·L)".into(), directed(scene, reading, term, primary)),
                Term::Specular => (
                    format!("<s>Specular  {}", formula::specular(scene)),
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
    let source = match (reading.has_normal_map, reading.has_bump_map) {
        (true, _) => format!("map: c = ({}), so", numbers(reading.shaded.texel).join(", ")),
        (_, true) => format!("the height map falls by {x} along T and {y} along B, so"),
        _ => return Vec::new(),
    };
    vec![aside(source), aside(sum)]
}

/// What each shadow map says, beside what is true.
fn shadow_tests(reading: &Reading) -> impl Iterator<Item = Line> + '_ {
    (1..).zip(reading.beams.iter().zip(&reading.clear_rays)).filter_map(|(number, (beam, is_clear))| {
        let ray = if (*is_clear)? { "gets here" } else { "is blocked" };
        Some(aside(format!("shadow map {number}: {:.0}% lit; an exact ray {ray}", 100.0 * beam.lit)))
    })
}

/// The intensity of the scattered or the specular term, and the steps to it.
fn directed(scene: &Scene, reading: &Reading, term: Term, primary: usize) -> (f32, Vec<Line>) {
    let (mut sum, mut steps) = (0.0, Vec::new());
    for (number, (light, beam)) in (1..).zip(scene.lights.iter().zip(&reading.beams)) {
        let stage = if reading.corners.is_some() { "if per pixel: " } else { "" };
        let name = if scene.lights.len() > 1 { format!("light {number}: ") } else { String::new() };
        let (factors, product) = one_light(light, beam, term, &scene.material, primary);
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
fn one_light(light: &Light, beam: &Beam, term: Term, material: &Material, primary: usize) -> (String, f32) {
    let (mut text, mut product);
    let (shininess, strength) = (material.shininess, rounded(light.specular[primary]));
    if term == Term::Diffuse {
        let (strength, cosine) = (rounded(light.diffuse[primary]), rounded(beam.matt));
        (text, product) = (format!("{strength} × {cosine:.3}"), strength * cosine);
        if material.toon {
            text += &format!(" (the band of {:.3})", beam.n_dot_l.max(0.0));
        }
    } else if let Some(facets) = beam.facets {
        let [d, f, g, v] = [facets.distribution, facets.fresnel[primary], facets.masking, facets.n_dot_v]
            .map(|it| rounded_to(4, it));
        (text, product) =
            (format!("{strength} × πD {d} × F {f} × G {g} / (4 × {v})"), strength * d * f * g / (4.0 * v));
    } else if material.toon {
        (text, product) =
            (format!("{strength} × {} (1 where the power reaches 0.5)", beam.gloss), strength * beam.gloss);
    } else {
        // The power magnifies the last digit.
        let digits = (4 + shininess.max(1.0).log10() as usize).min(7);
        let cosine = rounded_to(digits as i32, beam.cosine.max(0.0));
        (text, product) =
            (format!("{strength} × {cosine:.digits$}^{{n}}"), strength * lobe(cosine, shininess));
    }
    let own = match (term, beam.facets) {
        (Term::Diffuse, Some(facets)) => ("not mirrored", facets.scattered_share),
        (Term::Specular, None) if !material.toon => ("fade", beam.facing),
        _ => ("", 1.0),
    };
    // A bright lamp magnifies them too.
    let digits = 3 + product.max(1.0).log10() as i32;
    for (name, factor) in [own, ("reach", beam.reach), ("lit", beam.lit)]
        .map(|(name, factor)| (name, rounded_to(digits, factor)))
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
        let shaded = &reading.shaded;
        let added = [
            ("Emission", shaded.emission[primary]),
            ("Rim light", shaded.contour.map_or(0.0, |it| it.rim_light)),
        ];
        lines.extend(
            added
                .into_iter()
                .filter(|(_, value)| *value > 0.0)
                .map(|(name, value)| entry(name.into(), rounded(value))),
        );
        let mut sum: f32 = lines.iter().filter_map(|line| line.value).sum();
        if let Some(contour) = shaded.contour.filter(|contour| contour.uninked == 0.0) {
            let place =
                contour.n_dot_v.map_or("near an edge".into(), |cosine| format!("where N·V = {cosine:.2}"));
            lines.push(entry(format!("Outline, {place}: × 0"), 0.0));
            sum = 0.0;
        }
        let mixes = shaded.reflection.iter().flat_map(|it| {
            [("Through", it.transparency, it.through), ("Mirror", it.mirrored_share, it.mirrored)]
        });
        for (name, share, seen) in mixes
            .map(|(name, share, seen)| (name, rounded(share), rounded(seen[primary])))
            .filter(|mix| mix.1 > 0.0)
        {
            let (rest, before) = (rounded(1.0 - share), rounded(sum));
            sum = rounded(share * seen + rest * before);
            lines.push(entry(format!("{name} {share} × {seen} + {rest} × {before}"), sum));
        }
        let clipped = if sum > 1.0 { ", clipped" } else { "" };
        let color = sum.clamp(0.0, 1.0);
        lines.push(match scene.gamma {
            true => entry(format!("Sum{clipped}, encoded"), encode_srgb(Vec3::splat(color)).x),
            false => entry(format!("Sum{clipped}"), color),
        });
    }
    lines
}
