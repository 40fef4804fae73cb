//! The controls and their text in reading order, with roles and values: what a page tells a screen reader.

use egui::{Context, Id, Rect, Response, Ui};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Text,
    Heading,
    /// Read out when it appears or changes, wherever the reader is.
    News,
    Button,
    /// A button that is chosen, or is not.
    Choice(bool),
    Switch(bool),
    /// Whether it is open.
    Disclosure(bool),
    Slider {
        low: f32,
        value: f32,
        high: f32,
    },
    /// From 0 to 1.
    Progress(f32),
}

#[derive(Clone, Debug)]
pub struct Part {
    /// The same from frame to frame. Only what can be worked has one; the rest have 0.
    pub id: u64,
    pub role: Role,
    pub name: String,
    /// A slider's value as it is shown, or more words that lie on a button.
    pub detail: String,
    /// In the controls' points. It may be scrolled out of sight.
    pub place: Rect,
    pub has_focus: bool,
}

#[derive(Clone, Default)]
struct Outline {
    parts: Vec<Part>,
    /// The last part that `add_control` made. Text that is drawn on it belongs to it.
    last_control: Option<usize>,
    wanted_focus: Option<u64>,
}

fn with_outline<T>(egui: &Context, act: impl FnOnce(&mut Outline) -> T) -> T {
    egui.data_mut(|data| act(data.get_temp_mut_or_default(Id::NULL)))
}

fn part(role: Role, name: &str, place: Rect) -> Part {
    Part { id: 0, role, name: name.into(), detail: String::new(), place, has_focus: false }
}

pub fn start_pass(egui: &Context) {
    with_outline(egui, |outline| {
        outline.parts.clear();
        outline.last_control = None;
    });
}

/// Those of the last pass.
pub fn parts(egui: &Context) -> Vec<Part> {
    with_outline(egui, |outline| outline.parts.clone())
}

/// The part with this id takes the keyboard's focus when it is next shown.
pub fn ask_for_focus(egui: &Context, id: u64) {
    with_outline(egui, |outline| outline.wanted_focus = Some(id));
}

/// A button if it takes the focus, and else text, until `describe` says otherwise.
pub fn add_control(response: &Response, label: &str) {
    let (id, place) = (response.id.value(), response.rect);
    if with_outline(&response.ctx, |outline| outline.wanted_focus.take_if(|wanted| *wanted == id)).is_some() {
        response.request_focus();
    }
    let new = match response.sense.is_focusable() {
        true => Part { id, has_focus: response.has_focus(), ..part(Role::Button, label, place) },
        false => part(Role::Text, label, place),
    };
    with_outline(&response.ctx, |Outline { parts, last_control, .. }| {
        // Some are listed after the text that they stand for.
        while parts.last().is_some_and(|last| last.role == Role::Text && new.repeats(&last.name, last.place))
        {
            parts.pop();
        }
        *last_control = Some(parts.len());
        parts.push(new);
    });
}

impl Part {
    fn repeats(&self, text: &str, place: Rect) -> bool {
        self.place.y_range().contains(place.center().y) && (self.name.contains(text) || self.detail == text)
    }
}

fn edit_last_control(ui: &Ui, edit: &mut dyn FnMut(&mut Part)) {
    with_outline(ui.ctx(), |outline| outline.last_control.map(|index| edit(&mut outline.parts[index])));
}

/// Gives the last control its role.
pub fn describe(ui: &Ui, role: Role) {
    edit_last_control(ui, &mut |part| part.role = role);
}

/// For a control whose label does not read well.
pub fn reword(ui: &Ui, name: &str, detail: &str) {
    edit_last_control(ui, &mut |part| (part.name, part.detail) = (name.into(), detail.into()));
}

/// Text that only repeats the last control's name or value is left out.
pub fn add(ui: &Ui, role: Role, place: Rect, text: &str) {
    with_outline(ui.ctx(), |Outline { parts, last_control, .. }| {
        match last_control.map(|index| &mut parts[index]).filter(|_| role != Role::News) {
            _ if text.is_empty() => {}
            Some(control) if control.repeats(text, place) => {}
            Some(control) if control.id != 0 && control.place.contains_rect(place) => {
                control.detail = text.into()
            }
            _ => parts.push(part(role, text, place)),
        }
    });
}

pub fn announce(ui: &Ui, text: &str) {
    add(ui, Role::News, Rect::ZERO, text);
}
