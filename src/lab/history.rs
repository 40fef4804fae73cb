//! Undo, a gesture at a time.

use super::Lab;

const STEPS: usize = 50;
/// Seconds. Longer than a held key waits before it repeats.
const LONGEST_PAUSE: f64 = 0.8;

/// A gesture that has no press and release to bound it, and so lasts until a pause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Run {
    Zooming,
    Arrows,
    Typing,
}

impl Lab {
    /// Call it when no finger or button is down, with the kind of input that there has just been and its time.
    pub fn note_step(&mut self, run: Option<(Run, f64)>) {
        if self.stale || self.history.last() == Some(&self.scene) {
            return;
        }
        let earlier = std::mem::replace(&mut self.last_run, run);
        let goes_on =
            earlier.zip(run).is_some_and(|(then, now)| then.0 == now.0 && now.1 - then.1 < LONGEST_PAUSE);
        if goes_on {
            self.history.pop();
        }
        self.push_step();
    }

    /// Starts a step for a change that is yet to come.
    pub(super) fn begin_step(&mut self) {
        self.note_step(None);
        self.last_run = None;
        self.push_step();
    }

    fn push_step(&mut self) {
        self.history.push(self.scene.clone());
        if self.history.len() > STEPS {
            self.history.remove(0);
        }
    }

    pub fn undo(&mut self) {
        self.lamps_circle = false;
        self.note_step(None);
        self.last_run = None;
        self.history.dedup();
        let [.., earlier, _] = &self.history[..] else { return };
        let earlier = earlier.clone();
        self.history.pop();
        self.dismiss_news();
        if earlier.lesson != self.scene.lesson {
            self.open(&earlier.lesson);
        }
        self.scene = earlier;
    }
}
