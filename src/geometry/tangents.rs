//! MikkTSpace tangents, the ones that normal maps are baked against.

use super::{Mesh, UvSource, Vertex};
use bevy_mikktspace::TangentSpace;
use glam::{Vec3, Vec4};
use std::collections::HashMap;

/// MikkTSpace takes quadratic time over the triangles that meet at one point, so it sees this many at most.
const CROWD: usize = 256;

/// The same surface with tangents for a map. A vertex is split where its triangles disagree, as on a mirror seam.
pub fn with_tangents(mesh: &Mesh, map: UvSource) -> Mesh {
    let mut tangents = vec![Vec4::W; 3 * mesh.triangles.len()];
    let (in_crowds, others) = split_off_crowds(mesh);
    for faces in in_crowds.chunks(CROWD).chain([&others[..]]).filter(|faces| !faces.is_empty()) {
        // Its error type has no values. A corner that gets no tangent is given a valid one below.
        bevy_mikktspace::generate_tangents(&mut Job { mesh, map, faces, tangents: &mut tangents }).ok();
    }
    let mut result = Mesh { vertices: Vec::new(), triangles: mesh.triangles.clone() };
    let mut copies = vec![[u32::MAX; 2]; mesh.vertices.len()];
    for (index, tangent) in result.triangles.as_flattened_mut().iter_mut().zip(tangents) {
        let vertex = mesh.vertices[*index as usize].with_tangent(tangent.truncate(), tangent.w);
        let copy = &mut copies[*index as usize][usize::from(tangent.w < 0.0)];
        if result.vertices.get(*copy as usize) != Some(&vertex) {
            *copy = result.vertices.len() as u32;
            result.vertices.push(vertex);
        }
        *index = *copy;
    }
    result
}

/// The triangles that touch a crowded point, and the others.
fn split_off_crowds(mesh: &Mesh) -> (Vec<usize>, Vec<usize>) {
    let mut numbers = HashMap::with_capacity(mesh.vertices.len());
    let places = mesh.vertices.iter().map(|vertex| vertex.position.to_array().map(f32::to_bits));
    let points: Vec<usize> =
        places.zip(0..).map(|(place, new)| *numbers.entry(place).or_insert(new)).collect();
    let mut counts = vec![0; points.len()];
    mesh.triangles.as_flattened().iter().for_each(|&index| counts[points[index as usize]] += 1);
    let is_crowded = |&index: &u32| counts[points[index as usize]] > CROWD;
    (0..mesh.triangles.len()).partition(|&face| mesh.triangles[face].iter().any(is_crowded))
}

impl Vertex {
    /// Makes `tangent` a unit vector perpendicular to the normal, even if it is zero.
    pub fn with_tangent(self, tangent: Vec3, handedness: f32) -> Self {
        let across = tangent.normalize_or_zero().reject_from_normalized(self.normal);
        let tangent = if across.length_squared() > 1e-6 {
            across.normalize()
        } else {
            self.normal.any_orthonormal_vector()
        };
        Self { tangent, handedness: if handedness < 0.0 { -1.0 } else { 1.0 }, ..self }
    }
}

struct Job<'a> {
    mesh: &'a Mesh,
    map: UvSource,
    faces: &'a [usize],
    /// For each corner of the whole mesh, with the handedness as w.
    tangents: &'a mut [Vec4],
}

impl bevy_mikktspace::Geometry for Job<'_> {
    fn num_faces(&self) -> usize {
        self.faces.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.corners(self.faces[face])[corner].position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.corners(self.faces[face])[corner].normal.into()
    }

    /// MikkTSpace counts v up the image.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let vertex = self.mesh.corners(self.faces[face])[corner];
        let uv = self.map.transform.transform_point2(self.map.choose((vertex.uv, vertex.second_uv).into()));
        [uv.x, 1.0 - uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        self.tangents[3 * self.faces[face] + corner] = space.unwrap_or_default().tangent_encoded().into();
    }
}
