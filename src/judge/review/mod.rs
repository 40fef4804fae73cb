//! Names the faulty line of a lighting shader, and mends it. It needs no GL.
//!
//! The pair runs on a revealing scene, and its values are labelled. What looks wrong is a symptom. Small edits are
//! tried on it, and it is a fault only if one of them cures it and changes the picture. Then the next is taken up.

mod case;
mod cautions;
mod draft;
mod finding;
mod formulas;
mod geometry;
mod laws;
mod light;
mod model;
mod picture;
mod portability;
mod remedies;
mod search;
mod symptom;
mod transforms;
mod wording;
mod writer;

pub use finding::{Edit, Finding, Fix, Kind, Level};
pub use model::{Highlight, Model};

use crate::glsl::{self, Stage};
use crate::judge::labels::sources::Sources;
use crate::judge::labels::trial::Trial;
use crate::judge::labels::{revealing_scene, Quantity};
use crate::shader::Pair;
use crate::stage::Side;
use draft::Draft;
use finding::Showing;
use search::{Examined, Search};
use std::sync::{Arc, LazyLock};
use symptom::{tally, Sign, Symptom};

/// In values followed, over all edits: a few seconds. A typical pair with a fault takes a thousandth of it.
const MOST_WORK: usize = 1_500_000;
const CHECKED: &str = "Checked: the space, sign and length of each vector in a cosine, the lit side, the place of the \
                       highlight, that no light is negative or lost, and that nothing undefined reaches the colour.";

static TRIAL: LazyLock<Trial> = LazyLock::new(|| Trial::new(&revealing_scene()));

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// What the shader does, in a sentence.
    pub summary: String,
    pub model: Model,
    /// The faults in the order in which they were mended, and then the cautions.
    pub findings: Vec<Finding>,
    /// What was checked, and what could not be.
    pub checked: String,
    /// Whether every cosine that reaches the colour was understood.
    pub is_sure: bool,
    /// The vertex and the fragment shader, with every fault's fix.
    pub mended: [String; 2],
}

impl Review {
    /// Of a pair that does not compile.
    pub fn of_faults(faults: &[glsl::Fault], texts: [String; 2]) -> Self {
        Self {
            summary: "The shader does not compile.".into(),
            model: Model::default(),
            findings: faults.iter().map(Finding::from).collect(),
            checked: "Checked: only whether it compiles.".into(),
            is_sure: false,
            mended: texts,
        }
    }

    pub fn faults(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.level == Level::Fault)
    }

    pub fn cautions(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.level == Level::Caution)
    }
}

/// The side gives the settings of the inputs, which stages are the user's, and the scene for half floats.
pub fn review(pair: Arc<Pair>, side: &Side) -> Review {
    let mut reviewer = Reviewer::new(pair, side);
    std::iter::repeat_with(|| reviewer.step()).flatten().next().expect("it ends")
}

/// A review in steps, none of which runs the pair more than a few times.
pub struct Reviewer {
    pair: Arc<Pair>,
    own: Trial,
    is_users: [bool; 2],
    draft: Draft,
    /// The draft, once it has run.
    now: Option<Examined>,
    search: Option<Search>,
    /// How many of the draft's symptoms have been taken up in vain, and which of those had no cure at all.
    passed: usize,
    uncured: Vec<Symptom>,
    faults: Vec<Finding>,
    work: usize,
}

impl Reviewer {
    /// A side with no shader of the user's has both its built-in stages reviewed.
    pub fn new(pair: Arc<Pair>, side: &Side) -> Self {
        Self {
            own: Trial::of(side.clone()),
            is_users: side.shader.each_ref().map(|own| own.is_some() || !side.has_custom_shader()),
            draft: Draft::new(pair.stages.each_ref().map(|stage| stage.source.clone())),
            now: None,
            search: None,
            passed: 0,
            uncured: Vec::new(),
            faults: Vec::new(),
            work: 0,
            pair,
        }
    }

