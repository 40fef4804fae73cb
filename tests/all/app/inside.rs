//! The values on each line of the editor, painting with one, undefined results, and half floats.

use super::driver::Driver;
use crate::support::{self, gap};
use egui::{vec2, Key, Pos2};
use glam::Vec3;
use lightlab::app::Event;
use lightlab::color::to_bytes;
use lightlab::glsl::Stage::Fragment;
use lightlab::reference::custom::UNDEFINED_COLORS;
use std::rc::Rc;

const HEAD: &str = "precision mediump float; uniform vec3 uLightLocation; varying vec3 vNormal, vPosition;";
const LAMBERT: &str = "void main() {
vec3 n = normalize(vNormal);
vec3 away = vPosition - uLightLocation;
float lit = dot(n, normalize(-away));
if (n.x > 0.0)
lit = 0.0;
gl_FragColor = vec4(lit);
}";
const LOOP: &str = "float twice(float x) {
return 2.0 * x;
}
void main() {
float sum = twice(0.0625);
for (int i = 0; i < 3; i++) {
if (i == 1)
continue;
sum += twice(0.125 * float(i));
}
gl_FragColor = vec4(sum);
}";

/// With `code` from line 2 of the fragment shader, on a coarse ball and a narrow stage.
fn editing(code: &str) -> Driver {
    let mut user = Driver::new(Rc::default(), support::gl(), 740, 800);
    user.send(Event::Link("#lesson=combined&object.segments=24".into()));
    user.type_text("e");
    user.tap("Fragment");
    retype(&mut user, code);
    user
}

fn retype(user: &mut Driver, code: &str) {
    user.send(Event::ShaderText(format!("{HEAD}\n{code}\n")));
}

fn left(user: &Driver) -> Pos2 {
    user.middle() + vec2(-40.0, -20.0)
}

fn probing(code: &str) -> Driver {
    let mut user = editing(code);
    user.tap_at(left(&user));
    user
}

fn tap_code(user: &mut Driver, line: usize, column: usize) {
    user.send(Event::ShaderCaret { line, column, is_tap: true });
}

fn note(user: &Driver, line: usize) -> String {
    user.text_after(&format!("Line {line}: "))
}

fn numbers(text: &str) -> Vec<f32> {
    text.replace('−', "-").split([' ', '(', ')', ',']).filter_map(|word| word.parse().ok()).collect()
}

fn dimmed(user: &Driver) -> Vec<usize> {
    user.app.lab.inside.as_ref().unwrap().listings[Fragment as usize].dimmed.clone()
}

#[test]
fn each_line_has_its_value_and_meaning_and_follows_the_lamp_and_the_code() {
    let mut user = probing(LAMBERT);
    let assert_true = |user: &Driver, sign: f32| {
        let reading = &user.app.lab.probe.as_ref().unwrap().reading;
        assert!(Vec3::from_slice(&numbers(&note(user, 3))).abs_diff_eq(reading.shaded.normal, 0.006));
        assert!((numbers(&note(user, 5))[0] - sign * reading.beams[0].n_dot_l).abs() < 0.001);
    };
    assert_true(&user, 1.0);
    let far =
        user.app.lab.scene.lights[0].position.distance(user.app.lab.probe.as_ref().unwrap().reading.position);
    assert!(note(&user, 3).ends_with("N, world space") && note(&user, 5).ends_with("= N·L"));
    assert!(note(&user, 4).contains("−L, world space, but"), "{}", note(&user, 4));
    assert!((numbers(&note(&user, 4))[3] - far).abs() < 0.06);
    assert_eq!((note(&user, 6), dimmed(&user)), ("false".into(), vec![7]));
    assert!(user.find("Vector: n").is_some() && user.find("Vector: away").is_some());

    user.app.lab.scene.lights[0].position = Vec3::new(2.0, 1.0, 1.0);
    user.settle();
    assert_true(&user, 1.0);
    retype(&mut user, &LAMBERT.replace("-away", "away"));
    assert_true(&user, -1.0);
    assert!(note(&user, 5).ends_with("−N·L"));
    retype(&mut user, &format!("oops\n{LAMBERT}"));
    assert_eq!(note(&user, 3), "", "the last good shader's values belong to other lines");
    retype(&mut user, LAMBERT);
    user.tap_at(user.middle() + vec2(40.0, 0.0));
    assert_eq!((note(&user, 6), note(&user, 7), dimmed(&user)), ("true".into(), "0".into(), vec![]));
    user.tap_at(user.middle() + vec2(0.0, 250.0));
    assert_eq!(note(&user, 3), "");
}

