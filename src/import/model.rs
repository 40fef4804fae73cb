//! What both renderers draw: meshes, each with the material that its file gave it.

use super::Texture;
use crate::errand::wire::Shared;
use crate::geometry::{Mesh, UvSource};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "SharedMaps", into = "SharedMaps")]
pub struct Maps {
    pub diffuse: Option<Arc<Texture>>,
    pub specular: Option<Arc<Texture>>,
    pub normal: Option<Arc<Texture>>,
    pub height: Option<Arc<Texture>>,
    pub emissive: Option<Arc<Texture>>,
    /// As in glTF: green is the roughness, and blue the metalness.
    pub metal_rough: Option<Arc<Texture>>,
}

type SharedMaps = [Option<Shared<Texture>>; 6];

impl From<Maps> for SharedMaps {
    fn from(maps: Maps) -> Self {
        maps.by_slot().map(|map| map.clone().map(Shared))
    }
}

impl From<SharedMaps> for Maps {
    fn from(maps: SharedMaps) -> Self {
        let [diffuse, specular, normal, height, emissive, metal_rough] = maps.map(|map| Some(map?.0));
        Self { diffuse, specular, normal, height, emissive, metal_rough }
    }
}

impl Maps {
    /// Fills the empty slots from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            diffuse: self.diffuse.or(other.diffuse),
            specular: self.specular.or(other.specular),
            normal: self.normal.or(other.normal),
            height: self.height.or(other.height),
            emissive: self.emissive.or(other.emissive),
            metal_rough: self.metal_rough.or(other.metal_rough),
        }
    }

    /// In the order of `MapSlot`, and then those that only a model has.
    pub fn by_slot(&self) -> [&Option<Arc<Texture>>; 6] {
        [&self.diffuse, &self.specular, &self.normal, &self.height, &self.emissive, &self.metal_rough]
    }
}

/// What a model's material says, beyond its colour and maps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finish {
    /// Times the emissive map. In display space.
    pub emission: Vec3,
    /// Multiplies the normal map's tilt.
    pub normal_scale: f32,
    /// There is a hole wherever the diffuse map's alpha times the vertices' is less than this.
    pub cutoff: Option<f32>,
    /// These take the place of the scene's.
    pub roughness: Option<f32>,
    pub metallic: Option<f32>,
    /// The backs of its faces are not drawn.
    pub is_one_sided: bool,
    pub has_vertex_colors: bool,
    /// It shows its base colour, whatever the light.
    pub is_unlit: bool,
    /// In the order of `Maps::by_slot`. Those of the diffuse and the height map are always the default.
    pub uv_sources: [UvSource; 6],
}

impl Default for Finish {
    fn default() -> Self {
        Self {
            emission: Vec3::ZERO,
            normal_scale: 1.0,
            cutoff: None,
            roughness: None,
            metallic: None,
            is_one_sided: false,
            has_vertex_colors: false,
            is_unlit: false,
            uv_sources: Default::default(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Part {
    pub mesh: Mesh,
    /// Multiplies the scene's base colour. In display space, like every colour in a scene.
    pub color: Vec3,
    pub maps: Maps,
    pub finish: Finish,
    /// Making tangents is slow, so a part has true ones only once something needs them.
    pub has_tangents: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub parts: Vec<Part>,
    /// What the file asked for and did not get, such as a missing texture.
    pub warnings: Vec<String>,
}
