//! The review of the user's shader, made whenever they pause, and the picture that shows a finding.

use super::background::Background;
use super::pacing::Paced;
use super::Lab;
use super::LabError;
use crate::errand::{self, Errand, Progress};
use crate::error::Result;
use crate::judge::review::{Finding, Level, Review, Reviewer};
use crate::scene::{Scene, Settings, Source};
use crate::shader::Fault;
use crate::shader::Pair;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::sync::Arc;

pub struct Reviewed {
    pub review: Review,
    pub pair: Arc<Pair>,
    has_failed: bool,
}

/// The user's two stages, and the settings of their inputs.
type Code = ([Option<Arc<str>>; 2], Settings);

#[derive(Default)]
pub struct Reviewing {
    /// The scene matters too, for half floats; but not while it moves by itself, or no review would end.
    paced: Paced<(Code, Option<Scene>), Background<Review>, Rc<Reviewed>>,
    latest: Option<(Code, Rc<Reviewed>)>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Request {
    texts: [String; 2],
    scene: Scene,
    stages: [bool; 2],
}

impl Errand for Request {
    type Answer = Review;

    fn run(&self, progress: &Progress) -> Result<Review> {
        let pair = Pair::read(self.texts.each_ref().map(String::as_str)).map_err(Fault::Code)?;
        let mut reviewer = Reviewer::in_scene(Arc::new(pair), self.scene.clone(), self.stages);
        let steps = std::iter::repeat_with(|| reviewer.step()).take_while(|_| !progress.is_cancelled());
        steps.flatten().next().ok_or_else(|| LabError::Stopped.into())
    }
}

impl Reviewed {
    /// The stage that a finding's fix changes, with that fix made.
    pub fn fixed_text(&self, finding: &Finding) -> Option<String> {
        let fix = finding.fix.as_ref()?;
        Some(fix.apply(&self.pair.stages[fix.stage as usize].source.text))
    }

    /// A split view of the user's `side` and the mended one, in a scene where the finding is plain.
    pub fn comparison(&self, finding: &Finding, side: &Scene) -> Option<Scene> {
        let mut texts = self.pair.stages.each_ref().map(|stage| stage.source.text.clone());
        let changed = finding.fix.as_ref()?.stage as usize;
        match finding.level {
            // One fault can hide what mending another does.
            Level::Fault => texts.clone_from(&self.review.mended),
            Level::Caution => texts[changed] = self.fixed_text(finding)?,
        }
        let mut scene = finding.showing(side);
        let mut mended = scene.clone();
        for (source, text) in [&mut mended.shader.vertex, &mut mended.shader.fragment].into_iter().zip(texts)
        {
            if *source != Source::None {
                *source = Source::inline(text);
            }
        }
        scene.set_right_side(&mended);
        Some(scene)
    }
}

impl Lab {
    /// The review of the shader that draws one side, and whether another frame is needed to bring it up to date.
    /// Call it at each frame that shows the review, with that frame's time.
    pub fn review(&mut self, on_right: bool, time: f64) -> (Option<Rc<Reviewed>>, bool) {
        let (side, is_moving) = (self.stage.side(on_right), self.is_moving());
        let Some(pair) = Pair::of_user(side) else { return (None, false) };
        let code = (side.shader.clone(), side.scene.shader.inputs.clone());
        let Reviewing { paced, latest } = &mut self.reviewing;
        let texts = || pair.stages.each_ref().map(|stage| stage.source.text.clone());
        let start = || {
            let request =
                Request { texts: texts(), scene: side.scene.clone(), stages: Reviewer::stages_of(side) };
            Ok(Background::start(
                &*self.host,
                Box::new(move |progress| errand::run_with(request.clone(), progress)),
            ))
        };
        let finish = |work: &mut Background<Review>| {
            let outcome = work.poll()?;
            let has_failed = outcome.is_err();
            let review = outcome.unwrap_or_else(|error| Review::of_failure(&error, texts()));
            Some(Rc::new(Reviewed { review, pair: pair.clone(), has_failed }))
        };
        let fresh =
            paced.advance((code.clone(), (!is_moving).then(|| side.scene.clone())), time, start, finish);
        latest.take_if(|(known, _)| *known != code);
        if let Some(fresh) = fresh {
            *latest = Some((code, fresh.clone()));
        }
        let needs_frame = paced.outcome().is_none() && paced.job().is_none_or(Background::needs_frames);
        (latest.as_ref().map(|(_, reviewed)| reviewed.clone()), needs_frame)
    }

    /// Nobody is looking. One that was under way or has failed starts over next time.
    pub fn stop_reviewing(&mut self) {
        if self.reviewing.paced.outcome().is_none_or(|reviewed| reviewed.has_failed) {
            self.reviewing.paced = Paced::default();
        }
    }
}
