//! The search for the edit that best cures one symptom.

use super::case::Case;
use super::geometry::{self, is_lighting_dot};
use super::light;
use super::remedies::remedies;
use super::symptom::{tally, Symptom, Tally};
use super::writer::Remedy;
use crate::glsl::{self, Builtin, Stage};
use crate::judge::labels::trial::Trial;
use crate::judge::labels::{Frame, Label};
use crate::scene::Settings;
use crate::shader::Pair;
use std::collections::BTreeSet;
use std::sync::Arc;

/// For one symptom.
const MOST_REMEDIES: usize = 40;

/// A case, and what looks wrong in it.
pub struct Examined {
    pub case: Case,
    /// One for each place in the text, in the order in which to take them up.
    pub symptoms: Vec<Symptom>,
}

impl Examined {
    pub fn new(pair: Arc<Pair>, settings: &Settings, trial: &Trial) -> Option<Self> {
        let case = Case::new(pair, settings, trial)?;
        let mut symptoms = [geometry::symptoms(&case), light::symptoms(&case, trial)].concat();
        let mut seen = BTreeSet::new();
        symptoms.retain(|it| {
            seen.insert((
                case.place(it.at),
                it.sign.rank(),
                it.sign.turn(),
                it.sign.operand().map(|id| case.place(id)),
            ))
        });
        symptoms.sort_by_key(|it| (it.sign.turn(), it.at));
        Some(Self { case, symptoms })
    }

    /// How many cosines and distances it takes. A cure loses none.
    fn measures(&self) -> usize {
        let case = &self.case;
        let is_distance = |id| {
            matches!(case.labels[id], Some(Label::Distance(_)))
                && (case.is_call(id, Builtin::Length) || case.is_call(id, Builtin::Distance))
        };
        let measures =
            case.flow.ids().filter(|&id| case.is_live[id] && (is_lighting_dot(case, id) || is_distance(id)));
        BTreeSet::from_iter(measures.map(|id| case.place(id))).len()
    }
}

/// The symptoms that remain; the inputs that the user's program would have to give differently; and how many
/// cosines are left in object space. Less is better.
type Score = (Tally, usize, usize);

pub struct Search {
    pub symptom: Symptom,
    /// The next is the last.
    untried: Vec<Remedy>,
    pub best: Option<(Remedy, Examined, Score)>,
}

impl Search {
    pub fn new(now: &Examined, symptom: Symptom, is_users: [bool; 2]) -> Self {
        let mut untried = remedies(&now.case, symptom);
        untried.retain(|remedy| is_users[remedy.fix.stage as usize] && !remedy.fix.edits.is_empty());
        untried.truncate(MOST_REMEDIES);
        untried.reverse();
        Self { symptom, untried, best: None }
    }

    /// Tries one edit. `false` if none is left that could do better. `floor` counts the symptoms that are to stay.
    pub fn step(&mut self, now: &Examined, floor: Tally, settings: &Settings, trial: &Trial) -> bool {
        let Some(remedy) = self.untried.pop() else { return false };
        let Some(mended) =
            edited(&now.case.pair, &remedy).and_then(|pair| Examined::new(Arc::new(pair), settings, trial))
        else {
            return true;
        };
        let (before, after, rank) = (tally(&now.symptoms), tally(&mended.symptoms), self.symptom.sign.rank());
        if after >= before || after[rank] >= before[rank] || mended.measures() < now.measures() {
            return true;
        }
        let case = &mended.case;
        let old = || now.case.pair.inputs.iter().zip(&now.case.bindings);
        let new = case.pair.inputs.iter().zip(&case.bindings);
        let changed = new.filter(|(input, binding)| {
            old()
                .any(|(was, bound)| was.name == input.name && was.is_read && bound.meaning != binding.meaning)
        });
        let operands =
            case.live().filter(|&id| is_lighting_dot(case, id)).flat_map(|id| &case.flow[id].operands);
        let in_object_space =
            operands.filter(|&&id| case.vector(id).is_some_and(|it| it.frame == Frame::OBJECT));
        let score = (
            after,
            changed.count().min(1) + 2 * usize::from(remedy.declares.is_some()),
            in_object_space.count(),
        );
        if score <= (floor, 0, 0) {
            self.untried.clear();
        }
        if self.best.as_ref().is_none_or(|(.., best)| score < *best) {
            self.best = Some((remedy, mended, score));
        }
        true
    }
}

fn edited(pair: &Pair, remedy: &Remedy) -> Option<Pair> {
    let stage = remedy.fix.stage;
    let changed = glsl::read(&remedy.fix.apply(&pair.stages[stage as usize].source.text), stage).ok()?;
    let kept = pair.stages[stage.other() as usize].clone();
    let (vertex, mut fragment) = if stage == Stage::Vertex { (changed, kept) } else { (kept, changed) };
    glsl::pair_by_location(&vertex, &mut fragment);
    glsl::link(&vertex, &fragment).is_empty().then(|| Pair::new([vertex, fragment]))
}
