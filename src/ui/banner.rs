//! The one message over the picture.

use super::theme::{self, *};
use super::widgets::{buttons, capitalised, control, plate, progress_bar, wrapped, Look};
use super::{Interface, Page};
use crate::app::{Lab, Suspicion};
use egui::{vec2, Align2, Color32, Rect, Sense, Shape, Stroke, StrokeKind, Ui, UiBuilder, Vec2};

const WIDTH: f32 = 460.0;
const LONGEST: usize = 360;

impl Interface {
    pub(super) fn show_banner(&mut self, ui: &mut Ui, lab: &mut Lab, below: Rect) {
        let can_edit = !lab.host.abilities().embedded && self.page != Page::Shader;
        if lab.is_loading() {
            banner(ui, below, "Loading…", TRACK, false, &mut |ui| {
                progress_bar(ui, lab.assets.progress.get())
            });
        } else if let Some(notice) = &lab.notice {
            let closed = banner(
                ui,
                below,
                &capitalised(&notice.text),
                if notice.is_error { WRONG } else { TRACK },
                true,
                &mut |_| {},
            );
            if closed {
                lab.notice = None;
            }
        } else if let Some(suspicion) = lab.scene.suspicion() {
            let text = match suspicion {
                Suspicion::FromLink => "This link brings its own shader. A very slow one could freeze the screen, so it has not run yet.",
                Suspicion::LostContext => "The graphics were reset, so your shader is set aside in case it was the cause.",
            };
            let mut pressed = None;
            banner(ui, below, text, DIFFUSE, false, &mut |ui| {
                ui.add_space(GAP);
                pressed = buttons(ui, &[("Run it", false), ("Read it", false)][..1 + usize::from(can_edit)]);
            });
            match pressed {
                Some(0) => lab.trust_shader(),
                Some(_) => self.turn_to(Page::Shader),
                None => {}
            }
        } else if let Some(fault) = lab.fault.as_ref().filter(|_| self.page != Page::Shader) {
            let mut pressed = None;
            banner(
                ui,
                below,
                &format!("Your shader does not run. {}", capitalised(&fault.to_string())),
                WRONG,
                false,
                &mut |ui| {
                    ui.add_space(GAP);
                    pressed = can_edit.then(|| buttons(ui, &[("Mend it", false)])).flatten();
                },
            );
            if pressed.is_some() {
                self.turn_to(Page::Shader);
            }
        }
    }
}

/// Gives whether it was closed.
fn banner(
    ui: &mut Ui,
    below: Rect,
    text: &str,
    edge: Color32,
    closable: bool,
    more: &mut dyn FnMut(&mut Ui),
) -> bool {
    let width = (below.width() - 24.0).clamp(120.0, WIDTH);
    let place = Rect::from_min_size(below.center_top() + vec2(-width / 2.0, GAP), vec2(width, 1000.0));
    let face = ui.painter().add(Shape::Noop);
    let inside = place.shrink(12.0).with_max_x(place.max.x - if closable { TOUCH } else { 12.0 });
    let content = &mut ui.new_child(UiBuilder::new().id_salt("banner").max_rect(inside));
    let shown: String = text.chars().take(LONGEST).chain(text.chars().nth(LONGEST).map(|_| '…')).collect();
    wrapped(content, &shown, theme::text(14.0), TEXT);
    let text_rect = content.min_rect();
    more(content);
    let rect =
        place.with_max_y(content.min_rect().max.y + if content.min_rect() == text_rect { 12.0 } else { 4.0 });
    ui.painter().set(
        face,
        egui::epaint::RectShape::new(rect, ROUNDING, PANEL, Stroke::new(1.0, edge), StrokeKind::Inside),
    );
    let tapped = control(content, text_rect, &format!("Message: {text}"), Sense::CLICK).clicked();
    if !closable {
        return false;
    }
    let cross = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(TOUCH), rect);
    let closed = plate(content, cross, 4.0, "Close", Look::QUIET).clicked();
    for arm in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
        ui.painter().line_segment([cross.center() - arm, cross.center() + arm], Stroke::new(1.5, TEXT));
    }
    closed || tapped
}
