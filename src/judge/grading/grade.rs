//! How each part of a shader's lighting came out, and that in words.

use super::trials::{Change, Part};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flaw {
    /// It adds nothing.
    Missing,
    /// The task has no such light.
    Unasked,
    /// It does not follow an input.
    Constant,
    TakesLightAway,
    TooBright,
    TooDark,
    Misplaced,
    /// GLSL gives it no value at some pixels.
    Undefined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Right,
    /// In the scene with this change, which is the first that shows it.
    Wrong(Flaw, Change),
    /// An earlier part is wrong, and hides it.
    Unjudged,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    /// Those that the task asks for, and any other that is wrong.
    pub parts: Vec<(Part, Outcome)>,
    /// What else there is to say, in whole sentences.
    pub remarks: Vec<String>,
}

impl Grade {
    pub fn is_right(&self) -> bool {
        self.parts.iter().all(|(_, outcome)| *outcome == Outcome::Right)
    }

    /// Nothing has been written yet.
    pub fn is_blank(&self) -> bool {
        let is_blank =
            |outcome: &Outcome| matches!(outcome, Outcome::Wrong(Flaw::Missing, _) | Outcome::Unjudged);
        self.parts.iter().any(|(_, outcome)| matches!(outcome, Outcome::Wrong(..)))
            && self.parts.iter().all(|(_, outcome)| is_blank(outcome))
    }

    /// `None` if the task does not ask for it.
    pub fn of(&self, wanted: Part) -> Option<Outcome> {
        self.parts.iter().find(|(part, _)| *part == wanted).map(|(_, outcome)| *outcome)
    }

    /// What is wrong, a sentence a part, and the remarks.
    pub fn complaints(&self) -> Vec<String> {
        let wrong = self.parts.iter().filter(|(_, outcome)| matches!(outcome, Outcome::Wrong(..)));
        wrong.map(|(part, outcome)| outcome.sentence(*part)).chain(self.remarks.clone()).collect()
    }

    /// The complaints, and then what is right.
    pub fn advice(&self) -> String {
        let right = self.parts.iter().filter(|(_, outcome)| *outcome == Outcome::Right);
        let praise = match &Vec::from_iter(right.map(|(part, _)| part.title()))[..] {
            [] => None,
            [only] => Some(format!("The {only} is right.")),
            [first @ .., last] => Some(format!("The {} and the {last} are right.", first.join(", the "))),
        };
        Vec::from_iter(self.complaints().into_iter().chain(praise)).join(" ")
    }
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "correct",
            Self::Wrong(..) => "wrong",
            Self::Unjudged => "not-judged",
        }
    }

    pub fn sentence(self, part: Part) -> String {
        let title = part.title();
        let (flaw, change) = match self {
            Self::Right => return format!("The {title} is right."),
            Self::Unjudged => return format!("The {title} cannot be judged until the rest is right."),
            Self::Wrong(flaw, change) => (flaw, change),
        };
        let what = match flaw {
            Flaw::Missing => "is missing",
            Flaw::Unasked => "is not asked for",
            Flaw::Constant => {
                return format!(
                    "The {title} stays the same when {}: a constant stands for a uniform.",
                    change.clause()
                )
            }
            Flaw::TakesLightAway => "goes below 0 on the far side, and takes light away",
            Flaw::Undefined => "is undefined in places",
            Flaw::TooBright => "is too bright",
            Flaw::TooDark => "is too dark",
            Flaw::Misplaced => "is too bright in some places and too dark in others",
        };
        match change {
            Change::None => format!("The {title} {what}."),
            _ => format!("The {title} {what} when {}.", change.clause()),
        }
    }
}
