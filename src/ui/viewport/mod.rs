//! Touching the picture: turning and zooming it, and dragging what is in it.

mod arrows;
pub mod camera;
mod guides;
mod lamps;
mod overlay;
mod own_vectors;
mod props;
mod split;

pub use camera::orbit;
pub use lamps::{nudge_lamp, viewing_lamp};
pub use overlay::Overlay;
pub use own_vectors::ink_of;

use super::rows::inside;
use super::theme::TOUCH;
use super::{Interface, Page};
use crate::features::with_tools;
use crate::lab::inside::View;
use crate::lab::{Lab, Run};
use crate::reference::probe;
use crate::stage::Eye;
use egui::{CursorIcon, PointerButton, Pos2, Rect, Sense, Ui};
use glam::{Vec2, Vec3, Vec4Swizzles};

/// The sine of the flattest line of sight along which a prop or a lamp can be slid over the ground.
const FLATTEST: f32 = 0.2;

/// What a drag has hold of. Offsets lead from the pointer to it, in pixels.
#[derive(Clone, Copy)]
pub enum Gesture {
    Orbit,
    Pan,
    Divider,
    Lamp { index: usize, offset: Vec2 },
    Prop { index: usize, offset: Vec2 },
    Sphere { index: usize, offset: Vec2, depth: f32 },
}

impl Gesture {
    fn cursor(self) -> CursorIcon {
        match self {
            Self::Orbit | Self::Pan => CursorIcon::Default,
            Self::Divider => CursorIcon::ResizeHorizontal,
            _ => CursorIcon::Grab,
        }
    }
}

fn to_pixel(ui: &Ui, point: Pos2) -> Vec2 {
    Vec2::new(point.x, point.y) * ui.pixels_per_point()
}

fn to_point(ui: &Ui, pixel: Vec2) -> Pos2 {
    Pos2::new(pixel.x, pixel.y) / ui.pixels_per_point()
}

impl Interface {
    /// By a gesture that egui does not see. It is undone as one, as a run of arrow keys is.
    pub fn move_camera(&mut self, lab: &mut Lab, position: Vec3, target: Vec3) {
        (lab.scene.camera.position, lab.scene.camera.target) = (position, target);
        self.run = Some(Run::Arrows);
    }

    pub(super) fn steer(&mut self, ui: &Ui, lab: &mut Lab, stage: Rect) {
        let abilities = lab.host.abilities();
        let response = ui.interact(stage, ui.id().with("stage"), Sense::CLICK | Sense::DRAG);
        let (pressed, moved) = ui.input(|input| (input.pointer.any_pressed(), input.pointer.delta()));
        let (wheel, shift) = ui.input(|input| (input.raw_scroll_delta.y, input.modifiers.shift));
        for event in ui.input(|input| input.events.clone()) {
            if let egui::Event::Zoom(pinch) = event {
                zoom(lab, pinch);
            }
        }
        if response.hover_pos().is_some() {
            zoom(lab, camera::wheel_factor(wheel));
        }
        let handle_under =
            |pointer| handle_at(ui.pixels_per_point(), lab, pointer).filter(|_| abilities.shows_handles());
        if let Some(gesture) = self.gesture.or_else(|| handle_under(response.hover_pos()?)) {
            ui.ctx().set_cursor_icon(gesture.cursor());
        }
        let pointer = response.interact_pointer_pos();
        if let Some(pointer) = pointer.filter(|_| pressed) {
            let pans = shift || !ui.input(|input| input.pointer.button_down(PointerButton::Primary));
            let pixel = to_pixel(ui, pointer);
            let held = if pans { None } else { handle_under(pointer).or_else(|| sphere_at(lab, pixel)) };
            let viewer = viewing_lamp(lab).and_then(|index| {
                let light = lab.edited_side().lights.get(index)?;
                Some(Gesture::Lamp { index, offset: lamps::unpinned_place(lab, light) - pixel })
            });
            self.gesture = Some(held.or(viewer).unwrap_or(if pans { Gesture::Pan } else { Gesture::Orbit }));
            if let Some(Gesture::Lamp { index, .. }) = self.gesture {
                (self.light, lab.lamps_circle) = (index, false);
            }
        }
        if let (Some(gesture), Some(pointer)) = (self.gesture, pointer.filter(|_| response.dragged())) {
            drag(lab, gesture, to_pixel(ui, pointer), Vec2::new(moved.x, moved.y), ui.pixels_per_point());
        }
        let on_lamp = matches!(self.gesture, Some(Gesture::Lamp { .. }));
        if let Some(pointer) = pointer.filter(|_| response.clicked() && !abilities.embedded && !on_lamp) {
            lab.probe_at(to_pixel(ui, pointer).floor() + 0.5);
            if lab.probe.is_some() && !matches!(self.page, Page::Lesson | Page::Settings | Page::Shader) {
                self.turn_to(Page::Lesson);
            }
        }
        if !ui.input(|input| input.pointer.any_down()) && self.gesture.take().is_some() {
            lab.stage.sides_mut().for_each(|side| side.move_springs(|swarm| swarm.hold(None)));
        }
    }

