use super::files::Gltf;
use super::{area, assert_near, assert_only_warning, assert_refused, open, triangles, vertices};
use glam::Vec3;
use serde_json::json;
use std::f32::consts::FRAC_1_SQRT_2;

#[test]
fn every_container_gives_the_same_model() {
    let file = Gltf::square();
    let clean = triangles(&file.open().unwrap());
    assert_eq!(clean.iter().map(area).map(|area| (area.z * 100.0).round()).collect::<Vec<_>>(), [100.0; 2]);
    let windows = format!("\u{feff}{}", String::from_utf8(file.embedded()).unwrap().replace('\n', "\r\n"));
    for (name, bytes) in [
        ("model.gltf", file.embedded()),
        ("MODEL.GLTF", windows.into_bytes()),
        ("misnamed.gltf", file.glb()),
        ("escaped.gltf", file.text(Some("my%20data/carr%C3%A9.bin"))),
        ("unescaped.gltf", file.text(Some(r".\my data\carré.bin"))),
    ] {
        assert_eq!(triangles(&open(&[(name, &bytes), ("my data/carré.bin", &file.buffer)]).unwrap()), clean);
    }
}

#[test]
fn a_whole_number_may_have_a_point() {
    let mut file = Gltf::square();
    file.json["accessors"][0]["count"] = json!(4.0);
    assert_eq!(triangles(&file.open().unwrap()).len(), 2);
    file.json["accessors"][0]["count"] = json!(4.5);
    assert_refused(file.open(), "expected a whole number");
}

#[test]
fn without_normals_every_face_is_flat() {
    let mut file = Gltf::new(&[[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, -1.0]]);
    file.primitive()["indices"] = file.accessor(&[0, 1, 2, 1, 0, 3], 5121, "SCALAR", 6);
    let found = triangles(&file.open().unwrap());
    assert_eq!(found.iter().map(|t| t.map(|v| v.normal)).collect::<Vec<_>>(), [[Vec3::Z; 3], [Vec3::X; 3]]);
}

#[test]
fn lists_strips_and_fans_cover_the_square_with_any_index_width() {
    let corners = [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];
    for (mode, order) in [(4, &[0_u32, 1, 2, 0, 2, 3][..]), (5, &[0, 1, 3, 2]), (6, &[0, 1, 2, 3])] {
        let unindexed = Gltf::new(&order.iter().map(|&at| corners[at as usize]).collect::<Vec<_>>());
        let indexed = [(5121, 1), (5123, 2), (5125, 4)].map(|(component, width)| {
            let bytes: Vec<u8> = order.iter().flat_map(|at| at.to_le_bytes()[..width].to_vec()).collect();
            let mut file = Gltf::new(&corners);
            file.primitive()["indices"] = file.accessor(&bytes, component, "SCALAR", order.len());
            file
        });
        for mut file in indexed.into_iter().chain([unindexed]) {
            file.primitive()["mode"] = json!(mode);
            let found = triangles(&file.open().unwrap());
            assert_eq!(found.len(), 2);
            found.iter().for_each(|triangle| assert_near(area(triangle), Vec3::Z));
            assert_near(found.as_flattened().iter().map(|vertex| vertex.position).sum(), Vec3::ZERO);
        }
    }
}

#[test]
fn nodes_place_their_meshes_and_only_the_chosen_scene_shows() {
    let mut file = Gltf::square();
    file.json["scene"] = json!(1);
    file.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}]);
    file.json["nodes"] = json!([
        {"mesh": 0},
        {"children": [2, 3], "rotation": [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2]},
        {"mesh": 0, "translation": [0, 0, 1], "scale": [2, 2, 2]},
        {"mesh": 0, "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, -1, 1]},
    ]);
    let model = file.open().unwrap();
    assert_eq!(triangles(&model).len(), 4);
    for vertex in vertices(&model) {
        assert_near(vertex.position.abs(), Vec3::new(1.0, 2.0, 2.0) / 3.0);
        assert_near(vertex.normal, Vec3::X);
    }
}

#[test]
fn normals_go_through_the_inverse_transpose() {
    let mut file = Gltf::square().with("NORMAL", &[[FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0]; 4]);
    file.json["nodes"][0]["scale"] = json!([2, 1, 1]);
    let expected = Vec3::new(1.0, 2.0, 0.0).normalize();
    vertices(&file.open().unwrap()).for_each(|vertex| assert_near(vertex.normal, expected));
}

