//! What every model format shares: the triangle limit, face normals and the last steps.

use super::Folder;
use super::{Lack, ModelError};
use crate::error::{Error, Result};
use crate::geometry::{bounds, with_tangents, Mesh, UvSource, Vertex};
use crate::import::{Finish, Maps, Part};
use crate::limits;
use crate::parallel::in_batches;
use glam::{DVec3, Vec2, Vec3};

pub const IGNORED_LINES: &str = "points and lines are not drawn";
pub const IGNORED_TRANSPARENCY: &str = "transparent materials are drawn opaque";

/// A blended material is drawn opaque, but for where its map is clearer than this.
pub const NEARLY_CLEAR: f32 = 0.1;

pub fn check_triangles(count: usize) -> Result<()> {
    if count > limits::TRIANGLES {
        return Err(ModelError::TooManyTriangles.into());
    }
    Ok(())
}

pub fn no_surface(lack: Lack) -> Error {
    ModelError::NoSurface(lack).into()
}

/// Twice the area, along the normal. In doubles, so that no choice of units underflows or overflows.
#[inline]
pub fn area_vector([a, b, c]: [Vec3; 3]) -> DVec3 {
    (b.as_dvec3() - a.as_dvec3()).cross(c.as_dvec3() - a.as_dvec3())
}

/// A vertex whose tangent is only a valid stand-in. `normal` has unit length.
pub fn vertex(position: Vec3, normal: Vec3, uv: Vec2) -> Vertex {
    let uv = if uv.is_finite() { uv } else { Vec2::ZERO };
    Vertex {
        position,
        normal,
        uv,
        tangent: normal.any_orthonormal_vector(),
        handedness: 1.0,
        ..Vertex::default()
    }
}

/// A part of the default material, with no triangles yet.
pub fn plain_part() -> Part {
    Part {
        mesh: Mesh::default(),
        color: Vec3::ONE,
        maps: Maps::default(),
        finish: Finish::default(),
        has_tangents: false,
    }
}

pub fn finish(parts: &mut Vec<Part>, folder: &mut Folder) -> Result<()> {
    parts.retain(|part| !part.mesh.triangles.is_empty());
    if parts.is_empty() {
        return Err(no_surface(Lack::NoArea));
    }
    fit_in_unit_sphere(parts)?;
    for Part { mesh, maps, finish, has_tangents, .. } in parts {
        finish.has_vertex_colors = mesh.vertices.iter().any(|vertex| vertex.color != Vertex::WHITE);
        if !finish.is_one_sided {
            mesh.wind_by_normals();
        }
        // A surface may well take its one colour from a palette, but not from a corner of it.
        let is_unset = |source: &UvSource| {
            let uv = |vertex: &Vertex| source.choose((vertex.uv, vertex.second_uv).into());
            mesh.vertices
                .iter()
                .all(|vertex| uv(vertex) == uv(&mesh.vertices[0]) && uv(vertex).fract() == Vec2::ZERO)
        };
        if maps
            .by_slot()
            .iter()
            .zip(&finish.uv_sources)
            .any(|(map, source)| map.is_some() && is_unset(source))
        {
            folder.warn("a map has no texture coordinates, or a scale of 0, so it shows one colour");
        }
        if (maps.normal.is_some() || maps.height.is_some()) && !*has_tangents {
            let [_, _, of_normals, ..] = finish.uv_sources;
            *mesh = with_tangents(mesh, of_normals);
            *has_tangents = true;
        }
        mesh.gather_neighbours();
    }
    Ok(())
}

fn fit_in_unit_sphere(parts: &mut [Part]) -> Result<()> {
    let (low, high) = bounds(parts.iter().flat_map(|part| <[Vec3; 2]>::from(part.mesh.bounds())));
    let (centre, mut square) = ((low.as_dvec3() + high.as_dvec3()) / 2.0, 0.0);
    for Mesh { vertices, .. } in parts.iter().map(|part| &part.mesh) {
        in_batches(vertices.len(), |number| {
            let own = vertices[number].position.as_dvec3().distance_squared(centre);
            square = if own > square { own } else { square };
        });
    }
    let radius = f64::sqrt(square);
    if !radius.is_normal() {
        return Err(no_surface(Lack::NoSize));
    }
    for Mesh { vertices, .. } in parts.iter_mut().map(|part| &mut part.mesh) {
        in_batches(vertices.len(), |number| {
            let position = &mut vertices[number].position;
            *position = ((position.as_dvec3() - centre) * radius.recip()).as_vec3();
        });
    }
    Ok(())
}