#[test]
fn loops_and_calls_are_stepped_through() {
    let mut user = probing(LOOP);
    let notes = |user: &Driver| [2, 3, 7, 10].map(|line| note(user, line));
    assert_eq!(notes(&user), ["call 1 of 3;  x: 0.062", "0.125", "pass 1 of 3;  i: 0", "0.125"]);
    assert_eq!(dimmed(&user), [9]);
    tap_code(&mut user, 10, 40);
    user.tap("Step on");
    assert_eq!(
        (&note(&user, 7)[..], &note(&user, 10)[..], dimmed(&user)),
        ("pass 2 of 3;  i: 1", "", vec![10])
    );
    user.tap("Step on");
    let last = ["call 3 of 3;  x: 0.250", "0.500", "pass 3 of 3;  i: 2", "0.625"];
    assert_eq!(notes(&user), last);
    tap_code(&mut user, 3, 40);
    assert_eq!(user.text_after("Inside: "), "Line 3, call 3 of 3, from line 10: 0.500");
    user.tap("Step back");
    assert_eq!(notes(&user), ["call 2 of 3;  x: 0", "0", "pass 1 of 3;  i: 0", "0.125"]);
}

#[test]
fn the_built_in_vertex_stage_has_values_at_each_corner() {
    let mut user = Driver::phone();
    user.send(Event::Link("#lesson=combined&object.segments=8".into()));
    user.tap_at(left(&user));
    user.type_text("e");
    user.tap("Vertex");
    let corners = user.app.lab.probe.as_ref().unwrap().reading.corners.unwrap();
    for (number, corner) in (1..).zip(corners) {
        user.tap(&format!("Corner {number}"));
        let lines = &user.app.lab.inside.as_ref().unwrap().listings[0].lines;
        let mut values = lines.iter().flat_map(|line| &line.values);
        let position = values.find(|value| value.name.as_deref() == Some("aPosition")).unwrap();
        assert!(Vec3::from_slice(&position.numbers).abs_diff_eq(corner.position, 1e-5));
    }
    assert!(!user.app.lab.scene.has_custom_shader());
}

#[test]
fn a_tapped_variable_paints_the_object_until_the_code_changes() {
    let mut user = editing(LAMBERT);
    let aside = user.middle() + vec2(30.0, 70.0);
    user.tap_at(aside);
    let normal = user.app.lab.probe.as_ref().unwrap().reading.shaded.normal;
    user.tap_at(left(&user));
    assert_eq!(user.color_at(aside), [0, 0, 0, 255]);
    // Its declaration, a use, and a use at the caret's other side.
    for (line, column) in [(3, 6), (5, 17), (5, 18)] {
        tap_code(&mut user, line, column);
        assert_eq!(user.text_after("Painted: "), "n from −1 to 1");
        assert!(gap(user.color_at(aside), to_bytes(0.5 + 0.5 * normal)) <= 2);
        user.tap("Paint");
        assert_eq!(user.color_at(aside), [0, 0, 0, 255]);
    }
    tap_code(&mut user, 4, 60);
    assert_eq!(user.text_after("Painted: "), "");
    user.tap("Paint");
    assert!(user.text_after("Painted: ").starts_with("away"));
    retype(&mut user, &format!("{LAMBERT} "));
    assert_eq!((&user.text_after("Painted: ")[..], user.color_at(aside)), ("", [0, 0, 0, 255]));
}

#[test]
fn a_painted_value_is_that_of_the_pass_on_show() {
    let mut user = probing(LOOP);
    let aside = user.middle() + vec2(30.0, 70.0);
    tap_code(&mut user, 10, 2);
    assert_eq!(user.color_at(aside), to_bytes(Vec3::splat(0.125)));
    user.tap("Step back");
    assert_eq!(user.color_at(aside), to_bytes(Vec3::splat(0.625)));
}

#[test]
fn an_undefined_result_is_marked_at_its_line_and_on_its_pixels() {
    let mut user = editing("void main() {\ngl_FragColor = vec4(pow(vPosition.x, 1.5));\n}");
    let is_striped = |user: &Driver, across: f32| {
        let row = (0..8).map(|step| user.color_at(user.middle() + vec2(across + step as f32, 60.0)));
        row.filter(|&color| gap(color, UNDEFINED_COLORS[0]) < 8).count() >= 3
    };
    assert!(user.text_after("Inside: ").starts_with("Line 3: “pow(vPosition.x, 1.5)” raises a negative"));
    assert_eq!((is_striped(&user, -30.0), is_striped(&user, 30.0)), (true, false));
    user.tap("Show");
    assert_eq!(note(&user, 3), "undefined: it raises a negative number to a power");
    retype(&mut user, "void main() {\ngl_FragColor = vec4(pow(abs(vPosition.x), 1.5));\n}");
    assert!(!is_striped(&user, -30.0) && !user.text_after("Inside: ").contains("undefined"));
}

