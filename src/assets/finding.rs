//! Finding the files that a scene or a model names, on the disk and among the files that came with it.

use super::names::{self, folder_of, steps, Name};
use super::Entry;
use std::path::Path;

/// Files that were opened together.
pub struct Shelf(Vec<(Entry, Vec<Name>)>);

/// A file that is looked for.
pub struct Wanted {
    /// Where it should be, then where else it may be.
    pub paths: Vec<String>,
    /// What came in a zip, or was handed over, never leads to the disk.
    pub may_be_on_disk: bool,
}

impl Wanted {
    /// Exporters write paths of the author's own machine, so each shorter end of the path is tried beside the
    /// model too. An absolute path is only ever read that way.
    pub fn by_model(model: &Entry, name: &str) -> Self {
        let steps = steps(name);
        let ends = (0..steps.len()).filter(|&first| first == 0 || steps[first] != "..");
        let paths = ends.map(|first| format!("{}{}", folder_of(&model.path), steps[first..].join("/")));
        Self { paths: paths.collect(), may_be_on_disk: model.is_on_disk() }
    }
}

fn names_in(path: &str) -> Vec<Name> {
    steps(path).into_iter().map(Name::new).collect()
}

/// How many steps two paths share at their ends.
fn shared_end(a: &[Name], b: &[Name]) -> usize {
    a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count()
}

impl Shelf {
    pub fn new(entries: &[Entry]) -> Self {
        Self(entries.iter().map(|entry| (entry.clone(), names_in(&entry.path))).collect())
    }

    pub fn with(&self, more: impl Iterator<Item = Entry>) -> Self {
        Self([self.0.clone(), Self::new(&Vec::from_iter(more)).0].concat())
    }

    /// All that have the name at the end of this path.
    pub fn named(&self, path: &str) -> impl Iterator<Item = &Entry> {
        let name = Name::of_file(path);
        self.0.iter().filter(move |(_, names)| names.last() == Some(&name)).map(|(entry, _)| entry)
    }

    /// One answer for each. `wood/diffuse.png` and `metal/diffuse.png` never get the same file: it goes to the
    /// one whose folder it is in, or else to neither.
    pub fn find(&self, wanted: &[Wanted]) -> Vec<Option<Entry>> {
        let found = Vec::from_iter(wanted.iter().map(|wanted| self.find_one(wanted)));
        let folder = |path: &str| steps(path).into_iter().nth_back(1).map(Name::new);
        let is_disputed = |entry: &Entry, path: &str| {
            let is_rival = |(other, found): (&Wanted, &Option<Entry>)| {
                found.as_ref().is_some_and(|found| found.path == entry.path)
                    && folder(&other.paths[0]) != folder(path)
                    // A model often names one texture both with and without its folder.
                    && (other.paths.len() > 1 || !wanted.iter().any(|any| any.paths.len() > 1))
            };
            folder(path) != folder(&entry.path) && wanted.iter().zip(&found).any(is_rival)
        };
        let undisputed = |(wanted, entry): (&Wanted, &Option<Entry>)| {
            entry.clone().filter(|entry| !is_disputed(entry, &wanted.paths[0]))
        };
        wanted.iter().zip(&found).map(undisputed).collect()
    }

    fn find_one(&self, wanted: &Wanted) -> Option<Entry> {
        let at_path = |path: &String| {
            let names = names_in(path);
            let mut alike = Vec::from_iter(self.0.iter().filter(|(_, other)| *other == names));
            if alike.len() > 1 {
                alike.retain(|(entry, _)| steps(&entry.path) == steps(path));
            }
            let on_disk =
                || names::on_disk(Path::new(path)).map(|path| Entry::on_disk(&path.to_string_lossy()));
            match alike[..] {
                [(only, _)] => Some(only.clone()),
                _ if crate::features::HAS_DISK && wanted.may_be_on_disk => on_disk(),
                _ => None,
            }
        };
        wanted.paths.iter().find_map(at_path).or_else(|| self.most_alike(&names_in(wanted.paths.first()?)))
    }

    /// The file of that name whose folders are most alike, unless two are equally so.
    fn most_alike(&self, names: &[Name]) -> Option<Entry> {
        let likeness = |(_, other): &(Entry, Vec<Name>)| {
            let shared_start = names.iter().zip(other).take_while(|(a, b)| a == b).count();
            (shared_end(names, other), shared_start)
        };
        let best = self.0.iter().map(likeness).max().filter(|(end, _)| *end > 0)?;
        let mut alike = self.0.iter().filter(|entry| likeness(entry) == best);
        alike.next().filter(|_| alike.next().is_none()).map(|(entry, _)| entry.clone())
    }
}

/// Whether a file on the disk lies outside the folder of `namer`, once symbolic links are followed.
pub fn is_outside(file: &Entry, namer: &Entry) -> bool {
    let folder = || Path::new(folder_of(&namer.path)).join(".").canonicalize();
    let is_inside = || Ok::<_, std::io::Error>(Path::new(&file.path).canonicalize()?.starts_with(folder()?));
    file.is_on_disk() && namer.is_on_disk() && !is_inside().unwrap_or(false)
}
