//! Buffers, textures and offscreen targets. Each deletes itself.

use super::GlError;
use super::{increment, Counted, Gl};
use crate::error::Result;
use crate::sampler::{Filter, Sampler, Wrap};
use bytemuck::Pod;
use glam::UVec2;
use miniquad::gl::*;
use std::cell::Cell;
use std::ops::Range;
use std::ptr::null;

const GL_COMPLETE: u32 = 0x8CD5;
const GL_DEPTH_16: u32 = 0x81A5;

pub struct Buffer {
    id: u32,
    kind: u32,
    /// In bytes.
    length: Cell<usize>,
    _counted: Counted,
}

impl Buffer {
    pub fn of_vertices<T: Pod>(gl: &Gl, data: &[T]) -> Self {
        Self::new(gl, GL_ARRAY_BUFFER, bytemuck::cast_slice(data))
    }

    fn new(gl: &Gl, kind: u32, bytes: &[u8]) -> Self {
        let mut buffer = Self { id: 0, kind, length: Cell::new(0), _counted: Counted::new(gl) };
        // SAFETY: GL writes one name.
        unsafe { glGenBuffers(1, &mut buffer.id) };
        buffer.fill(bytes, GL_STATIC_DRAW);
        increment(&gl.counts.static_buffers_filled);
        buffer
    }

    /// For data that changes every frame.
    pub fn replace<T: Pod>(&self, data: &[T]) {
        self.fill(bytemuck::cast_slice(data), GL_STREAM_DRAW);
    }

    fn fill(&self, bytes: &[u8], usage: u32) {
        self.bind();
        self.length.set(bytes.len());
        // SAFETY: GL copies exactly this slice.
        unsafe { glBufferData(self.kind, bytes.len() as _, bytes.as_ptr().cast(), usage) };
    }

    pub fn length(&self) -> usize {
        self.length.get()
    }

    pub(super) fn bind(&self) {
        // SAFETY: the context is current, and only numbers are passed.
        unsafe { glBindBuffer(self.kind, self.id) };
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: GL reads one name from each pointer, of an object that is ours alone.
        unsafe { glDeleteBuffers(1, &self.id) };
    }
}

/// 16-bit indices, which remember how far they reach so that a draw can be checked.
pub struct Indices {
    buffer: Buffer,
    /// The highest so far, after every three.
    highest: Vec<u16>,
}

impl Indices {
    pub fn new(gl: &Gl, indices: &[u16]) -> Self {
        let buffer = Buffer::new(gl, GL_ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(indices));
        Self { buffer, highest: highest_so_far(indices) }
    }

    /// For indices that change every frame.
    pub fn replace(&mut self, indices: &[u16]) {
        self.buffer.replace(indices);
        self.highest = highest_so_far(indices);
    }

    /// None of the first `end` is higher. `end` is at least 1.
    pub(super) fn highest_before(&self, end: usize) -> usize {
        assert!(2 * end <= self.buffer.length(), "a range lies past its indices");
        self.highest[(end - 1) / 3].into()
    }

    pub(super) fn bind(&self) {
        self.buffer.bind();
    }
}

fn highest_so_far(indices: &[u16]) -> Vec<u16> {
    let mut highest = 0;
    let after = |three: &[u16]| {
        highest = three.iter().copied().fold(highest, u16::max);
        highest
    };
    indices.chunks(3).map(after).collect()
}

pub struct Texture {
    id: u32,
    kind: u32,
    _counted: Counted,
}

impl Texture {
    /// Each level is a size and its grey, RGB or RGBA bytes. With no bytes, it is RGBA of undefined content.
    /// Only sides that are powers of two can repeat or have mipmaps, and mipmaps need every level down to 1×1.
    pub fn new(gl: &Gl, levels: &[(UVec2, &[u8])], sampler: Sampler) -> Self {
        let texture = Self::blank(gl, GL_TEXTURE_2D, sampler);
        (0..).zip(levels).for_each(|(level, &(size, bytes))| fill(GL_TEXTURE_2D, level, size, bytes));
        texture
    }

    /// Each face is as a level of `new`.
    pub fn cube(gl: &Gl, side: u32, faces: [&[u8]; 6], sampler: Sampler) -> Self {
        let texture = Self::blank(gl, GL_TEXTURE_CUBE_MAP, sampler);
        (GL_TEXTURE_CUBE_MAP_POSITIVE_X..)
            .zip(faces)
            .for_each(|(face, bytes)| fill(face, 0, UVec2::splat(side), bytes));
        texture
    }

    /// It is left bound.
    fn blank(gl: &Gl, kind: u32, sampler: Sampler) -> Self {
        let mut texture = Self { id: 0, kind, _counted: Counted::new(gl) };
        // SAFETY: GL writes one name.
        unsafe { glGenTextures(1, &mut texture.id) };
        texture.bind(0);
        let [across, down] = sampler.wrap.map(|wrap| match wrap {
            Wrap::Repeat => GL_REPEAT,
            Wrap::Clamp => GL_CLAMP_TO_EDGE,
            Wrap::Mirror => GL_MIRRORED_REPEAT,
        });
        let shrink = match sampler.shrink {
            Filter::Trilinear => GL_LINEAR_MIPMAP_LINEAR,
            Filter::Linear => GL_LINEAR,
            Filter::Nearest => GL_NEAREST,
        };
        let enlarge = if sampler.is_blocky { GL_NEAREST } else { GL_LINEAR };
        let names = [GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER];
        for (name, value) in names.into_iter().zip([across, down, shrink, enlarge]) {
            // SAFETY: the context is current, and only numbers are passed.
            unsafe { glTexParameteri(kind, name, value as i32) };
        }
        texture
    }

