//! The four demos as whole files in `shaders_es2/`, and `lightlab shader`, which writes any scene's pair.

use crate::reference_pictures::{wrong_pixels, STRAY_PIXELS};
use crate::support::{folder_with, gpu, in_repository, lightlab, pixels_off, run, scene, square, Outcome};
use lightlab::scene::lessons;
use lightlab::shader::{compose, Dialect};
use lightlab::stage::Stage;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const DEMOS: [&str; 4] = ["ambient", "diffuse", "specular", "combined"];
const OWN_FRAGMENT: &str = "precision mediump float;\nvoid main() { gl_FragColor = vec4(1.0); } // mine\n";

fn pair(folder: &Path, stem: &str) -> [PathBuf; 2] {
    ["vert", "frag"].map(|extension| folder.join(format!("{stem}.{extension}")))
}

fn as_own([vertex, fragment]: &[PathBuf; 2]) -> [String; 2] {
    [format!("shader.vertex={}", vertex.display()), format!("shader.fragment={}", fragment.display())]
}

/// Runs `lightlab shader … -o out` in `folder`.
fn write(folder: &TempDir, arguments: &[&str]) -> Outcome {
    run(lightlab().current_dir(folder).arg("shader").args(arguments).args(["-o", "out"]))
}

fn written(folder: &TempDir) -> [Option<String>; 2] {
    pair(&folder.path().join("out"), "shader").map(|path| fs::read_to_string(path).ok())
}

#[test]
fn each_demo_is_the_composed_shader_with_an_introduction() {
    for demo in DEMOS {
        // Every ES 2.0 device has mediump, and lighting per vertex needs no more of the fragment shader.
        let stage = Stage::of(&scene(demo, &["precision=mediump"])).unwrap();
        let composed = compose(&stage.left.pieces[0].1, Dialect::PLAIN, [None; 2], &[]);
        for (path, composed) in pair(&in_repository("shaders_es2"), demo).iter().zip(composed) {
            let text = fs::read_to_string(path).unwrap();
            let (version, rest) = text.split_once("\n\n").unwrap();
            let (introduction, code) = rest.split_once("\n\n").unwrap();
            assert!(introduction.lines().all(|line| line.starts_with("//")) && text.is_ascii());
            assert_eq!((version, code.contains('#')), ("#version 100", false), "{}", path.display());
            assert!(
                composed.strip_prefix(version).map(str::trim_start) == Some(code),
                "below its introduction, {} should read\n{composed}",
                path.display()
            );
        }
    }
}

#[test]
fn the_demos_as_the_users_own_shaders_match_the_reference_pictures() {
    let wrong = |demo: &str, picture: &str| {
        let settings = as_own(&pair(&in_repository("shaders_es2"), demo));
        wrong_pixels(&in_repository(&format!("tests/reference/{picture}.toml")), "gpu", &settings)
    };
    for (demo, picture) in DEMOS.map(|demo| (demo, demo)).into_iter().chain([("combined", "combined-moved")])
    {
        assert!(wrong(demo, picture) <= STRAY_PIXELS, "{picture}");
    }
    assert!(wrong("diffuse", "combined") > 1000, "the files are not what draws the picture");
}

#[test]
fn every_lessons_written_pair_draws_that_lesson() {
    // One folder for all: the command replaces what it wrote itself.
    let folder = TempDir::new().unwrap();
    let [vertex, fragment] = as_own(&pair(&folder.path().join("out"), "shader"));
    for lesson in lessons::all() {
        let outcome = write(&folder, &[&lesson.id, "--set", "compare={}"]);
        assert_eq!((outcome.status, &*outcome.stdout), (0, "out/shader.vert\nout/shader.frag\n"));
        let [built_in, own] = [&["compare={}"][..], &["compare={}", &vertex, &fragment]]
            .map(|settings| gpu(&Stage::of(&scene(&lesson.id, settings)).unwrap(), &square(64)));
        assert!(pixels_off(&built_in, &own, 1) <= 2, "{}", lesson.id);
    }
}

#[test]
fn either_side_of_a_split_view_can_be_written() {
    let folder = TempDir::new().unwrap();
    let has_mistake = || written(&folder).into_iter().flatten().any(|text| text.contains("MISTAKE"));
    assert!(write(&folder, &["mistakes"]).stderr.contains("--right") && !has_mistake());
    assert!(write(&folder, &["mistakes", "--right"]).status == 0 && has_mistake());
    assert_eq!(write(&folder, &["combined", "--right"]).status, 2);
}

#[test]
fn the_users_own_stage_is_written_as_es_100_with_its_comments() {
    let folder = folder_with(&[("mine.frag", OWN_FRAGMENT)]);
    for _ in 0..2 {
        assert_eq!(write(&folder, &["combined", "--set", "shader.fragment=mine.frag"]).status, 0);
        assert!(written(&folder)[1]
            .as_ref()
            .is_some_and(|text| text.starts_with("#version 100") && text.contains("// mine")));
    }
}

#[test]
fn a_hand_written_or_edited_file_is_replaced_only_by_force() {
    let folder = folder_with(&[("out/shader.frag", OWN_FRAGMENT)]);
    let is_refused = || {
        let before = written(&folder);
        let outcome = write(&folder, &["ambient"]);
        outcome.status == 2 && outcome.stderr.contains("shader.frag") && written(&folder) == before
    };
    assert!(is_refused());
    assert_eq!(write(&folder, &["combined", "--force"]).status, 0);
    let ours = written(&folder)[1].clone().unwrap();
    for edited in [ours.replace("1.0);", "0.5);"), format!("{ours}// A note\n")] {
        fs::write(folder.path().join("out/shader.frag"), edited).unwrap();
        assert!(is_refused());
    }
}

#[test]
fn a_file_that_the_scene_reads_is_never_replaced() {
    let scene = "[compare]\nshader.fragment = 'out/shader.frag'";
    let folder = folder_with(&[("scene.toml", scene), ("out/shader.frag", OWN_FRAGMENT)]);
    assert_eq!(write(&folder, &["scene.toml", "--force"]).status, 2);
    assert_eq!(written(&folder), [None, Some(OWN_FRAGMENT.into())]);
}

#[test]
fn bad_input_makes_no_folder_and_harms_no_file() {
    let folder = TempDir::new().unwrap();
    assert_eq!(write(&folder, &["combined", "--set", "shader.vertex=missing.vert"]).status, 2);
    assert!(!folder.path().join("out").exists());
    let folder = folder_with(&[("out", "a file")]);
    assert_eq!(write(&folder, &["combined", "--force"]).status, 2);
    assert_eq!(fs::read_to_string(folder.path().join("out")).unwrap(), "a file");
}
