//! A text box for GLSL, with line numbers and a little colour.

use super::super::theme::*;
use super::super::widgets::control;
use egui::text::LayoutJob;
use egui::{
    pos2, Align2, Color32, Margin, Rect, ScrollArea, Sense, Shape, TextBuffer, TextEdit, TextFormat, Ui,
    UiBuilder,
};

const GUTTER: i8 = 38;
const LINE_HEIGHT: f32 = 18.0;
const KEYWORDS: &str =
    "attribute uniform varying const precision highp mediump lowp void bool int float vec2 vec3 vec4 \
                        mat2 mat3 mat4 sampler2D if else for break return discard in out inout";

/// Gives whether the text was changed.
pub fn show(
    ui: &mut Ui,
    rect: Rect,
    name: &str,
    text: &mut dyn TextBuffer,
    faulty_line: Option<usize>,
    reveal_line: Option<usize>,
) -> bool {
    ui.painter().rect_filled(rect, ROUNDING, WELL);
    control(ui, rect, "Code", Sense::empty());
    let ui = &mut ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect.shrink(4.0)));
    ScrollArea::both()
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            let mark = ui.painter().add(Shape::Noop);
            let mut layouter = |ui: &Ui, text: &str, _| ui.fonts(|fonts| fonts.layout_job(colored(text)));
            let output = TextEdit::multiline(text)
                .code_editor()
                .font(code())
                .frame(false)
                .margin(Margin { left: GUTTER, ..Margin::same(6) })
                .min_size(ui.available_size())
                .desired_width(ui.available_width() - 48.0)
                .layouter(&mut layouter)
                .show(ui);
            for (number, row) in (1..).zip(&output.galley.rows) {
                let row = row.rect.translate(output.galley_pos.to_vec2());
                if reveal_line == Some(number) {
                    ui.scroll_to_rect(
                        row.with_min_x(row.min.x - f32::from(GUTTER)).with_max_x(row.min.x),
                        Some(egui::Align::Center),
                    );
                }
                let faulty = faulty_line == Some(number);
                if faulty {
                    ui.painter().set(
                        mark,
                        Shape::rect_filled(
                            Rect::from_x_y_ranges(rect.x_range(), row.y_range()),
                            0.0,
                            WRONG.gamma_multiply(0.2),
                        ),
                    );
                }
                if row.y_range().intersects(rect.y_range()) {
                    ui.painter().text(
                        pos2(row.min.x - 10.0, row.min.y),
                        Align2::RIGHT_TOP,
                        number,
                        code(),
                        if faulty { WRONG } else { Color32::from_gray(130) },
                    );
                }
            }
            output.response.changed()
        })
        .inner
}

fn colored(text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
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
