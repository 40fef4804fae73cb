//! Changes to the scene that are more than setting one value.

use super::Lab;
use crate::scene::{Scene, Shader};

impl Lab {
    /// The play button runs the springs if there are any, and else circles the lamps.
    pub fn is_playing(&self) -> bool {
        self.lamps_circle || (self.scene.springs.count > 0 && !self.springs_paused)
    }

    pub fn toggle_play(&mut self) {
        let (playing, has_springs) = (self.is_playing(), self.scene.springs.count > 0);
        self.springs_paused = has_springs && playing;
        self.lamps_circle = !has_springs && !playing;
    }

    /// Brings back the lesson's own comparison, or starts with two sides alike.
    pub fn toggle_comparison(&mut self) {
        if !std::mem::take(&mut self.scene.compare).is_empty() {
            return;
        }
        self.scene.compare = self.home.compare.clone();
        self.home_suspicion.into_iter().for_each(|why| self.suspect_shader(why));
        if self.scene.compare.is_empty() || self.scene.right_side().is_err() {
            self.set_right_side(&self.scene.left_side());
        }
    }

    pub fn set_right_side(&mut self, right: &Scene) {
        self.scene.set_right_side(right);
        // The split stays while a slider passes the other side's value.
        if self.scene.compare.is_empty() {
            self.scene.compare.insert("springs.seed".into(), self.scene.springs.seed.into());
        }
    }

    pub fn set_left_side(&mut self, left: Scene) {
        let lights_renumbered = left.lights.len() != self.scene.lights.len();
        let right = lights_renumbered
            .then(|| self.scene.right_side().ok())
            .flatten()
            .filter(|_| !left.compare.is_empty());
        self.scene = left;
        if let Some(right) = right {
            self.set_right_side(&Scene { lights: self.scene.lights.clone(), ..right });
        }
    }

    /// An edited shader is stored before it is run.
    pub fn set_shader(&mut self, shader: Shader, on_right: bool) {
        if !shader.is_custom() {
            self.put_draft_aside();
        }
        let is_custom = shader.is_custom();
        match on_right.then(|| self.scene.right_side().ok()).flatten() {
            Some(right) => self.set_right_side(&Scene { shader, ..right }),
            None => self.scene.shader = shader,
        }
        self.trust_shader();
        if let Some(Err(error)) = is_custom.then(|| self.drafts.keep(&self.scene)) {
            self.report(Err(error));
        }
    }

    pub(super) fn put_draft_aside(&mut self) {
        if self.drafts.put_aside() {
            self.report(Ok("Your edited shader is safe under Shader, then Kept.".into()));
        }
    }
}
