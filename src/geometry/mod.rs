//! Triangle meshes. Knows no GL and no UI.

pub mod cube;
mod facing;
mod order;
mod reshape;
pub mod shapes;
mod tangents;

pub use facing::{is_solid, Patch};
pub use reshape::{Chunk, Cutter};
pub use tangents::with_tangents;

use crate::errand::wire;
use crate::parallel::in_batches;
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec3, Vec3A, Vec4, Vec4Swizzles};
use serde::{Deserialize, Serialize};

/// Everything is in object space. The layout is the vertex buffer's.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    /// Unit length.
    pub normal: Vec3,
    /// v = 0 is the top row of an image.
    pub uv: Vec2,
    /// Unit length, along growing u.
    pub tangent: Vec3,
    /// ±1, such that `handedness * normal.cross(tangent)` points up the image.
    pub handedness: f32,
    /// RGBA in display space. It multiplies the base colour.
    pub color: [u8; 4],
    /// For those of a model's maps that are laid out apart from the first.
    pub second_uv: Vec2,
}

/// From a vertex's coordinates to those of one map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UvSource {
    pub reads_second: bool,
    pub transform: Affine2,
}

impl UvSource {
    /// Of both sets, side by side.
    pub fn choose(&self, both: Vec4) -> Vec2 {
        if self.reads_second {
            both.zw()
        } else {
            both.xy()
        }
    }
}

impl Vertex {
    pub const WHITE: [u8; 4] = [u8::MAX; 4];

    pub fn tint(&self) -> Vec4 {
        Vec4::from(self.color.map(f32::from)) / 255.0
    }
}

impl Default for Vertex {
    fn default() -> Self {
        Self { color: Self::WHITE, ..Self::zeroed() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    #[serde(with = "wire::block")]
    pub vertices: Vec<Vertex>,
    /// Anticlockwise when seen from outside.
    #[serde(with = "wire::block")]
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    #[inline(always)]
    pub fn corners(&self, triangle: usize) -> [&Vertex; 3] {
        let ([a, b, c], vertices) = (self.triangles[triangle], &self.vertices);
        [&vertices[a as usize], &vertices[b as usize], &vertices[c as usize]]
    }

    /// The lowest and the highest corner of the box around it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let (mut low, mut high) = (Vec3A::MAX, Vec3A::MIN);
        in_batches(self.vertices.len(), |number| {
            let position = self.vertices[number].position.into();
            (low, high) = (low.min(position), high.max(position));
        });
        (low.into(), high.into())
    }
}

/// The lowest and the highest corner of the box around some points.
pub fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(point), high.max(point)))
}
