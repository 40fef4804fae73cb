//! The colour behind the objects: the twin of the backdrop's shaders in `shaders_es2/parts/overlay/`.

use super::shadows::ShadowMap;
use crate::stage::{Backdrop, Eye, ShadowKind, Side};
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

pub struct Background {
    eye: Eye,
    backdrop: Option<Backdrop>,
    shown_map: Option<ShadowMap>,
}

impl Background {
    pub fn new(side: &Side, eye: Eye) -> Self {
        let backdrop = side.backdrop();
        let shown_map = match backdrop {
            Some(Backdrop::ShadowMap(lamp, kind)) => Some(ShadowMap::new(side, lamp, kind)),
            _ => None,
        };
        Self { eye, backdrop, shown_map }
    }

    /// Of the side that it was made for.
    #[inline]
    pub fn at(&self, side: &Side, pixel: Vec2) -> Vec3 {
        let place = self.backdrop.map(|backdrop| side.backdrop_place(backdrop, &self.eye, pixel));
        match (place, &self.shown_map, &side.environment) {
            (Some(place), Some(map), _) if place == place.clamp(Vec3::ZERO, Vec3::ONE) => {
                let (across, up) = (((place.x - 0.5) * TAU).sin_cos(), ((place.y - 0.5) * PI).sin_cos());
                let ray = Vec3::new(across.0 * up.1, up.0, -across.1 * up.1);
                Vec3::splat(map.sample(if map.view.kind == ShadowKind::Cube { ray } else { place }).x)
            }
            (Some(place), None, Some(cube)) => cube.sample(place).truncate(),
            _ => side.scene.background,
        }
    }
}
