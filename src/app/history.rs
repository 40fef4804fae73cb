//! Undo, a gesture at a time.

use super::{Lab, Suspicion};
use crate::scene::Scene;

const STEPS: usize = 50;

/// Each scene that was at rest on screen, the present one last. A suspect shader stays suspect.
#[derive(Default)]
pub struct History(Vec<(Scene, Option<Suspicion>)>);

impl Lab {
    /// Call it when no gesture is under way.
    pub fn note_step(&mut self) {
        let steps = &mut self.history.0;
        if self.lamps_circle || self.stale {
            return;
        }
        match steps.last_mut() {
            Some((last, suspicion)) if *last == self.scene => *suspicion = self.suspicion,
            _ => steps.push((self.scene.clone(), self.suspicion)),
        }
        if steps.len() > STEPS {
            steps.remove(0);
        }
    }

    pub fn undo(&mut self) {
        self.lamps_circle = false;
        self.note_step();
        let [.., (scene, suspicion), _] = &self.history.0[..] else { return };
        let (scene, suspicion) = (scene.clone(), *suspicion);
        self.history.0.pop();
        if scene.shader != self.scene.shader {
            self.put_draft_aside();
        }
        if scene.lesson != self.scene.lesson {
            self.open(&scene.lesson);
        }
        self.scene = scene;
        match suspicion {
            Some(why) => self.suspect_shader(why),
            None => self.trust_shader(),
        }
    }
}
