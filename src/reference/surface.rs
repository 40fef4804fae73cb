//! The twin of `shaders_es2/parts/vertex.glsl` and `fragment.glsl`: from a vertex to a pixel's colour.

use super::lighting::{unit, Intensities, Lighting, Point};
use crate::assets::{Piece, Texture};
use crate::color::{decode_srgb, encode_srgb};
use crate::geometry::{shapes, Vertex};
use crate::scene::{Channel, Mistake, Parallax, Term};
use crate::stage::{Side, Variant, BRICK_RED};
use glam::{Mat3, Vec2, Vec3, Vec4, Vec4Swizzles};
use std::sync::Arc;

const LAYERS: u32 = 32;

/// What the vertex stage hands on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Varyings {
    pub position: Vec3,
    pub object_position: Vec3,
    pub normal: Vec3,
    pub tangent: Vec4,
    pub uv: Vec2,
    pub cell: Vec3,
    pub light: Intensities,
}

impl Varyings {
    pub fn blend(corners: &[Self; 3], weights: Vec3) -> Self {
        let [a, b, c] = corners;
        let Vec3 { x, y, z } = weights;
        let blend = |of: fn(&Self) -> Vec3| of(a) * x + of(b) * y + of(c) * z;
        Self {
            position: blend(|corner| corner.position),
            object_position: blend(|corner| corner.object_position),
            normal: blend(|corner| corner.normal),
            tangent: a.tangent * x + b.tangent * y + c.tangent * z,
            uv: a.uv * x + b.uv * y + c.uv * z,
            cell: blend(|corner| corner.cell),
            light: Intensities {
                ambient: a.light.ambient,
                diffuse: blend(|corner| corner.light.diffuse),
                specular: blend(|corner| corner.light.specular),
            },
        }
    }
}

/// One pixel's colour, and what went into it.
#[derive(Clone, Copy, Debug)]
pub struct Shaded {
    /// After any normal map.
    pub normal: Vec3,
    /// What the normal map holds here, and that as a direction along T, B and N.
    pub texel: Vec3,
    pub map_normal: Vec3,
    pub base: Vec3,
    pub shine: Vec3,
    pub light: Intensities,
    /// In the order of `Term`, before clamping and encoding. A term that is off is zero.
    pub terms: [Vec3; 3],
    /// 0 to 1, as it goes to the screen.
    pub color: Vec3,
}

/// One piece of the object, under the scene's lights.
pub struct Surface<'a> {
    pub lighting: Lighting<'a>,
    pub piece: &'a Piece,
    pub variant: &'a Variant,
    side: &'a Side,
    turn: Mat3,
}

