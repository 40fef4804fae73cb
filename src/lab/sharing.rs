//! The scene as a link.

use super::Lab;
use crate::error::Result;
use crate::limits;
use crate::scene::{distinct, FileRef, Scene};

/// A sentence about what was done, and the files that were left out of it.
pub fn done_without(done: &str, left_out: &[FileRef]) -> String {
    let names = distinct(left_out.iter().map(FileRef::name));
    let without = if names.is_empty() { "" } else { ", without " };
    format!("{done}{without}{}.", names.join(", "))
}

impl Lab {
    /// The link to this scene, and the local files that it does not carry.
    pub fn link(&mut self) -> Result<(String, Vec<FileRef>)> {
        self.link_to(&self.scene.clone())
    }

    pub fn link_to(&mut self, scene: &Scene) -> Result<(String, Vec<FileRef>)> {
        let scene = self.permissions.for_link(scene, &mut self.assets);
        let link = self.host.web_address() + &scene.to_link();
        limits::check_bytes(link.len() as u64, limits::TEXT_BYTES)
            .map_err(|error| error.within("the link"))?;
        Ok((link, scene.file_refs()))
    }
}
