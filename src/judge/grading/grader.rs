//! Grading one shader. It can stop after any picture, so that no frame need wait for the whole of it.

use super::comparison::{blame_by_zones, differ, flaw, outline_differs, pixels_off, Pixel};
use super::forms::{zones, Form, Rival};
use super::grade::{Flaw, Grade, Outcome};
use super::samples::Picture;
use super::spoilt::Spoilt;
use super::submission::{Inputs, Submission};
use super::task::{Task, Trial};
use super::trials::{Change, Part};
use crate::error::{Error, Result};
use crate::scene::{Shading, Term, Word};
use glam::{IVec3, Vec3Swizzles};
use std::collections::BTreeMap;
use std::sync::Arc;

const PICTURES_A_STEP: usize = 2;
const WHOLE: Option<Part> = Some(Part::Maps);

pub struct Grader {
    task: Arc<Task>,
    submission: Submission,
    inputs: Inputs,
    drawn: BTreeMap<Trial, Picture>,
    /// For each scene that is being blamed. Those pixels are left out from then on.
    spoilt: BTreeMap<Change, Option<Spoilt>>,
    /// The form of the answer that it comes nearest to, and the changes in which it differs from that.
    nearest: Option<(Form, Vec<Change>)>,
    /// For each of those changes so far, what it says of the parts.
    blamed: Vec<Vec<(Part, Outcome)>>,
    /// How many more pictures this step may draw.
    allowance: usize,
}

enum Stop {
    /// The next step goes over the same ground, and finds the pictures drawn.
    Paused,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

type Attempt<T> = std::result::Result<T, Stop>;

impl Grader {
    /// Fails if the shader does not compile.
    pub fn new(task: Arc<Task>, submission: Submission) -> Result<Self> {
        let (submission, inputs) = submission.prepared(&*task.whole()?, &task.scene().shader.inputs)?;
        Ok(Self {
            task,
            submission,
            inputs,
            drawn: BTreeMap::new(),
            spoilt: BTreeMap::new(),
            nearest: None,
            blamed: Vec::new(),
            allowance: 0,
        })
    }

    /// The grade, once it is known.
    pub fn step(&mut self) -> Result<Option<Grade>> {
        self.draw_up_to(PICTURES_A_STEP)
    }

    pub fn finish(mut self) -> Result<Grade> {
        Ok(self.draw_up_to(usize::MAX)?.expect("nothing pauses it"))
    }

