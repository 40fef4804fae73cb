//! Finding a use for each of the files that were dropped or picked together.

use super::export;
use super::LabError;
use super::{Lab, OpenedFile};
use crate::assets::{file_name, same_file_name};
use crate::error::{Kind, Result};
use crate::scene::{MapSlot, Shader, Source, Word};
use crate::shader::ShaderStage;
use crate::{import, limits};

impl Lab {
    /// A scene among them is opened, and the rest are its files. Otherwise a model becomes the object,
    /// images its maps, and GLSL files the shader.
    pub fn open_files(&mut self, files: Vec<OpenedFile>) {
        let paths = Vec::from_iter(files.iter().map(|file| file.path.clone()));
        let scene = paths.iter().find(|path| import::extension(path) == "toml");
        let model = paths.iter().find(|path| import::is_model(path));
        let named_by_model = self.assets.files_named_by_model(&self.scene);
        let in_use = [self.scene.files(), named_by_model.clone()].concat();
        // Files handed over one by one wait for their model; those of a model that is long gone do not.
        if scene.or(model).is_some() && !in_use.is_empty() {
            self.assets.files.keep_only(&in_use);
        }
        for OpenedFile { path, bytes } in files {
            self.reload(&path);
            if let Some(bytes) = bytes {
                self.assets.files.add(&path, bytes);
            }
        }

        let wants_map = self.wanted_slot.is_some();
        if let Some(scene) = scene {
            self.open(scene);
        } else if let Some(model) = model {
            self.open_model(model);
            let uses = self.use_shaders(&paths);
            self.add_to_notice(&uses);
            self.spare_images = Vec::from_iter(paths.iter().filter(|path| import::is_image(path)).cloned());
        } else if !wants_map && paths.len() == 1 && self.holds_scene(&paths[0]) {
            self.open(&paths[0]);
        } else if !wants_map && paths.iter().any(|path| is_among(path, &named_by_model)) {
            // They are what the model on screen lacked, and it is being read again.
            self.notice = None;
        } else {
            let outcome = self.use_maps_and_shaders(&paths);
            self.report(outcome);
        }
    }

    fn holds_scene(&self, path: &str) -> bool {
        let scene = || export::scene_in_png(&self.assets.files.read(path, limits::FILE_BYTES)?);
        import::is_image(path) && matches!(scene(), Ok(Some(_)))
    }

    fn use_maps_and_shaders(&mut self, paths: &[String]) -> Result<String> {
        let mut images = Vec::from_iter(paths.iter().filter(|path| import::is_image(path)).cloned());
        let mut uses = Vec::new();
        if let Some(slot) = self.wanted_slot.take_if(|_| !images.is_empty()) {
            uses.push(self.use_map(slot, &images.remove(0)));
        }
        for (slot, path) in guess_slots(&images) {
            uses.push(self.use_map(slot, path));
        }
        uses.extend(self.use_shaders(paths));
        if let Some(odd) = paths.iter().find(|path| !import::is_image(path) && self.stage_of(path).is_none())
        {
            // Why it could not be read says more.
            if import::is_shader(odd) || !self.assets.files.has(odd) {
                self.assets.shader(&Source::File(odd.clone()))?;
            }
            return Err(LabError::UnknownFile.within(file_name(odd)));
        }
        Ok(uses.join(" "))
    }

    /// Once a model is on screen, the images that came with it and that it does not name fill the slots
    /// that it leaves empty. Returns whether any did.
    pub(super) fn use_spare_images(&mut self) -> bool {
        let mut images = std::mem::take(&mut self.spare_images);
        images.retain(|path| !is_among(path, &self.assets.files_named_by_model(&self.scene)));
        let mut uses = Vec::new();
        for (slot, path) in guess_slots(&images) {
            if self.stage.left.pieces.iter().all(|(piece, _)| piece.maps.by_slot()[slot as usize].is_none()) {
                uses.push(self.use_map(slot, path));
            }
        }
        self.add_to_notice(&uses);
        !uses.is_empty()
    }

    fn use_map(&mut self, slot: MapSlot, path: &str) -> String {
        self.scene.show_map(slot, Source::File(path.into()));
        format!("{} is the {}.", file_name(path), slot.title().to_lowercase())
    }

    /// Returns a sentence for each of the files that is GLSL.
    fn use_shaders(&mut self, paths: &[String]) -> Vec<String> {
        let mut uses = Vec::new();
        for path in paths {
            let Some(stage) = self.stage_of(path) else { continue };
            self.drafts.put_aside();
            let source = Source::File(path.clone());
            let shader = self.scene.shader.clone();
            self.set_left_shader(match stage {
                ShaderStage::Vertex => Shader { vertex: source, ..shader },
                ShaderStage::Fragment => Shader { fragment: source, ..shader },
            });
            uses.push(format!("{} is the {} shader.", file_name(path), stage.name()));
        }
        uses
    }

    /// Shaders have no agreed extension, so the text decides.
    fn stage_of(&mut self, path: &str) -> Option<ShaderStage> {
        let text = self.assets.shader(&Source::File(path.into())).ok()??;
        if text.contains("gl_Position") {
            Some(ShaderStage::Vertex)
        } else {
            (text.contains("gl_Frag") || text.contains("void main")).then_some(ShaderStage::Fragment)
        }
    }

    fn add_to_notice(&mut self, sentences: &[String]) {
        for sentence in sentences {
            match &mut self.notice {
                Some(notice) => notice.text += &format!(" {sentence}"),
                None => self.report(Ok(sentence.clone())),
            }
        }
    }
}

fn is_among(path: &str, others: &[String]) -> bool {
    others.iter().any(|other| same_file_name(path, other))
}

/// An image whose name suggests no slot is the colour map, unless another's name says that it is.
fn guess_slots(images: &[String]) -> Vec<(MapSlot, &String)> {
    let has_color = images.iter().any(|path| suggested_slot(path) == Some(MapSlot::Diffuse));
    let fallback = (!has_color).then_some(MapSlot::Diffuse);
    images.iter().filter_map(|path| Some((suggested_slot(path).or(fallback)?, path))).collect()
}

/// Texture sets are named by convention: `wall_normal.png`, `wall_disp.png`.
fn suggested_slot(path: &str) -> Option<MapSlot> {
    // Parts of a word, then whole words.
    const SIGNS: [(MapSlot, &[&str], &[&str]); 4] = [
        (MapSlot::Normal, &["normal"], &["n", "nor", "nrm", "norm", "ddn"]),
        (MapSlot::Height, &["height", "displace", "bump"], &["disp"]),
        (MapSlot::Specular, &["specular", "gloss"], &["spec"]),
        (MapSlot::Diffuse, &["diffuse", "albedo", "color", "colour"], &["diff", "col"]),
    ];
    let name = file_name(path).to_lowercase();
    let found = SIGNS.iter().find(|(_, parts, words)| {
        parts.iter().any(|part| name.contains(part))
            || name.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
    });
    found.map(|(slot, ..)| *slot)
}
