//! Tells the app when one of its files is saved.

use crate::app::Event;
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Watcher {
    paths: Vec<String>,
    watching: Option<RecommendedWatcher>,
}

impl Watcher {
    pub fn watch(&mut self, paths: Vec<String>) {
        if paths == self.paths {
            return;
        }
        let located = |path: &String| Some((Path::new(path).canonicalize().ok()?, path.clone()));
        let files: Vec<(PathBuf, String)> = paths.iter().filter_map(located).collect();
        // Folders, because many editors save by putting a new file in place of the old one.
        let folders = Vec::from_iter(files.iter().filter_map(|(file, _)| file.parent().map(Path::to_owned)));
        let on_event = move |event: notify::Result<notify::Event>| {
            let Some(event) = event.ok().filter(|event| is_saved(event.kind)) else { return };
            for (_, name) in files.iter().filter(|(file, _)| event.paths.contains(file) && file.exists()) {
                super::tell(Event::FileChanged(name.clone()));
            }
        };
        // Reloading is a convenience, so the app goes on without it where the system refuses.
        self.watching = if folders.is_empty() { None } else { notify::recommended_watcher(on_event).ok() };
        if let Some(watcher) = &mut self.watching {
            for folder in folders {
                watcher.watch(&folder, RecursiveMode::NonRecursive).ok();
            }
        }
        self.paths = paths;
    }
}

/// Linux says when the writer is done. Elsewhere every write counts.
fn is_saved(kind: EventKind) -> bool {
    match kind {
        EventKind::Access(AccessKind::Close(AccessMode::Write)) | EventKind::Modify(ModifyKind::Name(_)) => {
            true
        }
        EventKind::Create(_) | EventKind::Modify(_) => !cfg!(target_os = "linux"),
        _ => false,
    }
}
