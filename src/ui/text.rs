//! Lines and paragraphs.

use super::outline::{self, Role};
use super::rows::row;
use super::theme::{self, *};
use egui::text::LayoutJob;
use egui::{vec2, Align2, Color32, FontFamily, FontId, Galley, Rect, Ui};
use std::sync::Arc;

/// Strong type of this size or more is a heading.
const HEADING: f32 = 15.0;

/// One line, made smaller and then cut short if it does not fit.
pub fn line(ui: &Ui, within: Rect, align: Align2, text: &str, mut font: FontId, color: Color32) {
    let is_heading = font.size >= HEADING && font.family != FontFamily::Proportional;
    outline::add(ui, if is_heading { Role::Heading } else { Role::Text }, within, text);
    let squeeze = within.width() / width(ui, text, font.clone()).max(1.0);
    font.size = (font.size * squeeze.min(1.0)).floor().max(font.size.min(11.0));
    let mut job = LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(within.width() + 2.0);
    let galley = ui.fonts(|fonts| fonts.layout_job(job));
    ui.painter().galley(align.align_size_within_rect(galley.size(), within).min, galley, color);
}

pub fn width(ui: &Ui, text: &str, font: FontId) -> f32 {
    ui.fonts(|fonts| fonts.layout_no_wrap(text.into(), font, TEXT).size().x)
}

pub fn layout(ui: &Ui, text: &str, font: FontId, color: Color32, width: f32) -> Arc<Galley> {
    let line_height = (font.size * 1.42).round();
    let mut job = LayoutJob::simple(text.into(), font, color, width);
    job.sections[0].format.line_height = Some(line_height);
    ui.fonts(|fonts| fonts.layout_job(job))
}

pub fn wrapped(ui: &mut Ui, text: &str, font: FontId, color: Color32) {
    let galley = layout(ui, text, font, color, ui.available_width());
    let place = row(ui, galley.size().y);
    outline::add(ui, Role::Text, place, text);
    ui.painter().galley(place.min, galley, color);
}

/// Messages quote with backticks, as befits a terminal.
pub fn with_quotation_marks(message: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    message.chars().map(|c| if c == '`' { marks.next().unwrap_or(c) } else { c }).collect()
}

/// Messages start in lower case, as a terminal shows them. A file's name or a key keeps its spelling.
pub fn capitalised(message: &str) -> String {
    let is_word =
        message.split(' ').next().is_some_and(|first| first.chars().all(|c| c.is_ascii_alphabetic()));
    match message.split_at_checked(1).filter(|_| is_word) {
        Some((first, rest)) => first.to_ascii_uppercase() + rest,
        None => message.into(),
    }
}

pub fn paragraph(ui: &mut Ui, text: &str) {
    wrapped(ui, text, theme::text(14.0), MUTED);
    ui.add_space(GAP);
}

pub fn heading(ui: &mut Ui, text: &str) {
    let rect = row(ui, 36.0);
    line(ui, rect.shrink2(vec2(0.0, 4.0)), Align2::LEFT_BOTTOM, text, strong(HEADING), TEXT);
}
