//! The controls, in egui. They edit the `Lab`'s scene, and ask it for whatever needs a renderer.

mod banner;
mod comparison;
mod control;
mod editor;
pub mod editor_box;
mod formula;
mod icons;
mod keys;
mod layout;
mod lobe;
mod memory;
pub mod outline;
mod page;
mod pages;
mod panels;
mod readout;
mod rows;
mod screen;
mod settings;
mod slider;
mod text;
mod theme;
mod toolbar;
mod tools;
mod viewport;
mod widgets;
mod working;

pub use control::{magnification, shown, tab_leaves};
pub use editor_box::EditorBox;
pub use layout::first_lens;
pub use memory::Handover;
pub use screen::Screen;
pub use theme::context;
pub use viewport::camera;

use crate::features::with_tools;
use crate::lab::{Activity, Lab, Run};
use crate::scene::lessons;
use egui::{Id, LayerId, Ui, UiBuilder};
use layout::Layout;
use page::Page;

/// What the controls remember that is no part of the scene.
#[derive(Default)]
pub struct Interface {
    page: Page,
    sheet_height: Option<f32>,
    /// The rows of pixels, from the top, that the sheet does not hide.
    pub open_rows: u32,
    /// The light that the controls change.
    light: usize,
    /// The kind of input that the scene has had in this pass, where egui's events do not show it.
    run: Option<Run>,
    gesture: Option<viewport::Gesture>,
    editor: editor::Editor,
    check: pages::DeviceCheck,
    marks: pages::Marks,
    typed_name: String,
    /// A lecturer's title and text, as they are being typed.
    words: String,
    /// The lesson in the panel, whether probed, and whether split. A change starts the page from its top.
    subject: (String, bool, bool),
    /// Which of red, green and blue the probe adds up.
    primary: Option<usize>,
}

impl Interface {
    fn layout(&self, screen: &Screen) -> Layout {
        Layout::new(screen, self.page, self.sheet_height)
    }

    pub fn place_picture(&mut self, screen: &Screen, lab: &mut Lab) {
        let (layout, embedded) = (self.layout(screen), lab.host.abilities().embedded);
        lab.lens = layout.lens(screen, embedded);
        let below_corners = (layout.panel.min.y + f32::from(panels::PANEL_ROUNDING)) * screen.scale();
        self.open_rows =
            if layout.is_sheet && !embedded { below_corners.ceil() as u32 } else { screen.pixels.y };
    }

    /// `settle` makes the picture follow the scene. Gives the place for the platform's own editor, if one should show.
    pub fn show(
        &mut self,
        egui: &egui::Context,
        screen: &Screen,
        lab: &mut Lab,
        settle: &mut dyn FnMut(&mut Lab),
    ) -> Option<EditorBox> {
        control::start_pass(egui, screen.magnification());
        let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(screen.rect());
        let ui = &mut Ui::new(egui.clone(), Id::new("app"), builder);
        let embedded = lab.host.abilities().embedded;
        self.place_picture(screen, lab);
        lab.editing_right &= lab.scene.is_split();
        // Good news goes with the next touch or key; an error stays until it is closed, or a page is opened.
        let is_key = |event: &egui::Event| matches!(event, egui::Event::Text(_));
        if ui.input(|input| input.pointer.any_pressed() || input.events.iter().any(is_key)) {
            lab.dismiss_news();
            lab.drafts.look_again();
        }
        if embedded {
            self.show_embedded(ui, lab, settle);
            return None;
        }
        self.show_whole_app(ui, screen, lab, settle)
    }

    fn show_embedded(&mut self, ui: &mut Ui, lab: &mut Lab, settle: &mut dyn FnMut(&mut Lab)) {
        let stage = ui.max_rect();
        self.steer(ui, lab, stage);
        settle(lab);
        if lab.host.abilities().shows_handles() {
            self.show_markers(ui, lab, stage);
        }
        if lab.moves_by_itself() && lab.host.prefers_stillness() {
            toolbar::show_play(ui, lab, stage);
        }
        self.show_banner(ui, lab, stage);
    }

