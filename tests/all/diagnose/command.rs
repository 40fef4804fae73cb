//! `lightlab diagnose`, as a lecturer's loop uses it.

use super::student::{demo, draw, slip, solving};
use crate::support::{in_repository, lightlab, run, Outcome};
use image::RgbaImage;
use lightlab::scene::Mistake;
use serde_json::{json, Value};

fn diagnose(picture: &RgbaImage, arguments: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Élève 1.PNG");
    picture.save(&path).unwrap();
    run(lightlab().args(["diagnose", "combined"]).arg(path).args(arguments))
}

#[test]
fn the_verdict_is_in_the_json_and_the_exit_status() {
    let (setting, mistake) = ("object.rotation=[0,50,0]", Mistake::LightInObjectSpace);
    let answers = [
        (&[][..], 0, "correct", json!([])),
        (&[slip(mistake)], 1, "light-in-object-space", json!(["light-in-object-space"])),
    ];
    for (slips, status, verdict, candidates) in answers {
        let picture = draw(&solving(&demo(setting), slips), [128, 128], 1);
        let outcome = diagnose(&picture, &["--set", setting, "--json"]);
        let answer: Value = serde_json::from_str(&outcome.stdout).unwrap();
        assert_eq!(
            (outcome.status, &answer["verdict"], &answer["candidates"]),
            (status, &json!(verdict), &candidates)
        );
        assert!(answer["not_tested"].as_array().unwrap().contains(&json!("flipped-green")));
    }
    let picture = draw(&solving(&demo(setting), &[slip(mistake)]), [128, 128], 1);
    assert!(diagnose(&picture, &["--set", setting]).stdout.contains(&mistake.exhibit().fix));
}

#[test]
fn the_reference_pictures_are_correct() {
    let files =
        std::fs::read_dir(in_repository("tests/reference")).unwrap().map(|entry| entry.unwrap().path());
    let scenes = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|ending| ending == "toml")));
    assert_eq!(scenes.len(), 10);
    for scene in scenes {
        let outcome = run(lightlab().arg("diagnose").arg(&scene).arg(scene.with_extension("png")));
        assert_eq!(outcome.status, 0, "{scene:?}: {outcome:?}");
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let not_a_picture = in_repository("Cargo.toml");
    let outcomes = [
        (run(lightlab().args(["diagnose", "combined", "absent.png"])), "absent.png"),
        (run(lightlab().args(["diagnose", "combined"]).arg(not_a_picture)), "not a PNG or JPEG"),
        (diagnose(&RgbaImage::new(1, 1), &[]), "too small"),
        (
            diagnose(&RgbaImage::new(64, 64), &["--set=compare.gamma=true", "--set=view.difference=true"]),
            "view.difference",
        ),
    ];
    for (outcome, cause) in outcomes {
        assert!(
            outcome.status == 2 && outcome.stderr.contains(cause) && outcome.stdout.is_empty(),
            "{outcome:?}"
        );
    }
}
