//! Pasting another program's shaders into the editor: its faults, its inputs and its translation.

use super::driver::Driver;
use super::editing::{is_green, with_green_shader, GREEN};
use lightlab::app::editor_box::{runs, Marks, Place, Underline, FAINT};
use lightlab::app::Event;
use lightlab::glsl::{self, Stage};
use lightlab::scene::Setting;

const VERTEX: &str = "#version 330
in vec3 point; in vec3 facing; uniform mat4 model, view, lens; out vec3 place; out vec3 turned;
void main() {
    place = vec3(model * vec4(point, 1));
    turned = mat3(model) * facing;
    gl_Position = lens * view * vec4(place, 1);
}
";
const FRAGMENT: &str = "#version 330
in vec3 place; in vec3 turned; uniform vec3 lampAt; uniform float veil = 0.0; uniform bool wiped = false;
out vec4 shown;
void main() {
    float lit = max(dot(normalize(turned), normalize(lampAt - place)), 0);
    shown = wiped ? vec4(0, 1, 0, 1) : vec4(mix(vec3(0, 0, lit), vec3(1, 0, 0), veil), 1);
}
";

fn with_pair(user: Driver) -> Driver {
    with_texts(user, [VERTEX, FRAGMENT])
}

pub fn with_texts(mut user: Driver, [vertex, fragment]: [&str; 2]) -> Driver {
    user.type_text("e");
    for (tab, text) in [("Vertex", vertex), ("Fragment", fragment)] {
        user.tap(tab);
        user.send(Event::ShaderText(text.into()));
    }
    assert_eq!(user.app.lab.fault, None);
    user
}

fn labels(user: &Driver, start: &str) -> Vec<(String, egui::Rect)> {
    user.app.controls().into_iter().filter(|(label, _)| label.starts_with(start)).collect()
}

pub fn texts(user: &Driver) -> [String; 2] {
    let shader = user.app.lab.scene.shader.clone();
    [shader.vertex.into(), shader.fragment.into()]
}

#[test]
fn every_fault_is_listed_and_go_to_puts_the_caret_after_it() {
    let mut user = with_green_shader();
    user.send(Event::ShaderText("void main() {\n    /* é */ one + 1.0;\n    two + 1.0;\n}\n".into()));
    let listed = Vec::from_iter(labels(&user, "Status: ").into_iter().map(|(label, _)| label));
    let said = |place, name| format!("Status: Fragment shader, {place}: `{name}` is not declared.");
    assert_eq!(listed, [said("line 2, column 13", "one"), said("line 3, column 5", "two")]);
    for index in [1, 0] {
        user.tap_at(labels(&user, "Go to")[index].1.center());
        user.type_text("X");
    }
    assert_eq!(texts(&user)[1], "void main() {\n    /* é */ oneX + 1.0;\n    twoX + 1.0;\n}\n");
}

#[test]
fn half_a_pair_asks_for_the_other_and_selects_the_old_text() {
    let mut user = Driver::desktop();
    user.type_text("e");
    user.tap("Vertex");
    user.send(Event::ShaderText(VERTEX.into()));
    assert_eq!(user.text_after("Status: "), "Now paste the other shader");
    assert!(user.find("Go to").is_none(), "the old stage's varyings are no errors to mend");
    user.tap("Open");
    user.send(Event::Ui(egui::Event::Paste(FRAGMENT.into())));
    assert_eq!((texts(&user), &user.app.lab.fault), ([VERTEX, FRAGMENT].map(String::from), &None));
}

#[test]
fn a_stage_under_the_wrong_tab_is_moved_and_what_it_replaced_comes_back() {
    let mut user = Driver::desktop();
    user.type_text("e");
    user.tap("Fragment");
    user.send(Event::ShaderText(FRAGMENT.into()));
    user.send(Event::ShaderText(VERTEX.into()));
    assert_eq!(user.text_after("Status: "), "This is a vertex shader");
    user.tap("Move");
    assert_eq!((texts(&user), &user.app.lab.fault), ([VERTEX, FRAGMENT].map(String::from), &None));
}

