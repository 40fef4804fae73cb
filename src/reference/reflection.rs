//! The twin of `shaders_es2/parts/reflection.glsl`, with the same names.

use super::microfacet::grazing;
use crate::assets::Cube;
use crate::color::decode_srgb;
use crate::scene::{Mistake, Scene};
use crate::stage::Variant;
use glam::{FloatExt, Vec3};

/// What a point shows of the environment.
#[derive(Clone, Copy, Debug)]
pub struct Reflection {
    pub mirror_ray: Vec3,
    pub refracted_ray: Vec3,
    pub mirrored: Vec3,
    pub through: Vec3,
    pub mirrored_share: f32,
    pub transparency: f32,
}

impl Reflection {
    pub fn new(scene: &Scene, variant: &Variant, cube: &Cube, n: Vec3, v: Vec3) -> Self {
        let material = &scene.material;
        let mirror_ray = match 2.0 * n.dot(v) * n - v {
            ray if variant.commits(Mistake::RayInEyeSpace) => scene.camera.basis().transpose() * ray,
            ray if variant.commits(Mistake::ReversedRay) => -ray,
            ray => ray,
        };
        let (ratio, cosine) = (material.ior.recip(), n.dot(v));
        let inside = (1.0 - ratio * ratio * (1.0 - cosine * cosine)).max(0.0).sqrt();
        let refracted_ray = (ratio * cosine - inside) * n - ratio * v;
        let [mirrored, through] = [mirror_ray, refracted_ray].map(|ray| match cube.sample(ray).truncate() {
            color if variant.gamma => decode_srgb(color),
            color => color,
        });
        let mirrored_share =
            material.reflectivity.lerp(1.0, if variant.fresnel { grazing(cosine) } else { 0.0 });
        Self {
            mirror_ray,
            refracted_ray,
            mirrored,
            through,
            mirrored_share,
            transparency: material.transparency,
        }
    }

    pub fn over(&self, lit: Vec3) -> Vec3 {
        lit.lerp(self.through, self.transparency).lerp(self.mirrored, self.mirrored_share)
    }
}
