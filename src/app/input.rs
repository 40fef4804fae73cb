//! Events, and how they reach egui.

use super::App;
use crate::error::Result;
use crate::lab::{OpenedFile, Saving};
use egui::{Modifiers, PointerButton, Pos2, RawInput, TouchPhase};
use glam::Vec3;
use std::path::PathBuf;

/// Positions are in points.
pub enum Event {
    /// The mouse and the keyboard.
    Ui(egui::Event),
    Touch {
        id: u64,
        phase: TouchPhase,
        at: Pos2,
    },
    /// A page's viewer has turned it, perhaps in a drag that is still going on.
    Camera {
        position: Vec3,
        target: Vec3,
    },
    /// Picked or dropped together.
    Files(Vec<OpenedFile>),
    FileChanged(String),
    Link(String),
    /// The whole text of the platform's own editor.
    ShaderText(String),
    /// Its caret has moved to this line and column, which count from 1.
    ShaderCaret {
        line: usize,
        column: usize,
        is_tap: bool,
    },
    SaveAs(Saving, PathBuf),
    /// Something to tell the user.
    Outcome(Result<String>),
    Back,
    ContextLost,
}

#[derive(Default)]
pub struct Input {
    events: Vec<egui::Event>,
    modifiers: Modifiers,
    /// The finger that stands in for the mouse.
    pointing: Option<u64>,
    fingers: Vec<(u64, Pos2)>,
}

impl Input {
    pub fn push(&mut self, event: egui::Event) {
        // A mouse may move for long with no frame being drawn.
        if let (Some(egui::Event::PointerMoved(_)), egui::Event::PointerMoved(_)) =
            (self.events.last(), &event)
        {
            self.events.pop();
        }
        self.events.push(event);
    }

    /// One finger is the pointer. A second one, or a cancelled touch, ends its gesture without a tap.
    pub fn touch(&mut self, id: u64, phase: TouchPhase, at: Pos2) {
        let touch = egui::Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: egui::TouchId(id),
            phase,
            pos: at,
            force: None,
        };
        let is_pointer = self.pointing == Some(id);
        let before = self.spread();
        match phase {
            TouchPhase::Move => {
                self.fingers.iter_mut().filter(|(finger, _)| *finger == id).for_each(|finger| finger.1 = at)
            }
            _ => self.fingers.retain(|&(finger, _)| finger != id),
        }
        if let (TouchPhase::Move, Some(before), Some(after)) = (phase, before, self.spread()) {
            self.push(egui::Event::Zoom(after / before));
        }
        match phase {
            TouchPhase::Start if self.fingers.is_empty() => {
                self.pointing = Some(id);
                self.events.extend([egui::Event::PointerMoved(at), button(at, true)]);
            }
            TouchPhase::Start if self.pointing.is_some() => self.let_go(None),
            TouchPhase::Move if is_pointer => self.push(egui::Event::PointerMoved(at)),
            TouchPhase::End if is_pointer => self.let_go(Some(at)),
            TouchPhase::Cancel if is_pointer => self.let_go(None),
            _ => {}
        }
        if phase == TouchPhase::Start {
            self.fingers.push((id, at));
        }
        self.push(touch);
    }

    /// How far apart the first two fingers are.
    fn spread(&self) -> Option<f32> {
        self.fingers.first_chunk().map(|[(_, first), (_, second)]| first.distance(*second).max(1.0))
    }

    fn let_go(&mut self, at: Option<Pos2>) {
        self.pointing = None;
        // Released far from where it went down, it is no click.
        self.events.extend([button(at.unwrap_or(NOWHERE), false), egui::Event::PointerGone]);
    }

    /// egui sees only the end of each pass, so a whole drag within one slow frame would be lost.
    /// Each press, release and key gets a pass of its own; the passes are cheap, as only the last is drawn.
    pub fn take_passes(&mut self, magnification: f32, is_held: bool) -> Vec<RawInput> {
        let mut passes: Vec<RawInput> = Vec::new();
        let only_hovers = !is_held && matches!(self.events[..], [egui::Event::PointerMoved(_)]);
        let mut closed = true;
        for event in self.events.drain(..) {
            let is_step = matches!(
                event,
                egui::Event::PointerButton { .. }
                    | egui::Event::Key { .. }
                    | egui::Event::Touch {
                        phase: TouchPhase::Start | TouchPhase::End | TouchPhase::Cancel,
                        ..
                    }
            );
            if let egui::Event::PointerButton { modifiers, .. } | egui::Event::Key { modifiers, .. } = event {
                self.modifiers = modifiers;
            }
            if std::mem::replace(&mut closed, is_step) || is_step {
                passes.push(RawInput { modifiers: self.modifiers, ..Default::default() });
            }
            let events = &mut passes.last_mut().expect("the first event opens a pass").events;
            match event {
                egui::Event::PointerButton { pos: NOWHERE, .. } => {
                    events.extend([egui::Event::PointerMoved(NOWHERE), event, egui::Event::PointerGone]);
                }
                _ => events.push(event),
            }
        }
        for event in passes.iter_mut().flat_map(|pass| &mut pass.events) {
            if let egui::Event::PointerMoved(pos)
            | egui::Event::PointerButton { pos, .. }
            | egui::Event::Touch { pos, .. } = event
            {
                *pos = *pos / magnification;
            }
        }
        // egui wants two more passes to show what the last step changed. Given them now, it needs no second frame.
        // A drag goes without, as its next frame is coming anyway.
        let more = if passes.is_empty() { 1 } else { 2 * usize::from(closed || only_hovers) };
        passes.extend((0..more).map(|_| RawInput { modifiers: self.modifiers, ..Default::default() }));
        passes
    }
}

impl App {
    /// Whether Tab would go past the last control. If so the focus is given up, for a page to take.
    pub fn tab_leaves(&self, backwards: bool) -> bool {
        self.graphics.as_ref().is_none_or(|graphics| crate::ui::tab_leaves(&graphics.egui, backwards))
    }
}

const NOWHERE: Pos2 = Pos2::new(-1000.0, -1000.0);

fn button(pos: Pos2, pressed: bool) -> egui::Event {
    egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}
