//! The Scene: plain data that describes everything on screen. Knows no GL and no UI.

mod compare;
mod edits;
mod errors;
mod file_ref;
mod guide;
mod handed_out;
mod inputs;
pub mod lessons;
mod link;
mod packing;
mod source;
mod text;
mod tree;
mod validate;
mod words;

pub use crate::physics::Springs;
pub use edits::Edits;
pub use errors::{Expected, SceneError};
pub use file_ref::{file_name, Companion, ContentId, FileRef};
pub use guide::{Guide, END_OF_TURN, YOUR_TURN};
pub use inputs::{Setting, Settings, INPUT_KEY};
pub use link::is_link;
pub use source::{is_shader_key, Source};
pub use words::*;

use glam::{EulerRot, Mat3, Mat4, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// The format of saved scenes and links.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub version: u32,
    pub lesson: String,
    pub shading: Shading,
    pub highlight: Highlight,
    pub terms: Vec<Term>,
    pub gamma: bool,
    pub precision: Precision,
    pub background: Vec3,
    pub mistakes: Vec<Mistake>,
    pub camera: Camera,
    pub lights: Vec<Light>,
    pub object: Object,
    pub material: Material,
    pub springs: Springs,
    pub shader: Shader,
    pub view: View,
    pub guide: Guide,
    /// Dotted keys whose values differ on the right of a split view.
    pub compare: toml::Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    pub position: Vec3,
    pub target: Vec3,
    /// Degrees across the picture's shorter side.
    pub fov: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub kind: LightKind,
    pub position: Vec3,
    /// The way the light travels.
    pub direction: Vec3,
    pub ambient: Vec3,
    pub diffuse: Vec3,
    pub specular: Vec3,
    /// Constant, linear and quadratic.
    pub attenuation: Vec3,
    /// Degrees from a spot's axis.
    pub inner_cone: f32,
    pub outer_cone: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub shape: Shape,
    /// Stands in for the shape.
    pub model: Source,
    pub radius: f32,
    pub segments: u32,
    pub position: Vec3,
    /// Degrees about X, then Y, then Z.
    pub rotation: Vec3,
    pub scale: Vec3,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub pattern: Pattern,
    pub color: Vec3,
    pub specular: Vec3,
    pub tinted_highlight: bool,
    pub shininess: f32,
    pub diffuse_map: Source,
    pub specular_map: Source,
    pub normal_map: Source,
    pub height_map: Source,
    /// How often the maps repeat along u and v.
    pub tiling: Vec2,
    /// The normal map's green points down the image.
    pub directx_green: bool,
    pub parallax: Parallax,
    /// The depth of the height map's black, in tiles.
    pub parallax_scale: f32,
    /// Moves the vertices by the height map, in place of parallax.
    pub displace: bool,
}

/// The user's own GLSL. A stage left at `none` keeps the built-in one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shader {
    pub vertex: Source,
    pub fragment: Source,
    #[serde(default, skip_serializing_if = "Settings::is_empty")]
    pub inputs: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub channel: Channel,
    pub wireframe: bool,
    /// Where a split view divides, from 0 at the left to 1.
    pub divider: f32,
    /// Shows how the two sides differ, in place of the split.
    pub difference: bool,
}

