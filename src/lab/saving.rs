//! The scene or the marks as a file, to be saved or sent to another app.

use super::loading::Loaded;
use super::marking::Marked;
use super::Activity;
use super::{done_without, export, Lab, LabError, OtherApps, Saving};
use crate::assets::{self, Bytes};
use crate::errand::{self, Progress};
use crate::error::{Kind, Result};
use crate::features::{HAS_DISK, HAS_TOOLS, IS_PAGE};
use crate::import::Zip;
use crate::judge::marking;
use crate::render::Renderer;
use crate::scene::{FileRef, Scene, Source};
use crate::stage::Lens;
use crate::{import, limits};
use glam::Vec2;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The shorter side of a saved picture, in pixels.
const PICTURE_SIDE: f32 = 1200.0;

/// A file's bytes, or what they take long to make of.
enum Export {
    Ready(Vec<u8>),
    Zip(Zip),
    Report(Box<Marked>),
}

impl Export {
    fn bytes(&self, progress: &Progress) -> Result<Bytes> {
        match self {
            Self::Ready(bytes) => Ok(Arc::new(bytes.clone())),
            Self::Zip(zip) => Ok(errand::run_with(zip.clone(), progress)?.0),
            Self::Report(class) => Ok(errand::run_with(*class.clone(), progress)?.0),
        }
    }
}

impl Lab {
    /// One at a time, since Android writes to the destination that was picked last. The bar says why.
    pub fn ask_to_save(&self, saving: Saving) {
        if !self.is_saving() {
            self.host.pick_destination(saving, &self.name_for(saving));
        }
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

    pub(super) fn save(&mut self, renderer: &mut Renderer, saving: Saving, path: PathBuf) {
        match self.prepare_to_save(renderer, saving, &path) {
            Ok((export, news)) => self.deliver(export, move |lab, bytes| {
                lab.report(lab.host.write(&path, bytes).map(|()| news.clone()));
            }),
            Err(error) => self.report(Err(error)),
        }
    }

    /// Hands the bytes to `take`, once they are made.
    fn deliver(&mut self, export: Export, take: impl Fn(&mut Lab, &[u8]) + Clone + Send + Sync + 'static) {
        if let Export::Ready(bytes) = export {
            return take(self, &bytes);
        }
        self.loading.add_as(Activity::Saving, move |_, assets| {
            let (bytes, take) = (export.bytes(&assets.progress)?, take.clone());
            Loaded::new(Vec::new(), move |lab| take(lab, &bytes))
        });
    }

    /// With what to say once it is saved.
    fn prepare_to_save(
        &mut self,
        renderer: &mut Renderer,
        saving: Saving,
        path: &Path,
    ) -> Result<(Export, String)> {
        let mut inputs = self.scene.paths();
        // A scene may be saved over the file that it came from. A picture may hold the only copy of a shader.
        let origin = self.origin.iter().map(|(origin, _)| origin.clone());
        inputs.extend(origin.filter(|origin| saving != Saving::Scene || import::is_image(origin)));
        if HAS_DISK && export::is_among(path, &inputs) {
            return Err(LabError::WouldReplaceInput.within(path.display()));
        }
        let (export, withheld) = self.exported(renderer, saving, path)?;
        let mut left_out = withheld.clone();
        if saving == Saving::Scene && import::extension(&path.to_string_lossy()) != "toml" {
            left_out.extend(self.unfinished.missing.iter().map(|missing| missing.file.clone()));
        }
        let done = done_without(&format!("Saved {}", path.display()), &left_out);
        let lacks_shader = self.scene.has_custom_shader() && !self.permissions.shaders_in_pictures;
        let news = match saving {
            _ if !withheld.is_empty() => {
                done + " Under Share you can include files from outside the scene's folder."
            }
            Saving::Picture if lacks_shader => done + " Your shader is not in it.",
            _ => done,
        };
        Ok((export, news))
    }

    /// Only a phone has them. Saying so here keeps their code out of the page's download.
    pub fn other_apps(&self) -> Option<&dyn OtherApps> {
        self.host.other_apps().filter(|_| !IS_PAGE)
    }

    pub(super) fn send_pending(&mut self, renderer: &mut Renderer) {
        let Some(saving) = self.pending_send.take().filter(|_| !IS_PAGE) else { return };
        let name = self.name_for(saving);
        match self.exported(renderer, saving, Path::new(&name)) {
            Ok((export, _)) => self.deliver(export, move |lab, bytes| {
                if let Some(Err(error)) = lab.other_apps().map(|others| others.send_file(&name, bytes)) {
                    lab.report(Err(error));
                }
            }),
            Err(error) => self.report(Err(error)),
        }
    }

    /// The file at `path`, and the outside files that are withheld from it.
    fn exported(
        &mut self,
        renderer: &mut Renderer,
        saving: Saving,
        path: &Path,
    ) -> Result<(Export, Vec<FileRef>)> {
        match saving {
            Saving::Scene if import::extension(&path.to_string_lossy()) == "toml" => {
                self.scene_file(&self.scene_with_missing_files(), path)
            }
            Saving::Scene => self.scene_file(&self.scene, path),
            Saving::Handout => self.handout().and_then(|handout| self.scene_file(&handout, path)),
            Saving::Table => Ok((Export::Ready(marking::csv(&self.marked_class()?.marks)), Vec::new())),
            Saving::Report => Ok((Export::Report(self.marked_class()?.clone().into()), Vec::new())),
            Saving::Picture => {
                let (carried, withheld) =
                    self.permissions.for_picture(&self.scene, &mut self.assets, folder_of(path));
                let frame = self.lens.frame_size;
                let size = (frame * (PICTURE_SIDE / frame.min_element())).round();
                let lens = Lens::whole(size.min(Vec2::splat(3.0 * PICTURE_SIDE)).as_uvec2());
                let mut png = Vec::new();
                export::write_png(&mut png, &renderer.picture(&self.stage, &lens, 4)?, Some(&carried))?;
                Ok((Export::Ready(png), withheld))
            }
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
    fn scene_file(&self, scene: &Scene, path: &Path) -> Result<(Export, Vec<FileRef>)> {
        let kind = import::extension(&path.to_string_lossy());
        if kind == "zip" || (kind != "toml" && !fits_a_scene_file(scene)) {
            return self.zip(scene);
        }
        let scene = export::beside_its_files(scene, folder_of(path)).filter(|scene| !has_long_text(scene));
        let scene = scene.ok_or_else(|| LabError::NeedsZip.within(path.display()))?;
        Ok((Export::Ready(scene.to_toml().into_bytes()), Vec::new()))
    }

    fn zip(&self, scene: &Scene) -> Result<(Export, Vec<FileRef>)> {
        let ((mut scene, withheld), mut files) = (self.permissions.for_zip(scene), self.assets.files.clone());
        // Typed shaders that would make the scene file too long to open get files of their own.
        if has_long_text(&scene) {
            scene.edit_sources(&mut |key, source| {
                if let Source::Inline(text) = source {
                    let bytes = Arc::new(std::mem::take(text).into_bytes());
                    *source = files.add(&format!("{key}.glsl"), bytes).map_or(Source::None, Source::File);
                }
            });
        }
        Ok((Export::Zip(assets::pack(&scene, &files)?), withheld))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

fn fits_a_scene_file(scene: &Scene) -> bool {
    scene.files().is_empty() && !has_long_text(scene)
}

fn has_long_text(scene: &Scene) -> bool {
    HAS_TOOLS && scene.to_toml().len() as u64 > limits::TEXT_BYTES
}
