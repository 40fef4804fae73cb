//! Whatever happens to a file, the result is a refusal or a model that is safe to draw.

use super::files::{jpeg, painted, plain_png, rgb_png, Gltf, MIRRORED_SQUARES, TILTED_UP};
use super::{bitangent, open, triangles};
use crate::random;
use image::{Rgb, RgbImage};
use lightlab::assets::Model;
use lightlab::error::Result;
use lightlab::import;
use serde_json::{json, Value};

const MTL: &[u8] = b"newmtl paint\nKd 0.5 0.5 1\nd 1\nmap_Kd -s 2 2 -o 1 up.png\nbump -bm 1 up.png\n";
const MUTATIONS: usize = 2000;

fn damaged(clean: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let pieces = ["", "-", "0", "9", "e38", "99999999999", "/", "\\\n", " ", "é"];
    random::damaged(clean, &pieces, MUTATIONS).into_iter()
}

/// Both outcomes must occur, or the damage was too light or too heavy to show anything.
fn assert_all_sound(results: impl Iterator<Item = Result<Model>>) {
    let (mut opened, mut refused) = (0, 0);
    for result in results {
        let Ok(model) = result else {
            refused += 1;
            continue;
        };
        opened += 1;
        for vertex in triangles(&model).as_flattened() {
            assert!(vertex.position.length() < 1.001 && vertex.uv.is_finite(), "{vertex:?}");
            assert!(vertex.normal.is_normalized() && bitangent(vertex).is_normalized(), "{vertex:?}");
        }
    }
    assert!(opened > 20 && refused > 20, "{opened} opened and {refused} were refused");
}

#[test]
fn obj_and_mtl() {
    let obj = painted(&format!("{MIRRORED_SQUARES}v 0 0.5 1\ns 1\nf -1 1 3 2 6 5\ns off\nf 1 2 7\n"));
    let image = plain_png(TILTED_UP);
    let open = |obj: &[u8], mtl: &[u8]| open(&[("a.obj", obj), ("paint.mtl", mtl), ("up.png", &image)]);
    let models = damaged(obj.as_bytes()).map(|obj| open(&obj, MTL));
    assert_all_sound(models.chain(damaged(MTL).map(|mtl| open(obj.as_bytes(), &mtl))));
}

fn rich_gltf() -> Gltf {
    let mut file = Gltf::square().with_normal_map(TILTED_UP);
    let indices = json!({"bufferView": 3, "componentType": 5121});
    file.json["accessors"][1]["sparse"] =
        json!({"count": 2, "indices": indices, "values": {"bufferView": 1}});
    file.json["bufferViews"][0]["byteStride"] = json!(12);
    file.json["materials"][0]["normalTexture"]["extensions"] =
        json!({"KHR_texture_transform": {"scale": [2, 2], "rotation": 1}});
    file.json["nodes"] =
        json!([{"children": [1], "scale": [1, 2, 3]}, {"mesh": 0, "rotation": [0, 0, 0, 1]}]);
    file.primitive()["mode"] = json!(4);
    file
}

#[test]
fn glb_bytes() {
    assert_all_sound(damaged(&rich_gltf().glb()).map(|bytes| open(&[("a.glb", &bytes)])));
}

/// The JSON pointers of all the numbers within `value`.
fn numbers(value: &Value, path: String) -> Vec<String> {
    match value {
        Value::Number(_) => vec![path],
        Value::Array(list) => {
            (0..).zip(list).flat_map(|(at, v)| numbers(v, format!("{path}/{at}"))).collect()
        }
        Value::Object(map) => map.iter().flat_map(|(key, v)| numbers(v, format!("{path}/{key}"))).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn every_number_in_a_gltf() {
    let values = json!([0, 1, 2, 3, 5, -1, 5120, 5123, 5126, u32::MAX, u64::MAX, 1e-40, 1e38, 1e300, null]);
    let places = numbers(&rich_gltf().json, String::new());
    assert_all_sound(places.iter().flat_map(|place| {
        values.as_array().unwrap().iter().map(move |value| {
            let mut file = rich_gltf();
            *file.json.pointer_mut(place).unwrap() = value.clone();
            file.open()
        })
    }));
}

#[test]
fn png_and_jpeg() {
    let image = RgbImage::from_fn(17, 9, |x, y| Rgb([15 * x as u8, 30 * y as u8, 99]));
    for clean in [rgb_png(&image), jpeg(&image, 6)] {
        let refused = damaged(&clean).filter(|bytes| import::map(bytes).is_err()).count();
        assert!((clean.len() / 2..clean.len() + MUTATIONS).contains(&refused), "{refused} were refused");
    }
}
