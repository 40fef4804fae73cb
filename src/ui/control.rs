//! What every control has in common: a label that tests find it by, a place in the outline, and the keyboard's focus.

use super::outline;
use super::text::with_quotation_marks;
use super::theme::*;
use egui::{
    vec2, Context, CursorIcon, EventFilter, Id, Key, LayerId, Rect, Response, Sense, Stroke, StrokeKind, Ui,
};

/// The controls in the pass being laid out: what tests and the endurance run aim at.
#[derive(Clone, Default)]
pub struct Shown {
    /// In the platform's points, as events are.
    pub controls: Vec<(String, Rect)>,
    pub focused: Option<String>,
    pub magnification: f32,
}

pub fn start_pass(egui: &Context, magnification: f32) {
    outline::start_pass(egui);
    egui.data_mut(|data| data.insert_temp(Id::NULL, Shown { magnification, ..Shown::default() }));
}

pub fn shown(egui: &Context) -> Shown {
    egui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

/// That of the last pass, without copying its list of controls.
pub fn magnification(egui: &Context) -> f32 {
    egui.data_mut(|data| data.get_temp_mut_or_default::<Shown>(Id::NULL).magnification)
}

/// Makes `rect` a control.
pub fn control(ui: &Ui, rect: Rect, label: &str, sense: Sense) -> Response {
    let response = ui.interact(rect, ui.id().with(label), sense);
    outline::add_control(&response, &with_quotation_marks(label));
    let has_focus = response.has_focus();
    ui.data_mut(|data| {
        let shown = data.get_temp_mut_or_default::<Shown>(Id::NULL);
        shown.controls.extend(
            ui.clip_rect().contains(rect.center()).then(|| (label.into(), rect * shown.magnification)),
        );
        shown.focused = has_focus.then(|| label.into()).or(shown.focused.take());
    });
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.hovered() && sense.interactive() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    response
}

/// Lists something that is only shown among the controls, so that tests and a screen reader can read it.
pub fn note_shown(ui: &Ui, rect: Rect, label: &str) {
    control(ui, rect, label, Sense::empty());
}

pub fn show_focus(ui: &Ui, response: &Response, rounding: f32) {
    if response.has_focus() {
        // The dark ring sets it off from a light fill.
        for stroke in [Stroke::new(2.0 * FOCUS.width, PANEL), FOCUS] {
            ui.painter().rect_stroke(response.rect, rounding, stroke, StrokeKind::Inside);
        }
    }
}

/// A row's text reaches its ends, so the ring stands further out.
pub fn show_row_focus(ui: &Ui, response: Response) {
    let rect = response.rect.expand2(vec2(GAP, 0.0));
    show_focus(ui, &response.with_new_rect(rect), ROUNDING);
}

/// Whether Tab would go past the last control. If so the focus is given up.
pub fn tab_leaves(egui: &Context, backwards: bool) -> bool {
    let stops = egui.viewport(|viewport| {
        let widgets = viewport.prev_pass.widgets.get_layer(LayerId::background());
        let stops = widgets.filter(|widget| widget.enabled && widget.sense.is_focusable());
        Vec::from_iter(stops.map(|widget| widget.id))
    });
    let focus = egui.memory(|memory| memory.focused());
    let leaves = match backwards {
        true => focus.is_none() || focus.as_ref() == stops.first(),
        false => focus.as_ref() == stops.last(),
    };
    if let Some(id) = focus.filter(|_| leaves) {
        egui.memory_mut(|memory| memory.surrender_focus(id));
    }
    leaves
}

/// Presses of → less those of ←, while the control has the focus.
pub fn arrow_presses(ui: &Ui, response: &Response) -> f32 {
    if !response.has_focus() {
        return 0.0;
    }
    let arrows = EventFilter { horizontal_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
    ui.input(|input| input.num_presses(Key::ArrowRight) as f32 - input.num_presses(Key::ArrowLeft) as f32)
}
