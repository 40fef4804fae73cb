use super::files::{plain_png, Gltf};
use super::{assert_near, assert_only_warning, triangles, vertices};
use glam::Vec3;
use serde_json::{json, Value};
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

fn textured(info: Value) -> Gltf {
    let material = json!({"pbrMetallicRoughness": {"baseColorTexture": info}});
    Gltf::square().with_material(material, &plain_png([10, 20, 30]))
}

#[test]
fn each_material_is_a_part_and_they_share_an_image() {
    let mut file = textured(json!({"index": 0}));
    let colors = json!({"diffuseFactor": [0.21404, 0, 1, 1], "diffuseTexture": {"index": 0}});
    let mut second = file.primitive().clone();
    second["material"] =
        file.add("materials", json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": colors}}));
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(second);

    let [first, second] = file.open().unwrap().parts.try_into().unwrap();
    assert_near(first.color, Vec3::ONE);
    // glTF's colours are linear, and sRGB shows 0.214 as one half.
    assert_near(second.color, Vec3::new(0.5, 0.0, 1.0));
    let maps = [first, second].map(|part| part.maps.diffuse.unwrap());
    assert!(Arc::ptr_eq(&maps[0], &maps[1]));
    assert_eq!(maps[0].levels()[0].get_pixel(0, 0).0, [10, 20, 30, 255]);
}

#[test]
fn a_texture_chooses_and_transforms_its_coordinates() {
    let transform = json!({"scale": [2, 3], "rotation": FRAC_PI_2, "offset": [10, 20]});
    let info = json!({"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": transform}});
    let model = textured(info).with("TEXCOORD_1", &[[1.0, 1.0]; 4]).open().unwrap();
    // Scaled to (2, 3), then turned anticlockwise with v down, to (3, −2).
    vertices(&model).for_each(|vertex| assert_near(vertex.uv.extend(0.0), Vec3::new(13.0, 18.0, 0.0)));
}

#[test]
fn a_texture_that_cannot_be_read_is_a_warning() {
    for (uri, cause) in [
        ("old%20oak.png", "\"old oak.png\" is left out: no such file"),
        ("http://example.invalid/oak.png", "nothing is fetched from the network"),
        ("data:image/webp;base64,UklGRgAAAABXRUJQ", "this image is WebP"),
    ] {
        let mut file = textured(json!({"index": 0}));
        file.json["images"][0] = json!({"uri": uri});
        let model = file.open().unwrap();
        assert_only_warning(&model, cause);
        assert_eq!(triangles(&model).len(), 2);
    }
}

#[test]
fn a_metal_that_is_given_by_its_specular_colour_keeps_that_colour() {
    let open = |colors: Value| {
        let material = json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": colors}});
        Gltf::square().with_material(material, &plain_png([255, 200, 50])).open().unwrap().parts.remove(0)
    };
    let gold = open(
        json!({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.21404, 0], "glossinessFactor": 0.75}),
    );
    assert_near(gold.color, Vec3::new(1.0, 0.5, 0.0));
    assert_near(
        Vec3::new(gold.finish.metallic.unwrap(), gold.finish.roughness.unwrap(), 0.0),
        Vec3::new(1.0, 0.25, 0.0),
    );

    let texture = json!({"index": 0});
    let mapped = open(
        json!({"diffuseFactor": [0, 0, 0, 1], "specularGlossinessTexture": texture, "glossinessFactor": 0.6}),
    );
    let texels =
        [mapped.maps.diffuse, mapped.maps.metal_rough].map(|map| map.unwrap().levels()[0].get_pixel(0, 0).0);
    assert_eq!(texels, [[255, 200, 50, 255], [0, 102, 255, 255]]);

    for shine in [json!({"specularFactor": [1, 1, 1]}), json!({"specularGlossinessTexture": texture})] {
        let mut colors = json!({"diffuseTexture": texture});
        colors.as_object_mut().unwrap().extend(shine.as_object().unwrap().clone());
        let painted = open(colors).maps.diffuse.unwrap();
        assert_eq!(painted.levels()[0].get_pixel(0, 0).0, [255, 200, 50, 255]);
    }
}

#[test]
fn occlusion_and_blending_by_vertex_are_named_as_left_out_but_one_colour_of_a_palette_is_not() {
    let with = |material: Value| Gltf::square().with_material(material, &plain_png([10, 20, 30]));
    assert_only_warning(&with(json!({"occlusionTexture": {"index": 0}})).open().unwrap(), "occlusion");
    let blended = |alpha| {
        with(json!({"alphaMode": "BLEND"})).with("COLOR_0", &[[1.0, 1.0, 1.0, alpha]; 4]).open().unwrap()
    };
    assert_only_warning(&blended(0.5), "drawn opaque");
    assert!(blended(1.0).warnings.is_empty());
    assert!(textured(json!({"index": 0}))
        .with("TEXCOORD_0", &[[0.5, 0.5]; 4])
        .open()
        .unwrap()
        .warnings
        .is_empty());
}
