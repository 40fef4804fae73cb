//! How a lamp sees the objects: what its shadow map holds, and where a point lies in it.

use super::casting::Ball;
use super::{ShadowKind, Side};
use crate::geometry::cube::FACES;
use crate::scene::{Light, LightKind};
use glam::{Mat3, Mat4, Vec3, Vec4};

/// The sine of the widest half angle that one flat map covers well.
const WIDEST: f32 = 0.82;
/// The least near plane, as a share of the size of what is seen.
const NEAREST: f32 = 0.005;
/// In radii of the focus: two bytes of depth can span no more.
const DEEPEST: f32 = 100.0;
/// A close map is worth drawing where its texels are this many times finer.
const FINER: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub struct LampView {
    pub kind: ShadowKind,
    /// Texels along the side of a face.
    pub side: u32,
    /// For each face, from world space to clip space. For one face, w is 1 at the objects' middle.
    pub clips: Vec<Mat4>,
    /// From world space to what `depth` reads.
    pub to_depth: Mat4,
    /// A texel's size where w is 1, or in a cube at a distance of 1.
    pub texel: f32,
    /// From the lamp to beyond the farthest object. A cube of the built-in shaders ends at the last that casts.
    pub range: f32,
    /// A directional lamp's is far off.
    pub position: Vec3,
    /// Among `Side::objects`, those that are not drawn into the map.
    pub left_out: Vec<usize>,
}

impl LampView {
    /// Texels at the edge of a flat map that stay empty. A point beyond the map reads them, and must find nothing.
    pub const BORDER: u32 = 2;

    /// From clip space to a map's own, where all three run from 0 to 1.
    pub fn to_map(clip: Mat4) -> Mat4 {
        Mat4::from_translation(Vec3::splat(0.5)) * Mat4::from_scale(Vec3::splat(0.5)) * clip
    }

    /// For a flat map: from world space to (u·w, v·w, depth, w).
    pub fn lookup(&self) -> Mat4 {
        let place = Self::to_map(self.clips[0]);
        rows([place.row(0), place.row(1), self.to_depth.row(2), place.row(3)])
    }

    /// Whether the lamp sees no back face of the object: it is closed, and well beyond the near plane.
    pub fn sees_only_fronts(&self, object: &Side) -> bool {
        let gap = self.position.distance(object.scene.object.position) - object.reach();
        object.is_closed() && self.kind != ShadowKind::Standard && gap > 0.05 * self.range
    }

    /// A directional lamp's view has none, so its `position` is no true eye.
    pub fn has_perspective(&self) -> bool {
        self.clips[0].row(3) != Vec4::W
    }

    /// A texel's size at a point.
    pub fn texel_at(&self, point: Vec3) -> f32 {
        self.texel
            * match self.kind {
                ShadowKind::Cube => point.distance(self.position),
                _ => self.clips[0].row(3).dot(point.extend(1.0)),
            }
    }

    /// What the map would hold for a point.
    pub fn depth(&self, point: Vec3) -> f32 {
        let seen = self.to_depth * point.extend(1.0);
        (if self.kind == ShadowKind::Cube { seen.truncate().length() } else { seen.z / seen.w })
            .clamp(0.0, 1.0)
    }
}

impl Side {
    /// 0 within the object's bounds.
    fn gap_to(&self, lamp: Vec3) -> f32 {
        self.clearance(lamp).max(lamp.distance(self.scene.object.position) - self.reach())
    }

    /// A near plane that cuts nothing off in any face of a cube, unless the lamp is within an object's bounds.
    fn near_plane(&self, lamp: Vec3) -> f32 {
        let (gap, smallest) = self.objects().fold((f32::MAX, f32::MAX), |(gap, smallest), object| {
            (gap.min(object.gap_to(lamp)), smallest.min(object.reach()))
        });
        (gap / 2.0).max(NEAREST * smallest).max(1e-6)
    }

    pub(super) fn shadow_kind(&self, light: &Light) -> ShadowKind {
        let Ball { centre, radius } = self.shaded_ball(light);
        // Springs swing out farther than they start.
        let radius = if self.swarm.is_some() { 2.0 * radius } else { radius };
        let is_narrow = light.kind == LightKind::Directional
            || cone_sine(light) < WIDEST
            || radius < WIDEST * light.position.distance(centre);
        if is_narrow {
            ShadowKind::Flat
        } else {
            ShadowKind::Cube
        }
    }

    /// Whether the lamp's own map is too coarse for what the camera looks at.
    pub(super) fn needs_close_map(&self, lamp: usize) -> bool {
        let texel = |kind| self.lamp_view(lamp, kind).texel_at(self.scene.camera.target);
        self.scene.lights[lamp].shadow
            && !self.exhibits_shadow_map()
            && texel(self.shadow_kinds[lamp]) > FINER * texel(ShadowKind::Close).max(1e-9)
    }

