//! The device check: one case a frame, so that the app stays alive and shows its progress.

use crate::judge::check::{Case, Check};
use crate::lab::Lab;
use crate::ui::control::note_shown;
use crate::ui::outline::{self, announce, Role};
use crate::ui::rows::row;
use crate::ui::text::{layout, line, paragraph, with_quotation_marks, wrapped};
use crate::ui::theme::{self, *};
use crate::ui::widgets::{buttons, disclosure, progress_bar};
use egui::{pos2, vec2, Align2, Color32, ColorImage, Rect, StrokeKind, TextureHandle, Ui};

#[derive(Default)]
pub struct DeviceCheck {
    is_started: bool,
    /// Each case's difference picture.
    pictures: Vec<TextureHandle>,
}

impl DeviceCheck {
    pub fn start(&mut self) {
        *self = Self::default();
    }

    pub fn show(&mut self, ui: &mut Ui, lab: &mut Lab) {
        if !std::mem::replace(&mut self.is_started, true) {
            lab.judging.check = Some(Check::including(&lab.stage));
        }
        let finished = lab.judging.check.as_ref().is_some_and(Check::is_finished);
        if !finished {
            // Not while a finger is down: a tap that straddles a slow case would count as a long press.
            if !ui.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
                lab.judging.ask_for_case();
            }
            ui.ctx().request_repaint();
        }
        let Some(check) = &lab.judging.check else { return };
        for case in &check.cases()[self.pictures.len()..] {
            let size = [case.difference.width(), case.difference.height()].map(|side| side as usize);
            let image = match size {
                [0, _] | [_, 0] => ColorImage::filled([1, 1], WELL),
                _ => ColorImage::from_rgba_unmultiplied(size, &case.difference),
            };
            self.pictures.push(ui.ctx().load_texture(&case.name, image, Default::default()));
        }

        let (count, failed) = (check.cases().len(), check.cases().iter().filter(|case| !case.ok).count());
        let (summary, color) = match (finished, failed) {
            (false, _) => ("Drawing every lesson, and the hard cases…".into(), TEXT),
            (true, 0) => (format!("All {count} cases pass"), SPECULAR),
            (true, _) => (format!("{failed} of {count} cases fail"), WRONG),
        };
        wrapped(ui, &summary, strong(15.0), color);
        note_shown(ui, ui.min_rect(), &format!("Status: {summary}"));
        announce(ui, &summary);
        paragraph(ui, &check.device_name());
        let mut pressed = None;
        if finished {
            if let Some(bits) = check.bits().mediump {
                paragraph(
                    ui,
                    &format!("Its mediump has {bits} bits of precision. A 16-bit float has 10, and a 32-bit one 23."),
                );
            }
            pressed = buttons(ui, &["Copy report", "Run again"]);
            if disclosure(ui, "Precision, limits and extensions", theme::text(14.0)).0 {
                wrapped(ui, &check.report(), theme::text(12.0), MUTED);
            }
            paragraph(ui, "In each picture, red is where this GPU differs from the reference.");
        } else {
            progress_bar(ui, check.progress());
        }
        for ok in [false, true] {
            let cases = check.cases().iter().zip(&self.pictures).filter(|(case, _)| case.ok == ok);
            cases.for_each(|(case, picture)| show_case(ui, case, picture));
        }
        match pressed {
            Some(0) => {
                lab.host.copy(&check.report());
                lab.report(Ok("The report is copied.".into()));
            }
            Some(_) => {
                self.start();
                ui.ctx().request_repaint();
            }
            None => {}
        }
    }
}

/// A case with something to say gets a larger picture, with its words beside it.
fn show_case(ui: &mut Ui, case: &Case, picture: &TextureHandle) {
    let side = if case.meaning.is_empty() { 42.0 } else { 102.0 };
    let width = ui.available_width() - side - 10.0;
    let words = [(&case.meaning, 13.0, TEXT), (&case.detail, 12.0, MUTED)];
    let words = words.into_iter().filter(|(words, ..)| !words.is_empty());
    let words = Vec::from_iter(words.map(|(words, size, color)| {
        layout(ui, &with_quotation_marks(words), theme::text(size), color, width)
    }));
    let height = 20.0 + words.iter().map(|galley| galley.size().y + 2.0).sum::<f32>();
    let rect = row(ui, height.max(side) + 6.0).shrink2(vec2(0.0, 3.0));
    let frame = Rect::from_min_size(rect.min, picture.size_vec2() * (side / picture.size_vec2().max_elem()));
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter().image(picture.id(), frame, whole, Color32::WHITE);
    ui.painter().rect_stroke(frame, 0.0, (1.0, TRACK), StrokeKind::Outside);

    let text = rect.with_min_x(rect.min.x + side + 10.0);
    line(ui, text.with_max_x(text.max.x - 40.0), Align2::LEFT_TOP, &case.name, theme::text(14.0), TEXT);
    let (verdict, color) = if case.ok { ("pass", SPECULAR) } else { ("FAIL", WRONG) };
    line(ui, text, Align2::RIGHT_TOP, verdict, strong(13.0), color);
    let mut corner = text.min + vec2(0.0, 20.0);
    for galley in words {
        let height = galley.size().y;
        outline::add(ui, Role::Text, Rect::from_min_size(corner, galley.size()), galley.text());
        ui.painter().galley(corner, galley, TEXT);
        corner.y += height + 2.0;
    }
}
