//! What the app spares itself: frames that would change nothing, and pixels that nobody sees.

use super::driver::{mouse, Driver, Memory};
use crate::support;
use egui::{pos2, vec2, PointerButton, Pos2};
use lightlab::app::{App, Event};
use lightlab::gl::Target;
use std::rc::Rc;

const WHITE: [u8; 4] = [255; 4];
/// A white wall that fills the screen.
const WALL: &str =
    "#lesson=ambient&material.pattern=plain&lights.0.ambient=1,1,1&object.shape=cube&camera.fov=2";

fn hover(at: Pos2) -> Event {
    Event::Ui(egui::Event::PointerMoved(at))
}

#[test]
fn a_mouse_needs_a_frame_only_where_something_would_change() {
    let mut user = Driver::desktop();
    let (middle, button) = (user.middle(), user.find("Share").unwrap().center());
    let lamp = user.app.controls().into_iter().find(|(label, _)| label.starts_with("Lamp")).unwrap().1;
    user.send(hover(middle));
    assert!(!user.app.notices(&hover(middle + vec2(40.0, 30.0))));
    assert!(user.app.notices(&hover(button)) && user.app.notices(&hover(lamp.center())));

    user.send(hover(button));
    assert!(!user.app.notices(&hover(button + vec2(3.0, 2.0))));
    assert!(user.app.notices(&hover(middle)));

    user.send(mouse(middle, PointerButton::Primary, true));
    assert!(user.app.notices(&hover(middle + vec2(1.0, 0.0))), "a drag is drawn");
}

#[test]
fn moves_that_were_not_drawn_turn_nothing_when_a_click_follows() {
    let mut user = Driver::desktop();
    let (middle, camera) = (user.middle(), user.app.lab.scene.camera);
    user.send(hover(middle));
    let end = middle + vec2(60.0, 0.0);
    (1..=60).for_each(|step| user.app.event(hover(middle + vec2(step as f32, 0.0))));
    user.app.event(mouse(end, PointerButton::Primary, true));
    user.send(mouse(end, PointerButton::Primary, false));
    assert_eq!(user.app.lab.scene.camera, camera);
    assert!(user.app.lab.probe.is_some());
}

#[test]
fn the_object_reaches_the_round_corners_of_the_sheet() {
    for pixels_per_point in [1.0, 2.625] {
        let mut user = Driver::phone();
        user.resize(390, 844, pixels_per_point);
        user.send(Event::Link(WALL.into()));
        let lens = user.app.lab.lens;
        let top = (lens.frame_corner.y + lens.frame_size.y) / pixels_per_point;
        assert_eq!(user.color_at(pos2(195.0, top - 1.0)), WHITE);
        assert_eq!(user.color_at(pos2(0.5, top + 10.0)), WHITE);
        assert_ne!(user.color_at(pos2(0.5, top + 25.0)), WHITE);
    }
}

#[test]
fn the_first_frame_has_the_object_where_the_controls_will_leave_it() {
    let settled = Driver::phone();
    let (gl, size) = (support::gl(), settled.screen.pixels);
    let (mut app, target) = (App::new(Rc::<Memory>::default()), Target::new(&gl, size).unwrap());
    app.attach(gl.clone());
    assert!(app.frame(settled.screen, 0.0, Some(&target)), "the controls are still to come");
    assert_eq!(app.lab.lens, settled.app.lab.lens);

    let (middle, mut pixels) = (settled.middle(), Vec::new());
    gl.read(size, &mut pixels);
    let start = 4 * ((size.y - 1 - middle.y as u32) * size.x + middle.x as u32) as usize;
    assert_eq!(pixels[start..][..4], settled.color_at(middle));
    assert_ne!(pixels[start..][..3], [0; 3]);
}

#[test]
fn resizing_the_difference_view_compiles_nothing() {
    let mut user = Driver::desktop();
    user.send(Event::Link("#lesson=per-pixel&view.difference=true".into()));
    assert!(user.app.lab.stage.shows_difference());
    let built = user.gl.counts.programs_built.get();
    user.resize(900, 700, 1.0);
    user.settle();
    assert_eq!(user.gl.counts.programs_built.get(), built);
}

#[test]
fn a_press_on_a_lesson_compiles_its_shaders_in_one_frame() {
    let mut user = Driver::desktop();
    let (row, counts) = (user.reach("Shadows").center(), user.gl.counts.clone());
    user.send(hover(row));
    let before = counts.programs_built.get();
    user.app.event(mouse(row, PointerButton::Primary, true));
    assert!(!user.frame(), "a second frame would show nothing new");
    // One draws the map, and one all four objects.
    assert_eq!(counts.programs_built.get(), before + 2);

    user.send(mouse(row, PointerButton::Primary, false));
    assert_eq!(user.app.lab.scene.lesson, "shadows");
    assert_eq!(counts.programs_built.get(), before + 2);
}
