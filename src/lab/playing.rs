//! What moves by itself: the circling lamps, the springs and a shader's time.

use super::Lab;
use crate::scene::{Scene, Shape};
use glam::{Quat, Vec3};

/// Radians a second.
const LAMP_SPEED: f32 = 0.9;

impl Lab {
    pub fn is_moving(&self) -> bool {
        let mut swarms = self.stage.sides().filter_map(|side| side.swarm.as_ref());
        self.lamps_circle
            || (!self.springs_paused && (self.is_animated || swarms.any(|swarm| !swarm.is_at_rest())))
    }

    pub fn moves_by_itself(&self) -> bool {
        self.scene.springs.count > 0 || self.is_animated
    }

    /// The play button runs the springs or a shader's time if there are any, and else circles the lamps.
    pub fn is_playing(&self) -> bool {
        self.lamps_circle || (self.moves_by_itself() && !self.springs_paused)
    }

    pub fn toggle_play(&mut self) {
        let (playing, moves) = (self.is_playing(), self.moves_by_itself());
        self.springs_paused = moves && playing;
        self.lamps_circle = !moves && !playing;
        if self.lamps_circle {
            self.begin_step();
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        if !self.springs_paused && (self.is_animated || self.stage.sides().any(|side| side.swarm.is_some())) {
            self.stage.advance(seconds);
            self.revision += 1;
        }
        if self.lamps_circle {
            // The present step circles too, so that only the user's own changes start another.
            for scene in std::iter::once(&mut self.scene).chain(self.history.last_mut()) {
                scene.edit_lights(&|side| circle_lamps(side, LAMP_SPEED * seconds as f32));
            }
        }
    }
}

fn circle_lamps(Scene { object, lights, .. }: &mut Scene, angle: f32) {
    let axis = if object.shape == Shape::Plane { object.orientation() * Vec3::Y } else { Vec3::Y };
    let turn = Quat::from_axis_angle(axis, angle);
    for light in lights {
        let mut arm = light.position - object.position;
        // On the axis itself it would seem to stand still.
        if arm.reject_from_normalized(axis).length() < 0.05 * object.radius {
            arm += axis.any_orthonormal_vector() * 0.4 * object.radius;
        }
        light.position = object.position + turn * arm;
        light.direction = turn * light.direction;
    }
}
