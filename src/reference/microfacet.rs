//! The twin of `shaders_es2/parts/microfacet.glsl`, with the same names.

use crate::scene::Channel;
use glam::Vec3;

/// What a surface that is no metal mirrors, straight on.
const DIELECTRIC: f32 = 0.04;

#[derive(Clone, Copy, Debug, Default)]
pub struct Microsurface {
    /// α, the square of the roughness.
    pub spread: f32,
    pub metallic: f32,
    pub f0: Vec3,
}

/// One light's factors at one point.
#[derive(Clone, Copy, Debug)]
pub struct Facets {
    /// π D.
    pub distribution: f32,
    pub fresnel: Vec3,
    pub masking: f32,
    /// Kept above 0.
    pub n_dot_v: f32,
    pub scattered_share: f32,
}

impl Microsurface {
    pub fn new(base: Vec3, roughness: f32, metallic: f32) -> Self {
        Self {
            spread: (roughness * roughness).max(0.01),
            metallic,
            f0: Vec3::splat(DIELECTRIC).lerp(base, metallic),
        }
    }

    pub fn facets(&self, n: Vec3, l: Vec3, v: Vec3) -> Facets {
        self.mapped_facets(n, n, l, v)
    }

    /// `unbent` is the normal before any map.
    pub fn mapped_facets(&self, n: Vec3, unbent: Vec3, l: Vec3, v: Vec3) -> Facets {
        let h = (l + v).normalize_or_zero();
        let passes = |cosine| (1.0 - DIELECTRIC) * (1.0 - grazing(cosine));
        Facets {
            distribution: distribution(n, h, self.spread),
            fresnel: self.f0.lerp(Vec3::ONE, grazing(v.dot(h))),
            masking: unhidden(n.dot(l), self.spread) * unhidden(n.dot(v), self.spread),
            n_dot_v: n.dot(v).max(0.001),
            scattered_share: (1.0 - self.metallic) * passes(unbent.dot(l)) * passes(unbent.dot(v)),
        }
    }
}

impl Facets {
    /// One factor, 0 to 1.
    pub fn shown_as(&self, channel: Channel) -> Vec3 {
        match channel {
            Channel::Distribution => Vec3::splat(self.distribution / (1.0 + self.distribution)),
            Channel::Fresnel => self.fresnel,
            _ => Vec3::splat(self.masking),
        }
    }

    /// π times Cook and Torrance's BRDF, times N·L.
    pub fn microfacet(&self) -> Vec3 {
        self.distribution * self.masking / (4.0 * self.n_dot_v) * self.fresnel
    }
}

/// The sum is at least 1 for a unit H above the surface, so its floor acts only where there is no such H.
fn distribution(n: Vec3, h: Vec3, a: f32) -> f32 {
    let (across, along) = (n.cross(h) / a, n.dot(h).max(0.0));
    (a * (across.length_squared() + along * along).max(0.5)).powi(-2)
}

fn unhidden(cosine: f32, a: f32) -> f32 {
    let c = cosine.max(0.0);
    2.0 * c / (c + (a * a + (1.0 - a * a) * c * c).sqrt())
}

pub fn grazing(cosine: f32) -> f32 {
    (1.0 - cosine).clamp(0.0, 1.0).powi(5)
}
