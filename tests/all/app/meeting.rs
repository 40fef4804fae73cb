//! Files find the scene or the model that names them, and no other.

use super::content::{drop_quad, map_color, message, open_paths, save, BLUE, MATERIAL, RED};
use super::driver::Driver;
use super::files::{png, QUAD};
use crate::import::files::Gltf;
use crate::import::zips::zip;
use crate::support::folder_with;
use lightlab::app::Event;
use lightlab::lab::Saving;
use lightlab::scene::MapSlot;

const TWO_MAPS: &[u8] =
    b"material.diffuse_map = 'wood/diffuse.png'\n[compare]\nmaterial.diffuse_map = 'metal/diffuse.png'";

fn both_colors(user: &Driver) -> [Option<[u8; 4]>; 2] {
    [false, true].map(|on_right| map_color(user, on_right))
}

#[test]
fn a_scene_and_its_map_meet_in_either_order() {
    let steps = [
        ("a.toml", &b"object.radius = 0.5\nmaterial.diffuse_map = 'maps/wall_normal.png'"[..]),
        ("wall_normal.png", &png(BLUE)),
    ];
    for order in [[0, 1], [1, 0]] {
        let mut user = Driver::phone();
        order.iter().for_each(|&step| user.drop_files(&[steps[step]]));
        assert_eq!((map_color(&user, false), message(&user)), (Some(BLUE), String::new()));
        assert_eq!((user.app.lab.scene.object.radius, user.app.lab.scene.keyed_files().len()), (0.5, 1));
    }
}

#[test]
fn a_gltf_and_its_buffer_meet_in_either_order_and_within_a_scene() {
    let square = Gltf::square();
    let text = square.text(Some("data.bin"));
    let steps =
        [("model.gltf", &text[..]), ("data.bin", &square.buffer), ("a.toml", b"object.model = 'model.gltf'")];
    for order in [&[0, 1][..], &[1, 0], &[2, 0, 1], &[2, 1, 0], &[1, 0, 2]] {
        let mut user = Driver::phone();
        for &step in order {
            user.drop_files(&[steps[step]]);
            assert!(
                user.app.lab.notice.as_ref().is_none_or(|notice| notice.text.starts_with("It uses"))
                    == (user.app.lab.scene.files().len() == 1),
                "{order:?}: {}",
                message(&user)
            );
        }
        assert_eq!(user.app.lab.scene.files(), ["model.gltf"], "{order:?}");
    }
}

#[test]
fn a_picture_picked_with_its_files_opens_as_its_scene() {
    let mut user = Driver::phone();
    drop_quad(&mut user, BLUE);
    user.drop_files(&[("shine_spec.png", &png(RED))]);
    user.drag(user.middle(), user.middle() + egui::vec2(40.0, 0.0));
    let picture = save(&mut user, Saving::Picture, "saved.png");
    let mut other = Driver::phone();
    other.drop_files(&[
        ("texture.png", &png(BLUE)),
        ("shine_spec.png", &png(RED)),
        ("model.obj", QUAD),
        ("q.mtl", MATERIAL),
        ("saved.png", &picture),
    ]);
    assert_eq!(other.app.lab.scene, user.app.lab.scene);
}

#[test]
fn a_picture_does_not_take_another_file_of_its_maps_name() {
    let mut user = Driver::phone();
    user.drop_files(&[("t.png", &png(BLUE))]);
    let picture = save(&mut user, Saving::Picture, "saved.png");
    for (beside, expected) in [(BLUE, Some(BLUE)), (RED, None)] {
        let folder = folder_with(&[("saved.png", &picture), ("t.png", &png(beside))]);
        let mut other = Driver::phone();
        open_paths(&mut other, &[&folder.path().join("saved.png")]);
        assert_eq!(map_color(&other, false), expected);
        assert_eq!(message(&other).contains("without t.png"), expected.is_none());
    }
}

