use super::files::{painted, plain_png, SQUARE, TILTED_UP};
use super::{assert_near, assert_only_warning, open, open_obj, triangles, vertices};
use glam::Vec3;
use lightlab::assets::{Model, Texture};
use std::sync::Arc;

const RED: [u8; 3] = [200, 0, 0];

/// A square whose material has these statements, with an image of one colour at `path`.
fn square(statements: &str, path: &str, color: [u8; 3]) -> Model {
    let (obj, mtl) = (painted(SQUARE), format!("newmtl paint\n{statements}"));
    open(&[("model.obj", obj.as_bytes()), ("paint.mtl", mtl.as_bytes()), (path, &plain_png(color))]).unwrap()
}

fn color_of(map: &Option<Arc<Texture>>) -> Option<[u8; 3]> {
    map.as_ref().map(|map| *map.levels()[0].first_chunk().unwrap())
}

#[test]
fn each_material_is_one_part() {
    let obj = format!("mtllib a.mtl b.mtl\n{SQUARE}usemtl dark red\nf 1 2 3\nusemtl Material #2\nf 1 2 3\n");
    let model = open(&[
        ("model.obj", format!("{obj}usemtl dark red\nf 1 2 4\nf 2 3 4").as_bytes()),
        ("a.mtl", b"\xef\xbb\xbfnewmtl dark red\r\n\tKd .5 0 0\r\n"),
        ("b.mtl", b"newmtl Material #2\nKD 0.25"),
    ])
    .unwrap();
    let parts: Vec<_> = model.parts.iter().map(|part| (part.color, part.mesh.triangles.len())).collect();
    assert_eq!(parts, [(Vec3::ONE, 2), (Vec3::X / 2.0, 3), (Vec3::splat(0.25), 1)]);
    assert!(model.warnings.is_empty());
}

#[test]
fn maps_go_to_their_slots() {
    for (keyword, color, slot) in [
        ("map_Kd", RED, 0),
        ("map_Ks", RED, 1),
        ("norm", TILTED_UP, 2),
        ("map_Bump -bm 1.0", [128, 128, 255], 2),
        ("bump", TILTED_UP, 2),
        ("bump", [201; 3], 3),
        ("bump", [150, 110, 70], 3),
        ("disp", [90; 3], 3),
    ] {
        let maps = square(&format!("{keyword} a.png"), "a.png", color).parts.remove(0).maps;
        let found = [maps.diffuse, maps.specular, maps.normal, maps.height].each_ref().map(color_of);
        assert_eq!(found, [0, 1, 2, 3].map(|at| (at == slot).then_some(color)), "{keyword}");
    }
}

#[test]
fn a_texture_is_found_as_exporters_write_its_path() {
    for (written, path) in [
        ("vieux chêne.PNG", "vieux chêne.PNG"),
        ("\"old oak.png\"", "old oak.png"),
        (r".\textures\oak.png", "textures/oak.png"),
        (r"textures\\oak.png", "textures/oak.png"),
        ("../textures/oak.png", "../textures/oak.png"),
        ("textures/oak.png", "oak.png"),
        (r"C:\Users\Artist\My Maps\oak.png", "oak.png"),
        ("/home/artist/oak.png", "oak.png"),
        ("-clamp off -mm 0 1 -s 1 1 1 2 oak.png", "2 oak.png"),
    ] {
        let model = square(&format!("map_Kd {written}"), path, RED);
        assert_eq!(color_of(&model.parts[0].maps.diffuse), Some(RED), "{written}: {:?}", model.warnings);
    }
}

#[test]
fn a_texture_is_relative_to_its_material_file_in_any_encoding() {
    let model = open(&[
        ("model.obj", format!("mtllib my materials\\old oak.MTL\nusemtl oak\n{SQUARE}").as_bytes()),
        ("my materials/old oak.MTL", b"newmtl oak\nKd 0 0 0\nmap_Kd ch\xeane.png"),
        ("my materials/chêne.png", &plain_png(RED)),
    ])
    .unwrap();
    assert_eq!((color_of(&model.parts[0].maps.diffuse), model.parts[0].color), (Some(RED), Vec3::ONE));
}

#[test]
fn scale_and_offset_move_the_texture_coordinates() {
    let model = square("map_Kd -s 2 3 -o 0.5 0.25 a.png", "a.png", RED);
    let top_right = vertices(&model).find(|vertex| vertex.position.min_element() >= 0.0).unwrap();
    assert_near(top_right.uv.extend(0.0), Vec3::new(2.5, 1.0 - 3.25, 0.0));
}

#[test]
fn what_is_missing_is_a_warning_and_the_model_still_shows() {
    for (model, cause) in [
        (open_obj(&painted(SQUARE)).unwrap(), "\"paint.mtl\" is left out: no such file"),
        (open_obj(&format!("usemtl gold\n{SQUARE}")).unwrap(), "\"gold\" is not defined"),
        (square("map_Kd gone.png", "a.png", RED), "\"gone.png\" is left out: no such file"),
        (square("map_Kd paint.mtl", "a.png", RED), "not a PNG or JPEG"),
        (square("Kd red", "a.png", RED), "line 2: \"red\" is not a number"),
        (square("d 0.5", "a.png", RED), "drawn opaque"),
    ] {
        assert_only_warning(&model, cause);
        assert_eq!(triangles(&model).len(), 2);
    }
}

#[test]
fn no_address_and_no_absolute_path_is_ever_read() {
    let folder = crate::support::folder_with(&[("private/a.mtl", ""), ("model/b.mtl", "")]);
    let root = folder.path().display();
    let text = format!("mtllib https://example.org/b.mtl\nmtllib {root}/private/a.mtl\nmtllib file://{root}/private/a.mtl\nmtllib \\\\server\\share\\b.mtl\n{SQUARE}");
    std::fs::write(folder.path().join("model/m.obj"), text).unwrap();
    let path = format!("{root}/model/m.obj");
    let mut assets = lightlab::assets::Assets::default();
    let scene = lightlab::lab::open::scene(&path, Default::default(), &mut assets).unwrap();
    assert_eq!(scene.paths(), [path, format!("{root}/model/b.mtl")]);
    assert!(assets.model(&scene.file_refs()[0]).unwrap().warnings[0]
        .contains("nothing is fetched from the network"));
}
