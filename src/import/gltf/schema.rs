//! The part of glTF 2.0's JSON that Lightlab uses, under the specification's names.

use serde::Deserialize;
use std::collections::BTreeMap;

/// An index, a count or a code. The specification lets a file write 3 as `3.0` or `3e0`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole(pub usize);

impl TryFrom<f64> for Whole {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        let is_whole = number >= 0.0 && number.fract() == 0.0;
        is_whole.then_some(Self(number as usize)).ok_or("expected a whole number, 0 or more,")
    }
}

/// Every property may be left out, and whatever is not listed is skipped.
macro_rules! objects {
    ($($object:item)*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = "an object")]
        $object
    )*};
}

objects! {
    pub struct Root {
        pub asset: Asset,
        pub extensions_used: Vec<String>,
        pub extensions_required: Vec<String>,
        pub scene: Whole,
        pub scenes: Vec<Scene>,
        pub nodes: Vec<Node>,
        pub skins: Vec<Skin>,
        pub meshes: Vec<Mesh>,
        pub accessors: Vec<Accessor>,
        pub buffer_views: Vec<BufferView>,
        pub buffers: Vec<Source>,
        pub materials: Vec<Material>,
        pub textures: Vec<Texture>,
        pub images: Vec<Source>,
        pub samplers: Vec<Sampler>,
        pub animations: Vec<serde::de::IgnoredAny>,
    }

    /// What every version of the format has.
    pub struct AnyRoot {
        pub asset: Asset,
    }

    pub struct Asset {
        pub version: String,
    }

    pub struct Scene {
        pub nodes: Vec<Whole>,
    }

    pub struct Node {
        pub children: Vec<Whole>,
        pub mesh: Option<Whole>,
        pub skin: Option<Whole>,
        pub weights: Vec<f64>,
        pub matrix: Vec<f64>,
        pub translation: Vec<f64>,
        pub rotation: Vec<f64>,
        pub scale: Vec<f64>,
    }

    pub struct Skin {
        pub joints: Vec<Whole>,
        pub inverse_bind_matrices: Option<Whole>,
    }

    pub struct Mesh {
        pub primitives: Vec<Primitive>,
        pub weights: Vec<f64>,
    }

    pub struct Primitive {
        pub attributes: BTreeMap<String, Whole>,
        pub indices: Option<Whole>,
        pub material: Option<Whole>,
        pub mode: Option<Whole>,
        pub targets: Vec<BTreeMap<String, Whole>>,
    }

    /// Also a sparse accessor's `indices` and `values`, which have some of the same properties.
    pub struct Accessor {
        pub buffer_view: Option<Whole>,
        pub byte_offset: Whole,
        pub component_type: Whole,
        pub normalized: bool,
        pub count: Whole,
        pub r#type: String,
        pub sparse: Option<Box<Sparse>>,
    }

    pub struct Sparse {
        pub count: Whole,
        pub indices: Accessor,
        pub values: Accessor,
    }

    pub struct BufferView {
        pub buffer: Whole,
        pub byte_offset: Whole,
        pub byte_length: Whole,
        pub byte_stride: Whole,
    }

    /// A buffer or an image.
    pub struct Source {
        pub uri: Option<String>,
        pub buffer_view: Option<Whole>,
    }

    pub struct Texture {
        pub source: Option<Whole>,
        pub sampler: Option<Whole>,
    }

    pub struct Sampler {
        pub mag_filter: Whole,
        pub min_filter: Whole,
        pub wrap_s: Whole,
        pub wrap_t: Whole,
    }

    pub struct Material {
        pub pbr_metallic_roughness: Colors,
        pub normal_texture: Option<TextureInfo>,
        pub emissive_texture: Option<TextureInfo>,
        pub occlusion_texture: Option<serde::de::IgnoredAny>,
        pub emissive_factor: Vec<f64>,
        pub alpha_mode: Option<String>,
        pub alpha_cutoff: Option<f64>,
        pub double_sided: bool,
        pub extensions: Extensions,
    }

    /// Of either workflow: metallic-roughness or specular-glossiness.
    pub struct Colors {
        #[serde(alias = "diffuseFactor")]
        pub base_color_factor: Vec<f64>,
        #[serde(alias = "diffuseTexture")]
        pub base_color_texture: Option<TextureInfo>,
        pub specular_glossiness_texture: Option<TextureInfo>,
        pub specular_factor: Vec<f64>,
        pub glossiness_factor: Option<f64>,
        pub metallic_factor: Option<f64>,
        pub roughness_factor: Option<f64>,
        pub metallic_roughness_texture: Option<TextureInfo>,
    }

    pub struct TextureInfo {
        pub index: Whole,
        pub tex_coord: Whole,
        pub scale: Option<f64>,
        pub extensions: Extensions,
    }

    pub struct Extensions {
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
        pub specular_glossiness: Option<Box<Colors>>,
        #[serde(rename = "KHR_texture_transform")]
        pub texture_transform: Option<Box<TextureTransform>>,
        #[serde(rename = "KHR_materials_emissive_strength")]
        pub emission: Option<Emission>,
        #[serde(rename = "KHR_materials_unlit")]
        pub unlit: Option<serde::de::IgnoredAny>,
    }

    pub struct Emission {
        pub emissive_strength: Option<f64>,
    }

    pub struct TextureTransform {
        pub offset: Vec<f64>,
        pub rotation: f64,
        pub scale: Vec<f64>,
        pub tex_coord: Option<Whole>,
    }
}

impl Material {
    pub fn colors(&self) -> &Colors {
        self.extensions.specular_glossiness.as_deref().unwrap_or(&self.pbr_metallic_roughness)
    }

    /// In the order of `Maps::by_slot`.
    pub fn drawn_maps(&self) -> [&Option<TextureInfo>; 6] {
        let colors = self.colors();
        [
            &colors.base_color_texture,
            &colors.specular_glossiness_texture,
            &self.normal_texture,
            &None,
            &self.emissive_texture,
            &colors.metallic_roughness_texture,
        ]
    }
}

impl Primitive {
    /// The specification says to ignore tangents that come without normals.
    pub fn has_tangents(&self) -> bool {
        ["NORMAL", "TANGENT"].iter().all(|&name| self.attributes.contains_key(name))
    }
}
