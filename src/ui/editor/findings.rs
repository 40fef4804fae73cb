//! The review in the editor: what the shader is, and its faults and cautions.

use super::status::Status;
use crate::glsl::Stage;
use crate::judge::review::{Finding, Kind, Level};
use crate::lab::Reviewed;
use crate::ui::editor_box::{Place, Underline};
use crate::ui::theme::*;
use egui::Color32;
use std::rc::Rc;

pub const SHOW: &str = "Show me";
pub const FIX: &str = "Fix";
const BACK: &str = "Back";
const UNDO: &str = "Undo";

#[derive(Default)]
pub struct Findings {
    /// Of the code on show.
    pub reviewed: Option<Rc<Reviewed>>,
    /// The finding that the picture shows.
    pub shown: Option<usize>,
    pub has_been_reviewed: bool,
    pub last_fix: Option<MadeFix>,
}

/// A phone has no Undo beside the editor, so a fix brings its own, for as long as its text stands.
pub struct MadeFix {
    pub stage: Stage,
    pub before: String,
    pub after: String,
    pub new_lines: Vec<String>,
}

fn ink(finding: &Finding) -> Color32 {
    match finding.level {
        Level::Fault => WRONG,
        Level::Caution => DIFFUSE,
    }
}

fn status_of(finding: &Finding) -> Status {
    let level = if finding.level == Level::Fault { "Fault" } else { "Caution" };
    let headline = format!("{level} in the {} shader, line {}", finding.stage.name(), finding.line);
    Status { is_tappable: true, ..Status::new(&headline, &finding.message, ink(finding)) }
}

impl Findings {
    pub fn underlines(&self, stage: Stage) -> Vec<Underline> {
        let Some(Reviewed { review, pair, .. }) = self.reviewed.as_deref() else { return Vec::new() };
        let underline = |finding: &Finding| Underline {
            place: Place::at(&pair.stages[stage as usize].source, finding.span),
            ink: ink(finding),
            tints_line: finding.level == Level::Fault,
        };
        review.findings.iter().filter(|finding| finding.stage == stage).map(underline).collect()
    }

    /// What the editor says, each with the finding that it is about. An exercise's verdict stands for the summary.
    pub fn statuses(&self, verdict: Option<Status>) -> Vec<(Status, Option<usize>)> {
        let mut list = self.of_review(verdict);
        if let Some(MadeFix { new_lines, .. }) = self.last_fix.as_ref().filter(|_| self.shown.is_none()) {
            list.insert(0, (Status::new("Mended", &new_lines.join("\n"), SPECULAR).with_button(UNDO), None));
        }
        list
    }

    fn of_review(&self, verdict: Option<Status>) -> Vec<(Status, Option<usize>)> {
        let Some(Reviewed { review, .. }) = self.reviewed.as_deref() else {
            return vec![(verdict.unwrap_or_else(|| Status::new("It runs", "Reviewing it…", TEXT)), None)];
        };
        if let Some(index) = self.shown {
            return vec![(status_of(&review.findings[index]).with_button(FIX).with_button(BACK), self.shown)];
        }
        let (summary, has_fault) = (review.summary.trim_end_matches('.'), review.faults().next().is_some());
        let mut list = vec![(
            verdict.unwrap_or_else(|| match (has_fault, review.is_sure) {
                (true, _) => Status::new(summary, "", TEXT),
                (false, true) => Status::new(summary, "No fault found.", SPECULAR),
                (false, false) => Status::new(summary, &review.checked, TEXT),
            }),
            None,
        )];
        for (index, finding) in review.findings.iter().enumerate() {
            let mut status = status_of(finding);
            if finding.fix.is_some() {
                // What another device would refuse or round does not show in this one's picture.
                let shows = !matches!(finding.kind, Kind::NotPortable | Kind::Precision);
                status.buttons.extend(shows.then_some(SHOW).into_iter().chain([FIX]));
            }
            list.push((status, Some(index)));
        }
        list
    }
}
