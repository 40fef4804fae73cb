//! The app in a browser. The other half is the JavaScript in `web/src`.

#[cfg(not(feature = "controls"))]
mod errands;
mod errors;
mod handover;
mod host;
mod page;
mod reader;
mod store;

use super::parcels::Parcel;
use super::window::{self, Window};
use crate::app::{viewer, App, Event};
use crate::features::{with_tools, HAS_TOOLS};
use crate::gl::Gl;
use crate::lab::{Activity, LabError, OpenedFile, Saving};
use crate::limits;
use crate::scene::Edits;
use egui::{Key, Margin, Modifiers};
use errors::PageError;
use glam::Vec3;
use host::Browser;
use std::cell::RefCell;
use std::rc::Rc;

thread_local! {
    static BROWSER: Rc<Browser> = Rc::default();
    static APP: Rc<RefCell<App>> = Rc::new(RefCell::new(App::new(BROWSER.with(Rc::clone))));
    /// Files that wait for the rest of their drop.
    static DROPPED: RefCell<Vec<OpenedFile>> = RefCell::default();
}

pub fn run() {
    Window::run(window::conf(), || {
        report_panics();
        APP.with(Rc::clone)
    });
}

/// In place of miniquad's hook, which loses the message.
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| page::panicked(panic.to_string().as_str().into())));
}

fn with_app<T>(act: impl FnOnce(&mut App) -> T) -> T {
    APP.with(|app| act(&mut app.borrow_mut()))
}

fn tell(event: Event) {
    with_app(|app| app.event(event));
    miniquad::window::schedule_update();
}

#[no_mangle]
extern "C" fn set_screen(pixels_per_point: f32, left: i8, right: i8, top: i8, bottom: i8) {
    BROWSER.with(|browser| browser.screen.set((pixels_per_point, Margin { left, right, top, bottom })));
}

/// `name` is the DOM's. Unlike miniquad's key codes, it follows the keyboard's layout.
#[no_mangle]
extern "C" fn key(name: Parcel, pressed: bool, shift: bool, command: bool) {
    if let Some(key) = Key::from_name(&name.text()) {
        let modifiers = Modifiers { shift, command, ..Modifiers::NONE };
        tell(Event::Ui(egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }));
    }
}

#[no_mangle]
extern "C" fn tab_leaves(backwards: bool) -> bool {
    miniquad::window::schedule_update();
    with_app(|app| app.tab_leaves(backwards))
}

/// In points.
#[no_mangle]
extern "C" fn has_control_at(x: f32, y: f32) -> bool {
    with_app(|app| app.controls().iter().any(|(_, place)| place.contains(egui::pos2(x, y))))
}

/// The viewer's camera: its position, and then its target.
#[no_mangle]
extern "C" fn set_camera(x: f32, y: f32, z: f32, to_x: f32, to_y: f32, to_z: f32) {
    tell(Event::Camera { position: Vec3::new(x, y, z), target: Vec3::new(to_x, to_y, to_z) });
}

/// For `web/bundle.js`, which writes this JSON into the page.
#[no_mangle]
extern "C" fn prepare_viewer() -> page::Loan<'static> {
    with_tools(|| {
        let scenes = viewer::prepare().expect("every lesson has a scene");
        (&*serde_json::to_string(&scenes).expect("texts make JSON").leak()).into()
    })
}

#[no_mangle]
extern "C" fn mouse_gone() {
    tell(Event::Ui(egui::Event::PointerGone));
}

#[no_mangle]
extern "C" fn paste(text: Parcel) {
    tell(Event::Ui(egui::Event::Paste(text.text())));
}

#[no_mangle]
extern "C" fn type_shader(text: Parcel) {
    tell(Event::ShaderText(text.text()));
}

#[no_mangle]
extern "C" fn move_caret(line: usize, column: usize, is_tap: bool) {
    tell(Event::ShaderCaret { line, column, is_tap });
}

/// The page may call this in the middle of a frame, so it leaves the app alone.
#[no_mangle]
extern "C" fn find_runs(text: Parcel) {
    let numbers = BROWSER.with(|browser| with_tools(|| browser.runs(&text.text())));
    page::take_runs(bytemuck::cast_slice::<u32, u8>(&numbers).into());
}

#[no_mangle]
extern "C" fn complain(text: Parcel) {
    tell(Event::Outcome(Err(PageError::Script(text.text()).into())));
}

#[no_mangle]
extern "C" fn context_lost() {
    tell(Event::ContextLost);
}

