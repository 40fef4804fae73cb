//! Undo, a gesture at a time.

use super::Lab;

const STEPS: usize = 50;

impl Lab {
    /// Call it when no gesture is under way.
    pub fn note_step(&mut self) {
        if self.lamps_circle || self.stale || self.history.last() == Some(&self.scene) {
            return;
        }
        self.history.push(self.scene.clone());
        if self.history.len() > STEPS {
            self.history.remove(0);
        }
    }

    pub fn undo(&mut self) {
        self.lamps_circle = false;
        self.note_step();
        let [.., earlier, _] = &self.history[..] else { return };
        let earlier = earlier.clone();
        self.history.pop();
        self.dismiss_news();
        if earlier.shader != self.scene.shader {
            self.put_draft_aside();
        }
        if earlier.lesson != self.scene.lesson {
            self.open(&earlier.lesson);
        }
        self.scene = earlier;
    }
}
