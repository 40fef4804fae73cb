//! Meshes and maps on the GPU. Each stays for as long as the asset store keeps its original.

use super::layout::{Layout, Wanted};
use super::shadow_maps::ShadowMaps;
use crate::assets::{self, Channels, Cube, Maps};
use crate::geometry::{shapes, Mesh, Patch};
use crate::gl::{Buffer, Gl, Indices, Limit, Primitive, Texture};
use crate::sampler::{Filter, Sampler};
use crate::scene::Shape;
use crate::shader::inputs::Map;
use crate::stage::Side;
use glam::{UVec2, Vec3};
use image::RgbaImage;
use std::collections::HashMap;
use std::iter::once;
use std::sync::{Arc, Weak};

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

/// What a texture unit holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unit {
    pub map: Map,
    pub is_cube: bool,
}

impl Unit {
    pub fn texture(self, maps: &Maps) -> Option<&Arc<assets::Texture>> {
        maps.by_slot().get(self.map as usize)?.as_ref()
    }
}

struct Chunk {
    vertices: Buffer,
    indices: Indices,
    count: usize,
    patches: Vec<Patch>,
}

/// By the original's address, which the `Weak` keeps from being reused, and by the form that it takes.
type Table<Original, Form, Resident> = HashMap<(*const Original, Form), (Weak<Original>, Resident)>;

#[derive(Default)]
pub struct Residents {
    meshes: Table<Mesh, (Form, Layout), Vec<Chunk>>,
    /// With mipmaps or without.
    maps: Table<assets::Texture, bool, Texture>,
    cubes: Table<Cube, (), Texture>,
    /// What the user's shader reads where the material has no map.
    stand_ins: HashMap<Unit, Texture>,
}

impl Residents {
    pub fn drop_unused(&mut self) {
        self.meshes.retain(|_, (original, _)| original.strong_count() > 0);
        self.maps.retain(|_, (original, _)| original.strong_count() > 0);
        self.cubes.retain(|_, (original, _)| original.strong_count() > 0);
    }

    /// Given an `eye`, in object space, it leaves out runs of triangles that all face away from it. Its number is
    /// −1 if the backs are drawn.
    pub fn draw(
        &mut self,
        gl: &Gl,
        mesh: &Arc<Mesh>,
        form: Form,
        wanted: &[Wanted],
        eye: Option<(Vec3, f32)>,
    ) {
        let primitive = if form == Form::Lines { Primitive::Lines } else { Primitive::Triangles };
        let layout = Layout::for_attributes(wanted);
        let entry = self.meshes.entry((Arc::as_ptr(mesh), (form, layout)));
        for chunk in &entry.or_insert_with(|| (Arc::downgrade(mesh), upload_mesh(gl, mesh, form, layout))).1 {
            let locate = |wanted: &Wanted| (wanted.location, layout.attribute(&chunk.vertices, wanted.part));
            let attributes = Vec::from_iter(wanted.iter().map(locate));
            match eye {
                Some((eye, sign)) => {
                    let runs = chunk.patches.split(|patch| patch.faces_away(eye, sign));
                    let indices =
                        |run: &[Patch]| Some(3 * run.first()?.triangles.start..3 * run.last()?.triangles.end);
                    gl.draw(&attributes, &chunk.indices, runs.filter_map(indices), primitive)
                }
                None => gl.draw(&attributes, &chunk.indices, once(0..chunk.count), primitive),
            }
        }
    }

    pub fn cube(&mut self, gl: &Gl, cube: &Arc<Cube>) -> &Texture {
        let upload = || {
            let most = gl.device.limit(Limit::TextureSize) as u32;
            let level = cube.faces[0].levels().iter().position(|level| level.width() <= most).unwrap_or(0);
            let faces = cube.faces.each_ref().map(|face| &face.levels()[level]);
            Texture::cube(gl, faces[0].width(), faces.map(|face| face.as_raw().as_slice()), Sampler::CLAMPED)
        };
        &self.cubes.entry((Arc::as_ptr(cube), ())).or_insert_with(|| (Arc::downgrade(cube), upload())).1
    }

