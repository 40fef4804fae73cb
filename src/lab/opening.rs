//! Going from one scene to another: a lesson, a link, a scene file or a model.

use super::loading::{Loaded, Unfinished};
use super::{open, supplying, Lab, LabError};
use crate::assets::Entry;
use crate::features::HAS_DISK;
use crate::geometry::bounds;
use crate::import;
use crate::scene::{is_link, lessons, Edits, FileRef, Scene, Source};
use glam::Vec3;
use std::path::Path;

/// A link that differs from the scene on screen in no more settings than this is that scene, edited.
const EDITED_SETTINGS: usize = 2;

impl Lab {
    pub fn replace_scene(&mut self, scene: Scene) {
        self.scene = scene;
        self.start_afresh();
        self.put_draft_aside();
        self.wanted_slot = None;
        self.lamps_circle = false;
        self.springs_paused = false;
    }

    /// Takes the scene as one that was just opened.
    fn start_afresh(&mut self) {
        self.home = self.scene.clone();
        self.origin = None;
        self.permissions.outside_files.clear();
        self.probe = None;
        self.notice = None;
        self.loading.abandon();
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
        self.turn_edge_on_model();
    }

    /// A floor or a wall that has just been opened may be seen exactly from its edge, and show nothing.
    fn turn_edge_on_model(&mut self) -> Option<()> {
        let Scene { object, camera, .. } = &mut self.scene;
        let model =
            self.assets.model(object.model.file_ref().filter(|_| object.rotation == Vec3::ZERO)?).ok()?;
        let vertices = || model.pieces.iter().flat_map(|piece| &piece.mesh.vertices);
        let (low, high) = bounds(vertices().map(|vertex| vertex.position));
        let (size, sight) = (high - low, camera.basis().z_axis);
        let axis = [0, 1].into_iter().find(|&axis| size[axis] < 0.02 && sight[axis].abs() < 0.05)?;
        // Its lit side comes round to face +Z, where the lessons have their camera.
        object.rotation = [Vec3::NEG_Y, Vec3::X][axis] * 60.0 * vertices().next()?.normal[axis].signum();
        self.home = self.scene.clone();
        Some(())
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
            let is_model = import::is_model(&path);
            let origin = (!is_model).then(|| (path.clone(), settings.clone()));
            let Loaded { files, apply } = supplying::load_found(found, origin, Vec::new())?;
            Loaded::new(files, move |lab| {
                apply(lab);
                if is_model {
                    lab.turn_edge_on_model();
                }
            })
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
    pub(super) fn dismiss_error(&mut self) {
        self.notice.take_if(|notice| notice.is_error);
    }
}
