//! A uniform may choose among several kinds of lighting, and each is reviewed.

use super::case::Case;
use super::draft::Draft;
use super::givens::Givens;
use crate::glsl::{Builtin, ExprKind, Stage, Type};
use crate::scene::Setting;
use crate::shader::inputs::Meaning;
use std::collections::BTreeSet;

const MOST_MODES: usize = 24;
/// An int that chooses is taken to count from 0 to this.
const LAST_CHOICE: u8 = 4;

pub struct Modes {
    usual: Givens,
    /// An input's name and value. The next is the last.
    untried: Vec<(String, Setting)>,
    /// The user's lines whose dot products have reached the colour.
    seen: BTreeSet<(Stage, usize)>,
}

impl Modes {
    /// There are none if every dot product has been seen.
    pub fn new(case: &Case, draft: &Draft, usual: &Givens) -> Self {
        let seen = lit_lines(case, draft);
        let has_more = case.pair.stages.iter().any(|shader| {
            let mut dots =
                shader.expressions.iter().filter(|it| matches!(it.kind, ExprKind::Builtin(Builtin::Dot, _)));
            dots.any(|dot| !seen.contains(&(shader.stage, draft.line(shader.stage, dot.span))))
        });
        let mut untried = if has_more { usual.switches(case, LAST_CHOICE) } else { Vec::new() };
        untried.truncate(MOST_MODES);
        untried.reverse();
        Self { usual: usual.clone(), untried, seen }
    }

    /// With the words that say which it is.
    pub fn next(&mut self) -> Option<(Givens, String)> {
        let (name, setting) = self.untried.pop()?;
        let value = match setting {
            Setting::Number(number) => number.to_string(),
            _ => (setting == Setting::Switch(true)).to_string(),
        };
        let words = format!(" This is when `{name}` is {value}.");
        Some((self.usual.with(name, setting), words))
    }

    pub fn is_new(&mut self, case: &Case, draft: &Draft) -> bool {
        let before = self.seen.len();
        self.seen.extend(lit_lines(case, draft));
        self.seen.len() > before
    }
}

fn lit_lines(case: &Case, draft: &Draft) -> BTreeSet<(Stage, usize)> {
    let dots = case.live().filter(|&id| case.is_call(id, Builtin::Dot)).map(|id| case.place(id));
    dots.map(|(stage, span)| (stage, draft.line(stage, span))).collect()
}

impl Givens {
    /// The other values of each bool and int whose value is only a guess. An int counts up to `last`.
    pub fn switches(&self, case: &Case, last: u8) -> Vec<(String, Setting)> {
        let mut all = Vec::new();
        for (input, binding) in case.pair.inputs.iter().zip(&case.bindings) {
            if !input.is_read || binding.meaning != Meaning::Free || self.settings.contains_key(&input.name) {
                continue;
            }
            let numbers =
                (0..=last).map(f32::from).filter(|&it| input.ty == Type::INT && it != input.start[0]);
            let flipped = (input.ty == Type::BOOL).then(|| Setting::Switch(input.start[0] == 0.0));
            all.extend(numbers.map(Setting::Number).chain(flipped).map(|value| (input.name.clone(), value)));
        }
        all
    }
}
