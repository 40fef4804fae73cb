//! What a surface is made of.

use super::{MapSlot, Parallax, Pattern, Source};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub pattern: Pattern,
    pub color: Vec3,
    pub specular: Vec3,
    pub tinted_highlight: bool,
    pub shininess: f32,
    /// Under GGX, these two take the place of the three above.
    pub roughness: f32,
    pub metallic: f32,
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
    /// Tilts the normals by the height map's slopes, in place of a normal map.
    pub bump: bool,
    pub toon: bool,
    /// The steps of a toon's scattered light, above darkness.
    pub bands: u32,
    /// The brightness of a toon's rim.
    pub rim: f32,
    /// A toon is inked where N·V is less than this.
    pub outline: f32,
    /// The share of the colour that is the environment, mirrored.
    pub reflectivity: f32,
    /// Makes that share grow to 1 at grazing angles.
    pub fresnel: bool,
    /// The share of the rest that is the environment, refracted.
    pub transparency: f32,
    /// The index of refraction.
    pub ior: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            pattern: Pattern::Checker,
            color: Vec3::ONE,
            specular: Vec3::ONE,
            tinted_highlight: true,
            shininess: 50.0,
            roughness: 0.4,
            metallic: 0.0,
            diffuse_map: Source::None,
            specular_map: Source::None,
            normal_map: Source::None,
            height_map: Source::None,
            tiling: Vec2::ONE,
            directx_green: false,
            parallax: Parallax::Occlusion,
            parallax_scale: 0.04,
            displace: false,
            bump: false,
            toon: false,
            bands: 3,
            rim: 0.2,
            outline: 0.3,
            reflectivity: 0.0,
            fresnel: false,
            transparency: 0.0,
            ior: 1.5,
        }
    }
}

impl Material {
    /// It leaves a model its own colours. A full white highlight would wash a pale one out.
    pub fn for_model() -> Self {
        Self {
            pattern: Pattern::Plain,
            tinted_highlight: false,
            specular: Vec3::splat(0.35),
            ..Self::default()
        }
    }

    /// Each key starts with `owner`.
    pub(super) fn sources(&mut self, owner: &str) -> [(String, &mut Source); 4] {
        let Self { diffuse_map, specular_map, normal_map, height_map, .. } = self;
        [("diffuse", diffuse_map), ("specular", specular_map), ("normal", normal_map), ("height", height_map)]
            .map(|(name, map)| (format!("{owner}material.{name}_map"), map))
    }

    pub fn map(&mut self, slot: MapSlot) -> &mut Source {
        match slot {
            MapSlot::Diffuse => &mut self.diffuse_map,
            MapSlot::Specular => &mut self.specular_map,
            MapSlot::Normal => &mut self.normal_map,
            MapSlot::Height => &mut self.height_map,
        }
    }
}