    pub(super) fn show_markers(&mut self, ui: &mut Ui, lab: &mut Lab, stage: Rect) {
        let ui = &mut inside(ui, "markers", stage);
        ui.set_clip_rect(stage);
        guides::show_outline(ui, lab);
        guides::show_springs(ui, lab);
        split::show(ui, lab);
        props::show(ui, lab);
        lamps::show(ui, lab, self.light);
        let compares_floats = lab.inside.as_ref().is_some_and(|inside| inside.view == View::Phone);
        let labels = if compares_floats { Vec::new() } else { arrows::show(ui, lab, self.light) };
        if lab.inside.is_some() {
            with_tools(|| own_vectors::show(ui, lab, &labels));
        }
    }
}

pub fn cursor_at(pixels_per_point: f32, lab: &Lab, pointer: Pos2) -> CursorIcon {
    handle_at(pixels_per_point, lab, pointer).map_or(CursorIcon::Default, Gesture::cursor)
}

pub fn zoom(lab: &mut Lab, factor: f32) {
    if viewing_lamp(lab).is_none() {
        camera::zoom(&mut lab.scene, factor);
    }
}

fn handle_at(pixels_per_point: f32, lab: &Lab, pointer: Pos2) -> Option<Gesture> {
    let pixel = Vec2::new(pointer.x, pointer.y) * pixels_per_point;
    let reach = (TOUCH / 2.0 + 4.0) * pixels_per_point;
    let offsets = lamps::places(lab, pixels_per_point).map(|place| place - pixel).enumerate();
    let lamp = offsets
        .filter(|(_, offset)| offset.length() < reach)
        .min_by(|a, b| a.1.length().total_cmp(&b.1.length()));
    let on_divider =
        (lab.stage.divider(&lab.lens) - pixel.x).abs() < reach * 0.85 && !lab.stage.shows_difference();
    let prop = props::handle(lab)
        .map(|(index, place)| (index, place - pixel))
        .filter(|(_, offset)| offset.length() < reach);
    let prop = prop.map(|(index, offset)| Gesture::Prop { index, offset });
    lamp.map(|(index, offset)| Gesture::Lamp { index, offset })
        .or(prop)
        .or(on_divider.then_some(Gesture::Divider))
}

fn sphere_at(lab: &Lab, pixel: Vec2) -> Option<Gesture> {
    let side = Some(lab.stage.side_at(&lab.lens, pixel.x)).filter(|side| side.swarm.is_some())?;
    let index = probe::at_pixel(side, &lab.lens, pixel)?.pin.sphere?;
    let (eye, centre) =
        (Eye::new(&side.scene.camera, &lab.lens), side.matrix.transform_point3(side.spheres[index].xyz()));
    Some(Gesture::Sphere { index, offset: eye.project(centre)? - pixel, depth: eye.depth(centre) })
}

fn drag(lab: &mut Lab, gesture: Gesture, pixel: Vec2, moved: Vec2, pixels_per_point: f32) {
    let eye = Eye::new(&lab.scene.camera, &lab.lens);
    match gesture {
        Gesture::Orbit => orbit(&mut lab.scene, moved),
        Gesture::Pan => camera::pan(&mut lab.scene, moved * pixels_per_point / eye.focal),
        Gesture::Divider => {
            lab.scene.view.divider =
                ((pixel.x - lab.lens.frame_corner.x) / lab.lens.frame_size.x).clamp(0.0, 1.0);
        }
        Gesture::Lamp { index, offset } => lamps::move_to(lab, index, pixel + offset),
        Gesture::Prop { index, offset } => props::move_to(lab, index, pixel + offset),
        Gesture::Sphere { index, offset, depth } => {
            let place = eye.position + eye.ray(pixel + offset) * depth;
            for side in lab.stage.sides_mut() {
                let place = side.matrix.inverse().transform_point3(place);
                side.move_springs(|swarm| swarm.hold(Some((index, place))));
            }
            lab.revision += 1;
        }
    }
}
