//! The scenes in which a finding is plain to see.

use super::case::Case;
use super::picture::share_plainly_changed;
use crate::judge::labels::revealing_scene;
use crate::judge::labels::trial::Trial;
use crate::scene::{BuiltIn, Precision, Scene, Settings, Source};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// How many lamps, how many degrees above the horizon the first one stands, and how far away the eye is.
/// The simplest come first.
const SETUPS: [(usize, f32, f32); 6] =
    [(1, 50.0, 4.2), (1, 100.0, 4.2), (1, 70.0, 1.7), (2, 50.0, 4.2), (4, 50.0, 4.2), (4, 100.0, 4.2)];
/// Of the other lamps.
const ELEVATIONS: [f32; 3] = [-35.0, 75.0, 5.0];
/// Of the object's left half.
const ENOUGH: f32 = 0.02;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Showing {
    /// The mesh is coarse only where the fault lies between its vertices.
    Turned {
        setup: usize,
        has_normal_map: bool,
        is_coarse: bool,
        inputs: Settings,
    },
    Squashed,
    HalfFloats,
    Anywhere,
}

impl Showing {
    pub fn scene(&self, own: &Scene) -> Scene {
        let mut shader = own.shader.clone();
        let mut scene = match self {
            Self::Turned { setup, has_normal_map, inputs, .. } => {
                let mut scene = turned_scene(*setup);
                if *has_normal_map {
                    scene.material.normal_map = Source::BuiltIn(BuiltIn::Bricks);
                }
                shader.inputs.extend(inputs.clone());
                scene
            }
            Self::Squashed => squashed(turned_scene(0)),
            Self::HalfFloats => return Scene { precision: Precision::Medium, ..own.clone() },
            Self::Anywhere => return own.clone(),
        };
        if !matches!(self, Self::Turned { is_coarse: true, .. }) {
            scene.object.segments = 64;
        }
        Scene { lesson: own.lesson.clone(), shader, ..scene }
    }
}

/// The first setup in which the fix changes much of the left half, or else the one in which it changes most.
pub fn plainest_setup(before: &Case, after: &Case, fewest_lamps: usize) -> usize {
    static TRIALS: [OnceLock<Trial>; SETUPS.len()] = [const { OnceLock::new() }; SETUPS.len()];
    let first = SETUPS.iter().position(|&(lamps, ..)| lamps >= fewest_lamps).unwrap_or(0);
    let mut best = (first, 0.0);
    for (setup, trial) in TRIALS.iter().enumerate().skip(first) {
        let share =
            share_plainly_changed(before, after, trial.get_or_init(|| Trial::new(&turned_scene(setup))));
        // More lamps must earn their place.
        if share > best.1 * 1.5 {
            best = (setup, share);
        }
        if share >= ENOUGH {
            break;
        }
    }
    best.0
}

pub fn squashed(mut scene: Scene) -> Scene {
    scene.object.scale = Vec3::new(1.6, 0.6, 1.1);
    scene
}

/// The revealing scene, with the lamps in the upright plane through the eye and the object.
fn turned_scene(setup: usize) -> Scene {
    let (mut scene, (lamps, first, distance)) = (revealing_scene(), SETUPS[setup]);
    let centre = scene.object.position;
    let level = (scene.camera.position - centre).with_y(0.0).normalize();
    let towards = |degrees: f32| level * degrees.to_radians().cos() + Vec3::Y * degrees.to_radians().sin();
    (scene.camera.position, scene.camera.target) = (centre + towards(15.0) * distance, centre);
    let radius = scene.object.radius * scene.object.scale.x;
    scene.camera.fov = 2.0 * (1.3 * (radius / distance).asin().tan()).atan().to_degrees();
    scene.lights.truncate(lamps);
    for (lamp, degrees) in scene.lights.iter_mut().zip([first].into_iter().chain(ELEVATIONS)) {
        (lamp.position, lamp.direction) = (centre + towards(degrees) * 3.0, -towards(degrees));
    }
    scene
}
