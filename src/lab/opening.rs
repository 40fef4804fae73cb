//! Going from one scene to another: a lesson, a link, a scene file or a model.

use super::loading::Loading;
use super::Lab;
use super::LabError;
use crate::assets::file_name;

use super::open;
use crate::geometry::bounds;
use crate::import;
use crate::scene::{is_link, lessons, Edits, Scene, Source};
use glam::Vec3;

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
        self.probe = None;
        self.notice = None;
        self.loading = Loading::Idle;
        self.spare_images.clear();
        self.stale = true;
        self.is_another = true;
    }

    /// The lights and the user's shader stay, unless they were set up for another lesson's object.
    pub(super) fn open_model(&mut self, path: &str) {
        if lessons::is_classic(&self.scene.lesson) || self.scene.shader.is_custom() {
            open::show_model(&mut self.scene, path);
            self.start_afresh();
        } else {
            self.open(path);
        }
    }

    /// A floor or a wall that has just been opened may be seen exactly from its edge, and show nothing.
    /// Returns whether it was, and is now turned. A scene file's model stays as the file has it.
    pub(super) fn turn_edge_on_model(&mut self) -> bool {
        let Scene { object, camera, .. } = &mut self.scene;
        if object.model.file().is_none() || object.rotation != Vec3::ZERO || self.origin.is_some() {
            return false;
        }
        let vertices = || self.stage.left.pieces.iter().flat_map(|(piece, _)| &piece.mesh.vertices);
        let (low, high) = bounds(vertices().map(|vertex| vertex.position));
        let (size, sight) = (high - low, camera.basis().z_axis);
        let is_edge_on = |&axis: &usize| size[axis] < 0.02 && sight[axis].abs() < 0.05;
        let (Some(axis), Some(corner)) = ([0, 1].into_iter().find(is_edge_on), vertices().next()) else {
            return false;
        };
        // Its lit side comes round to face +Z, where the lessons have their camera.
        object.rotation = [Vec3::NEG_Y, Vec3::X][axis] * 60.0 * corner.normal[axis].signum();
        self.home = self.scene.clone();
        true
    }

    /// A lesson, a link or a file's path.
    pub fn open(&mut self, name: &str) {
        self.open_with(name.trim(), Edits::default());
    }

    pub fn open_with(&mut self, name: &str, settings: Edits) {
        self.assets.forget(name);
        let mut scene = match open::scene(name, settings.clone(), &self.assets.files) {
            Ok(scene) => scene,
            Err(error) if is_link(name) => {
                return self.report(Err(LabError::BadLink(error).into()));
            }
            Err(error) => return self.report(Err(error)),
        };
        for path in scene.files() {
            self.assets.forget(&path);
        }
        if is_link(name) {
            return self.replace_scene(scene);
        }
        // A picture travels without its models and maps.
        let missing =
            if import::is_image(name) { self.leave_out_missing_files(&mut scene) } else { Vec::new() };
        self.replace_scene(scene);
        if lessons::find(name).is_err() && !import::is_model(name) {
            self.origin = Some((name.into(), settings));
        }
        if !missing.is_empty() {
            self.report(Err(LabError::PictureLacksFiles(missing).into()));
        }
    }

    /// Returns their names.
    fn leave_out_missing_files(&self, scene: &mut Scene) -> Vec<String> {
        let mut missing = Vec::new();
        scene.edit_sources(&mut |_, source| {
            if let Some(path) = source.file().filter(|path| !self.assets.files.has(path)) {
                missing.push(file_name(path).to_owned());
                *source = Source::None;
            }
        });
        missing
    }

    pub fn file_changed(&mut self, path: &str) {
        let Some((_, settings)) = self.origin.clone().filter(|(origin, _)| origin == path) else {
            return self.reload(path);
        };
        // Saving the scene from the app changes its file too, and should not reset anything.
        if open::scene(path, settings.clone(), &self.assets.files).as_ref() == Ok(&self.scene) {
            self.dismiss_error();
        } else {
            self.open_with(path, settings);
        }
    }

    pub(super) fn reload(&mut self, path: &str) {
        self.loading = Loading::Idle;
        self.assets.forget(path);
        self.stale = true;
        self.dismiss_error();
    }

    /// What it failed on before may be mended now.
    fn dismiss_error(&mut self) {
        self.notice.take_if(|notice| notice.is_error);
    }
}
