//! The viewer in a browser: a module of its own, built with the feature `viewer`. `web/src/viewer.js` drives it.

use super::parcels::Parcel;
use crate::app::viewer::Viewer;
use crate::app::Screen;
use crate::gl::Gl;
use egui::Margin;
use glam::{UVec2, Vec2};
use std::cell::{Cell, RefCell};

thread_local! {
    /// It lasts as long as the module, which then needs no code to drop a scene.
    static VIEWER: RefCell<Option<&'static mut Viewer>> = const { RefCell::new(None) };
    static SCREEN: Cell<Screen> =
        const { Cell::new(Screen { pixels: UVec2::ZERO, pixels_per_point: 1.0, insets: Margin::ZERO }) };
}

fn with_viewer<T: Default>(act: impl FnOnce(&mut Viewer) -> T) -> T {
    VIEWER.with_borrow_mut(|viewer| viewer.as_deref_mut().map(act).unwrap_or_default())
}

#[no_mangle]
extern "C" fn viewer_start(is_embedded: bool) {
    VIEWER.set(Some(Box::leak(Box::new(Viewer::new(is_embedded)))));
}

#[no_mangle]
extern "C" fn viewer_attach(vertex: Parcel, fragment: Parcel) -> bool {
    // SAFETY: the page calls this while its one context is there.
    let gl = unsafe { Gl::current() };
    with_viewer(|viewer| viewer.attach(gl, [vertex.text(), fragment.text()]))
}

#[no_mangle]
extern "C" fn viewer_detach() {
    with_viewer(Viewer::detach);
}

#[no_mangle]
extern "C" fn viewer_set_screen(pixels_per_point: f32, left: i8, right: i8, top: i8, bottom: i8) {
    SCREEN.set(Screen { pixels_per_point, insets: Margin { left, right, top, bottom }, ..SCREEN.get() });
}

#[no_mangle]
extern "C" fn viewer_resize(width: u32, height: u32) {
    SCREEN.set(Screen { pixels: UVec2::new(width, height), ..SCREEN.get() });
}

#[no_mangle]
extern "C" fn viewer_frame() {
    with_viewer(|viewer| viewer.frame(&SCREEN.get(), None));
}

#[no_mangle]
extern "C" fn viewer_drag(x: f32, y: f32, pans: bool) {
    with_viewer(|viewer| viewer.drag(&SCREEN.get(), Vec2::new(x, y), pans));
}

#[no_mangle]
extern "C" fn viewer_zoom(pinch: f32, wheel: f32) {
    with_viewer(|viewer| viewer.zoom(pinch, wheel));
}

/// One of the six numbers of its position and its target.
#[no_mangle]
extern "C" fn viewer_camera(index: usize) -> f32 {
    with_viewer(|viewer| [viewer.camera().position, viewer.camera().target][index / 3][index % 3])
}
