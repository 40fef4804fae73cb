//! Which triangles cannot be seen: the back faces of a solid.

use super::{Chunk, Mesh};
use crate::parallel::in_batches;
use glam::{Vec3, Vec3A};
use std::ops::Range;

/// Less than this, in a model of radius 1, is a sheet with two sides and no inside.
const LEAST_VOLUME: f64 = 1e-12;

/// Whether the meshes together are closed surfaces that all face outwards.
pub fn is_solid(meshes: &[&Mesh]) -> bool {
    let mut places = Vec::with_capacity(meshes.iter().map(|mesh| mesh.vertices.len()).sum());
    for Mesh { vertices, .. } in meshes {
        in_batches(vertices.len(), |number| places.push(fingerprint(vertices[number].position)));
    }

    // A closed surface runs along every edge once each way, so these cancel.
    let (mut forwards, mut backwards) = (0u64, 0u64);
    let edge = |from: usize, to: usize| places[from].wrapping_mul(places[to].rotate_left(32));
    for_each_triangle(meshes, |_, _, [a, b, c]| {
        forwards = forwards.wrapping_add(edge(a, b)).wrapping_add(edge(b, c)).wrapping_add(edge(c, a));
        backwards = backwards.wrapping_add(edge(b, a)).wrapping_add(edge(c, b)).wrapping_add(edge(a, c));
    });
    if forwards != backwards {
        return false;
    }

    // One that is inside out has a negative volume, which a larger one beside it must not hide.
    let mut surfaces = Groups::of_equal(&places);
    for_each_triangle(meshes, |_, _, [a, b, c]| {
        surfaces.join(a, b);
        surfaces.join(a, c);
    });
    let mut volumes = vec![None; places.len()];
    for_each_triangle(meshes, |mesh, triangle, [first, ..]| {
        let [a, b, c] = mesh.corners(triangle);
        let volume = a.position.as_dvec3().dot(b.position.as_dvec3().cross(c.position.as_dvec3())) / 6.0;
        *volumes[surfaces.leader(first)].get_or_insert(0.0) += volume;
    });
    volumes.into_iter().flatten().all(|volume: f64| volume > LEAST_VOLUME)
}

/// With its mesh, its number there, and its corners' numbers among the vertices of all.
fn for_each_triangle(meshes: &[&Mesh], mut take: impl FnMut(&Mesh, usize, [usize; 3])) {
    let mut first = 0;
    for mesh in meshes {
        in_batches(mesh.triangles.len(), |triangle| {
            let [a, b, c] = mesh.triangles[triangle];
            take(mesh, triangle, [first + a as usize, first + b as usize, first + c as usize]);
        });
        first += mesh.vertices.len();
    }
}

/// The same for the same place, and all but never otherwise.
fn fingerprint(position: Vec3) -> u64 {
    let stir = |bits: u64, coordinate: f32| {
        // Adding 0 turns −0 into 0.
        let bits = (bits ^ u64::from((coordinate + 0.0).to_bits())).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits ^ bits >> 29
    };
    stir(stir(stir(1, position.x), position.y), position.z)
}

/// Union-find: each item names an earlier one of its group, or itself if it leads.
struct Groups(Vec<usize>);

impl Groups {
    fn of_equal(keys: &[u64]) -> Self {
        let mut firsts = vec![usize::MAX; 2 * keys.len()];
        let mut leaders = Vec::with_capacity(keys.len());
        in_batches(keys.len(), |item| {
            let mut slot = keys[item] as usize % firsts.len();
            while keys.get(firsts[slot]).is_some_and(|&other| other != keys[item]) {
                slot = (slot + 1) % firsts.len();
            }
            firsts[slot] = firsts[slot].min(item);
            leaders.push(firsts[slot]);
        });
        Self(leaders)
    }

    fn leader(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b)] = a.min(b);
    }
}

/// A run of triangles, with a ball around their corners and a cone around their normals.
pub struct Patch {
    pub triangles: Range<usize>,
    centre: Vec3,
    radius: f32,
    axis: Vec3,
    /// The sine of the cone's half angle, or 1 if that is a right angle or more.
    spread: f32,
}

impl Patch {
    #[inline(never)] // A browser optimises a function only between calls.
    fn new(triangles: &[[u16; 3]], first: usize, positions: &[Vec3A], normals: &mut Vec<Vec3A>) -> Self {
        let (mut low, mut high, mut sum) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY, Vec3A::ZERO);
        normals.clear();
        for &[a, b, c] in triangles {
            let (a, b, c) = (positions[usize::from(a)], positions[usize::from(b)], positions[usize::from(c)]);
            (low, high) = (low.min(a).min(b).min(c), high.max(a).max(b).max(c));
            let normal = (b - a).cross(c - a).normalize_or_zero();
            sum += normal;
            normals.push(normal);
        }
        let axis = sum.normalize_or_zero();
        let cosines = normals.iter().map(|normal| normal.dot_into_vec(axis));
        let cosine = cosines.fold(Vec3A::ONE, Vec3A::min).x.max(0.0);
        Self {
            triangles: first..first + triangles.len(),
            centre: low.midpoint(high).into(),
            radius: low.distance(high) / 2.0,
            axis: axis.into(),
            spread: (1.0 - cosine * cosine).sqrt(),
        }
    }

    /// Whether `eye`, in object space, sees none of the triangles' fronts or, with a `sign` of −1, backs.
    pub fn faces_away(&self, eye: Vec3, sign: f32) -> bool {
        let sight = self.centre - eye;
        sign * sight.dot(self.axis) > self.spread * sight.length() + self.radius
    }
}

impl Chunk<'_> {
    /// Cuts the triangles into runs of `length`.
    pub fn patches(&self, length: usize) -> Vec<Patch> {
        let positions = Vec::from_iter(self.vertices().map(|vertex| Vec3A::from(vertex.position)));
        let mut normals = Vec::new();
        let runs = self.triangles.chunks(length).zip((0..).step_by(length));
        runs.map(|(triangles, first)| Patch::new(triangles, first, &positions, &mut normals)).collect()
    }
}
