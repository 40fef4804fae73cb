//! Opening and saving from within the app.

use super::driver::Driver;
use super::editing::{is_green, GREEN};
use image::{Rgba, RgbaImage};
use lightlab::app::Event;
use lightlab::scene::{Scene, Shading, Source};

pub const QUAD: &[u8] =
    b"mtllib Q.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 1\nf 1/1 2/1 3/2 4/2\n";
pub const MATERIAL: &[u8] = b"newmtl m\nKd 1 1 1\nmap_Kd textures\\blue.png\n";

pub fn png(color: [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    lightlab::lab::export::write_png(&mut bytes, &RgbaImage::from_pixel(3, 3, Rgba(color)), None).unwrap();
    bytes
}

fn is_blue(user: &Driver) -> bool {
    let [r, _, b, _] = user.color_at(user.middle() + egui::vec2(80.0, 80.0));
    b > 100 && r < 20
}

#[test]
fn a_model_opens_with_the_files_dropped_beside_it_or_after_it() {
    let blue = png([0, 0, 255, 255]);
    let mut user = Driver::desktop();
    user.drop_files(&[("blue.png", &blue), ("Quad é.OBJ", QUAD), ("q.mtl", MATERIAL)]);
    assert!(is_blue(&user) && user.app.lab.notice.is_none());

    let mut user = Driver::desktop();
    user.drop_files(&[("quad.obj", QUAD), ("q.mtl", MATERIAL)]);
    assert!(!is_blue(&user) && user.text_after("Message: ").contains("blue.png"));
    user.drop_files(&[("blue.png", &blue)]);
    assert!(is_blue(&user) && user.app.lab.scene.material.diffuse_map == Source::None);
}

#[test]
fn a_flat_model_seen_from_its_edge_is_turned_to_show_its_lit_side() {
    let floor = "v -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\n";
    let wall = "v 0 -1 1\nv 0 -1 -1\nv 0 1 -1\nv 0 1 1\n";
    for (corners, face) in
        [(floor, "f 1 2 3 4"), (floor, "f 4 3 2 1"), (wall, "f 1 2 3 4"), (wall, "f 4 3 2 1")]
    {
        let mut user = Driver::desktop();
        user.drop_files(&[("flat.obj", format!("{corners}{face}").as_bytes())]);
        user.tap("Reset");
        // Ambient light alone would give 38.
        let [red, ..] = user.color_at(user.middle() + egui::vec2(30.0, 30.0));
        assert!(red > 60, "{corners}{face}: {red}");
    }
    let mut user = Driver::desktop();
    user.drop_files(&[
        ("floor.obj", format!("{floor}f 1 2 3 4").as_bytes()),
        ("a.toml", b"object.model = 'floor.obj'"),
    ]);
    assert_eq!(user.app.lab.scene.object.rotation, glam::Vec3::ZERO);
}

#[test]
fn a_shader_dropped_with_a_model_draws_it() {
    let mut user = Driver::desktop();
    let licence = b"This model is in the public domain (CC0).";
    user.drop_files(&[("green.frag", GREEN.as_bytes()), ("quad.obj", QUAD), ("licence.txt", licence)]);
    assert_eq!(user.app.lab.scene.object.model.file(), Some("quad.obj"));
    assert!(is_green(&user));
}

#[test]
fn images_dropped_with_a_model_fill_only_the_slots_that_it_leaves_empty() {
    let (blue, red) = (png([0, 0, 255, 255]), png([255, 0, 0, 255]));
    let mut user = Driver::desktop();
    user.drop_files(&[("quad.obj", QUAD), ("paint.png", &blue)]);
    let message = user.text_after("Message: ");
    assert!(is_blue(&user) && message.contains("Q.mtl") && message.contains("paint.png"), "{message}");

    let mut user = Driver::desktop();
    let flat = png([128, 128, 255, 255]);
    user.drop_files(&[
        ("quad.obj", QUAD),
        ("q.mtl", MATERIAL),
        ("blue.png", &blue),
        ("preview.png", &red),
        ("quad_normal.png", &flat),
    ]);
    assert!(is_blue(&user));
    assert_eq!(user.app.lab.scene.files(), ["quad.obj", "quad_normal.png"]);
}

#[test]
fn a_texture_sets_roughness_does_not_replace_its_colour() {
    let mut user = Driver::desktop();
    let grey = png([128, 128, 128, 255]);
    user.drop_files(&[("wall_ao.png", &grey), ("wall_albedo.png", &grey), ("wall_rough.png", &grey)]);
    assert_eq!(user.app.lab.scene.files(), ["wall_albedo.png"]);
}

#[test]
fn an_image_goes_to_the_slot_that_was_chosen_or_that_its_name_suggests() {
    let mut user = Driver::desktop();
    let flat = png([128, 128, 255, 255]);
    user.drop_files(&[("wall_normal.png", &flat), ("wall.png", &flat)]);
    let scene = &user.app.lab.scene;
    assert_eq!(
        (scene.material.normal_map.file(), scene.material.diffuse_map.file()),
        (Some("wall_normal.png"), Some("wall.png"))
    );
    assert_eq!(scene.shading, Shading::Pixel);

    let mut user = Driver::phone();
    for label in ["All settings", "Maps", "Specular map: File…"] {
        user.tap(label);
    }
    user.drop_files(&[("wall_normal.png", &flat)]);
    assert_eq!(user.app.lab.scene.material.specular_map.file(), Some("wall_normal.png"));
}

#[test]
fn bad_files_and_links_are_named_and_the_scene_stays() {
    let mut user = Driver::phone();
    user.type_text("3");
    let scene = user.app.lab.scene.clone();
    for (name, bytes) in
        [("a.obj", &b"f 1 2 3"[..]), ("b.png", b"GIF89a"), ("c.toml", b"shading = 3"), ("d.zip", b"PK\0")]
    {
        user.drop_files(&[(name, bytes)]);
        assert!(user.text_after("Message: ").contains(name), "{}", user.text_after("Message: "));
        assert_eq!(user.app.lab.scene, scene);
    }
    user.drop_files(&[("notepad.frag", b"v\0o\0i\0d\0")]);
    assert!(user.text_after("Message: ").contains("UTF-16"));
    user.send(Event::Link("#material.diffuse_map=/etc/secret.png".into()));
    assert!(user.text_after("Message: ").contains("cannot open a local file"));
    user.tap("Reset");
    assert_eq!(user.app.lab.scene, scene);
}

#[test]
fn a_saved_scene_or_picture_opens_again_as_that_scene() {
    for (button, name) in [("Save scene", "saved.toml"), ("Save picture", "saved.png")] {
        let mut user = Driver::phone();
        user.drag(user.middle(), user.middle() + egui::vec2(33.0, 21.0));
        let scene = user.app.lab.scene.clone();
        assert_ne!(scene, Scene::default());
        user.tap("Share");
        user.tap(button);
        user.send(Event::SaveAs(user.host.asked_to_save.get().unwrap(), name.into()));
        let mut other = Driver::phone();
        other.drop_files(&[(name, &user.host.written.borrow())]);
        assert_eq!(other.app.lab.scene, scene);
    }
}

#[test]
fn sharing_a_scene_with_local_files_says_so_and_leaves_them_out() {
    let mut user = Driver::phone();
    user.drop_files(&[("/home/someone/oak.png", &png([9, 9, 9, 255]))]);
    user.tap("Share");
    user.tap("Copy link");
    assert!(user.text_after("Message: ").contains("without oak.png"));
    assert!(!user.host.clipboard.borrow().contains("someone"));
}

#[test]
fn a_model_stays_through_the_four_demos_and_its_picture_opens_without_it() {
    let mut user = Driver::phone();
    user.drop_files(&[("quad.obj", QUAD)]);
    user.type_text("2");
    assert_eq!(
        (user.app.lab.scene.object.model.file(), user.app.lab.scene.terms.len()),
        (Some("quad.obj"), 1)
    );
    user.send(Event::SaveAs(lightlab::lab::Saving::Picture, "saved.png".into()));
    let mut other = Driver::phone();
    other.drop_files(&[("saved.png", &user.host.written.borrow())]);
    assert!(other.text_after("Message: ").contains("without quad.obj"));
    assert_eq!(other.app.lab.scene, user.app.lab.scene.with(&["object.model=none"]).unwrap());
}
