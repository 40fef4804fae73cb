//! A very slow shader can freeze the screen, so a heavy one waits for the user's word, wherever it came from.

use crate::shader::Pair;
use crate::stage::Side;

/// Agreeing to a shader covers any that takes up to this many times its work, so that it can be edited.
const LEEWAY: u64 = 2;

/// Why the user's shader is set aside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Heavy,
    LostContext,
}

#[derive(Default)]
pub struct Consent {
    /// The work of the heaviest shader that the user has agreed to.
    agreed: u64,
    has_lost_context: bool,
    /// With the work that is asked for.
    waiting: Option<(Wait, u64)>,
}

impl Consent {
    pub fn waiting(&self) -> Option<Wait> {
        self.waiting.map(|(why, _)| why)
    }

    /// Takes from each side a shader that must wait.
    pub(super) fn set_aside<'a>(&mut self, sides: impl Iterator<Item = &'a mut Side>) {
        self.waiting = None;
        for side in sides {
            let Some(cost) = Pair::of_user(side).map(|pair| pair.cost) else { continue };
            let why = match self.has_lost_context {
                true => Wait::LostContext,
                false if cost.is_heavy() && cost.work > self.agreed.saturating_mul(LEEWAY) => Wait::Heavy,
                false => continue,
            };
            self.waiting = Some((why, self.waiting.map_or(0, |(_, work)| work).max(cost.work)));
            side.shader = [None, None];
        }
    }

    pub(super) fn agree(&mut self) {
        self.agreed = self.agreed.max(self.waiting.take().map_or(0, |(_, work)| work));
        self.has_lost_context = false;
    }

    /// Any shader of the user's may have been the cause.
    pub(super) fn withdraw(&mut self) {
        *self = Self { has_lost_context: true, ..Self::default() };
    }
}
