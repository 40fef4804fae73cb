//! The review cannot see the user's program, so nothing is a fault that another space or sign of an input puts right.

use super::givens::Givens;
use super::search::Examined;
use super::symptom::Sign;
use crate::shader::inputs::{documented, Input, LampVector, Matrix, Meaning, Space};
use crate::shader::Pair;

const MOST_SWITCHES: usize = 8;

impl Givens {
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
                let mut other = self.clone();
                other.assumed = assumed;
                others.push(other);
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
