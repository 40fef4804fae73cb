//! The course of a review, in steps.

use super::draft::Draft;
use super::excuses::excuses;
use super::finding::{Finding, Level};
use super::givens::Givens;
use super::model::Model;
use super::modes::Modes;
use super::report::Review;
use super::search::{Examined, Search};
use super::showing::{plainest_setup, Showing};
use super::symptom::{tally, Sign, Symptom};
use super::varyings::unset_varying;
use super::{cautions, picture, portability, wording};
use crate::glsl::Stage;
use crate::judge::labels::sources::Sources;
use crate::judge::labels::trial::Trial;
use crate::judge::labels::{revealing_scene, Quantity};
use crate::scene::Scene;
use crate::shader::Pair;
use crate::stage::Side;
use std::sync::{Arc, LazyLock};

/// In values followed, over all edits: a second or two. A typical pair with a fault takes a thousandth of it.
const MOST_WORK: usize = 1_000_000;
const CHECKED: &str = "Checked: the space, sign and length of each vector in a cosine, the lit side, the place of the \
                       highlight, that no light is negative or lost, and that nothing undefined reaches the colour.";

static TRIAL: LazyLock<Trial> = LazyLock::new(|| Trial::new(&revealing_scene()));

/// The side gives the settings of the inputs, which stages are the user's, and the scene for half floats.
pub fn review(pair: Arc<Pair>, side: &Side) -> Review {
    let mut reviewer = Reviewer::new(pair, side);
    std::iter::repeat_with(|| reviewer.step()).flatten().next().expect("it ends")
}

/// A review in steps, none of which runs the pair more than a few times.
pub struct Reviewer {
    /// As the draft has it.
    pair: Arc<Pair>,
    own: Trial,
    is_users: [bool; 2],
    draft: Draft,
    givens: Givens,
    /// The draft, once it has run.
    now: Option<Examined>,
    /// To try before any edit. The next is the last.
    other_givens: Vec<Givens>,
    search: Option<Search>,
    /// How many of the draft's symptoms have been taken up in vain, and which of those had no cure at all.
    passed: usize,
    uncured: Vec<Symptom>,
    faults: Vec<Finding>,
    /// Once the usual mode is done: all of its review but the faults that have a fix, and the modes to come.
    concluded: Option<(Review, Modes)>,
    /// Ends each message in another mode.
    mode: String,
    work: usize,
}

impl Reviewer {
    /// A side with no shader of the user's has both its built-in stages reviewed.
    pub fn new(pair: Arc<Pair>, side: &Side) -> Self {
        Self::in_scene(pair, side.scene.clone(), Self::stages_of(side))
    }

    /// Whether each stage is reviewed.
    pub fn stages_of(side: &Side) -> [bool; 2] {
        side.shader.each_ref().map(|own| own.is_some() || !side.has_custom_shader())
    }

    /// It needs none of the scene's files.
    pub fn in_scene(pair: Arc<Pair>, scene: Scene, is_users: [bool; 2]) -> Self {
        let givens = Givens::new(&pair, &scene.shader.inputs);
        let mut own = Side::placed(scene, false);
        own.pieces.clone_from(&TRIAL.side.pieces);
        Self {
            own: Trial::of(own),
            is_users,
            draft: Draft::new(pair.stages.each_ref().map(|stage| stage.source.clone())),
            givens,
            now: None,
            other_givens: Vec::new(),
            search: None,
            passed: 0,
            uncured: Vec::new(),
            faults: Vec::new(),
            concluded: None,
            mode: String::new(),
            work: 0,
            pair,
        }
    }

    /// The review, once it is done.
    pub fn step(&mut self) -> Option<Review> {
        let Some(now) = &self.now else { return self.begin_mode() };
        self.work += now.case.work;
        let has_time = self.work < MOST_WORK;
        if let Some(givens) = self.other_givens.pop().filter(|_| has_time) {
            if let Some(other) =
                Examined::new(self.pair.clone(), &givens, &TRIAL).filter(|it| excuses(now, it))
            {
                self.givens = givens;
                self.take_up(other);
            }
        } else if let Some(&symptom) = now.symptoms.get(self.passed).filter(|_| has_time) {
            let search = self.search.get_or_insert_with(|| Search::new(now, symptom, self.is_users));
            let stays =
                |&(at, it): &(usize, &Symptom)| at < self.passed || matches!(it.sign, Sign::Invented(_));
            let floor = tally(now.symptoms.iter().enumerate().filter(stays).map(|(_, it)| it));
            if !search.step(now, floor, &self.givens, &TRIAL) {
                self.settle();
            }
        } else {
            let is_lost = self.uncured.iter().any(|it| matches!(it.sign, Sign::Unknown(_)));
            if self.concluded.is_none() && is_lost && !self.is_users[Stage::Vertex as usize] {
                return Some(
                    self.unjudged(
                        "The review cannot tell what the varyings are: give the vertex shader too.",
                    ),
                );
            }
            if self.concluded.is_none() {
                self.concluded = Some((self.conclude(now), Modes::new(&now.case, &self.draft, &self.givens)));
            }
            self.now = None;
        }
        None
    }

