//! The content of opened files, known by its hash: in memory, and in the store that outlasts the run.

use super::{Bytes, Entry, FileError};
use crate::errand::{self, is_awaited, wire::Content, Errand, Progress};
use crate::error::{Error, Result};
use crate::limits;
use crate::scene::{ContentId, FileRef};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Of content that the scene on screen does not use. The store has the rest.
const SPARE_BYTES: usize = 128 << 20;

/// Holds up to `limits::STORE_BYTES` of content from one run to the next.
pub trait Store: Send + Sync {
    /// Adds the files, or marks them as just used. To make room it drops what was unused for longest, but nothing
    /// of `kept`. Gives the names of those that it could not store, with the cause.
    fn put(&self, files: &[(&FileRef, ContentId, Bytes)], kept: &[ContentId]) -> Vec<(String, Error)>;

    /// A store that cannot answer at once fails with `Awaited` until it can.
    fn get(&self, id: ContentId) -> Result<Bytes>;
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Files {
    /// The last used is last.
    held: Vec<(ContentId, Content)>,
    /// The commands have none.
    #[serde(skip)]
    pub store: Option<Arc<dyn Store>>,
}

pub fn content_id(bytes: &[u8]) -> ContentId {
    ContentId(xxhash_rust::xxh3::xxh3_128(bytes).to_be_bytes())
}

#[derive(Serialize, Deserialize)]
struct Hash(Content);

impl Errand for Hash {
    type Answer = ContentId;

    fn effort(&self) -> usize {
        self.0 .0.len() / 16
    }

    fn run(&self, _: &Progress) -> Result<ContentId> {
        Ok(content_id(&self.0 .0))
    }
}

impl Files {
    pub fn add(&mut self, path: &str, bytes: Bytes) -> Result<FileRef> {
        let id = errand::run(Hash(Content(bytes.clone())))?;
        // Content that is held stays in its place, by which errands know it.
        let bytes = self.held(id).cloned().unwrap_or(bytes);
        self.held.retain(|(known, _)| *known != id);
        self.held.push((id, Content(bytes)));
        Ok(FileRef { id: Some(id), ..path.into() })
    }

    /// With no content but that of these files and their companions.
    pub fn only(&self, files: &[FileRef]) -> Self {
        let ids = Vec::from_iter(files.iter().flat_map(FileRef::with_companions).filter_map(|file| file.id));
        let held = self.held.iter().filter(|(id, _)| ids.contains(id)).cloned().collect();
        Self { held, store: self.store.clone() }
    }

    fn held(&self, id: ContentId) -> Option<&Bytes> {
        self.held.iter().find(|(known, _)| *known == id).map(|(_, bytes)| &bytes.0)
    }

    /// Whether it and its companions can be read at once.
    pub fn holds(&self, file: &FileRef) -> bool {
        file.id.is_some()
            && file.with_companions().filter_map(|file| file.id).all(|id| self.held(id).is_some())
    }

    /// Its content: from memory, the store, or its path if that still holds the same. A reference without a hash
    /// gives whatever its path holds. Errors do not name the file.
    pub fn read(&self, file: &FileRef, limit: u64) -> Result<Bytes> {
        let from_path = || Entry::on_disk(&file.path).read(limit);
        let Some(id) = file.id else { return from_path() };
        let checked = |bytes: Bytes| match errand::run(Hash(Content(bytes.clone())))? == id {
            true => Ok(bytes),
            false => Err(FileError::Differs.into()),
        };
        let from_store = || Some(self.store.as_ref()?.get(id).and_then(checked));
        let bytes = match self.held(id).cloned().map(Ok).or_else(from_store) {
            Some(Ok(bytes)) => bytes,
            Some(Err(error)) if is_awaited(&error) => return Err(error),
            _ => from_path().and_then(checked)?,
        };
        limits::check_bytes(bytes.len() as u64, limit).map(|()| bytes)
    }

    /// `name` is as the model spells it.
    pub fn read_companion(&self, model: &FileRef, name: &str) -> Result<Bytes> {
        let companion = model.companions.iter().find(|companion| companion.name == name);
        self.read(&companion.ok_or(FileError::Missing)?.file, limits::FILE_BYTES)
    }

    /// Brings its content into memory, without its companions.
    pub fn recall(&mut self, file: &FileRef) -> Result<()> {
        if let Some(id) = file.id.filter(|id| self.held(*id).is_none()) {
            self.held.push((id, Content(self.read(file, limits::FILE_BYTES)?)));
        }
        Ok(())
    }

    /// Puts them and their companions into the store. Gives the names that it could not store, with the cause.
    pub fn keep(&self, files: &[FileRef], kept: &[ContentId]) -> Vec<(String, Error)> {
        let mut contents = Vec::new();
        for file in files.iter().flat_map(FileRef::with_companions) {
            contents.extend(file.id.and_then(|id| Some((file, id, self.held(id)?.clone()))));
        }
        self.store
            .as_ref()
            .filter(|_| !contents.is_empty())
            .map_or(Vec::new(), |store| store.put(&contents, kept))
    }

    /// Frees the memory of the oldest content that is not `in_use`.
    pub fn trim(&mut self, in_use: &[ContentId]) {
        let spare = self.held.iter().filter(|(id, _)| !in_use.contains(id));
        let mut spare_bytes: usize = spare.map(|(_, bytes)| bytes.0.len()).sum();
        self.held.retain(|(id, bytes)| {
            let goes = spare_bytes > SPARE_BYTES && !in_use.contains(id);
            spare_bytes -= if goes { bytes.0.len() } else { 0 };
            !goes
        });
    }
}
