//! Makes each stage's `main` for a variant, from the files in `shaders_es2/parts/mains/`.
//!
//! A file opens with a comment and a blank line, which are left out. The rest is GLSL with two notations:
//! - `//? a !b` at the end of a line keeps the line only where the condition `a` holds and `b` does not.
//! - `//+ name` stands for the file of that name. `light` and `blocker` are repeated for each of those.
//!
//! The result is then tidied, since students read it: see `join_steps` and `without_unused`.

use super::dialect::Dialect;
use super::snippets::{file, names};
use crate::scene::{Channel, Highlight, LightKind, Parallax, Term, Word};
use crate::stage::{ShadowKind, Variant};

/// Writes only these varyings.
pub fn vertex(variant: &Variant, dialect: Dialect, mut varyings: Vec<&str>) -> String {
    varyings.retain(|name| matches!(name.as_bytes(), [b'v', b'A'..=b'Z', ..]));
    let name = if variant.springs { "springs-vertex" } else { "vertex" };
    Choices { variant, dialect, light: 0, blocker: 0 }.main(name, varyings)
}

pub fn fragment(variant: &Variant, dialect: Dialect) -> String {
    Choices { variant, dialect, light: 0, blocker: 0 }
        .main(if variant.caster.is_some() { "caster" } else { "fragment" }, Vec::new())
}

/// What the conditions ask about.
#[derive(Clone, Copy)]
struct Choices<'a> {
    variant: &'a Variant,
    dialect: Dialect,
    /// The index of the light that `light.glsl` is being repeated for.
    light: usize,
    blocker: usize,
}

impl Choices<'_> {
    fn main(self, name: &str, varyings_read: Vec<&str>) -> String {
        let mut lines = Vec::new();
        self.expand(name, &mut lines);
        without_unused(&lines, varyings_read).join("\n")
    }

    /// Appends the lines of one file whose conditions hold.
    fn expand(self, name: &str, lines: &mut Vec<String>) {
        for line in file(&format!("mains/{name}.glsl")).lines().skip_while(|line| !line.is_empty()).skip(1) {
            let (code, conditions) = line.split_once("//?").unwrap_or((line, ""));
            if !conditions.split_ascii_whitespace().all(|condition| self.holds(condition)) {
                continue;
            }
            match code.trim().strip_prefix("//+ ") {
                Some("light") => (0..self.variant.lights.len())
                    .for_each(|light| Self { light, ..self }.expand("light", lines)),
                Some("blocker") => (0..self.variant.blockers)
                    .for_each(|blocker| Self { blocker, ..self }.expand("blocker", lines)),
                Some(other) => self.expand(other, lines),
                None => {
                    let suffix = |index: usize| ["", "2", "3", "4", "5", "6", "7", "8"][index];
                    let line =
                        code.trim_end().replace("_i", suffix(self.light)).replace("_j", suffix(self.blocker));
                    match lines.last().and_then(|last| join_steps(last, &line)) {
                        Some(joined) => *lines.last_mut().expect("it was joined") = joined,
                        None => lines.push(line),
                    }
                }
            }
        }
    }

    fn holds(self, condition: &str) -> bool {
        let Self { variant, dialect, light: index, .. } = self;
        let light = || variant.lights[index];
        if let Some(opposite) = condition.strip_prefix('!') {
            return !self.holds(opposite);
        }
        if let Some(channel) = condition.strip_prefix("channel=") {
            return variant.channel.name() == channel;
        }
        match condition {
            "ambient" => variant.has(Term::Ambient),
            "diffuse" => variant.has(Term::Diffuse),
            "specular" => variant.has(Term::Specular),
            "per-vertex" => variant.per_vertex,
            "gamma" => variant.gamma,
            "springs" => variant.springs,
            "checker" => variant.checker,
            "tinted" => variant.tinted,
            "diffuse-map" => variant.diffuse_map,
            "specular-map" => variant.specular_map,
            "normal-map" => variant.normal_map,
            "directx-green" => variant.directx_green,
            "parallax" => variant.parallax != Parallax::None,
            "bump" => variant.bump,
            "bent" => variant.bump || variant.normal_map,
            "ggx" => variant.highlight == Highlight::Ggx,
            "toon" => variant.toon,
            "classic" => !variant.toon && !self.holds("ggx"),
            "reflects" => variant.reflects,
            "fresnel" => variant.fresnel,
            "two-sided" => variant.two_sided,
            "vertex-colors" => variant.vertex_colors,
            "masked" => variant.masked,
            "scales-normals" => variant.scales_normals,
            "emits" => variant.emits,
            "emissive-map" => variant.emissive_map,
            "metal-rough-map" => variant.metal_rough_map,
            "maps-apart" => variant.maps_apart,
            "unlit" => variant.unlit,
            "cube-caster" => variant.caster == Some(ShadowKind::Cube),
            "of-a-lamp" => matches!(
                variant.channel,
                Channel::NDotL | Channel::Distribution | Channel::Fresnel | Channel::Masking
            ),
            "shadow" => light().shadow.is_some(),
            "flat-shadow" => light().shadow == Some(ShadowKind::Flat),
            "cube-shadow" => light().shadow == Some(ShadowKind::Cube),
            "close-map" => light().shadow.is_some() && light().has_close_map,
            "smooth-edges" => dialect.smooth_edges,
            "lights" => !variant.lights.is_empty(),
            "first" => index == 0,
            "directional" => light().kind == LightKind::Directional,
            "spot" => light().kind == LightKind::Spot,
            "fades" => light().fades,
            "full-reach" => !self.holds("fades") && !self.holds("spot") && !self.holds("shadow"),
            _ => unreachable!("a main has the unknown condition {condition}"),
        }
    }
}

