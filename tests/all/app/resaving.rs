//! Saving what was opened, and opening what was saved.

use super::content::{drop_quad, map_color, message, open_paths, save, BLUE, MATERIAL, RED};
use super::driver::Driver;
use super::files::{png, QUAD};
use crate::support::folder_with;
use lightlab::lab::Saving;
use std::fs;

#[test]
fn a_scene_saved_over_its_file_stays_toml_and_keeps_the_names_of_missing_files() {
    let folder =
        folder_with(&[("s.toml", "[material]\ndiffuse_map = 't.png'\nnormal_map = 'maps/gone.png'")]);
    let path = |name: &str| folder.path().join(name);
    fs::write(path("t.png"), png(RED)).unwrap();
    let mut user = Driver::phone();
    open_paths(&mut user, &[&path("s.toml")]);
    let text = String::from_utf8(save(&mut user, Saving::Scene, path("s.toml"))).unwrap();
    assert!(text.contains("diffuse_map = \"t.png\"") && text.contains("\"maps/gone.png\""), "{text}");
    assert!(save(&mut user, Saving::Scene, path("s.zip")).starts_with(b"PK"));
    assert!(message(&user).ends_with("without gone.png."), "{}", message(&user));

    fs::create_dir(path("below")).unwrap();
    assert!(save(&mut user, Saving::Scene, path("below/s.toml")).is_empty());
    assert!(message(&user).ends_with("save this one as a .zip"), "{}", message(&user));
}

#[test]
fn a_picture_gets_its_models_own_textures_and_no_namesake() {
    let mut user = Driver::phone();
    drop_quad(&mut user, BLUE);
    let picture = save(&mut user, Saving::Picture, "shot.png");
    drop_quad(&mut user, RED);
    user.drop_files(&[("shot.png", &picture)]);
    assert_eq!(map_color(&user, false), Some(BLUE), "{}", message(&user));

    let mut other = Driver::phone();
    let red = png(RED);
    other.drop_files(&[
        ("shot.png", &picture),
        ("model.obj", QUAD),
        ("q.mtl", MATERIAL),
        ("texture.png", &red),
    ]);
    assert_eq!(map_color(&other, false), None);
    assert!(message(&other).contains("texture.png"), "{}", message(&other));
}

#[test]
fn a_picture_neither_takes_over_its_models_folder_nor_loses_its_zip() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let mut user = Driver::phone();
    drop_quad(&mut user, BLUE);
    fs::write(path("quad.zip"), save(&mut user, Saving::Scene, "quad.zip")).unwrap();
    open_paths(&mut user, &[&path("quad.zip")]);
    let picture = save(&mut user, Saving::Picture, path("shot.png"));
    fs::write(path("shot.png"), &picture).unwrap();
    let mut other = Driver::phone();
    open_paths(&mut other, &[&path("shot.png")]);
    assert_eq!(map_color(&other, false), Some(BLUE), "{}", message(&other));

    let edited = [QUAD, b"\n# edited\n"].concat();
    other.drop_files(&[("in/shot.png", &picture), ("in/model.obj", &edited)]);
    assert_eq!(other.app.lab.scene.files(), ["in/model.obj"]);
}

#[test]
fn another_demo_keeps_what_reset_goes_back_to() {
    let mut user = Driver::phone();
    drop_quad(&mut user, BLUE);
    user.type_text("2r");
    assert_eq!((user.app.lab.scene.lesson.as_str(), map_color(&user, false)), ("diffuse", Some(BLUE)));
}

#[test]
fn a_model_says_when_it_takes_a_file_that_came_earlier() {
    let mut user = Driver::phone();
    user.drop_files(&[("texture.png", &png(RED))]);
    user.drop_files(&[("model.obj", QUAD), ("q.mtl", MATERIAL)]);
    assert_eq!(message(&user), "It uses texture.png, which you opened earlier.");
}
