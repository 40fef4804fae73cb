//! A lecturer's lesson and exercise, as the students get them.

use crate::exercises::{grader, task_of};
use crate::marking::{FRAGMENT, TASK, VERTEX};
use crate::saving::{open_file, open_link};
use crate::support::{folder_with, lightlab, run, scene};
use lightlab::assets::Assets;
use lightlab::judge::grading::{Outcome, Part, Task, TaskError};
use lightlab::judge::handout::{for_students, HandoutError};
use lightlab::scene::{Scene, Source};

/// With the two cosines left to the student.
pub fn marked() -> String {
    let open =
        FRAGMENT.replace("    float lambert", "    // YOUR TURN: Lambert and Blinn.\n    float lambert");
    open.replace("    color =", "    // END\n    color =")
}

fn with_fragment(scene: &Scene, text: &str) -> Scene {
    let mut scene = scene.clone();
    (scene.shader.vertex, scene.shader.fragment) =
        (Source::inline(VERTEX.into()), Source::inline(text.into()));
    scene
}

fn handed_out(fragment: &str) -> lightlab::Result<Scene> {
    let task = open_file("task.toml", TASK.as_bytes()).unwrap();
    for_students(&with_fragment(&task, fragment), &mut Assets::default())
}

#[test]
fn the_students_copy_has_no_answer_and_still_judges_one() {
    let link = handed_out(&marked()).unwrap().to_link();
    assert!(link.len() < 16_000, "{}", link.len());
    let mut given = open_link(&link).unwrap();
    let toml = given.to_toml();
    assert!(
        toml.contains("float lambert = 0.0;") && toml.contains("Lambert and Blinn") && !toml.contains("dot(")
    );

    // What the student does to the scene is no part of the task.
    given.lights[0].position.x = 5.0;
    let task = task_of(&given);
    let grade = |text: &str| grader(&task, &with_fragment(&given, text)).finish().unwrap();
    assert!(!grader(&task, &given).finish().unwrap().is_right());
    assert!(grade(FRAGMENT).is_right() && grade(&FRAGMENT.replace("lambert > 0.0", "true")).is_right());
    for (from, to, part) in [
        ("max(dot(n, l), 0.0)", "dot(n, l)", Part::Diffuse),
        ("normalize(l + v)", "l + v", Part::Highlight),
        ("0.0), shininess)", "0.0), 20.0)", Part::Highlight),
        ("lightPos - point", "vec3(-2.0, 1.5, 3.0) - point", Part::Diffuse),
    ] {
        let grade = grade(&FRAGMENT.replace(from, to));
        let first_wrong = grade.parts.iter().find(|(_, outcome)| *outcome != Outcome::Right);
        assert!(matches!(first_wrong, Some((it, Outcome::Wrong(..))) if *it == part), "{to}: {grade:?}");
    }
}

#[test]
fn a_function_a_return_and_an_output_each_get_a_stub() {
    let function =
        "float cosine(vec3 a, vec3 b) {\n    float secret = dot(a, b);\n    return max(secret, 0.0);\n}\n";
    let with = |function: &str| {
        FRAGMENT
            .replace("void main", &format!("{function}void main"))
            .replace("max(dot(n, l), 0.0)", "cosine(n, l)")
    };
    let body =
        function.replace("    float secret", "// YOUR TURN\n    float secret").replace('}', "// END\n}");
    let output = with(function)
        .replace("    color =", "// YOUR TURN\n    color =")
        .replace("1.0);\n}", "1.0);\n// END\n}");
    for (text, stub, gone) in [
        (
            with(&format!("// YOUR TURN\n{function}// END\n")),
            "float cosine(vec3 a, vec3 b) {\n    return 0.0;\n}",
            "secret",
        ),
        (with(&body), "return 0.0;", "secret"),
        (output, "color = vec4(0.0);", "lambert * lightDiffuse"),
    ] {
        let starter = String::from(handed_out(&text).unwrap().shader.fragment);
        assert!(starter.contains(stub) && !starter.contains(gone), "{starter}");
    }
}

#[test]
fn marks_that_would_leak_the_answer_or_leave_nothing_to_do_are_refused() {
    let refusal = |text: String| handed_out(&text).unwrap_err();
    assert!(matches!(refusal(marked().replace("// END", "")).kind(), Some(HandoutError::NoEnd)));
    assert!(matches!(refusal(marked().replace("YOUR TURN", "Your go")).kind(), Some(HandoutError::NoStart)));
    let idle = FRAGMENT.replace("    color =", "// YOUR TURN\nfloat idle = 1.0;\n// END\n    color =");
    assert!(matches!(refusal(idle).kind(), Some(HandoutError::NothingToSolve)));
    let astride = FRAGMENT.replace("max(dot(n, l), 0.0)", "\n// YOUR TURN\nmax(dot(n, l), 0.0)\n// END\n");
    assert!(matches!(refusal(astride).kind(), Some(HandoutError::StarterBroken)));

    let mut damaged = handed_out(&marked()).unwrap();
    damaged.guide.samples.truncate(200);
    let error = Task::of(&damaged, &mut Assets::default()).err().unwrap();
    assert!(matches!(error.kind(), Some(TaskError::DamagedSamples)));
}