#[test]
fn the_copy_is_es_100_and_never_that_of_an_earlier_shader() {
    let mut user = with_pair(Driver::desktop());
    user.tap("Copy as GLSL ES 1.00");
    let copied = user.host.clipboard.take();
    let version = glsl::read(&copied, Stage::Fragment).unwrap().version.unwrap();
    assert!(
        version.number == 100 && copied.contains("gl_FragColor") && copied.contains("lampAt"),
        "{copied}"
    );
    user.send(Event::ShaderText("oops".into()));
    user.tap("Copy as GLSL ES 1.00");
    assert!(
        user.host.clipboard.take().is_empty()
            && user.text_after("Message: ").starts_with("Nothing was copied")
    );
}

#[test]
fn an_input_is_named_corrected_and_set_back() {
    let mut user = with_pair(Driver::desktop());
    user.tap("Inputs");
    user.tap("lampAt: Lamp 1's position, in world space");
    user.tap("The camera's position, in world space");
    assert!(user.color_at(user.middle())[2] > 250, "a lamp at the eye lights the middle fully");
    user.tap("Space: Eye");
    assert_eq!(user.app.lab.scene.shader.inputs["lampAt"], Setting::Meaning("camera-position-eye".into()));
    user.tap("Back");
    user.tap("lampAt: The camera's position, in eye space (your choice)");
    user.tap("As inferred: lamp 1's position, in world space");
    assert!(user.app.lab.scene.shader.inputs.is_empty());
}

#[test]
fn other_uniforms_get_a_slider_or_a_switch() {
    let mut user = with_pair(Driver::desktop());
    user.tap("Inputs");
    let slider = user.reach("Value slider");
    user.tap_at(slider.right_center() - egui::vec2(2.0, 0.0));
    assert_eq!(user.color_at(user.middle()), [255, 0, 0, 255]);
    user.tap("On");
    assert!(is_green(&user));
    let set = Vec::from_iter(user.app.lab.scene.shader.inputs.values().cloned());
    assert_eq!(set, [Setting::Number(1.0), Setting::Switch(true)]);
    user.tap("Fragment");
    user.send(Event::ShaderText(GREEN.into()));
    user.tap("Inputs");
    user.tap("Forget them");
    assert!(user.app.lab.scene.shader.inputs.is_empty());
}

#[test]
fn a_phone_on_its_side_keeps_the_editors_buttons() {
    let mut user = Driver::phone();
    user.resize(740, 340, 1.0);
    user.type_text("2e");
    user.tap("Exercise");
    for label in ["Restore", "Copy as GLSL ES 1.00", "Inputs", "Code"] {
        assert!(user.find(label).is_some(), "{label}");
    }
}

#[test]
fn the_editor_opens_on_the_side_that_has_the_fault() {
    let mut user = Driver::desktop();
    let sides = [format!("shader.fragment=oops {GREEN}"), format!("compare.shader.fragment={GREEN}")];
    user.app.lab.replace_scene(crate::support::scene("combined", &[&sides[0], &sides[1]]));
    user.type_text("e");
    assert!(user.text_after("Status: ").starts_with("Left side: Fragment shader, line 1"));
    user.send(Event::ShaderText(GREEN.replace("0.0, 0.0)", "0.0, 1.0)")));
    assert!(user.app.lab.fault.is_none() && user.text_after("Status: ").starts_with("Left side"));
}

#[test]
fn the_editor_waits_at_rest_until_the_tools_have_loaded() {
    let mut user = Driver::desktop();
    user.host.lacks_tools.set(true);
    user.type_text("e");
    assert!(user.find("Fragment").is_none() && user.find("Done").is_some() && !user.frame());
    user.host.lacks_tools.set(false);
    user.settle();
    user.tap("Fragment");
    user.send(Event::ShaderText(GREEN.into()));
    assert!(is_green(&user));
}

#[test]
fn marks_fall_on_whole_characters_within_their_line() {
    let text = "é = 1\r\nab·cd\r\nlast";
    let places =
        [(1, 6, 0), (2, 3, 99), (9, 1, 1)].map(|(line, column, length)| Place { line, column, length });
    let underlines =
        places.map(|place| Underline { place, ink: egui::Color32::RED, tints_line: false }).to_vec();
    let all = runs(text, &Marks { underlines, dimmed: vec![3], ..Marks::default() });
    assert_eq!(all.last().map(|run| (&text[run.range.clone()], run.ink)), Some(("last", FAINT)));
    assert_eq!(String::from_iter(all.iter().map(|run| &text[run.range.clone()])), text);
    assert_eq!(
        Vec::from_iter(all.iter().filter(|run| run.underline.is_some()).map(|run| &text[run.range.clone()])),
        ["1", "·cd"]
    );
}
