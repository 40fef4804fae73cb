//! A mesh or a map on its way to the GPU, in steps that are short enough for a frame to go on between them.

use super::layout::Layout;
use crate::assets::{self, Channels};
use crate::geometry::{Cutter, Mesh, Patch};
use crate::gl::{Buffer, Gl, Indices, Limit, Texture};
use crate::parallel::in_batches;
use crate::sampler::{Filter, Sampler};
use glam::UVec2;
use image::RgbaImage;

/// A patch has at least this many triangles, and more where a mesh would otherwise take too many draw calls.
const PATCH_TRIANGLES: usize = 128;
const MOST_PATCHES: usize = 4096;
const TEXELS_AT_ONCE: u32 = 2048 * 2048;

pub struct Chunk {
    pub vertices: Buffer,
    pub indices: Indices,
    pub count: usize,
    pub patches: Vec<Patch>,
}

pub struct MeshUpload {
    pub chunks: Vec<Chunk>,
    /// Until all is there.
    cutter: Option<Cutter>,
}

impl MeshUpload {
    pub fn new(mesh: &Mesh) -> Self {
        Self { chunks: Vec::new(), cutter: Some(Cutter::new(mesh)) }
    }

    /// Gives whether there was a step left.
    pub fn step(&mut self, gl: &Gl, mesh: &Mesh, layout: Layout, as_lines: bool) -> bool {
        let Some(chunk) = self.cutter.as_mut().and_then(|cutter| cutter.next(mesh)) else {
            self.cutter = None;
            return false;
        };
        let (edges, patches) = match as_lines {
            true => (chunk.edges(), Vec::new()),
            false => (Vec::new(), chunk.patches(PATCH_TRIANGLES.max(mesh.triangles.len() / MOST_PATCHES))),
        };
        let indices = if as_lines { edges.as_flattened() } else { chunk.triangles.as_flattened() };
        let vertices = layout.upload(gl, chunk.vertices());
        self.chunks.push(Chunk {
            vertices,
            indices: Indices::new(gl, indices),
            count: indices.len(),
            patches,
        });
        true
    }
}

pub struct MapUpload {
    pub texture: Texture,
    levels: usize,
    /// What comes next.
    level: usize,
    row: u32,
}

impl MapUpload {
    pub fn new(gl: &Gl, map: &assets::Texture, mipmapped: bool) -> Self {
        let sampler = if mipmapped { map.sampler } else { Sampler { shrink: Filter::Linear, ..map.sampler } };
        let levels = if sampler.shrink == Filter::Trilinear { usize::MAX } else { 1 };
        Self { texture: Texture::new(gl, &[], sampler), levels, level: 0, row: 0 }
    }

    /// Gives whether there was a step left. It starts from the first level that the device takes.
    pub fn step(&mut self, gl: &Gl, map: &assets::Texture) -> bool {
        let fits = |level: &&RgbaImage| {
            level.width().max(level.height()) as usize <= gl.device.limit(Limit::TextureSize)
        };
        let Some(image) = map.levels().iter().filter(fits).take(self.levels).nth(self.level) else {
            return false;
        };
        let size = UVec2::from(image.dimensions());
        let rows = self.row..size.y.min(self.row + TEXELS_AT_ONCE / size.x);
        let texels: &[[u8; 4]] = bytemuck::cast_slice(image.as_raw());
        let texels = &texels[(rows.start * size.x) as usize..(rows.end * size.x) as usize];
        // A shader reads the same from fewer channels, and filtering them is quicker.
        let bytes = match map.channels {
            Channels::Grey if gl.device.grey_textures => &first_channels::<1>(texels),
            Channels::Grey | Channels::Rgb => &first_channels::<3>(texels),
            Channels::Rgba => texels.as_flattened(),
        };
        self.texture.fill_rows(self.level, size, rows.clone(), bytes);
        (self.level, self.row) =
            if rows.end == size.y { (self.level + 1, 0) } else { (self.level, rows.end) };
        true
    }
}

fn first_channels<const COUNT: usize>(texels: &[[u8; 4]]) -> Vec<u8> {
    let mut kept = vec![[0; COUNT]; texels.len()];
    in_batches(kept.len(), |number| kept[number] = *texels[number].first_chunk().expect("there are four"));
    kept.into_flattened()
}
