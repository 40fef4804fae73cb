//! The bar below the code: a remark on the shader's values, and the controls that choose among them.

use super::remark::Remark;
use super::state::Editor;
use crate::glsl::Stage;
use crate::lab::inside::{Inside, Painted, View};
use crate::lab::Lab;
use crate::ui::control::note_shown;
use crate::ui::editor_box::Caret;
use crate::ui::icons;
use crate::ui::outline::announce;
use crate::ui::text::{layout, line, with_quotation_marks};
use crate::ui::theme::{self, *};
use crate::ui::widgets::{plate, Look};
use egui::{pos2, vec2, Align2, Rect, Ui};

/// The code keeps at least this height, and else the bar goes.
const LEAST_CODE: f32 = 110.0;
const SPACING: f32 = 4.0;
/// Three lines. A longer remark has a row of its own.
const SHORT_REMARK: f32 = 52.0;

#[derive(Clone, Copy)]
enum Button {
    /// Probes the pixel that the remark is about, and turns to its line.
    Show,
    Step {
        is_forwards: bool,
    },
    Corner(usize),
    /// `None` stops.
    Paint(Option<Painted>),
    Phone,
    Edit,
    Close,
}

impl Button {
    fn label(self) -> String {
        match self {
            Self::Show => "Show".into(),
            Self::Step { is_forwards } => if is_forwards { "Step on" } else { "Step back" }.into(),
            Self::Corner(corner) => format!("Corner {}", corner + 1),
            Self::Paint(_) => "Paint".into(),
            Self::Phone => "As a phone".into(),
            Self::Edit => "Edit".into(),
            Self::Close => "Close the probe".into(),
        }
    }

    fn width(self, is_narrow: bool) -> f32 {
        match self {
            Self::Show => 56.0,
            Self::Paint(_) if !is_narrow => 56.0,
            Self::Phone if !is_narrow => 92.0,
            Self::Paint(_) | Self::Phone => 48.0,
            _ => TOUCH,
        }
    }

    fn show(self, ui: &Ui, rect: Rect, inside: &Inside) -> bool {
        let look = Look::BUTTON.selected(match self {
            Self::Corner(corner) => corner == inside.corner(),
            Self::Paint(painted) => painted.is_none(),
            Self::Phone => inside.view == View::Phone,
            _ => false,
        });
        let response = plate(ui, rect, 0.0, &self.label(), look);
        let write =
            |text: &str| line(ui, rect.shrink(4.0), Align2::CENTER_CENTER, text, theme::text(13.0), look.ink);
        match self {
            Self::Step { is_forwards } => icons::chevron(
                ui.painter(),
                rect.center(),
                vec2(if is_forwards { 3.0 } else { -3.0 }, 0.0),
                look.ink,
            ),
            Self::Close => icons::cross(ui.painter(), rect.center(), look.ink),
            Self::Corner(corner) => write(&(corner + 1).to_string()),
            Self::Phone if rect.width() < self.width(false) => write("Phone"),
            _ => write(&self.label()),
        }
        response.clicked()
    }
}

fn width_of(buttons: &[Button], is_narrow: bool) -> f32 {
    buttons.iter().map(|button| button.width(is_narrow) + SPACING).sum()
}

/// It starts with the focused line's value, and stops once it has that.
fn paint_button(inside: &Inside, stage: Stage) -> Option<Button> {
    let values = inside.focused_line(stage).map_or(&[][..], |line| &line.values);
    let offered =
        values.iter().rev().find_map(|it| Painted::new(inside.shader(stage)?, it.subject, it.span, it.ty));
    match inside.view {
        View::Painted(now) => {
            let line = inside.shader(now.stage).map(|shader| (now.stage, shader.source.line(now.span)));
            Some(Button::Paint(offered.filter(|_| line != inside.focus)))
        }
        _ => offered.map(|painted| Button::Paint(Some(painted))),
    }
}

