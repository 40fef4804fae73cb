//! A text box for GLSL, with line numbers and a little colour.

use crate::ui::control::note_shown;
use crate::ui::editor_box::Lines;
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
const KEYWORDS: &str =
    "attribute uniform varying const precision highp mediump lowp void bool int float vec2 vec3 vec4 \
                        mat2 mat3 mat4 sampler2D if else for break return discard in out inout";

/// Gives whether the text was changed.
pub fn show(ui: &mut Ui, rect: Rect, name: &str, text: &mut dyn TextBuffer, lines: Lines) -> bool {
    ui.painter().rect_filled(rect, ROUNDING, WELL);
    note_shown(ui, rect, "Code");
    let ui = &mut inside(ui, name, rect.shrink(4.0));
    let id = ui.id().with("code");
    if let Some(line) = lines.caret {
        put_caret(ui, id, text.as_str(), line);
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        turn_pages(ui, (rect.height() / LINE_HEIGHT) as usize);
    }
    let edit = |ui: &mut Ui| {
        let mark = ui.painter().add(Shape::Noop);
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width| {
            ui.fonts(|fonts| fonts.layout_job(colored(text.as_str(), width)))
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
            let (line, is_faulty) =
                (Rect::from_x_y_ranges(rect.x_range(), line.y_range()), lines.faulty == Some(number));
            if lines.revealed == Some(number) {
                ui.scroll_to_rect(line.translate(vec2(0.0, -LINE_HEIGHT)), Some(Align::TOP));
            }
            if is_faulty {
                ui.painter().set(mark, Shape::rect_filled(line, 0.0, WRONG.gamma_multiply(0.2)));
            }
            if line.intersects(rect) {
                let (at, ink) = (
                    pos2(output.galley_pos.x - 10.0, line.min.y),
                    if is_faulty { WRONG } else { LINE_NUMBER },
                );
                ui.painter().text(at, Align2::RIGHT_TOP, number, code(), ink);
            }
        }
        output.response
    };
    let response = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, edit).inner;
    if response.has_focus() {
        ui.painter().rect_stroke(rect, ROUNDING, Stroke::new(1.0, FOCUS.color), StrokeKind::Inside);
    }
    response.changed()
}

fn put_caret(ui: &Ui, id: Id, text: &str, line: usize) {
    let after_line: usize = text.split('\n').take(line).map(|line| line.chars().count() + 1).sum();
    let mut state = TextEditState::load(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(after_line - 1))));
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

fn colored(text: &str, width: f32) -> LayoutJob {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            _ if rest.starts_with("//") || first == '#' => rest.find('\n'),
            _ if is_word(first) => rest.find(|c| !is_word(c)),
            _ => Some(first.len_utf8()),
        };
        let (token, later) = rest.split_at(length.unwrap_or(rest.len()));
        let color = match first {
            '#' | '/' if token.len() > 1 => MUTED,
            '0'..='9' => DIFFUSE,
            _ if KEYWORDS.split(' ').any(|keyword| keyword == token) => AMBIENT,
            _ if is_word(first) && later.starts_with('(') => SPECULAR,
            _ => TEXT,
        };
        job.append(
            token,
            0.0,
            TextFormat { line_height: Some(LINE_HEIGHT), ..TextFormat::simple(code(), color) },
        );
        rest = later;
    }
    if job.sections.is_empty() {
        job.append("", 0.0, TextFormat::simple(code(), TEXT));
    }
    job
}
