//! What the app asks of a phone.

use super::activity::Activity;
use super::text_box::TextBox;
use crate::app::{EditorBox, Shell};
use crate::assets::Store;
use crate::error::Result;
use crate::lab::{Host, OtherApps, Saving};
use crate::shell::draft_folder::DraftFolder;
use crate::shell::folder_store::FolderStore;
use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

pub struct Phone<A> {
    activity: A,
    drafts: DraftFolder,
    /// What the text box was last told: the editor, the density and the number of an edit.
    editor: RefCell<Option<(EditorBox, f32, i32)>>,
}

impl<A: Activity> Phone<A> {
    pub fn new(activity: A) -> Self {
        Self {
            drafts: DraftFolder::new(activity.folder().join("drafts")),
            activity,
            editor: RefCell::default(),
        }
    }
}

impl<A: Activity> Host for Phone<A> {
    fn copy(&self, text: &str) {
        self.activity.copy(text);
    }

    fn other_apps(&self) -> Option<&dyn OtherApps> {
        Some(&self.activity)
    }

    fn pick_files(&self) {
        self.activity.pick_files();
    }

    fn pick_destination(&self, saving: Saving, suggested_name: &str) {
        self.activity.pick_destination(saving, suggested_name);
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.activity.write(bytes).map_err(|error| error.within(path.display()))
    }

    fn store(&self) -> Option<Arc<dyn Store>> {
        Some(Arc::new(FolderStore::new(self.activity.folder().join("files"))))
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

/// It has no insets: the activity lays the surface out clear of the system bars, the notch and the keyboard.
impl<A: Activity> Shell for Phone<A> {
    fn pixels_per_point(&self) -> f32 {
        self.activity.pixels_per_point()
    }

    fn paste(&self) -> Option<String> {
        self.activity.paste()
    }

    fn place_editor(&self, editor: Option<&EditorBox>) {
        let wanted =
            editor.map(|editor| (editor.clone(), self.pixels_per_point(), self.activity.edits_read()));
        if self.editor.replace(wanted.clone()) != wanted {
            let shown = wanted.map(|(editor, density, edit)| TextBox::new(&editor, density, edit));
            self.activity.show_text_box(shown.as_ref());
        }
    }

    fn leave(&self) {
        self.activity.move_to_background();
    }
}
