//! Getting the content of every file that a scene names.

use crate::assets::{is_outside, Assets, Entry, FileError, Files, Shelf, Wanted};
use crate::errand::is_awaited;
use crate::error::{Error, Result};
use crate::features::HAS_DISK;
use crate::limits;
use crate::scene::{is_model_key, is_shader_key, Companion, FileRef, Scene, Source};

/// A file that a scene named, and has been left without.
#[derive(Clone)]
pub struct Missing {
    pub key: String,
    pub file: FileRef,
    /// It does not name the file.
    pub cause: Error,
}

impl Missing {
    /// Whether it may yet be supplied. Any other is there, but cannot be read.
    pub fn is_absent(&self) -> bool {
        matches!(self.cause.kind(), Some(FileError::Missing | FileError::Differs | FileError::Needs(_)))
    }

    /// The names of the files to supply.
    pub fn names(&self) -> Vec<String> {
        match self.cause.kind() {
            Some(FileError::Needs(names)) => names.clone(),
            _ => vec![self.file.path.clone()],
        }
    }
}

fn is_text_key(key: &str) -> bool {
    is_shader_key(key.trim_start_matches("compare."))
}

/// Reads a file for a key of `Scene::keyed_files`. Errors do not name the file.
pub fn take(key: &str, entry: &Entry, shelf: &Shelf, files: &mut Files) -> Result<FileRef> {
    if is_model_key(key) {
        return files.take_model(entry, shelf, &[]);
    }
    files.take(entry, if is_text_key(key) { limits::TEXT_BYTES } else { limits::FILE_BYTES })
}

/// Makes what each key needs of its file, to see whether it is sound. All are asked for before any is waited for.
pub fn decode_all(files: &[(String, FileRef)], assets: &mut Assets) -> Result<()> {
    Vec::from_iter(files.iter().map(|(key, file)| decode(key, file, assets))).into_iter().collect()
}

fn decode(key: &str, file: &FileRef, assets: &mut Assets) -> Result<()> {
    let outcome = match key {
        _ if is_model_key(key) => assets.model(file).map(drop),
        _ if is_text_key(key) => assets.text(file).map(drop),
        _ => assets.image(file).map(drop),
    };
    outcome.map_err(|error| error.within(file.name()))
}

/// Who set a key of a scene.
pub enum Namer<'a> {
    User,
    File(&'a Entry),
}

/// Finds and reads the files of a scene that has just been read. A key without a namer is left as it is.
pub fn gather<'a>(
    scene: &mut Scene,
    shelf: &Shelf,
    namer: &dyn Fn(&str) -> Option<Namer<'a>>,
    files: &mut Files,
) -> Result<Vec<Missing>> {
    let mut named = scene.keyed_files();
    named.retain(|(key, _)| namer(key).is_some());
    let wanted = |(key, file): &(String, FileRef)| Wanted {
        paths: vec![file.path.clone()],
        may_be_on_disk: !matches!(namer(key), Some(Namer::File(namer)) if !namer.is_on_disk()),
    };
    let mut zips = Vec::from_iter(named.iter().filter_map(|(key, file)| zip_around(file, &namer(key)?)));
    zips.sort_unstable();
    zips.dedup();
    let shelf = &shelf.with(zips.iter().flat_map(|zip| Entry::list(zip).unwrap_or_default()));
    let found = shelf.find(&Vec::from_iter(named.iter().map(wanted)));
    let mut outcomes = Vec::new();
    for ((key, file), entry) in named.into_iter().zip(found) {
        let outcome = take_named(&key, &file, entry, shelf, files).map(|(taken, entry)| FileRef {
            is_outside: matches!(namer(&key), Some(Namer::File(namer)) if is_outside(&entry, namer)),
            ..taken
        });
        outcomes.push((key, file, outcome));
    }
    settle(scene, outcomes)
}

/// The zip on the disk that a path leads into, as a picture's does that was drawn from it.
fn zip_around(file: &FileRef, namer: &Namer) -> Option<String> {
    let Namer::File(namer) = namer else { return None };
    let zip = Entry::on_disk(&file.path[..file.path.to_ascii_lowercase().find(".zip/")? + ".zip".len()]);
    (namer.is_on_disk() && !is_outside(&zip, namer)).then_some(zip.path)
}

