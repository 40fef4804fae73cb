//! Models as `render` shows them, on the GPU and the CPU. The square faces the eye and fills the middle of the picture.

use super::files::{painted, plain_png, png, rgb_png, Gltf, SQUARE, TILTED_UP};
use crate::support::{cpu, folder_with, gap, gpu, square};
use image::{ImageFormat, Rgb, RgbImage};
use lightlab::assets::Assets;
use lightlab::lab::open;
use lightlab::scene::Edits;
use lightlab::stage::Stage;
use serde_json::{json, Value};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0; 3];
const UNLIT: &str = "lights=[{ambient=[1,1,1]}] terms=ambient";
/// N·L is 0.8 on a surface that faces +Z.
const SLANTED: &str = "lights=[{kind='directional',direction=[0,-3,-4],diffuse=[1,1,1]}] terms=diffuse";
const FROM_BEHIND: &str = "object.rotation=[0,180,0]";

fn stage(files: &[(&str, &[u8])], settings: &str) -> Stage {
    let (folder, mut assets) = (folder_with(files), Assets::default());
    let settings = Edits::from_settings(&Vec::from_iter(settings.split_whitespace())).unwrap();
    let scene = open::scene(folder.path().join(files[0].0).to_str().unwrap(), settings, &mut assets).unwrap();
    Stage::new(&scene, &mut assets, None).unwrap()
}

fn of_gltf(file: &Gltf, settings: &str) -> Stage {
    stage(&[("a.glb", &file.glb())], settings)
}

/// The square spans the pixels from 20 to 100. Each colour is checked down the middle of an equal share of that.
#[track_caller]
fn assert_stripes(stage: &Stage, colors: &[[u8; 3]]) {
    let mut stage = stage.clone();
    let side = &mut stage.left;
    side.scene.camera.fov = 2.0 * (1.5 * side.scene.object.radius / 2f32.sqrt() / 3.0).atan().to_degrees();
    for (name, picture) in [("GPU", gpu(&stage, &square(120))), ("CPU", cpu(&stage, &square(120)))] {
        for (index, &[r, g, b]) in (0..).zip(colors) {
            let x = 20 + (80 * index + 40) / colors.len() as u32;
            for y in 25..95 {
                assert!(
                    gap(picture[(x, y)].0, [r, g, b, 255]) <= 2,
                    "{name}, stripe {index}: {:?}",
                    picture[(x, y)]
                );
            }
        }
    }
}

fn with(material: Value) -> Gltf {
    Gltf::square().with_material(material, &plain_png([40, 120, 200]))
}

#[test]
fn a_sampler_clamps_mirrors_or_repeats() {
    let halves = rgb_png(&RgbImage::from_fn(16, 16, |x, _| Rgb(if x < 8 { RED } else { BLUE })));
    let mut file = Gltf::square()
        .with("TEXCOORD_0", &[[-1.0, 1.0], [2.0, 1.0], [2.0, 0.0], [-1.0, 0.0]])
        .with_material(json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}), &halves);
    file.json["textures"][0]["sampler"] = json!(0);
    for (wrap, stripes) in [(33071, "RRRBBB"), (33648, "BRRBBR"), (10497, "RBRBRB")] {
        file.json["samplers"] = json!([{"wrapS": wrap}]);
        let stripes = Vec::from_iter(stripes.chars().map(|letter| if letter == 'R' { RED } else { BLUE }));
        assert_stripes(&of_gltf(&file, UNLIT), &stripes);
    }
}

#[test]
fn nearest_filtering_keeps_texels_sharp_at_any_size() {
    let thirds = rgb_png(&RgbImage::from_fn(3, 1, |x, _| Rgb(if x == 1 { BLUE } else { RED })));
    let mut file = Gltf::square()
        .with_material(json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}), &thirds);
    (file.json["textures"][0]["sampler"], file.json["samplers"]) = (json!(0), json!([{"magFilter": 9728}]));
    assert_stripes(&of_gltf(&file, UNLIT), &[RED, RED, RED, BLUE, BLUE, BLUE, RED, RED, RED]);
}

#[test]
fn a_back_is_lit_as_a_back_or_left_out_as_its_material_says() {
    for more in ["", "shading=vertex", "object.scale=[-1,1,1]"] {
        let settings = format!("{SLANTED} {FROM_BEHIND} {more}");
        assert_stripes(&of_gltf(&with(json!({"doubleSided": true})), &settings), &[[204; 3]]);
        assert_stripes(&stage(&[("a.obj", SQUARE.as_bytes())], &settings), &[[204; 3]]);
        assert_stripes(&of_gltf(&with(json!({})), &format!("{settings} background=0,0,1")), &[BLUE]);
        assert_stripes(&of_gltf(&with(json!({})), &format!("{SLANTED} {more}")), &[[204; 3]]);
    }
}