#[test]
fn sparse_interleaved_and_quantised_positions_read_like_plain_ones() {
    let plain = triangles(&Gltf::square().open().unwrap());

    let mut sparse =
        Gltf::square().with("POSITION", &[[-1.0, -1.0, 0.0], [9.0; 3], [1.0, 1.0, 0.0], [9.0; 3]]);
    let indices = json!({"bufferView": sparse.view(&[1, 3]), "componentType": 5121});
    let values =
        json!({"bufferView": sparse.view(bytemuck::cast_slice(&[1_f32, -1.0, 0.0, -1.0, 1.0, 0.0]))});
    sparse.json["accessors"][4]["sparse"] = json!({"count": 2, "indices": indices, "values": values});
    assert_eq!(triangles(&sparse.open().unwrap()), plain);

    // Signed bytes, each vertex after one byte of something else. Both −127 and −128 stand for −1.
    let mut packed = Gltf::square();
    let bytes: [i8; 16] = [9, -128, -127, 0, 9, 127, -127, 0, 9, 127, 127, 0, 9, -127, 127, 0];
    packed.primitive()["attributes"]["POSITION"] =
        packed.accessor(bytemuck::cast_slice(&bytes), 5120, "VEC3", 4);
    packed.json["bufferViews"][4]["byteStride"] = json!(4);
    packed.json["accessors"][4]["byteOffset"] = json!(1);
    packed.json["accessors"][4]["normalized"] = json!(true);
    packed.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    assert_eq!(triangles(&packed.open().unwrap()), plain);
}

#[test]
fn a_skinned_mesh_is_placed_by_its_joint() {
    let mut file = Gltf::square();
    file.json["skins"] = json!([{"joints": [1]}]);
    file.json["scenes"][0]["nodes"] = json!([0, 1]);
    file.json["nodes"] = json!([{"mesh": 0, "skin": 0}, {"rotation": [0, 1, 0, 0]}]);
    let model = file.open().unwrap();
    vertices(&model).for_each(|vertex| assert_near(vertex.normal, Vec3::NEG_Z));
    assert_eq!(model.warnings, [""; 0]);
}

#[test]
fn each_vertex_follows_its_own_joints_and_the_morph_targets_in_use() {
    // The top edge hangs half on a joint that has risen by 4, so the square becomes 2 wide and 4 high.
    let weights = [[1.0, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0]];
    let mut skinned = Gltf::square().with("WEIGHTS_0", &weights).with("JOINTS_0", &[[0.0, 1.0, 0.0, 0.0]; 4]);
    skinned.json["skins"] = json!([{"joints": [1, 2]}]);
    skinned.json["scenes"][0]["nodes"] = json!([0, 1, 2]);
    skinned.json["nodes"] = json!([{"mesh": 0, "skin": 0}, {}, {"translation": [0, 4, 0]}]);

    let mut morphed = Gltf::square().with("_RISE", &[[0.0; 3], [0.0; 3], [0.0, 4.0, 0.0], [0.0, 4.0, 0.0]]);
    morphed.primitive()["targets"] =
        json!([{"POSITION": morphed.primitive()["attributes"]["_RISE"].clone()}]);
    morphed.json["meshes"][0]["weights"] = json!([0.5]);
    for file in [&skinned, &morphed] {
        let corner = Vec3::new(1.0, 2.0, 0.0).normalize();
        vertices(&file.open().unwrap()).for_each(|vertex| assert_near(vertex.position.abs(), corner));
    }
    skinned.json["skins"] = json!([{"joints": [1]}]);
    assert_refused(skinned.open(), "joint 1");
}

#[test]
fn an_extension_that_we_lack_is_named() {
    for name in ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_texture_basisu"] {
        let mut file = Gltf::square();
        file.json["extensionsUsed"] = json!([name]);
        assert_only_warning(&file.open().unwrap(), name);
        file.json["extensionsRequired"] = json!([name]);
        assert_refused(file.open(), name);
        assert_refused(file.open(), "without compression");
    }
}

#[test]
fn a_fault_is_named() {
    for (place, value, cause) in [
        ("/asset/version", json!("1.0"), "export it as glTF 2.0"),
        ("/scenes/0/nodes", json!([]), "its scene has no mesh"),
        ("/nodes/0", json!({"mesh": 0, "children": [0]}), "its own ancestor"),
        ("/nodes/0", json!({"mesh": 0, "scale": [1, 1]}), "a scale needs 3 numbers"),
        ("/nodes/0/mesh", json!(7), "mesh 7, which does not exist"),
        ("/nodes/0/mesh", json!("box"), "not valid glTF"),
        ("/meshes/0/primitives/0", json!({"attributes": {"POSITION": 0}, "mode": 1}), "only points or lines"),
        ("/accessors/0/count", json!(u64::MAX), "accessor 0 reaches past the end"),
        ("/accessors/0/count", json!(3), "refers to vertex 3"),
        ("/accessors/1/count", json!(3), "NORMAL has fewer elements"),
        ("/accessors/0/type", json!("VEC2"), "where VEC3 is needed"),
        ("/bufferViews/0/byteLength", json!(4000), "cut short"),
    ] {
        let mut file = Gltf::square();
        *file.json.pointer_mut(place).unwrap() = value;
        assert_refused(file.open(), cause);
    }
    assert_refused(Gltf::new(&[[f32::NAN; 3]; 3]).open(), "not a finite number");
}

#[test]
fn a_buffer_that_cannot_be_read_is_named() {
    for (uri, cause) in [
        ("gone.bin", "it needs gone.bin"),
        ("https://example.invalid/square.bin", "nothing is fetched from the network"),
        ("data:application/octet-stream;base64,???", "not valid base64"),
    ] {
        let file = Gltf::square();
        assert_refused(open(&[("model.gltf", &file.text(Some(uri))), ("square.bin", &file.buffer)]), cause);
    }
}
