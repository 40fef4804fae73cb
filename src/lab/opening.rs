//! Going from one scene to another: a lesson, a link, a scene file or a model.

use super::loading::{Loaded, Unfinished};
use super::{open, supplying, Lab, LabError};
use crate::assets::Entry;
use crate::features::HAS_DISK;
use crate::import;
use crate::scene::{is_link, lessons, Edits, FileRef, Scene, Source};
use std::path::Path;

/// A link that differs from the scene on screen in no more settings than this is that scene, edited.
const EDITED_SETTINGS: usize = 2;

impl Lab {
    pub fn replace_scene(&mut self, scene: Scene) {
        self.scene = scene;
        self.start_afresh();
        self.put_draft_aside();
        self.wanted_slot = None;
        self.wanted_key = None;
        self.lamps_circle = false;
        self.springs_paused = self.host.prefers_stillness();
    }

    /// Takes the scene as one that was just opened.
    fn start_afresh(&mut self) {
        self.home = self.scene.clone();
        self.origin = None;
        self.permissions.outside_files.clear();
        self.probe = None;
        self.chosen_object = 0;
        self.notice = None;
        self.give_up_on_last_scene();
        self.unfinished = Unfinished::default();
        self.stale = true;
        self.is_another = true;
    }

    /// The lights and the user's shader stay, unless they were set up for another lesson's object.
    pub(super) fn open_model(&mut self, model: FileRef) {
        if lessons::is_classic(&self.scene.lesson) || self.scene.shader.is_custom() {
            open::show_model(&mut self.scene, model);
            self.start_afresh();
        } else {
            let mut scene = Scene::default();
            open::show_model(&mut scene, model);
            self.replace_scene(scene);
        }
        if open::turn_edge_on_model(&mut self.scene, &mut self.assets).is_some() {
            self.home = self.scene.clone();
        }
    }

    /// A lesson, a link or a file's path.
    pub fn open(&mut self, name: &str) {
        self.open_with(name.trim(), Edits::default());
    }

    pub fn open_with(&mut self, name: &str, settings: Edits) {
        let settings = settings.relative_to(Path::new(&open::absolute(".")));
        let holds_keys =
            name.starts_with('#') || name.split_once('#').is_some_and(|(_, keys)| keys.contains('='));
        match open::without_file(name, &settings) {
            Some(Ok(scene)) if !is_link(name) => self.replace_scene(scene),
            Some(Ok(scene)) if holds_keys => self.follow_link(scene),
            Some(Err(error)) if !is_link(name) => self.report(Err(error)),
            Some(Err(error)) if holds_keys || name.ends_with("#v") => {
                self.report(Err(LabError::BadLink(error).into()))
            }
            None if HAS_DISK && !name.contains("://") => {
                self.open_path(open::absolute(name), settings, false)
            }
            _ => self.report(Err(LabError::NotOurLink.into())),
        }
    }

    /// Opens a scene that history recorded. Reset then gives its lesson's start, with its model if it has one,
    /// or a lecturer's lesson as it came.
    pub fn revisit(&mut self, scene: Scene) {
        self.replace_scene(scene);
        if self.scene.guide.is_lecturers() {
            self.home = self.scene.handed_out().unwrap_or_else(|_| self.scene.clone());
            return;
        }
        if let Ok(start) = Edits::lesson(&self.scene.lesson).build() {
            self.home = start;
        }
        if let Some(model) = self.scene.object.model.file_ref() {
            open::show_model(&mut self.home, model.clone());
        }
    }

    /// A link has no models or maps, so it keeps those on screen if it is their scene with a value changed.
    fn follow_link(&mut self, mut scene: Scene) {
        let mut files = self.scene.keyed_files();
        files.retain(|(key, _)| !key.contains("shader."));
        let mut with_files = scene.clone();
        for (key, file) in &files {
            if scene.source(key) == Source::None {
                with_files.set_source(key, Source::File(file.clone()));
            }
        }
        let mut compared = self.scene.left_side();
        compared.set_right_side(&Scene { shader: self.scene.shader.clone(), ..with_files.left_side() });
        let is_alike = scene.lesson == self.scene.lesson && scene.is_split() == self.scene.is_split();
        if is_alike && compared.compare.len() <= EDITED_SETTINGS && with_files.right_side().is_ok() {
            scene = with_files;
            files.clear();
        }
        self.revisit(scene);
        if !files.is_empty() {
            let names = Vec::from_iter(files.iter().map(|(_, file)| file.name())).join(", ");
            self.report(Ok(format!("This link's scene does not use {names}. Undo brings yours back.")));
        }
    }

    /// With `is_saved_anew`, a file that holds the scene on screen resets nothing: the app may have saved it.
    fn open_path(&mut self, path: String, settings: Edits, is_saved_anew: bool) {
        self.loading.add(move |situation, assets| {
            let found = open::among(Entry::on_disk(&path), settings.clone(), assets)?;
            if is_saved_anew && found.missing.is_empty() && found.scene == situation.scene {
                return Loaded::new(Vec::new(), Lab::dismiss_error);
            }
            let origin = (!import::is_model(&path)).then(|| (path.clone(), settings.clone()));
            supplying::load_found(found, origin, Vec::new())
        });
    }

    pub fn file_changed(&mut self, path: &str) {
        match self.origin.clone().filter(|(origin, _)| origin == path) {
            Some((path, settings)) if HAS_DISK => self.open_path(path, settings, true),
            _ if HAS_DISK => self.reload(path),
            _ => {}
        }
    }

    /// What it failed on before may be mended now.
    pub fn dismiss_error(&mut self) {
        self.notice.take_if(|notice| notice.is_error);
    }
}
