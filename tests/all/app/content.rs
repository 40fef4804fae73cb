//! An opened file is known by its content: no later load, reload or restart takes it away.

use super::driver::{Driver, Memory};
use super::files::{png, QUAD};
use crate::import::files::Gltf;
use crate::support::{self, folder_with};
use lightlab::app::Event;
use lightlab::lab::{OpenedFile, Saving};
use lightlab::scene::{Edits, Scene};
use lightlab::shell::folder_store::FolderStore;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

pub const MATERIAL: &[u8] = b"newmtl m\nmap_Kd texture.png\n";
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

/// The colour of the diffuse map on one side of the picture.
pub fn map_color(user: &Driver, on_right: bool) -> Option<[u8; 4]> {
    let map = user.app.lab.stage.side(on_right).pieces[0].0.maps.diffuse.as_ref();
    map.map(|map| map.levels()[0].get_pixel(0, 0).0)
}

pub fn message(user: &Driver) -> String {
    user.app.lab.notice.as_ref().map(|notice| notice.text.clone()).unwrap_or_default()
}

pub fn open_paths(user: &mut Driver, paths: &[&Path]) {
    let file = |path: &&Path| OpenedFile { path: path.to_str().unwrap().into(), bytes: None };
    user.send(Event::Files(paths.iter().map(file).collect()));
}

pub fn drop_quad(user: &mut Driver, color: [u8; 4]) {
    user.drop_files(&[("model.obj", QUAD), ("q.mtl", MATERIAL), ("texture.png", &png(color))]);
    assert_eq!(map_color(user, false), Some(color), "{}", message(user));
}

pub fn save(user: &mut Driver, saving: Saving, path: impl AsRef<Path>) -> Vec<u8> {
    user.send(Event::SaveAs(saving, path.as_ref().into()));
    user.host.written.take()
}

fn with_store(folder: &Path, limit: usize) -> Driver {
    let mut store = FolderStore::new(folder.into());
    store.limit = limit as u64;
    Driver::new(
        Rc::new(Memory { store: Some(Arc::new(store)), ..Memory::default() }),
        support::gl(),
        390,
        844,
    )
}

/// As Back, a reload or a kept shader brings a scene back: from its text.
fn revisit(user: &mut Driver, scene: &Scene) {
    user.app.lab.revisit(Edits::from_toml_text(&scene.to_toml()).unwrap().build().unwrap());
    user.settle();
}

#[test]
fn a_textured_model_comes_back_after_a_sound_model_and_a_broken_one() {
    let mut user = Driver::phone();
    drop_quad(&mut user, BLUE);
    user.app.lab.scene = user.app.lab.scene.with(&["object.radius=0.5", "compare.gamma=true"]).unwrap();
    let first = user.app.lab.scene.clone();
    let glb = Gltf::square().glb();
    user.drop_files(&[("sound.glb", &glb)]);
    user.drop_files(&[("broken.glb", &glb[..40])]);
    assert_eq!(message(&user), "broken.glb: the file is cut short");
    assert_eq!(user.app.lab.scene.files(), ["sound.glb"]);
    revisit(&mut user, &first);
    assert_eq!((&user.app.lab.scene, map_color(&user, true)), (&first, Some(BLUE)));
}

#[test]
fn a_broken_file_with_the_name_of_an_open_one_changes_nothing() {
    let mut user = Driver::phone();
    drop_quad(&mut user, BLUE);
    user.drop_files(&[("wall_normal.png", &png([128, 128, 255, 255]))]);
    let scene = user.app.lab.scene.clone();
    user.drop_files(&[("wall_normal.png", &png(RED)[..40])]);
    assert!(message(&user).starts_with("wall_normal.png: the image is damaged"), "{}", message(&user));
    user.drop_files(&[("model.obj", &QUAD[..30]), ("q.mtl", MATERIAL), ("texture.png", &png(RED))]);
    assert!(message(&user).starts_with("model.obj: "), "{}", message(&user));
    assert_eq!(user.app.lab.scene, scene);

    user.app.lab.notice = None;
    user.drag(user.middle(), user.middle() + egui::vec2(40.0, 0.0));
    assert_ne!(user.app.lab.scene.camera, scene.camera);
    user.app.lab.undo();
    user.settle();
    assert_eq!(user.app.lab.scene, scene);
    user.tap("Reset");
    assert_eq!((map_color(&user, false), message(&user)), (Some(BLUE), String::new()));
}

#[test]
fn a_second_model_of_the_same_name_does_not_wear_the_first_ones_texture() {
    let mut user = Driver::phone();
    drop_quad(&mut user, BLUE);
    user.drop_files(&[("model.obj", &[QUAD, b"# another\n"].concat()), ("q.mtl", MATERIAL)]);
    assert!(map_color(&user, false).is_none() && message(&user).contains("texture.png"));
    drop_quad(&mut user, RED);
    user.app.lab.undo();
    user.app.lab.undo();
    user.settle();
    assert_eq!(map_color(&user, false), Some(BLUE));
}

