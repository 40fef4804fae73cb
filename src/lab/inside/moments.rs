//! A loop or a function may run many times, and a line has room for one. This chooses which.

use crate::glsl::run::{Event, Pass, Within};
use crate::glsl::{ExprKind, FunctionId, Shader, StmtId};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Body {
    Loop(StmtId),
    Function(FunctionId),
}

/// One run of a loop's or a function's body, among others.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    /// From 1.
    pub number: usize,
    pub count: usize,
    /// The line of the call, if it is a function's.
    pub called_from: Option<usize>,
    /// The one before and the one after.
    pub(super) neighbours: [Vec<Pass>; 2],
}

impl Repeat {
    /// Such as "pass 2 of 4".
    pub fn phrase(&self) -> String {
        format!(
            "{} {} of {}",
            if self.called_from.is_some() { "call" } else { "pass" },
            self.number,
            self.count
        )
    }
}

pub struct Moments<'a> {
    shader: &'a Shader,
    /// Those of one lane in order, each with its place in `paths`.
    pub events: Vec<(Event<'a>, usize)>,
    /// The loops and calls in which each moment lies, outermost first.
    pub paths: Vec<Vec<Pass>>,
    /// For each body: its moments, and which of them is shown.
    bodies: BTreeMap<Body, (Vec<usize>, usize)>,
}

impl<'a> Moments<'a> {
    /// Each body shows the moment that has most in common with `chosen`, and of those the first.
    pub fn new(shader: &'a Shader, events: impl Iterator<Item = Event<'a>>, chosen: &[Pass]) -> Self {
        let mut moments = Self { shader, events: Vec::new(), paths: Vec::new(), bodies: BTreeMap::new() };
        let mut known = BTreeMap::new();
        for event in events {
            let moment = *known.entry(event.pass_id()).or_insert_with(|| {
                moments.paths.push(event.passes());
                moments.paths.len() - 1
            });
            moments.events.push((event, moment));
        }
        let likeness = |path: &[Pass]| path.iter().zip(chosen).take_while(|(a, b)| a == b).count();
        for (moment, path) in moments.paths.iter().enumerate() {
            let Some(body) = moments.body(path) else { continue };
            let (all, shown) = moments.bodies.entry(body).or_default();
            all.push(moment);
            if likeness(path) > likeness(&moments.paths[all[*shown]]) {
                *shown = all.len() - 1;
            }
        }
        moments
    }

    fn body(&self, path: &[Pass]) -> Option<Body> {
        match path.last()?.within {
            Within::Loop(statement) => Some(Body::Loop(statement)),
            Within::Call(call) => match self.shader[call].kind {
                ExprKind::Call(function, _) => Some(Body::Function(function)),
                _ => None,
            },
        }
    }

    /// The moment that is shown of the same body.
    pub fn shown_like(&self, path: &[Pass]) -> &[Pass] {
        let found = self.body(path).and_then(|body| self.bodies.get(&body));
        found.map_or(&[], |(all, shown)| &self.paths[all[*shown]])
    }

    /// A loop's pass is shown only within the shown pass or call around it.
    pub fn shows(&self, path: &[Pass]) -> bool {
        let Some((last, outer)) = path.split_last() else { return true };
        self.shown_like(path) == path && (matches!(last.within, Within::Call(_)) || self.shows(outer))
    }

    /// Of the shown moment of the same body, if that body ran more than once.
    pub fn repeat(&self, path: &[Pass]) -> Option<Repeat> {
        let (all, shown) = self.bodies.get(&self.body(path)?).filter(|(all, _)| all.len() > 1)?;
        let called_from = match self.paths[all[*shown]].last()?.within {
            Within::Call(call) => Some(self.shader.source.line(self.shader[call].span)),
            Within::Loop(_) => None,
        };
        let neighbours = [all.len() - 1, 1].map(|ahead| self.paths[all[(shown + ahead) % all.len()]].clone());
        Some(Repeat { number: shown + 1, count: all.len(), called_from, neighbours })
    }
}
