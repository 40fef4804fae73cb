//! Adding, removing and moving props.

use super::Lab;
use crate::limits;
use crate::scene::{Material, Object, Pattern, Prop, Shape};
use glam::{Quat, Vec3};

const COLORS: [Vec3; 3] = [Vec3::new(0.25, 0.55, 0.85), Vec3::new(0.9, 0.7, 0.2), Vec3::new(0.35, 0.7, 0.4)];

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
        // The first goes to the right and in front, and the others round by the golden angle.
        let way = Quat::from_rotation_y(2.4 * count as f32 - 0.5) * scene.camera.basis().x_axis;
        let (radius, position, color) = match shape {
            Shape::Plane => (3.0 * size, foot, Vec3::splat(0.7)),
            _ => (0.25 * size, foot + (way + Vec3::Y * 0.25) * size, COLORS[count % COLORS.len()]),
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
