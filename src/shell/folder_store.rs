//! The store as a folder, with one file for each content, named by its hash.

use crate::assets::{Bytes, FileError, Store};
use crate::error::{Error, Result, WriteFailed};
use crate::limits;
use crate::scene::{ContentId, FileRef};
use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

pub struct FolderStore {
    folder: PathBuf,
    /// In bytes.
    pub limit: u64,
}

impl FolderStore {
    /// The folder is made when the first file is stored.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, limit: limits::STORE_BYTES }
    }

    fn path(&self, id: ContentId) -> PathBuf {
        self.folder.join(id.to_string())
    }

    /// It does not wait for the disk: content is checked against its hash when it is read.
    fn put_one(&self, id: ContentId, bytes: &[u8], kept: &[ContentId]) -> Result<()> {
        let path = self.path(id);
        if !fs::metadata(&path).is_ok_and(|known| known.len() == bytes.len() as u64) {
            fs::create_dir_all(&self.folder).map_err(WriteFailed)?;
            self.make_room(bytes.len() as u64, kept)?;
            fs::write(&path, bytes).map_err(|cause| {
                fs::remove_file(&path).ok();
                WriteFailed(cause)
            })?;
        }
        let file = File::options().append(true).open(path).map_err(WriteFailed)?;
        Ok(file.set_modified(SystemTime::now()).map_err(WriteFailed)?)
    }

    /// Drops nothing unless that makes enough room.
    fn make_room(&self, needed: u64, kept: &[ContentId]) -> Result<()> {
        let (mut total, mut spare) = (needed, Vec::new());
        for entry in self.folder.read_dir().map_err(WriteFailed)?.flatten() {
            let (Some(id), Ok(file)) =
                (entry.file_name().to_str().and_then(ContentId::parse), entry.metadata())
            else {
                continue;
            };
            total += file.len();
            if !kept.contains(&id) {
                spare.push((file.modified().ok(), file.len(), entry.path()));
            }
        }
        if total - spare.iter().map(|(_, size, _)| size).sum::<u64>() > self.limit {
            return Err(FileError::StoreFull.into());
        }
        spare.sort_unstable();
        for (_, size, path) in spare {
            if total > self.limit {
                // Another window may have dropped it already.
                fs::remove_file(path).ok();
                total -= size;
            }
        }
        Ok(())
    }
}

impl Store for FolderStore {
    fn put(&self, files: &[(&FileRef, ContentId, Bytes)], kept: &[ContentId]) -> Vec<(String, Error)> {
        let kept = Vec::from_iter(files.iter().map(|(_, id, _)| *id).chain(kept.iter().copied()));
        let failure = |(file, id, bytes): &(&FileRef, _, Bytes)| {
            self.put_one(*id, bytes, &kept).err().map(|cause| (file.name().into(), cause))
        };
        files.iter().filter_map(failure).collect()
    }

    fn get(&self, id: ContentId) -> Result<Bytes> {
        let bytes = fs::read(self.path(id)).map_err(FileError::from)?;
        // Without this, `put` would take a damaged copy of the right size for a good one.
        if crate::assets::content_id(&bytes) != id {
            fs::remove_file(self.path(id)).ok();
        }
        Ok(Arc::new(bytes))
    }
}
