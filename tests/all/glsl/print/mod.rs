//! Printing ES 1.00. `LIGHTLAB_PAIRS=FOLDER` adds the `.vert` and `.frag` in each subfolder to the fixtures.

mod cost;
mod drawing;
mod pictures;
mod text;
mod validity;

use crate::support::in_repository;
use lightlab::glsl::print::{print, Options, Printed};
use lightlab::glsl::{read_pair, Fault};
use std::fs::read_to_string;
use std::path::Path;

/// A name, and the text of both stages.
type Named = (String, [String; 2]);

const PLAIN_VERTEX: &str = include_str!("../../../fixtures/glsl/plain.vert");

fn translate(pair: &[String; 2], options: &Options) -> Result<Printed, Vec<Fault>> {
    let (vertex, fragment) = read_pair(&pair[0], &pair[1])?;
    print(&vertex, &fragment, options)
}

fn printed(pair: &[String; 2], options: &Options) -> Printed {
    translate(pair, options).unwrap_or_else(|faults| panic!("{}\n{faults:?}", pair.concat()))
}

/// A fragment stage of GLSL 3.30 that has `uv`, `n` and `color`. `code` is the body of `main`, after any
/// declarations and a `@`. It starts on line 2.
fn fragment(code: &str) -> [String; 2] {
    let (declarations, body) = code.split_once('@').unwrap_or(("", code));
    let head = "#version 330\nin vec2 uv; uniform int n; out vec4 color;";
    [PLAIN_VERTEX.into(), format!("{head} {declarations} void main() {{ {body} }}")]
}

fn files_in(folder: &Path, extension: &str) -> Vec<std::path::PathBuf> {
    let mut files = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    files.retain(|path| path.extension().is_some_and(|it| it == extension));
    files.sort();
    files
}

fn fixtures() -> Vec<Named> {
    let mut pairs = Vec::new();
    for path in files_in(&in_repository("tests/fixtures/glsl"), "frag") {
        let vertex = read_to_string(path.with_extension("vert")).unwrap_or(PLAIN_VERTEX.into());
        pairs.push((path.display().to_string(), [vertex, read_to_string(path).unwrap()]));
    }
    for entry in std::env::var_os("LIGHTLAB_PAIRS").into_iter().flat_map(|it| std::fs::read_dir(it).unwrap())
    {
        let folder = entry.unwrap().path();
        let pair = ["vert", "frag"].map(|it| read_to_string(&files_in(&folder, it)[0]).unwrap());
        pairs.push((folder.display().to_string(), pair));
    }
    assert!(pairs.len() >= 5);
    pairs
}

fn random_pairs(count: u64) -> Vec<Named> {
    crate::random::seeds(count).map(|seed| (format!("seed {seed}"), super::programs::pair(seed))).collect()
}
