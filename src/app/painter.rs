//! Draws egui's triangles over the scene.

use crate::gl::{Area, Attribute, Buffer, Gl, Indices, Primitive, Program, State, Texture, Uniform};
use crate::render::overlay;
use crate::sampler::Sampler;
use egui::epaint::{self, ClippedShape, ImageData, RectShape, Vertex};
use egui::{ClippedPrimitive, Shape, TextureId, TexturesDelta};
use glam::{UVec2, Vec2, Vec3};
use std::collections::HashMap;
use std::iter::once;
use std::mem::offset_of;
use std::sync::Arc;

/// In square points. Less is not worth the draw calls that hollowing it out takes.
const LARGE_FILL: f32 = 20_000.0;

pub struct Painter {
    /// Made when there is first something to draw.
    program: Option<Program>,
    vertices: Buffer,
    indices: Indices,
    textures: HashMap<TextureId, Texture>,
}

impl Painter {
    pub fn new(gl: &Gl) -> Self {
        Self {
            program: None,
            vertices: Buffer::of_vertices::<u8>(gl, &[]),
            indices: Indices::new(gl, &[]),
            textures: HashMap::new(),
        }
    }

    /// Panels are most of the controls' pixels. So a large opaque box becomes two round ends and, between them,
    /// a clear, which is far cheaper than blending a texture.
    pub fn hollow_out(shapes: Vec<ClippedShape>) -> Vec<ClippedShape> {
        let mut hollowed = Vec::with_capacity(shapes.len());
        for ClippedShape { clip_rect, shape } in shapes {
            let Some((whole, end)) = large_box(&shape) else {
                hollowed.push(ClippedShape { clip_rect, shape });
                continue;
            };
            let (rect, middle) = (whole.rect, whole.rect.shrink2(egui::vec2(0.0, end)));
            for (rect, clip_rect) in [
                (
                    rect.with_max_y(middle.min.y + end),
                    clip_rect.with_max_y(middle.min.y.min(clip_rect.max.y)),
                ),
                (
                    rect.with_min_y(middle.max.y - end),
                    clip_rect.with_min_y(middle.max.y.max(clip_rect.min.y)),
                ),
            ] {
                hollowed.push(ClippedShape { clip_rect, shape: RectShape { rect, ..whole.clone() }.into() });
            }
            let color = Vec3::from_slice(&whole.fill.to_normalized_gamma_f32());
            let clear = Shape::Callback(egui::PaintCallback { rect, callback: Arc::new(color) });
            hollowed.push(ClippedShape { clip_rect: middle.intersect(clip_rect), shape: clear });
        }
        hollowed
    }

    pub fn paint(
        &mut self,
        gl: &Gl,
        pixels: UVec2,
        pixels_per_point: f32,
        shapes: &[ClippedPrimitive],
        delta: &TexturesDelta,
    ) {
        for (id, change) in &delta.set {
            let ImageData::Color(image) = &change.image;
            let [size, corner] = [change.image.size(), change.pos.unwrap_or_default()]
                .map(|[x, y]| UVec2::new(x as u32, y as u32));
            let bytes = bytemuck::cast_slice(&image.pixels);
            match self.textures.get(id).filter(|_| change.pos.is_some()) {
                Some(texture) => texture.update(corner, size, bytes),
                None => drop(self.textures.insert(*id, Texture::new(gl, &[(size, bytes)], Sampler::CLAMPED))),
            }
        }
        if !shapes.is_empty() {
            self.draw(gl, pixels, pixels_per_point, shapes);
        }
        delta.free.iter().for_each(|id| drop(self.textures.remove(id)));
    }

    fn draw(&mut self, gl: &Gl, pixels: UVec2, pixels_per_point: f32, shapes: &[ClippedPrimitive]) {
        let program = self.program.get_or_insert_with(|| overlay(gl, "controls.vert", "controls.frag"));
        program.bind_named(&[
            ("uSize", Uniform::Vec2(pixels.as_vec2() / pixels_per_point)),
            ("uImage", Uniform::Sampler(0)),
        ]);
        let field =
            |components, offset| Attribute::floats(&self.vertices, components, size_of::<Vertex>(), offset);
        let fields = [
            ("aPosition", field(2, offset_of!(Vertex, pos))),
            ("aTexCoor", field(2, offset_of!(Vertex, uv))),
            ("aColor", Attribute { bytes: true, ..field(4, offset_of!(Vertex, color)) }),
        ];
        let attributes = Vec::from_iter(
            fields.into_iter().filter_map(|(name, field)| Some((program.attribute(name)?, field))),
        );
        gl.set_state(State { blend: true, ..State::default() });
        for ClippedPrimitive { clip_rect, primitive } in shapes {
            let to_pixels = |point: egui::Pos2| {
                (Vec2::new(point.x, point.y) * pixels_per_point).round().as_uvec2().min(pixels)
            };
            let corner = to_pixels(clip_rect.min);
            gl.clip(Area { corner, size: to_pixels(clip_rect.max).saturating_sub(corner) }, pixels.y);
            let mesh = match primitive {
                epaint::Primitive::Mesh(mesh) => mesh,
                epaint::Primitive::Callback(fill) => {
                    if let Some(&color) = fill.callback.downcast_ref() {
                        gl.clear(color, false);
                    }
                    continue;
                }
            };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            texture.bind(0);
            for part in mesh.clone().split_to_u16() {
                self.vertices.replace(&part.vertices);
                self.indices.replace(&part.indices);
                gl.draw(&attributes, &self.indices, once(0..part.indices.len()), Primitive::Triangles);
            }
        }
    }
}

/// A box of one opaque colour that is worth hollowing out, and the height of its round ends.
fn large_box(shape: &Shape) -> Option<(&RectShape, f32)> {
    let Shape::Rect(shape) = shape else { return None };
    let egui::CornerRadius { nw, ne, sw, se } = shape.corner_radius;
    let end = f32::from(nw.max(ne).max(sw).max(se)) + 2.0;
    let is_plain =
        shape.fill.is_opaque() && shape.brush.is_none() && shape.stroke.is_empty() && shape.blur_width == 0.0;
    (is_plain && shape.rect.width() * (shape.rect.height() - 2.0 * end) > LARGE_FILL).then_some((shape, end))
}