impl Editor {
    /// Those that go with the remark, and those that are always there.
    fn buttons(&self, ui: &Ui, inside: &Inside, remark: &Remark, stage: Stage) -> [Vec<Button>; 2] {
        let (mut beside, mut tools, has_values) = (Vec::new(), Vec::new(), inside.traced().is_some());
        if remark.subject.is_some_and(|it| it.0 != stage || inside.focus != Some((it.0, it.1))) {
            if has_values { &mut beside } else { &mut tools }.push(Button::Show);
        } else if inside.focused_line(stage).is_some_and(|line| line.repeat.is_some()) {
            beside.extend([false, true].map(|is_forwards| Button::Step { is_forwards }));
        }
        tools.extend((0..3).map(Button::Corner).filter(|_| has_values && stage == Stage::Vertex));
        tools.extend(paint_button(inside, stage));
        tools.extend(inside.has_users_code().then_some(Button::Phone));
        let needs_keyboard = ui.input(|input| input.has_touch_screen()) && !self.reading.is_typing;
        tools.extend(has_values.then_some(if needs_keyboard { Button::Edit } else { Button::Close }));
        [beside, tools]
    }

    /// At the foot of `room`. Gives what is left for the code.
    pub(super) fn show_bar(&mut self, ui: &Ui, lab: &mut Lab, room: Rect) -> Rect {
        let Some((inside, stage)) = lab.inside.as_deref().zip(self.stage) else { return room };
        // A fault needs the room, and what was found belongs to the last good shader.
        if lab.fault.is_some() || lab.consent.waiting().is_some() {
            return room;
        }
        let remark = Remark::new(lab, inside, stage);
        let [beside, tools] = self.buttons(ui, inside, &remark, stage);
        let text = with_quotation_marks(&remark.text);
        let lay_out =
            |taken: f32| layout(ui, &text, theme::text(12.0), remark.ink, (room.width() - taken).max(1.0));
        let shared = lay_out(width_of(&tools, false));
        // With values there are always two rows, so that no button moves as the remark changes.
        let (words, below) = match inside.traced().is_none() && shared.size().y <= SHORT_REMARK {
            true => (shared, 0.0),
            false => (lay_out(width_of(&beside, false)), TOUCH + SPACING),
        };
        let least = if beside.is_empty() && (tools.is_empty() || below > 0.0) { 0.0 } else { TOUCH };
        let first = room.with_max_y(room.max.y - below);
        let first = first.with_min_y(first.max.y - words.size().y.max(least));
        if first.min.y - room.min.y < LEAST_CODE {
            return room;
        }
        note_shown(ui, first, &format!("Inside: {text}"));
        announce(ui, &text);
        ui.painter().galley(
            Align2::LEFT_CENTER.align_size_within_rect(words.size(), first).min,
            words,
            remark.ink,
        );

        let is_narrow = width_of(&tools, false) > room.width() + SPACING;
        let mut pressed = None;
        for (buttons, end) in [(&beside, first.max), (&tools, room.max)] {
            let mut left = end.x + SPACING - width_of(buttons, is_narrow);
            for &button in buttons {
                // The corners keep to the left, whichever of the others there are.
                let own = if let Button::Corner(at) = button {
                    room.min.x + at as f32 * (TOUCH + SPACING)
                } else {
                    left
                };
                let rect =
                    Rect::from_min_size(pos2(own, end.y - TOUCH), vec2(button.width(is_narrow), TOUCH));
                pressed = pressed.or(button.show(ui, rect, inside).then_some(button));
                left += rect.width() + SPACING;
            }
        }
        pressed.into_iter().for_each(|button| self.press(button, lab, &remark, stage));
        room.with_max_y(first.min.y - SPACING)
    }

    fn press(&mut self, button: Button, lab: &mut Lab, remark: &Remark, stage: Stage) {
        if let (Button::Show, Some((.., Some(pixel)))) = (button, remark.subject) {
            lab.probe_at(pixel);
        }
        let Some(inside) = &mut lab.inside else { return };
        match button {
            Button::Show => {
                inside.focus = remark.subject.map(|(stage, line, _)| (stage, line));
                (self.stage, self.revealed) = inside.focus.unzip();
            }
            Button::Step { is_forwards } => inside.step(stage, is_forwards),
            Button::Corner(corner) => inside.choose_corner(corner),
            Button::Paint(painted) => inside.view = painted.map_or(View::Lit, View::Painted),
            Button::Phone => {
                inside.view = if inside.view == View::Phone { View::Lit } else { View::Phone };
                inside.focus = None;
            }
            Button::Edit => {
                let line = inside.focus.filter(|focus| focus.0 == stage).map(|focus| focus.1);
                self.caret = line.map(Caret::at_end_of);
                self.reading.is_typing = true;
            }
            Button::Close => lab.stop_probing(),
        }
    }
}
