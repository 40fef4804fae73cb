//! Formulas. In their markup `<a>`, `<d>` and `<s>` take a term's colour until `</>`, `^{…}` is a power,
//! and `^{n}` is the shininess. A line break is used only if the formula does not fit on one line.

use super::control::note_shown;
use super::outline::reword;
use super::rows::row;
use super::theme::{self, *};
use crate::scene::{Highlight, Scene, Term, Word};
use egui::text::LayoutJob;
use egui::{vec2, Align, Galley, TextFormat, Ui};
use std::sync::Arc;

/// What the highlight raises to a power.
pub fn cosine(scene: &Scene) -> &'static str {
    match scene.highlight {
        Highlight::Blinn | Highlight::Ggx => "N·H",
        Highlight::Phong => "R·V",
    }
}

pub fn specular(scene: &Scene) -> String {
    match scene.highlight {
        Highlight::Ggx => "s πD F G / (4 N·V)".into(),
        _ => format!("s ({})^{{n}}", cosine(scene)),
    }
}

/// The scene's own sum of terms.
pub fn of_scene(scene: &Scene) -> String {
    let term = |term: &Term| match term {
        Term::Ambient => "<a>a</>".into(),
        Term::Diffuse => "<d>d (N·L)</>".into(),
        Term::Specular => format!("<s>{}</>", specular(scene)),
    };
    let terms = Vec::from_iter(Term::ALL.iter().filter(|term| scene.terms.contains(term)).map(term));
    let sum = if terms.is_empty() { "0".into() } else { terms.join(" + ") };
    // Alone, a term has room for its clamp.
    format!("light = {}", if terms.len() == 1 { sum.replace("(N·L)", "max(N·L, 0)") } else { sum })
}

pub fn layout(ui: &Ui, markup: &str, shininess: f32, size: f32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    let (mut color, mut raised) = (TEXT, false);
    let markup = markup.replace("^{n}", &format!("^{{{shininess}}}"));
    let mut rest = markup.as_str();
    while !rest.is_empty() {
        let marks = [
            ("<a>", AMBIENT),
            ("<d>", DIFFUSE),
            ("<s>", SPECULAR),
            ("</>", TEXT),
            ("^{", color),
            ("}", color),
        ];
        let next = marks
            .into_iter()
            .filter_map(|(mark, ink)| Some((rest.find(mark)?, mark, ink)))
            .min_by_key(|found| found.0);
        let (end, mark, ink) = next.unwrap_or((rest.len(), "", color));
        let (size, valign) = if raised { ((size * 0.72).round(), Align::TOP) } else { (size, Align::BOTTOM) };
        let line_height = (!raised).then_some((size * 1.3).round());
        job.append(
            &rest[..end],
            0.0,
            TextFormat { font_id: theme::text(size), color, valign, line_height, ..Default::default() },
        );
        (color, raised, rest) = (ink, mark == "^{", &rest[end + mark.len()..]);
    }
    ui.fonts(|fonts| fonts.layout_job(job))
}

/// Its text, with a caret before each power.
pub fn spoken(Galley { job, .. }: &Galley) -> String {
    let mut text = String::new();
    for section in &job.sections {
        text += if section.format.valign == Align::TOP { "^" } else { "" };
        text += &job.text[section.byte_range.clone()];
    }
    text
}

/// On one line if a smaller size allows it, and else broken where the markup has a line break.
pub fn show(ui: &mut Ui, markup: &str, shininess: f32) {
    let width = ui.available_width() - 20.0;
    let joined = markup.replace('\n', " ");
    let mut sizes = [16.0, 14.0, 13.0].into_iter().map(|size| layout(ui, &joined, shininess, size, width));
    let lines = match sizes.find(|galley| galley.rows.len() == 1) {
        Some(galley) => vec![galley],
        None => markup.lines().map(|line| layout(ui, line, shininess, 14.0, width)).collect(),
    };
    let height: f32 = lines.iter().map(|galley| galley.size().y).sum();
    let rect = row(ui, height + 23.0);
    ui.painter().rect_filled(rect, ROUNDING, WELL);
    note_shown(ui, rect, &format!("Formula: {}", lines.iter().map(|line| line.text()).collect::<String>()));
    reword(ui, &format!("Formula: {}", lines.iter().map(|line| spoken(line)).collect::<String>()), "");
    let mut top = rect.center_top() + vec2(0.0, 11.0);
    for galley in lines {
        let size = galley.size();
        ui.painter().galley(top - vec2(size.x / 2.0, 0.0), galley, TEXT);
        top.y += size.y;
    }
    ui.add_space(GAP);
}
