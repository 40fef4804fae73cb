//! The scene as a link, a scene file, a zip or a picture.

use super::{export, Lab, LabError, OtherApps, Saving};
use crate::assets;
use crate::error::{Kind, Result};
use crate::features::{with_tools, HAS_DISK, IS_PAGE};
use crate::render::Renderer;
use crate::scene::{FileRef, Scene, Source};
use crate::stage::Lens;
use crate::{import, limits};
use glam::Vec2;
use std::path::Path;
use std::sync::Arc;

/// The shorter side of a saved picture, in pixels.
const PICTURE_SIDE: f32 = 1200.0;

/// A sentence about what was done, and the files that were left out of it.
pub fn done_without(done: &str, left_out: &[FileRef]) -> String {
    let mut names = Vec::from_iter(left_out.iter().map(FileRef::name));
    names.sort_unstable();
    names.dedup();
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

    pub fn ask_to_save(&self, saving: Saving) {
        self.host.pick_destination(saving, &self.name_for(saving));
    }

    fn name_for(&self, saving: Saving) -> String {
        let has_files = self.scene.keyed_files().iter().any(|(key, _)| !key.contains("shader."));
        let ending = match saving {
            Saving::Scene if fits_a_scene_file(&self.scene) => ".toml",
            Saving::Scene => ".zip",
            Saving::Picture => ".png",
            Saving::Handout if has_files => "-for-students.zip",
            Saving::Handout => "-for-students.toml",
            Saving::Table => "-marks.csv",
            Saving::Report => "-marks.html",
        };
        let words =
            self.scene.guide.title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let title = Vec::from_iter(words).join("-").to_ascii_lowercase();
        format!("{}{ending}", if title.is_empty() { &self.scene.lesson } else { &title })
    }

    pub(super) fn save(&mut self, renderer: &mut Renderer, saving: Saving, path: &Path) -> Result<String> {
        let mut inputs = self.scene.paths();
        // A scene may be saved over the file that it came from. A picture may hold the only copy of a shader.
        let origin = self.origin.iter().map(|(origin, _)| origin.clone());
        inputs.extend(origin.filter(|origin| saving != Saving::Scene || import::is_image(origin)));
        if HAS_DISK && export::is_among(path, &inputs) {
            return Err(LabError::WouldReplaceInput.within(path.display()));
        }
        let (bytes, withheld) = self.exported(renderer, saving, path)?;
        self.host.write(path, &bytes)?;
        let mut left_out = withheld.clone();
        if saving == Saving::Scene && import::extension(&path.to_string_lossy()) != "toml" {
            left_out.extend(self.unfinished.missing.iter().map(|missing| missing.file.clone()));
        }
        let done = done_without(&format!("Saved {}", path.display()), &left_out);
        let lacks_shader = self.scene.has_custom_shader() && !self.permissions.shaders_in_pictures;
        Ok(match saving {
            _ if !withheld.is_empty() => {
                done + " Under Share you can include files from outside the scene's folder."
            }
            Saving::Picture if lacks_shader => done + " Your shader is not in it.",
            _ => done,
        })
    }

    /// Only a phone has them. Saying so here keeps their code out of the page's download.
    pub fn other_apps(&self) -> Option<&dyn OtherApps> {
        self.host.other_apps().filter(|_| !IS_PAGE)
    }

    pub(super) fn send_pending(&mut self, renderer: &mut Renderer) {
        let Some(saving) = self.pending_send.take().filter(|_| !IS_PAGE) else { return };
        let name = self.name_for(saving);
        let outcome = self.exported(renderer, saving, Path::new(&name)).and_then(|(bytes, _)| {
            self.other_apps().map_or(Ok(()), |others| others.send_file(&name, &bytes))
        });
        if let Err(error) = outcome {
            self.report(Err(error));
        }
    }

    /// The bytes of the file at `path`, and the outside files that are withheld from it.
    fn exported(
        &mut self,
        renderer: &mut Renderer,
        saving: Saving,
        path: &Path,
    ) -> Result<(Vec<u8>, Vec<FileRef>)> {
        match saving {
            Saving::Scene if import::extension(&path.to_string_lossy()) == "toml" => {
                self.scene_file(&self.scene_with_missing_files(), path)
            }
            Saving::Scene => self.scene_file(&self.scene, path),
            Saving::Handout => self.handout().and_then(|handout| self.scene_file(&handout, path)),
            Saving::Table | Saving::Report => {
                Ok((with_tools(|| self.exported_marks(saving == Saving::Table))?, Vec::new()))
            }
            Saving::Picture => with_tools(|| {
                let (carried, withheld) =
                    self.permissions.for_picture(&self.scene, &mut self.assets, folder_of(path));
                let frame = self.lens.frame_size;
                let size = (frame * (PICTURE_SIDE / frame.min_element())).round();
                let lens = Lens::whole(size.min(Vec2::splat(3.0 * PICTURE_SIDE)).as_uvec2());
                let mut png = Vec::new();
                export::write_png(&mut png, &renderer.picture(&self.stage, &lens, 4)?, Some(&carried))?;
                Ok((png, withheld))
            }),
        }
    }

    /// The scene as it was opened, with the names of the files that it has had to do without.
    pub fn scene_with_missing_files(&self) -> Scene {
        let mut scene = self.scene.clone();
        for missing in self.unfinished.missing.iter().filter(|it| self.scene.source(&it.key) == Source::None)
        {
            scene.set_source(&missing.key, Source::File(missing.file.path.as_str().into()));
        }
        scene
    }

    /// The name decides the format, where it gives one.
    fn scene_file(&self, scene: &Scene, path: &Path) -> Result<(Vec<u8>, Vec<FileRef>)> {
        let kind = import::extension(&path.to_string_lossy());
        if kind == "zip" || (kind != "toml" && !fits_a_scene_file(scene)) {
            return with_tools(|| self.zip(scene));
        }
        let scene = export::beside_its_files(scene, folder_of(path)).filter(|scene| !has_long_text(scene));
        let scene = scene.ok_or_else(|| LabError::NeedsZip.within(path.display()))?;
        Ok((scene.to_toml().into_bytes(), Vec::new()))
    }

    fn zip(&self, scene: &Scene) -> Result<(Vec<u8>, Vec<FileRef>)> {
        let ((mut scene, withheld), mut files) = (self.permissions.for_zip(scene), self.assets.files.clone());
        // Typed shaders that would make the scene file too long to open get files of their own.
        if has_long_text(&scene) {
            scene.edit_sources(&mut |key, source| {
                if let Source::Inline(text) = source {
                    let bytes = Arc::new(std::mem::take(text).into_bytes());
                    *source = Source::File(files.add(&format!("{key}.glsl"), bytes));
                }
            });
        }
        Ok((assets::pack(&scene, &files)?, withheld))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

fn fits_a_scene_file(scene: &Scene) -> bool {
    scene.files().is_empty() && !has_long_text(scene)
}

fn has_long_text(scene: &Scene) -> bool {
    scene.to_toml().len() as u64 > limits::TEXT_BYTES
}