    fn draw_up_to(&mut self, pictures: usize) -> Result<Option<Grade>> {
        self.allowance = pictures;
        match self.grade() {
            Ok(grade) => Ok(Some(grade)),
            Err(Stop::Paused) => Ok(None),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn grade(&mut self) -> Attempt<Grade> {
        let task = self.task.clone();
        let (form, failed) = match self.nearest.clone() {
            Some(known) => known,
            None => self.nearest_form()?,
        };
        self.nearest = Some((form, failed.clone()));
        while let Some(&change) = failed.get(self.blamed.len()) {
            let outcomes = self.blame(change, form)?;
            self.blamed.push(outcomes);
        }
        let outcome = |part: Part| {
            let mut said =
                self.blamed.iter().flatten().filter(|(known, _)| *known == part).map(|(_, it)| *it);
            said.next().or(part.is_asked_by(task.scene()).then_some(Outcome::Right)).map(|it| (part, it))
        };
        let parts = Part::ALL.into_iter().filter_map(outcome).collect();
        Ok(Grade { parts, remarks: Vec::from_iter(self.remark(form, failed.first().copied())?) })
    }

    /// A shader with no uniform for the lamp's strength or the shininess may have the task's own as constants.
    fn is_excused(&self, change: Change) -> bool {
        let (inputs, terms) = (&self.inputs, &self.task.scene().terms);
        let has_no_input = match change {
            Change::LampStrength => !Term::ALL.iter().any(|&term| inputs.has_color_for(term)),
            Change::Shininess => !inputs.has_shininess() && !inputs.separates(terms),
            _ => false,
        };
        has_no_input && !inputs.has_unused && !self.task.is_exercise
    }

    fn nearest_form(&mut self) -> Attempt<(Form, Vec<Change>)> {
        let mut distances = Vec::new();
        for form in self.task.forms() {
            let failed = self.failures(form)?;
            if failed.is_empty() {
                return Ok((form, failed));
            }
            let is_right_here = failed[0] != Change::None;
            distances.push((
                !is_right_here,
                pixels_off(&self.pixels((failed[0], WHOLE), form)?),
                form,
                failed,
            ));
        }
        let (.., form, failed) = distances.into_iter().min().expect("an answer has a form");
        Ok((form, failed))
    }

    fn failures(&mut self, form: Form) -> Attempt<Vec<Change>> {
        let mut failed = Vec::new();
        for change in Change::ALL {
            if !self.is_excused(change) && differ(&self.pixels((change, WHOLE), form)?) {
                failed.push(change);
            }
        }
        Ok(failed)
    }

    /// The parts that are not right in a scene whose whole picture is wrong. In the first, there is at least one.
    fn blame(&mut self, change: Change, form: Form) -> Attempt<Vec<(Part, Outcome)>> {
        let task = self.task.clone();
        let asked = Vec::from_iter(Part::ALL.into_iter().filter(|part| part.is_asked_by(task.scene())));
        let (terms, factors): (Vec<Part>, Vec<Part>) = asked.iter().partition(|part| part.term().is_some());
        if !self.spoilt.contains_key(&change) {
            let picture = self.found((change, WHOLE))?;
            self.spend()?;
            self.spoilt.insert(change, task.spoilt_by(&self.submission, (change, WHOLE), &picture)?);
        }
        let mut wrong = Vec::new();
        let has_parts = task.has_parts(change);
        let lit = (change, if has_parts && !factors.is_empty() { Some(Part::Highlight) } else { WHOLE });
        let has_given_uniforms = task.is_exercise && task.is_built_in();
        if has_parts && task.separates() && (has_given_uniforms || self.inputs.separates(&task.scene().terms))
        {
            for part in [Part::Ambient, Part::Diffuse, Part::Highlight] {
                wrong.extend(self.term_outcome(change, part, form)?.map(|outcome| (part, outcome)));
            }
        }
        let mut hidden = &factors;
        if wrong.is_empty() && differ(&self.pixels(lit, form)?) {
            // A known fault spills over into the other zones, where it would pass for a second one.
            if !self.blamed.is_empty() {
                return Ok(wrong);
            }
            let zones =
                zones(&self.answer(lit, Form::Reach)?, &self.answer(lit, Form::Gloss { is_cut: true })?);
            let (part, flaw) = blame_by_zones(&self.pixels(lit, form)?, &zones, &terms);
            let is_unmoved =
                change != Change::None && self.found(lit)? == self.found((Change::None, lit.1))?;
            wrong.push((part, Outcome::Wrong(if is_unmoved { Flaw::Constant } else { flaw }, change)));
            hidden = &asked;
        }
        for &part in hidden {
            if wrong.first().is_some_and(|(first, _)| *first < part) {
                wrong.push((part, Outcome::Unjudged));
            } else if wrong.is_empty() {
                let (with, without) = ((change, Some(part)), (change, part.earlier()));
                let flaw = flaw(part, &self.pixels(with, form)?);
                let is_missing = self.found(with)? == self.found(without)?;
                wrong.extend(
                    flaw.map(|it| {
                        (part, Outcome::Wrong(if is_missing { Flaw::Missing } else { it }, change))
                    }),
                );
            }
        }
        // Only the first outcome of a part counts.
        if let Some(spoilt) = &self.spoilt[&change] {
            wrong
                .extend(asked.iter().filter_map(|&part| Some((part, spoilt.outcome(part, &asked, change)?))));
        }
        Ok(wrong)
    }

    /// `None` if it is right.
    fn term_outcome(&mut self, change: Change, part: Part, form: Form) -> Attempt<Option<Outcome>> {
        let added = self.added_by(change, part, form)?;
        let Some(flaw) = flaw(part, &added) else { return Ok(None) };
        let is_lit_by_no_lamp = self.found((change, None))?.iter().any(|levels| *levels != IVec3::ZERO);
        let is_unmoved = change != Change::None && {
            let before = self.added_by(Change::None, part, form)?;
            added.iter().zip(before).all(|(now, before)| now.found == before.found)
        };
        Ok(Some(match flaw {
            Flaw::Missing if is_lit_by_no_lamp => Outcome::Wrong(Flaw::Constant, Change::LampStrength),
            _ if !part.is_asked_by(self.task.scene()) => Outcome::Wrong(Flaw::Unasked, change),
            _ if is_unmoved => Outcome::Wrong(Flaw::Constant, change),
            _ => Outcome::Wrong(flaw, change),
        }))
    }

    /// What switching the term on does to each pixel. Where either picture is clipped, that cannot be told.
    fn added_by(&mut self, change: Change, part: Part, form: Form) -> Attempt<Vec<Pixel>> {
        let (with, without) =
            (self.pixels((change, Some(part)), form)?, self.pixels((change, part.earlier()), form)?);
        let added = |(with, without): (Pixel, Pixel)| {
            let is_clipped =
                with.found.max(with.expected).max_element() == 255 && without.found != without.expected;
            let slack = if is_clipped { [255; 2] } else { with.slack };
            Pixel { found: with.found - without.found, expected: with.expected - without.expected, slack }
        };
        Ok(with.into_iter().zip(without).map(added).collect())
    }

    fn remark(&mut self, form: Form, first_failed: Option<Change>) -> Attempt<Option<String>> {
        let Some(change) = first_failed else {
            let mut is_fixed = false;
            for change in Change::ALL {
                is_fixed |= self.is_excused(change) && differ(&self.pixels((change, WHOLE), form)?);
            }
            return Ok(is_fixed.then(|| "It has the task's strengths or shininess as constants.".into()));
        };
        if let Some(spoilt) = &self.spoilt[&change] {
            return Ok(Some(spoilt.remark()));
        }
        for rival in Rival::ALL.into_iter().filter(|_| self.task.is_built_in()).collect::<Vec<_>>() {
            if !differ(&self.pixels((change, WHOLE), Form::Rival(rival))?) {
                return Ok(Some(rival.remark(self.task.scene())));
            }
        }
        let trial = (change, WHOLE);
        let zones =
            zones(&self.answer(trial, Form::Reach)?, &self.answer(trial, Form::Gloss { is_cut: true })?);
        let is_elsewhere = outline_differs(&self.pixels(trial, form)?, &zones);
        Ok(is_elsewhere.then(|| "The object's outline differs too: check gl_Position.".into()))
    }

    fn pixels(&mut self, trial: Trial, form: Form) -> Attempt<Vec<Pixel>> {
        let (found, expected) = (self.found(trial)?, self.answer(trial, form)?);
        let pixel = |(&found, &expected)| Pixel { found, expected, slack: [0; 2] };
        let mut pixels = Vec::from_iter(found.iter().zip(&*expected).map(pixel));
        if let Some(Some(spoilt)) = self.spoilt.get(&trial.0) {
            let undefined = pixels.iter_mut().zip(&spoilt.pixels).filter(|(_, &is_spoilt)| is_spoilt);
            undefined.for_each(|(pixel, _)| pixel.slack = [255; 2]);
        }
        let task = self.task.clone();
        let mut allow = |forms: [Form; 2], both_ways: bool| -> Attempt<()> {
            let (one, other) = (self.answer(trial, forms[0])?, self.answer(trial, forms[1])?);
            for ((pixel, one), other) in pixels.iter_mut().zip(&*one).zip(&*other) {
                let gap = (one - other).abs().max_element();
                pixel.slack = [pixel.slack[0] + if both_ways { gap } else { 0 }, pixel.slack[1] + gap];
            }
            Ok(())
        };
        if trial.1 >= Some(Part::Highlight) {
            // Our own fade is the darkest way to end a highlight. A lecturer's may be any.
            allow([true, false].map(|is_cut| Form::Gloss { is_cut }), !task.is_built_in())?;
        }
        let scale = task.scene().object.scale.abs();
        if scale != scale.yzx() && (task.scene().shading == Shading::Pixel || !task.is_built_in()) {
            allow([true, false].map(|is_late| Form::Normal { is_late }), true)?;
        }
        Ok(pixels)
    }

    fn found(&mut self, trial: Trial) -> Attempt<Picture> {
        if !self.drawn.contains_key(&trial) {
            self.spend()?;
            self.drawn.insert(trial, self.task.drawn_by(&self.submission, trial)?);
        }
        Ok(self.drawn[&trial].clone())
    }

    fn answer(&mut self, trial: Trial, form: Form) -> Attempt<Picture> {
        if self.task.known(trial, form).is_none() {
            self.spend()?;
        }
        Ok(self.task.picture(trial, form)?)
    }

    fn spend(&mut self) -> Attempt<()> {
        self.allowance = self.allowance.checked_sub(1).ok_or(Stop::Paused)?;
        Ok(())
    }
}
