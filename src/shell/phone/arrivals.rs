//! Files and text that other apps hand over.

use super::activity::PhoneError;
use crate::app::Event;
use crate::error::{Error, OutOfMemory, Result};
use crate::lab::OpenedFile;
use crate::limits;
use crate::scene::is_link;

/// Files that are opened together. They come as streams, whose length nobody knows beforehand.
#[derive(Default)]
pub struct Arrivals(Vec<(String, Vec<u8>)>);

impl Arrivals {
    pub fn begin(&mut self, name: String) {
        self.0.push((name, Vec::new()));
    }

    /// To the file that was begun last.
    pub fn add(&mut self, more: &[u8]) -> Result<()> {
        let (name, bytes) = self.0.last_mut().expect("a file is begun before its bytes come");
        limits::check_bytes((bytes.len() + more.len()) as u64, limits::FILE_BYTES)
            .and_then(|()| bytes.try_reserve(more.len()).map_err(|_| Error::from(OutOfMemory)))
            .map_err(|error| error.within(name))?;
        bytes.extend_from_slice(more);
        Ok(())
    }

    pub fn into_event(self) -> Event {
        Event::Files(
            self.0.into_iter().map(|(path, bytes)| OpenedFile { path, bytes: Some(bytes) }).collect(),
        )
    }
}

/// A message with a link in it, a scene, or else a shader.
pub fn shared_text(text: String) -> Event {
    if text.trim().is_empty() {
        return Event::Outcome(Err(PhoneError::NoText.into()));
    }
    let is_scene_link =
        |word: &str| ["#v=", "#version=", "#lesson="].iter().any(|start| word.contains(start));
    let is_one_word = !text.trim().contains(char::is_whitespace);
    if let Some(link) =
        text.split_whitespace().find(|word| is_scene_link(word) || (is_one_word && is_link(word)))
    {
        return Event::Link(link.into());
    }
    let path = if text.parse::<toml::Table>().is_ok() { "shared.toml" } else { "shared.glsl" };
    Event::Files(vec![OpenedFile { path: path.into(), bytes: Some(text.into()) }])
}
