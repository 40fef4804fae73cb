//! The revealing scene, in which no two spaces, lamps or directions coincide, and the points to try in it.

use crate::geometry::Vertex;
use crate::glsl::run::{Lookup, Maps};
use crate::scene::{Camera, Light, LightKind, Object, Pattern, Scene, Shading, Shape};
use crate::shader::inputs::Map;
use crate::shader::Values;
use crate::stage::{Eye, Lens, Side, Stage};
use glam::{UVec2, Vec2, Vec3, Vec4};

/// Enough to rule out chance, and few enough for a set of them to be one `u64`.
pub const POINTS: usize = 48;
const CENTRE: Vec3 = Vec3::new(0.9, -0.6, 0.7);
/// From the centre. The lamps stand to one side, so that the eye sees a part that none of them lights.
const EYE: Vec3 = Vec3::new(2.3, 1.5, 2.6);
const LAMPS: [(LightKind, Vec3, Vec3); 4] = [
    (LightKind::Point, Vec3::new(-1.3, 1.7, 2.2), Vec3::new(0.7, 0.65, 0.55)),
    (LightKind::Point, Vec3::new(-0.6, 2.9, 0.7), Vec3::new(0.1, 0.2, 0.4)),
    (LightKind::Directional, Vec3::new(-1.9, 0.8, 2.3), Vec3::new(0.25, 0.1, 0.1)),
    (LightKind::Spot, Vec3::new(-0.4, 2.1, 2.9), Vec3::new(0.1, 0.25, 0.1)),
];

/// A coarse sphere that is turned, moved and evenly scaled, seen from off every axis, under coloured lamps.
pub fn revealing_scene() -> Scene {
    let mut scene = Scene { shading: Shading::Pixel, ..Scene::default() };
    scene.camera = Camera { position: CENTRE + EYE, target: CENTRE + Vec3::new(0.05, 0.08, -0.1), fov: 42.0 };
    scene.object = Object {
        shape: Shape::Sphere,
        segments: 12,
        position: CENTRE,
        rotation: Vec3::new(35.0, -50.0, 70.0),
        scale: Vec3::splat(1.45),
        ..scene.object
    };
    scene.material.pattern = Pattern::Plain;
    scene.material.color = Vec3::new(0.9, 0.75, 0.6);
    scene.material.shininess = 12.0;
    let lamp = |(kind, offset, color): (LightKind, Vec3, Vec3)| Light {
        kind,
        position: CENTRE + offset,
        direction: Vec3::new(0.3, 0.1, -0.2) - offset,
        ambient: color * 0.2,
        diffuse: color,
        specular: color * 0.8,
        attenuation: Vec3::new(0.8, 0.04, 0.02),
        ..Light::default()
    };
    scene.lights = LAMPS.map(lamp).into();
    scene
}

/// A scene that is ready to give a shader its inputs.
#[derive(Clone)]
pub struct Trial {
    pub side: Side,
    pub eye: Eye,
}

impl Trial {
    /// The scene names no files.
    pub fn new(scene: &Scene) -> Self {
        Self::of(Stage::of(scene).expect("a shape needs no files").left)
    }

    pub fn of(side: Side) -> Self {
        Self { eye: Eye::new(&side.scene.camera, &Lens::whole(UVec2::splat(512))), side }
    }

    pub fn values(&self) -> Values<'_> {
        Values::new(&self.side, &self.side.pieces[0].0, &self.eye)
    }

    /// Points that face the eye, whose positions, normals and tangents have nothing to do with one another.
    /// A shader that takes derivatives needs them in quads.
    pub fn points(&self, in_quads: bool) -> Vec<Vertex> {
        let eye = self.side.matrix.inverse().transform_point3(self.eye.position);
        let point = |index: usize| {
            let spread = |step: f32| (0.5 + (index + 1) as f32 * step).fract();
            let position = Vec3::new(spread(0.819_173), spread(0.671_044), spread(0.549_7)) - 0.5;
            let to_eye = (eye - position).normalize();
            let (across, up) = to_eye.any_orthonormal_pair();
            let around = Vec2::from_angle(index as f32 * 2.399_963);
            let facing = 0.1 + 0.9 * spread(0.414_214).powi(2);
            let aside = (across * around.x + up * around.y) * (1.0 - facing * facing).sqrt();
            let uv = Vec2::new(spread(0.754_878), spread(0.569_84));
            Vertex { uv, ..facing_point(position, to_eye * facing + aside) }
        };
        let in_quad = |index: usize| {
            let corner = point(index / 4);
            let step = Vec2::new((index & 1) as f32, (index >> 1 & 1) as f32) * 0.01;
            let offset = corner.tangent * step.x + corner.normal.cross(corner.tangent) * step.y;
            Vertex {
                position: corner.position + offset,
                uv: corner.uv + step * Vec2::new(1.0, -1.0),
                ..corner
            }
        };
        (0..POINTS).map(|index| if in_quads { in_quad(index) } else { point(index) }).collect()
    }
}

/// A vertex with this normal, and some tangent.
pub fn facing_point(position: Vec3, normal: Vec3) -> Vertex {
    let normal = normal.normalize();
    let tangent = normal.cross(position + Vec3::new(0.31, 0.17, -0.23)).normalize();
    Vertex { position, normal, uv: Vec2::new(0.3, 0.6), tangent, handedness: 1.0, ..Vertex::default() }
}

/// The maps of a trial. Only the normal map has a pattern.
#[derive(Clone, Copy)]
pub enum Relief {
    /// It leans by a hair, so that a tangent times its share is still seen to be a tangent.
    Flat,
    Bumpy,
}

impl Maps for Relief {
    fn sample(&self, lookup: &Lookup) -> Vec4 {
        let color = match (Map::ALL.get(lookup.map), self) {
            (Some(Map::Normal), Self::Flat) => Vec3::new(0.5002, 0.5001, 1.0),
            (Some(Map::Normal), Self::Bumpy) => {
                let lean = Vec2::new((lookup.at.x * 37.0).sin(), (lookup.at.y * 29.0).cos()) * 0.5;
                lean.extend(1.0).normalize() * 0.5 + 0.5
            }
            (Some(Map::Ramp), _) => Vec3::splat(lookup.at.x.clamp(0.0, 1.0)),
            (Some(Map::Black), _) => Vec3::ZERO,
            (Some(Map::Grey), _) => Vec3::splat(0.5),
            _ => Vec3::ONE,
        };
        color.extend(1.0)
    }

    fn size(&self, _: usize) -> Vec2 {
        Vec2::splat(256.0)
    }
}
