//! OpenGL ES 2.0, made safe. It calls miniquad's bindings directly, because miniquad's own rendering
//! backend uses vertex arrays, instanced draws and swizzles that ES 2.0 does not have.
//!
//! Every GL call needs a current context, which a `Gl` stands for: none of these types can leave the thread,
//! and each object is made from a `Gl`. So a call that passes only numbers is sound: GL checks those itself.

mod device;
mod errors;
#[cfg(feature = "desktop")]
pub mod headless;
mod objects;
mod program;

pub use device::{Device, Limit};
pub use errors::GlError;
pub use objects::{Buffer, Indices, Target, Texture};
pub use program::{BuildError, KeptPrograms, Program, Shape, Uniform};

use glam::{UVec2, Vec3};
use miniquad::gl::*;
use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone)]
pub struct Gl {
    pub device: Rc<Device>,
    pub counts: Rc<Counts>,
    /// The window's framebuffer, which is not 0 everywhere.
    screen: u32,
    /// A bit for each attribute array that is switched on.
    enabled_attributes: Rc<Cell<u32>>,
    spares: Rc<program::Spares>,
}

/// What tests and the endurance run watch.
#[derive(Default)]
pub struct Counts {
    pub live_objects: Cell<usize>,
    pub programs_built: Cell<usize>,
    pub static_buffers_filled: Cell<usize>,
}

impl Counts {
    /// Those that only grow.
    pub fn built(&self) -> [&Cell<usize>; 2] {
        [&self.programs_built, &self.static_buffers_filled]
    }
}

/// Pixels, from the top left.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Area {
    /// The first `rows` of these columns.
    pub fn of_columns(columns: &Range<u32>, rows: u32) -> Self {
        Self { corner: UVec2::new(columns.start, 0), size: UVec2::new(columns.end - columns.start, rows) }
    }
}

#[derive(Clone, Copy, Default)]
pub struct State {
    pub depth_test: bool,
    /// Keeps only the triangles that run clockwise, or only those that do not.
    pub cull: Option<bool>,
    /// Loses to anything else at the same depth.
    pub yields: bool,
    /// Premultiplied.
    pub blend: bool,
    /// The shader's alpha is not written.
    pub keep_alpha: bool,
    pub alpha_to_coverage: bool,
}

/// Where an attribute's values are.
#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    pub buffer: &'a Buffer,
    pub components: i32,
    pub stride: usize,
    pub offset: usize,
    /// Bytes that stand for 0 to 1, in place of floats.
    pub bytes: bool,
    pub per_instance: bool,
}

impl<'a> Attribute<'a> {
    pub fn floats(buffer: &'a Buffer, components: i32, stride: usize, offset: usize) -> Self {
        Self { buffer, components, stride, offset, bytes: false, per_instance: false }
    }

    /// How many whole values its buffer holds.
    fn count(&self) -> usize {
        let size = self.components as usize * if self.bytes { 1 } else { size_of::<f32>() };
        let after_first = self.buffer.length().checked_sub(self.offset + size);
        after_first.map_or(0, |bytes| 1 + bytes / if self.stride == 0 { size } else { self.stride })
    }
}

#[derive(Clone, Copy)]
pub enum Primitive {
    Triangles,
    Lines,
    /// Needs `Device::instancing`.
    InstancedTriangles(usize),
}

impl Gl {
    /// The context that is current on this thread.
    ///
    /// # Safety
    /// Its functions must be loaded, and it must stay current for as long as anything made from it lives.
    pub(crate) unsafe fn current() -> Self {
        // Dithering is on by default, and makes pictures inexact.
        switch(GL_DITHER, false);
        // SAFETY: the context is current, and only numbers are passed.
        unsafe {
            glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
            glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
            glPolygonOffset(1.0, 2.0);
        }
        Self {
            device: Rc::new(Device::query()),
            counts: Rc::default(),
            screen: device::window_framebuffer(),
            enabled_attributes: Rc::default(),
            spares: Rc::default(),
        }
    }

    /// Starts drawing into `target`, or into the window.
    pub fn begin(&self, target: Option<&Target>, size: UVec2) {
        // SAFETY: the context is current, and only numbers are passed.
        unsafe {
            glBindFramebuffer(GL_FRAMEBUFFER, target.map_or(self.screen, Target::id));
            glViewport(0, 0, size.x as i32, size.y as i32);
        }
        switch(GL_SCISSOR_TEST, false);
    }

    /// Confines drawing to an area of a picture that is `height` pixels high.
    pub fn clip(&self, area: Area, height: u32) {
        switch(GL_SCISSOR_TEST, true);
        let bottom = height as i32 - (area.corner.y + area.size.y) as i32;
        // SAFETY: the context is current, and only numbers are passed.
        unsafe { glScissor(area.corner.x as i32, bottom, area.size.x as i32, area.size.y as i32) };
    }

    pub fn clear(&self, color: Vec3, depth_too: bool) {
        // SAFETY: the context is current, and only numbers are passed.
        unsafe {
            glColorMask(1, 1, 1, 1);
            glClearColor(color.x, color.y, color.z, 1.0);
            glClear(GL_COLOR_BUFFER_BIT | if depth_too { GL_DEPTH_BUFFER_BIT } else { 0 });
        }
    }