/// Makes `vec3 x = a * b;` of `vec3 x = a;` and `x *= b;`, and the same for `+=`. A start of 0 or 1 drops out.
fn join_steps(declaration: &str, step: &str) -> Option<String> {
    let (declared, start) = declaration.strip_suffix(';')?.split_once(" = ")?;
    let (changed, value) = step.strip_suffix(';')?.split_once("= ")?;
    let (name, operator) = changed.trim_start().split_once(' ')?;
    let (neutral, binds_less): (_, &[char]) = match operator {
        "+" => ("vec3(0.0)", &['?']),
        "*" => ("1.0", &['?', '+', '-']),
        _ => return None,
    };
    let keeps_its_meaning =
        !start.contains(binds_less) && !value.contains(binds_less) && names(value).all(|used| used != name);
    (keeps_its_meaning && names(declared).nth(1) == Some(name)).then(|| {
        if start == neutral {
            format!("{declared} = {value};")
        } else {
            format!("{declared} = {start} {operator} {value};")
        }
    })
}

/// Drops each line that sets a variable which nothing reads later, and each comment with nothing left to describe.
/// A comment describes the lines from there to the next comment or blank line.
fn without_unused<'a>(lines: &'a [String], mut read: Vec<&'a str>) -> Vec<&'a str> {
    let mut kept: Vec<&str> = Vec::new();
    let mut has_code_below = false;
    for line in lines.iter().rev() {
        let target = names(line).find(|word| !["float", "vec2", "vec3", "vec4"].contains(word));
        let wanted = match target {
            Some(name) => ["void", "if"].contains(&name) || name.starts_with("gl_") || read.contains(&name),
            None if line.is_empty() => kept.last().is_some_and(|below| !["", "}"].contains(below)),
            None => line == "}" || has_code_below,
        };
        has_code_below = target.is_some() && (wanted || has_code_below);
        if wanted {
            if line.ends_with('{') && kept.last() == Some(&"") {
                kept.pop();
            }
            read.extend(names(line));
            kept.push(line);
        }
    }
    kept.reverse();
    kept
}