    /// A lamp that the scene lacks is taken to stand where a new one would.
    pub fn lamp_view(&self, lamp: usize, kind: ShadowKind) -> LampView {
        let light = self.scene.lights.get(lamp).copied().unwrap_or_default();
        let fit = match kind {
            ShadowKind::Close => self.focus(),
            _ => self.shaded_ball(&light),
        };
        let all = self.ball_around(self.objects());
        let is_parallel = light.kind == LightKind::Directional;
        let position = if is_parallel {
            all.centre - light.direction.normalize() * 100.0 * all.radius
        } else {
            light.position
        };
        let range = position.distance(all.centre) + 1.05 * all.radius;
        let side = self.scene.shadows.resolution;
        let left_out = self.left_out(&light);
        if kind == ShadowKind::Cube {
            // Two bytes cannot span a large floor, but another program's shader takes all beyond the range for shadow.
            let range = if self.has_custom_shader() {
                range
            } else {
                let focus = self.focus();
                (position.distance(fit.centre) + 1.05 * fit.radius)
                    .min(position.distance(focus.centre) + DEEPEST * focus.radius)
            };
            let near = self.near_plane(position).min(range / 2.0);
            let face = |frame: &Mat3| {
                let [u, v, depth] = axes(frame, position);
                rows([u, v, perspective(depth, near, range), depth])
            };
            let to_depth = Mat4::from_scale(Vec3::splat(range.recip())) * Mat4::from_translation(-position);
            let (side, clips) = (side / 2, FACES.iter().map(face).collect());
            return LampView {
                kind,
                side,
                clips,
                to_depth,
                texel: 2.0 / side as f32,
                range,
                position,
                left_out,
            };
        }

        let distance = position.distance(fit.centre).max(fit.radius);
        let follows_cone = cone_sine(&light) < fit.radius / distance;
        // A user's shader may read one view where six are needed. That view then holds what the camera looks at.
        let aim = if fit.radius < WIDEST * distance { fit.centre } else { self.scene.camera.target };
        let forward = if is_parallel || follows_cone { light.direction } else { aim - position };
        let forward = forward.normalize_or(Vec3::NEG_Y);
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let origin = if is_parallel { fit.centre } else { position };
        let [u, v, depth] = axes(&Mat3::from_cols(right, right.cross(forward), forward), origin);
        let ends =
            |ball: Ball| [-1.05, 1.05].map(|way| depth.dot(ball.centre.extend(1.0)) + way * ball.radius);
        let ([fit_near, fit_far], [_, all_far]) = (ends(fit), ends(all));
        let (near, far) = match kind {
            ShadowKind::Standard => (fit_near, all_far),
            // All that lies beyond has a depth of 1 anyway.
            _ => (ends(self.ball_around(self.casters(&light)))[0].min(fit_near), fit_far + fit.radius),
        };
        let (half_width, z, w) = if is_parallel {
            (fit.radius, 2.0 * between(depth, near, far) - Vec4::W, Vec4::W)
        } else {
            let sine = cone_sine(&light).min(fit.radius / distance).clamp(1e-6, WIDEST);
            // A nearer plane costs the depth buffer its precision, so only something by the lamp gets one.
            let gaps = self.casters(&light).into_iter().map(|caster| caster.gap_to(position) / 2.0);
            let usual = NEAREST * 4.0 * far.min(4.0 * distance);
            let near =
                near.max(gaps.filter(|&gap| gap > 0.0).fold(usual, f32::min)).max(usual / 100.0).max(1e-6);
            let z = perspective(depth, near, far.max(2.0 * near));
            (distance * sine / (1.0 - sine * sine).sqrt(), z / distance, depth / distance)
        };
        // Room for the border, and for the filter.
        let half_width = half_width * (1.0 + 8.0 / side as f32);
        let clip = rows([u / half_width, v / half_width, z, w]);
        let to_depth = match kind {
            ShadowKind::Standard => LampView::to_map(clip),
            _ => {
                let near = if is_parallel { fit_near } else { fit_near.max(0.0) };
                rows([Vec4::ZERO, Vec4::ZERO, between(depth, near, fit_far), Vec4::W])
            }
        };
        LampView {
            kind,
            side,
            clips: vec![clip],
            to_depth,
            texel: 2.0 * half_width / side as f32,
            range,
            position,
            left_out,
        }
    }
}

/// 1 for a lamp that shines more widely than one view can see.
fn cone_sine(light: &Light) -> f32 {
    if light.kind == LightKind::Spot {
        light.outer_cone.clamp(0.5, 90.0).to_radians().sin()
    } else {
        1.0
    }
}

fn rows([x, y, z, w]: [Vec4; 4]) -> Mat4 {
    Mat4::from_cols(x, y, z, w).transpose()
}

/// The rows that give how far a point lies from `origin` along each of a frame's axes.
fn axes(frame: &Mat3, origin: Vec3) -> [Vec4; 3] {
    [frame.x_axis, frame.y_axis, frame.z_axis].map(|axis| axis.extend(-axis.dot(origin)))
}

/// The row that is 0 where `depth` is `near`, and 1 where it is `far`.
fn between(depth: Vec4, near: f32, far: f32) -> Vec4 {
    (depth - near * Vec4::W) / (far - near).max(1e-6)
}

/// Clip space's z, where w is `depth`.
fn perspective(depth: Vec4, near: f32, far: f32) -> Vec4 {
    2.0 * far * between(depth, near, far) - depth
}
