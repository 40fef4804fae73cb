//! Where the bytes behind a file's name come from: a drop on the page, or the disk.

use crate::error::{Error, Result};
use crate::limits;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Files {
    /// A browser gives names without folders. The keys are in lower case.
    dropped: BTreeMap<String, Arc<Vec<u8>>>,
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl Files {
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) {
        self.dropped.insert(file_name(name).to_lowercase(), Arc::new(bytes));
    }

    /// Lets go of the dropped files that `keep` does not want.
    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.dropped.retain(|name, _| keep(name));
    }

    /// Models made on Windows name their files in any letter case.
    pub fn spelling_on_disk(path: &Path) -> PathBuf {
        let same_name =
            || {
                let folder = Self::spelling_on_disk(path.parent()?);
                let mut names = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
                Some(folder.join(
                    names.find(|name| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))?,
                ))
            };
        (!path.exists()).then(same_name).flatten().unwrap_or(path.into())
    }

    pub fn has(&self, path: &str) -> bool {
        self.dropped.contains_key(&file_name(path).to_lowercase())
            || (crate::platform::HAS_DISK && Path::new(path).is_file())
    }

    /// Errors do not name the file.
    pub fn read(&self, path: &str, limit: u64) -> Result<Arc<Vec<u8>>> {
        if let Some(bytes) = self.dropped.get(&file_name(path).to_lowercase()) {
            return limits::check_bytes(bytes.len() as u64, limit).map(|()| bytes.clone());
        }
        if path.contains("://") {
            return Err(Error::input("nothing is fetched from the network: save the file first"));
        }
        if !crate::platform::HAS_DISK {
            return Err(Error::input("not among the opened files: pick or drop them all at once"));
        }
        // Opening a pipe would wait for ever, and a device never ends.
        let metadata = std::fs::metadata(path).map_err(Error::input)?;
        if !metadata.is_file() {
            return Err(Error::input("not a file"));
        }
        limits::check_bytes(metadata.len(), limit)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(metadata.len() as usize).map_err(Error::failed)?;
        let file = std::fs::File::open(path).map_err(Error::input)?;
        file.take(limit).read_to_end(&mut bytes).map_err(Error::input)?;
        Ok(Arc::new(bytes))
    }
}
