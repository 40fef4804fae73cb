//! Comparing paths that were written on one system with files that lie on another.

use crate::features::IS_PAGE;
use crate::scene::file_name;
use encoding_rs::{Encoding, WINDOWS_1252};
use std::path::{Path, PathBuf};
use unicode_normalization::char::decompose_canonical;

/// What a name may have been written in.
const ENCODINGS: &[&Encoding] = {
    use encoding_rs::*;
    if IS_PAGE {
        // The tables for East Asia are larger than a page can afford.
        &[UTF_8, WINDOWS_1250, WINDOWS_1251, IBM866, MACINTOSH]
    } else {
        &[UTF_8, WINDOWS_1250, WINDOWS_1251, IBM866, MACINTOSH, GBK, SHIFT_JIS, EUC_KR, BIG5]
    }
};

/// The letters of code page 437 from 0x80 on. Windows names the files in a zip so, and `encoding_rs` lacks it.
const DOS_LETTERS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ";

/// One step of a path, equal to another whatever the letter case, the encoding and the form of its accents.
#[derive(Clone)]
pub struct Name {
    as_read: String,
    in_other_encodings: Vec<String>,
}

impl Name {
    pub fn new(step: &str) -> Self {
        // Text in another encoding was read as Windows-1252, unless it happened to be valid UTF-8.
        let as_written = (!step.is_ascii()).then(|| [as_windows_1252(step), Some(step.into())]);
        let in_other_encodings =
            as_written.iter().flatten().flatten().flat_map(|bytes| readings(bytes)).collect();
        Self { as_read: folded(step), in_other_encodings }
    }

    pub fn of_file(path: &str) -> Self {
        Self::new(file_name(path))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.as_read == other.as_read
            || self.in_other_encodings.contains(&other.as_read)
            || other.in_other_encodings.contains(&self.as_read)
    }
}

fn readings(bytes: &[u8]) -> Vec<String> {
    let read =
        |encoding: &&'static Encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes);
    let dos_letter = |&byte: &u8| match byte {
        ..0x80 => Some(byte.into()),
        0xe1 => Some('ß'),
        _ => DOS_LETTERS.chars().nth(usize::from(byte - 0x80)),
    };
    let dos = Option::<String>::from_iter(bytes.iter().map(dos_letter));
    ENCODINGS.iter().filter_map(read).chain(dos.map(Into::into)).map(|text| folded(&text)).collect()
}

fn as_windows_1252(text: &str) -> Option<Vec<u8>> {
    let all = Vec::from_iter(0..=u8::MAX);
    let (letters, _) = WINDOWS_1252.decode_without_bom_handling(&all);
    text.chars().map(|letter| letters.chars().position(|known| known == letter).map(|at| at as u8)).collect()
}

fn folded(text: &str) -> String {
    let mut folded = String::new();
    text.to_lowercase().chars().for_each(|letter| decompose_canonical(letter, |part| folded.push(part)));
    folded
}

/// The folders and the name in a path of any system. A `..` takes back the folder before it.
pub fn steps(path: &str) -> Vec<&str> {
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")) {
        match steps.last() {
            Some(&last) if step == ".." && last != ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps
}

/// All of a path up to its name, with the last slash.
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// The path as the disk spells it, if there is such a file or folder.
pub fn on_disk(path: &Path) -> Option<PathBuf> {
    if path.exists() || path.as_os_str().is_empty() {
        return Some(path.into());
    }
    let (folder, name) = (on_disk(path.parent()?)?, Name::new(path.file_name()?.to_str()?));
    let names = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
    names
        .filter(|other| other.to_str().is_some_and(|other| Name::new(other) == name))
        .min()
        .map(|name| folder.join(name))
}
