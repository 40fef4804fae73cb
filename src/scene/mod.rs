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
mod material;
mod object;
mod packing;
pub mod plain;
mod source;
mod text;
mod tree;
mod validate;
mod words;

pub use crate::physics::Springs;
pub use edits::Edits;
pub use errors::{Expected, SceneError};
pub use file_ref::{file_name, Companion, ContentId, FileRef};
pub use guide::{
    comment_words, holds_end_of_turn, holds_turn, is_end_of_turn, Guide, END_OF_TURN, YOUR_TURN,
};
pub use inputs::{Setting, Settings, INPUT_KEY};
pub use link::is_link;
pub use material::Material;
pub use object::{Object, Prop};
pub use source::{distinct, is_image_key, is_model_key, is_shader_key, Source};
pub use words::*;

use glam::{Mat3, Vec2, Vec3};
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
    /// What lies all around, behind the objects and in their reflections.
    pub environment: Source,
    pub mistakes: Vec<Mistake>,
    pub camera: Camera,
    pub lights: Vec<Light>,
    pub shadows: Shadows,
    pub object: Object,
    pub material: Material,
    pub props: Vec<Prop>,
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
    /// Whether it casts shadows.
    pub shadow: bool,
}

/// How every lamp's shadow map is made and read.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shadows {
    /// Texels a side. Each face of a cube map has half as many.
    pub resolution: u32,
    /// How far a point is lifted off its surface before it is tested, in texels.
    pub bias: f32,
    /// Takes the mean of 3×3 tests.
    pub soft: bool,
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
            environment: Source::None,
            mistakes: Vec::new(),
            camera: Camera { position: Vec3::new(0.0, 0.0, 3.0), target: Vec3::ZERO, fov: 40.0 },
            lights: vec![Light::default()],
            shadows: Shadows { resolution: 1024, bias: Shadows::SAFE_BIAS, soft: true },
            object: Object::default(),
            material: Material::default(),
            props: Vec::new(),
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
            shadow: false,
        }
    }
}

impl Scene {
    /// Sets a key that takes an image or a model. A prop also gets the material that lets it show.
    pub fn show_source(&mut self, key: &str, source: Source) {
        let numbered = key.strip_prefix("props.").and_then(|rest| rest.split_once('.'));
        let prop =
            numbered.and_then(|(index, _)| index.parse().ok()).filter(|&index| index < self.props.len());
        let Some(index) = prop else { return self.set_source(key, source) };
        self.swap_with_prop(index);
        match MapSlot::ALL.iter().find(|slot| key.ends_with(slot.name())) {
            Some(&slot) => self.show_map(slot, source),
            None => (self.object.model, self.material) = (source, Material::for_model()),
        }
        self.swap_with_prop(index);
    }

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

impl Shadows {
    /// Enough for any surface not to shade itself.
    pub const SAFE_BIAS: f32 = 2.0;

    /// In texels. The outer tests of a soft shadow need more room.
    pub fn lift(&self) -> f32 {
        self.bias * if self.soft { 1.75 } else { 1.0 }
    }
}

impl Shader {
    pub fn is_custom(&self) -> bool {
        *self != Self::default()
    }
}
