use super::files::{painted, plain_png, Gltf, MIRRORED_SQUARES, TILTED_UP};
use super::{area, assert_near, bitangent, open, open_obj, triangles, vertices};
use glam::{Vec2, Vec3};
use lightlab::geometry::with_tangents;
use serde_json::json;

#[test]
fn green_points_up_on_both_sides_of_a_mirror_seam() {
    let model = open(&[
        ("model.obj", painted(MIRRORED_SQUARES).as_bytes()),
        ("paint.mtl", b"newmtl paint\nnorm up.png"),
        ("up.png", &plain_png(TILTED_UP)),
    ]);
    let found = triangles(&model.unwrap());
    assert_eq!(found.len(), 4);
    for (triangle, tangent) in found.iter().zip([Vec3::X, Vec3::X, Vec3::NEG_X, Vec3::NEG_X]) {
        for vertex in triangle {
            assert_near(vertex.tangent, tangent);
            assert_near(bitangent(vertex), Vec3::Y);
        }
    }
}

#[test]
fn a_mirrored_node_faces_outwards_and_green_still_points_up() {
    for file in [Gltf::square(), Gltf::square().with("TANGENT", &[[1.0, 0.0, 0.0, 1.0]; 4])] {
        let mut file = file.with_normal_map(TILTED_UP);
        file.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
        let model = file.open().unwrap();
        triangles(&model).iter().for_each(|triangle| assert_near(area(triangle), Vec3::Z));
        for vertex in vertices(&model) {
            assert_near(vertex.normal, Vec3::Z);
            assert_near(vertex.tangent, Vec3::NEG_X);
            assert_near(bitangent(vertex), Vec3::Y);
        }
    }
}

#[test]
fn supplied_tangents_are_kept() {
    let file = Gltf::square().with("TANGENT", &[[0.0, 1.0, 0.0, -1.0]; 4]).with_normal_map(TILTED_UP);
    for vertex in vertices(&file.open().unwrap()) {
        assert_eq!((vertex.tangent, vertex.handedness), (Vec3::Y, -1.0));
    }
}

#[test]
fn collapsed_texture_coordinates_still_give_a_frame() {
    let model = Gltf::square().with("TEXCOORD_0", &[[0.0; 2]; 4]).with_normal_map(TILTED_UP).open().unwrap();
    assert!(vertices(&model).all(|vertex| bitangent(vertex).is_normalized()));
    assert!(model.warnings[0].contains("no texture coordinates"));
}

#[test]
fn a_vertex_may_be_shared_by_any_number_of_triangles() {
    let count = 50_000;
    let rim = (0..count).map(|at| Vec2::from_angle(at as f32));
    let points =
        [Vec2::ZERO].into_iter().chain(rim).map(|Vec2 { x, y }| format!("v {x} {y} 0\nvt {x} {y}\n"));
    let faces = (2..=count).map(|at| format!("f 1/1/1 {at}/{at}/1 {0}/{0}/1\n", at + 1));
    let spiral = open_obj(&format!("vn 0 0 1\n{}", points.chain(faces).collect::<String>())).unwrap();
    for vertex in with_tangents(&spiral.parts[0].mesh, Default::default()).vertices {
        assert!(vertex.tangent.x > 0.999 && bitangent(&vertex).y > 0.999, "{vertex:?}");
    }
}
