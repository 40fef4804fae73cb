//! The review in the editor: its findings, Show me and Fix.

use super::driver::Driver;
use super::pasting::{texts, with_texts};
use lightlab::app::Event;

const VERTEX: &str = include_str!("../../fixtures/pairs/world.vert");
const FRAGMENT: &str = include_str!("../../fixtures/pairs/world.frag");
const FAULT: &str = "Status: Fault in the fragment shader, line 28";

fn faulty() -> String {
    FRAGMENT.replace("normalize(cameraPosition - point)", "cameraPosition - point")
}

fn faults(user: &Driver) -> usize {
    user.app.controls().iter().filter(|(label, _)| label.starts_with("Status: Fault")).count()
}

#[test]
fn a_right_shader_is_described_and_not_accused() {
    let user = with_texts(Driver::phone(), [VERTEX, FRAGMENT]);
    let summary = user.text_after("Status: ");
    assert!(
        ["Lambert", "Blinn", "per pixel", "world space"].iter().all(|it| summary.contains(it)),
        "{summary}"
    );
    assert_eq!(faults(&user), 0);
}

#[test]
fn fix_mends_the_line_and_either_undo_takes_it_back() {
    let mut user = with_texts(Driver::desktop(), [VERTEX, &faulty()]);
    assert!(user.find(FAULT).is_some(), "{:?}", user.app.controls());
    for by_key in [true, false] {
        user.double_tap("Fix");
        assert_eq!((texts(&user)[1].as_str(), faults(&user)), (FRAGMENT, 0));
        if by_key {
            user.undo();
        } else {
            let beside = user.find("Status: Mended").unwrap();
            user.tap_at(beside.right_top() + egui::vec2(-20.0, 20.0));
        }
        assert_eq!((&texts(&user)[1], faults(&user)), (&faulty(), 1));
        assert!(user.find("Status: Mended").is_none());
    }
}

#[test]
fn show_me_splits_the_view_and_leaves_the_users_scene_alone() {
    let mut user = with_texts(Driver::phone(), [VERTEX, &faulty()]);
    let (scene, drafts) = (user.app.lab.scene.clone(), user.host.drafts.borrow().clone());
    let ways_out: [&dyn Fn(&mut Driver); 4] = [
        &|user| user.tap("Back"),
        &|user| user.send(Event::Back),
        &|user| ["Inputs", "Fragment"].into_iter().for_each(|tab| user.tap(tab)),
        &|user| {
            user.tap("Done");
            user.type_text("e");
        },
    ];
    for leave in ways_out {
        user.tap("Show me");
        assert!(user.find("Side: Yours").is_some() && user.find("Side: Mended").is_some());
        let drawn =
            [false, true].map(|on_right| user.app.lab.stage.side(on_right).shader[1].clone().unwrap());
        assert_eq!(drawn.each_ref().map(|text| &**text), [&*faulty(), FRAGMENT]);
        let camera = user.app.lab.stage.left.scene.camera;
        let corner = user.middle() + egui::vec2(140.0, 0.0);
        user.drag(corner, corner + egui::vec2(30.0, 0.0));
        assert_ne!(user.app.lab.stage.left.scene.camera, camera);
        leave(&mut user);
        assert_eq!((&user.app.lab.scene, &user.app.lab.stage.left.scene), (&scene, &scene));
        assert_eq!(*user.host.drafts.borrow(), drafts);
        assert!(user.app.lab.stage.right.is_none() && user.find(FAULT).is_some());
    }
    user.tap("Show me");
    user.send(Event::ShaderText(FRAGMENT.into()));
    assert!(user.app.lab.stage.right.is_none() && faults(&user) == 0);
    assert_eq!(user.app.lab.scene.camera, scene.camera);
}

#[test]
fn the_editor_opens_on_the_stage_with_the_fault() {
    let vertex = VERTEX.replace("transpose(inverse(mat3(model))) * inNormal", "inNormal");
    let mut user = with_texts(Driver::desktop(), [&vertex, FRAGMENT]);
    user.tap("Done");
    user.type_text("e");
    assert!(user.find("Status: Fault in the vertex shader, line 9").is_some(), "{:?}", user.app.controls());
    user.send(Event::ShaderText(VERTEX.into()));
    assert_eq!((texts(&user), faults(&user)), ([VERTEX, FRAGMENT].map(String::from), 0));
}
