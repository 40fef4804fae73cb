//! Keeps the review in step with the editor, and carries out Show me and Fix.

use super::findings::{MadeFix, FIX, SHOW};
use super::state::Editor;
use super::status::Pressed;
use crate::judge::review::Finding;
use crate::lab::inside::View;
use crate::lab::{Lab, Reviewed};
use crate::ui::editor_box::Caret;
use egui::Ui;
use std::rc::Rc;

impl Editor {
    /// Brings the review up to date. Only a shader of the user's that runs has one.
    pub(super) fn follow_review(&mut self, ui: &Ui, lab: &mut Lab) {
        self.findings.last_fix.take_if(|fix| fix.after != self.texts[fix.stage as usize]);
        self.findings.shown.take_if(|_| !lab.is_showing());
        if lab.is_showing() {
            return;
        }
        if lab.fault.is_some() {
            self.findings.reviewed = None;
            return lab.stop_reviewing();
        }
        let (reviewed, is_working) = lab.review(self.on_right, ui.input(|input| input.time));
        if is_working {
            ui.ctx().request_repaint();
        }
        // The stage follows the typing a pass later.
        let is_on_show = |reviewed: &Rc<Reviewed>| {
            self.typed.is_none_or(|stage| {
                reviewed.pair.stages[stage as usize].source.text == self.texts[stage as usize]
            })
        };
        self.findings.reviewed = reviewed.filter(is_on_show);
        let Some(reviewed) = &self.findings.reviewed else { return };
        let is_first = !std::mem::replace(&mut self.findings.has_been_reviewed, true);
        let is_untouched = self.typed.is_none() && self.caret_at.is_none();
        if let Some(fault) = reviewed.review.faults().next().filter(|_| is_first && is_untouched) {
            (self.stage, self.revealed) = (Some(fault.stage), Some(fault.line));
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn obey_finding(&mut self, lab: &mut Lab, index: Option<usize>, pressed: Pressed) {
        let Some((reviewed, index)) = self.findings.reviewed.clone().zip(index) else {
            if let Some(MadeFix { stage, before, .. }) = self.findings.last_fix.take() {
                self.edit(lab, self.side(lab).shader, stage, before);
            }
            return;
        };
        let finding = &reviewed.review.findings[index];
        (self.stage, self.revealed) = (Some(finding.stage), Some(finding.line));
        match pressed {
            Pressed::Text => self.caret = Some(Caret::At(finding.line, finding.column)),
            Pressed::Button(SHOW) => {
                if let Some(scene) = reviewed.comparison(finding, &self.side(lab)) {
                    lab.show(scene);
                    lab.inside.iter_mut().for_each(|inside| inside.view = View::Lit);
                    self.findings.shown = Some(index);
                }
            }
            Pressed::Button(FIX) => self.fix(lab, &reviewed, finding),
            Pressed::Button(_) => drop(lab.stop_showing()),
        }
    }

    fn fix(&mut self, lab: &mut Lab, reviewed: &Reviewed, finding: &Finding) {
        let Some((fix, text)) = finding.fix.as_ref().zip(reviewed.fixed_text(finding)) else { return };
        let source = &reviewed.pair.stages[fix.stage as usize].source;
        let line = fix.edits.last().map_or(finding.line, |edit| source.line(edit.span));
        self.edit(lab, self.side(lab).shader, fix.stage, text.clone());
        let (before, new_lines) = (source.text.clone(), fix.new_lines(&source.text));
        self.findings.last_fix = Some(MadeFix { stage: fix.stage, before, after: text, new_lines });
        (self.findings.reviewed, self.findings.shown) = (None, None);
        (self.stage, self.revealed) = (Some(fix.stage), Some(line));
    }
}
