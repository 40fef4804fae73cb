//! The part of glTF 2.0's JSON that Lightlab uses, under the specification's names.

use serde::Deserialize;
use std::collections::BTreeMap;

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
        pub scene: usize,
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
        pub nodes: Vec<usize>,
    }

    pub struct Node {
        pub children: Vec<usize>,
        pub mesh: Option<usize>,
        pub skin: Option<usize>,
        pub matrix: Vec<f64>,
        pub translation: Vec<f64>,
        pub rotation: Vec<f64>,
        pub scale: Vec<f64>,
    }

    pub struct Skin {
        pub joints: Vec<usize>,
        pub inverse_bind_matrices: Option<usize>,
    }

    pub struct Mesh {
        pub primitives: Vec<Primitive>,
    }

    pub struct Primitive {
        pub attributes: BTreeMap<String, usize>,
        pub indices: Option<usize>,
        pub material: Option<usize>,
        pub mode: Option<usize>,
        pub targets: Vec<serde::de::IgnoredAny>,
    }

    /// Also a sparse accessor's `indices` and `values`, which have some of the same properties.
    pub struct Accessor {
        pub buffer_view: Option<usize>,
        pub byte_offset: usize,
        pub component_type: usize,
        pub normalized: bool,
        pub count: usize,
        pub r#type: String,
        pub sparse: Option<Box<Sparse>>,
    }

    pub struct Sparse {
        pub count: usize,
        pub indices: Accessor,
        pub values: Accessor,
    }

    pub struct BufferView {
        pub buffer: usize,
        pub byte_offset: usize,
        pub byte_length: usize,
        pub byte_stride: usize,
    }

    /// A buffer or an image.
    pub struct Source {
        pub uri: Option<String>,
        pub buffer_view: Option<usize>,
    }

    pub struct Texture {
        pub source: Option<usize>,
    }

    pub struct Material {
        pub pbr_metallic_roughness: Colors,
        pub normal_texture: Option<TextureInfo>,
        pub alpha_mode: Option<String>,
        pub extensions: Extensions,
    }

    /// Of either workflow: metallic-roughness or specular-glossiness.
    pub struct Colors {
        #[serde(alias = "diffuseFactor")]
        pub base_color_factor: Vec<f64>,
        #[serde(alias = "diffuseTexture")]
        pub base_color_texture: Option<TextureInfo>,
        pub specular_glossiness_texture: Option<TextureInfo>,
    }

    pub struct TextureInfo {
        pub index: usize,
        pub tex_coord: usize,
        pub extensions: Extensions,
    }

    pub struct Extensions {
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
        pub specular_glossiness: Option<Box<Colors>>,
        #[serde(rename = "KHR_texture_transform")]
        pub texture_transform: Option<Box<TextureTransform>>,
    }

    pub struct TextureTransform {
        pub offset: Vec<f64>,
        pub rotation: f64,
        pub scale: Vec<f64>,
        pub tex_coord: Option<usize>,
    }
}