#[test]
fn a_face_wound_against_its_normals_is_lit_by_them() {
    let text = SQUARE.replace("1/1/1 2/2/1 3/3/1 4/4/1", "4/4/1 3/3/1 2/2/1 1/1/1");
    assert_stripes(&stage(&[("a.obj", text.as_bytes())], SLANTED), &[[204; 3]]);
}

#[test]
fn of_doubled_faces_the_one_that_faces_the_eye_shows() {
    let text = painted(&format!("{SQUARE}vn 0 0 -1\nusemtl back\nf 4//2 3//2 2//2 1//2\n"));
    let files =
        [("a.obj", text.as_bytes()), ("paint.mtl", b"newmtl paint\nKd 1 0 0\nnewmtl back\nKd 0 0 1\n")];
    // Turned by 10° about the vertical, N·L is 0.8 cos 10°.
    for (turn, color) in [(10, [201, 0, 0]), (190, [0, 0, 201])] {
        let settings = format!("{SLANTED} object.rotation=[0,{turn},0]");
        assert_stripes(&stage(&files, &settings), &[color; 4]);
        let mut stage = stage(&files, &settings);
        let texts = lightlab::shader::compose(&stage.left.pieces[0].1, crate::support::PLAIN, [None; 2], &[]);
        stage.left.shader = texts.map(|text| Some(text.into()));
        assert_stripes(&stage, &[color; 4]);
    }
}

#[test]
fn tga_and_bmp_show_as_a_png_does() {
    let image = RgbImage::from_fn(16, 16, |x, _| Rgb(if x < 8 { RED } else { [10, 200, 90] }));
    for (name, format) in [("a.tga", ImageFormat::Tga), ("a.bmp", ImageFormat::Bmp)] {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image.write_to(&mut bytes, format).unwrap();
        let (model, materials) = (painted(SQUARE), format!("newmtl paint\nmap_Kd {name}\n"));
        let files =
            [("a.obj", model.as_bytes()), ("paint.mtl", materials.as_bytes()), (name, bytes.get_ref())];
        assert_stripes(&stage(&files, UNLIT), &[RED, [10, 200, 90]]);
        assert!(lightlab::import::map(&bytes.get_ref()[..60]).is_err());
    }
}

#[test]
fn a_file_that_requires_lamps_opens_and_says_that_they_are_left_out() {
    let mut file = Gltf::square();
    file.json["extensionsUsed"] = json!(["KHR_lights_punctual"]);
    file.json["extensionsRequired"] = json!(["KHR_lights_punctual"]);
    super::assert_only_warning(&file.open().unwrap(), "lamps are left out");
    assert_stripes(&of_gltf(&file, SLANTED), &[[204; 3]]);
}

#[test]
fn an_emissive_or_unlit_texture_shows_with_no_light() {
    let emissive = json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 1, 1],
    });
    let unlit = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "extensions": {"KHR_materials_unlit": {}}});
    for (material, settings) in [(&emissive, "lights=[]"), (&emissive, "lights=[] gamma=true"), (&unlit, "")]
    {
        assert_stripes(&of_gltf(&with(material.clone()), settings), &[[40, 120, 200]]);
    }
}

#[test]
fn a_flat_floor_is_seen() {
    let floor = stage(&[("a.obj", b"v -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\nf 1 2 3 4\n")], UNLIT);
    assert_eq!(gpu(&floor, &square(32))[(16, 16)].0, [255; 4]);
}

#[test]
fn vertex_colours_multiply_the_base() {
    // glTF's are linear, and sRGB shows 0.214 as one half.
    assert_stripes(
        &of_gltf(&Gltf::square().with("COLOR_0", &[[0.214, 0.0, 1.0]; 4]), UNLIT),
        &[[128, 0, 255]],
    );
    for color in ["0.5 0 1", "128 0 255"] {
        let text = SQUARE.replacen(" 0\n", &format!(" 0 {color}\n"), 4);
        assert_stripes(&stage(&[("a.obj", text.as_bytes())], UNLIT), &[[128, 0, 255]]);
    }
}

