//! Whose a loose file is, by its name.

use crate::import::{self, extension};
use std::collections::BTreeMap;

const STAGES: [&str; 10] = ["vert", "frag", "vertex", "fragment", "vs", "fs", "vsh", "fsh", "v", "f"];
const SEPARATORS: [char; 4] = ['.', '_', '-', ' '];

/// How many shader files have each name, but for the extension.
pub(super) struct Owners<'a>(BTreeMap<&'a str, usize>);

impl<'a> Owners<'a> {
    pub fn of(files: impl Iterator<Item = &'a str>) -> Self {
        let mut counts = BTreeMap::new();
        for file in files.filter(|file| import::is_shader(file)) {
            *counts.entry(without_extension(file)).or_default() += 1;
        }
        Self(counts)
    }

    /// The part of a file's name that it shares with the student's other files.
    pub fn name(&self, file: &'a str) -> &'a str {
        by_course_site(file).or(self.of_whole_pair(file)).unwrap_or_else(|| stem(file))
    }

    /// The same for all of one student's files.
    pub fn key(&self, file: &'a str) -> String {
        let exact = by_course_site(file).or(self.of_whole_pair(file));
        exact.map_or_else(|| stem(file).to_lowercase(), String::from)
    }

    /// Where `lee_f.vert` lies beside `lee_f.frag`, the `f` is an initial and no stage.
    fn of_whole_pair(&self, file: &'a str) -> Option<&'a str> {
        Some(without_extension(file)).filter(|name| self.0.get(name).is_some_and(|&count| count > 1))
    }
}

fn by_course_site(file: &str) -> Option<&str> {
    // Blackboard: Task_ann_attempt_2026-01-31-09-00-00_shader.vert
    if let Some((owner, _)) = file.split_once("_attempt_") {
        return Some(owner);
    }
    // Canvas: leeann_12345_6789012_shader.vert, where the second number is the file's own.
    let words = Vec::from_iter(file.split('_'));
    let is_id = |word: &str| word.len() >= 4 && word.bytes().all(|byte| byte.is_ascii_digit());
    let id = words.windows(3).skip(1).position(|three| is_id(three[0]) && is_id(three[1]))?;
    Some(&file[..words[..id + 2].join("_").len()])
}

fn without_extension(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(name, _)| name)
}

/// `ann` for `ann.vert`, `ann.vert.glsl`, `ann_fs.txt`, `annVertex.vert` and `frag_ann.glsl`.
pub(super) fn stem(file: &str) -> &str {
    let name = without_extension(file);
    let is_stage = |word: &str| STAGES.iter().any(|stage| word.eq_ignore_ascii_case(stage));
    let last_word = name.rsplit_once(SEPARATORS).filter(|(_, word)| is_stage(word)).map(|(owner, _)| owner);
    let first_word = name.split_once(SEPARATORS).filter(|(word, _)| is_stage(word)).map(|(_, owner)| owner);
    let mut humps = name.match_indices(['V', 'F']).map(|(at, _)| name.split_at(at));
    let joined = humps.find(|(owner, word)| owner.ends_with(char::is_lowercase) && is_stage(word));
    let may_name_stage = import::is_shader(file) || extension(file) == "txt";
    let owner = last_word.or(joined.map(|(owner, _)| owner)).or(first_word);
    owner.filter(|owner| may_name_stage && !owner.is_empty()).unwrap_or(name)
}
