//! What the bar below the code says of the shader's values.

use crate::glsl::Stage;
use crate::lab::inside::{numbers, Inside, Line, View};
use crate::lab::Lab;
use crate::reference::custom::{Finding, Floats, Parting};
use crate::scene::excerpt;
use crate::ui::text::capitalised;
use crate::ui::theme::*;
use egui::Color32;
use glam::Vec2;

/// Characters of a line's values.
const LONGEST: usize = 160;

pub struct Remark {
    pub text: String,
    pub ink: Color32,
    /// The line and the pixel that it is about.
    pub subject: Option<(Stage, usize, Option<Vec2>)>,
}

impl Remark {
    fn plain(text: &str) -> Self {
        Self { text: text.into(), ink: MUTED, subject: None }
    }

    /// `stage` is the one on show.
    pub fn new(lab: &Lab, inside: &Inside, stage: Stage) -> Self {
        if let Some(failure) = &inside.failure {
            return Self { ink: DIFFUSE, ..Self::plain(&capitalised(&failure.sentence())) };
        }
        let news = match (&inside.view, inside.findings.iter().find(|finding| finding.shows)) {
            (View::Phone, _) => Some(of_phone(inside, stage)),
            (View::Lit, Some(finding)) => Some(of_finding(finding, inside, stage)),
            _ => None,
        };
        let is_focused = |news: &Self| news.subject.map(|(stage, line, _)| (stage, line)) == inside.focus;
        match (news, inside.focused_line(stage).and_then(of_line)) {
            (Some(news), line) if line.is_none() || is_focused(&news) => news,
            (_, Some(line)) => line,
            _ => Self::plain(&hint(lab, inside, stage)),
        }
    }
}

fn hint(lab: &Lab, inside: &Inside, stage: Stage) -> String {
    let Some(traced) = inside.traced() else { return "Tap the object to see the value on each line.".into() };
    let is_on_other_side = (traced.pixel.x >= lab.stage.divider(&lab.lens)) != inside.is_on_right();
    let repeats = inside.listings[stage as usize].lines.iter().any(|line| line.repeat.is_some());
    match () {
        _ if traced.is_cut_short() => {
            "The shader runs too long to record, so its last values are missing.".into()
        }
        _ if is_on_other_side && !lab.stage.shows_difference() => {
            let side = if inside.is_on_right() { "right" } else { "left" };
            format!("These are the {side} side's values, at a point where the other side shows.")
        }
        _ if stage == Stage::Vertex => {
            format!(
                "At corner {} of the triangle. Tap a line to see all three, or a variable to paint with it.",
                inside.corner() + 1
            )
        }
        _ if repeats => {
            "Tap a variable to paint the object with it, or a line that repeats to step through it.".into()
        }
        _ => "Tap a variable to paint the object with it.".into(),
    }
}

fn of_line(line: &Line) -> Option<Remark> {
    let mut text = format!("Line {}", line.number);
    if let Some(repeat) = &line.repeat {
        text += &format!(", {}", repeat.phrase());
        text.extend(repeat.called_from.map(|line| format!(", from line {line}")));
    }
    let values = line.values.iter().map(|value| {
        let name = value.name.as_ref().map_or(String::new(), |name| format!("{name} = "));
        let Some(corners) = value.corners.as_ref().filter(|all| all[0] != all[1] || all[1] != all[2]) else {
            return name + &value.describe();
        };
        let [a, b, c] =
            corners.each_ref().map(|it| it.as_ref().map_or("not run".into(), |it| value.written(it)));
        format!("{name}{a}, {b} and {c} at the corners")
    });
    let values = Vec::from_iter(values).join("; ");
    match values.char_indices().nth(LONGEST) {
        Some((end, _)) => text += &format!(": {}…", &values[..end]),
        None if values.is_empty() => text += line.repeat.as_ref().map(|_| ": no value")?,
        None => text += &format!(": {values}"),
    }
    Some(Remark { text, ink: TEXT, subject: None })
}

fn place(stage: Stage, line: usize, on_show: Stage) -> String {
    if stage == on_show {
        format!("line {line}")
    } else {
        format!("{} line {line}", stage.name())
    }
}

fn of_finding(finding: &Finding, inside: &Inside, on_show: Stage) -> Remark {
    let &Finding { stage, line, pixel, cause, .. } = finding;
    let others = match inside.findings.iter().filter(|other| other.shows).count() - 1 {
        0 => String::new(),
        count => format!(" ({count} more)"),
    };
    let result = if pixel.is_some() { "The striped pixels are" } else { "Where the vertices go is" };
    let (place, code) = (capitalised(&place(stage, line, on_show)), excerpt(&finding.code));
    let text = format!("{place}: `{code}` {}{others}. {result} undefined.", cause.describe());
    Remark { text, ink: WRONG, subject: Some((stage, line, pixel)) }
}

fn of_phone(inside: &Inside, on_show: Stage) -> Remark {
    let phone = if inside.floats() == Floats::NoHighp { "a phone with no highp" } else { "a phone" };
    let Some(shot) = inside.shot() else { return Remark::plain("Drawing it in half floats…") };
    let Some(Parting { stage, line, code, full, half, pixel, .. }) = &shot.parting else {
        return Remark::plain(&match shot.differs {
            true => format!("On {phone} it looks different, but no one line of yours accounts for that."),
            false => format!("On {phone} this view looks the same."),
        });
    };
    let (place, code, full, half) =
        (place(*stage, *line, on_show), excerpt(code), numbers(full), numbers(half));
    let text = format!("The two part at {place}: `{code}` is {full}, but {half} on {phone}.");
    Remark { text, ink: DIFFUSE, subject: Some((*stage, *line, Some(*pixel))) }
}
