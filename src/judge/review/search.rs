//! The search for the edit that best cures one symptom.

use super::case::Case;
use super::geometry::{self, is_lighting_dot};
use super::givens::Givens;
use super::remedies::remedies;
use super::symptom::{tally, Sign, Symptom, Tally};
use super::writer::Remedy;
use super::{frames, lamps, light};
use crate::glsl::{self, Builtin, Stage};
use crate::judge::labels::flow::NodeId;
use crate::judge::labels::sources::Sources;
use crate::judge::labels::trial::Trial;
use crate::judge::labels::{Frame, Label, Vector};
use crate::shader::inputs::{CameraVector, Input, Meaning, Space};
use crate::shader::{Binding, Pair};
use std::collections::BTreeSet;
use std::sync::Arc;

/// For one symptom.
const MOST_REMEDIES: usize = 64;

/// A case, and what looks wrong in it.
pub struct Examined {
    pub case: Case,
    /// One for each place in the text, in the order in which to take them up.
    pub symptoms: Vec<Symptom>,
}

impl Examined {
    pub fn new(pair: Arc<Pair>, givens: &Givens, trial: &Trial) -> Option<Self> {
        let case = Case::new(pair, givens, trial)?;
        let mut symptoms = [
            geometry::symptoms(&case),
            frames::symptoms(&case),
            light::symptoms(&case, trial),
            lamps::symptoms(&case),
        ]
        .concat();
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

    /// Whether the colour depends on the normal map, a lamp, the eye and the position. A cure loses none.
    fn uses(&self) -> [bool; 4] {
        let has = |sources| self.case.live().any(|id| self.case.sources[id].has(sources));
        [Sources::NORMAL_MAP, Sources::LAMPS, Sources::CAMERA, Sources::POSITION].map(has)
    }

    /// How many cosines and distances it takes. A cure loses none.
    pub fn measures(&self) -> usize {
        let case = &self.case;
        let is_distance = |id| {
            matches!(case.labels[id], Some(Label::Distance(_)))
                && (case.is_call(id, Builtin::Length) || case.is_call(id, Builtin::Distance))
        };
        let is_square = |id| {
            case.is_call(id, Builtin::Dot)
                && case.sources[id].has(Sources::LAMPS | Sources::POSITION)
                && case.flow[id].lanes_where(|it| it > 1.1) != 0
        };
        let measures = case.flow.ids().filter(|&id| {
            case.shades[id]
                && !frames::is_projection(case, id)
                && (is_lighting_dot(case, id) || is_distance(id) || is_square(id))
        });
        BTreeSet::from_iter(measures.map(|id| case.place(id))).len()
    }
}

/// The symptoms that remain; whether it adds a uniform; its oddities; and whether the user's program would have to
/// give an input differently. Less is better.
type Score = (Tally, bool, usize, bool);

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
    pub fn step(&mut self, now: &Examined, floor: Tally, givens: &Givens, trial: &Trial) -> bool {
        let Some(remedy) = self.untried.pop() else { return false };
        let mended =
            edited(&now.case.pair, &remedy).and_then(|pair| Examined::new(Arc::new(pair), givens, trial));
        let Some(mended) = mended.filter(|mended| self.is_cure(now, &remedy, mended)) else { return true };
        let (case, before) = (&mended.case, &now.case);
        let old = || before.pair.inputs.iter().zip(&before.bindings);
        let is_changed = |(input, new): (&Input, &Binding)| {
            old().any(|(was, old)| was.name == input.name && was.is_read && old.meaning != new.meaning)
        };
        let changes = case.pair.inputs.iter().zip(&case.bindings).any(is_changed);
        let score = (tally(&mended.symptoms), remedy.declares.is_some(), self.oddities(case), changes);
        if score <= (floor, false, 0, false) {
            self.untried.clear();
        }
        if self.best.as_ref().is_none_or(|(.., best)| score < *best) {
            self.best = Some((remedy, mended, score));
        }
        true
    }

    /// A symptom also goes away when the edit takes out the light, or leaves something still less known.
    fn is_cure(&self, now: &Examined, remedy: &Remedy, mended: &Examined) -> bool {
        let (before, after, rank) = (tally(&now.symptoms), tally(&mended.symptoms), self.symptom.sign.rank());
        let keeps = mended.measures() >= now.measures()
            && now.uses().iter().zip(mended.uses()).all(|(&had, has)| has || !had);
        let is_understood = || match self.symptom.sign {
            Sign::Misplaced(_) | Sign::Unknown(_) | Sign::Mixed(_) | Sign::Undecoded => {
                remedy.result(&mended.case).is_some()
            }
            Sign::Astray => light::has_highlight(&mended.case),
            _ => true,
        };
        after < before && after[rank] < before[rank] && keeps && is_understood()
    }

    /// Counts what is right, but unlikely to be meant.
    fn oddities(&self, case: &Case) -> usize {
        let count = |test: &dyn Fn(NodeId) -> bool| case.live().filter(|&id| test(id)).count();
        let is = |id: NodeId, test: fn(Vector) -> bool| case.vector(id).is_some_and(test);
        match self.symptom.sign {
            Sign::Reversed => {
                let is_negated = |&id: &NodeId| is(id, |it| it.negated && !it.quantity.is_point());
                count(&|id| match case.is_struct(id) {
                    true => case.flow[id].operands.iter().any(is_negated),
                    false => case.flow[id].expr().is_none() && is_negated(&id),
                })
            }
            Sign::Misplaced(_) | Sign::Unknown(_) | Sign::Mixed(_) => {
                // In eye space nobody gives the camera's position, which is zero.
                let zero = Meaning::Camera(CameraVector::Position, Space::Eye);
                let is_unplaced = |&it: &NodeId| is(it, |it| it.frame == Frame::OBJECT);
                count(&|id| is_lighting_dot(case, id) && case.flow[id].operands.iter().any(is_unplaced))
                    + usize::from(case.bindings.iter().any(|it| it.meaning == zero))
            }
            _ => 0,
        }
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
