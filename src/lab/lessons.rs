//! Going to a lesson, and back to its start.

use super::Lab;
use crate::scene::lessons::is_classic;
use crate::scene::{Channel, Edits};
use crate::stage::Stage;

/// A lesson that the user is about to open.
pub struct Expected {
    id: &'static str,
    /// Not in a frame that opens another lesson, which has enough to do.
    is_due: bool,
}

impl Lab {
    /// Its maps and shaders are then made ahead of time. The four demos are quick enough without, and a
    /// scene's own files are not to be pushed out of the caches.
    pub fn expect_lesson(&mut self, id: &'static str) {
        if !is_classic(id)
            && id != self.scene.lesson
            && !self.prepared.contains(&id)
            && self.scene.files().is_empty()
        {
            self.expected = Some(Expected { id, is_due: !self.is_another });
        }
    }

    pub fn expects_lesson(&self) -> bool {
        self.expected.is_some()
    }

    /// Call it once in each frame. A driver finishes compiling only when it draws, so the stage must be drawn unseen.
    pub fn stage_expected_lesson(&mut self) -> Option<Stage> {
        let Expected { id, .. } = self.expected.take_if(|it| std::mem::replace(&mut it.is_due, true))?;
        self.prepared.push(id);
        Stage::new(&Edits::lesson(id).build().ok()?, &mut self.assets, None).ok()
    }

    /// The open lesson stays as it is. Among the four demos only the terms change, so that they can be compared
    /// on any set-up. Returns whether the set-up stayed.
    pub fn open_lesson(&mut self, id: &str) -> bool {
        self.expected = None;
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
