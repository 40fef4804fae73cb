//! The twin of `shaders_es2/parts/vertex.glsl` and `fragment.glsl`: from a vertex to a pixel's colour.

use super::lighting::{unit, Intensities, Lighting, Point};
use super::microfacet::Microsurface;
use super::reflection::Reflection;
use super::relief::{bump_normal, full_shift, parallax};
use super::shadows::{LampMaps, Shade};
use super::toon::Contour;
use crate::assets::{Cube, Piece};
use crate::color::{decode_srgb, encode_srgb};
use crate::geometry::{shapes, Vertex};
use crate::scene::{Channel, Highlight, Mistake, Parallax, Term};
use crate::shader::inputs::Map;
use crate::stage::{Draw, Side, Variant, BRICK_RED};
use glam::{Mat3, Vec2, Vec2Swizzles, Vec3, Vec4, Vec4Swizzles};
use std::sync::Arc;

/// What the vertex stage hands on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Varyings {
    pub position: Vec3,
    pub object_position: Vec3,
    pub normal: Vec3,
    pub tangent: Vec4,
    /// Both sets.
    pub uv: Vec4,
    pub cell: Vec3,
    pub tint: Vec3,
    pub light: Intensities,
}

impl Varyings {
    #[inline]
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
            tint: blend(|corner| corner.tint),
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
    /// Light of the surface's own, which is added to the terms. The next two then change the sum.
    pub emission: Vec3,
    pub contour: Option<Contour>,
    pub reflection: Option<Reflection>,
    /// What was lit.
    pub point: Point,
    /// 0 to 1, as it goes to the screen.
    pub color: Vec3,
}

/// One piece of the object, under the scene's lights.
pub struct Surface<'a> {
    pub lighting: Lighting<'a>,
    pub piece: &'a Piece,
    pub variant: &'a Variant,
    pub draw: Draw,
    /// Its own object.
    pub side: &'a Side,
    environment: Option<&'a Cube>,
    turn: Mat3,
}

impl<'a> Surface<'a> {
    /// One for each of the side's draws.
    pub fn all(whole: &'a Side) -> Vec<Self> {
        let lamps = whole.scene.lights.iter().enumerate();
        let maps = Vec::from_iter(
            lamps.map(|(lamp, light)| light.shadow.then(|| Arc::new(LampMaps::new(whole, lamp)))),
        );
        let surface = |draw: Draw| {
            let (side, (piece, variant)) = (whole.object(draw.object), whole.piece(draw));
            let mut lighting = Lighting::new(&side.scene, variant);
            let shade = |(lamp, maps): (usize, Option<_>)| Some(Shade::new(whole, side, lamp, maps?));
            lighting.shadows = maps.iter().cloned().enumerate().map(shade).collect();
            let environment = whole.environment.as_deref().filter(|_| variant.reflects);
            Self {
                lighting,
                piece,
                variant,
                draw,
                side,
                environment,
                turn: Mat3::from_quat(side.scene.object.orientation()),
            }
        };
        whole.draws().into_iter().map(surface).collect()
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
        let normal = normal * self.draw.facing();
        let inset = if variant.flat_faces { 0.02 * vertex.normal } else { Vec3::ZERO };
        let point = Point { position, object_position: vertex.position, normal, ..Point::default() };
        Varyings {
            position,
            object_position: vertex.position,
            normal,
            tangent: unit(side.matrix.transform_vector3(vertex.tangent))
                .extend(vertex.handedness * side.mirror())
                * self.draw.facing(),
            uv: self.tiled(vertex),
            cell: vertex.position * (4.0 / side.radius) - inset,
            tint: vertex.tint().truncate(),
            light: if variant.per_vertex { self.lighting.intensities(point) } else { Intensities::default() },
        }
    }

    fn tiled(&self, vertex: &Vertex) -> Vec4 {
        Vec4::from((vertex.uv, vertex.second_uv)) * self.side.scene.material.tiling.xyxy()
    }

    /// The point of a sphere on a spring that has this normal. The sphere is in world space.
    pub fn on_sphere(&self, sphere: Vec4, normal: Vec3) -> Varyings {
        let local = shapes::sphere_point(self.turn.transpose() * normal, 1.0);
        Varyings {
            position: sphere.xyz() + sphere.w * normal,
            object_position: local.position,
            normal,
            tangent: (self.turn * local.tangent).extend(1.0),
            uv: self.tiled(&local),
            cell: 4.0 * local.position,
            tint: Vec3::ONE,
            light: Intensities::default(),
        }
    }

    /// T, B and N before any normal map.
    pub fn frame(&self, at: &Varyings) -> Mat3 {
        let n = if self.variant.commits(Mistake::UnnormalizedNormal) { at.normal } else { unit(at.normal) };
        let t = unit(at.tangent.xyz());
        Mat3::from_cols(t, at.tangent.w * n.cross(t), n)
    }

    /// Where the maps are read, in both sets of coordinates: after parallax.
    pub fn uv(&self, at: &Varyings) -> Vec4 {
        let Some(heights) =
            self.piece.maps.height.as_ref().filter(|_| self.variant.parallax != Parallax::None)
        else {
            return at.uv;
        };
        let view = self.frame(at).transpose() * self.lighting.to_eye(at.position);
        let shift = full_shift(view, self.side.scene.material.parallax_scale);
        (
            parallax(self.variant.parallax, at.uv.xy(), shift, |uv| 1.0 - heights.sample_finest(uv).x),
            at.uv.zw(),
        )
            .into()
    }

    /// `footprint` is how far `uv` moves to the next pixel, across and down.
    pub fn shade(&self, at: &Varyings, uv: Vec4, footprint: [Vec4; 2]) -> Shaded {
        self.work_out(at, uv, footprint)
    }

