//! Small files of each kind.

use base64::prelude::{Engine, BASE64_STANDARD};
use image::{Rgb, RgbImage};
use jpeg_encoder::{ColorType, Encoder};
use lightlab::assets::Model;
use lightlab::error::Result;
use serde_json::{json, Value};

/// A normal tilted 45° up the image.
pub const TILTED_UP: [u8; 3] = [128, 218, 218];

/// Faces +Z, with the image upright on it.
pub const SQUARE: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n\
    vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\nf 1/1/1 2/2/1 3/3/1 4/4/1\n";

/// Two squares side by side that share an edge. On the right one, u runs backwards.
pub const MIRRORED_SQUARES: &str = "v -2 -1 0\nv 0 -1 0\nv 0 1 0\nv -2 1 0\nv 2 -1 0\nv 2 1 0\n\
    vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\nf 1/1/1 2/2/1 3/3/1 4/4/1\nf 2/2/1 5/1/1 6/4/1 3/3/1\n";

/// `faces`, made of the material `paint` of `paint.mtl`.
pub fn painted(faces: &str) -> String {
    format!("mtllib paint.mtl\nusemtl paint\n{faces}")
}

pub fn png([width, height]: [u32; 2], color: png::ColorType, depth: png::BitDepth, rows: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(rows).unwrap();
    bytes
}

pub fn rgb_png(image: &RgbImage) -> Vec<u8> {
    png(image.dimensions().into(), png::ColorType::Rgb, png::BitDepth::Eight, image)
}

pub fn plain_png(color: [u8; 3]) -> Vec<u8> {
    rgb_png(&RgbImage::from_pixel(2, 2, Rgb(color)))
}

/// Announces a size, and holds no pixels.
pub fn hollow_png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[]).unwrap();
    bytes
}

pub fn jpeg(image: &RgbImage, orientation: u8) -> Vec<u8> {
    // A little-endian TIFF directory whose one entry is tag 0x0112, of one short.
    let exif =
        [b"Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation][..], &[0; 7]].concat();
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 95);
    encoder.add_app_segment(1, &exif).unwrap();
    encoder.encode(image, image.width() as u16, image.height() as u16, ColorType::Rgb).unwrap();
    bytes
}

/// One node with one primitive, for a test to add to.
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    pub fn new(positions: &[[f32; 3]]) -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {}}]}], "accessors": [], "bufferViews": [],
        });
        Self { json, buffer: Vec::new() }.with("POSITION", positions)
    }

    /// The same as `SQUARE`.
    pub fn square() -> Self {
        let mut file = Self::new(&[[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]])
            .with("NORMAL", &[[0.0, 0.0, 1.0]; 4])
            .with("TEXCOORD_0", &[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]);
        file.primitive()["indices"] = file.accessor(&[0, 1, 2, 0, 2, 3], 5121, "SCALAR", 6);
        file
    }

    pub fn with<const N: usize>(mut self, attribute: &str, values: &[[f32; N]]) -> Self {
        let bytes = bytemuck::cast_slice(values.as_flattened());
        self.primitive()["attributes"][attribute] =
            self.accessor(bytes, 5126, &format!("VEC{N}"), values.len());
        self
    }

    /// The material's texture 0 is `image`.
    pub fn with_material(mut self, material: Value, image: &[u8]) -> Self {
        self.json["images"] = json!([{"bufferView": self.view(image), "mimeType": "image/png"}]);
        self.json["textures"] = json!([{"source": 0}]);
        self.json["materials"] = json!([material]);
        self.primitive()["material"] = json!(0);
        self
    }

    pub fn with_normal_map(self, texel: [u8; 3]) -> Self {
        self.with_material(json!({"normalTexture": {"index": 0}}), &plain_png(texel))
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn view(&mut self, bytes: &[u8]) -> Value {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(padded(bytes.to_vec(), 0));
        self.add("bufferViews", view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, kind: &str, count: usize) -> Value {
        let view = self.view(bytes);
        self.add(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": kind, "count": count}),
        )
    }

    /// Gives the new item's index.
    pub fn add(&mut self, list: &str, item: Value) -> Value {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        json!(list.len() - 1)
    }

    /// The JSON, with its buffer at `uri`.
    pub fn text(&self, uri: Option<&str>) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        if let Some(uri) = uri {
            json["buffers"][0]["uri"] = json!(uri);
        }
        serde_json::to_vec_pretty(&json).unwrap()
    }

    pub fn embedded(&self) -> Vec<u8> {
        let data = BASE64_STANDARD.encode(&self.buffer);
        self.text(Some(&format!("data:application/octet-stream;base64,{data}")))
    }

    pub fn glb(&self) -> Vec<u8> {
        let (json, buffer) = (padded(self.text(None), b' '), &self.buffer[..]);
        let [version, total, json_length, buffer_length] =
            [2, 28 + json.len() + buffer.len(), json.len(), buffer.len()].map(|n| (n as u32).to_le_bytes());
        [&b"glTF"[..], &version, &total, &json_length, b"JSON", &json, &buffer_length, b"BIN\0", buffer]
            .concat()
    }

    pub fn open(&self) -> Result<Model> {
        super::open(&[("model.glb", &self.glb())])
    }
}

fn padded(mut bytes: Vec<u8>, filler: u8) -> Vec<u8> {
    bytes.resize(bytes.len().next_multiple_of(4), filler);
    bytes
}