    fn show_whole_app(
        &mut self,
        ui: &mut Ui,
        screen: &Screen,
        lab: &mut Lab,
        settle: &mut dyn FnMut(&mut Lab),
    ) -> Option<EditorBox> {
        let (layout, page) = (self.layout(screen), self.page);
        if page != Page::Shader || !self.editor.is_showing() {
            lab.stop_showing();
        }
        lab.on_drawn_scene(&mut |lab| self.steer(ui, lab, layout.stage));
        self.obey_keys(ui, lab);
        settle(lab);
        self.light = self.light.min(lab.edited_side().lights.len().saturating_sub(1));
        // Only a change after this leaves something stale on the screen.
        let revision = lab.revision;
        if self.page == Page::Shader && lab.host.has_tools() {
            with_tools(|| self.look_inside(ui, lab, &layout));
        } else {
            lab.inside = None;
            lab.stop_reviewing();
        }
        if layout.shows_picture {
            lab.on_drawn_scene(&mut |lab| self.show_markers(ui, lab, layout.stage));
        }
        self.show_toolbar(ui, lab, &layout);
        let editor = self.show_panels(ui, lab, &layout);
        if self.page != page && self.page != Page::Lesson {
            lab.notice = None;
        }
        settle(lab);
        if std::mem::take(&mut lab.marking.is_new) {
            self.marks = Default::default();
            self.turn_to(Page::Marks);
            ui.ctx().request_repaint();
        }
        lab.marking.expects_class = self.page == Page::Marks;
        self.primary.take_if(|_| lab.probe.is_none());
        let (run, time) = (self.run.take().or(keys::run(ui)), ui.input(|input| input.time));
        if !ui.input(|input| input.pointer.any_down() || input.any_touches()) {
            lab.note_step(run.map(|run| (run, time)));
        }
        // Lamps that circle by themselves are not worth a write at every frame.
        if ui.input(|input| !input.pointer.any_down() && (!lab.lamps_circle || !input.events.is_empty())) {
            lab.keep_work();
        }
        self.show_banner(ui, lab, layout.stage.with_min_y(layout.toolbar.max.y));
        if (page, revision) != (self.page, lab.revision) {
            ui.ctx().request_repaint();
        }
        if let Some(EditorBox { place, marks, .. }) = &editor {
            for note in marks.notes.iter().flatten() {
                outline::add(ui, outline::Role::Text, *place, &format!("Line {}: {}", note.line, note.text));
            }
        }
        let magnification = screen.magnification();
        editor.map(|editor| EditorBox { place: editor.place * magnification, magnification, ..editor })
    }

    /// Whether the screen would look any different with the mouse at `to`, and no button down.
    pub fn notices_hover(&self, egui: &egui::Context, lab: &Lab, to: egui::Pos2) -> bool {
        let to = to / control::magnification(egui);
        let (from, is_busy) = egui.input(|input| (input.pointer.hover_pos(), input.pointer.any_down()));
        let Some(from) = from.filter(|_| !is_busy) else { return true };
        let crosses_an_edge = egui.viewport(|viewport| {
            let mut widgets = viewport.prev_pass.widgets.get_layer(LayerId::background());
            widgets.any(|widget| widget.interact_rect.contains(from) != widget.interact_rect.contains(to))
        });
        let cursor_at = |point| viewport::cursor_at(egui.pixels_per_point(), lab, point);
        crosses_an_edge || cursor_at(from) != cursor_at(to)
    }

    /// Closes one thing. Gives whether there was one.
    pub fn back(&mut self, lab: &mut Lab) -> bool {
        if lab.stop_showing()
            || (lab.activity().is_some_and(|(it, _)| it != Activity::Saving) && lab.cancel())
        {
            return true;
        }
        if self.page != Page::Lesson {
            self.turn_to(Page::Lesson);
            return true;
        }
        lab.notice.take().is_some() || lab.probe.take().is_some()
    }

    /// egui's textures went with the GL context.
    pub fn forget_textures(&mut self) {
        self.check = Default::default();
        self.editor.reading.overlay.forget_textures();
    }

    fn is_new_subject(&mut self, lab: &Lab) -> bool {
        let subject = (lab.scene.lesson.clone(), lab.probe.is_some(), lab.scene.is_split());
        std::mem::replace(&mut self.subject, subject) != self.subject
    }

    fn turn_to(&mut self, page: Page) {
        (self.page, self.sheet_height) = (page, None);
        self.editor.refresh();
    }

    fn toggle(&mut self, page: Page) {
        self.turn_to(if self.page == page { Page::Lesson } else { page });
    }

    /// The last lesson leads back to the first.
    fn step_lesson(&mut self, lab: &mut Lab, step: isize) {
        let all = lessons::all();
        let current = all.iter().position(|lesson| lesson.id == lab.scene.lesson).unwrap_or(0);
        let ahead =
            |steps: isize| &all[(current as isize + steps).rem_euclid(all.len() as isize) as usize].id;
        self.open_lesson(lab, ahead(step));
        lab.expect_lesson(ahead(2 * step));
    }

    fn open_lesson(&mut self, lab: &mut Lab, id: &str) {
        if !lab.open_lesson(id) {
            self.light = 0;
        }
        if !matches!(self.page, Page::Shader | Page::Lesson) {
            self.turn_to(Page::Lesson);
        }
        self.editor.refresh();
    }
}
