//! `lightlab review`

use super::{edited, pair, Texts};
use crate::support::{folder_with, lightlab, run, Outcome};
use serde_json::{json, Value};
use std::fs::read_to_string;
use tempfile::TempDir;

fn folder([vertex, fragment]: &Texts) -> TempDir {
    folder_with(&[("a.vs", vertex), ("in/b.fs", fragment)])
}

fn command(folder: &TempDir, words: &str) -> Outcome {
    run(lightlab().current_dir(folder).arg("review").args(words.split_whitespace()))
}

fn as_json(outcome: &Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).unwrap()
}

fn faulty() -> Texts {
    edited(pair("phong"), "reflect(-l, n)", "reflect(l, n)").0
}

#[test]
fn a_fault_is_printed_as_a_compiler_would() {
    let Outcome { status, stdout, .. } = command(&folder(&faulty()), "in/b.fs a.vs");
    let lines = Vec::from_iter(stdout.lines());
    assert_eq!((status, lines[0]), (1, "Ambient, Lambert and Phong, per pixel, in world space."));
    assert!(
        lines[1].starts_with("in/b.fs:14:22: fault: ") && lines[1].ends_with("[wrong-direction]"),
        "{stdout}"
    );
    assert_eq!(lines[2..], ["   14 | vec3 r = reflect(l, n);", "  fix | vec3 r = reflect(-l, n);"]);

    let right = command(&folder(&pair("phong")), "a.vs in/b.fs");
    assert!(right.status == 0 && right.stdout.contains("No fault found. Checked: "), "{right:?}");
}

#[test]
fn json_has_the_inputs_and_the_findings() {
    let review = as_json(&command(&folder(&faulty()), "a.vs in/b.fs --json"));
    let fields = ["file", "line", "level", "kind", "fix"].map(|key| &review["findings"][0][key]);
    assert_eq!(json!(fields), json!(["in/b.fs", 14, "fault", "wrong-direction", "vec3 r = reflect(-l, n);"]));
    let lamp =
        review["inputs"].as_array().unwrap().iter().find(|input| input["name"] == "lampPosition").unwrap();
    assert_eq!(lamp["meaning"], "lamp1-position-world");
}

#[test]
fn a_caution_comes_from_the_scene_and_is_no_failure() {
    let folder = folder(&pair("blinn"));
    std::fs::write(folder.path().join("far.toml"), "[[lights]]\nposition = [0, 0, 390]\n").unwrap();
    for words in ["--scene far.toml", "--set lights.0.position=0,0,390"] {
        let outcome = command(&folder, &format!("a.vs in/b.fs --json {words}"));
        assert_eq!((outcome.status, &as_json(&outcome)["findings"][0]["kind"]), (0, &json!("precision")));
    }
}

#[test]
fn fix_writes_both_files_and_never_over_its_input() {
    let folder = folder(&faulty());
    let read = |name: &str| read_to_string(folder.path().join(name)).unwrap();
    for _ in 0..2 {
        assert_eq!(command(&folder, "a.vs in/b.fs --fix out/new").status, 1);
        assert_eq!([read("out/new/a.vs"), read("out/new/b.fs")], pair("phong"));
    }
    for place in [".", "in", "out/../in"] {
        assert_eq!(command(&folder, &format!("a.vs in/b.fs --fix {place}")).status, 2);
    }
    assert_eq!([read("a.vs"), read("in/b.fs")], faulty());
    assert!(!folder.path().join("in/a.vs").exists());
}

#[test]
fn what_does_not_compile_is_a_fault_and_what_cannot_be_reviewed_is_bad_input() {
    let broken =
        command(&folder(&edited(pair("phong"), "reflect(-l, n)", "reflect(-l, m)").0), "a.vs in/b.fs --json");
    let fields = ["file", "line", "kind", "fix"].map(|key| as_json(&broken)["findings"][0][key].clone());
    assert_eq!((broken.status, json!(fields)), (1, json!(["in/b.fs", 14, "does-not-compile", null])));

    let endless = folder(&edited(pair("phong"), "vec3 r =", "while (matte >= 0.0) matte += 1.0; vec3 r =").0);
    for words in ["", "a.vs missing.fs", "a.vs a.vs", "a.vs", "a.vs in/b.fs", "a.vs in/b.fs --set nothing=1"]
    {
        let Outcome { status, stdout, .. } = command(&endless, words);
        assert_eq!((status, &*stdout), (2, ""), "{words}");
    }
}

#[test]
fn a_fragment_shader_alone_is_reviewed() {
    let outcome =
        command(&folder(&edited(pair("blinn"), "toLamp + toEye", "toLamp - toEye").0), "in/b.fs --json");
    assert_eq!((outcome.status, &as_json(&outcome)["findings"][0]["line"]), (1, &json!(7)), "{outcome:?}");
}
