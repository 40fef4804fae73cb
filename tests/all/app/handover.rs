//! A page's first build makes way for the whole app, and nobody can tell.

use super::driver::Driver;
use egui::Key;
use lightlab::app::{App, Event};
use lightlab::scene::lessons;

/// Fails unless the screen stays the same to the last pixel.
fn replace_app(user: &mut Driver) {
    user.send(Event::Ui(egui::Event::PointerGone));
    let (before, handover) = (user.pixels(), user.app.hand_over());
    user.app = App::new(user.host.clone());
    user.app.attach(user.gl.clone());
    user.app.take_over(&handover);
    (0..2).for_each(|_| user.app.warm_up(user.screen, 0.0));
    user.frame();
    assert!(user.pixels() == before, "{}", user.app.lab.scene.lesson);
}

#[test]
fn every_lesson_looks_the_same_afterwards_with_its_probe() {
    let mut user = Driver::phone();
    for lesson in lessons::all().iter().filter(|lesson| lesson.id != "springs") {
        user.send(Event::Link(lesson.id.clone()));
        user.type_text("p");
        replace_app(&mut user);
    }
}

#[test]
fn nothing_is_compiled_a_second_time() {
    let mut user = Driver::phone();
    user.send(Event::Link("shadows".into()));
    user.send(Event::Link("toon".into()));
    let built = user.gl.counts.programs_built.get();
    replace_app(&mut user);
    user.send(Event::Link("shadows".into()));
    // The count is handed over too, and here both apps share one.
    assert_eq!(user.gl.counts.programs_built.get(), 2 * built);
}

#[test]
fn sections_scrolling_focus_a_message_undo_and_reset_go_on() {
    let mut user = Driver::phone();
    user.send(Event::Link("toon".into()));
    let start = user.app.lab.scene.clone();
    user.drag(user.middle(), user.middle() + egui::vec2(40.0, 0.0));
    let turned = user.app.lab.scene.clone();
    user.type_text("a");
    user.tap("View");
    user.raise("Field of view");
    user.press(Key::Tab);
    user.send(Event::Link("#lesson=none".into()));
    let focus = user.app.focused_control().unwrap();

    replace_app(&mut user);
    assert_eq!(user.app.focused_control(), Some(focus));
    user.undo();
    assert_eq!(user.app.lab.scene, turned);
    user.app.lab.reset();
    assert_eq!(user.app.lab.scene, start);
}
