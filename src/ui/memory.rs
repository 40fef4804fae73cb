//! What the controls remember of themselves, in a form that can be handed over: which sections are open, and how far
//! each page is scrolled. egui's own memory could only be handed over with code that would swell a page's download.

use super::{outline, Interface, Page};
use crate::lab::Lab;
use egui::{Context, Id};
use serde::{Deserialize, Serialize};

/// By each control's id.
#[derive(Clone, Default)]
struct Numbers(Vec<(i64, f32)>);

/// 0 at first.
pub fn with_number<T>(egui: &Context, id: Id, act: impl FnOnce(&mut f32) -> T) -> T {
    let id = id.value() as i64;
    egui.data_mut(|data| {
        let Numbers(all) = data.get_temp_mut_or_default(Id::NULL);
        let place = all.iter().position(|known| known.0 == id).unwrap_or(all.len());
        all.extend((place == all.len()).then_some((id, 0.0)));
        act(&mut all[place].1)
    })
}

#[derive(Serialize, Deserialize)]
pub struct Handover {
    page: Page,
    sheet_height: Option<f32>,
    light: usize,
    primary: Option<usize>,
    /// The editor is about to open, and to take the keyboard.
    editor: (bool, bool),
    numbers: Vec<(i64, f32)>,
    focus: Option<i64>,
}

impl Interface {
    pub fn hand_over(&self, egui: &Context) -> Handover {
        let Self { page, sheet_height, light, primary, .. } = *self;
        let Numbers(numbers) = egui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
        let focus = egui.memory(|memory| memory.focused()).map(|id| id.value() as i64);
        let editor = (self.editor.starts_over, self.editor.takes_keys);
        Handover { page, sheet_height, light, primary, editor, numbers, focus }
    }

    pub fn take_over(&mut self, egui: &Context, lab: &Lab, handover: Handover) {
        let (numbers, focus);
        Handover {
            page: self.page,
            sheet_height: self.sheet_height,
            light: self.light,
            primary: self.primary,
            editor: (self.editor.starts_over, self.editor.takes_keys),
            numbers,
            focus,
        } = handover;
        egui.data_mut(|data| data.insert_temp(Id::NULL, Numbers(numbers)));
        focus.into_iter().for_each(|id| outline::ask_for_focus(egui, id as u64));
        self.is_new_subject(lab);
    }
}
