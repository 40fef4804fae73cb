//! A shader from a link, or one that may have lost the context, waits for Run it.

use super::driver::Driver;
use super::editing::{is_green, with_green_shader, GREEN};
use crate::support;
use lightlab::app::Event;

const OWN_VERTEX: &[u8] = b"attribute vec3 aPosition; uniform mat4 uMVPMatrix;
    void main() { gl_Position = uMVPMatrix * vec4(aPosition, 1.0); }";

/// Someone who has followed a link to the green shader.
fn reader_of(settings: &[&str]) -> Driver {
    let scene = support::scene("combined", &[&format!("shader.fragment={GREEN}")]).with(settings).unwrap();
    let mut reader = Driver::desktop();
    reader.send(Event::Link(scene.to_link()));
    reader
}

fn lose_context(user: &mut Driver) {
    user.send(Event::ContextLost);
    user.app.attach(user.gl.clone());
    user.settle();
}

#[test]
fn a_links_shader_runs_only_once_the_user_agrees() {
    let mut author = with_green_shader();
    author.tap("Share");
    author.tap("Copy link");
    let mut reader = Driver::phone();
    reader.send(Event::Link(author.host.clipboard.take()));
    assert_eq!(*reader.app.lab.scene, *author.app.lab.scene);
    reader.tap("Reset");
    assert!(!is_green(&reader) && !reader.app.lab.stage.left.has_custom_shader());
    reader.tap("Run it");
    assert!(is_green(&reader));
}

#[test]
fn a_lost_context_sets_the_shader_aside_and_keeps_the_scene() {
    let mut user = with_green_shader();
    let scene = user.app.lab.scene.clone();
    lose_context(&mut user);
    assert!(!is_green(&user));
    assert_eq!(*user.app.lab.scene, *scene);
    user.tap("Run it");
    assert!(is_green(&user));
}

#[test]
fn no_way_back_to_a_links_shader_runs_it_unasked() {
    let detours: [fn(&mut Driver); 3] = [
        |reader| {
            reader.type_text("1");
            reader.app.lab.undo();
        },
        |reader| ["Shader", "Restore", "Reset"].into_iter().for_each(|label| reader.tap(label)),
        |reader| reader.drop_files(&[("s.toml", b"object.model = 'absent.obj'")]),
    ];
    for detour in detours {
        let mut reader = reader_of(&[]);
        detour(&mut reader);
        reader.type_text("+");
        assert!(reader.app.lab.scene.shader.is_custom() && !is_green(&reader));
    }
}

#[test]
fn opening_ones_own_vertex_shader_does_not_run_a_links_fragment_shader() {
    let mut reader = reader_of(&[]);
    reader.drop_files(&[("own.vert", OWN_VERTEX)]);
    assert!(!is_green(&reader));
    reader.type_text("+");
    reader.tap("Run it");
    assert!(is_green(&reader));
}

#[test]
fn a_links_shader_can_be_edited_and_kept_without_running() {
    let mut reader = reader_of(&[]);
    reader.tap("Read it");
    reader.send(Event::ShaderText(format!("{GREEN}// Read.\n")));
    assert!(!is_green(&reader) && reader.find("Run it").is_some());

    let mut later = Driver::new(reader.host.clone(), support::gl(), 1280, 800);
    ["Shader", "Kept (1)", "Reopen"].into_iter().for_each(|label| later.tap(label));
    assert!(!is_green(&later));
    later.tap("Run it");
    assert!(is_green(&later));
}

#[test]
fn restoring_one_side_does_not_run_the_other_sides_shader() {
    let mut reader = reader_of(&["compare.shader.fragment=void main() { discard; }", "view.divider=0.9"]);
    reader.tap("Read it");
    reader.tap("Restore");
    assert!(!is_green(&reader));
    reader.tap("Run it");
    assert!(is_green(&reader));
}

#[test]
fn a_shader_written_in_place_of_a_links_runs_at_once() {
    let mut typist = reader_of(&[]);
    ["Read it", "Restore", "Fragment"].into_iter().for_each(|label| typist.tap(label));
    typist.send(Event::ShaderText(GREEN.into()));
    assert!(is_green(&typist));

    let mut dropper = reader_of(&["shader.vertex=void main() { gl_Position = vec4(0.0); }"]);
    dropper.drop_files(&[("own.vert", OWN_VERTEX), ("own.frag", GREEN.as_bytes())]);
    assert!(is_green(&dropper));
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
