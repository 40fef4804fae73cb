//! What a mesh's vertex gives an attribute, and what a sampler reads where the material has no map.

use super::inputs::{Map, VertexPart};
use crate::geometry::Vertex;
use crate::stage::ShadowKind;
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
            Self::SecondUv => vertex.second_uv.extend(0.0).extend(1.0),
            Self::Tangent => vertex.tangent.extend(0.0),
            Self::HandedTangent => vertex.tangent.extend(vertex.handedness),
            Self::Bitangent => (vertex.handedness * vertex.normal.cross(vertex.tangent)).extend(0.0),
            Self::Color => vertex.tint(),
            Self::Corner | Self::Sphere => Vec4::W,
        }
    }
}

impl Map {
    /// One row of RGBA texels, filtered linearly and clamped at its ends.
    pub fn stand_in(self) -> Vec<[u8; 4]> {
        let grey = |level| [level, level, level, 255];
        match self {
            Self::Normal => vec![[128, 128, 255, 255]],
            Self::Grey | Self::Environment => vec![grey(128)],
            // A depth of 1.
            Self::Shadow | Self::Shadow2 | Self::Shadow3 | Self::Shadow4 => vec![[255, 0, 255, 255]],
            Self::Black | Self::Emissive => vec![grey(0)],
            Self::Ramp => (0..=255).map(grey).collect(),
            _ => vec![grey(255)],
        }
    }

    /// The lamp and the kind, if a sampler of this type reads a shadow map.
    pub fn shadow(self, is_cube: bool) -> Option<(usize, ShadowKind)> {
        match self {
            Self::LampDepth => Some((0, ShadowKind::Standard)),
            Self::Close | Self::Close2 | Self::Close3 | Self::Close4 => {
                Some((self as usize - Self::Close as usize, ShadowKind::Close))
            }
            Self::Shadow | Self::Shadow2 | Self::Shadow3 | Self::Shadow4 => Some((
                self as usize - Self::Shadow as usize,
                if is_cube { ShadowKind::Cube } else { ShadowKind::Flat },
            )),
            _ => None,
        }
    }
}
