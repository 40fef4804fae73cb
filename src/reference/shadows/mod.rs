//! The twin of `shaders_es2/parts/shadows.glsl`, with the same names.

mod map;

pub use map::ShadowMap;

use crate::color::smoothstep;
use crate::scene::{Light, LightKind, Mistake, Shadows};
use crate::stage::{ShadowKind, Side, Variant};
use glam::{FloatExt, Mat3, Mat4, Vec3, Vec4Swizzles};
use std::sync::Arc;

/// All that can keep one lamp's light from one object.
pub struct Shade {
    maps: Arc<LampMaps>,
    blockers: Vec<Mat4>,
    light: Light,
    eye: Vec3,
    clearance: f32,
}

/// The objects share them.
pub struct LampMaps {
    whole: ShadowMap,
    close: Option<ShadowMap>,
}

impl LampMaps {
    pub fn new(side: &Side, lamp: usize) -> Self {
        let close = side.close_maps.contains(&lamp).then(|| ShadowMap::new(side, lamp, ShadowKind::Close));
        Self { whole: ShadowMap::new(side, lamp, side.shadow_kinds[lamp]), close }
    }
}

impl Shade {
    pub fn new(side: &Side, object: &Side, lamp: usize, maps: Arc<LampMaps>) -> Self {
        let blockers = (0..side.blockers.len()).map(|number| side.blocker(number, object)).collect();
        Self {
            maps,
            blockers,
            light: side.scene.lights[lamp],
            eye: side.scene.camera.position,
            clearance: side.ray_clearance(),
        }
    }

    /// How much of the lamp a point sees, 0 to 1. `n` is the normal before any map.
    #[inline(never)]
    pub fn lit(&self, settings: &Shadows, variant: &Variant, position: Vec3, n: Vec3, l: Vec3) -> f32 {
        if !self.is_open(position, n, l) {
            return 0.0;
        }
        let into_the_open = n + (self.eye - position).normalize_or_zero().reject_from_normalized(n);
        let lift = match settings.lift() {
            bias if variant.commits(Mistake::DetachedShadow) => 30.0 * bias * l,
            _ if variant.commits(Mistake::ShadowAcne) => Vec3::ZERO,
            bias => into_the_open * bias.min(3.5) + l * (bias - 3.5).max(0.0),
        };
        let lit_in = |map: &ShadowMap| map.shadowed(variant, position, lift);
        match self.maps.close.as_ref().map(|close| (close, close.close_share(position))) {
            Some((close, 1.0)) => lit_in(close),
            Some((close, share)) if share > 0.0 => lit_in(&self.maps.whole).lerp(lit_in(close), share),
            _ => lit_in(&self.maps.whole),
        }
    }

    /// Whether the very ray from the lamp to a point of a surface is clear: no texels, and no bias.
    #[inline(never)]
    pub fn ray_reaches(&self, position: Vec3, n: Vec3, l: Vec3) -> bool {
        self.is_open(position, n, l) && self.maps.whole.ray_reaches(position, n)
    }

    /// Whether the surface faces the lamp, with no blocker between them.
    fn is_open(&self, position: Vec3, n: Vec3, l: Vec3) -> bool {
        let just_above = position + n * self.clearance;
        let is_parallel = self.light.kind == LightKind::Directional;
        let to_lamp = if is_parallel { f32::MAX } else { position.distance(self.light.position) };
        n.dot(l) >= 0.0 && self.blockers.iter().all(|blocker| unblocked(blocker, just_above, l, to_lamp))
    }
}

fn unblocked(blocker: &Mat4, from: Vec3, l: Vec3, to_lamp: f32) -> bool {
    let into_box = Mat3::from_mat4(*blocker).transpose();
    let way = (into_box * l).map(|part| if part.abs() <= 0.0001 { part + 0.0002 } else { part });
    let [a, b] = [blocker.row(3), blocker.w_axis].map(|end| (end.xyz() - into_box * from) / way);
    let (enter, leave) = (a.min(b).max_element(), a.max(b).min_element());
    let hit = if enter > 0.0 { enter } else { leave };
    !(enter <= leave && hit > 0.0 && hit < to_lamp.min(blocker.w_axis.w))
}

impl ShadowMap {
    /// `lift` is in texels.
    fn shadowed(&self, variant: &Variant, position: Vec3, lift: Vec3) -> f32 {
        let (view, texel) = (&self.view, self.view.texel_at(position));
        let is_cube = view.kind == ShadowKind::Cube;
        let lifted = position + lift * texel;
        let (place, steps) = if is_cube {
            let ray = lifted - view.position;
            let along = ray.normalize_or_zero();
            let right = along.cross(if along.y.abs() < 0.9 { Vec3::Y } else { Vec3::X }).normalize_or_zero();
            (ray, [right, along.cross(right)].map(|way| way * texel))
        } else {
            (self.place(lifted), [Vec3::X, Vec3::Y].map(|way| way / view.side as f32))
        };
        let (depth, reach) = (view.depth(lifted), i32::from(variant.soft_shadows));
        let offsets = (-reach..=reach)
            .flat_map(|x| (-reach..=reach).map(move |y| x as f32 * steps[0] + y as f32 * steps[1]));
        offsets.filter(|&offset| depth <= self.depth(place + offset)).count() as f32
            / (2 * reach + 1).pow(2) as f32
    }

    fn close_share(&self, position: Vec3) -> f32 {
        let aside = (self.place(position).with_z(self.view.depth(position)) - 0.5).abs();
        1.0 - smoothstep(0.42, 0.48, aside.max_element())
    }

    fn ray_reaches(&self, position: Vec3, n: Vec3) -> bool {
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
