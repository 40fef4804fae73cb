//! What a mesh's vertex gives an attribute, and what a sampler reads where the material has no map.

use super::inputs::{Map, VertexPart};
use crate::geometry::Vertex;
use glam::Vec4;

impl VertexPart {
    /// Whether it belongs to the spheres on springs, and not to a mesh.
    pub fn is_of_springs(self) -> bool {
        matches!(self, Self::Corner | Self::Sphere)
    }

    /// A narrower attribute takes the first components.
    pub fn of(self, vertex: &Vertex) -> Vec4 {
        match self {
            Self::Position => vertex.position.extend(1.0),
            Self::Normal => vertex.normal.extend(0.0),
            Self::Uv => vertex.uv.extend(0.0).extend(1.0),
            Self::Tangent => vertex.tangent.extend(0.0),
            Self::HandedTangent => vertex.tangent.extend(vertex.handedness),
            Self::Bitangent => (vertex.handedness * vertex.normal.cross(vertex.tangent)).extend(0.0),
            Self::Corner | Self::Sphere => Vec4::W,
        }
    }
}

impl Map {
    /// One row of RGBA texels, filtered linearly and clamped at its ends.
    pub fn stand_in(self) -> Vec<[u8; 4]> {
        let grey = |level| [level, level, level, 255];
        match self {
            Self::Diffuse | Self::Specular | Self::Height | Self::White => vec![grey(255)],
            Self::Normal => vec![[128, 128, 255, 255]],
            Self::Grey => vec![grey(128)],
            Self::Black => vec![grey(0)],
            Self::Ramp => (0..=255).map(grey).collect(),
        }
    }
}
