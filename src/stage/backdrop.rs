//! What lies behind the objects, where that is more than the background's colour.

use super::{Eye, ShadowKind, Side};
use crate::scene::Channel;
use glam::{Vec2, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backdrop {
    Environment,
    /// A lamp's, as a square in the middle of the frame. No objects are drawn over it.
    ShadowMap(usize, ShadowKind),
}

impl Side {
    pub fn backdrop(&self) -> Option<Backdrop> {
        if self.scene.view.channel != Channel::ShadowMap {
            return self.environment.as_ref().map(|_| Backdrop::Environment);
        }
        let lamp = self.scene.lights.iter().position(|light| light.shadow).unwrap_or(0);
        self.shadow_kinds.get(lamp).map(|&kind| Backdrop::ShadowMap(lamp, kind))
    }

    /// Where a pixel reads the backdrop: a direction, or (u, v). It is linear in the pixel.
    pub fn backdrop_place(&self, backdrop: Backdrop, eye: &Eye, pixel: Vec2) -> Vec3 {
        if backdrop == Backdrop::Environment {
            return eye.ray(pixel);
        }
        let side = 2.0 * eye.focal * (self.scene.camera.fov.to_radians() / 2.0).tan();
        (0.5 + (pixel - eye.centre) * Vec2::new(1.0, -1.0) / side).extend(0.0)
    }
}
