//! Marks submissions, on all cores. Each is read, marked and let go of by itself, so none can disturb another.

use super::class::{Class, Files, MarkingError};
use super::mark::{Mark, Note, Verdict};
use super::work::{self, Code, Work};
use crate::assets::Entry;
use crate::error::{Error, Result};
use crate::glsl::{Source, Stage};
use crate::judge::grading::{Change, Flaw, Grader, Outcome, Part, Task};
use crate::judge::review::{review, Finding, Kind};
use crate::reference::custom::trial;
use crate::shader::inputs::{Input, Meaning, SceneValue};
use crate::shader::{Fault, FaultInFiles, Pair};
use crate::stage::Side;
use crate::{import, limits, parallel};
use std::ops::Range;
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::Arc;

const MOST_FINDINGS: usize = 20;
/// In characters, of a message or a quoted line.
const LONGEST_QUOTE: usize = 400;

pub struct Marker {
    pub(super) task: Arc<Task>,
    /// The task's own scene.
    side: Side,
    class: Class,
}

impl Marker {
    pub fn new(task: Task, class: Class) -> Result<Self> {
        Ok(Self { side: task.side()?, task: Arc::new(task), class })
    }

    pub fn count(&self) -> usize {
        self.class.0.len()
    }

    /// `done` is called after each.
    pub fn mark(&self, students: Range<usize>, done: &(dyn Fn() + Sync)) -> Vec<Mark> {
        let files = &self.class.0[students];
        parallel::map(files, |files| {
            let attempt = catch_unwind(AssertUnwindSafe(|| self.best_of(files)));
            let outcome = attempt.unwrap_or_else(|_| Err(MarkingError::Crashed.into()));
            done();
            outcome.unwrap_or_else(|error| unreadable(&files.name, &error))
        })
    }

    /// What a student's mark was given for.
    pub(super) fn work(&self, student: usize, mark: &Mark) -> Option<Work> {
        work::find(&self.class.0[student]).ok()?.into_iter().nth(mark.choice)
    }

    fn best_of(&self, files: &Files) -> Result<Mark> {
        let found = work::find(files)?;
        let graded = found.iter().enumerate().map(|(choice, work)| {
            let outcome = match work {
                Work::Shader(code) => self.of_code(&files.name, code),
                Work::Picture(entry) => self.of_picture(&files.name, entry),
            };
            Mark { choice, ..outcome.unwrap_or_else(|error| unreadable(&files.name, &error)) }
        });
        let right_parts =
            |mark: &Mark| mark.grade.parts.iter().filter(|(_, it)| *it == Outcome::Right).count();
        let best = graded.rev().max_by_key(|mark| (mark.verdict, right_parts(mark)));
        let mut best = best.ok_or(MarkingError::NothingToMark)?;
        let name = match &found[best.choice] {
            Work::Picture(entry) => entry.name(),
            Work::Shader(code) => {
                if best.verdict >= Verdict::Wrong {
                    let review = review(code.submission.pair(&self.side)?, &self.drawing(code));
                    (best.summary, best.findings) = (review.summary, notes(&review.findings, code));
                    blame_maps(&mut best);
                }
                code.files.iter().rfind(|name| !name.is_empty()).map_or("", String::as_str)
            }
        };
        if found.len() > 1 {
            best.grade.remarks.push(format!("Of {} candidates, the best was marked: {name}.", found.len()));
        }
        Ok(best)
    }

    fn drawing(&self, code: &Code) -> Side {
        let mut side = code.submission.drawing(&self.side);
        side.scene.shader.inputs.extend(self.task.scene().shader.inputs.clone());
        side
    }

    fn of_code(&self, name: &str, code: &Code) -> Result<Mark> {
        let grade = || {
            self.admit(&*code.submission.pair(&self.side)?, code)?;
            Grader::new(self.task.clone(), code.submission.clone())?.finish()
        };
        let error = match grade() {
            Ok(grade) => {
                let verdict = if grade.is_right() { Verdict::Correct } else { Verdict::Wrong };
                return Ok(Mark { grade, ..Mark::new(name, verdict, String::new()) });
            }
            Err(error) => error,
        };
        match error.kind::<FaultInFiles>().map(|it| &it.fault) {
            Some(Fault::Code(faults))
                if faults.iter().all(|it| code.submission.texts[it.stage as usize].is_some()) =>
            {
                let findings =
                    notes(&Vec::from_iter(faults.iter().take(MOST_FINDINGS).map(Finding::from)), code);
                let is_whole = code.submission.texts.iter().all(Option::is_some);
                let summary = if is_whole { "It does not compile." } else { "It has one stage only." };
                Ok(Mark { findings, ..Mark::new(name, Verdict::DoesNotCompile, summary.into()) })
            }
            Some(_) => Err(lacking_stage(code).map_or(error, Error::from)),
            None => Err(error),
        }
    }

