//! A task and its answer. Each picture of the answer is drawn once, for all who are graded.

use super::comparison::Zone;
use super::forms::{zones, Form};
use super::samples::{self, Picture, SIDE};
use super::spoilt::Spoilt;
use super::submission::Submission;
use super::trials::{up_to, Change, Part};
use crate::assets::Assets;
use crate::error::{Kind, Result};
use crate::reference;
use crate::scene::{lessons, Exercise, Guide, Pattern, Scene, Shader, Source, Term};
use crate::stage::{Cut, Lens, Side, Stage};
use glam::UVec2;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const FEWEST_PIXELS: usize = 30;

#[derive(Debug, thiserror::Error)]
pub enum TaskError {
    #[error("too little of the object is in sight to judge its lighting")]
    OutOfSight,
    #[error("they are damaged; ask for the exercise again")]
    DamagedSamples,
    #[error("the exercise was set with another model or other maps; open it again together with its files")]
    OtherFiles,
    #[error("the exercise as it was handed out does not hold the answer; mark with the lecturer's own copy")]
    NoAnswer,
}

impl Kind for TaskError {}

/// One of the scenes made from the task, with the parts after this one switched off.
pub(super) type Trial = (Change, Option<Part>);

enum Answer {
    BuiltIn,
    Shader {
        shader: Submission,
        separates: bool,
    },
    /// The pictures of `sampled`, and then the fingerprint.
    Samples(Vec<Picture>),
}

pub struct Task {
    /// With no shader, but with the settings of its inputs.
    scene: Scene,
    answer: Answer,
    /// The shader that came with the task: the answer, or what a lecturer's exercise starts with.
    pub starter: Shader,
    /// The student was given the uniforms, so no constant may stand for one.
    pub(super) is_exercise: bool,
    assets: Mutex<Assets>,
    sides: Mutex<BTreeMap<Trial, Arc<Side>>>,
    pictures: Mutex<BTreeMap<(Trial, Form), Picture>>,
}

/// Every part of the task's own scene, and the whole of each other.
fn sampled() -> Vec<Trial> {
    let parts = [None].into_iter().chain(Part::ALL.map(Some)).map(|last| (Change::None, last));
    parts.chain(Change::ALL[1..].iter().map(|&change| (change, Some(Part::Maps)))).collect()
}

/// Its picture tells whether the student has the lecturer's files.
const FINGERPRINT: (Trial, Form) = ((Change::None, Some(Part::Maps)), Form::Normal { is_late: false });

