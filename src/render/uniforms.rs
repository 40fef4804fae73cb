//! The value of every uniform: those of `shaders_es2/parts/interface.glsl`, and the eye-space ones that tutorials use.

use crate::assets::Piece;
use crate::gl::Uniform::{self, *};
use crate::scene::{Light, LightKind};
use crate::stage::{Eye, Side, BRICK_RED};
use glam::{Mat3 as Matrix3, Mat4 as Matrix4, Vec3 as Vector};

/// A half float ends at 65504, and a difference of two positions must fit.
const FARTHEST: f32 = 30_000.0;

pub struct Inputs<'a> {
    pub side: &'a Side,
    pub piece: &'a Piece,
    pub eye: &'a Eye,
}

impl Inputs<'_> {
    /// Draws a very distant point in along the same line, which changes no direction by a visible amount.
    fn within_range(&self, point: Vector) -> Vector {
        let centre = self.side.scene.object.position;
        if point.distance(centre) <= FARTHEST || self.side.reach() > FARTHEST / 1000.0 {
            return point;
        }
        centre + (point - centre).clamp_length_max(FARTHEST)
    }
}

type OfScene = fn(&Inputs) -> Uniform;
type OfLight = fn(&Inputs, &Light) -> Uniform;

#[derive(Clone, Copy)]
pub enum Supply {
    Scene(OfScene),
    Light(OfLight, usize),
}

const OF_SCENE: [(&str, OfScene); 23] = [
    ("uMVPMatrix", |i| Mat4(i.eye.to_clip(&i.side.matrix, i.side.depth_range()))),
    ("uMMatrix", |i| Mat4(i.side.matrix)),
    ("uNormalMatrix", |i| Mat3(i.side.normal_matrix)),
    ("uVPMatrix", |i| Mat4(i.eye.to_clip(&Matrix4::IDENTITY, i.side.depth_range()))),
    ("uVMatrix", |i| Mat4(i.eye.to_world().inverse())),
    ("uMVMatrix", |i| Mat4(i.eye.to_world().inverse() * i.side.matrix)),
    ("uPMatrix", |i| Mat4(i.eye.to_clip(&i.eye.to_world(), i.side.depth_range()))),
    ("uRotation", |i| Mat3(Matrix3::from_quat(i.side.scene.object.orientation()))),
    ("uMirror", |i| Float(i.side.mirror())),
    ("uR", |i| Float(i.side.radius)),
    ("uCamera", |i| Vec3(i.within_range(i.eye.position))),
    ("uSpringsCamera", |i| Vec3(i.eye.position)),
    ("uAmbient", |i| Vec3(i.side.scene.lights.iter().map(|light| light.ambient).sum())),
    ("uShininess", |i| Float(i.side.scene.material.shininess)),
    ("uColor", |i| Vec3(i.side.scene.material.color * i.piece.color)),
    ("uCheckerColor", |i| Vec3(BRICK_RED * i.piece.color)),
    ("uShine", |i| Vec3(i.side.scene.material.specular)),
    ("uTiling", |i| Vec2(i.side.scene.material.tiling)),
    ("uParallaxScale", |i| Float(i.side.scene.material.parallax_scale)),
    ("uDiffuseMap", |_| Sampler(0)),
    ("uSpecularMap", |_| Sampler(1)),
    ("uNormalMap", |_| Sampler(2)),
    ("uHeightMap", |_| Sampler(3)),
];

/// Every kind of light has both a location and a direction, so that a shader written for one kind shows the others.
const OF_LIGHT: [(&str, OfLight); 6] = [
    ("uLightLocation", |i, light| match light.kind {
        LightKind::Directional => Vec3(i.side.scene.object.position - light.direction.normalize() * FARTHEST),
        _ if light.fades() => Vec3(light.position),
        _ => Vec3(i.within_range(light.position)),
    }),
    ("uLightDirection", |i, light| match light.kind {
        LightKind::Point => Vec3((light.position - i.side.scene.object.position).normalize_or(Vector::Z)),
        _ => Vec3(-light.direction.normalize()),
    }),
    ("uDiffuse", |_, light| Vec3(light.diffuse)),
    ("uSpecular", |_, light| Vec3(light.specular)),
    ("uAttenuation", |_, light| Vec3(light.attenuation)),
    ("uCone", |_, light| Vec2(light.cone())),
];

pub fn names() -> Vec<&'static str> {
    OF_SCENE.iter().map(|(name, _)| *name).chain(OF_LIGHT.iter().map(|(name, _)| *name)).collect()
}

impl Supply {
    pub fn named(name: &str) -> Option<Self> {
        let of_scene =
            OF_SCENE.iter().find(|(known, _)| *known == name).map(|(_, value)| Self::Scene(*value));
        of_scene.or_else(|| {
            let (stem, value) = OF_LIGHT.iter().find(|(stem, _)| name.starts_with(stem))?;
            let index = ["", "2", "3", "4"].iter().position(|number| *number == &name[stem.len()..])?;
            Some(Self::Light(*value, index))
        })
    }

    pub fn value(self, inputs: &Inputs) -> Uniform {
        match self {
            Self::Scene(value) => value(inputs),
            Self::Light(value, index) => {
                let dark = Light { diffuse: Vector::ZERO, specular: Vector::ZERO, ..Light::default() };
                value(inputs, inputs.side.scene.lights.get(index).unwrap_or(&dark))
            }
        }
    }
}
