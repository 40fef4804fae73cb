//! Kept shaders: two windows, storage that fails, and slips of the finger.

use super::driver::{Driver, Memory};
use super::editing::{is_green, with_green_shader, GREEN};
use crate::saving::{open_file, FROZEN_FILE};
use crate::support;
use lightlab::app::Event;
use lightlab::shell::draft_folder::DraftFolder;
use std::rc::Rc;

/// Another window, or a later run, with the list of kept shaders open.
fn at_kept(host: &Rc<Memory>) -> Driver {
    let mut user = Driver::new(host.clone(), support::gl(), 1280, 800);
    user.tap("Shader");
    let tab = format!("Kept ({}", user.text_after("Kept ("));
    user.tap(&tab);
    user
}

fn reopened(host: &Rc<Memory>) -> Driver {
    let mut user = at_kept(host);
    user.tap("Reopen");
    user
}

fn add_remark(user: &mut Driver, remark: &str) {
    user.send(Event::ShaderText(format!("{GREEN}// {remark}\n")));
}

/// The remark that ends each stored shader.
fn stored(host: &Memory) -> Vec<String> {
    let remark = |text: &String| {
        let shader = String::from(open_file("a.toml", text.as_bytes()).unwrap().shader.fragment);
        shader.trim_start_matches(GREEN).trim_matches(['/', ' ', '\n']).to_owned()
    };
    let mut remarks = Vec::from_iter(host.drafts.borrow().values().map(remark));
    remarks.sort();
    remarks
}

#[test]
fn two_windows_on_one_kept_shader_keep_both_versions() {
    let mut first = with_green_shader();
    let host = first.host.clone();
    let [mut second, mut third] = [reopened(&host), reopened(&host)];
    for round in ["1", "2"] {
        add_remark(&mut second, &format!("b{round}"));
        add_remark(&mut first, &format!("a{round}"));
        add_remark(&mut third, &format!("c{round}"));
    }
    assert_eq!(stored(&host), ["a2", "b2", "c2"]);
}

#[test]
fn going_on_after_a_reload_or_a_reopen_adds_no_look_alike() {
    let mut user = with_green_shader();
    for remark in ["one", "two"] {
        let address = user.app.lab.scene.to_link();
        user = Driver::new(user.host.clone(), support::gl(), 1280, 800);
        user.send(Event::Link(address));
        user.press(egui::Key::ArrowLeft);
        user.tap("Shader");
        add_remark(&mut user, remark);
        assert_eq!(stored(&user.host), [remark]);
    }
    add_remark(&mut reopened(&user.host), "three");
    assert_eq!(stored(&user.host), ["three"]);
}

#[test]
fn settings_changed_after_the_last_keystroke_are_kept() {
    let mut user = with_green_shader();
    let typed_with = user.app.lab.scene.camera;
    user.drag(user.middle(), user.middle() + egui::vec2(60.0, 0.0));
    assert_ne!(user.app.lab.scene.camera, typed_with);
    assert_eq!(reopened(&user.host).app.lab.scene, user.app.lab.scene);
}

#[test]
fn another_scene_with_the_same_shader_leaves_the_draft_alone() {
    let mut user = with_green_shader();
    let kept = user.host.drafts.borrow().clone();
    user.send(Event::Link(user.app.lab.scene.with(&["gamma=true"]).unwrap().to_link()));
    user.press(egui::Key::ArrowLeft);
    assert_eq!(*user.host.drafts.borrow(), kept);
}

#[test]
fn a_draft_that_cannot_be_drawn_is_not_overwritten_by_the_next_keystroke() {
    let host = Rc::new(Memory::default());
    let text = format!("object.model = 'elsewhere/teapot.obj'\nshader.fragment = '''{GREEN}// old\n'''");
    host.drafts.borrow_mut().insert("1".into(), text);
    let mut user = reopened(&host);
    assert!(user.text_after("Message: ").contains("teapot.obj"));
    user.type_text("2");
    user.tap("Fragment");
    add_remark(&mut user, "new");
    assert_eq!(stored(&host), ["new", "old"]);
}