    /// As `shade`, without the work that only a probe needs.
    pub fn color(&self, at: &Varyings, uv: Vec4, footprint: [Vec4; 2]) -> Vec3 {
        self.work_out(at, uv, footprint).color
    }

    #[inline(always)]
    fn work_out(&self, at: &Varyings, uv: Vec4, footprint: [Vec4; 2]) -> Shaded {
        let Self { piece, variant, .. } = self;
        let material = &self.side.scene.material;
        let sample = |map: Map| {
            let slot = map as usize;
            piece.maps.by_slot()[slot].as_ref().map_or(Vec3::ONE, |map| {
                let source = &piece.finish.uv_sources[slot];
                let footprint = footprint.map(|step| source.transform.transform_vector2(source.choose(step)));
                map.sample(source.transform.transform_point2(source.choose(uv)), footprint)
            })
        };
        let uv = uv.xy();
        let frame = self.frame(at);
        let (mut map_normal, mut normal) = (Vec3::Z, frame.z_axis);
        let mut texel = Vec3::new(0.5, 0.5, 1.0);
        if variant.normal_map {
            texel = sample(Map::Normal);
            map_normal = self.unpack_normal(texel) * Vec2::splat(piece.finish.normal_scale).extend(1.0);
        } else if let Some(heights) = piece.maps.height.as_ref().filter(|_| variant.bump) {
            let depth_at = |uv| 1.0 - heights.sample_finest(uv).x;
            map_normal = bump_normal(uv, piece.height_step(), material.parallax_scale, depth_at);
        }
        if variant.normal_map || variant.bump {
            let green = if variant.commits(Mistake::FlippedGreen) { -1.0 } else { 1.0 };
            normal = unit(frame * (map_normal * Vec3::new(1.0, green, 1.0)));
        }

        let paint = if variant.checker && is_odd(at.cell) { BRICK_RED } else { material.color };
        let base = paint * piece.color * sample(Map::Diffuse);
        let base = if variant.vertex_colors { base * at.tint } else { base };
        let base = if variant.gamma { decode_srgb(base) } else { base };
        let of_map = if variant.metal_rough_map { sample(Map::MetalRough) } else { Vec3::ONE };
        let roughness = piece.finish.roughness.unwrap_or(material.roughness) * of_map.y;
        let microsurface =
            Microsurface::new(base, roughness, piece.finish.metallic.unwrap_or(material.metallic) * of_map.z);
        let point = Point {
            position: at.position,
            object_position: at.object_position,
            normal,
            unbent: frame.z_axis,
            microsurface,
        };
        let light = if variant.per_vertex { at.light } else { self.lighting.intensities(point) };

        let shine = match variant.highlight {
            Highlight::Ggx => Vec3::ONE,
            _ => material.specular * sample(Map::Specular) * if variant.tinted { base } else { Vec3::ONE },
        };
        let term = |term, value: Vec3| if variant.has(term) { value } else { Vec3::ZERO };
        let terms = [
            term(Term::Ambient, base * light.ambient),
            term(Term::Diffuse, base * light.diffuse),
            term(Term::Specular, shine * light.specular),
        ];
        let emission = match variant.emits.then(|| piece.finish.emission * sample(Map::Emissive)) {
            Some(emission) if variant.gamma => decode_srgb(emission),
            emission => emission.unwrap_or(if variant.unlit { base } else { Vec3::ZERO }),
        };
        let v = || self.lighting.to_eye(at.position);
        let contour = variant.toon.then(|| match variant.toon_box {
            true => Contour::of_box(material, 2.0 * at.uv.xy() / material.tiling - 1.0),
            false => Contour::new(material, normal.dot(v())),
        });
        let reflection =
            self.environment.map(|cube| Reflection::new(&self.side.scene, variant, cube, normal, v()));
        let sum = terms[0] + terms[1] + terms[2] + emission;
        let sum = contour.map_or(sum, |contour| (sum + contour.rim_light) * contour.uninked);
        let sum = reflection.map_or(sum, |reflection| reflection.over(sum));
        let facets =
            || self.lighting.beams(point).next().map(|beam| microsurface.facets(normal, beam.to_light, v()));
        let color = match variant.channel {
            Channel::Normal => show_direction(normal),
            Channel::Tangent => show_direction(frame.x_axis),
            Channel::Bitangent => show_direction(frame.y_axis),
            Channel::Uv => uv.fract_gl().extend(0.0),
            Channel::MapNormal => show_direction(map_normal),
            Channel::NDotL => show_cosine(self.lighting.beams(point).next().map_or(0.0, |beam| beam.n_dot_l)),
            channel if channel.is_factor() => facets().map_or(Vec3::ZERO, |facets| facets.shown_as(channel)),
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
            emission,
            contour,
            reflection,
            point,
            color: color.clamp(Vec3::ZERO, Vec3::ONE),
        }
    }

    fn unpack_normal(&self, texel: Vec3) -> Vec3 {
        let texel = if self.variant.commits(Mistake::SrgbNormalMap) { decode_srgb(texel) } else { texel };
        let n = if self.variant.commits(Mistake::UndecodedNormalMap) { texel } else { 2.0 * texel - 1.0 };
        Vec3::new(n.x, if self.variant.directx_green { -n.y } else { n.y }, n.z)
    }
}

/// The clamp keeps a ball's poles and a cube's edges out of a ninth cell.
fn is_odd(cell: Vec3) -> bool {
    cell.clamp(Vec3::splat(-3.5), Vec3::splat(3.5)).floor().element_sum() as i32 & 1 == 1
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
