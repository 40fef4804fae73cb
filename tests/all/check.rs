//! The device check passes on a right device, and fails on a wrong one.

use crate::support::{altered_shader, gl, lightlab, run};
use image::{Rgba, RgbaImage};
use lightlab::gl::Limit;
use lightlab::judge::check::{Check, Comparison};
use lightlab::render::Renderer;
use lightlab::scene::{lessons, Scene};
use serde_json::Value;

#[test]
fn it_passes_on_es_2_and_writes_its_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let pictures = folder.path().join("new folder");
    let outcome = run(lightlab().args(["check", "--json", "--pictures"]).arg(&pictures));
    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""), "{}", outcome.stdout);
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(report["renderer"], gl().device.renderer());
    assert!(report["version"].as_str().unwrap().starts_with("OpenGL ES 2.0"));
    let cases = report["cases"].as_array().unwrap();
    assert!(lessons::all().iter().all(|lesson| cases.iter().any(|case| case["name"] == lesson.id)));
    for case in cases {
        assert_eq!(case["ok"], true);
        let picture = pictures.join(format!("{}.png", case["name"].as_str().unwrap()));
        assert_eq!(image::image_dimensions(picture).unwrap(), (160, 160));
    }
}

#[test]
fn it_passes_on_desktop_gl_and_reports_the_device() {
    let outcome = run(lightlab().arg("check").env("LIGHTLAB_GL", "desktop"));
    assert_eq!(outcome.status, 0, "{}", outcome.stdout);
    assert!(!outcome.stdout.contains("Version: OpenGL ES"));
    for part in ["GL_MAX_VARYING_VECTORS: ", "Extensions: GL_", "highp, measured: 23 bits", "cases pass."] {
        assert!(outcome.stdout.contains(part), "{part}");
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let outcome = run(lightlab().args(["check", "--pictures"]).arg(file.path()));
    assert!(outcome.status == 2 && outcome.stderr.contains("cannot be written"), "{outcome:?}");
}

/// Whether each of the first lessons passes when the driver miscompiles some text of our shaders.
fn first_lessons_with(right: &str, wrong: &str) -> (Vec<bool>, Check) {
    let spoil = |scene: &mut Scene| scene.shader = altered_shader(scene, right, wrong);
    let (mut check, mut renderer) = (Check::new(), Renderer::new(gl()));
    for _ in 0..4 {
        assert!(check.step_with(&mut renderer, &spoil));
    }
    (check.cases().iter().map(|case| case.ok).collect(), check)
}

#[test]
fn it_fails_exactly_where_the_shader_is_wrong() {
    // Ambient, diffuse, specular and combined. A power 10% high is at most 6/255 off.
    assert_eq!(first_lessons_with("nothing", "").0, [true; 4]);
    assert_eq!(
        first_lessons_with("cosine, uShininess", "cosine, 1.1 * uShininess").0,
        [true, true, false, false]
    );
    let (passed, check) = first_lessons_with("max(dot(N, L), 0.0)", "abs(dot(N, L))");
    assert_eq!(passed, [true, false, true, false]);
    assert!(check.report().contains("FAIL  diffuse"));
    let is_marked = |pixel: &Rgba<u8>| pixel[0] > pixel[1];
    assert!(check.cases()[1].difference.pixels().any(is_marked));
    assert!(!check.cases()[0].difference.pixels().any(is_marked));
}

#[test]
fn a_case_past_a_limit_fails_by_the_limits_name_and_the_rest_still_run() {
    let small = gl().restricted(|device| device.limits[Limit::VaryingVectors as usize] = 2);
    let (mut check, mut renderer) = (Check::new(), Renderer::new(small));
    while check.step(&mut renderer) {}
    assert_eq!(check.progress(), 1.0);
    let case = |name: &str| check.cases().iter().find(|case| case.name == name).unwrap();
    assert!(case("ambient").ok);
    assert!(!case("normal-map").ok && case("normal-map").detail.contains("GL_MAX_VARYING_VECTORS"));
}

#[test]
fn an_edge_may_move_by_a_pixel_and_a_slope_may_not() {
    let picture =
        |level: &dyn Fn(u32) -> u32| RgbaImage::from_fn(20, 4, |x, _| Rgba([level(x) as u8, 0, 0, 255]));
    let edge = |at: u32| picture(&|x| if x < at { 0 } else { 200 });
    let wrong = |drawn, reference| Comparison::new(&drawn, &reference, 3).wrong;
    assert_eq!(wrong(edge(11), edge(10)), 0);
    assert_eq!(wrong(edge(12), edge(10)), 4);
    assert!(wrong(picture(&|x| 10 * x + 5), picture(&|x| 10 * x)) >= 18 * 4);
}
