//! Kept shaders as scene files in one folder.

use crate::error::{Kind, Result, WriteFailed};
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::mpsc::{channel, Sender};

pub struct DraftFolder {
    folder: PathBuf,
    /// To the thread that waits for the disk.
    to_sync: OnceCell<Sender<PathBuf>>,
}

impl DraftFolder {
    /// The folder is made when the first draft is kept.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, to_sync: OnceCell::new() }
    }

    /// For `Host::drafts`.
    pub fn list(&self) -> Vec<(String, String)> {
        let read = |path: PathBuf| {
            let name = path.file_name()?.to_str()?.strip_suffix(".toml")?;
            Some((name.into(), fs::read_to_string(&path).ok()?))
        };
        let Ok(entries) = self.folder.read_dir() else { return Vec::new() };
        entries.flatten().filter_map(|entry| read(entry.path())).collect()
    }

    /// For `Host::keep_draft`. The draft outlasts the process once this returns, and a power cut soon after.
    pub fn keep(&self, name: &str, toml: Option<&str>) -> Result<()> {
        let [path, partial] = ["toml", "part"].map(|kind| self.folder.join(format!("{name}.{kind}")));
        let outcome = match toml {
            Some(toml) => fs::create_dir_all(&self.folder)
                .and_then(|()| fs::write(&partial, toml))
                .and_then(|()| fs::rename(&partial, &path))
                .inspect(|()| self.sync_later(path))
                .inspect_err(|_| drop(fs::remove_file(&partial))),
            None => fs::remove_file(path).or_else(|cause| match cause.kind() {
                ErrorKind::NotFound => Ok(()),
                _ => Err(cause),
            }),
        };
        outcome.map_err(|cause| WriteFailed(cause).within(self.folder.display()))
    }

    fn sync_later(&self, path: PathBuf) {
        let start = || {
            let (sender, paths) = channel();
            std::thread::spawn(move || {
                while let Ok(first) = paths.recv() {
                    for path in BTreeSet::<PathBuf>::from_iter(paths.try_iter().chain([first])) {
                        // It may have been deleted since.
                        File::options().append(true).open(path).and_then(|file| file.sync_all()).ok();
                    }
                }
            });
            sender
        };
        self.to_sync.get_or_init(start).send(path).ok();
    }
}