/// A reference with a hash takes no other content: it looks among all files of its name, and then in the store.
fn take_named(
    key: &str,
    file: &FileRef,
    found: Option<Entry>,
    shelf: &Shelf,
    files: &mut Files,
) -> Result<(FileRef, Entry)> {
    if file.id.is_none() {
        let absent = if file.path.contains("://") { FileError::IsAddress } else { FileError::Missing };
        let entry = found.ok_or(absent)?;
        return Ok((take(key, &entry, shelf, files)?, entry));
    }
    let mut absent = FileError::Missing;
    for entry in found.into_iter().chain(shelf.named(&file.path).cloned()) {
        if files.take(&entry, limits::FILE_BYTES)?.id == file.id {
            return Ok((take_as_saved(key, file, &entry, shelf, files)?, entry));
        }
        absent = FileError::Differs;
    }
    let entry = match files.read(&FileRef { id: file.id, ..FileRef::default() }, limits::FILE_BYTES) {
        Ok(bytes) => Entry::in_memory(file.name(), bytes),
        Err(error) => return Err(if is_awaited(&error) { error } else { absent.into() }),
    };
    Ok((take_as_saved(key, file, &entry, shelf, files)?, entry))
}

/// A model that was saved with its companions' hashes gets those very files, from beside it or from the store.
fn take_as_saved(
    key: &str,
    saved: &FileRef,
    entry: &Entry,
    shelf: &Shelf,
    files: &mut Files,
) -> Result<FileRef> {
    if saved.companions.is_empty() {
        return take(key, entry, shelf, files);
    }
    let is_saved = |companion: &Companion| saved.companions.iter().any(|it| it.file.id == companion.file.id);
    let mut had = files.take_model(entry, shelf, &[]).map_or(Vec::new(), |model| model.companions);
    had.retain(is_saved);
    for companion in saved.companions.iter().filter(|it| it.file.id.is_some()) {
        match files.recall(&companion.file) {
            Ok(()) => had.push(companion.clone()),
            Err(error) if is_awaited(&error) => return Err(error),
            Err(_) => {}
        }
    }
    let mut model = files.take_model(entry, shelf, &had)?;
    let is_other = |companion: &&mut Companion| companion.file.id.is_some() && !is_saved(companion);
    model.companions.iter_mut().filter(is_other).for_each(|companion| companion.file = FileRef::default());
    Ok(model)
}

/// Brings back the content of a scene from history or a draft, and reads what has no hash from its path.
pub fn recall(scene: &mut Scene, files: &mut Files) -> Result<Vec<Missing>> {
    let mut outcomes = Vec::new();
    for (key, file) in scene.keyed_files() {
        let outcome = match file.id {
            Some(_) => recall_with_companions(file.clone(), files),
            None if HAS_DISK => take(&key, &Entry::on_disk(&file.path), &Shelf::new(&[]), files),
            None => Err(FileError::Missing.into()),
        };
        outcomes.push((key, file, outcome));
    }
    settle(scene, outcomes)
}

/// A model comes back whole or not at all.
fn recall_with_companions(file: FileRef, files: &mut Files) -> Result<FileRef> {
    let (mut gone, mut awaited) = (Vec::new(), None);
    // All are asked for before any is waited for.
    for part in file.with_companions() {
        match files.recall(part) {
            Err(error) if is_awaited(&error) => awaited = Some(error),
            Err(_) => gone.push(part.name().into()),
            Ok(()) => {}
        }
    }
    awaited.map_or(Ok(()), Err)?;
    if gone.is_empty() {
        return Ok(file);
    }
    Err(FileError::Needs(gone).into())
}

/// Puts what was read into the scene, and takes the rest out.
fn settle(scene: &mut Scene, outcomes: Vec<(String, FileRef, Result<FileRef>)>) -> Result<Vec<Missing>> {
    let mut missing = Vec::new();
    for (key, file, outcome) in outcomes {
        scene.set_source(&key, outcome.clone().map_or(Source::None, Source::File));
        match outcome {
            Err(error) if is_awaited(&error) => return Err(error),
            Err(cause) => missing.push(Missing { key, file, cause }),
            Ok(_) => {}
        }
    }
    Ok(missing)
}
