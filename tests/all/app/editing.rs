//! The shader editor, and never losing what was typed in it.

use super::driver::Driver;
use crate::support;
use lightlab::app::Event;
use lightlab::scene::Source;

const GREEN: &str =
    "precision mediump float;\nvoid main() {\n    gl_FragColor = vec4(0.0, 1.0, 0.0, 0.0);\n}\n";

fn with_green_shader() -> Driver {
    let mut user = Driver::desktop();
    user.tap("Shader");
    user.tap("Fragment");
    user.send(Event::ShaderText(GREEN.into()));
    assert!(is_green(&user));
    user
}

fn is_green(user: &Driver) -> bool {
    user.color_at(user.middle()) == [0, 255, 0, 255]
}

fn edit_vertex_shader(user: &mut Driver, from: &str, to: &str) {
    let Source::Inline(text) = &user.app.lab.scene.shader.vertex else { panic!("the shader is not inline") };
    assert!(text.contains(from), "{text}");
    user.send(Event::ShaderText(text.replace(from, to)));
}

#[test]
fn an_error_shows_its_line_and_the_last_good_shader_keeps_drawing() {
    let mut user = with_green_shader();
    user.send(Event::ShaderText(GREEN.replace("0.0, 1.0", "0.0, oops")));
    assert!(
        user.text_after("Status: ").starts_with("Fragment shader, line 3"),
        "{}",
        user.text_after("Status: ")
    );
    user.drag(user.middle(), user.middle() + egui::vec2(40.0, 0.0));
    assert!(is_green(&user));
}

#[test]
fn keys_typed_into_the_code_are_no_shortcuts() {
    let mut user = Driver::desktop();
    user.tap("Shader");
    user.tap("Code");
    user.type_text("1r");
    assert_eq!(user.app.lab.scene.lesson, "combined");
    assert!(matches!(&user.app.lab.scene.shader.vertex, Source::Inline(text) if text.contains("1r")));
}

#[test]
fn reset_another_lesson_and_closing_all_keep_the_edited_shader() {
    for leave in ["Reset", "Restore", "1", "closing"] {
        let mut user = with_green_shader();
        match leave {
            "1" => user.type_text(leave),
            "closing" => {
                user = Driver::new(user.host.clone(), support::gl(), 1280, 800);
                user.tap("Shader");
            }
            button => user.tap(button),
        }
        assert!(!is_green(&user), "{leave}");
        assert!(leave == "closing" || user.text_after("Message: ").contains("Kept"), "{leave}");
        user.tap("Kept (1)");
        user.tap("Reopen");
        assert!(is_green(&user), "{leave}");
    }
}

#[test]
fn a_links_shader_runs_only_once_the_user_agrees() {
    let mut author = with_green_shader();
    author.tap("Share");
    author.tap("Copy link");
    let mut reader = Driver::phone();
    reader.send(Event::Link(author.host.clipboard.take()));
    assert_eq!(reader.app.lab.scene, author.app.lab.scene);
    reader.tap("Reset");
    assert!(!is_green(&reader) && !reader.app.lab.stage.left.has_custom_shader());
    reader.tap("Run it");
    assert!(is_green(&reader));
}

#[test]
fn a_lost_context_sets_the_shader_aside_and_keeps_the_scene() {
    let mut user = with_green_shader();
    let scene = user.app.lab.scene.clone();
    user.send(Event::ContextLost);
    user.app.attach(user.gl.clone());
    user.settle();
    assert!(!is_green(&user));
    assert_eq!(user.app.lab.scene, scene);
    user.tap("Run it");
    assert!(is_green(&user));
}

#[test]
fn an_exercise_is_judged_as_it_is_typed() {
    let mut user = Driver::desktop();
    user.type_text("2e");
    user.tap("Exercise");
    let unwritten = user.text_after("Status: ");
    edit_vertex_shader(&mut user, "return 0.0;", "return max(dot(N, L), 0.0);");
    let solved = user.text_after("Status: ");
    assert!(solved.starts_with("Correct") && !unwritten.starts_with("Correct"), "{unwritten} / {solved}");
    edit_vertex_shader(&mut user, "uNormalMatrix * aNormal", "(uMMatrix * vec4(aNormal, 0.0)).xyz");
    assert!(user.text_after("Status: ").contains("No normal matrix"), "{}", user.text_after("Status: "));
}