#[test]
fn two_files_of_one_name_stay_two_in_a_folder_and_in_a_saved_zip() {
    let files = [("a.toml", TWO_MAPS), ("wood/diffuse.png", &png(RED)), ("metal/diffuse.png", &png(BLUE))];
    let mut user = Driver::phone();
    open_paths(&mut user, &[folder_with(&files).path()]);
    assert_eq!(both_colors(&user), [Some(RED), Some(BLUE)]);
    let mut other = Driver::phone();
    other.drop_files(&[("saved.zip", &save(&mut user, Saving::Scene, "saved.zip"))]);
    assert_eq!(both_colors(&other), [Some(RED), Some(BLUE)]);

    // Without its folder, nothing says which of the two this is.
    let mut user = Driver::phone();
    user.drop_files(&[files[0], ("diffuse.png", &png(RED))]);
    assert_eq!(both_colors(&user), [None, None]);
    assert!(message(&user).contains("without metal/diffuse.png, wood/diffuse.png."), "{}", message(&user));
}

#[test]
fn a_zip_without_anything_to_show_says_what_it_holds() {
    let mut user = Driver::phone();
    user.drop_files(&[(
        "car.zip",
        &zip(&[("source/car.fbx", b"?"), ("textures/car_diffuse.png", &png(RED))]),
    )]);
    assert!(message(&user).starts_with("car.zip: Lightlab does not open .fbx"), "{}", message(&user));
    user.drop_files(&[("notes.zip", &zip(&[("notes.txt", b"?")]))]);
    assert_eq!(message(&user), "notes.zip: it holds no scene, model, maps or shaders");
    assert!(user.app.lab.scene.files().is_empty());
}

#[test]
fn the_last_telling_word_of_a_name_chooses_its_slot() {
    let grey = png([128, 128, 128, 255]);
    for (names, expected) in [
        (
            &["wall.png", "wall_normal.png", "wall_roughness.png"][..],
            "diffuse_map=wall.png normal_map=wall_normal.png",
        ),
        (&["car_bumper_diffuse.png"], "diffuse_map=car_bumper_diffuse.png"),
        (
            &["normal_street_BaseColor.png", "Street_NormalGL.png"],
            "diffuse_map=normal_street_BaseColor.png normal_map=Street_NormalGL.png",
        ),
        (&["bumper.png", "rock_heightmap_2k.png"], "diffuse_map=bumper.png height_map=rock_heightmap_2k.png"),
    ] {
        let mut user = Driver::phone();
        user.drop_files(&Vec::from_iter(names.iter().map(|name| (*name, &grey[..]))));
        let uses = user
            .app
            .lab
            .scene
            .keyed_files()
            .into_iter()
            .map(|(key, file)| format!("{}={}", &key[9..], file.path));
        assert_eq!(Vec::from_iter(uses).join(" "), expected);
        assert_eq!(message(&user).contains("Not used: wall_roughness.png."), names.len() == 3);
    }
}

#[test]
fn a_cancelled_choice_of_a_map_does_not_steer_the_next_drop() {
    let mut user = Driver::phone();
    user.app.lab.wanted_slot = Some(MapSlot::Height);
    user.send(Event::Files(Vec::new()));
    user.drop_files(&[("paint.png", &png(RED))]);
    assert_eq!(map_color(&user, false), Some(RED));
}

#[test]
fn a_name_that_starts_like_a_link_is_a_file() {
    let folder = folder_with(&[("#1 a=b torus.obj", QUAD)]);
    let mut user = Driver::phone();
    user.app.lab.open("normal-map");
    user.drop_files(&[("#1 torus.obj", QUAD)]);
    assert_eq!(user.app.lab.scene.files(), ["#1 torus.obj"]);
    user.send(Event::Link(folder.path().join("#1 a=b torus.obj").to_str().unwrap().into()));
    assert!(user.app.lab.scene.files()[0].ends_with("a=b torus.obj"));
}

#[test]
fn one_sentence_without_a_key_names_every_missing_texture() {
    let mut user = Driver::phone();
    user.drop_files(&[("model.obj", QUAD), ("q.mtl", b"newmtl m\nmap_Kd a.png\nmap_Ks b.png\nnorm c.png")]);
    let expected =
        r#"The model is shown, but the textures "a.png", "b.png", "c.png" are left out: no such file."#;
    assert_eq!(message(&user), expected);
    user.drop_files(&[("a.toml", b"object.model = 'bad.obj'"), ("bad.obj", b"v 1 x 3")]);
    assert!(message(&user).starts_with("bad.obj: line 1: "), "{}", message(&user));
}