impl Default for Scene {
    /// The classic combined demo, on which every lesson builds.
    fn default() -> Self {
        Self {
            version: VERSION,
            lesson: "combined".into(),
            shading: Shading::Vertex,
            highlight: Highlight::Blinn,
            terms: Term::ALL.to_vec(),
            gamma: false,
            precision: Precision::Auto,
            background: Vec3::ZERO,
            mistakes: Vec::new(),
            camera: Camera { position: Vec3::new(0.0, 0.0, 3.0), target: Vec3::ZERO, fov: 40.0 },
            lights: vec![Light::default()],
            object: Object {
                shape: Shape::Sphere,
                model: Source::None,
                radius: 0.8,
                segments: 36,
                position: Vec3::ZERO,
                rotation: Vec3::ZERO,
                scale: Vec3::ONE,
            },
            material: Material {
                pattern: Pattern::Checker,
                color: Vec3::ONE,
                specular: Vec3::ONE,
                tinted_highlight: true,
                shininess: 50.0,
                diffuse_map: Source::None,
                specular_map: Source::None,
                normal_map: Source::None,
                height_map: Source::None,
                tiling: Vec2::ONE,
                directx_green: false,
                parallax: Parallax::Occlusion,
                parallax_scale: 0.04,
                displace: false,
            },
            springs: Springs { count: 0, stiffness: 6.0, damping: 0.0, size: 0.3, seed: 1 },
            shader: Shader::default(),
            view: View { channel: Channel::Lit, wireframe: false, divider: 0.5, difference: false },
            guide: Guide::default(),
            compare: toml::Table::new(),
        }
    }
}

impl Default for Light {
    fn default() -> Self {
        Self {
            kind: LightKind::Point,
            position: Vec3::new(-2.0, 1.5, 3.0),
            direction: Vec3::new(2.0, -1.5, -3.0),
            ambient: Vec3::splat(0.15),
            diffuse: Vec3::splat(0.8),
            specular: Vec3::splat(0.7),
            attenuation: Self::NO_ATTENUATION,
            inner_cone: 15.0,
            outer_cone: 25.0,
        }
    }
}

impl Scene {
    /// Puts a map in a slot, with the pattern or the shading that lets it show.
    pub fn show_map(&mut self, slot: MapSlot, source: Source) {
        *self.material.map(slot) = source;
        match slot {
            MapSlot::Diffuse => self.material.pattern = Pattern::Plain,
            MapSlot::Normal | MapSlot::Height => self.shading = Shading::Pixel,
            MapSlot::Specular => {}
        }
    }
}

impl Camera {
    /// The columns are right, up and backwards, in world space.
    pub fn basis(&self) -> Mat3 {
        let back = (self.position - self.target).normalize();
        // Straight above or below the target, +X stays on the right.
        let right = Vec3::new(back.z, 0.0, -back.x).normalize_or(Vec3::X);
        Mat3::from_cols(right, back.cross(right), back)
    }

    pub fn distance(&self) -> f32 {
        self.position.distance(self.target)
    }
}

impl Light {
    pub const NO_ATTENUATION: Vec3 = Vec3::X;

    pub fn fades(&self) -> bool {
        self.kind != LightKind::Directional && self.attenuation != Self::NO_ATTENUATION
    }

    /// 1 − cos of the inner and the outer angle, kept apart so that a smoothstep between them is defined.
    pub fn cone(&self) -> Vec2 {
        let [inner, outer] = [self.inner_cone, self.outer_cone]
            .map(|degrees| 2.0 * (degrees.to_radians() / 2.0).sin().powi(2));
        Vec2::new(inner, outer.max(inner * 1.002 + 1e-6))
    }

    pub fn intensity(&mut self, term: Term) -> &mut Vec3 {
        match term {
            Term::Ambient => &mut self.ambient,
            Term::Diffuse => &mut self.diffuse,
            Term::Specular => &mut self.specular,
        }
    }
}

impl Object {
    pub fn orientation(&self) -> Quat {
        let [x, y, z] = self.rotation.to_array().map(|degrees| (degrees % 360.0).to_radians());
        Quat::from_euler(EulerRot::ZYX, z, y, x)
    }

    /// The radius along the most stretched axis.
    pub fn size(&self) -> f32 {
        self.radius * self.scale.abs().max_element()
    }

    pub fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.orientation(), self.position)
    }
}

impl Material {
    pub fn map(&mut self, slot: MapSlot) -> &mut Source {
        match slot {
            MapSlot::Diffuse => &mut self.diffuse_map,
            MapSlot::Specular => &mut self.specular_map,
            MapSlot::Normal => &mut self.normal_map,
            MapSlot::Height => &mut self.height_map,
        }
    }
}

impl Shader {
    pub fn is_custom(&self) -> bool {
        *self != Self::default()
    }
}
