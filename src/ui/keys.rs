//! Keys that work anywhere. `docs/app.md` lists them.

use super::tools::Tool;
use super::{viewport, Interface, Page};
use crate::lab::{Lab, Run, Saving};
use crate::scene::{is_link, lessons};
use egui::{Event, Key, Ui};
use glam::Vec2;

pub const REMINDER: &[[&str; 2]] = &[
    ["The four demos", "1 to 4"],
    ["Another lesson", "[  ]  Page Up, Down"],
    ["Turn the view", "Arrows"],
    ["Move the lamp", "Shift and arrows"],
    ["Zoom", "+  −"],
    ["Play", "Space"],
    ["Probe", "P"],
    ["Compare", "C"],
    ["Shader", "E"],
    ["All settings", "A"],
    ["Reset", "R"],
    ["Undo", "Ctrl Z"],
    ["Visit the controls", "Tab"],
    ["Close", "Esc"],
];

/// How far an arrow key drags, in points.
const NUDGE: f32 = 12.0;

/// The kind of input in this pass, if it is one that comes in runs.
pub fn run(ui: &Ui) -> Option<Run> {
    let of_event = |event: &Event| match event {
        Event::MouseWheel { .. } => Some(Run::Zooming),
        Event::Text(text) if ["+", "=", "-"].contains(&text.as_str()) => Some(Run::Zooming),
        Event::Key { key: Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown, .. } => {
            Some(Run::Arrows)
        }
        _ => None,
    };
    ui.input(|input| input.events.iter().find_map(of_event))
}

impl Interface {
    pub(super) fn obey_keys(&mut self, ui: &Ui, lab: &mut Lab) {
        let focus = ui.memory(|memory| memory.focused());
        let typing = focus.is_some_and(|id| egui::TextEdit::load_state(ui.ctx(), id).is_some());
        // egui takes the focus away on Escape before it gets here, and that is enough for one press.
        let had_focus =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.id()), focus.is_some()));
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key { key: Key::Escape, pressed: true, .. } if !had_focus => {
                    self.back(lab);
                }
                Event::Key { key, pressed: true, modifiers, .. } if modifiers.command => match key {
                    Key::Z if !typing => lab.undo(),
                    Key::O => lab.host.pick_files(),
                    Key::S => lab.ask_to_save(Saving::Scene),
                    _ => {}
                },
                _ if typing => {}
                Event::Paste(text) if is_link(&text) => lab.open(&text),
                Event::Text(text) => {
                    text.chars().for_each(|typed| self.obey_letter(typed.to_ascii_lowercase(), lab))
                }
                // What a presenter's remote sends.
                Event::Key { key: Key::PageDown, pressed: true, .. } => self.step_lesson(lab, 1),
                Event::Key { key: Key::PageUp, pressed: true, .. } => self.step_lesson(lab, -1),
                Event::Key { key, pressed: true, modifiers, .. } if focus.is_none() => {
                    self.obey_unfocused_key(ui, lab, key, modifiers.shift)
                }
                _ => {}
            }
        }
    }

    /// Space and the arrows, which a control takes for itself while it has the focus.
    fn obey_unfocused_key(&self, ui: &Ui, lab: &mut Lab, key: Key, shift: bool) {
        let way = match key {
            Key::ArrowLeft => -Vec2::X,
            Key::ArrowRight => Vec2::X,
            Key::ArrowUp => -Vec2::Y,
            Key::ArrowDown => Vec2::Y,
            Key::Space => return lab.toggle_play(),
            _ => return,
        };
        if let Some(lamp) = shift.then_some(self.light).or(viewport::viewing_lamp(lab)) {
            viewport::nudge_lamp(lab, lamp, way * NUDGE * ui.pixels_per_point());
        } else {
            viewport::orbit(&mut lab.scene, way * NUDGE);
        }
    }

    fn obey_letter(&mut self, typed: char, lab: &mut Lab) {
        match typed {
            '1'..='4' => self.open_lesson(lab, &lessons::classics()[typed as usize - '1' as usize].id),
            ']' => self.step_lesson(lab, 1),
            '[' => self.step_lesson(lab, -1),
            '+' | '=' => viewport::zoom(lab, 1.15),
            '-' => viewport::zoom(lab, 1.0 / 1.15),
            'r' => lab.reset(),
            'p' => self.press(Tool::Probe, lab),
            'c' => self.press(Tool::Compare, lab),
            'e' => self.press(Tool::Shader, lab),
            'l' => self.toggle(Page::Lessons),
            'a' => self.press(Tool::Settings, lab),
            '?' => self.press(Tool::More, lab),
            _ => {}
        }
    }
}
