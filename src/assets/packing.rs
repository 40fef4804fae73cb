//! A scene and its files as one zip, which also works once it is unpacked.

use super::names::{steps, Name};
use super::{Bytes, Files};
use crate::errand::wire::Content;
use crate::error::Result;
use crate::import::{self, Zip};
use crate::limits;
use crate::scene::{Companion, FileRef, Scene, Source};
use std::sync::Arc;

const SCENE_FILE: &str = "scene.toml";

/// The zip holds `scene.toml`, and the files that it names by plain paths.
pub fn pack(scene: &Scene, files: &Files) -> Result<Zip> {
    let mut packed: Vec<(String, Bytes)> = Vec::new();
    let mut scene = scene.clone();
    for (key, file) in scene.keyed_files() {
        let mut members = Vec::new();
        for (path, file) in layout(&file) {
            members.push((
                path,
                files.read(file, limits::FILE_BYTES).map_err(|error| error.within(file.name()))?,
            ));
        }
        // Files of one name and other content go into numbered folders.
        let folders = std::iter::once(String::new()).chain((2..).map(|number| format!("{number}/")));
        let is_free = |folder: &String| {
            members.iter().all(|(path, bytes)| {
                let path = format!("{folder}{path}");
                let clashes = |(other, content): &(String, Bytes)| is_same(other, &path) && content != bytes;
                !is_same(&path, SCENE_FILE) && !packed.iter().any(clashes)
            })
        };
        let folder = folders.into_iter().find(is_free).unwrap_or_default();
        // A bare word would be read as a built-in map.
        let start = if folder.is_empty() && !file.name().contains('.') { "./" } else { &folder };
        scene.set_source(&key, Source::File(format!("{start}{}", file.name()).as_str().into()));
        for (path, bytes) in members {
            let path = format!("{folder}{path}");
            if !packed.iter().any(|(other, _)| is_same(other, &path)) {
                packed.push((path, bytes));
            }
        }
    }
    packed.insert(0, (SCENE_FILE.into(), Arc::new(scene.to_toml().into_bytes())));
    Ok(Zip(packed.into_iter().map(|(path, bytes)| (path, Content(bytes))).collect()))
}

fn is_same(a: &str, b: &str) -> bool {
    Name::new(a) == Name::new(b)
}

/// The file, and each companion at a path where the model finds it.
fn layout(file: &FileRef) -> Vec<(String, &FileRef)> {
    let read = Vec::from_iter(file.companions.iter().filter(|companion| companion.file.id.is_some()));
    let mut members = vec![(file.name().into(), file)];
    members.extend(read.iter().map(|companion| (path_beside_model(companion, &read), &companion.file)));
    members
}

/// A path that leads out of the model's folder keeps only as much of its end as tells it from the others.
fn path_beside_model(companion: &Companion, all: &[&Companion]) -> String {
    let end = |name: &str, length: usize| {
        let mut steps = steps(name);
        steps.retain(|step| *step != ".." && !step.contains(':'));
        steps[steps.len().saturating_sub(length)..].join("/")
    };
    let (name, whole) = (&companion.name, steps(&companion.name));
    let leads_out = import::is_absolute(name) || whole.first() == Some(&"..");
    let is_distinct = |&length: &usize| {
        let others = all.iter().filter(|other| other.file.id != companion.file.id);
        leads_out && !others.into_iter().any(|other| is_same(&end(&other.name, length), &end(name, length)))
    };
    end(name, (1..whole.len()).find(is_distinct).unwrap_or(whole.len()))
}
