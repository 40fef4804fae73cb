//! The main object, and the props beside it.

use super::{Material, Scene, Shape, Source};
use glam::{EulerRot, Mat4, Quat, Vec3};
use serde::{Deserialize, Serialize};
use std::mem::swap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub shape: Shape,
    /// Stands in for the shape.
    pub model: Source,
    pub radius: f32,
    pub segments: u32,
    pub position: Vec3,
    /// Degrees about X, then Y, then Z.
    pub rotation: Vec3,
    pub scale: Vec3,
}

/// The keys of an `Object`, and a material. Serde's `flatten` would add much to the page's download.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub shape: Shape,
    pub model: Source,
    pub radius: f32,
    pub segments: u32,
    pub position: Vec3,
    pub rotation: Vec3,
    pub scale: Vec3,
    pub material: Material,
}

impl Default for Object {
    fn default() -> Self {
        Self {
            shape: Shape::Sphere,
            model: Source::None,
            radius: 0.8,
            segments: 36,
            position: Vec3::ZERO,
            rotation: Vec3::ZERO,
            scale: Vec3::ONE,
        }
    }
}

impl Default for Prop {
    fn default() -> Self {
        Self::new(Object::default(), Material::default())
    }
}

impl Object {
    pub fn orientation(&self) -> Quat {
        let [x, y, z] = self.rotation.to_array().map(|degrees| (degrees % 360.0).to_radians());
        Quat::from_euler(EulerRot::ZYX, z, y, x)
    }

    /// The radius along the most stretched axis.
    pub fn size(&self) -> f32 {
        self.radius * self.scale.abs().max_element()
    }

    pub fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.orientation(), self.position)
    }
}

impl Prop {
    pub fn new(object: Object, material: Material) -> Self {
        let Object { shape, model, radius, segments, position, rotation, scale } = object;
        Self { shape, model, radius, segments, position, rotation, scale, material }
    }

    pub fn object(&self) -> Object {
        let Self { shape, radius, segments, position, rotation, scale, .. } = *self;
        Object { shape, model: self.model.clone(), radius, segments, position, rotation, scale }
    }
}

impl Scene {
    /// Trades the places of the main object and a prop, if there is such a prop. Doing it twice changes nothing.
    pub fn swap_with_prop(&mut self, index: usize) {
        let Some(prop) = self.props.get_mut(index) else { return };
        let object = std::mem::replace(&mut self.object, prop.object());
        swap(&mut self.material, &mut prop.material);
        *prop = Prop::new(object, prop.material.clone());
    }

    /// For each prop, this scene with that prop as its only object.
    pub fn props_alone(&self) -> impl Iterator<Item = Self> + '_ {
        self.props.iter().map(|prop| {
            let mut alone =
                Self { object: prop.object(), material: prop.material.clone(), ..self.left_side() };
            alone.props.clear();
            alone.springs.count = 0;
            alone
        })
    }
}
