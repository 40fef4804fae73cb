//! Meshes made from other meshes.

use super::{Mesh, Vertex};
use crate::parallel::in_batches;
use glam::Vec3;

/// A part of a mesh that 16-bit indices can reach.
pub struct Chunk<'a> {
    all: &'a [Vertex],
    /// The place in `all` of each of its own.
    used: Vec<u32>,
    pub triangles: Vec<[u16; 3]>,
}

impl Mesh {
    /// Twice the triangle's area, along its outward normal.
    pub fn area_vector(&self, triangle: usize) -> Vec3 {
        let [a, b, c] = self.corners(triangle);
        (b.position - a.position).cross(c.position - a.position)
    }

    /// Reverses each triangle whose three normals all point to its back, so that the side they light is the front.
    pub fn wind_by_normals(&mut self) {
        in_batches(self.triangles.len(), |triangle| {
            let (face, [a, b, c]) = (self.area_vector(triangle), self.corners(triangle));
            if a.normal.dot(face) < 0.0 && b.normal.dot(face) < 0.0 && c.normal.dot(face) < 0.0 {
                self.triangles[triangle].swap(1, 2);
            }
        });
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
}

/// Cuts a mesh into chunks, since ES 2.0 promises only 16-bit indices. Vertices are renumbered in order of first use.
pub struct Cutter {
    renumbered: Vec<u16>,
    /// How many triangles have been cut off.
    done: usize,
}

impl Cutter {
    /// Newer GLs may read the last index as "restart the primitive".
    const UNUSED: u16 = u16::MAX;
    const AT_ONCE: usize = 128;

    pub fn new(mesh: &Mesh) -> Self {
        Self { renumbered: vec![Self::UNUSED; mesh.vertices.len()], done: 0 }
    }

    pub fn next<'a>(&mut self, mesh: &'a Mesh) -> Option<Chunk<'a>> {
        let (mut used, mut triangles) = (Vec::new(), Vec::new());
        for some in mesh.triangles[self.done..].chunks(Self::AT_ONCE) {
            if used.len() + 3 * some.len() > usize::from(Self::UNUSED) {
                break;
            }
            self.take(some, &mut used, &mut triangles);
        }
        used.iter().for_each(|&old| self.renumbered[old as usize] = Self::UNUSED);
        self.done += triangles.len();
        (!triangles.is_empty()).then_some(Chunk { all: &mesh.vertices, used, triangles })
    }

    #[inline(never)] // A browser optimises a function only between calls.
    fn take(&mut self, some: &[[u32; 3]], used: &mut Vec<u32>, triangles: &mut Vec<[u16; 3]>) {
        let first = triangles.len();
        triangles.resize(first + some.len(), [0; 3]);
        for (index, &old) in triangles[first..].as_flattened_mut().iter_mut().zip(some.as_flattened()) {
            let new = &mut self.renumbered[old as usize];
            if *new == Self::UNUSED {
                *new = used.len() as u16;
                used.push(old);
            }
            *index = *new;
        }
    }
}

impl<'a> Chunk<'a> {
    pub fn vertices(&self) -> impl Iterator<Item = &'a Vertex> + '_ {
        self.used.iter().map(|&index| &self.all[index as usize])
    }

    /// Each edge once.
    pub fn edges(&self) -> Vec<[u16; 2]> {
        let sides = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let mut higher_ends = vec![Vec::new(); self.used.len()];
        let is_new = |&[a, b]: &[u16; 2]| {
            let ends: &mut Vec<u16> = &mut higher_ends[usize::from(a.min(b))];
            // Round the hub of a large fan, an edge's twin is among the last few.
            let is_new = !ends.iter().rev().take(32).any(|&end| end == a.max(b));
            ends.extend(is_new.then_some(a.max(b)));
            is_new
        };
        sides.filter(is_new).collect()
    }
}
