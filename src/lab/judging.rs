//! Verdicts that need the renderer. The controls ask for one, and find it here once the lab has settled.

use super::Lab;
use crate::error::Result;
use crate::features::with_tools;
use crate::judge::check::Check;
use crate::judge::diagnose::{self, Verdict};
use crate::judge::exercises::Exercise;
use crate::render::Renderer;
use crate::scene::Scene;

#[derive(Default)]
pub struct Judging {
    /// The device check, once it has been started.
    pub check: Option<Check>,
    wants_case: bool,
    to_judge: Option<Scene>,
    verdict: Option<Result<Verdict>>,
}

impl Judging {
    /// On the user's shader in one side of a scene.
    pub fn ask_for_verdict(&mut self, side: Scene) {
        (self.to_judge, self.verdict) = (Some(side), None);
    }

    pub fn take_verdict(&mut self) -> Option<Result<Verdict>> {
        self.verdict.take()
    }

    /// Has the device check run one more case.
    pub fn ask_for_case(&mut self) {
        self.wants_case = true;
    }
}

impl Lab {
    pub(super) fn judge(&mut self, renderer: &mut Renderer) {
        let judging = &mut self.judging;
        if let Some(side) = judging.to_judge.take() {
            judging.verdict = Some(with_tools(|| match Exercise::in_hand(&side) {
                Some(exercise) => exercise.judge(renderer, &side.shader, &mut self.assets),
                None => diagnose::shader(renderer, &side, &mut self.assets),
            }));
        }
        if let (true, Some(check)) = (std::mem::take(&mut judging.wants_case), &mut judging.check) {
            with_tools(|| check.step(renderer));
        }
    }
}
