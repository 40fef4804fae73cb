//! The handle by which the chosen prop is moved.

use super::{to_point, FLATTEST};
use crate::lab::Lab;
use crate::scene::Channel;
use crate::stage::Eye;
use crate::ui::control::note_shown;
use crate::ui::icons;
use crate::ui::theme::*;
use egui::{vec2, Color32, Rect, Ui};
use glam::Vec2;

/// The chosen prop, and the pixel at its centre.
pub fn handle(lab: &Lab) -> Option<(usize, Vec2)> {
    let scene = lab.edited_side();
    let index = lab.chosen_prop().filter(|_| scene.view.channel != Channel::ShadowMap)?;
    Some((index, Eye::new(&scene.camera, &lab.lens).project(scene.props[index].position)?))
}

/// Seen from above, it keeps its height. Seen from the side, it keeps its distance.
pub fn move_to(lab: &mut Lab, index: usize, pixel: Vec2) {
    let scene = lab.edited_side();
    let Some(prop) = scene.props.get(index) else { return };
    let eye = Eye::new(&scene.camera, &lab.lens);
    let (ray, depth) = (eye.ray(pixel), eye.depth(prop.position));
    let level = (prop.position.y - eye.position.y) / ray.y;
    if eye.basis.z_axis.y.abs() < FLATTEST {
        lab.move_prop(index, eye.position + ray * depth);
    } else if level > 0.0 && level < 10.0 * scene.camera.distance() {
        lab.move_prop(index, (eye.position + ray * level).with_y(prop.position.y));
    }
}

pub fn show(ui: &Ui, lab: &Lab) {
    let Some((_, place)) = handle(lab) else { return };
    let at = to_point(ui, place);
    note_shown(ui, Rect::from_center_size(at, egui::Vec2::splat(TOUCH)), "Move the prop");
    ui.painter().circle_filled(at, 17.0, Color32::from_black_alpha(170));
    for way in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)] {
        icons::chevron(ui.painter(), at + way * 10.0, way * 1.8, TEXT);
    }
}
