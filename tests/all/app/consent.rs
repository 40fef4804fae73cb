//! A heavy shader, or one that may have lost the context, waits for Run it.

use super::driver::Driver;
use super::editing::{is_green, with_green_shader, GREEN};
use crate::support;
use lightlab::app::Event;

/// Green, after a loop whose worst case is dear. The loop is left at once, which keeps the tests quick.
fn heavy(passes: u32) -> String {
    format!(
        "precision mediump float; void main() {{ vec4 sum = gl_FragCoord;
        for (int i = 0; i < {passes}; i++) {{ if (sum.x > -1.0) break; sum = sin(sum) * cos(sum) + sum * sum; }}
        gl_FragColor = vec4(0.0, 1.0, 0.0, sum.x); }}"
    )
}

/// Someone who has followed a link to this fragment shader.
fn reader_of(fragment: &str) -> Driver {
    let mut reader = Driver::desktop();
    reader.send(Event::Link(support::scene("combined", &[&format!("shader.fragment={fragment}")]).to_link()));
    reader
}

fn lose_context(user: &mut Driver) {
    user.send(Event::ContextLost);
    user.app.attach(user.gl.clone());
    user.settle();
}

#[test]
fn an_ordinary_shader_from_a_link_runs_at_once() {
    let reader = reader_of(GREEN);
    assert!(is_green(&reader) && reader.find("Run it").is_none());
}

#[test]
fn a_heavy_shader_runs_only_once_the_user_agrees() {
    let mut reader = reader_of(&heavy(1000));
    assert!(!is_green(&reader) && !reader.app.lab.stage.left.has_custom_shader());
    reader.tap("Run it");
    assert!(is_green(&reader));
}

#[test]
fn agreeing_covers_an_edit_but_not_a_much_heavier_shader() {
    let mut reader = reader_of(&heavy(1000));
    ["Read it", "Run it"].into_iter().for_each(|label| reader.tap(label));
    reader.send(Event::ShaderText(heavy(1100)));
    assert!(is_green(&reader));
    reader.send(Event::ShaderText(heavy(4000)));
    assert!(!is_green(&reader) && reader.find("Run it").is_some());
}

#[test]
fn a_lost_context_sets_the_shader_aside_and_keeps_the_scene() {
    let mut user = with_green_shader();
    let scene = user.app.lab.scene.clone();
    lose_context(&mut user);
    assert!(!is_green(&user));
    assert_eq!(user.app.lab.scene, scene);
    user.tap("Run it");
    assert!(is_green(&user));
}

#[test]
fn undo_does_not_run_a_shader_that_may_have_lost_the_context() {
    let mut user = with_green_shader();
    user.drag(user.middle(), user.middle() + egui::vec2(40.0, 0.0));
    lose_context(&mut user);
    user.app.lab.undo();
    user.settle();
    assert!(!is_green(&user) && user.find("Run it").is_some());
}
