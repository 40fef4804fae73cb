//! Edited shaders, each stored with its scene.
//!
//! A window writes only under names that it made. To go on with another draft it writes a new one, and removes
//! the old one if nobody has changed that meanwhile. So two windows never overwrite each other.

use super::Host;
use crate::error::Result;
use crate::scene::{Edits, Scene, Source};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone)]
pub struct Draft {
    /// The time at which it was started, in milliseconds since 1970.
    pub name: String,
    pub scene: Scene,
    /// It can be brought back until the app is closed.
    pub is_deleted: bool,
    text: String,
}

pub struct Drafts {
    host: Rc<dyn Host>,
    /// The one that the scene on screen goes on with, and whether this window made its name.
    current: Option<(Draft, bool)>,
    /// The texts that the host could not store, by name.
    unstored: BTreeMap<String, String>,
    deleted: BTreeMap<String, String>,
    listed: Vec<Draft>,
    is_listed: bool,
    /// The shaders for which a draft was last looked for, so that it is not done at every frame.
    pub(super) sought: Option<Vec<Source>>,
}

/// The texts that make a scene a draft's. Its other values may change.
pub(super) fn typed(scene: &Scene) -> Vec<Source> {
    let mut shaders = scene.shaders();
    shaders.retain(|source| matches!(source, Source::Inline(_)));
    shaders
}

impl Drafts {
    pub fn new(host: Rc<dyn Host>) -> Self {
        let (unstored, deleted) = Default::default();
        Self { host, current: None, unstored, deleted, listed: Vec::new(), is_listed: false, sought: None }
    }

    pub(super) fn current(&self) -> Option<&Scene> {
        self.current.as_ref().map(|(draft, _)| &draft.scene)
    }

    pub(super) fn has_unstored_current(&self) -> bool {
        self.current.as_ref().is_some_and(|(draft, _)| self.unstored.contains_key(&draft.name))
    }

    /// Goes on with the draft that holds exactly this scene, if there is one.
    pub(super) fn resume(&mut self, scene: &Scene) {
        self.look_again();
        let found = self.list().iter().find(|draft| !draft.is_deleted && draft.scene == *scene).cloned();
        self.current = found.map(|draft| (draft, false));
        self.look_again();
    }

    /// Stores the scene as the next state of the current draft, or as a new one.
    pub(super) fn keep(&mut self, scene: &Scene) -> Result<()> {
        let (name, forerunner) = match self.current.take() {
            Some((draft, true)) => (draft.name, None),
            other => (self.new_name(), other.map(|(draft, _)| draft)),
        };
        let text = scene.to_toml();
        let stored = self.store(&name, &text);
        self.current = Some((Draft { name, scene: scene.clone(), is_deleted: false, text }, true));
        if let Some(old) = forerunner {
            self.look_again();
            if stored.is_ok() && self.texts().get(&old.name) == Some(&old.text) {
                self.remove(&old.name)?;
            }
        }
        stored
    }

    /// Ends the current draft. `Ok` means that it is in storage now, whatever another window did to it.
    pub(super) fn put_aside(&mut self) -> Option<Result<()>> {
        self.sought = None;
        let Draft { scene, text, .. } = self.current.as_ref()?.0.clone();
        let is_stored = self.host.drafts().iter().any(|(_, stored)| *stored == text);
        let outcome = if is_stored { Ok(()) } else { self.keep(&scene) };
        self.current = None;
        self.look_again();
        Some(outcome)
    }

    pub fn delete(&mut self, name: &str) -> Result<()> {
        self.look_again();
        let Some(text) = self.texts().remove(name) else { return Ok(()) };
        self.remove(name)?;
        self.deleted.insert(name.into(), text);
        Ok(())
    }

    pub fn bring_back(&mut self, name: &str) -> Result<()> {
        self.look_again();
        let Some(text) = self.deleted.remove(name) else { return Ok(()) };
        // The window that made the name may have written there again.
        let is_taken = self.texts().contains_key(name);
        self.store(&if is_taken { self.new_name() } else { name.into() }, &text)
    }

    /// Another window may have changed the list.
    pub fn look_again(&mut self) {
        self.is_listed = false;
    }

    /// All but the current one, newest first.
    pub fn list(&mut self) -> &[Draft] {
        if !std::mem::replace(&mut self.is_listed, true) {
            let mut texts = self.texts();
            if let Some((current, _)) = &self.current {
                texts.retain(|name, text| (name, &*text) != (&current.name, &current.text));
            }
            let read = |(name, text): (String, String)| {
                let scene = match self.listed.iter().find(|known| known.text == text) {
                    Some(known) => known.scene.clone(),
                    None => Edits::from_toml_text(&text).ok()?.build().ok()?,
                };
                Some(Draft { is_deleted: self.deleted.get(&name) == Some(&text), name, scene, text })
            };
            self.listed = texts.into_iter().rev().filter_map(read).collect();
        }
        &self.listed
    }

    /// Every draft that can still be reopened, by name.
    pub(super) fn texts(&self) -> BTreeMap<String, String> {
        let mut texts = self.deleted.clone();
        texts.extend(self.host.drafts());
        texts.extend(self.unstored.clone());
        texts
    }

    fn new_name(&self) -> String {
        let (taken, now) = (self.texts(), (miniquad::date::now() * 1000.0) as u64);
        (now..).map(|time| time.to_string()).find(|name| !taken.contains_key(name)).unwrap_or_default()
    }

    fn store(&mut self, name: &str, text: &str) -> Result<()> {
        self.unstored.remove(name);
        self.host.keep_draft(name, Some(text)).inspect_err(|_| {
            self.unstored.insert(name.into(), text.into());
        })
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        let was_unstored = self.unstored.remove(name).is_some();
        self.host.keep_draft(name, None).or_else(|error| if was_unstored { Ok(()) } else { Err(error) })
    }
}
