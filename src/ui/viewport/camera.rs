//! Moving the camera about its target.

use crate::scene::Scene;
use glam::{Vec2, Vec3};

const RADIANS_PER_POINT: f32 = 0.008;
/// Just short of the pole, where the view would flip.
const STEEPEST: f32 = 1.565;

/// The object follows a drag of `moved` points.
pub fn orbit(scene: &mut Scene, moved: Vec2) {
    if moved == Vec2::ZERO {
        return;
    }
    let camera = &mut scene.camera;
    let turn = moved * RADIANS_PER_POINT * (camera.fov / 30.0).min(1.0);
    let (right, back) = (camera.basis().x_axis, camera.basis().z_axis);
    let yaw = (-right.z).atan2(right.x) - turn.x;
    let pitch = (back.y.clamp(-1.0, 1.0).asin() + turn.y).clamp(-STEEPEST, STEEPEST);
    let back = Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos());
    camera.position = camera.target + back * camera.distance();
}

/// A `factor` above 1 comes closer. It stops short of the object, and before the object is a dot.
pub fn zoom(scene: &mut Scene, factor: f32) {
    if factor == 1.0 || !factor.is_normal() {
        return;
    }
    let (size, camera) = (scene.object.size(), &mut scene.camera);
    let distance = camera.distance();
    let wanted = (distance / factor).clamp(distance.min(1.15 * size), distance.max(40.0 * size));
    camera.position = camera.target + camera.basis().z_axis * wanted;
}

/// The zoom for a wheel that has rolled this many points.
pub fn wheel_factor(points: f32) -> f32 {
    (points.clamp(-400.0, 400.0) / 500.0).exp()
}

/// `moved` is in units of the distance to the target.
pub fn pan(scene: &mut Scene, moved: Vec2) {
    let camera = &mut scene.camera;
    let shift = camera.basis() * Vec3::new(-moved.x, moved.y, 0.0) * camera.distance();
    camera.position += shift;
    camera.target += shift;
}
