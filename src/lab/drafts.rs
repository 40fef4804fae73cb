//! Edited shaders. Each is stored with its scene as it is typed, so nothing that follows can lose it.

use super::Host;
use crate::error::Result;
use crate::scene::{Edits, Scene};
use std::rc::Rc;

pub struct Drafts {
    host: Rc<dyn Host>,
    /// The name under which the scene on screen is being kept.
    current: Option<String>,
    /// The others, once they have been read.
    listed: Option<Vec<(String, Scene)>>,
}

impl Drafts {
    pub fn new(host: Rc<dyn Host>) -> Self {
        Self { host, current: None, listed: None }
    }

    pub fn keep(&mut self, scene: &Scene) -> Result<()> {
        let name = self.current.get_or_insert_with(|| format!("{:.0}", miniquad::date::now() * 1000.0));
        self.host
            .keep_draft(name, Some(&scene.to_toml()))
            .map_err(|error| error.within("Your shader could not be kept"))
    }

    /// Later edits start another draft. Returns whether there was one.
    pub fn put_aside(&mut self) -> bool {
        self.listed = None;
        self.current.take().is_some()
    }

    /// Later edits go on with this one.
    pub fn resume(&mut self, name: &str) {
        self.current = Some(name.into());
        self.listed = None;
    }

    pub fn delete(&mut self, name: &str) -> Result<()> {
        self.listed = None;
        self.host.keep_draft(name, None)
    }

    /// The others, newest first. A name is the time of the first edit, in milliseconds since 1970.
    pub fn list(&mut self) -> &[(String, Scene)] {
        let listed = self.listed.take().unwrap_or_else(|| self.read());
        self.listed.insert(listed)
    }

    fn read(&self) -> Vec<(String, Scene)> {
        let mut kept = self.host.drafts();
        kept.retain(|(name, _)| Some(name) != self.current.as_ref());
        kept.sort_unstable_by(|a, b| b.0.cmp(&a.0));
        let read =
            |(name, toml): (String, String)| Some((name, Edits::from_toml_text(&toml).ok()?.build().ok()?));
        kept.into_iter().filter_map(read).collect()
    }
}