    /// The review, once it is done.
    pub fn step(&mut self) -> Option<Review> {
        let settings = &self.own.side.scene.shader.inputs;
        let Some(now) = &self.now else {
            if self.own.side.swarm.is_some() {
                return Some(self.unjudged("The review knows meshes only, and not the spheres on springs."));
            }
            self.now = Examined::new(self.pair.clone(), settings, &TRIAL);
            return self
                .now
                .is_none()
                .then(|| self.unjudged("The shader runs too long for the review to follow."));
        };
        let Some(&symptom) = now.symptoms.get(self.passed).filter(|_| self.work < MOST_WORK) else {
            return Some(self.conclude(now));
        };
        self.work += now.case.work;
        let search = self.search.get_or_insert_with(|| Search::new(now, symptom, self.is_users));
        let stay = now
            .symptoms
            .iter()
            .enumerate()
            .filter(|&(at, it)| at < self.passed || matches!(it.sign, Sign::Invented(_)));
        if !search.step(now, tally(stay.map(|(_, it)| it)), settings, &TRIAL) {
            self.settle();
        }
        None
    }

    /// Takes the best cure if it changes the picture, and else passes on to the next symptom.
    fn settle(&mut self) {
        let (Some(now), Some(Search { symptom, best, .. })) = (&self.now, self.search.take()) else { return };
        self.passed += 1;
        let Some((remedy, mended, _)) = best else { return self.uncured.push(symptom) };
        let least = match symptom.sign {
            Sign::Undefined(_) => 0.0,
            // The rays to a lamp and to the eye differ little across a triangle.
            Sign::Shortened(ray)
                if now.case.vector(ray).is_some_and(|it| matches!(it.quantity, Quantity::Towards(_))) =>
            {
                0.03
            }
            _ => 0.003,
        };
        if picture::share_changed(&now.case, &mended.case, &TRIAL) < least {
            return;
        }
        let (kind, message) =
            wording::explain(&now.case, &self.draft, symptom, Some((&remedy, &mended.case)));
        let finding = self.draft.finding(Level::Fault, kind, now.case.place(remedy.at), message);
        self.faults.push(Finding {
            fix: Some(self.draft.add(&remedy.fix)),
            showing: showing(now),
            ..finding
        });
        (self.now, self.passed, self.uncured) = (Some(mended), 0, Vec::new());
    }

    fn conclude(&self, now: &Examined) -> Review {
        let (case, draft) = (&now.case, &self.draft);
        let (mut findings, mut doubt) = (self.faults.clone(), None);
        for &symptom in self.uncured.iter().chain(now.symptoms.iter().skip(self.passed)) {
            if let Sign::Undefined(_) = symptom.sign {
                let (kind, message) = wording::explain(case, draft, symptom, None);
                findings.push(Finding {
                    showing: showing(now),
                    ..draft.finding(Level::Fault, kind, case.place(symptom.at), message)
                });
            } else {
                doubt.get_or_insert(symptom.sign.operand().unwrap_or(symptom.at));
            }
        }
        findings.extend(cautions::skewed_normal(case, draft, &self.own.side.scene.shader.inputs));
        findings.extend(cautions::uncut_highlight(case, draft));
        findings.extend(cautions::overflow(case, draft, &self.own, &TRIAL));
        findings.extend(case.pair.stages.iter().flat_map(|shader| portability::cautions(shader, draft)));
        findings.retain(|finding| self.is_users[finding.stage as usize]);
        let checked = doubt.map_or(CHECKED.into(), |id| {
            let ((stage, span), code) = (case.place(id), wording::quote(case.text(id)));
            let (line, stage) = (draft.line(stage, span), stage.name());
            format!(
                "It cannot tell whether {code}, on line {line} of the {stage} shader, is right. {CHECKED}"
            )
        });
        let model = Model::of(case);
        let mended = [Stage::Vertex, Stage::Fragment].map(|stage| draft.text(stage));
        Review { summary: model.sentence(), model, findings, checked, is_sure: doubt.is_none(), mended }
    }

    fn unjudged(&self, why: &str) -> Review {
        let own = self.pair.stages.iter().filter(|shader| self.is_users[shader.stage as usize]);
        Review {
            summary: why.into(),
            model: Model::default(),
            findings: own.flat_map(|shader| portability::cautions(shader, &self.draft)).collect(),
            checked: "Checked: only that it compiles, and what WebGL1 and OpenGL ES 2.0 allow.".into(),
            is_sure: false,
            mended: self.pair.stages.each_ref().map(|stage| stage.source.text.clone()),
        }
    }
}

fn showing(now: &Examined) -> Showing {
    Showing::Turned { has_normal_map: now.case.sources.iter().any(|it| it.has(Sources::NORMAL_MAP)) }
}