#[test]
fn the_store_outlasts_a_restart_and_without_it_one_message_names_every_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = with_store(folder.path(), 1 << 20);
    drop_quad(&mut user, BLUE);
    user.drop_files(&[("wall_normal.png", &png([128, 128, 255, 255]))]);
    user.drag(user.middle(), user.middle() + egui::vec2(40.0, 0.0));
    let scene = user.app.lab.scene.clone();

    let mut restarted = with_store(folder.path(), 1 << 20);
    revisit(&mut restarted, &scene);
    assert_eq!((&restarted.app.lab.scene, map_color(&restarted, false)), (&scene, Some(BLUE)));

    let mut elsewhere = Driver::phone();
    revisit(&mut elsewhere, &scene);
    assert!(message(&elsewhere).contains("without model.obj, q.mtl, texture.png, wall_normal.png."));
    drop_quad(&mut elsewhere, BLUE);
    assert!(message(&elsewhere).contains("without wall_normal.png."), "{}", message(&elsewhere));
    elsewhere.drop_files(&[("wall_normal.png", &png([128, 128, 255, 255]))]);
    assert_eq!((&elsewhere.app.lab.scene, message(&elsewhere)), (&scene, String::new()));
}

#[test]
fn a_full_store_drops_the_oldest_history_but_no_kept_work_and_says_what_did_not_fit() {
    let folder = tempfile::tempdir().unwrap();
    let map = |shade: u8, size: usize| {
        let mut bytes = png([shade, 0, 0, 255]);
        bytes.resize(size, 0);
        bytes
    };
    let mut user = with_store(folder.path(), 3000);
    let mut scenes = Vec::new();
    for shade in 0..4 {
        user.drop_files(&[("map.png", &map(shade, 1000))]);
        scenes.push(user.app.lab.scene.clone());
        user.host.drafts.borrow_mut().insert("1".into(), scenes[0].to_toml());
    }
    user.drop_files(&[("large.png", &map(9, 2500))]);
    assert!(message(&user).contains("large.png could not be stored"), "{}", message(&user));
    assert_eq!(map_color(&user, false), Some([9, 0, 0, 255]));

    let mut restarted = with_store(folder.path(), 3000);
    let shades = scenes.iter().map(|scene| {
        revisit(&mut restarted, scene);
        map_color(&restarted, false).map(|color| color[0])
    });
    assert_eq!(Vec::from_iter(shades), [Some(0), None, Some(2), Some(3)]);
}

#[test]
fn a_damaged_copy_in_the_store_is_not_drawn_and_is_stored_again() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = with_store(folder.path(), 1 << 20);
    user.drop_files(&[("map.png", &png(BLUE))]);
    let copy = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(&copy, vec![0; png(BLUE).len()]).unwrap();
    let mut restarted = with_store(folder.path(), 1 << 20);
    revisit(&mut restarted, &user.app.lab.scene);
    assert!(message(&restarted).contains("without map.png"));
    restarted.drop_files(&[("map.png", &png(BLUE))]);
    assert_eq!(std::fs::read(copy).unwrap(), png(BLUE));
}

#[test]
fn a_file_saved_anew_is_reloaded_unless_it_is_broken_and_undo_keeps_the_old_content() {
    let folder = folder_with(&[("model.obj", QUAD), ("Q.mtl", MATERIAL), ("texture.png", &png(BLUE))]);
    let mut user = Driver::phone();
    open_paths(&mut user, &[&folder.path().join("model.obj")]);
    let texture = folder.path().join("texture.png");
    let mut save = |path: &Path, bytes: &[u8]| {
        std::fs::write(path, bytes).unwrap();
        user.send(Event::FileChanged(path.to_str().unwrap().into()));
        (map_color(&user, false), message(&user))
    };
    assert_eq!(save(&texture, &png(RED)), (Some(RED), String::new()));
    let (color, complaint) = save(&folder.path().join("model.obj"), b"f 1 2 3");
    assert!(color == Some(RED) && complaint.starts_with("model.obj: "), "{complaint}");
    user.app.lab.undo();
    user.settle();
    assert_eq!(map_color(&user, false), Some(BLUE));
}

#[test]
fn an_edited_address_keeps_the_model_and_another_link_says_that_it_does_not() {
    let mut user = Driver::phone();
    drop_quad(&mut user, BLUE);
    let (link, _) = user.app.lab.link().unwrap();
    user.send(Event::Link(link.replace("&end", "&material.shininess=7&end")));
    assert_eq!((user.app.lab.scene.material.shininess, map_color(&user, false)), (7.0, Some(BLUE)));

    let scene = user.app.lab.scene.clone();
    for address in ["https://example.org/news", "https://example.org/a#part", "https://example.org/a.glb"] {
        user.send(Event::Link(address.into()));
        assert!(user.app.lab.scene == scene && message(&user).contains("holds no scene"), "{address}");
    }
    user.send(Event::Link("#lesson=specular".into()));
    assert!(user.app.lab.scene.files().is_empty() && message(&user).contains("model.obj"));
}

#[test]
fn reset_after_a_link_gives_the_start_of_its_lesson() {
    let mut user = Driver::phone();
    user.send(Event::Link("#lesson=specular&material.shininess=7".into()));
    user.tap("Reset");
    assert_eq!(user.app.lab.scene, support::scene("specular", &[]));
}
