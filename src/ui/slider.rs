//! A labelled slider.

use super::control::{arrow_presses, control, show_focus};
use super::outline::{describe, reword, Role};
use super::rows::{inside, row};
use super::text::line;
use super::theme::{self, *};
use egui::{pos2, Align2, Color32, Id, Key, Rect, Sense, TextEdit, Ui};
use glam::FloatExt;

const LABEL: f32 = 88.0;
const VALUE: f32 = 50.0;
const KNOB: f32 = 10.0;

#[derive(Clone, Copy)]
pub struct Slider {
    low: f32,
    high: f32,
    logarithmic: bool,
    /// Values are multiples of this; on a logarithmic scale, they keep two digits at most.
    step: f32,
    color: Color32,
}

impl Slider {
    pub const fn linear(low: f32, high: f32, step: f32) -> Self {
        Self { low, high, logarithmic: false, step, color: MUTED }
    }

    pub const fn logarithmic(low: f32, high: f32, step: f32) -> Self {
        Self { logarithmic: true, ..Self::linear(low, high, step) }
    }

    pub const fn colored(self, color: Color32) -> Self {
        Self { color, ..self }
    }

    fn share(&self, value: f32) -> f32 {
        let scale = |x: f32| if self.logarithmic { x.max(1e-6).ln() } else { x };
        f32::inverse_lerp(scale(self.low), scale(self.high), scale(value)).clamp(0.0, 1.0)
    }

    fn value(&self, share: f32) -> f32 {
        let share = share.clamp(0.0, 1.0);
        let exact = if self.logarithmic {
            self.low * (self.high / self.low).powf(share)
        } else {
            self.low.lerp(self.high, share)
        };
        let coarse =
            if self.logarithmic && share < 1.0 { 10f32.powf(exact.log10().floor() - 1.0) } else { 0.0 };
        let step = f64::from(self.step.max(coarse));
        // Through the step's whole reciprocal, so that 15 steps of 0.01 make the 0.15 that a file would.
        let steps = (f64::from(exact) / step).round();
        (if step < 1.0 { steps / step.recip().round() } else { steps * step.round() } as f32)
            .clamp(self.low, self.high)
    }

    pub fn show(self, ui: &mut Ui, label: &str, value: &mut f32) {
        let rect = row(ui, TOUCH);
        let area = rect.with_min_x(rect.min.x + LABEL).with_max_x(rect.max.x - VALUE);
        let track =
            Rect::from_x_y_ranges(area.x_range().shrink(KNOB), area.center().y - 2.0..=area.center().y + 2.0);
        let response = control(ui, area, &format!("{label} slider"), Sense::click_and_drag());
        let before = *value;

        // A finger that sets off up or down is scrolling the panel.
        let (origin, now, moved) = ui
            .input(|input| (input.pointer.press_origin(), input.pointer.latest_pos(), input.pointer.delta()));
        if let (true, Some(origin), Some(now)) = (response.drag_started(), origin, now) {
            let scrolls =
                ui.input(|input| input.any_touches()) && (now.y - origin.y).abs() > (now.x - origin.x).abs();
            ui.data_mut(|data| data.insert_temp(response.id, scrolls));
        }
        if response.dragged() && ui.data(|data| data.get_temp(response.id)) == Some(true) {
            ui.scroll_with_delta(egui::vec2(0.0, moved.y));
        } else if let Some(pointer) =
            response.interact_pointer_pos().filter(|_| response.dragged() || response.clicked())
        {
            *value = self.value((pointer.x - track.min.x) / track.width());
        }
        let presses = arrow_presses(ui, &response);
        if presses != 0.0 {
            let mut farther = (1..=100)
                .map(|hundredths| self.value(self.share(before) + presses * hundredths as f32 / 100.0));
            *value = farther.find(|&next| (next - before) * presses > 0.0).unwrap_or(before);
        }

        let knob = pos2(track.min.x + track.width() * self.share(*value), track.center().y);
        show_focus(ui, &response, ROUNDING);
        ui.painter().rect_filled(track, 2.0, TRACK);
        ui.painter().rect_filled(track.with_max_x(knob.x), 2.0, self.color);
        ui.painter().circle_filled(
            knob,
            if response.hovered() || response.dragged() { KNOB + 1.0 } else { KNOB },
            Color32::WHITE,
        );
        line(ui, rect.with_max_x(area.min.x - 4.0), Align2::LEFT_CENTER, label, theme::text(14.0), TEXT);
        let decimals =
            if self.logarithmic && *value >= 10.0 { 0.0 } else { (-self.step.log10() - 0.01).ceil() };
        let number = format!("{value:.*}", decimals as usize).replace('-', "−");
        describe(ui, Role::Slider { low: self.low.min(*value), value: *value, high: self.high.max(*value) });
        reword(ui, label, &number);
        type_or_show(ui, response.id.with("typed"), rect.with_min_x(area.max.x + 2.0), &number, value);
    }

    pub fn show_whole(self, ui: &mut Ui, label: &str, value: &mut u32) {
        let mut number = *value as f32;
        self.show(ui, label, &mut number);
        if number != *value as f32 {
            *value = number as u32;
        }
    }
}

/// A click with the mouse turns the number into a field. What is typed may lie beyond the slider's ends.
fn type_or_show(ui: &mut Ui, id: Id, rect: Rect, number: &str, value: &mut f32) {
    // A page has no text fields of egui's, to keep them out of the download.
    let Some(mut typed) = ui.data(|data| data.get_temp::<String>(id)).filter(|_| !crate::features::IS_PAGE)
    else {
        let response = ui.interact(rect, id.with("number"), Sense::CLICK);
        if response.clicked() && !crate::features::IS_PAGE && !ui.input(|input| input.has_touch_screen()) {
            ui.data_mut(|data| data.insert_temp(id, String::new()));
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        return line(ui, rect, Align2::RIGHT_CENTER, number, theme::text(14.0), MUTED);
    };
    let field = TextEdit::singleline(&mut typed).id(id).font(theme::text(14.0)).hint_text(number);
    let field = inside(ui, "field", rect.shrink2(egui::vec2(0.0, 11.0))).add(field);
    if field.has_focus() {
        return ui.data_mut(|data| data.insert_temp(id, typed));
    }
    ui.data_mut(|data| data.remove::<String>(id));
    if !ui.input(|input| input.key_pressed(Key::Escape)) {
        *value = typed
            .trim()
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|number: &f32| number.is_finite())
            .unwrap_or(*value);
    }
}
