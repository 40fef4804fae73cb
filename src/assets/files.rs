//! Where the bytes behind a file's name come from: a drop on the page, or the disk.

use crate::error::{Kind, OutOfMemory, Result};
use crate::features::HAS_DISK;
use crate::limits;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("nothing is fetched from the network: save the file first")]
    IsAddress,
    #[error("not among the opened files: pick or drop them all at once")]
    NotOpened,
    #[error("not a file")]
    NotAFile,
    #[error("{0}")]
    Unreadable(std::io::Error),
}

impl Kind for FileError {}

#[derive(Clone, Default)]
pub struct Files {
    /// A browser gives names without folders. The keys are in lower case.
    dropped: BTreeMap<String, Arc<Vec<u8>>>,
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Whether two paths may be one file, where folders are unknown and the letter case is not to be trusted.
pub fn same_file_name(a: &str, b: &str) -> bool {
    key(a) == key(b)
}

fn key(path: &str) -> String {
    file_name(path).to_lowercase()
}

/// Models made on Windows name their files in any letter case.
pub(super) fn spelling_on_disk(path: &Path) -> PathBuf {
    let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), path.exists()) else {
        return path.into();
    };
    let folder = spelling_on_disk(folder);
    let Ok(entries) = folder.join(".").read_dir() else { return path.into() };
    let found =
        entries.flatten().map(|entry| entry.file_name()).find(|other| other.eq_ignore_ascii_case(name));
    found.map_or(path.into(), |name| folder.join(name))
}

impl Files {
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.dropped.insert(key(path), Arc::new(bytes));
    }

    /// Lets go of all other dropped files.
    pub fn keep_only(&mut self, paths: &[String]) {
        self.dropped.retain(|name, _| paths.iter().any(|path| key(path) == *name));
    }

    pub fn has(&self, path: &str) -> bool {
        self.dropped.contains_key(&key(path)) || (HAS_DISK && Path::new(path).is_file())
    }

    /// Errors do not name the file.
    pub fn read(&self, path: &str, limit: u64) -> Result<Arc<Vec<u8>>> {
        if let Some(bytes) = self.dropped.get(&key(path)) {
            return limits::check_bytes(bytes.len() as u64, limit).map(|()| bytes.clone());
        }
        if path.contains("://") {
            return Err(FileError::IsAddress.into());
        }
        if !HAS_DISK {
            return Err(FileError::NotOpened.into());
        }
        // Opening a pipe would wait for ever, and a device never ends.
        let metadata = std::fs::metadata(path).map_err(FileError::Unreadable)?;
        if !metadata.is_file() {
            return Err(FileError::NotAFile.into());
        }
        limits::check_bytes(metadata.len(), limit)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(metadata.len() as usize).map_err(|_| OutOfMemory)?;
        let file = std::fs::File::open(path).map_err(FileError::Unreadable)?;
        file.take(limit).read_to_end(&mut bytes).map_err(FileError::Unreadable)?;
        Ok(Arc::new(bytes))
    }
}
