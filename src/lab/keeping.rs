//! The draft follows the scene on screen for as long as that holds the draft's shaders.

use super::drafts::typed;
use super::{Lab, LabError};
use crate::error::Result;
use crate::features::HAS_TOOLS;
use crate::scene::Scene;

const SAFE: &str = "Your edited shader is safe under Shader, then Kept.";

impl Lab {
    /// Stores any change to the settings. Call it when no gesture is under way.
    pub fn keep_work(&mut self) {
        // A scene that is yet to be drawn may be refused. Without the tools, none with a shader is drawn.
        if !HAS_TOOLS || self.stale || self.scene != self.staged || self.drafts.current() == Some(&self.scene)
        {
            return;
        }
        let shaders = typed(&self.scene);
        if self.drafts.current().is_some_and(|draft| typed(draft) == shaders) {
            let was_told = self.drafts.has_unstored_current();
            let outcome = self.drafts.keep(&self.scene);
            if !was_told {
                self.report_unkept(outcome);
            }
            return;
        }
        if self.drafts.current().is_some() {
            self.put_draft_aside();
        }
        if self.drafts.sought.as_ref() != Some(&shaders) && !shaders.is_empty() {
            self.drafts.resume(&self.scene);
        }
        self.drafts.sought = Some(shaders);
    }

    /// The user has edited a shader of the scene that was `before`.
    pub(super) fn keep_edit(&mut self, before: &Scene) {
        if typed(&self.scene) == typed(before) {
            return;
        }
        if self.drafts.current().is_none_or(|draft| typed(draft) != typed(before)) {
            self.put_draft_aside();
            self.drafts.resume(before);
        }
        let was_told = self.drafts.has_unstored_current();
        let outcome = self.drafts.keep(&self.scene);
        self.notice.take_if(|notice| notice.is_error && was_told);
        self.report_unkept(outcome);
    }

    pub(super) fn put_draft_aside(&mut self) {
        match HAS_TOOLS.then(|| self.drafts.put_aside()).flatten() {
            Some(Ok(())) => self.add_to_notice(Ok(SAFE.into())),
            Some(failure) => self.report_unkept(failure),
            None => {}
        }
    }

    pub fn report_unkept(&mut self, outcome: Result<()>) {
        if let Err(cause) = outcome {
            self.report(Err(LabError::NotKept(cause).into()));
        }
    }
}