    pub fn update(&self, corner: UVec2, size: UVec2, bytes: &[u8]) {
        self.bind(0);
        let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(|pixels| pixels as i32);
        let (format, pixels) = texels(size, bytes);
        // SAFETY: `texels` has checked that `pixels` holds this size in this format, with no padding.
        unsafe { glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, format, GL_UNSIGNED_BYTE, pixels) };
    }

    /// Fills a level of this size a few rows at a time, from the first on.
    pub fn fill_rows(&self, level: usize, size: UVec2, rows: Range<u32>, bytes: &[u8]) {
        self.bind(0);
        if rows.len() == size.y as usize {
            return fill(GL_TEXTURE_2D, level as i32, size, bytes);
        }
        let (format, pixels) = texels(size.with_y(rows.len() as u32), bytes);
        let [level, y, count] = [level as i32, rows.start as i32, rows.len() as i32];
        let [width, height] = size.as_ivec2().to_array();
        // SAFETY: `texels` has checked that `pixels` holds these rows in this format, with no padding.
        unsafe {
            if y == 0 {
                glTexImage2D(
                    GL_TEXTURE_2D,
                    level,
                    format as i32,
                    width,
                    height,
                    0,
                    format,
                    GL_UNSIGNED_BYTE,
                    null(),
                );
            }
            glTexSubImage2D(GL_TEXTURE_2D, level, 0, y, width, count, format, GL_UNSIGNED_BYTE, pixels);
        }
    }

    pub fn bind(&self, unit: u32) {
        // SAFETY: the context is current, and only numbers are passed.
        unsafe {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(self.kind, self.id);
        }
    }
}

/// One level of the bound texture, or of one of its faces.
fn fill(target: u32, level: i32, size: UVec2, bytes: &[u8]) {
    let (format, pixels) = if bytes.is_empty() { (GL_RGBA, null()) } else { texels(size, bytes) };
    let [width, height] = size.as_ivec2().to_array();
    // SAFETY: `pixels` is null, or `texels` has checked that it holds this size in this format, with no padding.
    unsafe { glTexImage2D(target, level, format as i32, width, height, 0, format, GL_UNSIGNED_BYTE, pixels) };
}

/// The format that the number of bytes implies, and their address.
fn texels(size: UVec2, bytes: &[u8]) -> (u32, *const std::ffi::c_void) {
    let fits = |(_, channels): &(u32, usize)| bytes.len() == channels * size.x as usize * size.y as usize;
    let formats = [(GL_RGBA, 4), (GL_RGB, 3), (GL_LUMINANCE, 1)];
    let (format, _) = formats.into_iter().find(fits).expect("the bytes fit the texture's size");
    (format, bytes.as_ptr().cast())
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: GL reads one name from each pointer, of an object that is ours alone.
        unsafe { glDeleteTextures(1, &self.id) };
    }
}

/// An RGBA8 picture with 16 bits of depth: the one offscreen format that works everywhere.
pub struct Target {
    pub color: Texture,
    pub size: UVec2,
    framebuffer: u32,
    depth: u32,
}

impl Target {
    pub fn new(gl: &Gl, size: UVec2) -> Result<Self> {
        Self::of(gl, size, &|| Texture::new(gl, &[(size, &[])], Sampler::CLAMPED))
    }

    /// A square or a cube, whose texels hold numbers.
    pub fn exact(gl: &Gl, side: u32, is_cube: bool) -> Result<Self> {
        let size = UVec2::splat(side);
        Self::of(gl, size, &|| match is_cube {
            true => Texture::cube(gl, side, [&[]; 6], Sampler::EXACT),
            false => Texture::new(gl, &[(size, &[])], Sampler::EXACT),
        })
    }

    fn of(gl: &Gl, size: UVec2, color: &dyn Fn() -> Texture) -> Result<Self> {
        let side = gl.device.target_side();
        if size.max_element() > side {
            return Err(GlError::TargetTooLarge { side }.into());
        }
        let mut target = Self { color: color(), size, framebuffer: 0, depth: 0 };
        // SAFETY: each `glGen` writes one name, into a field of ours. The rest is numbers.
        let status = unsafe {
            glGenRenderbuffers(1, &mut target.depth);
            glBindRenderbuffer(GL_RENDERBUFFER, target.depth);
            glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_16, size.x as i32, size.y as i32);
            glGenFramebuffers(1, &mut target.framebuffer);
            target.turn_to(0);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, target.depth);
            glCheckFramebufferStatus(GL_FRAMEBUFFER)
        };
        match status {
            GL_COMPLETE => Ok(target),
            _ => Err(GlError::NoTarget(size).into()),
        }
    }

    /// Chooses which face of a cube is drawn into. A square has one.
    pub fn turn_to(&self, face: usize) {
        let is_cube = self.color.kind == GL_TEXTURE_CUBE_MAP;
        let image = if is_cube { GL_TEXTURE_CUBE_MAP_POSITIVE_X + face as u32 } else { GL_TEXTURE_2D };
        // SAFETY: the context is current, and only numbers are passed.
        unsafe {
            glBindFramebuffer(GL_FRAMEBUFFER, self.framebuffer);
            glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, image, self.color.id, 0);
        }
    }

    pub(super) fn id(&self) -> u32 {
        self.framebuffer
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: GL reads one name from each pointer, of an object that is ours alone.
        unsafe {
            glDeleteFramebuffers(1, &self.framebuffer);
            glDeleteRenderbuffers(1, &self.depth);
        }
    }
}
