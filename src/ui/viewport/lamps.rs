//! Each light's handle. A lamp close to the objects is drawn where it is. A far one would mostly be
//! off screen, so its handle shows its direction: in the middle it shines from the eye, at the edge of
//! the frame from the side, and in the corners from behind.

use super::{to_point, FLATTEST};
use crate::lab::Lab;
use crate::scene::{Light, LightKind, Object, Prop, Scene, Shape, Source};
use crate::stage::{Backdrop, Eye, Side};
use crate::ui::control::note_shown;
use crate::ui::theme::{self, *};
use egui::{Align2, Color32, Mesh, Pos2, Rect, Stroke, Ui};
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// In sizes of an object.
const NEAR: f32 = 2.0;
/// The sine of the lowest angle over a floor to which a lamp can be dragged.
const LOWEST: f32 = 0.1;
/// The cosine of the steepest tilt at which a prop is still a floor.
const LEVEL: f32 = 0.9;

/// A lamp behind it lights nothing, so a drag keeps the lamp in front.
struct Floor {
    up: Vec3,
    /// How far it lies under the main object's centre.
    depth: f32,
}

/// The angle from the line of sight, for a handle `out` half-frames from the middle.
fn dome_angle(out: f32) -> f32 {
    (30.0 * out + 27.0 * out.powi(4)).to_radians().min(PI)
}

