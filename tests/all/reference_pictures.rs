//! The pictures in `tests/reference` were drawn by other programs. Never regenerate them from Lightlab.

use crate::support::{gap, in_repository, lightlab, run};
use std::path::{Path, PathBuf};

const TOLERANCE: u8 = 3;
pub const STRAY_PIXELS: usize = 20;

fn scene_files() -> Vec<PathBuf> {
    let entries = ["tests/reference", "tests/reference/original"]
        .into_iter()
        .flat_map(|folder| in_repository(folder).read_dir().unwrap());
    let files = Vec::from_iter(
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("toml".as_ref())),
    );
    assert_eq!(files.len(), 11);
    files
}

pub fn wrong_pixels(scene: &Path, renderer: &str, settings: &[String]) -> usize {
    let expected = image::open(scene.with_extension("png")).unwrap().into_rgba8();
    let mask = image::open(scene.with_extension("mask.png")).unwrap().into_luma8();
    let folder = tempfile::tempdir().unwrap();
    let size = format!("{}x{}", expected.width(), expected.height());
    let options = ["-o", "out.png", "--size", &size, "--samples", "1", "--renderer", renderer];
    let settings = settings.iter().flat_map(|setting| ["--set", setting]);
    let outcome = run(lightlab().current_dir(&folder).arg("render").arg(scene).args(options).args(settings));
    assert_eq!(outcome.status, 0, "{outcome:?}");
    let drawn = image::open(folder.path().join("out.png")).unwrap().into_rgba8();
    let pixels = drawn.pixels().zip(expected.pixels()).zip(mask.pixels());
    pixels.filter(|((drawn, expected), counts)| counts[0] > 0 && gap(drawn.0, expected.0) > TOLERANCE).count()
}

fn all_match(renderer: &str) {
    for scene in scene_files() {
        let wrong = wrong_pixels(&scene, renderer, &[]);
        assert!(wrong <= STRAY_PIXELS, "{}: {wrong} pixels off", scene.display());
    }
}

#[test]
fn the_gpu_matches_every_reference_picture() {
    all_match("gpu");
}

#[test]
fn the_cpu_matches_every_reference_picture() {
    all_match("cpu");
}
