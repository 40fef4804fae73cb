//! MikkTSpace tangents, the ones that normal maps are baked against.

use super::{Mesh, Vertex};
use glam::{Vec3, Vec4};

/// The same surface with tangents. A vertex is split where its triangles disagree, as on a mirror seam.
pub fn with_tangents(mesh: &Mesh) -> Mesh {
    let mut job = Job { mesh, tangents: vec![Vec4::W; 3 * mesh.triangles.len()] };
    bevy_mikktspace::generate_tangents(&mut job);
    let mut result = Mesh { vertices: Vec::new(), triangles: mesh.triangles.clone() };
    let mut copies = vec![[u32::MAX; 2]; mesh.vertices.len()];
    for (index, tangent) in result.triangles.as_flattened_mut().iter_mut().zip(job.tangents) {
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
    /// For each corner, with the handedness as w.
    tangents: Vec<Vec4>,
}

impl bevy_mikktspace::Geometry for Job<'_> {
    fn num_faces(&self) -> usize {
        self.mesh.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.corners(face)[corner].position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.corners(face)[corner].normal.into()
    }

    /// MikkTSpace counts v up the image.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.mesh.corners(face)[corner].uv;
        [uv.x, 1.0 - uv.y]
    }

    fn set_tangent_encoded(&mut self, tangent: [f32; 4], face: usize, corner: usize) {
        self.tangents[3 * face + corner] = tangent.into();
    }
}