/// The inverse of `dome_angle`, by bisection.
fn dome_distance(angle: f32) -> f32 {
    let (mut low, mut high) = (0.0, 2.0);
    for _ in 0..16 {
        let middle = (low + high) / 2.0;
        if dome_angle(middle) < angle {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

/// From the object to the light.
fn arm(scene: &Scene, light: &Light) -> Vec3 {
    match light.kind {
        LightKind::Directional => -light.direction,
        _ => light.position - scene.object.position,
    }
}

/// How far from the main object a lamp is still near. Props add to it, but no more than fits in the frame.
fn near_range(Scene { object, props, camera, .. }: &Scene) -> f32 {
    let reach = |prop: &Prop| prop.position.distance(object.position) + NEAR * prop.object().size();
    let in_frame = camera.position.distance(object.position) * (camera.fov.to_radians() / 2.0).sin();
    props.iter().map(reach).fold(0.0, f32::max).min(in_frame).max(NEAR * object.size())
}

fn is_near(scene: &Scene, light: &Light) -> bool {
    light.kind != LightKind::Directional && arm(scene, light).length() < near_range(scene)
}

pub fn unpinned_place(lab: &Lab, light: &Light) -> Vec2 {
    let scene = lab.edited_side();
    let eye = Eye::new(&scene.camera, &lab.lens);
    if let Some(pixel) = eye.project(light.position).filter(|_| is_near(scene, light)) {
        return pixel;
    }
    let seen = eye.basis.transpose() * arm(scene, light).normalize_or(Vec3::Z);
    let way = Vec2::new(seen.x, -seen.y).normalize_or(Vec2::NEG_Y);
    eye.centre + way * dome_distance(seen.z.clamp(-1.0, 1.0).acos()) * lab.lens.frame_size.min_element() / 2.0
}

/// The handle of each light of the edited side, in pixels, pinned within the frame.
pub fn places(lab: &Lab, pixels_per_point: f32) -> impl Iterator<Item = Vec2> + '_ {
    let middle = lab.lens.frame_corner + lab.lens.frame_size / 2.0;
    let room = (lab.lens.frame_size / 2.0 - Vec2::new(22.0, 32.0) * pixels_per_point).max(Vec2::ONE);
    lab.edited_side().lights.iter().map(move |light| {
        let offset = unpinned_place(lab, light) - middle;
        let pinned = offset / (offset.abs() / room).max_element().max(1.0);
        // Above the buttons and the divider's grip.
        middle + pinned.with_y(pinned.y.min((room.y - 40.0 * pixels_per_point).max(0.0)))
    })
}

/// The main object if it is a plane, or else a level plane under it.
fn floor(Scene { object, springs, props, .. }: &Scene) -> Option<Floor> {
    let as_floor = |plane: &Object| {
        let up = plane.orientation() * Vec3::Y * plane.scale.y.signum();
        let depth = up.dot(object.position - plane.position);
        (plane.shape == Shape::Plane && plane.model == Source::None).then_some(Floor { up, depth })
    };
    let is_under = |floor: &Floor| floor.up.y > LEVEL && floor.depth > -object.size();
    as_floor(object)
        .filter(|_| springs.count == 0)
        .or_else(|| props.iter().find_map(|prop| as_floor(&prop.object()).filter(is_under)))
}

/// Where a near lamp goes: over a floor seen from above it keeps its height, and elsewhere its distance from the eye.
fn near_arm(scene: &Scene, eye: &Eye, old_arm: Vec3, pixel: Vec2) -> Vec3 {
    let (to_eye, ray) = (eye.position - scene.object.position, eye.ray(pixel));
    let level_with_it = to_eye + ray * eye.depth(scene.object.position + old_arm);
    let longest = 0.99 * near_range(scene);
    let Some(Floor { up, depth }) = floor(scene) else { return level_with_it.clamp_length_max(longest) };
    let (old_height, lowest) = (old_arm.dot(up), LOWEST * old_arm.length() - depth);
    let (height, wanted) = if eye.basis.z_axis.dot(up).abs() < FLATTEST {
        (level_with_it.dot(up).max(lowest), level_with_it)
    } else {
        let height = if old_height > -depth { old_height } else { lowest };
        let along = (height - to_eye.dot(up)) / ray.dot(up);
        // Past the horizon the line of sight never comes to that height.
        (height, if along > 0.0 && along.is_finite() { to_eye + ray * along } else { level_with_it })
    };
    let height = height.max(-longest).min(longest);
    up * height
        + wanted.reject_from_normalized(up).clamp_length_max((longest.powi(2) - height.powi(2)).sqrt())
}

pub fn move_to(lab: &mut Lab, index: usize, pixel: Vec2) {
    let scene = lab.scene.side(lab.editing_right);
    let Some(&(mut light)) = scene.lights.get(index) else { return };
    let eye = Eye::new(&scene.camera, &lab.lens);
    let (centre, old_arm) = (scene.object.position, arm(&scene, &light));
    if is_near(&scene, &light) && eye.depth(light.position) > 0.0 {
        light.position = centre + near_arm(&scene, &eye, old_arm, pixel);
    } else {
        let offset = (pixel - eye.centre) * Vec2::new(2.0, -2.0) / lab.lens.frame_size.min_element();
        let (sin, cos) = dome_angle(offset.length()).sin_cos();
        let mut way = eye.basis * (offset.normalize_or_zero() * sin).extend(cos);
        if let Some(Floor { up, depth }) = floor(&scene) {
            let dip = if light.kind == LightKind::Directional { 0.0 } else { depth / old_arm.length() };
            let rise = way.dot(up).max(LOWEST - dip).min(1.0);
            let level = way.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
            way = up * rise + level * (1.0 - rise * rise).max(0.0).sqrt();
        }
        // A spot keeps its aim on the object.
        light.direction = Quat::from_rotation_arc(old_arm.normalize_or(way), way) * light.direction;
        if light.kind != LightKind::Directional {
            light.position = centre + way * old_arm.length();
        }
    }
    lab.move_lamp(index, &light);
}

pub fn nudge_lamp(lab: &mut Lab, index: usize, pixels: Vec2) {
    if let Some(light) = lab.edited_side().lights.get(index) {
        move_to(lab, index, unpinned_place(lab, light) + pixels);
    }
}

/// The lamp whose map fills the picture. The camera is then out of sight, so what would move it moves this lamp.
pub fn viewing_lamp(lab: &Lab) -> Option<usize> {
    let lamp_of = |side: &Side| match side.backdrop()? {
        Backdrop::ShadowMap(lamp, _) => Some(lamp),
        Backdrop::Environment => None,
    };
    lamp_of(lab.stage.side(!lab.editing_right)).and(lamp_of(lab.stage.side(lab.editing_right)))
}

pub fn show(ui: &Ui, lab: &Lab, selected: usize) {
    let (painter, scene) = (ui.painter(), lab.edited_side());
    let eye = Eye::new(&scene.camera, &lab.lens);
    for (index, (light, place)) in scene.lights.iter().zip(places(lab, ui.pixels_per_point())).enumerate() {
        let at = to_point(ui, place);
        note_shown(ui, Rect::from_center_size(at, egui::Vec2::splat(TOUCH)), &format!("Lamp {}", index + 1));
        let hue = light.diffuse / light.diffuse.max_element().max(1e-3);
        let color = theme::screen_color(hue.lerp(Vec3::ONE, 0.35) * Vec3::new(1.0, 0.96, 0.84));

        painter.add(glow(at, color));
        // A dark rim keeps it visible over a highlight.
        painter.circle_filled(at, 14.0, Color32::from_black_alpha(110));
        if arm(scene, light).dot(eye.basis.z_axis) < 0.0 && !is_near(scene, light) {
            painter.circle_stroke(at, 10.0, Stroke::new(3.0, color));
        } else {
            painter.circle_filled(at, 12.0, color);
        }
        let ray = |way: egui::Vec2, to: f32| {
            painter.line_segment([at + way * 16.0, at + way * to], Stroke::new(2.0, color));
        };
        match light.kind {
            LightKind::Point => {}
            LightKind::Directional => {
                (0..8).for_each(|step| ray(egui::Vec2::angled(TAU * step as f32 / 8.0), 21.0))
            }
            LightKind::Spot => {
                let aim = eye.basis.transpose() * light.direction;
                for side in [-1.0, 1.0] {
                    ray(
                        egui::Vec2::angled((-aim.y).atan2(aim.x) + side * light.outer_cone.to_radians()),
                        34.0,
                    );
                }
            }
        }
        if scene.lights.len() > 1 {
            painter.text(at, Align2::CENTER_CENTER, index + 1, strong(13.0), WELL);
            if index == selected {
                painter.circle_stroke(at, 24.0, Stroke::new(1.0, TEXT));
            }
        }
    }
}

fn glow(at: Pos2, color: Color32) -> Mesh {
    let mut glow = Mesh::default();
    glow.colored_vertex(at, color.gamma_multiply(0.3));
    for step in 0..24 {
        glow.colored_vertex(at + egui::Vec2::angled(TAU * step as f32 / 24.0) * 40.0, Color32::TRANSPARENT);
        glow.add_triangle(0, 1 + step, 1 + (step + 1) % 24);
    }
    glow
}
