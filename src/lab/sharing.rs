//! The scene as a link, a scene file or a picture.

use super::export;
use super::{Lab, Saving};
use crate::assets::{self, file_name};
use crate::error::Result;
use crate::limits;
use crate::render::Renderer;
use crate::stage::Lens;
use glam::Vec2;
use std::path::Path;

/// The shorter side of a saved picture, in pixels.
const PICTURE_SIDE: f32 = 1200.0;

impl Lab {
    /// The link to this scene, and the names of the local files that it cannot carry.
    pub fn link(&mut self) -> Result<(String, Vec<String>)> {
        let scene = export::with_shaders_inline(&self.scene, &mut self.assets);
        let link = self.host.web_address() + &scene.to_link();
        limits::check_bytes(link.len() as u64, limits::TEXT_BYTES)
            .map_err(|error| error.within("the link"))?;
        Ok((link, scene.files().iter().map(|path| file_name(path).into()).collect()))
    }

    pub fn ask_to_save(&self, saving: Saving) {
        let extension = match saving {
            Saving::Scene if self.scene.files().is_empty() => "toml",
            Saving::Scene => "zip",
            Saving::Picture => "png",
        };
        self.host.pick_destination(saving, &format!("{}.{extension}", self.scene.lesson));
    }

    pub(super) fn save(&mut self, renderer: &mut Renderer, saving: Saving, path: &Path) -> Result<String> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let bytes = match saving {
            Saving::Scene if self.scene.files().is_empty() => self.scene.to_toml().into_bytes(),
            Saving::Scene => assets::pack(&self.scene, &self.assets.files)?,
            Saving::Picture => {
                let scene = export::for_picture(&self.scene, &mut self.assets, folder);
                let frame = self.lens.frame_size;
                let size = (frame * (PICTURE_SIDE / frame.min_element())).round();
                let lens = Lens::whole(size.min(Vec2::splat(3.0 * PICTURE_SIDE)).as_uvec2());
                let mut png = Vec::new();
                export::write_png(&mut png, &renderer.picture(&self.stage, &lens, 4)?, Some(&scene))?;
                png
            }
        };
        self.host.write(path, &bytes)?;
        Ok(format!("Saved {}.", path.display()))
    }
}
