//! The exercises: unsolved at the start, passed by every textbook's answer, and told which part is wrong.

use crate::saving::{open_file, open_link};
use crate::support::PLAIN;
use lightlab::assets::Assets;
use lightlab::judge::exercises;
use lightlab::judge::grading::{Change, Flaw, Grade, Grader, Outcome, Part, Submission, Task};
use lightlab::scene::{Exercise, Scene, Source};
use lightlab::shader::Dialect;
use std::sync::Arc;

const FADE: &str = " * smoothstep(0.0, 0.1, dot(N, L))";

pub fn grader(task: &Arc<Task>, scene: &Scene) -> Grader {
    Grader::new(task.clone(), Submission::of(&scene.shader, &mut Assets::default()).unwrap()).unwrap()
}

pub fn task_of(scene: &Scene) -> Arc<Task> {
    Arc::new(Task::of(scene, &mut Assets::default()).unwrap())
}

fn grade(scene: &Scene) -> Grade {
    grader(&task_of(scene), scene).finish().unwrap()
}

fn start(lesson: &str) -> Scene {
    exercises::for_lesson(lesson).unwrap().start(PLAIN).unwrap()
}

/// With the blanks filled in as a student would in the editor, and then some text replaced.
fn filled_in(mut scene: Scene, (from, to): (&str, &str)) -> Scene {
    let highlight = format!("return pow(max(dot(N, normalize(L + V)), 1e-9), uShininess){FADE};");
    let answers = [
        ("ambientTerm() {", "return uAmbient;"),
        ("diffuseTerm(vec3 N, vec3 L) {", "return max(dot(N, L), 0.0);"),
        ("specularTerm(vec3 N, vec3 L, vec3 V) {", &highlight),
    ];
    let mut text = String::from(scene.shader.vertex);
    for (blank, answer) in answers {
        text = text.replace(blank, &format!("{blank} {answer}"));
    }
    assert!(text.contains(from), "{from}");
    scene.shader.vertex = Source::inline(text.replace(from, to));
    scene
}

#[test]
fn each_classic_demo_starts_blank_and_can_be_solved() {
    assert!(exercises::for_lesson("springs").is_none());
    for lesson in ["ambient", "diffuse", "specular", "combined"] {
        assert!(grade(&start(lesson)).is_blank(), "{lesson}");
        let on_a_phone = Dialect { highp: false, smooth_edges: true };
        let solved = filled_in(exercises::for_lesson(lesson).unwrap().start(on_a_phone).unwrap(), ("", ""));
        assert!(grade(&solved).is_right(), "{lesson}: {:?}", grade(&solved));
    }
}

#[test]
fn every_textbook_form_of_the_highlight_is_right() {
    let task = task_of(&start("combined"));
    for cut in [" * step(0.0, dot(N, L))", " * (dot(N, L) > 0.0 ? 1.0 : 0.0)", " * max(dot(N, L), 0.0)", ""] {
        let grade = grader(&task, &filled_in(start("combined"), (FADE, cut))).finish().unwrap();
        assert!(grade.is_right(), "{cut}: {grade:?}");
    }
}

#[test]
fn the_verdict_names_the_part_that_is_wrong_and_no_other() {
    use {Flaw::*, Part::*};
    let task = task_of(&start("combined"));
    let slips = [
        (("return uAmbient;", "return vec3(0.15);"), Ambient, Constant, Change::LampStrength),
        (("return uAmbient;", "return 2.0 * uAmbient;"), Ambient, TooBright, Change::None),
        (("uDiffuse *", "vec3(0.8) *"), Diffuse, Constant, Change::LampStrength),
        (("return max(dot(N, L), 0.0);", "return dot(N, L);"), Diffuse, TakesLightAway, Change::None),
        (("return max(dot(N, L), 0.0);", ""), Diffuse, Missing, Change::None),
        (("1e-9), uShininess)", "1e-9), 50.0)"), Highlight, Constant, Change::Shininess),
        (("uSpecular *", "vec3(0.7) *"), Highlight, Constant, Change::LampStrength),
        (("normalize(L + V)", "(L + V) / 2.0"), Highlight, TooDark, Change::None),
        (
            ("max(dot(N, normalize(L + V)), 1e-9)", "dot(N, normalize(L + V))"),
            Highlight,
            Undefined,
            Change::None,
        ),
    ];
    for (slip, wrong, flaw, change) in slips {
        let grade = grader(&task, &filled_in(start("combined"), slip)).finish().unwrap();
        let outcome =
            |part| (part, if part == wrong { Outcome::Wrong(flaw, change) } else { Outcome::Right });
        assert_eq!(grade.parts, [Ambient, Diffuse, Highlight].map(outcome), "{slip:?}");
    }
}

#[test]
fn what_is_right_only_in_the_first_scene_fails_in_another() {
    let slips = [
        (("uLightLocation, position", "vec3(-2.0, 1.5, 3.0), position"), Change::LampPlace),
        (("uLightLocation, position", "uLightLocation, aPosition"), Change::Object),
        (("uNormalMatrix * aNormal", "aNormal"), Change::Object),
        (("max(dot(N, L), 0.0)", "dot(N, L)"), Change::None),
    ];
    for (slip, change) in slips {
        let grade = grade(&filled_in(start("diffuse"), slip));
        assert!(
            matches!(grade.parts[..], [(Part::Diffuse, Outcome::Wrong(_, it))] if it == change),
            "{grade:?}"
        );
    }
}

#[test]
fn phong_for_blinn_is_named_and_steps_give_the_same_grade() {
    let phong = filled_in(start("specular"), ("dot(N, normalize(L + V))", "dot(reflect(-L, N), V)"));
    let mut stepped = grader(&task_of(&phong), &phong);
    let steps = Vec::from_iter(std::iter::repeat_with(|| stepped.step().unwrap()).take(100));
    let grade = grade(&phong);
    assert_eq!((&steps[0], &steps[99]), (&None, &Some(grade.clone())));
    assert!(!grade.is_right() && grade.advice().contains("Phong's highlight"), "{grade:?}");
}

#[test]
fn a_directional_light_in_place_of_the_lamp_is_named() {
    let advice =
        grade(&filled_in(start("diffuse"), ("uLightLocation, position", "uLightLocation, uMMatrix[3].xyz")))
            .advice();
    assert!(advice.contains("It has a directional light"), "{advice}");
}

#[test]
fn a_released_exercise_is_known_by_its_comment_and_a_new_one_by_its_key() {
    let exercise = start("diffuse");
    let toml = exercise.to_toml().replace("exercise = \"lesson\"\n", "");
    assert_eq!(open_file("a.toml", toml.as_bytes()).unwrap(), exercise);
    assert_eq!(open_link(&exercise.to_link().replace("&guide.exercise=lesson", "")).unwrap(), exercise);

    let mut left = exercise.clone();
    left.guide.exercise = Exercise::None;
    let unmarked = filled_in(exercise, ("YOUR TURN", ""));
    for scene in [left, unmarked] {
        assert_eq!(open_link(&scene.to_link()).unwrap(), scene);
        assert_eq!(open_file("a.toml", scene.to_toml().as_bytes()).unwrap(), scene);
    }
}
