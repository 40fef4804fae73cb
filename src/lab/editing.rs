//! Changes to the scene that are more than setting one value.

use super::Lab;
use crate::scene::{Scene, Shader};

impl Lab {
    /// Brings back the lesson's own comparison, or starts with two sides alike.
    pub fn toggle_comparison(&mut self) {
        if self.scene.is_split() {
            return self.scene.compare.clear();
        }
        self.scene.compare = self.home.compare.clone();
        if !self.scene.is_split() || self.scene.right_side().is_err() {
            self.set_right_side(&self.scene.left_side());
        }
    }

    /// Takes back what `Scene::side` gave, once it has been edited.
    pub fn set_side(&mut self, on_right: bool, side: Scene) {
        if on_right {
            return self.set_right_side(&side);
        }
        // `compare` names lights by number, so it cannot outlive a change in their number.
        let renumbered = self.scene.is_split() && side.lights.len() != self.scene.lights.len();
        let right = renumbered.then(|| Scene { lights: side.lights.clone(), ..self.scene.side(true) });
        self.scene = Scene { compare: std::mem::take(&mut self.scene.compare), ..side };
        if let Some(right) = right {
            self.set_right_side(&right);
        }
    }

    fn set_right_side(&mut self, right: &Scene) {
        self.scene.set_right_side(right);
        // The split stays while a slider passes the other side's value.
        if !self.scene.is_split() {
            let seed = self.scene.springs.seed;
            self.scene.compare.insert("springs.seed".into(), seed.into());
        }
    }

    /// An edited shader is stored before it is run.
    pub fn set_shader(&mut self, shader: Shader, on_right: bool) {
        let is_custom = shader.is_custom();
        if on_right {
            self.set_right_side(&Scene { shader, ..self.scene.side(true) });
        } else {
            self.set_left_shader(shader);
        }
        if !is_custom {
            self.put_draft_aside();
        } else if let Err(error) = self.drafts.keep(&self.scene) {
            self.report(Err(error));
        }
    }

    /// The right side follows, unless what sets it apart is its own built-in code.
    pub(super) fn set_left_shader(&mut self, shader: Shader) {
        let right = self.scene.side(true);
        let [left_code, right_code] = [false, true].map(|on_right| &self.stage.side(on_right).pieces[0].1);
        let stays = self.scene.is_split() && left_code != right_code && !right.shader.is_custom();
        self.scene.shader = shader;
        if stays {
            self.set_right_side(&right);
        }
    }

    pub(super) fn put_draft_aside(&mut self) {
        if self.drafts.put_aside() {
            self.report(Ok("Your edited shader is safe under Shader, then Kept.".into()));
        }
    }
}
