//! Whose files are whose, in a folder or a zip as a course site exports it. Nothing is read but names.

use crate::assets::{file_name, stage_of, Entry};
use crate::error::{Kind, Result};
use crate::import::{self, extension};
use crate::limits;
use std::collections::BTreeMap;

#[derive(Debug, thiserror::Error)]
pub enum MarkingError {
    #[error("it holds no submissions: a folder, a zip, a pair of shaders or a picture for each student")]
    NoSubmissions,
    #[error("it holds no shader, no scene with a shader, and no picture")]
    NothingToMark,
    #[error("its {0} shader is missing")]
    LacksStage(&'static str),
    #[error("its scene names a shader file that it does not hold: {0}")]
    LacksFile(String),
    #[error("it may take {0} operations a pixel, which is too long to mark")]
    TooHeavy(u64),
    #[error("Lightlab failed on it, which is a bug in Lightlab")]
    Crashed,
}

impl Kind for MarkingError {}

/// One student's.
#[derive(Clone)]
pub struct Files {
    pub name: String,
    /// Each with its path within the class. Folders and zips are opened only when they are marked.
    entries: Vec<(String, Entry)>,
}

/// In the order of their names.
pub struct Class(pub(super) Vec<Files>);

impl Class {
    /// `chosen` are a folder or a zip of submissions, or the submissions themselves. `is_task` tells the files
    /// among them that are the lecturer's.
    pub fn of(chosen: &[Entry], is_task: &dyn Fn(&Entry) -> bool) -> Result<Self> {
        let split = |mut entries: Vec<(String, Entry)>| {
            entries.retain(|(_, entry)| !is_task(entry));
            by_student(entries)
        };
        let mut class = match chosen {
            [only] if only.is_folder() => split(inside(only)?),
            // A browser gives the files of a dropped folder their paths within it.
            _ => split(
                chosen
                    .iter()
                    .map(|it| (if it.is_packed { &it.path } else { it.name() }.into(), it.clone()))
                    .collect(),
            ),
        };
        if let [only] = chosen {
            // It is the class that cannot be opened, and no student's.
            only.inside().map_or_else(|| only.size().map(drop), |inside| inside.map(drop))?;
        }
        // An export is often wrapped in a zip, and in a folder or two.
        for _ in 0..2 * limits::NESTED_ZIPS {
            let [only] = &class[..] else { break };
            let below = split(only.one_level_down());
            if !holds_a_class(&below, &split) {
                break;
            }
            class = below;
        }
        if class.is_empty() {
            return Err(MarkingError::NoSubmissions.into());
        }
        Ok(Self(class))
    }

    /// Whether files that were dropped with no word of their purpose are too many for one scene.
    pub fn is_likely(entries: &[Entry]) -> bool {
        let count = |is_it: &dyn Fn(&str) -> bool| {
            entries.iter().filter(|it| it.is_packed && is_it(&it.path)).count()
        };
        let scenes = count(&|path| extension(path) == "toml" && file_name(path) != "Cargo.toml");
        scenes >= 3 || (count(&import::is_shader) >= 6 && count(&import::is_model) == 0 && scenes != 1)
    }
}

impl Files {
    /// Every file, with folders and zips opened.
    pub fn opened(&self) -> Result<Vec<Entry>> {
        let each = self.entries.iter().map(|(_, entry)| entry.clone().contents());
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
    }

    fn one_level_down(&self) -> Vec<(String, Entry)> {
        match &self.entries[..] {
            [(path, only)] if !path.contains('/') => inside(only).unwrap_or_default(),
            all => all
                .iter()
                .filter_map(|(path, it)| Some((path.split_once('/')?.1.into(), it.clone())))
                .collect(),
        }
    }

    fn has(&self, is_it: fn(&str) -> bool) -> bool {
        self.opened().is_ok_and(|entries| entries.iter().any(|entry| is_it(&entry.path)))
    }
}

/// One student's folder may have several parts too, but only one of them is the work.
fn holds_a_class(parts: &[Files], split: &dyn Fn(Vec<(String, Entry)>) -> Vec<Files>) -> bool {
    let is_code = |path: &str| import::is_shader(path) || extension(path) == "toml";
    let is_whole = |files: &&Files| {
        files.has(is_code) && (files.entries.len() > 1 || !import::is_shader(&files.entries[0].0))
    };
    match parts {
        [only]
            if only.entries[0].0.contains('/')
                || only.entries[0].1.is_folder()
                || extension(&only.entries[0].0) == "zip" =>
        {
            holds_a_class(&split(only.one_level_down()), split)
        }
        _ if parts.iter().any(|files| files.has(is_code)) => {
            parts.iter().filter(is_whole).nth(1).is_some()
                || parts.iter().filter(|it| it.has(is_code)).nth(2).is_some()
        }
        _ => parts.iter().filter(|files| files.has(import::is_image)).nth(1).is_some(),
    }
}

fn inside(container: &Entry) -> Result<Vec<(String, Entry)>> {
    let start = container.path.trim_end_matches('/').len() + 1;
    let entries = container.inside().unwrap_or(Ok(Vec::new()))?;
    Ok(entries.into_iter().map(|entry| (entry.path[start..].into(), entry)).collect())
}

fn by_student(entries: Vec<(String, Entry)>) -> Vec<Files> {
    // A folder, a zip and loose files of one name are kept apart.
    let mut students = BTreeMap::<(String, String), Vec<_>>::new();
    for (path, entry) in entries {
        let key = match path.split_once('/') {
            Some((folder, _)) => (folder, "/"),
            None if entry.is_folder() => (path.as_str(), "/"),
            None if is_paperwork(&entry) => continue,
            None => (owner(&path), if extension(&path) == "zip" { path.as_str() } else { "" }),
        };
        students.entry((key.0.into(), key.1.into())).or_default().push((path.clone(), entry));
    }
    students.into_iter().map(|((name, _), entries)| Files { name, entries }).collect()
}

/// What a course site, a file manager or an earlier marking leaves beside the submissions.
fn is_paperwork(entry: &Entry) -> bool {
    match extension(entry.name()).as_str() {
        "csv" | "tsv" | "xlsx" | "html" | "htm" | "json" | "xml" | "md" | "db" | "ini" => true,
        "txt" => !matches!(stage_of(&entry.chosen()), Ok(Some(_))),
        _ => false,
    }
}

/// The part of a loose file's name that it shares with the student's other files.
fn owner(file: &str) -> &str {
    // Blackboard: Task_ann_attempt_2026-01-31-09-00-00_shader.vert
    if let Some((owner, _)) = file.split_once("_attempt_") {
        return owner;
    }
    // Canvas: leeann_12345_6789012_shader.vert, where the second number is the file's own.
    let words = Vec::from_iter(file.split('_'));
    let is_id = |word: &str| word.len() >= 4 && word.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(id) = words.windows(3).skip(1).position(|three| is_id(three[0]) && is_id(three[1])) {
        return &file[..words[..id + 2].join("_").len()];
    }
    stem(file)
}

/// `ann` for `ann.vert`, `ann.vert.glsl` and `ann_fs.txt`.
pub(super) fn stem(file: &str) -> &str {
    const STAGES: [&str; 8] = ["vert", "frag", "vertex", "fragment", "vs", "fs", "vsh", "fsh"];
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let may_name_stage = matches!(extension(file).as_str(), "glsl" | "txt");
    match stem.rsplit_once(['.', '_', '-', ' ']) {
        Some((owner, stage)) if may_name_stage && STAGES.contains(&&*stage.to_ascii_lowercase()) => owner,
        _ => stem,
    }
}
