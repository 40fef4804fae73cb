//! Adding, removing and moving props.

use super::Lab;
use crate::limits;
use crate::scene::{Material, Object, Pattern, Prop, Scene, Shape};
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

const COLORS: [Vec3; 3] = [Vec3::new(0.25, 0.55, 0.85), Vec3::new(0.9, 0.7, 0.2), Vec3::new(0.35, 0.7, 0.4)];
/// A new prop's least size, as a share of the picture's.
const LEAST_SHARE: f32 = 0.1;

impl Lab {
    /// The prop that the controls change, if it is not the main object.
    pub fn chosen_prop(&self) -> Option<usize> {
        self.chosen_object.checked_sub(1).filter(|&index| index < self.edited_side().props.len())
    }

    /// A floor goes under the main object. Any other shape goes beside it, as low as it is.
    pub fn add_prop(&mut self, shape: Shape) {
        let mut scene = self.scene.side(self.editing_right);
        let (count, size) = (scene.props.len(), scene.object.size().clamp(0.01, 1000.0));
        if count == limits::PROPS {
            return;
        }
        let is_floor = scene.object.shape == Shape::Plane && scene.object.model.file().is_none();
        let (size, drop) = if is_floor { (size / 2.0, 0.0) } else { (size, size) };
        let foot = scene.object.position - Vec3::Y * drop;
        let half_view = scene.camera.distance() * (scene.camera.fov.to_radians() / 2.0).tan();
        let small = (0.25 * size).max(LEAST_SHARE * half_view).min(1000.0);
        let (radius, position, color) = match shape {
            Shape::Plane => (3.0 * size, foot, Vec3::splat(0.7)),
            _ => (small, free_place(&scene, foot, size, small), COLORS[count % COLORS.len()]),
        };
        let material = Material { pattern: Pattern::Plain, color, ..Material::for_model() };
        scene.props.push(Prop::new(Object { shape, radius, position, ..Object::default() }, material));
        self.set_side(self.editing_right, scene);
        self.chosen_object = count + 1;
    }

    pub fn remove_chosen_prop(&mut self) {
        let mut scene = self.scene.side(self.editing_right);
        if let Some(index) = self.chosen_prop().filter(|&index| index < scene.props.len()) {
            scene.props.remove(index);
            // The right side's keys go by the props' numbers, which now change.
            if !self.editing_right {
                self.scene.compare.retain(|key, _| !key.starts_with("props"));
            }
            self.set_side(self.editing_right, scene);
            (self.chosen_object, self.probe) = (0, None);
        }
    }

    pub fn move_prop(&mut self, index: usize, position: Vec3) {
        let mut scene = self.scene.side(self.editing_right);
        if let Some(prop) = scene.props.get_mut(index) {
            prop.position = position.clamp_length_max(limits::COORDINATE / 2.0);
            self.set_side(self.editing_right, scene);
        }
    }
}

/// The nearest place around `foot` where a prop is in sight, on the floor and clear of the others; or else the least bad.
fn free_place(scene: &Scene, foot: Vec3, size: f32, radius: f32) -> Vec3 {
    let (eye, basis) = (scene.camera.position, scene.camera.basis());
    let props =
        scene.props.iter().map(|it| (it.shape, it.position, it.radius * it.scale.abs().max_element()));
    let objects =
        Vec::from_iter(props.chain([(scene.object.shape, scene.object.position, scene.object.size())]));
    // Each fault is an angle, as the eye sees it.
    let faults = |place: Vec3| {
        let (seen, distance) = (basis.transpose() * (place - eye), place.distance(eye).max(radius));
        let own = 1.4 * radius / distance;
        let outside =
            seen.truncate().abs().max_element().atan2(-seen.z) + own - scene.camera.fov.to_radians() / 2.0;
        let clash = |&(shape, centre, size): &(Shape, Vec3, f32)| {
            if shape == Shape::Plane {
                return ((place - centre).with_y(0.0).abs().max_element() + radius - size).max(0.0)
                    / distance;
            }
            let (size, away) =
                (if shape == Shape::Cube { 1.4 * size } else { size }, centre.distance(eye).max(size));
            let overlap = own + size / away - (place - eye).angle_between(centre - eye);
            let sunk = (size + radius - place.distance(centre)) / distance;
            // To cover part of another is better than to be hidden by it.
            overlap.max(0.0) * if away < distance { 1.0 } else { 0.2 } + 3.0 * sunk.max(0.0)
        };
        outside.max(0.0) + objects.iter().map(clash).sum::<f32>()
    };
    let places = (0..8 * 24).map(|step| {
        let (ring, turn) = ((step / 24) as f32, (step % 24) as f32 / 24.0);
        let way = Quat::from_rotation_y(-0.5 - TAU * turn) * basis.x_axis;
        foot + way * (0.8 + 0.3 * ring) * (size + radius) + Vec3::Y * radius
    });
    let best = places.min_by(|&a, &b| faults(a).total_cmp(&faults(b)));
    best.unwrap_or(foot).clamp_length_max(limits::COORDINATE / 2.0)
}
