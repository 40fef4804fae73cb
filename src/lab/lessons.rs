//! Going to a lesson, and back to its start.

use super::Lab;
use crate::scene::lessons::is_classic;
use crate::scene::{Channel, Edits};

impl Lab {
    /// The open lesson stays as it is. Among the four demos only the terms change, so that they can be compared
    /// on any set-up. Returns whether the set-up stayed.
    pub fn open_lesson(&mut self, id: &str) -> bool {
        let is_lecturers = self.scene.guide.is_lecturers();
        if id == self.scene.lesson && !is_lecturers {
            return true;
        }
        let stays = is_classic(id)
            && is_classic(&self.scene.lesson)
            && !self.scene.has_custom_shader()
            && !is_lecturers;
        let Some(Ok(start)) = stays.then(|| Edits::lesson(id).build()) else {
            self.open(id);
            self.forget_comparison();
            return false;
        };
        for scene in [&mut self.scene, &mut self.home] {
            (scene.lesson, scene.terms, scene.view.channel) = (id.into(), start.terms.clone(), Channel::Lit);
        }
        (self.notice, self.stale, self.is_another) = (None, true, true);
        true
    }

    pub fn reset(&mut self) {
        let origin = self.origin.take();
        self.replace_scene(self.home.clone());
        self.origin = origin;
        self.forget_comparison();
    }
}
