//! The review cannot see the user's program, so nothing is a fault that another space or sign of an input puts right.

use super::search::Examined;
use super::symptom::Sign;
use crate::glsl::Type;
use crate::scene::{Setting, Settings};
use crate::shader::inputs::{documented, Input, LampVector, Matrix, Meaning, Space};
use crate::shader::{Binding, Pair};
use std::collections::BTreeMap;
use std::sync::Arc;

const MOST_SWITCHES: usize = 8;

/// What the inputs are taken to be.
#[derive(Clone)]
pub struct Givens {
    pub settings: Settings,
    /// By the input's name, in place of what was inferred.
    pub assumed: Vec<(String, Meaning)>,
    /// The colours and numbers of the user's own text. If an edit changed what they are taken for, it would
    /// change the picture by that alone.
    kept: Arc<BTreeMap<String, Binding>>,
}

impl Givens {
    pub fn new(pair: &Pair, settings: &Settings) -> Self {
        let bound =
            pair.inputs.iter().zip(pair.bind(settings)).filter(|(input, it)| input.is_read && is_kept(it));
        let kept = bound.map(|(input, binding)| (input.name.clone(), binding)).collect();
        Self { settings: settings.clone(), assumed: Vec::new(), kept: Arc::new(kept) }
    }

    pub fn bind(&self, pair: &Pair) -> Vec<Binding> {
        let mut bindings = pair.bind(&self.settings);
        for (input, binding) in pair.inputs.iter().zip(&mut bindings).filter(|(_, it)| is_kept(it)) {
            *binding = *self.kept.get(&input.name).unwrap_or(binding);
        }
        for (name, meaning) in &self.assumed {
            let place = pair.inputs.iter().position(|input| input.name == *name);
            place.into_iter().for_each(|place| bindings[place].meaning = *meaning);
        }
        bindings
    }

    /// The other ways in which a program might give the inputs, if one could help.
    pub fn others(&self, now: &Examined) -> Vec<Self> {
        use LampVector::{Towards, Travel};
        let mut others: Vec<Self> = Vec::new();
        let mut add = |change: &dyn Fn(&Input, Meaning) -> Meaning| {
            let bound = now.case.pair.inputs.iter().zip(&now.case.bindings);
            let open = bound.filter(|(input, _)| {
                input.is_read && !self.settings.contains_key(&input.name) && !input.name.starts_with("gl_")
            });
            let changed = open.filter_map(|(input, it)| {
                Some((input.name.clone(), Some(change(input, it.meaning)).filter(|new| *new != it.meaning)?))
            });
            let assumed = Vec::from_iter(self.assumed.iter().cloned().chain(changed));
            if assumed != self.assumed && others.iter().all(|other| other.assumed != assumed) {
                others.push(Self { assumed, ..self.clone() });
            }
        };
        let (misplaced, reversed) = troubles(now);
        for space in [Space::World, Space::Eye, Space::Object].into_iter().filter(|_| misplaced > 0) {
            for (lamps, camera, normals) in [
                (true, false, false),
                (false, true, false),
                (true, true, false),
                (false, false, true),
                (true, true, true),
            ] {
                add(&|input, meaning| match meaning {
                    Meaning::LampVector(lamp, vector, _) if lamps => Meaning::LampVector(lamp, vector, space),
                    Meaning::Camera(vector, _) if camera => Meaning::Camera(vector, space),
                    Meaning::Matrix(matrix)
                        if normals
                            && space != Space::Object
                            && has_open_end(&now.case.pair, input, matrix) =>
                    {
                        Meaning::Matrix(Matrix { to: space, ..matrix })
                    }
                    other => other,
                });
            }
        }
        if reversed > 0 {
            add(&|input, meaning| match meaning {
                _ if documented(&input.name).is_some() => meaning,
                Meaning::LampVector(lamp, Towards, space) => Meaning::LampVector(lamp, Travel, space),
                Meaning::LampVector(lamp, Travel, space) => Meaning::LampVector(lamp, Towards, space),
                other => other,
            });
            // Such as one that turns the normals round, for the inside of a room.
            let switches = self.switches(&now.case, 1).into_iter().take(MOST_SWITCHES);
            others.extend(switches.map(|(name, setting)| self.with(name, setting)));
        }
        others
    }

    pub fn with(&self, name: String, setting: Setting) -> Self {
        let mut other = self.clone();
        other.settings.insert(name, setting);
        other
    }

    /// Under which a scene binds the inputs in this way.
    pub fn as_settings(&self) -> Settings {
        let assumed =
            self.assumed.iter().map(|(name, meaning)| (name.clone(), Setting::Meaning(meaning.key())));
        self.settings.clone().into_iter().chain(assumed).collect()
    }

    /// For the user to set, since the picture goes by what was inferred.
    pub fn sentence(&self) -> Option<String> {
        let (name, meaning) = self.assumed.first()?;
        let more = if self.assumed.len() > 1 { ", and the other inputs to match" } else { "" };
        Some(format!(
            "It took `{name}` to be {}{more}; set `shader.inputs.{name}` to `{}` to see that.",
            meaning.sentence(),
            meaning.key()
        ))
    }
}

fn is_kept(binding: &Binding) -> bool {
    match binding.meaning {
        Meaning::Free => ![Type::BOOL, Type::INT].contains(&binding.ty) && binding.ty.columns().is_none(),
        meaning => matches!(meaning, Meaning::LampValue(..) | Meaning::Scene(_)),
    }
}

/// Whether `after` has everything in its place, and so needs no edit where `before` did.
pub fn excuses(before: &Examined, after: &Examined) -> bool {
    let invented =
        |it: &Examined| it.symptoms.iter().filter(|it| matches!(it.sign, Sign::Invented(_))).count();
    troubles(after).0 == 0
        && troubles(after) < troubles(before)
        && invented(after) <= invented(before)
        && after.measures() >= before.measures()
}

/// How many vectors are in no space or the wrong one, and how many cosines have the wrong sign.
fn troubles(examined: &Examined) -> (usize, usize) {
    let count = |test: fn(Sign) -> bool| examined.symptoms.iter().filter(|it| test(it.sign)).count();
    (count(|sign| matches!(sign, Sign::Unknown(_) | Sign::Mixed(_))), count(|sign| sign == Sign::Reversed))
}

/// A normal matrix leads to world or to eye space, unless its name says which or three.js gives it.
fn has_open_end(pair: &Pair, input: &Input, matrix: Matrix) -> bool {
    let name = input.name.to_lowercase();
    let mut places = pair.stages.iter().zip(input.places);
    let is_predeclared = places.any(|(shader, place)| place.is_some_and(|(id, _)| shader[id].predeclared));
    matrix.for_normals
        && !is_predeclared
        && !["world", "model", "view", "eye", "mv"].iter().any(|word| name.contains(word))
}