impl<'a> Surface<'a> {
    pub fn all(side: &'a Side) -> Vec<Self> {
        let turn = Mat3::from_quat(side.scene.object.orientation());
        let surface = |(piece, variant): &'a _| Self {
            lighting: Lighting::new(&side.scene, variant),
            piece,
            variant,
            side,
            turn,
        };
        side.pieces.iter().map(surface).collect()
    }

    pub fn vertex(&self, vertex: &Vertex) -> Varyings {
        let Self { side, variant, .. } = self;
        let position = side.matrix.transform_point3(vertex.position);
        let normal = if variant.commits(Mistake::NoNormalMatrix) {
            unit(side.matrix.transform_vector3(vertex.normal))
        } else if variant.textbook.late_normal && !variant.per_vertex {
            side.normal_matrix * vertex.normal
        } else {
            unit(side.normal_matrix * vertex.normal)
        };
        let inset = if variant.flat_faces { 0.02 * vertex.normal } else { Vec3::ZERO };
        let point = Point { position, object_position: vertex.position, normal };
        Varyings {
            position,
            object_position: vertex.position,
            normal,
            tangent: unit(side.matrix.transform_vector3(vertex.tangent))
                .extend(vertex.handedness * side.mirror()),
            uv: vertex.uv * side.scene.material.tiling,
            cell: vertex.position * (4.0 / side.radius) - inset,
            light: if variant.per_vertex { self.lighting.intensities(point) } else { Intensities::default() },
        }
    }

    /// The point of a sphere on a spring that has this normal. The sphere is in world space.
    pub fn on_sphere(&self, sphere: Vec4, normal: Vec3) -> Varyings {
        let local = shapes::sphere_point(self.turn.transpose() * normal, 1.0);
        Varyings {
            position: sphere.xyz() + sphere.w * normal,
            object_position: local.position,
            normal,
            tangent: (self.turn * local.tangent).extend(1.0),
            uv: local.uv * self.side.scene.material.tiling,
            cell: 4.0 * local.position,
            light: Intensities::default(),
        }
    }

    /// T, B and N before any normal map.
    pub fn frame(&self, at: &Varyings) -> Mat3 {
        let n = if self.variant.commits(Mistake::UnnormalizedNormal) { at.normal } else { unit(at.normal) };
        let t = unit(at.tangent.xyz());
        Mat3::from_cols(t, at.tangent.w * n.cross(t), n)
    }

    /// Where the maps are read: after parallax.
    pub fn uv(&self, at: &Varyings) -> Vec2 {
        let Some(heights) =
            self.piece.maps.height.as_ref().filter(|_| self.variant.parallax != Parallax::None)
        else {
            return at.uv;
        };
        let view = self.frame(at).transpose() * self.lighting.to_eye(at.position);
        let shift = full_shift(view, self.side.scene.material.parallax_scale);
        parallax(self.variant.parallax, at.uv, shift, |uv| 1.0 - heights.sample_finest(uv).x)
    }

    /// `footprint` is how far `uv` moves to the next pixel, across and down.
    pub fn shade(&self, at: &Varyings, uv: Vec2, footprint: [Vec2; 2]) -> Shaded {
        let Self { piece, variant, .. } = self;
        let material = &self.side.scene.material;
        let sample =
            |map: &Option<Arc<Texture>>| map.as_ref().map_or(Vec3::ONE, |map| map.sample(uv, footprint));
        let frame = self.frame(at);
        let (mut map_normal, mut normal) = (Vec3::Z, frame.z_axis);
        let mut texel = Vec3::new(0.5, 0.5, 1.0);
        if variant.normal_map {
            texel = sample(&piece.maps.normal);
            map_normal = self.unpack_normal(texel);
            let green = if variant.commits(Mistake::FlippedGreen) { -1.0 } else { 1.0 };
            normal = unit(frame * (map_normal * Vec3::new(1.0, green, 1.0)));
        }
        let point = Point { position: at.position, object_position: at.object_position, normal };
        let light = if variant.per_vertex { at.light } else { self.lighting.intensities(point) };

        let paint = if variant.checker && is_odd(at.cell) { BRICK_RED } else { material.color };
        let base = paint * piece.color * sample(&piece.maps.diffuse);
        let base = if variant.gamma { decode_srgb(base) } else { base };
        let shine =
            material.specular * sample(&piece.maps.specular) * if variant.tinted { base } else { Vec3::ONE };
        let term = |term, value: Vec3| if variant.has(term) { value } else { Vec3::ZERO };
        let terms = [
            term(Term::Ambient, base * light.ambient),
            term(Term::Diffuse, base * light.diffuse),
            term(Term::Specular, shine * light.specular),
        ];
        let sum = terms[0] + terms[1] + terms[2];
        let color = match variant.channel {
            Channel::Normal => show_direction(normal),
            Channel::Tangent => show_direction(frame.x_axis),
            Channel::Bitangent => show_direction(frame.y_axis),
            Channel::Uv => uv.fract_gl().extend(0.0),
            Channel::MapNormal => show_direction(map_normal),
            Channel::NDotL => show_cosine(self.lighting.beams(point).next().map_or(0.0, |beam| beam.n_dot_l)),
            Channel::Clipping => show_clipping(sum),
            _ if variant.gamma => encode_srgb(sum),
            _ => sum,
        };
        Shaded {
            normal,
            texel,
            map_normal,
            base,
            shine,
            light,
            terms,
            color: color.clamp(Vec3::ZERO, Vec3::ONE),
        }
    }

    fn unpack_normal(&self, texel: Vec3) -> Vec3 {
        let texel = if self.variant.commits(Mistake::SrgbNormalMap) { decode_srgb(texel) } else { texel };
        let n = if self.variant.commits(Mistake::UndecodedNormalMap) { texel } else { 2.0 * texel - 1.0 };
        Vec3::new(n.x, if self.variant.directx_green { -n.y } else { n.y }, n.z)
    }
}

fn is_odd(cell: Vec3) -> bool {
    cell.floor().element_sum() as i32 & 1 == 1
}

/// How far uv moves while the line of sight sinks to full depth. `view` is V in tangent space.
fn full_shift(view: Vec3, scale: f32) -> Vec2 {
    Vec2::new(-view.x, view.y) * (scale / view.z.max(0.2))
}

fn parallax(method: Parallax, uv: Vec2, shift: Vec2, depth_at: impl Fn(Vec2) -> f32) -> Vec2 {
    let (mut depth, mut above, mut before) = (0.0, depth_at(uv), 1.0);
    match method {
        Parallax::None => return uv,
        Parallax::Simple => return uv + shift * above,
        Parallax::Steep | Parallax::Occlusion => {}
    }
    while above > 0.0 && depth < 1.0 {
        depth += 1.0 / LAYERS as f32;
        before = above;
        above = depth_at(uv + shift * depth) - depth;
    }
    let overshoot = if method == Parallax::Occlusion { -above / (before - above).max(0.0001) } else { 0.0 };
    uv + shift * (depth - overshoot / LAYERS as f32)
}

fn show_direction(v: Vec3) -> Vec3 {
    0.5 * v + 0.5
}

fn show_cosine(cosine: f32) -> Vec3 {
    cosine.max(0.0) + Vec3::new(0.0, 0.2, 0.6) * (-cosine).max(0.0)
}

fn show_clipping(color: Vec3) -> Vec3 {
    let brightest = color.max_element();
    if brightest > 1.0 {
        Vec3::new(1.0, 0.0, 1.0)
    } else {
        Vec3::splat(0.6 * brightest)
    }
}
