//! Draws egui's triangles over the scene.

use super::overlay;
use crate::platform::gl::{
    Area, Attribute, Buffer, Gl, Primitive, Program, Sampling, State, Texture, Uniform,
};
use egui::epaint::{self, ImageData, Vertex};
use egui::{ClippedPrimitive, Color32, TextureId, TexturesDelta};
use glam::{UVec2, Vec2};
use std::collections::HashMap;
use std::mem::offset_of;

pub struct Painter {
    /// Made when there is first something to draw.
    program: Option<Program>,
    vertices: Buffer,
    indices: Buffer,
    textures: HashMap<TextureId, Texture>,
}

impl Painter {
    pub fn new(gl: &Gl) -> Self {
        Self {
            program: None,
            vertices: Buffer::of_vertices::<u8>(gl, &[]),
            indices: Buffer::of_indices(gl, &[]),
            textures: HashMap::new(),
        }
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
            let colors: Vec<Color32> = match &change.image {
                ImageData::Color(image) => image.pixels.clone(),
                ImageData::Font(image) => image.srgba_pixels(Some(0.8)).collect(),
            };
            let [size, corner] = [change.image.size(), change.pos.unwrap_or_default()]
                .map(|[x, y]| UVec2::new(x as u32, y as u32));
            let bytes = bytemuck::cast_slice(&colors);
            match self.textures.get(id).filter(|_| change.pos.is_some()) {
                Some(texture) => texture.update(corner, size, bytes),
                None => {
                    drop(self.textures.insert(*id, Texture::new(gl, &[(size, bytes)], Sampling::Clamped)))
                }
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
            let epaint::Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            let to_pixels = |point: egui::Pos2| {
                (Vec2::new(point.x, point.y) * pixels_per_point).round().as_uvec2().min(pixels)
            };
            let corner = to_pixels(clip_rect.min);
            gl.clip(Area { corner, size: to_pixels(clip_rect.max).saturating_sub(corner) }, pixels.y);
            texture.bind(0);
            for part in mesh.clone().split_to_u16() {
                self.vertices.replace(&part.vertices);
                self.indices.replace(&part.indices);
                gl.draw(&attributes, &self.indices, 0..part.indices.len(), Primitive::Triangles);
            }
        }
    }
}
