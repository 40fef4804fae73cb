//! Which scenes make sense. Every valid scene can be drawn without a NaN.

use super::source::is_shader_key;
use super::SceneError;
use super::{unknown, BuiltIn, Light, LightKind, Material, Object, Scene, Source, Surroundings, Word};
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
        let Self { camera, shadows, springs, .. } = self;
        all_within("background", self.background, 0.0..=1.0)?;
        all_within("camera.position", camera.position, COORDINATE)?;
        all_within("camera.target", camera.target, COORDINATE)?;
        within("camera.fov", camera.fov, 0.1..=179.0)?;
        require("camera.position", camera.distance() >= 1e-4, SceneError::CameraOnTarget)?;

        require("lights", self.lights.len() <= limits::LIGHTS, SceneError::TooManyLights)?;
        for (index, light) in self.lights.iter().enumerate() {
            light.validate(index)?;
        }

        within("shadows.resolution", shadows.resolution as f32, 32.0..=2048.0)?;
        require("shadows.resolution", shadows.resolution.is_power_of_two(), SceneError::NotPowerOfTwo)?;
        within("shadows.bias", shadows.bias, 0.0..=1000.0)?;

        self.object.validate("object.")?;
        self.material.validate("")?;
        require("props", self.props.len() <= limits::PROPS, SceneError::TooManyProps)?;
        for (index, prop) in self.props.iter().enumerate() {
            let owner = format!("props.{index}.");
            prop.object().validate(&owner)?;
            prop.material.validate(&owner)?;
        }

        within("springs.count", springs.count as f32, 0.0..=limits::SPHERES as f32)?;
        within("springs.stiffness", springs.stiffness, 0.1..=100.0)?;
        within("springs.damping", springs.damping, 0.0..=20.0)?;
        within("springs.size", springs.size, 0.01..=2.0)?;
        within("view.divider", self.view.divider, 0.0..=1.0)?;
        self.guide.validate()?;

        for (key, source) in self.left_side().sources() {
            suits(&key, source).map_err(|error| error.within(key))?;
        }
        Ok(())
    }
}

impl Object {
    fn validate(&self, owner: &str) -> Result<()> {
        let key = |name: &str| format!("{owner}{name}");
        let segments = *limits::SEGMENTS.start() as f32..=*limits::SEGMENTS.end() as f32;
        within(&key("segments"), self.segments as f32, segments)?;
        within(&key("radius"), self.radius, SIZE)?;
        all_within(&key("position"), self.position, COORDINATE)?;
        all_within(&key("rotation"), self.rotation, COORDINATE)?;
        require(&key("scale"), self.scale.abs().min_element() > 0.0, SceneError::ZeroScale)?;
        all_within(&key("scale"), self.scale.abs(), SIZE)
    }
}

impl Material {
    fn validate(&self, owner: &str) -> Result<()> {
        let key = |name: &str| format!("{owner}material.{name}");
        all_within(&key("color"), self.color, INTENSITY)?;
        all_within(&key("specular"), self.specular, INTENSITY)?;
        within(&key("shininess"), self.shininess, 0.0..=50_000.0)?;
        all_within(&key("tiling"), self.tiling.extend(1.0), 0.01..=1000.0)?;
        within(&key("bands"), self.bands as f32, 1.0..=16.0)?;
        within(&key("ior"), self.ior, 1.0..=4.0)?;
        let shares = [
            ("parallax_scale", self.parallax_scale),
            ("roughness", self.roughness),
            ("metallic", self.metallic),
            ("rim", self.rim),
            ("outline", self.outline),
            ("reflectivity", self.reflectivity),
            ("transparency", self.transparency),
        ];
        shares.into_iter().try_for_each(|(name, share)| within(&key(name), share, 0.0..=1.0))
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
    let surroundings = || Vec::from_iter(Surroundings::ALL.iter().map(|place| place.name()).chain(["none"]));
    match source {
        Source::Surroundings(_) if key == "environment" => Ok(()),
        _ if key == "environment"
            && (matches!(source, Source::BuiltIn(_)) || source.is_mistyped_map(key)) =>
        {
            Err(unknown("surroundings", &String::from(source.clone()), &surroundings()))
        }
        Source::Surroundings(_) => Err(SceneError::OnlyForEnvironment.into()),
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
