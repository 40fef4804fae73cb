//! The twin of `shaders_es2/parts/lighting.glsl`, with the same names. All vectors are in world space.

use super::microfacet::{Facets, Microsurface};
use super::shadows::Shade;
use super::toon::{banded, edge};
use crate::color::smoothstep;
use crate::scene::{Highlight, Light, LightKind, Mistake, Scene};
use crate::stage::{Cut, Variant};
use glam::{Vec2, Vec3};

/// `normalize`, but a zero vector stays zero.
pub fn unit(v: Vec3) -> Vec3 {
    v / v.length_squared().max(1e-18).sqrt()
}

pub fn diffuse_term(n: Vec3, l: Vec3) -> f32 {
    n.dot(l).max(0.0)
}

/// The two vectors whose cosine makes the highlight: N and H, or V and R.
pub fn highlight(model: Highlight, n: Vec3, l: Vec3, v: Vec3) -> [Vec3; 2] {
    match model {
        Highlight::Blinn | Highlight::Ggx => [n, unit(l + v)],
        Highlight::Phong => [v, 2.0 * n.dot(l) * n - l],
    }
}

/// `powf` alone gives a positive number for a negative cosine and an even power.
pub fn lobe(cosine: f32, shininess: f32) -> f32 {
    if cosine > 0.0 {
        cosine.powf(shininess)
    } else {
        0.0
    }
}

/// The highlight fades out where the surface turns from the light.
pub fn facing(n_dot_l: f32) -> f32 {
    smoothstep(0.0, 0.1, n_dot_l)
}

pub fn attenuation(ray: Vec3, k: Vec3) -> f32 {
    let d = ray.length();
    (k.x + d * (k.y + d * k.z)).max(0.001).recip()
}

pub fn spot(l: Vec3, axis: Vec3, cone: Vec2) -> f32 {
    1.0 - smoothstep(cone.x, cone.y, 1.0 - l.dot(axis))
}

/// The sums over all lights, before the surface's colours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intensities {
    pub ambient: Vec3,
    pub diffuse: Vec3,
    pub specular: Vec3,
}

/// A place to light.
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub position: Vec3,
    pub object_position: Vec3,
    pub normal: Vec3,
    /// The normal before any map.
    pub unbent: Vec3,
    pub microsurface: Microsurface,
}

/// What one light does at one point, step by step.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    pub to_light: Vec3,
    /// H or R.
    pub half_or_reflected: Vec3,
    pub n_dot_l: f32,
    /// N·H or R·V.
    pub cosine: f32,
    pub facing: f32,
    /// Attenuation times the spot's cone.
    pub reach: f32,
    /// How much of the lamp its shadow map lets through.
    pub lit: f32,
    /// N·L as the scattered term takes it: clamped, and in bands on a toon.
    pub matt: f32,
    /// The power of the cosine, faded, and cut to 0 or 1 on a toon.
    pub gloss: f32,
    /// Under GGX, which takes these in place of the gloss.
    pub facets: Option<Facets>,
    pub diffuse: Vec3,
    pub specular: Vec3,
}

pub struct Lighting<'a> {
    scene: &'a Scene,
    variant: &'a Variant,
    /// Each light, with its unit axis back along the beam and its cone.
    lights: Vec<(&'a Light, Vec3, Vec2)>,
    /// By the number of the light, as far as any has one.
    pub shadows: Vec<Option<Shade>>,
}

impl<'a> Lighting<'a> {
    pub fn new(scene: &'a Scene, variant: &'a Variant) -> Self {
        let lights = scene.lights.iter().map(|light| (light, -unit(light.direction), light.cone())).collect();
        Self { scene, variant, lights, shadows: Vec::new() }
    }

    pub fn to_eye(&self, position: Vec3) -> Vec3 {
        let v = unit(self.scene.camera.position - position);
        if self.variant.commits(Mistake::ReversedView) {
            -v
        } else {
            v
        }
    }

    pub fn beams(&self, point: Point) -> impl Iterator<Item = Beam> + '_ {
        let commits = |mistake| self.variant.commits(mistake);
        let (n, v) = (point.normal, self.to_eye(point.position));
        let from = if commits(Mistake::LightInObjectSpace) { point.object_position } else { point.position };
        self.lights.iter().enumerate().map(move |(index, &(light, axis, cone))| {
            let ray = light.position - from;
            let l = if light.kind == LightKind::Directional { axis } else { unit(ray) };
            let mut reach = if light.fades() { attenuation(ray, light.attenuation) } else { 1.0 };
            if light.kind == LightKind::Spot {
                reach *= spot(l, axis, cone);
            }
            let [a, b] = highlight(self.variant.highlight, n, l, v);
            let mut cosine = a.dot(b);
            if commits(Mistake::HalfFloatHighlight) {
                cosine = half::f16::from_f32(cosine).into();
            }
            let facing = match self.variant.textbook.cut {
                _ if commits(Mistake::UnlitHighlight) => 1.0,
                Cut::Fade => facing(n.dot(l)),
                Cut::Hard => f32::from(n.dot(l) > 0.0),
                Cut::Cosine => diffuse_term(n, l),
            };
            let specular_term =
                if facing > 0.0 { lobe(cosine, self.scene.material.shininess) * facing } else { 0.0 };
            let (matt, gloss) = match self.variant.toon {
                true => (banded(diffuse_term(n, l), self.scene.material.bands), edge(0.5, specular_term)),
                false => (diffuse_term(n, l), specular_term),
            };
            let facets = (self.variant.highlight == Highlight::Ggx)
                .then(|| point.microsurface.mapped_facets(n, point.unbent, l, v));
            let lit = match self.shadows.get(index) {
                Some(Some(shade)) => {
                    shade.lit(&self.scene.shadows, self.variant, point.position, point.unbent, l)
                }
                _ => 1.0,
            };
            Beam {
                to_light: l,
                half_or_reflected: b,
                n_dot_l: n.dot(l),
                cosine,
                facing,
                reach,
                lit,
                matt,
                gloss,
                facets,
                diffuse: light.diffuse
                    * (reach * lit * matt * facets.map_or(1.0, |facets| facets.scattered_share)),
                specular: light.specular
                    * (reach * lit)
                    * facets.map_or(Vec3::splat(gloss), |facets| facets.microfacet()),
            }
        })
    }

    pub fn intensities(&self, point: Point) -> Intensities {
        let ambient = self.scene.lights.iter().map(|light| light.ambient).sum();
        self.beams(point).fold(Intensities { ambient, ..Default::default() }, |sum, beam| Intensities {
            ambient,
            diffuse: sum.diffuse + beam.diffuse,
            specular: sum.specular + beam.specular,
        })
    }
}
