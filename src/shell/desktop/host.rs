//! What the app asks of the desktop: dialogs, the clipboard, the disk and threads.

use super::watch::Watcher;
use super::DesktopError;
use super::{system, tell};
use crate::app::{Event, Shell};
use crate::assets::Store;
use crate::error::Result;
use crate::lab::{Abilities, Host, OpenedFile, Saving};
use crate::shell::draft_folder::DraftFolder;
use crate::shell::folder_store::FolderStore;
use crate::shell::{disk, window};
use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A dialog that closes sooner than this never opened: Linux has none without a portal or zenity.
const TOO_QUICK: Duration = Duration::from_millis(400);

pub struct Desktop {
    embedded: bool,
    drafts: DraftFolder,
    watcher: RefCell<Watcher>,
    cursor: Cell<egui::CursorIcon>,
}

impl Desktop {
    pub fn new(embedded: bool) -> Self {
        let drafts = DraftFolder::new(drafts_folder());
        Self { embedded, drafts, watcher: RefCell::default(), cursor: Cell::default() }
    }
}

/// A file in the current folder that does not exist yet: `maps-1.png` for `maps.png`.
fn unused_path(name: &str) -> Option<PathBuf> {
    let numbered = (1..).map(|number| name.replacen('.', &format!("-{number}."), 1));
    numbered.map_while(|name| std::path::absolute(name).ok()).find(|path| !path.exists())
}

fn drafts_folder() -> PathBuf {
    dirs::data_dir().unwrap_or_else(std::env::temp_dir).join("lightlab/drafts")
}

impl Host for Desktop {
    fn abilities(&self) -> Abilities {
        Abilities { embedded: self.embedded, ..Abilities::default() }
    }

    fn copy(&self, text: &str) {
        system::copy(text);
    }

    fn store(&self) -> Option<Arc<dyn Store>> {
        Some(Arc::new(FolderStore::new(drafts_folder().with_file_name("files"))))
    }

    fn pick_files(&self) {
        system::in_dialog(|| {
            let asked = Instant::now();
            match rfd::FileDialog::new().set_title("Open a scene, a model, maps or shaders").pick_files() {
                Some(paths) => {
                    let file =
                        |path: PathBuf| OpenedFile { path: path.to_string_lossy().into(), bytes: None };
                    tell(Event::Files(paths.into_iter().map(file).collect()));
                }
                None if asked.elapsed() < TOO_QUICK => {
                    tell(Event::Outcome(Err(DesktopError::DialogMissing.into())))
                }
                None => tell(Event::Files(Vec::new())),
            }
        });
    }

    fn pick_destination(&self, saving: Saving, suggested_name: &str) {
        let name = suggested_name.to_owned();
        system::in_dialog(move || {
            let asked = Instant::now();
            let path = match rfd::FileDialog::new().set_file_name(&name).save_file() {
                None if asked.elapsed() < TOO_QUICK => unused_path(&name),
                chosen => chosen,
            };
            if let Some(path) = path {
                tell(Event::SaveAs(saving, path));
            }
        });
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        disk::save(path, bytes)
    }

    fn watch(&self, paths: Vec<String>) {
        self.watcher.borrow_mut().watch(paths);
    }

    fn drafts(&self) -> Vec<(String, String)> {
        self.drafts.list()
    }

    fn keep_draft(&self, name: &str, toml: Option<&str>) -> Result<()> {
        self.drafts.keep(name, toml)
    }

    fn in_background(&self, job: Box<dyn FnOnce() + Send>) {
        std::thread::spawn(job);
    }
}

impl Shell for Desktop {
    #[cfg(target_os = "linux")]
    fn unblock(&self) {
        system::unblock();
    }

    fn set_cursor(&self, icon: egui::CursorIcon) {
        if self.cursor.replace(icon) != icon {
            miniquad::window::set_mouse_cursor(window::cursor(icon));
        }
    }

    fn paste(&self) -> Option<String> {
        system::paste()
    }

    #[cfg(not(windows))]
    fn dropped_paths(&self) -> Vec<PathBuf> {
        system::dropped_paths()
    }
}