    /// Refuses what would take too long, and a lone stage that leaves the lighting to the built-in other one.
    fn admit(&self, pair: &Pair, code: &Code) -> Result<()> {
        trial(&self.drawing(code))?;
        if pair.cost.work > limits::MARKED_WORK {
            return Err(MarkingError::TooHeavy(pair.cost.work).into());
        }
        let lights = |input: &Input| {
            let is_own = input
                .places
                .iter()
                .zip(&code.submission.texts)
                .any(|(at, own)| at.is_some() && own.is_some());
            is_own && (input.meaning.lamp().is_some() || input.meaning == Meaning::Scene(SceneValue::Ambient))
        };
        let given =
            [&self.task.starter.vertex, &self.task.starter.fragment].map(|it| *it != Default::default());
        let is_as_set = code.submission.texts.each_ref().map(Option::is_some) == given;
        match lacking_stage(code) {
            Some(lack) if !is_as_set && !pair.inputs.iter().any(lights) => Err(lack.into()),
            _ => Ok(()),
        }
    }

    fn of_picture(&self, name: &str, entry: &Entry) -> Result<Mark> {
        let grade = || self.task.grade_picture(&import::picture(&entry.read(limits::FILE_BYTES)?)?);
        let (grade, diagnosis) = grade().map_err(|error| error.within(entry.name()))?;
        let verdict = if grade.is_right() { Verdict::Correct } else { Verdict::Wrong };
        let wrong = diagnosis.filter(|it| !it.is_correct());
        let advice =
            wrong.as_ref().map(|it| format!(" {}. {}", it.headline(), it.advice().replace('\n', " ")));
        let summary =
            format!("A picture, judged in the task's own scene only.{}", advice.unwrap_or_default());
        let diagnosis = wrong.filter(|it| !it.is_unknown()).map(|it| it.headline());
        Ok(Mark { grade, diagnosis, ..Mark::new(name, verdict, summary) })
    }
}

/// A wrongly decoded map spoils even the flat one that stands in while the terms are judged.
fn blame_maps(mark: &mut Mark) {
    let is_decoding = mark.faults().count() == 1 && mark.faults().all(|note| note.kind == Kind::MapDecoding);
    if is_decoding && mark.grade.of(Part::Maps) == Some(Outcome::Unjudged) {
        for (part, outcome) in &mut mark.grade.parts {
            *outcome = match *outcome {
                _ if *part == Part::Maps => Outcome::Wrong(Flaw::Misplaced, Change::None),
                Outcome::Wrong(..) => Outcome::Unjudged,
                other => other,
            };
        }
    }
}

fn lacking_stage(code: &Code) -> Option<MarkingError> {
    let stage = Stage::BOTH.into_iter().find(|&stage| code.submission.texts[stage as usize].is_none())?;
    Some(MarkingError::LacksStage(stage.name()))
}

fn unreadable(name: &str, error: &Error) -> Mark {
    Mark::new(name, Verdict::Unreadable, format!("It cannot be marked: {}.", quote(&error.sentence())))
}

fn quote(text: &str) -> String {
    text.trim().chars().take(LONGEST_QUOTE).collect()
}

fn notes(findings: &[Finding], code: &Code) -> Vec<Note> {
    let sources =
        code.submission.texts.each_ref().map(|text| Source::new(text.as_deref().unwrap_or_default()));
    let note = |finding: &Finding| {
        let text = &sources[finding.stage as usize].text;
        Note {
            file: code.files[finding.stage as usize].clone(),
            line: finding.line,
            level: finding.level,
            kind: finding.kind,
            message: quote(&finding.message),
            code: quote(text.lines().nth(finding.line.saturating_sub(1)).unwrap_or_default()),
            fix: finding
                .fix
                .as_ref()
                .map(|fix| quote(&fix.new_lines(&sources[fix.stage as usize].text).join("\n"))),
        }
    };
    findings.iter().take(MOST_FINDINGS).map(note).collect()
}
