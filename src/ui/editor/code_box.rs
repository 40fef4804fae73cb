//! A text box for GLSL, with line numbers, colours and underlined faults.

use crate::ui::control::note_shown;
use crate::ui::editor_box::{runs, Caret, Marks, Place};
use crate::ui::rows::inside;
use crate::ui::theme::*;
use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::TextEditState;
use egui::{
    pos2, vec2, Align, Align2, Color32, Event, Id, Key, Margin, Rect, ScrollArea, Shape, Stroke, StrokeKind,
    TextBuffer, TextEdit, TextFormat, Ui,
};

const GUTTER: i8 = 38;
const LINE_HEIGHT: f32 = 18.0;
const LINE_NUMBER: Color32 = Color32::from_gray(130);

/// Gives whether the text was changed.
pub fn show(ui: &mut Ui, rect: Rect, name: &str, text: &mut dyn TextBuffer, marks: &Marks) -> bool {
    ui.painter().rect_filled(rect, ROUNDING, WELL);
    note_shown(ui, rect, "Code");
    let ui = &mut inside(ui, name, rect.shrink(4.0));
    let id = ui.id().with("code");
    if let Some(caret) = marks.caret {
        put_caret(ui, id, text.as_str(), caret);
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        turn_pages(ui, (rect.height() / LINE_HEIGHT) as usize);
    }
    let edit = |ui: &mut Ui| {
        let (backdrop, mut tints) = (ui.painter().add(Shape::Noop), Vec::new());
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width| {
            ui.fonts(|fonts| fonts.layout_job(colored(text.as_str(), &marks.faults, width)))
        };
        let output = TextEdit::multiline(text)
            .id(id)
            .code_editor()
            .font(code())
            .frame(false)
            .margin(Margin { left: GUTTER, ..Margin::same(6) })
            .min_size(ui.available_size())
            .desired_width(f32::INFINITY)
            .layouter(&mut layouter)
            .show(ui);
        for (number, rows) in (1..).zip(output.galley.rows.split_inclusive(|row| row.ends_with_newline)) {
            let line =
                rows[0].rect().union(rows[rows.len() - 1].rect()).translate(output.galley_pos.to_vec2());
            let line = Rect::from_x_y_ranges(rect.x_range(), line.y_range());
            let is_faulty = marks.faults.iter().any(|fault| fault.line == number);
            if marks.revealed == Some(number) {
                ui.scroll_to_rect(line.translate(vec2(0.0, -LINE_HEIGHT)), Some(Align::TOP));
            }
            if is_faulty {
                tints.push(Shape::rect_filled(line, 0.0, WRONG.gamma_multiply(0.2)));
            }
            if line.intersects(rect) {
                let (at, ink) = (
                    pos2(output.galley_pos.x - 10.0, line.min.y),
                    if is_faulty { WRONG } else { LINE_NUMBER },
                );
                ui.painter().text(at, Align2::RIGHT_TOP, number, code(), ink);
            }
        }
        ui.painter().set(backdrop, tints);
        output.response
    };
    let response = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, edit).inner;
    if response.has_focus() {
        ui.painter().rect_stroke(rect, ROUNDING, Stroke::new(1.0, FOCUS.color), StrokeKind::Inside);
    }
    response.changed()
}

fn put_caret(ui: &Ui, id: Id, text: &str, caret: Caret) {
    let (range, cursor) = (caret.range(text), |at: usize| CCursor::new(text[..at].chars().count()));
    let mut state = TextEditState::load(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(cursor(range.end), cursor(range.start))));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// egui's box knows no Page Up and Page Down, so each becomes a page of arrows.
fn turn_pages(ui: &Ui, rows: usize) {
    let arrows = |mut event: Event| {
        let Event::Key { key: key @ (Key::PageUp | Key::PageDown), .. } = &mut event else {
            return vec![event];
        };
        *key = if *key == Key::PageUp { Key::ArrowUp } else { Key::ArrowDown };
        vec![event; rows]
    };
    ui.input_mut(|input| input.events = input.events.drain(..).flat_map(arrows).collect());
}

fn colored(text: &str, faults: &[Place], width: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    for run in runs(text, faults) {
        let underline = if run.underlined { Stroke::new(1.5, WRONG) } else { Stroke::NONE };
        let format =
            TextFormat { line_height: Some(LINE_HEIGHT), underline, ..TextFormat::simple(code(), run.ink()) };
        job.append(&text[run.range], 0.0, format);
    }
    if job.sections.is_empty() {
        job.append("", 0.0, TextFormat::simple(code(), TEXT));
    }
    job
}
