//! The shader editor, and never losing what was typed in it.

use super::driver::Driver;
use crate::support;
use lightlab::app::Event;
use lightlab::scene::Source;

pub const GREEN: &str =
    "precision mediump float;\nvoid main() {\n    gl_FragColor = vec4(0.0, 1.0, 0.0, 0.0);\n}\n";

pub fn with_green_shader() -> Driver {
    let mut user = Driver::desktop();
    user.tap("Shader");
    user.tap("Fragment");
    user.send(Event::ShaderText(GREEN.into()));
    assert!(is_green(&user));
    user
}

pub fn is_green(user: &Driver) -> bool {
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
fn an_exercise_is_judged_as_it_is_typed() {
    let mut user = Driver::desktop();
    user.type_text("2e");
    user.tap("Exercise");
    assert_eq!(user.text_after("Status: "), "Your turn");
    edit_vertex_shader(&mut user, "return 0.0;", "return max(dot(N, L), 0.0);");
    assert_eq!(user.text_after("Status: "), "Correct");
    user.drag(user.middle(), user.middle() + egui::vec2(60.0, 0.0));
    assert_eq!(user.text_after("Status: "), "Correct");

    edit_vertex_shader(&mut user, "YOUR TURN", "");
    edit_vertex_shader(&mut user, "uDiffuse *", "vec3(0.8) *");
    assert_eq!(user.text_after("Status: "), "Not right yet");
    user.tap("Restore");
    assert_eq!(user.app.lab.scene.guide, Default::default());
}

#[test]
fn a_fragment_shader_alone_gets_a_vertex_shader_that_fits_it() {
    let mut user = with_green_shader();
    let own_light = "precision mediump float; uniform vec3 uLightLocation; varying vec3 vNormal;
        void main() { gl_FragColor = vec4(0.0, step(0.0, dot(vNormal, uLightLocation)), 0.0, 1.0); }";
    user.send(Event::ShaderText(own_light.into()));
    assert!(user.app.lab.fault.is_none() && is_green(&user));
}

#[test]
fn a_mistake_is_mended_on_the_side_that_makes_it() {
    let mut user = Driver::desktop();
    user.tap("Common mistakes");
    user.tap("Shader");
    let side = user.app.lab.stage.right.as_ref().unwrap();
    let dialect = lightlab::shader::Dialect { highp: true, smooth_edges: true };
    let [_, wrong] = lightlab::shader::compose(&side.pieces[0].1, dialect, [None; 2], &[]);
    user.send(Event::ShaderText(wrong.clone()));
    assert!(user.text_after("Status: ").starts_with("Right side: "));
    let gated = "return highlight(N, L, V) * smoothstep(0.0, 0.1, dot(N, L));";
    user.send(Event::ShaderText(wrong.replace("return highlight(N, L, V);", gated)));
    assert!(user.app.lab.stage.side(true).shader[1].as_ref().is_some_and(|text| text.contains(gated)));
    assert!(!user.app.lab.stage.left.has_custom_shader());
}

#[test]
fn an_eye_space_pair_draws_what_the_built_in_one_does() {
    let vertex = "shader.vertex=uniform mat4 uMVMatrix, uVMatrix, uPMatrix; uniform vec3 uLightLocation;
        attribute vec3 aPosition, aNormal; varying float lit;
        void main() {
            vec4 p = uMVMatrix * vec4(aPosition, 1.0);
            vec3 toLight = (uVMatrix * vec4(uLightLocation, 1.0) - p).xyz;
            lit = 0.8 * max(dot((uMVMatrix * vec4(aNormal, 0.0)).xyz, normalize(toLight)), 0.0);
            gl_Position = uPMatrix * p;
        }";
    let fragment =
        "shader.fragment=precision highp float; varying float lit; void main() { gl_FragColor = vec4(lit); }";
    let ours = support::scene(
        "diffuse",
        &["material.pattern=plain", "camera.position=[1,2,2]", "object.rotation=[10,20,30]"],
    );
    let [ours, theirs] = [ours.clone(), ours.with(&[vertex, fragment]).unwrap()]
        .map(|scene| support::gpu(&lightlab::stage::Stage::of(&scene).unwrap(), &support::square(128)));
    assert!(support::pixels_off(&ours, &theirs, 1) <= 2);
}

#[test]
fn after_go_to_the_keys_go_to_the_end_of_the_fault() {
    let mut user = with_green_shader();
    user.send(Event::ShaderText(GREEN.replace("0.0, 0.0);\n}", "0.0, oops\n);}")));
    user.tap("Go to");
    user.type_text("1");
    assert_eq!(user.app.lab.scene.lesson, "combined");
    assert!(String::from(user.app.lab.scene.shader.fragment.clone()).contains("oops1\n"));
}

#[test]
fn page_down_moves_the_caret_a_page() {
    let mut user = with_green_shader();
    user.send(Event::ShaderText(format!("oops\n{}", "//\n".repeat(200))));
    user.tap("Go to");
    user.press(egui::Key::PageDown);
    user.type_text("here");
    let text = String::from(user.app.lab.scene.shader.fragment.clone());
    let line = text.lines().position(|line| line.contains("here")).unwrap();
    // The box is most of the window's 800 points, and a line is 18.
    assert!((25..45).contains(&line), "{line}");
}

#[test]
fn a_shader_on_the_left_spares_a_right_side_whose_built_in_code_is_the_difference() {
    for (link, follows) in [("#lesson=per-pixel", false), ("#compare.material.shininess=4", true)] {
        for is_dropped in [false, true] {
            let mut user = Driver::desktop();
            user.send(Event::Link(link.into()));
            let compared = user.app.lab.scene.compare.clone();
            user.tap("Shader");
            user.tap("Fragment");
            if is_dropped {
                user.drop_files(&[("green.frag", GREEN.as_bytes())]);
            } else {
                user.send(Event::ShaderText(GREEN.into()));
            }
            let is_green =
                |across| user.color_at(user.middle() + egui::vec2(across, 0.0)) == [0, 255, 0, 255];
            assert_eq!((is_green(-40.0), is_green(40.0)), (true, follows), "{link}");
            assert!(user.text_after("Status: ").starts_with("Left side"));
            user.tap("Restore");
            assert_eq!(user.app.lab.scene.compare, compared);
        }
    }
}
