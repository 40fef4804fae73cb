//! Which scenes make sense. Every valid scene can be drawn without a NaN.

use super::source::is_shader_key;
use super::SceneError;
use super::{unknown, BuiltIn, Light, LightKind, Scene, Source, Word};
use crate::error::{Kind, Result};
use crate::limits;
use glam::Vec3;
use std::ops::RangeInclusive;

const COORDINATE: RangeInclusive<f32> = -limits::COORDINATE..=limits::COORDINATE;
const INTENSITY: RangeInclusive<f32> = 0.0..=100.0;
const SIZE: RangeInclusive<f32> = 0.001..=10_000.0;

impl Scene {
    /// Checks the left side; `right_side` checks the other.
    pub fn validate(&self) -> Result<()> {
        let Self { camera, object, material, springs, .. } = self;
        all_within("background", self.background, 0.0..=1.0)?;
        all_within("camera.position", camera.position, COORDINATE)?;
        all_within("camera.target", camera.target, COORDINATE)?;
        within("camera.fov", camera.fov, 0.1..=179.0)?;
        require("camera.position", camera.distance() >= 1e-4, SceneError::CameraOnTarget)?;

        require("lights", self.lights.len() <= limits::LIGHTS, SceneError::TooManyLights)?;
        for (index, light) in self.lights.iter().enumerate() {
            light.validate(index)?;
        }

        let segments = *limits::SEGMENTS.start() as f32..=*limits::SEGMENTS.end() as f32;
        within("object.segments", object.segments as f32, segments)?;
        within("object.radius", object.radius, SIZE)?;
        all_within("object.position", object.position, COORDINATE)?;
        all_within("object.rotation", object.rotation, COORDINATE)?;
        require("object.scale", object.scale.abs().min_element() > 0.0, SceneError::ZeroScale)?;
        all_within("object.scale", object.scale.abs(), SIZE)?;

        all_within("material.color", material.color, INTENSITY)?;
        all_within("material.specular", material.specular, INTENSITY)?;
        within("material.shininess", material.shininess, 0.0..=50_000.0)?;
        all_within("material.tiling", material.tiling.extend(1.0), 0.01..=1000.0)?;
        within("material.parallax_scale", material.parallax_scale, 0.0..=1.0)?;

        within("springs.count", springs.count as f32, 0.0..=limits::SPHERES as f32)?;
        within("springs.stiffness", springs.stiffness, 0.1..=100.0)?;
        within("springs.damping", springs.damping, 0.0..=20.0)?;
        within("springs.size", springs.size, 0.01..=2.0)?;
        within("view.divider", self.view.divider, 0.0..=1.0)?;
        self.guide.validate()?;

        for (key, source) in self.left_side().sources() {
            suits(key, source).map_err(|error| error.within(key))?;
        }
        Ok(())
    }
}

impl Light {
    fn validate(&self, index: usize) -> Result<()> {
        let key = |name: &str| format!("lights.{index}.{name}");
        all_within(&key("position"), self.position, COORDINATE)?;
        all_within(&key("direction"), self.direction, COORDINATE)?;
        let aimed = self.kind == LightKind::Point || self.direction.length() > 1e-6;
        require(&key("direction"), aimed, SceneError::ZeroDirection)?;
        all_within(&key("ambient"), self.ambient, INTENSITY)?;
        all_within(&key("diffuse"), self.diffuse, INTENSITY)?;
        all_within(&key("specular"), self.specular, INTENSITY)?;
        all_within(&key("attenuation"), self.attenuation, 0.0..=1000.0)?;
        require(&key("attenuation"), self.attenuation != Vec3::ZERO, SceneError::ZeroAttenuation)?;
        within(&key("outer_cone"), self.outer_cone, 0.0..=180.0)?;
        within(&key("inner_cone"), self.inner_cone, 0.0..=180.0)?;
        require(&key("inner_cone"), self.inner_cone <= self.outer_cone, SceneError::InnerConeWider)
    }
}

fn suits(key: &str, source: &Source) -> Result<()> {
    match source {
        Source::BuiltIn(_) if !key.ends_with("_map") => Err(SceneError::NotBuiltIn.into()),
        Source::Inline(text) if is_shader_key(key) => {
            limits::check_bytes(text.len() as u64, limits::TEXT_BYTES)
        }
        Source::Inline(_) => Err(SceneError::BrokenPath.into()),
        Source::File(file) if file.id.is_none() && file.path.contains(char::is_control) => {
            Err(SceneError::BrokenPath.into())
        }
        Source::File(file) if source.is_mistyped_map(key) => {
            let names: Vec<_> = BuiltIn::ALL.iter().map(|material| material.name()).chain(["none"]).collect();
            Err(unknown("built-in map", &file.path, &names))
        }
        _ => Ok(()),
    }
}

fn require(key: &str, holds: bool, cause: SceneError) -> Result<()> {
    if holds {
        return Ok(());
    }
    Err(cause.within(key))
}

fn within(key: &str, value: f32, range: RangeInclusive<f32>) -> Result<()> {
    require(key, range.contains(&value), SceneError::OutOfRange { value, range })
}

fn all_within(key: &str, vector: Vec3, range: RangeInclusive<f32>) -> Result<()> {
    vector.to_array().into_iter().try_for_each(|value| within(key, value, range.clone()))
}
