//! Slow work shows itself, leaves the app usable, and can be cancelled.

use super::driver::{Driver, Memory};
use super::editing::GREEN;
use super::files::QUAD;
use crate::support;
use egui::TouchPhase;
use lightlab::app::Event;
use lightlab::lab::{OpenedFile, Saving};
use std::rc::Rc;

fn with_held_work() -> Driver {
    Driver::new(
        Rc::new(Memory { held: Some(Default::default()), ..Memory::default() }),
        support::gl(),
        390,
        844,
    )
}

fn start(user: &mut Driver, event: Event) {
    user.app.event(event);
    for _ in 0..3 {
        user.frame();
    }
}

fn files(names: &[&str], bytes: &[u8]) -> Event {
    Event::Files(
        names.iter().map(|&name| OpenedFile { path: name.into(), bytes: Some(bytes.into()) }).collect(),
    )
}

fn finish(user: &mut Driver) {
    for _ in 0..8 {
        user.host.held.as_ref().unwrap().take().into_iter().for_each(|job| job());
        user.frame();
    }
    user.settle();
}

fn cancel(user: &mut Driver) {
    let at = user.find("Cancel").unwrap().center();
    user.touch(0, TouchPhase::Start, at);
    user.touch(0, TouchPhase::End, at);
    user.settle();
}

#[test]
fn a_cancelled_load_changes_nothing_and_the_next_one_works() {
    let mut user = with_held_work();
    let before = user.app.lab.scene.clone();
    start(&mut user, files(&["first.obj"], QUAD));
    start(&mut user, files(&["second.obj"], QUAD));
    assert_eq!(user.text_after("Message: "), "Loading…");
    cancel(&mut user);
    finish(&mut user);
    assert_eq!(
        (user.text_after("Message: ").as_str(), &user.app.lab.scene),
        ("Loading was cancelled.", &before)
    );

    start(&mut user, files(&["third.obj"], QUAD));
    finish(&mut user);
    assert_eq!(user.app.lab.scene.object.model.file(), Some("third.obj"));
}

#[test]
fn marking_outlasts_a_change_of_lesson_and_cancelling_it_keeps_the_last_marks() {
    let mut user = with_held_work();
    let class = |size: usize| {
        let names = Vec::from_iter((0..size).map(|student| format!("class/{student}/own.frag")));
        files(&Vec::from_iter(names.iter().map(String::as_str)), GREEN.as_bytes())
    };
    let marked = |user: &Driver| user.app.lab.marking.class.as_ref().map(|class| class.marks.len());
    let begin_marking = |user: &mut Driver, size| {
        start(user, class(size));
        while user.text_after("Message: ") != "Marking…" {
            user.host.held.as_ref().unwrap().borrow_mut().remove(0)();
            for _ in 0..3 {
                user.frame();
            }
        }
    };
    begin_marking(&mut user, 6);
    start(&mut user, Event::Link("toon".into()));
    finish(&mut user);
    assert_eq!((marked(&user), user.app.lab.scene.lesson.as_str()), (Some(6), "toon"));

    begin_marking(&mut user, 7);
    cancel(&mut user);
    finish(&mut user);
    assert_eq!(marked(&user), Some(6));
}

#[test]
fn a_zip_is_saved_as_the_scene_was_even_if_another_is_opened_meanwhile() {
    let mut user = with_held_work();
    start(&mut user, files(&["quad.obj"], QUAD));
    finish(&mut user);
    start(&mut user, Event::SaveAs(Saving::Scene, "quad.zip".into()));
    assert_eq!(user.text_after("Message: "), "Saving…");
    user.app.lab.ask_to_save(Saving::Picture);
    assert_eq!(user.host.asked_to_save.get(), None);
    start(&mut user, Event::Link("toon".into()));
    start(&mut user, Event::Back);
    finish(&mut user);
    let saved = user.host.written.take();
    start(&mut user, files(&["quad.zip"], &saved));
    finish(&mut user);
    assert_eq!(user.app.lab.scene.object.model.file_ref().unwrap().name(), "quad.obj");
}

#[test]
fn a_scene_that_the_user_opens_ends_every_load_but_one_that_a_load_opens_does_not() {
    let mut user = with_held_work();
    for (interruption, model) in [(Some("gamma"), None), (None, Some("second.obj"))] {
        start(&mut user, files(&["first.obj"], QUAD));
        start(&mut user, files(&["second.obj"], QUAD));
        interruption.into_iter().for_each(|lesson| start(&mut user, Event::Link(lesson.into())));
        finish(&mut user);
        assert_eq!(user.app.lab.scene.object.model.file(), model);
    }
}
