//! The split view: switching it on and off, and which side an edit goes to.

use super::Lab;
use crate::scene::{Light, Scene};

impl Lab {
    /// Brings back the last comparison, or else the lesson's own, or else starts with two sides alike.
    pub fn toggle_comparison(&mut self) {
        self.editing_right = !self.scene.is_split();
        if self.scene.is_split() {
            self.last_comparison = Some(std::mem::take(&mut self.scene.compare));
            return;
        }
        self.scene.compare = self.last_comparison.take().unwrap_or_else(|| self.home.compare.clone());

        if !self.scene.is_split() || self.scene.right_side().is_err() {
            let left = self.scene.left_side();
            self.scene.set_right_side(&left);
        }
    }

    pub(super) fn forget_comparison(&mut self) {
        (self.last_comparison, self.editing_right) = (None, false);
    }

    /// The side that the controls change, as it is drawn.
    pub fn edited_side(&self) -> &Scene {
        &self.stage.side(self.editing_right).scene
    }

    /// Takes back what `Scene::side` gave, once it has been edited.
    pub fn set_side(&mut self, on_right: bool, side: Scene) {
        if on_right {
            return self.scene.set_right_side(&side);
        }
        // `compare` names lights by number, so it is worked out again when one comes or goes.
        let is_renumbered = self.scene.is_split() && side.lights.len() != self.scene.lights.len();
        let mut right = is_renumbered.then(|| self.scene.side(true));
        if let Some(right) = &mut right {
            follow_lights(&mut right.lights, &self.scene.lights, &side.lights);
        }
        self.scene = Scene { compare: std::mem::take(&mut self.scene.compare), ..side };
        right.iter().for_each(|right| self.scene.set_right_side(right));
    }

    /// Moves a lamp of the edited side. Where the other side has it in the same place, it moves there too.
    pub fn move_lamp(&mut self, index: usize, to: &Light) {
        let Some(&from) = self.scene.side(self.editing_right).lights.get(index) else { return };
        let is_there =
            |light: &&mut Light| (light.position, light.direction) == (from.position, from.direction);
        self.scene.edit_lights(&|side| {
            if let Some(light) = side.lights.get_mut(index).filter(is_there) {
                (light.position, light.direction) = (to.position, to.direction);
            }
        });
    }
}

/// The left side's lights have gone from `before` to `after`, by one. The right gains or loses the same one.
fn follow_lights(right: &mut Vec<Light>, before: &[Light], after: &[Light]) {
    let index = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    if after.len() > before.len() {
        if right.len() < crate::limits::LIGHTS {
            right.insert(index.min(right.len()), after[index]);
        }
    } else if right.len() >= before.len() {
        right.remove(index);
    } else {
        // The right has dropped a light of its own accord, so its numbers are not the left's.
        right.retain(|light| *light != before[index]);
    }
}