#[test]
fn an_alpha_mask_cuts_holes_in_the_surface_and_in_its_shadow() {
    let alphas = Vec::from_iter((0..16).flat_map(|x| [255, 0, 0, if x < 8 { 100 } else { 200 }]));
    let image = png([16, 1], ::png::ColorType::Rgba, ::png::BitDepth::Eight, &alphas);
    let masked = |mode: &str, cutoff: f32| {
        let colors = json!({"baseColorTexture": {"index": 0}});
        Gltf::square().with_material(
            json!({"pbrMetallicRoughness": colors, "alphaMode": mode, "alphaCutoff": cutoff}),
            &image,
        )
    };
    for (mode, cutoff, stripes) in
        [("MASK", 0.5, [BLACK, RED]), ("MASK", 0.3, [RED; 2]), ("OPAQUE", 0.5, [RED; 2])]
    {
        assert_stripes(&of_gltf(&masked(mode, cutoff), UNLIT), &stripes);
    }
    let lamp = "lights=[{kind='directional',direction=[0,0,-1],diffuse=[1,1,1],shadow=true}] terms=diffuse";
    let wall =
        "props=[{shape='plane',radius=2,position=[0,0,-0.2],rotation=[90,0,0],material={pattern='plain'}}]";
    assert_stripes(&of_gltf(&masked("MASK", 0.5), &format!("{lamp} {wall}")), &[[255; 3], RED]);
}

#[test]
fn the_normal_scale_multiplies_the_tilt() {
    // The map tilts N by 45°. At 0.75 of that it is (0, 3, 4) / 5, straight at the lamp.
    for (scale, level) in [(0.0, 204), (0.75, 255), (-0.75, 71)] {
        let file = Gltf::square()
            .with_material(json!({"normalTexture": {"index": 0, "scale": scale}}), &plain_png(TILTED_UP));
        assert_stripes(&of_gltf(&file, SLANTED), &[[level; 3]]);
    }
}

#[test]
fn under_ggx_a_model_has_its_own_roughness_and_metalness() {
    // At a roughness of 1, πD is 1, and shows as one half. Straight on, F is 0.04 for a plastic and a metal's colour.
    let colors = json!({"baseColorFactor": [1, 0, 0, 1], "metallicRoughnessTexture": {"index": 0}});
    for (metal, fresnel) in [(255, RED), (0, [10; 3])] {
        let file = Gltf::square()
            .with_material(json!({"pbrMetallicRoughness": colors}), &plain_png([0, 255, metal]));
        let shown = |channel| of_gltf(&file, &format!("{SLANTED} highlight=ggx view.channel={channel}"));
        assert_stripes(&shown("fresnel"), &[fresnel]);
        assert_stripes(&shown("distribution"), &[[128; 3]]);
    }
}

#[test]
fn each_map_is_read_where_its_own_set_and_transform_say() {
    let halves = rgb_png(&RgbImage::from_fn(64, 64, |x, _| Rgb(if x < 32 { RED } else { BLACK })));
    let doubled = json!({"KHR_texture_transform": {"scale": [2, 1], "offset": [0.5, 0]}});
    for (emissive, stripes) in [
        (json!({"index": 0, "texCoord": 1}), [BLACK, BLACK, RED, RED]),
        (json!({"index": 0, "extensions": doubled}), [BLACK, RED, BLACK, RED]),
        (json!({"index": 0, "texCoord": 1, "extensions": doubled}), [RED, BLACK, RED, BLACK]),
    ] {
        let shifted = json!({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.25, 0]}}});
        let material = json!({
            "pbrMetallicRoughness": {"baseColorTexture": shifted, "baseColorFactor": [0, 0, 0, 1]},
            "emissiveTexture": emissive, "emissiveFactor": [1, 1, 1],
        });
        let mirrored = [[1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0]];
        let stage =
            of_gltf(&Gltf::square().with("TEXCOORD_1", &mirrored).with_material(material, &halves), UNLIT);
        assert_stripes(&stage, &stripes);
        assert!(stage.left.warnings.is_empty());
    }
}

#[test]
fn a_map_whose_set_of_coordinates_is_missing_is_named_in_a_warning() {
    let material = json!({
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
        "emissiveTexture": {"index": 0, "texCoord": 5},
    });
    let stage = of_gltf(&with(material), UNLIT);
    assert!(stage.left.warnings[0].contains("no texture coordinates"));
}

#[test]
fn each_map_of_an_mtl_has_its_own_scale_and_offset() {
    let halves = rgb_png(&RgbImage::from_fn(64, 64, |x, _| Rgb(if x < 32 { RED } else { BLACK })));
    let obj = format!("mtllib a.mtl\nusemtl a\n{SQUARE}");
    let mtl = b"newmtl a\nKd 0 0 1\nmap_Kd -s 3 3 a.png\nmap_Ke -s 2 1 -o 0.5 0 a.png";
    let files = [("a.obj", obj.as_bytes()), ("a.mtl", mtl), ("a.png", &halves)];
    assert_stripes(&stage(&files, UNLIT), &[BLACK, RED, BLACK, RED]);
}
