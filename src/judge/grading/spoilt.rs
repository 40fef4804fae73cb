//! Pixels whose colour is undefined. Switching a term off does not clear them, since NaN × 0 is NaN, so they say
//! nothing about which term is wrong.

use super::grade::{Flaw, Outcome};
use super::samples::{Picture, SIDE};
use super::trials::{Change, Part};
use crate::error::Result;
use crate::glsl::run::Cause;
use crate::judge::review::quote;
use crate::reference::custom::{Finding, Floats, Survey};
use crate::stage::{Lens, Side};
use glam::{IVec3, UVec2};

/// Fewer lit pixels than this do not show that a part is right.
const FEWEST_SOUND: usize = 30;

pub struct Spoilt {
    /// For each pixel, whether it is one.
    pub pixels: Vec<bool>,
    sound: usize,
    by: Finding,
}

impl Spoilt {
    /// `picture` is the side's. A variable that is never set is mostly a blank, and is judged as one.
    pub fn of(side: &Side, picture: &Picture) -> Result<Option<Self>> {
        if !side.has_custom_shader() {
            return Ok(None);
        }
        let survey = Survey::undefined(side, &Lens::whole(UVec2::splat(SIDE)), Floats::of(side))?.finish()?;
        let is_black = |levels: &IVec3| *levels == IVec3::ZERO;
        let marked = survey.picture().pixels().zip(picture.iter());
        let pixels = Vec::from_iter(marked.map(|(mark, levels)| mark[3] != 0 && is_black(levels)));
        let sound = picture.iter().filter(|levels| !is_black(levels)).count();
        let by = survey.findings().iter().find(|it| it.shows && it.cause != Cause::NeverSet).cloned();
        Ok(by.filter(|_| pixels.contains(&true)).map(|by| Self { pixels, sound, by }))
    }

    /// For one of the `asked` parts that is right in the other pixels. `None` if that settles it.
    pub fn outcome(&self, part: Part, asked: &[Part], change: Change) -> Option<Outcome> {
        // Of the parts, only the highlight takes a power.
        let is_highlight = self.by.cause == Cause::PowOfNegative && asked.contains(&Part::Highlight);
        match part {
            Part::Highlight if is_highlight => Some(Outcome::Wrong(Flaw::Undefined, change)),
            _ if is_highlight && self.sound >= FEWEST_SOUND => None,
            _ => Some(Outcome::Unjudged),
        }
    }

    pub fn remark(&self) -> String {
        format!("{} {}, which leaves the colour undefined.", quote(&self.by.code), self.by.cause.describe())
    }
}
