//! What fills the whole picture: a backdrop, or the difference between two sides.

use super::{overlay, Renderer, CORNERS, SQUARE};
use crate::error::Result;
use crate::gl::{Attribute, Buffer, Indices, Primitive, Program, State, Target, Uniform};
use crate::stage::{Backdrop, Eye, Lens, ShadowKind, Side, DIFFERENCE_GAIN};
use glam::{Mat4, Vec2, Vec4};
use std::iter::once;

/// Each is made when it is first drawn.
#[derive(Default)]
pub struct Overlays {
    square: Option<(Buffer, Indices)>,
    /// By the name of the fragment shader.
    programs: Vec<(&'static str, Program)>,
}

impl Renderer {
    pub(super) fn draw_backdrop(&mut self, side: &Side, backdrop: Backdrop, eye: &Eye) {
        let (fragment, texture) = match backdrop {
            Backdrop::Environment => {
                ("environment.frag", Some(self.residents.cube(&self.gl, &side.environment_or_sky())))
            }
            Backdrop::ShadowMap(lamp, kind) => {
                let fragment = if kind == ShadowKind::Cube { "shadow-cube.frag" } else { "shadow-map.frag" };
                (fragment, self.shadows.get(side, (lamp, kind)))
            }
        };
        let Some(texture) = texture else { return };
        texture.bind(0);
        let place = |share: Vec2| side.backdrop_place(backdrop, eye, share * eye.size).extend(0.0);
        let [middle, right, top] = [Vec2::splat(0.5), Vec2::new(1.0, 0.5), Vec2::new(0.5, 0.0)].map(place);
        let places = Mat4::from_cols(right - middle, top - middle, Vec4::ZERO, middle);
        self.fill(
            ["backdrop.vert", fragment],
            &[("uMap", Uniform::Sampler(0)), ("uPlaces", Uniform::Mat4(places))],
        );
    }

    pub(super) fn draw_difference(
        &mut self,
        sides: [&Side; 2],
        lens: &Lens,
        target: Option<&Target>,
    ) -> Result<()> {
        let pictures = match self.compared.take().filter(|[left, _]| left.size == lens.size) {
            Some(kept) => kept,
            None => [Target::new(&self.gl, lens.size)?, Target::new(&self.gl, lens.size)?],
        };
        for (side, picture) in sides.into_iter().zip(&pictures) {
            self.draw_alone(side, lens, picture)?;
        }
        self.gl.begin(target, lens.size);
        (0..).zip(&pictures).for_each(|(unit, picture)| picture.color.bind(unit));
        let uniforms = [
            ("uLeft", Uniform::Sampler(0)),
            ("uRight", Uniform::Sampler(1)),
            ("uGain", Uniform::Float(DIFFERENCE_GAIN)),
        ];
        self.fill(["screen.vert", "difference.frag"], &uniforms);
        self.compared = Some(pictures);
        Ok(())
    }

    fn fill(&mut self, [vertex, fragment]: [&'static str; 2], uniforms: &[(&str, Uniform)]) {
        let (gl, Overlays { square, programs }) = (&self.gl, &mut self.overlays);
        let index = programs.iter().position(|(name, _)| *name == fragment).unwrap_or_else(|| {
            programs.push((fragment, overlay(gl, vertex, fragment)));
            programs.len() - 1
        });
        let program = &programs[index].1;
        let (corners, indices) =
            square.get_or_insert_with(|| (Buffer::of_vertices(gl, &CORNERS), Indices::new(gl, &SQUARE)));
        gl.set_state(State::default());
        program.bind_named(uniforms);
        let corners = Attribute::floats(corners, 2, 8, 0);
        let attributes = Vec::from_iter(program.attribute("aCorner").map(|location| (location, corners)));
        gl.draw(&attributes, indices, once(0..SQUARE.len()), Primitive::Triangles);
    }
}