    pub fn set_state(&self, state: State) {
        switch(GL_DEPTH_TEST, state.depth_test);
        switch(GL_CULL_FACE, state.cull.is_some());
        switch(GL_BLEND, state.blend);
        switch(GL_POLYGON_OFFSET_FILL, state.yields);
        switch(GL_SAMPLE_ALPHA_TO_COVERAGE, state.alpha_to_coverage);
        // SAFETY: the context is current, and only numbers are passed.
        unsafe {
            glCullFace(if state.cull == Some(true) { GL_FRONT } else { GL_BACK });
            glColorMask(1, 1, 1, (!state.keep_alpha).into());
        }
    }

    /// Draws with the program in use. `ranges` are parts of `indices`.
    ///
    /// # Panics
    /// If a range, an index or an instance lies past the end of its buffer: ES 2.0 would read on there.
    pub fn draw(
        &self,
        attributes: &[(u32, Attribute)],
        indices: &Indices,
        ranges: impl IntoIterator<Item = Range<usize>>,
        primitive: Primitive,
    ) {
        let wanted = attributes.iter().fold(0, |bits, (location, _)| bits | 1 << location);
        let changed = wanted ^ self.enabled_attributes.replace(wanted);
        let per_instance = || attributes.iter().filter(|(_, attribute)| attribute.per_instance);
        if let Primitive::InstancedTriangles(instances) = primitive {
            assert!(self.device.instancing, "this device cannot draw instances");
            assert!(
                per_instance().all(|(_, attribute)| attribute.count() >= instances),
                "an instance has no values"
            );
        }
        let is_instanced = matches!(primitive, Primitive::InstancedTriangles(_));
        let per_vertex = attributes.iter().filter(|(_, attribute)| !(attribute.per_instance && is_instanced));
        let vertices = per_vertex.map(|(_, attribute)| attribute.count()).min().unwrap_or(usize::MAX);
        // SAFETY: each attribute's buffer is bound first, so GL takes its offset as a place in that buffer.
        unsafe {
            for location in (0..32).filter(|location| changed >> location & 1 == 1) {
                match wanted >> location & 1 {
                    1 => glEnableVertexAttribArray(location),
                    _ => glDisableVertexAttribArray(location),
                }
            }
            for &(location, Attribute { buffer, components, stride, offset, bytes, .. }) in attributes {
                buffer.bind();
                let kind = if bytes { GL_UNSIGNED_BYTE } else { GL_FLOAT };
                glVertexAttribPointer(
                    location,
                    components,
                    kind,
                    bytes.into(),
                    stride as i32,
                    offset as *const _,
                );
            }
        }
        indices.bind();
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            assert!(indices.highest_before(range.end) < vertices, "an index lies past its attributes");
            let (count, first) = (range.len() as i32, (2 * range.start) as *const _);
            // SAFETY: only these attributes are switched on, and every index and instance lies within them.
            unsafe {
                match primitive {
                    Primitive::Triangles => glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_SHORT, first),
                    Primitive::Lines => glDrawElements(GL_LINES, count, GL_UNSIGNED_SHORT, first),
                    Primitive::InstancedTriangles(instances) => {
                        per_instance().for_each(|(location, _)| glVertexAttribDivisor(*location, 1));
                        glDrawElementsInstanced(
                            GL_TRIANGLES,
                            count,
                            GL_UNSIGNED_SHORT,
                            first,
                            instances as i32,
                        );
                        per_instance().for_each(|(location, _)| glVertexAttribDivisor(*location, 0));
                    }
                }
            }
        }
    }

    /// RGBA from the bottom left of what is being drawn into, bottom row first.
    pub fn read(&self, size: UVec2, pixels: &mut Vec<u8>) {
        pixels.resize(4 * size.x as usize * size.y as usize, 0);
        let into = pixels.as_mut_ptr().cast();
        // SAFETY: `pixels` has just been given four bytes for each pixel, and such rows need no padding.
        unsafe { glReadPixels(0, 0, size.x as i32, size.y as i32, GL_RGBA, GL_UNSIGNED_BYTE, into) };
    }

    /// The code of an error since the last call.
    pub fn take_error(&self) -> Option<u32> {
        // SAFETY: the context is current, and only numbers are passed.
        Some(unsafe { glGetError() }).filter(|&code| code != 0)
    }

    /// The same context, used as a lesser device would use it.
    pub fn restricted(&self, restrict: impl FnOnce(&mut Device)) -> Self {
        let mut device = Device::clone(&self.device);
        restrict(&mut device);
        Self { device: Rc::new(device), ..self.clone() }
    }
}

fn switch(capability: u32, on: bool) {
    // SAFETY: the context is current, and only numbers are passed.
    unsafe {
        if on {
            glEnable(capability)
        } else {
            glDisable(capability)
        }
    }
}

/// Keeps one GL object in the count while it lives.
struct Counted(Rc<Counts>);

impl Counted {
    fn new(gl: &Gl) -> Self {
        increment(&gl.counts.live_objects);
        Self(gl.counts.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.live_objects.set(self.0.live_objects.get() - 1);
    }
}

fn increment(count: &Cell<usize>) {
    count.set(count.get() + 1);
}
