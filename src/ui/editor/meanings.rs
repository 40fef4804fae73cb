//! Lets the user choose what one input of their shader means.

use crate::scene::{Setting, Settings};
use crate::shader::inputs::{Input, Meaning, Space};
use crate::shader::Binding;
use crate::ui::icons;
use crate::ui::panels::scrolling;
use crate::ui::rows::{cut_right, row};
use crate::ui::text::{capitalised, layout, line};
use crate::ui::theme::{self, *};
use crate::ui::widgets::{button_at, choice, plate, Look};
use egui::{vec2, Align2, Ui};

const SPACES: [Space; 3] = [Space::Object, Space::World, Space::Eye];

/// A name in the code's type, over a sentence. Gives whether it was pressed.
pub fn entry(ui: &mut Ui, name: &str, sentence: &str) -> bool {
    const NAME_HEIGHT: f32 = 24.0;
    let below = layout(ui, sentence, theme::text(13.0), MUTED, ui.available_width() - 28.0);
    let rect = row(ui, (NAME_HEIGHT + below.size().y + 4.0).max(TOUCH));
    let response = plate(ui, rect.expand2(vec2(GAP, 0.0)), 0.0, &format!("{name}: {sentence}"), Look::QUIET);
    let (above, _) = cut_right(rect.with_max_y(rect.min.y + NAME_HEIGHT - 2.0), 20.0);
    line(ui, above, Align2::LEFT_BOTTOM, name, code(), TEXT);
    ui.painter().galley(rect.min + vec2(0.0, NAME_HEIGHT), below, MUTED);
    icons::chevron(ui.painter(), rect.right_center() - vec2(10.0, 0.0), vec2(3.0, 0.0), MUTED);
    response.clicked()
}

fn option(ui: &mut Ui, sentence: &str, selected: bool) -> bool {
    let look = Look::QUIET.selected(selected);
    let text = layout(ui, sentence, theme::text(14.0), look.ink, ui.available_width());
    let rect = row(ui, (text.size().y + GAP).max(TOUCH));
    let response = plate(ui, rect.expand2(vec2(GAP, 0.0)), 0.0, sentence, look);
    ui.painter().galley(Align2::LEFT_CENTER.align_size_within_rect(text.size(), rect).min, text, look.ink);
    response.clicked()
}

fn space_of(meaning: &mut Meaning) -> Option<&mut Space> {
    match meaning {
        Meaning::Camera(_, space) | Meaning::LampVector(.., space) => Some(space),
        _ => None,
    }
}

/// Leaves out lamps that the scene lacks, and what differs from another only by its space or by a transposition.
/// The like of what was inferred comes first.
fn offered(input: &Input, mut now: Meaning, lamps: usize) -> Vec<Meaning> {
    let space = space_of(&mut now).map_or(Space::World, |space| *space);
    let for_rows = |meaning| matches!(meaning, Meaning::Matrix(matrix) if matrix.for_rows);
    let mut choices = input.choices();
    choices.retain(|&(mut meaning)| {
        let is_near = space_of(&mut meaning).is_none_or(|own| *own == space)
            && meaning.lamp().is_none_or(|lamp| lamp.index < lamps)
            && (!for_rows(meaning) || for_rows(input.meaning));
        meaning.key() != input.meaning.key() && (is_near || meaning == now)
    });
    let family = |meaning: Meaning| match meaning {
        Meaning::Camera(..) | Meaning::LampVector(..) => 0,
        Meaning::LampValue(..) | Meaning::Scene(_) => 1,
        _ => 2,
    };
    choices.sort_by_key(|&meaning| (meaning != Meaning::Free, family(meaning) != family(input.meaning)));
    choices
}

/// Fills `ui`. Gives whether the user has left.
pub fn show(ui: &mut Ui, input: &Input, settings: &mut Settings, lamps: usize) -> bool {
    let (title, back) = cut_right(row(ui, TOUCH), 68.0);
    let kind = input.ty.base.keyword().unwrap_or_default();
    line(ui, title, Align2::LEFT_CENTER, &format!("{kind} {}", input.name), code(), TEXT);
    let has_left = button_at(ui, back, "Back", Look::BUTTON);
    ui.add_space(GAP);
    let set = settings.get(&input.name).and_then(|setting| Binding::set(input, setting).ok());
    let (now, mut chosen) = (set.map_or(input.meaning, |binding| binding.meaning), None);
    scrolling(ui, &input.name, false, &mut |ui| {
        let mut moved = now;
        if let Some(space) = space_of(&mut moved) {
            if let Some(index) =
                choice(ui, "Space", &["Object", "World", "Eye"], SPACES.iter().position(|it| it == space))
            {
                *space = SPACES[index];
                chosen = Some(moved);
            }
        }
        if option(ui, &format!("As inferred: {}", input.meaning.sentence()), now == input.meaning) {
            chosen = Some(input.meaning);
        }
        for meaning in offered(input, now, lamps) {
            if option(ui, &capitalised(&meaning.sentence()), meaning == now) {
                chosen = Some(meaning);
            }
        }
    });
    match chosen {
        Some(meaning) if meaning == input.meaning => drop(settings.remove(&input.name)),
        Some(meaning) => drop(settings.insert(input.name.clone(), Setting::Meaning(meaning.key()))),
        None => {}
    }
    has_left
}
