//! From what fits a picture to what the user is told.

use super::Cause;
use crate::scene::{Mistake, Word};

/// What one picture, or several together, can be.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub is_right: bool,
    /// Whether enough of the object shows to judge it.
    pub is_in_sight: bool,
    /// Those that fit. In a right picture, they are the ones that change nothing.
    pub causes: Vec<Cause>,
    /// The mistakes that the scene would not show.
    pub hidden: Vec<Mistake>,
    pub difference: String,
}

impl Finding {
    pub fn out_of_sight() -> Self {
        let difference = "Too little of the object is in sight to judge its lighting.".into();
        Self {
            is_right: false,
            is_in_sight: false,
            causes: Vec::new(),
            hidden: Mistake::ALL.to_vec(),
            difference,
        }
    }

    pub fn is_explained(&self) -> bool {
        self.is_right || !self.causes.is_empty()
    }

    /// What fits two pictures by the same shader.
    pub fn and(mut self, other: Self) -> Self {
        self.causes.retain(|cause| other.causes.contains(cause));
        self.hidden.retain(|mistake| other.hidden.contains(mistake));
        let difference = if self.is_right { other.difference } else { self.difference };
        Self { is_right: self.is_right && other.is_right, difference, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// What a wrong picture looks like: one cause, several that this scene cannot tell apart, or none.
    pub candidates: Vec<Cause>,
    /// The mistakes that this scene would not show.
    pub not_tested: Vec<Mistake>,
    /// Where a wrong picture differs.
    difference: Option<String>,
}

impl From<Finding> for Verdict {
    fn from(Finding { is_right, mut causes, hidden, difference, .. }: Finding) -> Self {
        let is_untested = |mistake: &Mistake| {
            let fits = causes.contains(&Cause::Mistake(*mistake));
            // One that fits a right picture changes nothing in it. One that fits a wrong picture is a candidate.
            if fits {
                is_right
            } else {
                hidden.contains(mistake)
            }
        };
        let not_tested = Mistake::ALL.iter().copied().filter(is_untested).collect();
        if is_right {
            return Self { candidates: Vec::new(), not_tested, difference: None };
        }
        // Of each kind the simplest stays: one missing term, not that and another that never shows.
        causes.dedup_by_key(|cause| cause.name());
        Self { candidates: causes, not_tested, difference: Some(difference) }
    }
}

impl Verdict {
    pub fn is_correct(&self) -> bool {
        self.difference.is_none()
    }

    /// Wrong, but in no way that has a name.
    pub fn is_unknown(&self) -> bool {
        !self.is_correct() && self.candidates.is_empty()
    }

    /// As `diagnose --json` spells it.
    pub fn name(&self) -> &'static str {
        match &self.candidates[..] {
            [] if self.is_correct() => "correct",
            [] => "unknown",
            [cause] => cause.name(),
            _ => "ambiguous",
        }
    }

    /// A few words.
    pub fn headline(&self) -> String {
        let titles = Vec::from_iter(self.candidates.iter().map(Cause::title));
        match &titles[..] {
            [] if self.is_correct() => "Correct".into(),
            [] => "Wrong, but not a known mistake".into(),
            [title] => format!("Looks like: {title}"),
            _ => format!("One of: {}", titles.join("; ")),
        }
    }

    /// The cause and its fix, or where the picture differs. It may have several lines.
    pub fn advice(&self) -> String {
        match (&self.candidates[..], &self.difference) {
            (_, None) => "It matches the reference.".into(),
            ([], Some(difference)) => difference.clone(),
            ([cause], _) => cause.advice(),
            (causes, _) => causes.iter().fold(
                "This scene cannot tell them apart: move the lamp or the view, and try again.".into(),
                |text, cause| format!("{text}\n{}: {}", cause.title(), cause.advice()),
            ),
        }
    }
}
