//! A mesh or a map on its way to the GPU, in steps that are short enough for a frame to go on between them.

use super::layout::Layout;
use crate::assets::{self, Channels};
use crate::geometry::{self, Cutter, Mesh, Patch};
use crate::gl::{Buffer, Gl, Indices, Limit, Texture};
use crate::parallel::in_batches;
use crate::sampler::{Filter, Sampler};
use glam::UVec2;
use image::RgbaImage;

/// A patch has at least this many triangles, and more where a mesh would otherwise take too many draw calls.
const PATCH_TRIANGLES: usize = 128;
const MOST_PATCHES: usize = 4096;
const TEXELS_AT_ONCE: u32 = 1024 * 1024;

/// How much may be sent in one go. A browser holds the caller up if it sends more than the GPU can take in a frame.
pub struct Allowance {
    bytes: usize,
    /// In seconds.
    until: Option<f64>,
}

impl Allowance {
    pub fn endless() -> Self {
        Self { bytes: usize::MAX, until: None }
    }

    pub fn for_a_moment() -> Self {
        Self { bytes: 8 << 20, until: Some(miniquad::date::now() + 0.01) }
    }

    pub fn is_spent(&self) -> bool {
        self.bytes == 0
    }

    fn spend(&mut self, bytes: usize) {
        let is_late = self.until.is_some_and(|until| miniquad::date::now() > until);
        self.bytes = if is_late { 0 } else { self.bytes.saturating_sub(bytes) };
    }
}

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

    pub fn go_on(&mut self, gl: &Gl, mesh: &Mesh, layout: Layout, as_lines: bool, allowance: &mut Allowance) {
        while let Some(cutter) = self.cutter.as_mut().filter(|_| !allowance.is_spent()) {
            match cutter.next(mesh) {
                Some(chunk) => allowance.spend(self.send(gl, &chunk, mesh, layout, as_lines)),
                None => self.cutter = None,
            }
        }
    }

    /// Gives its bytes.
    fn send(
        &mut self,
        gl: &Gl,
        chunk: &geometry::Chunk,
        mesh: &Mesh,
        layout: Layout,
        as_lines: bool,
    ) -> usize {
        let (edges, patches) = match as_lines {
            true => (chunk.edges(), Vec::new()),
            false => (Vec::new(), chunk.patches(PATCH_TRIANGLES.max(mesh.triangles.len() / MOST_PATCHES))),
        };
        let indices = if as_lines { edges.as_flattened() } else { chunk.triangles.as_flattened() };
        let vertices = layout.upload(gl, chunk.vertices());
        let bytes = vertices.length() + size_of_val(indices);
        self.chunks.push(Chunk {
            vertices,
            indices: Indices::new(gl, indices),
            count: indices.len(),
            patches,
        });
        bytes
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

    /// It starts from the first level that the device takes.
    pub fn go_on(&mut self, gl: &Gl, map: &assets::Texture, allowance: &mut Allowance) {
        let fits = |level: &&RgbaImage| {
            level.width().max(level.height()) as usize <= gl.device.limit(Limit::TextureSize)
        };
        let levels = map.levels().iter().filter(fits).take(self.levels);
        while let Some(image) = levels.clone().nth(self.level).filter(|_| !allowance.is_spent()) {
            allowance.spend(self.send_rows(gl, image, map.channels));
        }
    }

    /// Gives their bytes.
    fn send_rows(&mut self, gl: &Gl, image: &RgbaImage, channels: Channels) -> usize {
        let size = UVec2::from(image.dimensions());
        let rows = self.row..size.y.min(self.row + TEXELS_AT_ONCE / size.x);
        let texels: &[[u8; 4]] = bytemuck::cast_slice(image.as_raw());
        let texels = &texels[(rows.start * size.x) as usize..(rows.end * size.x) as usize];
        // A shader reads the same from fewer channels, and filtering them is quicker.
        let bytes = match channels {
            Channels::Grey if gl.device.grey_textures => &first_channels::<1>(texels),
            Channels::Grey | Channels::Rgb => &first_channels::<3>(texels),
            Channels::Rgba => texels.as_flattened(),
        };
        self.texture.fill_rows(self.level, size, rows.clone(), bytes);
        (self.level, self.row) =
            if rows.end == size.y { (self.level + 1, 0) } else { (self.level, rows.end) };
        size_of_val(texels)
    }
}

fn first_channels<const COUNT: usize>(texels: &[[u8; 4]]) -> Vec<u8> {
    let mut kept = vec![[0; COUNT]; texels.len()];
    in_batches(kept.len(), |number| kept[number] = *texels[number].first_chunk().expect("there are four"));
    kept.into_flattened()
}
