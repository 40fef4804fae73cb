//! Keys that work anywhere. `docs/app.md` lists them.

use super::toolbar::Tool;
use super::{viewport, Interface, Page};
use crate::app::{Lab, Saving};
use crate::scene::{is_link, lessons};
use egui::{Event, Key, Ui};
use glam::Vec2;

/// How far an arrow key drags, in points.
const NUDGE: f32 = 12.0;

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
                Event::Key { key, pressed: true, modifiers, .. }
                    if modifiers.command && lab.host.abilities().files =>
                {
                    match key {
                        Key::Z if !typing => lab.undo(),
                        Key::O => lab.host.pick_files(),
                        Key::S => lab.ask_to_save(Saving::Scene),
                        _ => {}
                    }
                }
                _ if typing => {}
                Event::Paste(text) if is_link(&text) => lab.open(&text),
                Event::Text(text) => {
                    text.chars().for_each(|typed| self.obey_letter(typed.to_ascii_lowercase(), lab))
                }
                Event::Key { key, pressed: true, modifiers, .. } if focus.is_none() => {
                    let arrows = [
                        (Key::ArrowLeft, -Vec2::X),
                        (Key::ArrowRight, Vec2::X),
                        (Key::ArrowUp, -Vec2::Y),
                        (Key::ArrowDown, Vec2::Y),
                    ];
                    match arrows.into_iter().find(|(arrow, _)| *arrow == key) {
                        Some((_, way)) if modifiers.shift => {
                            viewport::nudge_lamp(lab, self.light, way * NUDGE * ui.pixels_per_point())
                        }
                        Some((_, way)) => viewport::orbit(&mut lab.scene, way * NUDGE),
                        None if key == Key::Space => lab.toggle_play(),
                        None => {}
                    }
                }
                _ => {}
            }
        }
    }

    fn obey_letter(&mut self, typed: char, lab: &mut Lab) {
        let all = lessons::all();
        let current = all.iter().position(|lesson| lesson.id == lab.scene.lesson).unwrap_or(0);
        match typed {
            '1'..='4' => self.open_lesson(lab, &all[typed as usize - '1' as usize].id),
            ']' => self.open_lesson(lab, &all[(current + 1) % all.len()].id),
            '[' => self.open_lesson(lab, &all[(current + all.len() - 1) % all.len()].id),
            '+' | '=' => viewport::zoom(&mut lab.scene, 1.15),
            '-' => viewport::zoom(&mut lab.scene, 1.0 / 1.15),
            'r' => lab.reset(),
            'p' => self.press(Tool::Probe, lab),
            'c' => self.press(Tool::Compare, lab),
            'e' => self.press(Tool::Shader, lab),
            'l' => self.toggle(Page::Lessons),
            'a' => self.toggle(Page::Settings),
            _ => {}
        }
    }
}