#[no_mangle]
extern "C" fn context_restored() {
    // SAFETY: the page calls this once its one context is back.
    let gl = unsafe { Gl::current() };
    with_app(|app| app.attach(gl));
}

/// Asked before a file is read. `total` includes those before it. A refusal is shown to the user.
#[no_mangle]
extern "C" fn admits_file(name: Parcel, size: f64, total: f64) -> bool {
    let name = name.text();
    let outcome =
        limits::check_bytes(size as u64, limits::FILE_BYTES).map_err(|error| error.within(&name)).and(
            limits::check_bytes(total as u64, limits::UNPACKED_BYTES)
                .map_err(|error| error.within("the files together")),
        );
    outcome.map_err(|error| tell(Event::Outcome(Err(error)))).is_ok()
}

#[no_mangle]
extern "C" fn most_files() -> usize {
    limits::FILES
}

#[no_mangle]
extern "C" fn not_stored(names: Parcel) {
    let error = LabError::NotStored(vec![names.text()], PageError::NoRoom.into());
    with_app(|app| app.lab.add_to_notice(Err(error.into())));
    miniquad::window::schedule_update();
}

/// Shows the wait, and gives a ticket for `end_wait`.
#[no_mangle]
extern "C" fn begin_wait(is_to_save: bool) -> usize {
    miniquad::window::schedule_update();
    with_app(|app| app.lab.waits.begin(if is_to_save { Activity::Saving } else { Activity::Loading }))
}

/// Gives whether the user still wants it.
#[no_mangle]
extern "C" fn end_wait(ticket: usize) -> bool {
    with_app(|app| app.lab.waits.end(ticket))
}

#[no_mangle]
extern "C" fn add_file(name: Parcel, bytes: Parcel) {
    DROPPED.with_borrow_mut(|files| files.push(OpenedFile { path: name.text(), bytes: Some(bytes.bytes()) }));
}

#[no_mangle]
extern "C" fn open_files() {
    tell(Event::Files(DROPPED.take()));
}

#[no_mangle]
extern "C" fn save_as(saving: usize, name: Parcel) {
    tell(Event::SaveAs(Saving::ALL[saving], name.text().into()));
}

/// Has the page record the scene: as a link, and as TOML if it names files, which a link cannot.
#[no_mangle]
extern "C" fn record_scene() {
    with_app(|App { lab, .. }| {
        // After a reload the draft goes on only if it holds the same scene as the address.
        lab.keep_work();
        if let Some((link, _)) =
            lab.link().ok().filter(|(_, files)| !lab.is_scene_loading() && (HAS_TOOLS || files.is_empty()))
        {
            if !lab.is_loading() {
                store::forget_answers();
            }
            let scene = lab.scene_with_missing_files();
            let with_files = (!scene.file_refs().is_empty()).then(|| with_tools(|| scene.to_toml()));
            let fragment = &link[link.find('#').unwrap_or(0)..];
            page::record(fragment.into(), with_files.unwrap_or_default().as_str().into());
        }
    });
}

/// Opens what `record_scene` recorded, or else a link from elsewhere.
#[no_mangle]
extern "C" fn visit(link: Parcel, with_files: Parcel, is_recorded: bool) {
    let (link, with_files) = (link.text(), with_files.text());
    let edits =
        if with_files.is_empty() { Edits::from_link(&link) } else { Edits::from_toml_text(&with_files) };
    with_app(|App { lab, .. }| match edits.and_then(|edits| edits.build()) {
        Ok(scene) if is_recorded => lab.revisit(scene),
        _ => lab.open(&link),
    });
}

#[no_mangle]
extern "C" fn outline() {
    with_app(|app| app.outline()).iter().for_each(reader::show);
}

#[no_mangle]
extern "C" fn focus_part(id: u64) {
    with_app(|app| app.focus(id));
}

/// For tests and the benchmark.
#[no_mangle]
extern "C" fn inspect() {
    with_app(|app| {
        for (label, rect) in app.controls() {
            page::show_control(label.as_str().into(), rect.min.x, rect.min.y, rect.width(), rect.height());
        }
        let counts = app.gl().map(|gl| gl.counts.clone()).unwrap_or_default();
        let (objects, programs) = (counts.live_objects.get(), counts.programs_built.get());
        let pieces = app.lab.stage.sides().flat_map(|side| side.objects()).flat_map(|object| &object.pieces);
        let triangles = pieces.map(|(piece, ..)| piece.mesh.triangles.len()).sum();
        page::show_counts(
            app.frames as usize,
            objects,
            programs,
            counts.static_buffers_filled.get(),
            triangles,
        );
    });
}
