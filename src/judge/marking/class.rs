//! Whose files are whose, in a folder or a zip as a course site exports it. Nothing is read but names.

use super::owners::{stem, Owners};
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
    /// Only loose text. It gets a row, but says nothing of how the class is wrapped.
    is_prose: bool,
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
            let [only] = with_work(&class)[..] else { break };
            let below = split(only.one_level_down());
            if !holds_a_class(&below, &split) {
                break;
            }
            class = below;
        }
        if with_work(&class).is_empty() {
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

fn with_work(parts: &[Files]) -> Vec<&Files> {
    parts.iter().filter(|files| !files.is_prose).collect()
}

/// One student's folder may have several parts too, but only one of them is the work.
fn holds_a_class(parts: &[Files], split: &dyn Fn(Vec<(String, Entry)>) -> Vec<Files>) -> bool {
    let is_code = |path: &str| import::is_shader(path) || extension(path) == "toml";
    let is_whole = |files: &&&Files| {
        files.has(is_code) && (files.entries.len() > 1 || !import::is_shader(&files.entries[0].0))
    };
    let parts = with_work(parts);
    match parts[..] {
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

fn by_student(mut entries: Vec<(String, Entry)>) -> Vec<Files> {
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let owners = Owners::of(entries.iter().map(|(path, _)| path.as_str()));
    // A folder, a zip and loose files of one name are kept apart.
    let mut students = BTreeMap::<(String, &str), Files>::new();
    for (path, entry) in &entries {
        let (name, key) = match path.split_once('/') {
            Some((folder, _)) => (folder, (folder.into(), "folder")),
            None if entry.is_folder() => (path.as_str(), (path.clone(), "folder")),
            None if path.is_empty() || is_paperwork(entry) => continue,
            None if extension(path) == "zip" => (owners.name(path), (path.clone(), "zip")),
            None => (owners.name(path), (owners.key(path), "loose")),
        };
        let new = || Files { name: name.into(), entries: Vec::new(), is_prose: true };
        let files = students.entry(key).or_insert_with(new);
        files.is_prose &= !path.contains('/') && is_prose(entry);
        files.entries.push((path.clone(), entry.clone()));
    }
    let mut namesakes = BTreeMap::<String, usize>::new();
    students.values().for_each(|files| *namesakes.entry(files.name.clone()).or_default() += 1);
    let named_apart = |((key, kind), mut files): ((String, &str), Files)| {
        if namesakes[&files.name] > 1 {
            files.name = if kind == "folder" { key + "/" } else { files.entries[0].0.clone() };
        }
        files
    };
    let mut students = Vec::from_iter(students.into_iter().map(named_apart));
    students.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    students
}

/// What a course site, a file manager or an earlier marking leaves beside the submissions.
fn is_paperwork(entry: &Entry) -> bool {
    const NAMES: [&str; 7] = ["index", "readme", "notes", "manifest", "marks", "grades", "report"];
    let is_named_so = NAMES.iter().any(|name| stem(entry.name()).eq_ignore_ascii_case(name));
    let is_data = ["csv", "tsv", "xlsx", "json", "xml", "db", "ini"].contains(&&*extension(entry.name()));
    is_data || (is_named_so && is_prose(entry))
}

fn is_prose(entry: &Entry) -> bool {
    match extension(entry.name()).as_str() {
        _ if entry.is_folder() => false,
        "html" | "htm" | "md" => true,
        "txt" => !matches!(stage_of(&entry.chosen()), Ok(Some(_))),
        _ => false,
    }
}
