//! What both renderers draw: meshes, each with the material that its file gave it.

use super::Texture;
use crate::geometry::Mesh;
use glam::Vec3;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Maps {
    pub diffuse: Option<Arc<Texture>>,
    pub specular: Option<Arc<Texture>>,
    pub normal: Option<Arc<Texture>>,
    pub height: Option<Arc<Texture>>,
}

impl Maps {
    /// Fills the empty slots from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            diffuse: self.diffuse.or(other.diffuse),
            specular: self.specular.or(other.specular),
            normal: self.normal.or(other.normal),
            height: self.height.or(other.height),
        }
    }

    /// In the order of `MapSlot`.
    pub fn by_slot(&self) -> [&Option<Arc<Texture>>; 4] {
        [&self.diffuse, &self.specular, &self.normal, &self.height]
    }
}

#[derive(Clone, Debug)]
pub struct Part {
    pub mesh: Mesh,
    /// Multiplies the scene's base colour. In display space, like every colour in a scene.
    pub color: Vec3,
    pub maps: Maps,
    /// Making tangents is slow, so a part has true ones only once something needs them.
    pub has_tangents: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub parts: Vec<Part>,
    /// What the file asked for and did not get, such as a missing texture.
    pub warnings: Vec<String>,
}
