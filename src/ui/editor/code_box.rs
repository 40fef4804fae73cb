//! A text box for GLSL, with line numbers, colours and marks.

use crate::ui::control::note_shown;
use crate::ui::editor_box::{runs, Caret, Marks, FAINT};
use crate::ui::rows::inside;
use crate::ui::text::line;
use crate::ui::theme::{self, *};
use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::TextEditState;
use egui::{
    pos2, vec2, Align, Align2, Event, Id, Key, Margin, Rect, ScrollArea, Shape, Stroke, StrokeKind,
    TextBuffer, TextEdit, TextFormat, Ui,
};

const GUTTER: i8 = 38;
const LINE_HEIGHT: f32 = 18.0;
const NOTE_HEIGHT: f32 = 16.0;

pub struct Shown {
    pub is_changed: bool,
    pub is_tapped: bool,
    /// Its byte, while the box has the keyboard.
    pub caret: Option<usize>,
}

pub fn show(ui: &mut Ui, rect: Rect, name: &str, text: &mut dyn TextBuffer, marks: &Marks) -> Shown {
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
            ui.fonts(|fonts| fonts.layout_job(colored(text.as_str(), marks, width)))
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
            let own =
                rows[0].rect().union(rows[rows.len() - 1].rect()).translate(output.galley_pos.to_vec2());
            let whole = Rect::from_x_y_ranges(rect.x_range(), own.y_range());
            if marks.revealed == Some(number) {
                ui.scroll_to_rect(whole.translate(vec2(0.0, -LINE_HEIGHT)), Some(Align::TOP));
            }
            if whole.intersects(rect) {
                tints.extend(
                    marks.tint(number).map(|ink| Shape::rect_filled(whole, 0.0, ink.gamma_multiply(0.2))),
                );
                let indent =
                    rows[0].glyphs.iter().find(|glyph| !glyph.chr.is_whitespace()).map_or(0.0, |it| it.pos.x);
                show_margins(ui, whole.with_min_x(output.galley_pos.x), indent, number, marks);
            }
        }
        ui.painter().set(backdrop, tints);
        (output.response, output.cursor_range.map(|range| range.primary.index))
    };
    let (response, caret) =
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, edit).inner;
    if response.has_focus() {
        ui.painter().rect_stroke(rect, ROUNDING, Stroke::new(1.0, FOCUS.color), StrokeKind::Inside);
    }
    let caret = caret.map(|characters| text.byte_index_from_char_index(characters));
    Shown { is_changed: response.changed(), is_tapped: response.clicked(), caret }
}

/// The line's number at its left, and its note below it.
fn show_margins(ui: &Ui, rect: Rect, indent: f32, number: usize, marks: &Marks) {
    let ink = marks.tint(number).unwrap_or(FAINT);
    ui.painter().text(pos2(rect.min.x - 10.0, rect.min.y), Align2::RIGHT_TOP, number, code(), ink);
    if let Some(note) = marks.note(number) {
        let corner = pos2(rect.min.x + indent.min(rect.width() / 12.0), rect.max.y - NOTE_HEIGHT - 2.0);
        let place = Rect::from_min_max(corner, rect.max - vec2(GAP, 0.0));
        line(ui, place, Align2::LEFT_TOP, &note.text, theme::text(12.0), note.ink);
        note_shown(ui, place, &format!("Line {number}: {}", note.text));
    }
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

fn colored(text: &str, marks: &Marks, width: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    let mut number = 1;
    for run in runs(text, marks) {
        let underline = run.underline.map_or(Stroke::NONE, |ink| Stroke::new(1.5, ink));
        let simple = TextFormat::simple(code(), run.ink);
        let format = TextFormat { line_height: Some(LINE_HEIGHT), underline, valign: Align::TOP, ..simple };
        let mut end = run.range.start;
        for part in text[run.range].split_inclusive('\n') {
            end += part.len();
            // A row is as high as its highest character, so the line's last one makes the room for a note.
            let body = part.trim_end_matches('\n');
            let ends_line = part.ends_with('\n') || matches!(text.as_bytes().get(end), None | Some(b'\n'));
            let last = body.char_indices().last().filter(|_| ends_line && marks.note(number).is_some());
            let (usual, higher) = part.split_at(last.map_or(part.len(), |(at, _)| at));
            job.append(usual, 0.0, format.clone());
            if !higher.is_empty() {
                let line_height = Some(LINE_HEIGHT + NOTE_HEIGHT);
                job.append(
                    higher,
                    0.0,
                    TextFormat { line_height, underline: Stroke::NONE, ..format.clone() },
                );
            }
            number += usize::from(part.ends_with('\n'));
        }
    }
    if job.sections.is_empty() {
        job.append("", 0.0, TextFormat::simple(code(), TEXT));
    }
    job
}