    /// Each goes to the texture unit of its place in `units`.
    pub fn bind_maps(&mut self, gl: &Gl, side: &Side, maps: &Maps, units: &[Unit], shadows: &ShadowMaps) {
        // Uploading uses unit 0, so everything is uploaded before anything is bound for good.
        for (number, &unit) in (0..).zip(units).chain((0..).zip(units)) {
            let Some(map) = unit.texture(maps) else {
                let texture = match unit.map.shadow(unit.is_cube).and_then(|wanted| shadows.get(side, wanted))
                {
                    Some(shadow) => shadow,
                    None if unit.map == Map::Environment => self.cube(gl, &side.environment_or_sky()),
                    None => self.stand_ins.entry(unit).or_insert_with(|| upload_stand_in(gl, unit)),
                };
                texture.bind(number);
                continue;
            };
            // Parallax reads heights in a loop, where the choice of a mipmap is undefined.
            let mipmapped = unit.map != Map::Height;
            let entry = self.maps.entry((Arc::as_ptr(map), mipmapped));
            entry.or_insert_with(|| (Arc::downgrade(map), upload_map(gl, map, mipmapped))).1.bind(number);
        }
    }
}

fn upload_stand_in(gl: &Gl, unit: Unit) -> Texture {
    let texels = unit.map.stand_in();
    if unit.is_cube {
        return Texture::cube(gl, 1, [&texels[0]; 6], Sampler::CLAMPED);
    }
    Texture::new(gl, &[(UVec2::new(texels.len() as u32, 1), texels.as_flattened())], Sampler::CLAMPED)
}

fn upload_mesh(gl: &Gl, mesh: &Mesh, form: Form, layout: Layout) -> Vec<Chunk> {
    if let Form::Sphere { segments } = form {
        let radius = mesh.vertices[0].position.length();
        return upload_mesh(gl, &shapes::build(Shape::Sphere, radius, segments), Form::Triangles, layout);
    }
    let lines = form == Form::Lines;
    let patch_length = PATCH_TRIANGLES.max(mesh.triangles.len() / MOST_PATCHES);
    let mut chunks = Vec::new();
    mesh.for_each_chunk(|chunk| {
        let edges = if lines { chunk.edges() } else { Vec::new() };
        let indices = if lines { edges.as_flattened() } else { chunk.triangles.as_flattened() };
        let vertices = layout.upload(gl, &chunk.vertices);
        let patches = if lines { Vec::new() } else { chunk.patches(patch_length) };
        chunks.push(Chunk { vertices, indices: Indices::new(gl, indices), count: indices.len(), patches });
    });
    chunks
}

/// Starts from the first level that the device takes.
fn upload_map(gl: &Gl, map: &assets::Texture, mipmapped: bool) -> Texture {
    let size = |level: &RgbaImage| UVec2::from(level.dimensions());
    let fits = |level: &&RgbaImage| size(level).max_element() as usize <= gl.device.limit(Limit::TextureSize);
    let sampler = if mipmapped { map.sampler } else { Sampler { shrink: Filter::Linear, ..map.sampler } };
    let count = if sampler.shrink == Filter::Trilinear { usize::MAX } else { 1 };
    let levels = Vec::from_iter(map.levels().iter().filter(fits).take(count));
    // A shader reads the same from fewer channels, and filtering them is quicker.
    let narrow = match map.channels() {
        Channels::Grey if gl.device.grey_textures => first_channels::<1>,
        Channels::Grey | Channels::Rgb => first_channels::<3>,
        Channels::Rgba => first_channels::<4>,
    };
    let bytes = Vec::from_iter(levels.iter().map(|level| narrow(level)));
    let levels = levels.iter().zip(&bytes).map(|(level, bytes)| (size(level), bytes.as_slice()));
    Texture::new(gl, &Vec::from_iter(levels), sampler)
}

fn first_channels<const COUNT: usize>(level: &RgbaImage) -> Vec<u8> {
    let texels: &[[u8; 4]] = bytemuck::cast_slice(level.as_raw());
    let mut kept = vec![[0; COUNT]; texels.len()];
    for (kept, texel) in kept.iter_mut().zip(texels) {
        kept.copy_from_slice(&texel[..COUNT]);
    }
    kept.into_flattened()
}
