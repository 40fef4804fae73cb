//! The twin of `shaders_es2/parts/shadows.glsl`, with the same names.

mod map;

pub use map::ShadowMap;

use crate::scene::{Mistake, Shadows};
use crate::stage::{ShadowKind, Variant};
use glam::{Vec3, Vec4Swizzles};

impl ShadowMap {
    /// How much of the lamp a point sees, 0 to 1. `n` is the normal before any map.
    #[inline(never)]
    pub fn shadowed(&self, settings: &Shadows, variant: &Variant, position: Vec3, n: Vec3, l: Vec3) -> f32 {
        let view = &self.view;
        let is_cube = view.kind == ShadowKind::Cube;
        let distance = if is_cube {
            position.distance(view.position)
        } else {
            view.clips[0].row(3).dot(position.extend(1.0))
        };
        let way = match n + 0.5 * l {
            _ if variant.commits(Mistake::DetachedShadow) => 30.0 * l,
            _ if variant.commits(Mistake::ShadowAcne) => Vec3::ZERO,
            way => way,
        };
        let lifted = position + way * (settings.lift() * view.texel * distance);
        let (place, steps) = if is_cube {
            let ray = lifted - view.position;
            let along = ray.normalize_or_zero();
            let right = along.cross(if along.y.abs() < 0.9 { Vec3::Y } else { Vec3::X }).normalize_or_zero();
            (ray, [right, along.cross(right)].map(|way| way * view.texel * distance))
        } else {
            (self.place(lifted), [Vec3::X, Vec3::Y].map(|way| way / view.side as f32))
        };
        let (depth, reach) = (view.depth(lifted), i32::from(variant.soft_shadows));
        let offsets = (-reach..=reach)
            .flat_map(|x| (-reach..=reach).map(move |y| x as f32 * steps[0] + y as f32 * steps[1]));
        offsets.filter(|&offset| depth <= self.depth(place + offset)).count() as f32
            / (2 * reach + 1).pow(2) as f32
    }

    /// Whether the very ray from the lamp to a point of a surface is clear: no texels, and no bias.
    #[inline(never)]
    pub fn ray_reaches(&self, position: Vec3, n: Vec3) -> bool {
        // Just enough for rounding.
        let position = position + n * (2e-5 * self.view.range.min(position.length() + 1.0));
        let is_cube = self.view.kind == ShadowKind::Cube;
        let place = if is_cube { position - self.view.position } else { self.place(position) };
        self.view.depth(position) <= self.exact_depth(place)
    }

    /// (u, v) in a flat map.
    fn place(&self, point: Vec3) -> Vec3 {
        let seen = self.view.clips[0] * point.extend(1.0);
        (0.5 + 0.5 * seen.xy() / seen.w.max(0.01)).extend(0.0).clamp(Vec3::ZERO, Vec3::ONE)
    }
}
