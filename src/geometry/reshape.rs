//! Meshes made from other meshes.

use super::{Mesh, Vertex};
use glam::Vec3;

/// A part of a mesh that 16-bit indices can reach.
#[derive(Default)]
pub struct Chunk {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u16; 3]>,
}

impl Mesh {
    /// Twice the triangle's area, along its outward normal.
    pub fn area_vector(&self, triangle: usize) -> Vec3 {
        let [a, b, c] = self.corners(triangle).map(|corner| corner.position);
        (b - a).cross(c - a)
    }

    /// Reverses each triangle whose three normals all point to its back, so that the side they light is the front.
    pub fn wind_by_normals(&mut self) {
        for triangle in 0..self.triangles.len() {
            let face = self.area_vector(triangle);
            if self.corners(triangle).iter().all(|corner| corner.normal.dot(face) < 0.0) {
                self.triangles[triangle].swap(1, 2);
            }
        }
    }

    /// Every triangle gets corners of its own, which carry the face's normal.
    pub fn faceted(&self) -> Self {
        let face = |triangle| {
            let corners = self.corners(triangle);
            let normal = self.area_vector(triangle).normalize_or(corners[0].normal);
            corners.map(|&corner| Vertex { normal, ..corner })
        };
        let count = self.triangles.len();
        Self {
            vertices: (0..count).flat_map(face).collect(),
            triangles: (0..count as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect(),
        }
    }

    /// Pushes each vertex inwards along its normal. The normals stay as they were.
    pub fn displace(&mut self, depth_at: impl Fn(&Vertex) -> f32) {
        for vertex in &mut self.vertices {
            vertex.position -= vertex.normal * depth_at(vertex);
        }
    }

    /// Gives each vertex the mean normal of the faces around it, weighted by area.
    pub fn renew_normals(&mut self) {
        let mut sums = vec![Vec3::ZERO; self.vertices.len()];
        for (triangle, indices) in self.triangles.iter().enumerate() {
            let area = self.area_vector(triangle);
            indices.iter().for_each(|&index| sums[index as usize] += area);
        }
        for (vertex, sum) in self.vertices.iter_mut().zip(sums) {
            vertex.normal = sum.normalize_or(vertex.normal);
            let across = vertex.tangent.reject_from_normalized(vertex.normal);
            vertex.tangent = across.normalize_or(vertex.normal.any_orthonormal_vector());
        }
    }

    /// ES 2.0 promises only 16-bit indices. Vertices are renumbered in order of first use.
    pub fn for_each_chunk(&self, mut take: impl FnMut(&Chunk)) {
        // The last index is left unused: newer GLs may read it as "restart the primitive".
        const UNUSED: u16 = u16::MAX;
        let mut renumbered = vec![UNUSED; self.vertices.len()];
        let mut chunk = Chunk::default();
        let mut first = 0;
        for (number, triangle) in self.triangles.iter().enumerate() {
            if chunk.vertices.len() + 3 > usize::from(UNUSED) {
                take(&chunk);
                self.triangles[first..number]
                    .iter()
                    .flatten()
                    .for_each(|&old| renumbered[old as usize] = UNUSED);
                chunk.vertices.clear();
                chunk.triangles.clear();
                first = number;
            }
            chunk.triangles.push(triangle.map(|old| {
                let new = &mut renumbered[old as usize];
                if *new == UNUSED {
                    *new = chunk.vertices.len() as u16;
                    chunk.vertices.push(self.vertices[old as usize]);
                }
                *new
            }));
        }
        take(&chunk);
    }
}

impl Chunk {
    /// Each edge once.
    pub fn edges(&self) -> Vec<[u16; 2]> {
        let sides = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let mut edges: Vec<_> = sides.map(|[a, b]| [a.min(b), a.max(b)]).collect();
        edges.sort_unstable();
        edges.dedup();
        edges
    }
}