#[test]
fn a_browser_that_forgets_says_so_beside_the_kept_work() {
    for forgets_work in [false, true] {
        let host = Rc::new(Memory { forgets_work, ..Memory::default() });
        let scene = support::scene("combined", &[&format!("shader.fragment={GREEN}")]);
        host.drafts.borrow_mut().insert("1".into(), scene.to_toml());
        assert_eq!(at_kept(&host).text_after("Safari erases").contains("seven days"), forgets_work);
    }
}

#[test]
fn a_shader_is_called_safe_only_when_it_is_stored() {
    let mut user = with_green_shader();
    user.host.is_full.set(true);
    add_remark(&mut user, "late");
    assert!(user.text_after("Message: ").contains("could not be kept"));
    user.tap("Restore");
    let message = user.text_after("Message: ");
    assert!(message.contains("could not be kept") && !message.contains("safe"), "{message}");

    // Until the app is closed, it can still be reopened.
    user.tap("Kept (1)");
    user.tap("Reopen");
    assert!(String::from(user.app.lab.scene.shader.fragment.clone()).contains("late"));
    user.host.is_full.set(false);
    user.tap("Restore");
    assert!(user.text_after("Message: ").contains("safe"));
    assert_eq!(stored(&user.host), ["late"]);
}

#[test]
fn a_draft_that_another_window_deleted_is_stored_again_before_it_is_called_safe() {
    let mut user = with_green_shader();
    at_kept(&user.host).tap("Delete");
    assert!(stored(&user.host).is_empty());
    user.tap("Restore");
    assert!(user.text_after("Message: ").contains("safe"));
    assert!(is_green(&reopened(&user.host)));
}

#[test]
fn a_double_tap_on_delete_deletes_one_and_that_can_be_undone() {
    let mut user = with_green_shader();
    user.tap("Restore");
    user.tap("Fragment");
    add_remark(&mut user, "second");
    let mut user = at_kept(&user.host);
    user.double_tap("Delete");
    assert_eq!(stored(&user.host), [""]);
    assert!(user.find("Kept (1)").is_some());
    user.tap("Undo delete");
    assert_eq!(stored(&user.host), ["", "second"]);
}

#[test]
fn a_double_tap_never_reaches_the_control_that_its_first_half_brought() {
    let mut user = Driver::phone();
    user.tap("Shader");
    let exercise = user.reach("Exercise").center();
    user.double_tap("Exercise");
    assert!(user.app.lab.scene.has_custom_shader() && user.reach("Restore").contains(exercise));
    user.tap_at(exercise);
    assert!(!user.app.lab.scene.has_custom_shader());
}

#[test]
fn a_control_that_stays_takes_every_tap() {
    let mut user = Driver::desktop();
    user.double_tap("Compare");
    assert!(!user.app.lab.scene.is_split());
}

#[test]
fn a_shader_that_0_1_kept_opens_whole() {
    let host = Rc::new(Memory::default());
    let text = format!("# Its shader is set aside until you choose Run it.\n{FROZEN_FILE}");
    host.drafts.borrow_mut().insert("1798900000000".into(), text);
    assert_eq!(Ok(reopened(&host).app.lab.scene.clone()), open_file("a.toml", FROZEN_FILE.as_bytes()));
}

#[test]
fn a_folder_of_drafts_holds_whole_files_and_says_when_it_cannot() {
    let place = support::folder_with(&[("file", "")]);
    let folder = DraftFolder::new(place.path().join("drafts"));
    for (name, text) in [("1", Some("a")), ("2", Some("b")), ("1", Some("c")), ("2", None), ("2", None)] {
        folder.keep(name, text).unwrap();
    }
    assert_eq!(folder.list(), [("1".into(), "c".into())]);
    assert_eq!(place.path().join("drafts").read_dir().unwrap().count(), 1);
    assert!(DraftFolder::new(place.path().join("file/drafts")).keep("1", Some("a")).is_err());
}