    /// The review, if no mode is left.
    fn begin_mode(&mut self) -> Option<Review> {
        let Some((review, modes)) = &mut self.concluded else {
            if self.own.side.scene.springs.count > 0 {
                return Some(self.unjudged("The review knows meshes only, and not the spheres on springs."));
            }
            let Some(first) = Examined::new(self.pair.clone(), &self.givens, &TRIAL) else {
                return Some(self.unjudged("The shader runs too long for the review to follow."));
            };
            self.take_up(first);
            return None;
        };
        let Some((givens, words)) = modes.next().filter(|_| self.work < MOST_WORK) else {
            let findings = [&self.faults[..], &review.findings].concat();
            return Some(Review {
                findings,
                mended: Stage::BOTH.map(|it| self.draft.text(it)),
                ..review.clone()
            });
        };
        let other = Examined::new(self.pair.clone(), &givens, &TRIAL)?;
        self.work += other.case.work;
        if modes.is_new(&other.case, &self.draft) {
            (self.givens, self.mode) = (givens, words);
            self.take_up(other);
        }
        None
    }

    fn take_up(&mut self, version: Examined) {
        self.other_givens = self.givens.others(&version).into_iter().rev().collect();
        self.pair = version.case.pair.clone();
        (self.now, self.search, self.passed, self.uncured) = (Some(version), None, 0, Vec::new());
    }

    /// Takes the best cure if it changes the picture, and else passes on to the next symptom.
    fn settle(&mut self) {
        let (Some(now), Some(Search { symptom, best, .. })) = (&self.now, self.search.take()) else { return };
        self.passed += 1;
        let Some((remedy, mended, _)) = best else { return self.uncured.push(symptom) };
        let is_ray = |id| now.case.vector(id).is_some_and(|it| matches!(it.quantity, Quantity::Towards(_)));
        let least = match symptom.sign {
            Sign::Undefined(_) => 0.0,
            // The rays to a lamp and to the eye differ little across a triangle.
            Sign::Shortened(id) if is_ray(id) => 0.03,
            _ => 0.003,
        };
        if picture::share_changed(&now.case, &mended.case, &TRIAL) < least {
            return;
        }
        let (kind, message) =
            wording::explain(&now.case, &self.draft, symptom, Some((&remedy, &mended.case)));
        let finding = self.draft.finding(Level::Fault, kind, now.case.place(remedy.at), message + &self.mode);
        let lamps = if matches!(symptom.sign, Sign::LampLost | Sign::SameLamp) { 2 } else { 1 };
        let showing = self.showing(now, symptom, plainest_setup(&now.case, &mended.case, lamps));
        self.faults.push(Finding { fix: Some(self.draft.add(&remedy.fix)), showing, ..finding });
        self.take_up(mended);
    }

    fn conclude(&self, now: &Examined) -> Review {
        let (case, draft) = (&now.case, &self.draft);
        let (mut findings, mut doubt) = (Vec::new(), None);
        for &symptom in self.uncured.iter().chain(now.symptoms.iter().skip(self.passed)) {
            if let Sign::Undefined(_) = symptom.sign {
                let (kind, message) = wording::explain(case, draft, symptom, None);
                let declared = unset_varying(case, symptom.at).map(|it| (Stage::Vertex, it.span));
                let finding =
                    draft.finding(Level::Fault, kind, declared.unwrap_or(case.place(symptom.at)), message);
                findings.push(Finding { showing: self.showing(now, symptom, 0), ..finding });
            } else {
                doubt.get_or_insert(symptom.sign.operand().unwrap_or(symptom.at));
            }
        }
        findings.extend(cautions::skewed_normal(case, draft, &self.givens));
        findings.extend(cautions::uncut_highlight(case, draft));
        findings.extend(cautions::overflow(case, draft, &self.own, &TRIAL));
        findings.extend(case.pair.stages.iter().flat_map(|shader| portability::cautions(shader, draft)));
        findings.retain(|finding| self.is_users[finding.stage as usize]);
        let doubt = doubt.map(|id| {
            let ((stage, span), code) = (case.place(id), wording::quote(case.text(id)));
            let (line, stage) = (draft.line(stage, span), stage.name());
            format!("It cannot tell whether {code}, on line {line} of the {stage} shader, is right.")
        });
        let remarks = Vec::from_iter(self.givens.sentence().into_iter().chain(doubt));
        let model = Model::of(case);
        Review {
            summary: model.sentence(),
            model,
            findings,
            is_sure: remarks.is_empty(),
            checked: [remarks, vec![CHECKED.into()]].concat().join(" "),
            mended: Default::default(),
        }
    }

    fn showing(&self, now: &Examined, symptom: Symptom, setup: usize) -> Showing {
        Showing::Turned {
            setup,
            has_normal_map: now.case.sources.iter().any(|it| it.has(Sources::NORMAL_MAP)),
            is_coarse: matches!(symptom.sign, Sign::Shortened(_)),
            inputs: self.givens.as_settings(),
        }
    }

    fn unjudged(&self, why: &str) -> Review {
        let own = self.pair.stages.iter().filter(|shader| self.is_users[shader.stage as usize]);
        let cautions = own.flat_map(|shader| portability::cautions(shader, &self.draft)).collect();
        let checked = "Checked: only that it compiles, and what WebGL1 and OpenGL ES 2.0 allow.";
        Review::unjudged(why, checked, cautions, self.draft.own_texts())
    }
}
