//! The second half of a double tap is meant for the control that the first half hit. If another control has
//! come under the finger meanwhile, as Restore does after Exercise, it is dropped.

use crate::ui;
use egui::{Context, Event, Pos2, RawInput};

/// Seconds, from the frame after the first tap: the frame that obeyed it may have been slow.
const PAUSE: f64 = 0.35;
/// Points.
const REACH: f32 = 24.0;

#[derive(Default)]
pub struct DoubleTaps {
    /// Where the last press was, and on which control.
    press: Option<(Pos2, Option<String>)>,
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Idle,
    JustTapped,
    Tapped(f64),
    Dropping,
}

impl DoubleTaps {
    pub fn start_frame(&mut self, time: f64) {
        if self.state == State::JustTapped {
            self.state = State::Tapped(time);
        }
    }

    pub fn needs_frame(&self) -> bool {
        self.state == State::JustTapped
    }

    /// `egui` has the controls of the pass before `raw`.
    pub fn filter(&mut self, raw: &mut RawInput, egui: &Context, time: f64) {
        raw.events.retain(|event| match *event {
            Event::PointerButton { pos, pressed: true, .. } => self.admits_press(pos, egui, time),
            Event::PointerButton { pos, .. } => {
                let was_dropped = self.state == State::Dropping;
                self.state = if self.is_near(pos) && !was_dropped { State::JustTapped } else { State::Idle };
                !was_dropped
            }
            _ => true,
        });
    }

    fn admits_press(&mut self, at: Pos2, egui: &Context, time: f64) -> bool {
        let shown = ui::shown(egui);
        let control_at = |at: Pos2| {
            let at = at * shown.magnification;
            shown.controls.iter().rfind(|(_, rect)| rect.contains(at)).map(|(label, _)| label.clone())
        };
        let is_soon = matches!(self.state, State::Tapped(then) if time - then < PAUSE) || self.needs_frame();
        let is_replaced = self.press.as_ref().is_some_and(|(first, hit)| control_at(*first) != *hit);
        if is_soon && is_replaced && self.is_near(at) {
            self.state = State::Dropping;
            return false;
        }
        (self.press, self.state) = (Some((at, control_at(at))), State::Idle);
        true
    }

    fn is_near(&self, at: Pos2) -> bool {
        self.press.as_ref().is_some_and(|(first, _)| first.distance(at) < REACH)
    }
}
