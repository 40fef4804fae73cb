//! Giving the scene on screen its files: those that it lacked, those in the store, and those saved anew.

use super::gathering::{self, Missing};
use super::loading::{Loaded, Situation};
use super::open::Found;
use super::sorting::Lead;
use super::{Lab, LabError};
use crate::assets::{Assets, Entry, Shelf, Wanted};
use crate::error::Result;
use crate::limits;
use crate::scene::{file_name, Companion, Edits, FileRef, Scene, Source};
use crate::stage::Stage;

/// The names of the files that a model did not find.
pub fn lacks(model: &FileRef) -> impl Iterator<Item = &String> {
    model
        .companions
        .iter()
        .filter(|companion| companion.file.path.is_empty())
        .map(|companion| &companion.name)
}

/// A scene opens without files that are absent, but not with one that cannot be read. `came` came with it.
pub fn load_found(found: Found, origin: Option<(String, Edits)>, came: Vec<Entry>) -> Result<Loaded> {
    let Found { scene, missing, remark } = found;
    refuse_unreadable(&missing)?;
    Loaded::new(scene.keyed_files(), move |lab| {
        lab.replace_scene(scene);
        lab.origin = origin;
        if let Some(remark) = remark {
            lab.add_to_notice(Ok(remark.into()));
        }
        lab.note_missing(missing, came);
    })
}

fn refuse_unreadable(missing: &[Missing]) -> Result<()> {
    let unreadable = missing.iter().find(|missing| !missing.is_absent());
    unreadable.map_or(Ok(()), |Missing { file, cause, .. }| Err(cause.clone().within(file.name())))
}

/// `None` unless the new files are among those that the scene on screen or its models lack.
pub fn supply(
    new: &[Entry],
    lead: Option<&Lead>,
    situation: &Situation,
    assets: &mut Assets,
) -> Result<Option<Loaded>> {
    let (shelf, unfinished) = (Shelf::new(new), &situation.unfinished);
    let is_new = |name: &String| shelf.named(name).next().is_some();
    let is_lacked = |model: &Entry| {
        let shelf = Shelf::new(std::slice::from_ref(model));
        unfinished.missing.iter().any(|missing| shelf.named(&missing.file.path).next().is_some())
    };
    let mut models = situation.scene.keyed_files();
    models.retain(|(_, model)| lacks(model).any(is_new));
    let helps =
        !models.is_empty() || unfinished.missing.iter().any(|missing| missing.names().iter().any(is_new));
    match lead {
        None if helps => {}
        Some(Lead::Model(model)) if is_lacked(model) => {}
        _ => return Ok(None),
    }

    let earlier = unfinished.came.iter().chain(&unfinished.loose).filter(|entry| !is_new(&entry.path));
    let all = Vec::from_iter(new.iter().chain(earlier).cloned());
    let shelf = Shelf::new(&all);
    let mut files = Vec::new();
    for (key, model) in models {
        let entry = Entry::in_memory(&model.path, assets.files.read(&model, limits::FILE_BYTES)?);
        let whole = assets
            .files
            .take_model(&entry, &shelf, &model.companions)
            .map_err(|error| error.within(model.name()))?;
        files.push((key, FileRef { is_outside: model.is_outside, ..whole }));
    }
    // The user has chosen these, so they need not be the very files that the scene was saved with.
    let wanted = |missing: &Missing| Wanted { paths: vec![missing.file.path.clone()], may_be_on_disk: false };
    let found = shelf.find(&Vec::from_iter(unfinished.missing.iter().map(wanted)));
    let mut still_missing = Vec::new();
    for (missing, entry) in unfinished.missing.iter().zip(found) {
        let entry = entry.filter(|entry| is_new(&entry.path) || missing.names().iter().any(is_new));
        match entry.map(|entry| gathering::take(&missing.key, &entry, &shelf, &mut assets.files)) {
            Some(Ok(file)) => files.push((missing.key.clone(), file)),
            Some(Err(cause)) => still_missing.push(Missing { cause, ..missing.clone() }),
            None => still_missing.push(missing.clone()),
        }
    }
    refuse_unreadable(&still_missing)?;
    let apply = move |files: Vec<(String, FileRef)>, lab: &mut Lab| {
        for (key, file) in files {
            if lab.home.source(&key) == lab.scene.source(&key) {
                lab.home.set_source(&key, Source::File(file.clone()));
            }
            lab.scene.set_source(&key, Source::File(file));
        }
        lab.notice = None;
        lab.note_missing(still_missing, all);
    };
    Loaded::new(files.clone(), move |lab| apply(files, lab)).map(Some)
}

