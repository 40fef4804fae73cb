//! What Share gives away, and what it never replaces.

use super::driver::Driver;
use super::editing::{is_green, with_green_shader, GREEN};
use crate::leaving::{holds, PRYING, SECRET};
use crate::saving::{open_link, png_of};
use crate::support::folder_with;
use lightlab::app::Event;
use lightlab::assets::Entry;
use lightlab::lab::{OpenedFile, Saving};
use lightlab::scene::{Scene, Source};
use std::path::Path;
use std::sync::Arc;

fn open(user: &mut Driver, path: &Path) {
    user.send(Event::Files(vec![OpenedFile { path: path.to_str().unwrap().into(), bytes: None }]));
}

fn saved(user: &mut Driver, saving: Saving, path: impl AsRef<Path>) -> Vec<u8> {
    user.send(Event::SaveAs(saving, path.as_ref().into()));
    user.host.written.take()
}

/// The content of all its files, end to end.
fn unzipped(zip: Vec<u8>) -> Vec<u8> {
    let entries = Entry::in_memory("a.zip", Arc::new(zip)).contents().unwrap();
    entries.iter().flat_map(|entry| entry.read(1 << 21).unwrap().to_vec()).collect()
}

/// Whether the secret is in a link, a picture and a zip.
fn given_away(user: &mut Driver) -> [bool; 3] {
    user.tap("Copy link");
    let linked = open_link(&user.host.clipboard.take()).unwrap().to_toml().into_bytes();
    let files =
        [linked, saved(user, Saving::Picture, "a.png"), unzipped(saved(user, Saving::Scene, "a.zip"))];
    files.map(|bytes| holds(&bytes, "the answer"))
}

#[test]
fn a_file_outside_the_scenes_folder_leaves_only_once_the_user_has_seen_its_name_and_agreed() {
    let folder = folder_with(&[("private/notes.txt", SECRET), ("in/a.toml", PRYING)]);
    let mut user = Driver::phone();
    open(&mut user, &folder.path().join("in/a.toml"));
    user.tap("Share");
    user.tap("Put my shader in the picture");
    assert_eq!(given_away(&mut user), [false; 3]);
    assert!(user.text_after("Message: ").contains("without notes.txt"));
    assert!(user.text_after("This scene uses files from outside").ends_with("private/notes.txt"));
    user.tap("Include those files");
    assert_eq!(given_away(&mut user), [true; 3]);

    // Neither the next scene nor a kept shader inherits that.
    open(&mut user, &folder.path().join("in/a.toml"));
    let mut scene = user.app.lab.scene.clone();
    scene.shader.fragment = Source::inline(GREEN.into());
    user.app.lab.set_shader(scene.shader, false);
    user.type_text("1");
    let draft = user.app.lab.drafts.list()[0].scene.clone();
    user.app.lab.replace_scene(draft);
    user.settle();
    assert!(user.app.lab.scene.side(true).shader.fragment.file().is_some());
    assert!(!user.app.lab.link().unwrap().1.is_empty());
}

#[test]
fn a_texture_that_a_model_takes_from_outside_stays_out_of_the_zip() {
    let private = png_of(&Scene::default().with(&["shader.fragment=the answer\n"]).unwrap());
    let files: [(&str, &[u8]); 3] = [
        ("private/photo.png", &private),
        ("in/a.obj", b"mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1"),
        ("in/a.mtl", b"newmtl m\nmap_Kd ../private/photo.png"),
    ];
    let (folder, mut user) = (folder_with(&files), Driver::phone());
    open(&mut user, &folder.path().join("in/a.obj"));
    let zip = unzipped(saved(&mut user, Saving::Scene, "a.zip"));
    assert!(holds(&zip, "newmtl") && !holds(&zip, "the answer"));
    user.tap("Share");
    user.tap("Include those files");
    assert!(holds(&unzipped(saved(&mut user, Saving::Scene, "a.zip")), "the answer"));
}

#[test]
fn a_saved_picture_has_the_shader_only_with_the_switch_and_says_when_it_has_not() {
    let mut user = with_green_shader();
    user.tap("Share");
    for is_carried in [false, true] {
        let png = saved(&mut user, Saving::Picture, "a.png");
        assert_eq!(user.text_after("Message: ").contains("not in it"), !is_carried);
        let mut other = Driver::desktop();
        other.drop_files(&[("a.png", &png)]);
        assert_eq!([holds(&png, "gl_FragColor"), is_green(&other)], [is_carried; 2]);
        assert_eq!(other.text_after("Message: ").contains("without its shader"), !is_carried);
        user.tap("Put my shader in the picture");
    }
}

#[test]
fn saving_never_replaces_the_scenes_own_map_or_picture() {
    let picture = png_of(&Scene::default().with(&["material.diffuse_map=map.png"]).unwrap());
    let folder = folder_with(&[("map.png", png_of(&Scene::default())), ("saved.png", picture)]);
    let mut user = Driver::phone();
    open(&mut user, &folder.path().join("saved.png"));
    for (saving, name) in
        [(Saving::Picture, "map.png"), (Saving::Picture, "saved.png"), (Saving::Scene, "map.png")]
    {
        assert!(saved(&mut user, saving, folder.path().join(name)).is_empty());
        assert!(user.text_after("Message: ").contains("cannot replace"));
    }
}

#[test]
fn a_scene_with_a_shader_at_the_limit_is_saved_so_that_it_opens_again() {
    let text = format!("{GREEN}//{}\n", "a".repeat((1 << 20) - GREEN.len() - 3));
    let mut user = Driver::desktop();
    user.app.lab.scene.shader.fragment = Source::inline(text);
    let zip = saved(&mut user, Saving::Scene, "a.zip");
    user.type_text("1");
    user.drop_files(&[("a.zip", &zip)]);
    assert!(is_green(&user));
}
