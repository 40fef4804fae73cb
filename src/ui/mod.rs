//! The controls, in egui. They edit the `Lab`'s scene, and know no GL.

mod banner;
mod controls;
mod formula;
mod keys;
mod layout;
mod lobe;
mod pages;
mod readout;
mod slider;
mod theme;
mod toolbar;
mod viewport;
mod widgets;

pub use theme::context;

use crate::app::{Lab, Screen};
use crate::render::Renderer;
use crate::stage::Lens;
use egui::{Id, LayerId, Ui, UiBuilder};
use glam::Vec2;
use layout::Layout;
use widgets::Shown;

/// What the main panel shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Lesson,
    Lessons,
    Settings,
    Shader,
    Open,
    Share,
    Check,
}

/// What the controls remember that is no part of the scene.
#[derive(Default)]
pub struct Interface {
    page: Page,
    sheet_height: Option<f32>,
    /// The rows of pixels, from the top, that the sheet does not hide.
    pub open_rows: u32,
    /// The light that the controls change.
    light: usize,
    /// The controls change the right side of a split view.
    editing_right: bool,
    gesture: Option<viewport::Gesture>,
    editor: pages::Editor,
    check: pages::DeviceCheck,
    typed_name: String,
    /// The lesson that the panel shows, and whether with the probe.
    subject: (String, bool),
    /// Which of red, green and blue the probe adds up.
    primary: Option<usize>,
}

pub fn shown(egui: &egui::Context) -> Shown {
    egui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

impl Interface {
    fn layout(&self, screen: &Screen) -> Layout {
        Layout::new(screen.rect() - screen.insets, self.page, self.sheet_height)
    }

    /// Aims the picture at the room that the panels leave.
    pub fn place_picture(&mut self, screen: &Screen, lab: &mut Lab) {
        let (layout, embedded) = (self.layout(screen), lab.host.abilities().embedded);
        let frame = if embedded { screen.rect() } else { layout.frame };
        let in_pixels =
            |points: egui::Vec2| (Vec2::new(points.x, points.y) * screen.pixels_per_point).round();
        lab.lens = Lens {
            size: screen.pixels,
            frame_corner: in_pixels(frame.min.to_vec2()),
            frame_size: in_pixels(frame.size()).max(Vec2::ONE),
        };
        let below_corners = (layout.panel.min.y + f32::from(pages::PANEL_ROUNDING)) * screen.pixels_per_point;
        self.open_rows =
            if layout.is_sheet && !embedded { below_corners.ceil() as u32 } else { screen.pixels.y };
    }

    pub fn show(
        &mut self,
        egui: &egui::Context,
        screen: &Screen,
        lab: &mut Lab,
        renderer: &mut Renderer,
        frame: u64,
    ) {
        egui.data_mut(|data| data.insert_temp(Id::NULL, Shown::default()));
        let whole = egui.screen_rect();
        let ui = &mut Ui::new(
            egui.clone(),
            Id::new("app"),
            UiBuilder::new().layer_id(LayerId::background()).max_rect(whole),
        );
        let embedded = lab.host.abilities().embedded;
        let layout = self.layout(screen);
        let stage = if embedded { whole } else { layout.stage };
        self.place_picture(screen, lab);
        let page = self.page;
        self.light = self.light.min(lab.scene.lights.len().saturating_sub(1));
        self.editing_right &= !lab.scene.compare.is_empty();

        // Good news goes with the next touch or key; an error stays until it is closed.
        let is_key = |event: &egui::Event| matches!(event, egui::Event::Text(_));
        if ui.input(|input| input.pointer.any_pressed() || input.events.iter().any(is_key)) {
            lab.notice.take_if(|notice| !notice.is_error);
        }
        self.steer(ui, lab, stage, embedded);
        if !embedded {
            self.obey_keys(ui, lab);
        }
        lab.settle(renderer, frame);
        // Only a change after this leaves something stale on the screen.
        let revision = lab.revision;
        let mut editor = None;
        if !embedded {
            self.show_markers(ui, lab, stage);
            self.show_toolbar(ui, lab, &layout);
            editor = self.show_panels(ui, lab, renderer, &layout);
            lab.settle(renderer, frame);
        }
        self.primary.take_if(|_| lab.probe.is_none());
        if !embedded && !ui.input(|input| input.pointer.any_down()) {
            lab.note_step();
        }
        lab.host.place_editor(editor.as_ref());
        self.show_banner(
            ui,
            lab,
            stage.with_min_y(if embedded { whole.min.y } else { layout.toolbar.max.y }),
        );
        if (page, revision) != (self.page, lab.revision) {
            egui.request_repaint();
        }
    }

    /// Whether the screen would look any different with the mouse at `to`, and no button down.
    pub fn notices_hover(&self, egui: &egui::Context, lab: &Lab, to: egui::Pos2) -> bool {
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
        if self.page != Page::Lesson {
            self.turn_to(Page::Lesson);
            return true;
        }
        lab.notice.take().is_some() || lab.probe.take().is_some()
    }

    /// egui's textures went with the GL context.
    pub fn forget_textures(&mut self) {
        self.check = Default::default();
    }

    fn turn_to(&mut self, page: Page) {
        (self.page, self.sheet_height) = (page, None);
        self.editor.refresh();
    }

    fn toggle(&mut self, page: Page) {
        self.turn_to(if self.page == page { Page::Lesson } else { page });
    }

    fn open_lesson(&mut self, lab: &mut Lab, id: &str) {
        lab.open_lesson(id);
        (self.light, self.editing_right) = (0, false);
        if !matches!(self.page, Page::Shader | Page::Lesson) {
            self.turn_to(Page::Lesson);
        }
        self.editor.refresh();
    }
}
