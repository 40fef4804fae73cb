//! The triangles that a scene asks for: a shape or a model, then displaced or faceted.

use super::{Finish, Maps, Model, Texture};
use crate::errand::wire;
use crate::geometry::{self, shapes, Mesh};
use crate::scene::{Channel, FileRef, Scene, Shading, Shape, Source};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One mesh with one material.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    #[serde(with = "wire::shared")]
    pub mesh: Arc<Mesh>,
    pub color: Vec3,
    pub maps: Maps,
    pub finish: Finish,
    pub(super) has_tangents: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Geometry {
    pub pieces: Vec<Piece>,
    pub warnings: Vec<String>,
    /// A model that is closed and faces outwards.
    pub is_solid: bool,
}

/// Everything that decides the triangles, and nothing else, so that other settings rebuild none.
#[derive(Clone, PartialEq)]
pub(super) struct Recipe {
    pub base: Base,
    pub displacement: Option<Displacement>,
    pub faceted: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum Base {
    Shape { shape: Shape, radius: f32, segments: u32 },
    Model { file: FileRef, tangents: bool },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Displacement {
    pub map: Source,
    tiling: Vec2,
    /// In object space.
    depth: f32,
    /// A normal or bump map already tilts the normals by the relief.
    keep_normals: bool,
}

impl Recipe {
    pub fn of(scene: &Scene) -> Self {
        let Scene { object, material, .. } = scene;
        let (base, length_along_v) = match object.model.file_ref() {
            Some(file) => {
                let tangents = material.normal_map != Source::None
                    || material.height_map != Source::None
                    || matches!(scene.view.channel, Channel::Tangent | Channel::Bitangent)
                    || scene.shader.is_custom();
                (Base::Model { file: file.clone(), tangents }, 2.0)
            }
            None => (
                Base::Shape { shape: object.shape, radius: object.radius, segments: object.segments },
                shapes::length_along_v(object.shape) * object.radius,
            ),
        };
        let displaced =
            material.displace && material.height_map != Source::None && scene.shading == Shading::Pixel;
        let displacement = displaced.then(|| Displacement {
            map: material.height_map.clone(),
            tiling: material.tiling,
            depth: material.parallax_scale * length_along_v / material.tiling.y,
            keep_normals: material.normal_map != Source::None || material.bump,
        });
        Self { base, displacement, faceted: scene.shading == Shading::Flat }
    }
}

impl Geometry {
    pub(super) fn of_shape(mesh: Mesh) -> Self {
        let piece = Piece {
            mesh: Arc::new(mesh),
            color: Vec3::ONE,
            maps: Maps::default(),
            finish: Finish::default(),
            has_tangents: true,
        };
        Self { pieces: vec![piece], ..Self::default() }
    }

    pub(super) fn of_model(model: Model) -> Self {
        let pieces = model.parts.into_iter().map(|part| Piece {
            mesh: Arc::new(part.mesh),
            color: part.color,
            maps: part.maps,
            finish: part.finish,
            has_tangents: part.has_tangents,
        });
        let mut geometry = Self { pieces: pieces.collect(), warnings: model.warnings, ..Self::default() };
        let has_holes = geometry.pieces.iter().any(|piece| piece.finish.cutoff.is_some());
        geometry.is_solid = !has_holes
            && geometry::is_solid(&Vec::from_iter(geometry.pieces.iter().map(|piece| &*piece.mesh)));

        geometry
    }
}

impl Displacement {
    pub fn apply(&self, mesh: &mut Mesh, heights: &Texture, has_normal_map: bool) {
        mesh.displace(|vertex| self.depth * (1.0 - heights.sample_finest(vertex.uv * self.tiling).x));
        if !self.keep_normals && !has_normal_map {
            mesh.renew_normals();
        }
    }
}

impl Piece {
    /// How far a bump map looks to each side, in uv: one texel, if half floats can tell so small a step.
    pub fn height_step(&self) -> f32 {
        self.maps.height.as_ref().map_or(1.0, |map| map.size().max_element()).clamp(4.0, 512.0).recip()
    }

    /// The material of the spheres on springs, which have no triangles.
    pub fn without_triangles() -> Self {
        Geometry::of_shape(Mesh::default()).pieces.remove(0)
    }
}