#[test]
fn neither_marks_in_another_case_nor_an_old_try_let_the_answer_out() {
    let text = marked()
        .replace("    vec3 v =", "    // Your turn: V\n    vec3 v =")
        .replace("    // YOUR TURN", "    // End\n    // YOUR TURN")
        .replace(
            "Blinn.\n",
            "Blinn.\n    // Mind the back (see the notes).\n    // max(dot(l, n), 0.0)\n    // An old try.\n",
        );
    let given = handed_out(&text).unwrap().to_toml();
    assert!(given.contains("Mind the back") && !given.contains("viewPos - point"), "{given}");
    assert!(!given.contains("dot(") && !given.contains("old try"), "{given}");
    let ends_early = marked().replace("    float gloss", "    // end\n    float gloss");
    assert!(matches!(handed_out(&ends_early).unwrap_err().kind(), Some(HandoutError::NoStart)));
    assert!(!handed_out(&format!("{FRAGMENT}// end\n")).unwrap().is_exercise());
}

#[test]
fn a_handout_that_would_lose_its_shader_is_refused() {
    let task = "[shader]\nvertex = '../a.vert'\nfragment = '../a.frag'";
    let folder = folder_with(&[("sub/task.toml", task), ("a.vert", VERTEX), ("a.frag", &marked())]);
    let outcome = run(lightlab().current_dir(&folder).args(["handout", "sub/task.toml", "-o", "given.toml"]));
    assert!(outcome.status == 2 && outcome.stderr.contains("outside the scene's folder"), "{outcome:?}");
    assert!(!folder.path().join("given.toml").exists());
}

#[test]
fn any_words_come_back_from_a_link_and_a_file() {
    for words in [
        "{}",
        "2026",
        "\"quoted\"",
        "a=b&c#d%41 <b>é光</b>",
        "line\n\n[table]\n\"\"\" and more than forty bytes of it",
    ] {
        let mut lesson = scene("specular", &["guide.controls=shininess,place"]);
        (lesson.guide.title, lesson.guide.text) = (words.into(), words.into());
        assert_eq!(open_link(&lesson.to_link()).unwrap(), lesson);
        assert_eq!(open_file("a.toml", lesson.to_toml().as_bytes()).unwrap(), lesson);
    }
    assert!(Scene::default().with(&[&format!("guide.title={}", "x".repeat(101))]).is_err());
}

#[test]
fn an_exercise_with_a_model_travels_in_a_zip_and_a_hand_in_is_marked_against_either_copy() {
    let task =
        format!("{TASK}object.model = \"roof.obj\"\n[shader]\nvertex = \"a.vert\"\nfragment = \"a.frag\"");
    let roof = "v -1 -1 0\nv 0 -1 1\nv 1 -1 0\nv 0 1 0\nf 1 2 4\nf 2 3 4\n";
    let folder = folder_with(&[
        ("task.toml", &*task),
        ("a.vert", VERTEX),
        ("a.frag", &marked()),
        ("roof.obj", roof),
        ("class/.keep", ""),
    ]);
    let command = |arguments: &str| run(lightlab().current_dir(&folder).args(arguments.split(' ')));
    assert_eq!(command("handout task.toml").status, 2, "a link has no model");
    assert_eq!(command("handout task.toml -o class/untouched.zip").status, 0);

    let zip = std::fs::read(folder.path().join("class/untouched.zip")).unwrap();
    let names =
        Vec::from_iter(lightlab::import::members(zip.clone().into()).unwrap().into_iter().map(|it| it.path));
    assert_eq!(names, ["scene.toml", "roof.obj"]);
    let mut solved = with_fragment(&open_file("a.zip", &zip).unwrap(), FRAGMENT);
    solved.object.model = Source::None;
    let error = Task::of(&solved, &mut Assets::default()).err().unwrap();
    assert!(matches!(error.kind(), Some(TaskError::OtherFiles)));

    std::fs::write(folder.path().join("class/solved.toml"), solved.to_toml()).unwrap();
    std::fs::write(folder.path().join("given.zip"), zip).unwrap();
    for task in ["task.toml", "given.zip"] {
        let table = command(&format!("mark {task} class")).stdout;
        let rows = Vec::from_iter(
            table.lines().skip(1).take(2).map(|row| Vec::from_iter(row.split_whitespace().take(2))),
        );
        assert_eq!(rows, [["solved", "correct"], ["untouched", "wrong"]], "{table}");
    }
}