/// No lock is held while drawing, since a thread that waits for others takes up their work.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Task {
    /// The exercise that the scene is in, or else the scene itself with its shader as the answer.
    /// `assets` holds the scene's files.
    pub fn of(scene: &Scene, assets: &mut Assets) -> Result<Self> {
        let set = match scene.guide.exercise {
            Exercise::None => scene.left_side(),
            Exercise::Lesson => lessons::find(&scene.lesson)?.scene()?,
            Exercise::Own => scene.handed_out()?.left_side(),
        };
        let shader = Shader { inputs: set.shader.inputs.clone(), ..Shader::default() };
        let mut task = Self {
            scene: Scene { mistakes: Vec::new(), shader, guide: Guide::default(), ..set.clone() },
            answer: Answer::BuiltIn,
            starter: set.shader.clone(),
            is_exercise: scene.guide.exercise != Exercise::None,
            assets: Mutex::new(assets.clone()),
            sides: Mutex::default(),
            pictures: Mutex::default(),
        };
        if scene.guide.exercise == Exercise::Own {
            let pictures = samples::decode(&scene.guide.samples, sampled().len() + 1);
            let pictures = pictures.ok_or_else(|| TaskError::DamagedSamples.within("guide.samples"))?;
            let own = task.picture(FINGERPRINT.0, FINGERPRINT.1)?;
            let pairs = own.iter().zip(&*pictures[pictures.len() - 1]);
            if pairs.filter(|(own, theirs)| (*own - *theirs).abs().max_element() > 2).count() > 4 {
                return Err(TaskError::OtherFiles.into());
            }
            task.answer = Answer::Samples(pictures);
        } else if set.has_custom_shader() {
            let (shader, inputs) =
                Submission::of(&set.shader, assets)?.prepared(&*task.whole()?, &set.shader.inputs)?;
            task.answer = Answer::Shader { shader, separates: inputs.separates(&set.terms) };
        }
        let whole = (Change::None, Some(Part::Maps));
        task.picture(whole, Form::USUAL)?;
        let zones =
            zones(&task.picture(whole, Form::Reach)?, &task.picture(whole, Form::Gloss { is_cut: true })?);
        if zones.iter().filter(|&&zone| zone != Zone::Background).count() < FEWEST_PIXELS {
            return Err(TaskError::OutOfSight.into());
        }
        Ok(task)
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.answer, Answer::BuiltIn)
    }

    pub fn assets(&self) -> Assets {
        locked(&self.assets).clone()
    }

    /// What stands in for the answer in `guide.samples`.
    pub fn samples(&self) -> Result<String> {
        let wanted = sampled().into_iter().map(|trial| (trial, Form::USUAL)).chain([FINGERPRINT]);
        Ok(samples::encode(
            &wanted.map(|(trial, form)| self.picture(trial, form)).collect::<Result<Vec<_>>>()?,
        ))
    }

    /// The task's own scene, ready for a submission to draw.
    pub fn side(&self) -> Result<Side> {
        self.stage(&self.scene)
    }

    /// For the eye: one of the scenes, drawn by a submission. With no change, it is the task's scene as it was set.
    pub fn drawing_in(&self, change: Change, submission: &Submission) -> Result<Side> {
        let mut side = submission.drawing(&self.shown(change)?);
        side.scene.shader.inputs.extend(self.scene.shader.inputs.clone());
        Ok(side)
    }

    /// The same, drawn by the answer.
    pub fn answer_in(&self, change: Change) -> Result<Side> {
        match &self.answer {
            Answer::BuiltIn => self.shown(change),
            Answer::Shader { shader, .. } => {
                self.drawing_in(change, &Submission { shader: self.starter.clone(), ..shader.clone() })
            }
            Answer::Samples(_) => Err(TaskError::NoAnswer.into()),
        }
    }

    fn shown(&self, change: Change) -> Result<Side> {
        match change {
            Change::None => self.side(),
            _ => self.side_of((change, Some(Part::Maps))).map(Arc::unwrap_or_clone),
        }
    }

    pub(super) fn whole(&self) -> Result<Arc<Side>> {
        self.side_of((Change::None, Some(Part::Maps)))
    }

    /// The forms of the answer that count as right.
    pub(super) fn forms(&self) -> Vec<Form> {
        let checkers =
            [false, true].into_iter().filter(|&it| !it || self.scene.material.pattern == Pattern::Checker);
        let all =
            checkers.flat_map(|checker| [Cut::Fade, Cut::Cosine].map(|cut| Form::Answer { cut, checker }));
        all.take(if self.is_built_in() { usize::MAX } else { 1 }).collect()
    }

    /// Whether the answer can be had with its later parts off.
    pub(super) fn has_parts(&self, change: Change) -> bool {
        change == Change::None || !matches!(self.answer, Answer::Samples(_))
    }

    /// Whether switching off a term of the scene switches off that term of the answer, and no other.
    pub(super) fn separates(&self) -> bool {
        match &self.answer {
            Answer::BuiltIn => true,
            Answer::Shader { separates, .. } => *separates,
            // With no lamp it is black, and each term that it has adds to that.
            Answer::Samples(pictures) => {
                let adds = |&term: &Term| pictures[term as usize] != pictures[term as usize + 1];
                pictures[0].iter().all(|levels| levels.max_element() == 0)
                    && self.scene.terms.iter().all(adds)
            }
        }
    }

    pub(super) fn known(&self, trial: Trial, form: Form) -> Option<Picture> {
        match (&self.answer, form) {
            (Answer::Samples(pictures), Form::Answer { .. }) => {
                sampled().iter().position(|known| *known == trial).map(|index| pictures[index].clone())
            }
            _ => locked(&self.pictures).get(&(trial, form)).cloned(),
        }
    }

    pub(super) fn picture(&self, trial: Trial, form: Form) -> Result<Picture> {
        if let Some(known) = self.known(trial, form) {
            return Ok(known);
        }
        let side = match (&self.answer, form) {
            (Answer::Shader { shader, .. }, Form::Answer { .. }) => shader.drawing(&*self.side_of(trial)?),
            _ => self.built_in(up_to(trial.1, &trial.0.of(&self.scene)), form)?,
        };
        let picture = draw(side)?;
        locked(&self.pictures).insert((trial, form), picture.clone());
        Ok(picture)
    }

    pub(super) fn drawn_by(&self, submission: &Submission, trial: Trial) -> Result<Picture> {
        draw(submission.drawing(&*self.side_of(trial)?))
    }

    /// `picture` is what `drawn_by` gives.
    pub(super) fn spoilt_by(
        &self,
        submission: &Submission,
        trial: Trial,
        picture: &Picture,
    ) -> Result<Option<Spoilt>> {
        Spoilt::of(&submission.drawing(&*self.side_of(trial)?), picture)
    }

    pub(super) fn built_in(&self, scene: Scene, form: Form) -> Result<Side> {
        let mut side = self.stage(&form.of_scene(scene, self.is_built_in()))?;
        form.adjust(&mut side);
        Ok(side)
    }

    fn side_of(&self, trial: Trial) -> Result<Arc<Side>> {
        let known = locked(&self.sides).get(&trial).cloned();
        let make = || self.stage(&up_to(trial.1, &trial.0.of(&self.scene))).map(Arc::new);
        let side = known.map_or_else(make, Ok)?;
        locked(&self.sides).insert(trial, side.clone());
        Ok(side)
    }

    /// With the tangents that a model gets for a shader of the user's, but with no such shader.
    fn stage(&self, scene: &Scene) -> Result<Side> {
        let shader = Shader { vertex: Source::inline(String::new()), ..Shader::default() };
        let mut assets = self.assets();
        let side = Stage::new(&Scene { shader, ..scene.clone() }, &mut assets, None)?.left;
        *locked(&self.assets) = assets;
        Ok(Submission { texts: [None, None], shader: Shader::default() }.drawing(&side))
    }
}

fn draw(left: Side) -> Result<Picture> {
    let picture = reference::picture(&Stage { left, right: None }, &Lens::whole(UVec2::splat(SIDE)), 1)?;
    Ok(samples::levels(&picture))
}