impl Lab {
    fn note_missing(&mut self, missing: Vec<Missing>, came: Vec<Entry>) {
        let mut names: Vec<String> = Vec::new();
        let models = self.scene.file_refs();
        let lacked = models.iter().flat_map(lacks).filter(|_| !missing.is_empty()).cloned();
        let mut paths = Vec::from_iter(missing.iter().flat_map(Missing::names).chain(lacked));
        paths.sort_unstable();
        paths.dedup();
        for path in &paths {
            // Two of one name are told apart by their folders.
            let is_alone = paths.iter().filter(|other| file_name(other) == file_name(path)).count() == 1;
            let start =
                path.rmatch_indices(['/', '\\']).nth(usize::from(!is_alone)).map_or(0, |(at, _)| at + 1);
            names.push(path[start..].into());
        }
        if !names.is_empty() {
            self.add_to_notice(Err(LabError::Lacks(names).into()));
        }
        let is_whole = missing.is_empty() && models.iter().flat_map(lacks).next().is_none();
        self.unfinished.came = if is_whole { Vec::new() } else { came };
        self.unfinished.missing = missing;
    }

    /// Loads what the scene needs before it can be staged: content that is no longer in memory, and slow geometry.
    pub(super) fn load_for_scene(&mut self) {
        self.loading.add(|Situation { mut scene, .. }, assets| {
            let mut before = scene.keyed_files();
            before.retain(|(_, file)| !assets.files.holds(file));
            let missing = gathering::recall(&mut scene, &mut assets.files)?;
            refuse_unreadable(&missing)?;
            gathering::decode_all(&scene.keyed_files(), assets)?;
            Stage::new(&scene, assets, None)?;
            let mut files = scene.keyed_files();
            files.retain(|(key, _)| before.iter().any(|(known, _)| known == key));
            Loaded::new(files, move |lab| {
                for (key, old) in before {
                    let mut history = std::mem::take(&mut lab.history);
                    lab.swap_file(&old, &scene.source(&key), &mut history);
                    lab.history = history;
                }
                if !missing.is_empty() {
                    lab.note_missing(missing, Vec::new());
                }
            })
        });
    }

    /// Reads the files of the scene on screen again that come from `path`.
    pub(super) fn reload(&mut self, path: &str) {
        let path = path.to_owned();
        self.loading.add(move |situation, assets| {
            let (mut files, mut swaps) = (Vec::new(), Vec::new());
            for (key, old) in situation.scene.keyed_files() {
                if old.with_companions().all(|file| file.path != path) {
                    continue;
                }
                let (entry, shelf) = (Entry::on_disk(&old.path), Shelf::new(&[]));
                let is_same = |companion: &&Companion| companion.file.path != path;
                let found_before =
                    Vec::from_iter(old.with_companions().map(|file| Entry::on_disk(&file.path)));
                let new = match old.companions.is_empty() {
                    true => gathering::take(&key, &entry, &shelf, &mut assets.files),
                    false => {
                        let had = Vec::from_iter(old.companions.iter().filter(is_same).cloned());
                        assets.files.take_model(&entry, &Shelf::new(&found_before), &had)
                    }
                };
                let new =
                    FileRef { is_outside: old.is_outside, ..new.map_err(|error| error.within(old.name()))? };
                files.push((key, new.clone()));
                swaps.push((old, Source::File(new)));
            }
            Loaded::new(files, move |lab| {
                swaps.iter().for_each(|(old, new)| lab.swap_file(old, new, &mut []));
                lab.dismiss_error();
            })
        });
    }

    /// In the scene on screen, in the one that Reset gives, and in `others`.
    fn swap_file(&mut self, old: &FileRef, new: &Source, others: &mut [Scene]) {
        for scene in [&mut self.scene, &mut self.home].into_iter().chain(others) {
            scene.edit_sources(&mut |_, source| {
                if source.file_ref() == Some(old) {
                    *source = new.clone();
                }
            });
        }
    }
}
