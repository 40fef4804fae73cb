//! Asking for a file that has a purpose already: a map, a prop's model, or the environment.

use super::loading::Loaded;
use super::{gathering, Lab};
use crate::assets::{Assets, Entry, Shelf};
use crate::error::Result;
use crate::import;
use crate::scene::{is_model_key, MapSlot, Source};

impl Lab {
    /// Opens the picker for one of the main object's maps, for any other key, or else for anything.
    pub fn pick_files(&mut self, slot: Option<MapSlot>, key: Option<String>) {
        (self.wanted_slot, self.wanted_key) = (slot, key);
        self.host.pick_files();
    }
}

/// `None` if no file among them is of the kind that the key takes.
pub(super) fn load_for_key(key: &str, entries: &[Entry], assets: &mut Assets) -> Option<Result<Loaded>> {
    let suits = if is_model_key(key) { import::is_model } else { import::is_image };
    let entry = entries.iter().find(|entry| suits(&entry.path))?;
    let file = gathering::take(key, entry, &Shelf::new(entries), &mut assets.files);
    let key = key.to_owned();
    Some(file.map_err(|error| error.within(entry.name())).and_then(|file| {
        Loaded::new(vec![(key.clone(), file.clone())], move |lab| {
            lab.notice = None;
            lab.scene.show_source(&key, Source::File(file));
        })
    }))
}
