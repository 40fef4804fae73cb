//! Meshes and maps on the GPU. Each stays for as long as the asset store keeps its original.

use crate::assets::{self, Maps};
use crate::geometry::{shapes, Mesh, Patch, Vertex};
use crate::platform::gl::{Attribute, Buffer, Gl, Limit, Primitive, Sampling, Texture};
use crate::scene::{MapSlot, Shape};
use glam::{UVec2, Vec3};
use std::collections::HashMap;
use std::iter::once;
use std::mem::offset_of;
use std::sync::{Arc, Weak};

/// Name, floats and offset.
pub const ATTRIBUTES: [(&str, i32, usize); 4] = [
    ("aPosition", 3, offset_of!(Vertex, position)),
    ("aNormal", 3, offset_of!(Vertex, normal)),
    ("aTexCoor", 2, offset_of!(Vertex, uv)),
    ("aTangent", 4, offset_of!(Vertex, tangent)),
];

/// A patch has at least this many triangles, and more where a mesh would otherwise take too many draw calls.
const PATCH_TRIANGLES: usize = 128;
const MOST_PATCHES: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Triangles,
    Lines,
    /// Stands in for a finer sphere.
    Sphere {
        segments: u32,
    },
}

struct Chunk {
    vertices: Buffer,
    indices: Buffer,
    count: usize,
    patches: Vec<Patch>,
}

/// By the original's address, which the `Weak` keeps from being reused, and by the form that it takes.
type Table<Original, Form, Resident> = HashMap<(*const Original, Form), (Weak<Original>, Resident)>;

#[derive(Default)]
pub struct Residents {
    meshes: Table<Mesh, Form, Vec<Chunk>>,
    /// With mipmaps or without.
    maps: Table<assets::Texture, bool, Texture>,
    /// What the user's shader reads from an empty slot: white, and a flat normal.
    blanks: [Option<Texture>; 2],
}

impl Residents {
    pub fn drop_unused(&mut self) {
        self.meshes.retain(|_, (original, _)| original.strong_count() > 0);
        self.maps.retain(|_, (original, _)| original.strong_count() > 0);
    }

    /// Given an `eye`, in object space, it leaves out runs of triangles that all face away from it.
    pub fn draw(&mut self, gl: &Gl, mesh: &Arc<Mesh>, form: Form, wanted: &[(u32, &str)], eye: Option<Vec3>) {
        let primitive = if form == Form::Lines { Primitive::Lines } else { Primitive::Triangles };
        let entry = self.meshes.entry((Arc::as_ptr(mesh), form));
        for chunk in &entry.or_insert_with(|| (Arc::downgrade(mesh), upload_mesh(gl, mesh, form))).1 {
            let locate = |&(location, name): &(u32, &str)| {
                let &(_, floats, offset) = ATTRIBUTES.iter().find(|(known, ..)| *known == name)?;
                Some((location, Attribute::floats(&chunk.vertices, floats, size_of::<Vertex>(), offset)))
            };
            let attributes = Vec::from_iter(wanted.iter().filter_map(locate));
            match eye {
                Some(eye) => {
                    let runs = chunk.patches.split(|patch| patch.faces_away(eye));
                    let indices =
                        |run: &[Patch]| Some(3 * run.first()?.triangles.start..3 * run.last()?.triangles.end);
                    gl.draw(&attributes, &chunk.indices, runs.filter_map(indices), primitive)
                }
                None => gl.draw(&attributes, &chunk.indices, once(0..chunk.count), primitive),
            }
        }
    }

    pub fn bind_maps(&mut self, gl: &Gl, maps: &Maps, units: &[u32]) {
        // Uploading uses unit 0, so everything is uploaded before anything is bound for good.
        for &unit in units.iter().chain(units) {
            let Some(map) = maps.by_slot()[unit as usize] else {
                let is_normal = unit == MapSlot::Normal as u32;
                let texel = if is_normal { [128, 128, 255, 255] } else { [255; 4] };
                let blank = || Texture::new(gl, &[(UVec2::ONE, &texel)], Sampling::Tiled);
                self.blanks[usize::from(is_normal)].get_or_insert_with(blank).bind(unit);
                continue;
            };
            // Parallax reads heights in a loop, where the choice of a mipmap is undefined.
            let mipmapped = unit != MapSlot::Height as u32;
            let entry = self.maps.entry((Arc::as_ptr(map), mipmapped));
            entry.or_insert_with(|| (Arc::downgrade(map), upload_map(gl, map, mipmapped))).1.bind(unit);
        }
    }
}

fn upload_mesh(gl: &Gl, mesh: &Mesh, form: Form) -> Vec<Chunk> {
    if let Form::Sphere { segments } = form {
        let radius = mesh.vertices[0].position.length();
        return upload_mesh(gl, &shapes::build(Shape::Sphere, radius, segments), Form::Triangles);
    }
    let lines = form == Form::Lines;
    let patch_length = PATCH_TRIANGLES.max(mesh.triangles.len() / MOST_PATCHES);
    let mut chunks = Vec::new();
    mesh.for_each_chunk(|chunk| {
        let edges = if lines { chunk.edges() } else { Vec::new() };
        let indices = if lines { edges.as_flattened() } else { chunk.triangles.as_flattened() };
        let vertices = Buffer::of_vertices(gl, &chunk.vertices);
        let patches = if lines { Vec::new() } else { chunk.patches(patch_length) };
        chunks.push(Chunk {
            vertices,
            indices: Buffer::of_indices(gl, indices),
            count: indices.len(),
            patches,
        });
    });
    chunks
}

/// Starts from the first level that the device takes.
fn upload_map(gl: &Gl, map: &assets::Texture, mipmapped: bool) -> Texture {
    let levels =
        map.levels().iter().map(|level| (UVec2::from(level.dimensions()), level.as_raw().as_slice()));
    let fitting =
        levels.filter(|(size, _)| size.max_element() as usize <= gl.device.limit(Limit::TextureSize));
    let (count, sampling) = if mipmapped { (usize::MAX, Sampling::Mipmapped) } else { (1, Sampling::Tiled) };
    Texture::new(gl, &Vec::from_iter(fitting.take(count)), sampling)
}