/// Half floats from 2048 on are two apart.
const LARGE: &str = "void main() {
float big = 2048.0 + 0.25 * abs(vPosition.x) + 0.5;
float rest = big - 2048.0;
gl_FragColor = vec4(rest);
}";

#[test]
fn as_a_phone_shows_half_floats_beside_full_precision_and_names_the_line() {
    let mut user = editing(LARGE);
    user.tap("As a phone");
    assert!(
        user.text_after("Inside: ").starts_with("The two part at line 4"),
        "{}",
        user.text_after("Inside: ")
    );
    let grip = user.find("Half floats divider").unwrap().center();
    user.drag(grip, Pos2::new(user.middle().x, grip.y));
    let red = |user: &Driver, across| user.color_at(user.middle() + vec2(across, 60.0))[0];
    assert!(red(&user, -20.0) >= 128 && red(&user, 20.0) == 0);
    user.tap("Show");
    assert_eq!(note(&user, 4), "0");
    retype(
        &mut user,
        &LARGE.replace("float big", "highp float big = 2048.0;\nbig").replace("= 2048.0 +", "+="),
    );
    assert_eq!(user.text_after("Inside: "), "On a phone this view looks the same.");
}

#[test]
fn a_gpu_without_half_floats_says_so_and_the_cpu_shows_them() {
    let mut user = Driver::phone();
    let shader = format!("shader.fragment={HEAD}\n{LARGE}");
    user.app
        .lab
        .replace_scene(support::scene("combined", &["object.segments=24", "precision=mediump", &shader]));
    user.settle();
    assert!(user.app.lab.has_half_floats == Some(true) && !user.app.lab.ignores_precision());
    user.app.lab.has_half_floats = Some(false);
    user.tap("See it");
    assert!(user.text_after("Inside: ").starts_with("The two part at line 4"));
}

#[test]
fn a_picture_takes_several_frames_and_closing_the_editor_ends_it() {
    let mut user = probing("void main() {\nvec3 c = vNormal;\nfor (int i = 0; i < 60; i++) c = sin(c.yzx);\ngl_FragColor = c.xyzz;\n}");
    user.app.event(Event::ShaderCaret { line: 5, column: 16, is_tap: true });
    assert!(user.frame() && user.text_after("Painted: ").is_empty());
    user.press(Key::Escape);
    assert!(user.app.lab.inside.is_none() && !user.frame());
}

#[test]
fn a_surface_that_the_vertex_shader_has_moved_has_values_where_it_shows() {
    let mut user = editing("void main() {\ngl_FragColor = vec4(vPosition.y);\n}");
    user.tap("Vertex");
    let vertex = "attribute vec3 aPosition; uniform mat4 uMVPMatrix; varying vec3 vNormal, vPosition;
        void main() { vNormal = vPosition = aPosition; gl_Position = uMVPMatrix * vec4(aPosition + vec3(0.0, -1.5, 0.0), 1.0); }";
    user.send(Event::ShaderText(vertex.into()));
    user.tap("Fragment");
    user.tap_at(user.middle() + vec2(0.0, 230.0));
    assert!(user.app.lab.probe.is_none() && numbers(&note(&user, 3)).len() == 4);
    user.tap_at(user.middle() + vec2(0.0, -60.0));
    assert!(user.text_after("Inside: ").starts_with("Your shader draws nothing at that point"));
}

#[test]
fn on_a_small_screen_the_controls_keep_their_room_beside_a_long_review() {
    let mut user = probing("void main() {\ngl_FragColor = vec4(pow(vPosition.x, 1.5));\n}");
    user.tap("Vertex");
    for (width, height) in [(320, 568), (390, 844), (844, 390)] {
        user.resize(width, height, 1.0);
        user.settle();
        let rects = ["Code", "Corner 1", "Corner 3", "As a phone", "Edit", "Show"]
            .map(|label| user.find(label).unwrap_or_else(|| panic!("no {label} at {width}×{height}")));
        for (at, rect) in rects.iter().enumerate() {
            assert!(
                rect.size().min_elem() >= 44.0 && rect.max.x <= width as f32 && rect.max.y <= height as f32
            );
            assert!(!rects[..at].iter().any(|other| other.intersects(*rect)), "{at} at {width}×{height}");
        }
    }
}
