//! The scenes that are made from a task. They differ only in what a shader is given, so one shader serves them all.
//! A handed-out exercise holds pictures of them, so a change to one is a change to the format of scenes.

use crate::scene::{Light, LightKind, MapSlot, Scene, Shape, Source, Term, Word};
use glam::{EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// More would only take longer: the answer is drawn on the same mesh.
const MOST_SEGMENTS: u32 = 24;
/// Here a normal that is not made unit again shows.
const FEW_SEGMENTS: u32 = 12;

/// In the order in which they are switched on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Part {
    Ambient,
    Diffuse,
    Highlight,
    Attenuation,
    Maps,
}

impl Part {
    pub const ALL: [Self; 5] = [Self::Ambient, Self::Diffuse, Self::Highlight, Self::Attenuation, Self::Maps];

    pub fn name(self) -> &'static str {
        ["ambient", "diffuse", "highlight", "attenuation", "maps"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["ambient light", "scattered light", "highlight", "attenuation", "use of the maps"][self as usize]
    }

    /// The terms add to the light before them. The other parts scale it.
    pub fn term(self) -> Option<Term> {
        Term::ALL.get(self as usize).copied()
    }

    pub fn is_asked_by(self, task: &Scene) -> bool {
        match self.term() {
            Some(term) => task.terms.contains(&term),
            None => up_to(Some(self), task) != up_to(self.earlier(), task),
        }
    }

    pub(super) fn earlier(self) -> Option<Self> {
        (self as usize).checked_sub(1).map(|index| Self::ALL[index])
    }
}

/// The scene with all parts after `last` switched off.
pub(super) fn up_to(last: Option<Part>, scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    let is_off = |part: Part| Some(part) > last;
    for light in &mut scene.lights {
        for term in Part::ALL.into_iter().filter(|&part| is_off(part)).filter_map(Part::term) {
            *light.intensity(term) = Vec3::ZERO;
        }
        if is_off(Part::Attenuation) && light.kind != LightKind::Directional {
            (light.kind, light.attenuation) = (LightKind::Point, Light::NO_ATTENUATION);
        }
    }
    if is_off(Part::Maps) {
        MapSlot::ALL.iter().for_each(|&slot| *scene.material.map(slot) = Source::None);
    }
    scene
}

/// One thing that differs from the task. Each catches a constant in place of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Change {
    None,
    LampStrength,
    LampPlace,
    Shininess,
    Eye,
    Object,
}

impl Change {
    pub const ALL: [Self; 6] =
        [Self::None, Self::LampStrength, Self::LampPlace, Self::Shininess, Self::Eye, Self::Object];

    /// What follows "when".
    pub fn clause(self) -> &'static str {
        match self {
            Self::None => "nothing changes",
            Self::LampStrength => "the lamp is dimmed",
            Self::LampPlace => "the lamp moves",
            Self::Shininess => "the shininess changes",
            Self::Eye => "the camera moves",
            Self::Object => "the object is moved, turned, shrunk and coarser",
        }
    }

    pub(super) fn of(self, task: &Scene) -> Scene {
        let mut scene = close_up(task);
        let is_floor = scene.object.shape == Shape::Plane && scene.object.model == Source::None;
        let Scene { camera, lights, object, material, .. } = &mut scene;
        // Nothing may go under a floor, whose back is lit in different ways.
        let (basis, up) = (camera.basis(), object.orientation() * Vec3::Y);
        let turn = |along: f32, across: f32| match is_floor {
            true => Quat::from_axis_angle(up, across),
            false => Quat::from_axis_angle(basis.z_axis, along) * Quat::from_axis_angle(basis.y_axis, across),
        };
        let centre = object.position;
        match self {
            Self::None => {}
            // All alike, since a shader may take the three terms from one colour.
            Self::LampStrength => lights.iter_mut().for_each(|light| {
                Term::ALL.iter().for_each(|&term| *light.intensity(term) *= 0.55);
            }),
            Self::LampPlace => lights.iter_mut().for_each(|light| {
                // Towards the side, which brings more of the unlit half into sight.
                let way = if light.kind == LightKind::Directional {
                    -light.direction
                } else {
                    light.position - centre
                };
                let turn = turn(-0.7, 0.6_f32.copysign(way.dot(basis.x_axis)));
                light.position = centre + turn * (light.position - centre) * 1.2;
                light.direction = turn * light.direction;
            }),
            Self::Shininess => material.shininess = if material.shininess > 14.0 { 6.0 } else { 30.0 },
            Self::Eye => {
                camera.position = camera.target + turn(0.5, -0.5) * (camera.position - camera.target)
            }
            Self::Object => {
                // The lamps and the camera go along, so that the object stays in sight and lit.
                let (turn, shift) =
                    (Quat::from_euler(EulerRot::YXZ, 0.9, -0.35, 0.3), Vec3::new(1.3, 0.7, -0.9));
                let moved = centre + shift * object.size();
                lights.iter_mut().for_each(|light| light.direction = turn * light.direction);
                let places = lights.iter_mut().map(|light| &mut light.position);
                for place in places.chain([&mut camera.position, &mut camera.target]) {
                    *place = moved + turn * (*place - centre);
                }
                let (z, y, x) = (turn * object.orientation()).to_euler(EulerRot::ZYX);
                (object.position, object.rotation) = (moved, Vec3::new(x, y, z).map(f32::to_degrees));
                object.scale *= 0.85;
                if !material.displace {
                    object.segments = object.segments.min(FEW_SEGMENTS);
                }
            }
        }
        scene
    }
}

/// The object alone, on black, and filling the picture.
fn close_up(task: &Scene) -> Scene {
    let mut scene = Scene { background: Vec3::ZERO, ..task.clone() };
    let Scene { camera, object, material, view, springs, .. } = &mut scene;
    view.wireframe = false;
    if !material.displace {
        object.segments = object.segments.min(MOST_SEGMENTS);
    }
    let spanned =
        2.0 * (object.size() / camera.position.distance(object.position)).min(1.0).asin().to_degrees();
    if spanned < camera.fov && springs.count == 0 {
        (camera.target, camera.fov) = (object.position, spanned);
    }
    scene
}
