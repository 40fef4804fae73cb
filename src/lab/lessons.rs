//! Going to a lesson, and back to its start.

use super::Lab;
use crate::scene::lessons::is_classic;
use crate::scene::{Channel, Scene, View};

impl Lab {
    /// The open lesson stays as it is. Among the four demos only the terms change, so that they can be compared
    /// on any set-up. Returns whether the set-up stayed.
    pub fn open_lesson(&mut self, id: &str) -> bool {
        let is_lecturers = self.scene.guide.is_lecturers();
        if id == self.scene.lesson && !is_lecturers {
            return true;
        }
        let before = self.scene.clone();
        let (probe, lamps_circle) = (self.probe.take(), self.lamps_circle);
        self.open(id);
        let stays =
            is_classic(id) && is_classic(&before.lesson) && !before.has_custom_shader() && !is_lecturers;
        if stays {
            let view = View { channel: Channel::Lit, ..before.view };
            self.scene = Scene { lesson: id.into(), terms: self.scene.terms.clone(), view, ..before };
            self.probe = probe;
            self.lamps_circle = lamps_circle;
        } else {
            self.forget_comparison();
        }
        stays
    }

    pub fn reset(&mut self) {
        let origin = self.origin.take();
        self.replace_scene(self.home.clone());
        self.origin = origin;
        self.forget_comparison();
    }
}
