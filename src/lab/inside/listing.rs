//! What each line of one stage did at the point.

use super::moments::{Moments, Repeat};
use super::value::Value;
use crate::glsl::run::{Event, Pass, Subject, Within};
use crate::glsl::{Base, ExprId, ExprKind, Shader, Span, Stage, StmtId, StmtKind, Storage};
use crate::judge::labels::Labels;
use crate::reference::custom::PointTrace;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

#[derive(Default)]
pub struct Listing {
    /// Those that ran at any moment, in order.
    pub lines: Vec<Line>,
    /// Those that did not run at the moment that is shown, in order.
    pub dimmed: Vec<usize>,
}

#[derive(Default)]
pub struct Line {
    pub number: usize,
    /// At the moment that is shown.
    pub values: Vec<Value>,
    pub repeat: Option<Repeat>,
    /// A loop or a function begins here.
    pub is_head: bool,
    pub discards: bool,
    /// The moment that is shown.
    pub(super) passes: Vec<Pass>,
}

impl Line {
    /// Each value, with its name if there are several.
    pub fn describe(&self) -> String {
        let has_names = self.is_head || self.values.len() > 1;
        let value = |value: &Value| match value.name.as_ref().filter(|_| has_names) {
            Some(name) => format!("{name}: {}", value.describe()),
            None => value.describe(),
        };
        let repeat = self.repeat.iter().filter(|_| self.is_head).map(Repeat::phrase);
        let discards = self.discards.then(|| "the pixel is discarded".into());
        Vec::from_iter(repeat.chain(self.values.iter().map(value)).chain(discards)).join(";  ")
    }

    /// It takes the place of an earlier value of the same name.
    fn add(&mut self, value: Option<Value>) {
        let Some(value) = value else { return };
        match self.values.iter_mut().find(|old| old.name.is_some() && old.name == value.name) {
            Some(old) => *old = value,
            None => self.values.push(value),
        }
    }
}

fn span_of(shader: &Shader, subject: Subject) -> Span {
    match subject {
        Subject::Expr(it) | Subject::Written(it) => shader[it].span,
        Subject::Variable(it) => shader[it].span,
        Subject::Statement(it) => shader[it].span,
    }
}

fn lines_of(shader: &Shader, span: Span) -> RangeInclusive<usize> {
    shader.source.line(span)..=shader.source.line(Span { start: span.end.saturating_sub(1), ..span })
}

/// The expressions whose values are shown though nothing is assigned: conditions and results.
fn outcomes(shader: &Shader) -> BTreeSet<ExprId> {
    let outcome = |kind: &StmtKind| match *kind {
        StmtKind::If { condition: it, .. } | StmtKind::Switch { selector: it, .. } => Some(it),
        StmtKind::Return(value) => value,
        _ => None,
    };
    shader.statements.iter().filter_map(|statement| outcome(&statement.kind)).collect()
}

/// A loop's step makes the counter of the next pass, and is shown with that one.
fn after_step(shader: &Shader, subject: Subject, path: &[Pass]) -> Option<Vec<Pass>> {
    let (&Pass { within, number }, outer) = path.split_last()?;
    let (Subject::Written(target), Within::Loop(id)) = (subject, within) else { return None };
    let StmtKind::Loop { step: Some(step), .. } = shader[id].kind else { return None };
    let next = || [outer, &[Pass { within, number: number + 1 }]].concat();
    shader[step].span.contains(shader[target].span).then(next)
}

impl Listing {
    /// `chosen` is the moment that was stepped to, and `corner` the vertex stage's.
    pub fn new(traced: &PointTrace, stage: Stage, chosen: &[Pass], corner: usize, labels: &Labels) -> Self {
        let (shader, lanes) = (traced.shader(stage), traced.lanes(stage));
        let lane = if stage == Stage::Vertex { corner } else { lanes.start };
        let moments = Moments::new(shader, traced.events(stage).filter(|event| event.ran(lane)), chosen);
        let is_shown = Vec::from_iter(moments.paths.iter().map(|path| moments.shows(path)));
        let (outcomes, mut ran) = (outcomes(shader), BTreeSet::new());
        // Each with its most deeply nested moment.
        let mut lines = BTreeMap::<usize, (Line, usize)>::new();
        for &(event, moment) in &moments.events {
            let (path, number) = (&moments.paths[moment], shader.source.line(span_of(shader, event.subject)));
            let (line, deepest) = lines.entry(number).or_insert((Line { number, ..Line::default() }, moment));
            if path.len() > moments.paths[*deepest].len() {
                *deepest = moment;
            }
            if !after_step(shader, event.subject, path).map_or(is_shown[moment], |next| moments.shows(&next))
            {
                continue;
            }
            match event.subject {
                Subject::Statement(id) => {
                    ran.insert(id);
                    line.is_head |= matches!(shader[id].kind, StmtKind::Loop { .. });
                    line.discards |= shader[id].kind == StmtKind::Discard;
                }
                Subject::Expr(id) if !outcomes.contains(&id) => {}
                _ => line.add(value(shader, &event, lane, labels)),
            }
        }
        for function in shader.functions.iter().filter(|function| !function.parameters.is_empty()) {
            let head = lines.get_mut(&shader.source.line(function.span));
            head.into_iter().for_each(|(line, _)| line.is_head = true);
        }
        let finish = |(line, deepest): (Line, usize)| {
            let path = &moments.paths[deepest];
            Line { repeat: moments.repeat(path), passes: moments.shown_like(path).to_vec(), ..line }
        };
        // What lies past the end of the record may well have run.
        let dimmed = if traced.is_cut_short() { Vec::new() } else { dimmed(shader, &ran) };
        let mut lines = Vec::from_iter(lines.into_values().map(finish));
        label_inputs(&mut lines, shader, &moments.events, labels);
        Self { lines, dimmed }
    }

    pub fn line(&self, number: usize) -> Option<&Line> {
        self.lines.iter().find(|line| line.number == number)
    }
}

fn value(shader: &Shader, event: &Event, lane: usize, labels: &Labels) -> Option<Value> {
    let (subject, span) = (event.subject, span_of(shader, event.subject));
    let (ty, is_named) = match subject {
        // One that GLSL declares has no line of its own.
        Subject::Variable(id) if !shader[id].predeclared => (shader[id].ty, true),
        Subject::Written(id) => (shader[id].ty, true),
        Subject::Expr(id) => (shader[id].ty, false),
        _ => return None,
    };
    let at_corners = || [0, 1, 2].map(|corner| event.ran(corner).then(|| event.value(corner)));
    (event.components() > 0 && !matches!(ty.base, Base::Sampler(_))).then(|| Value {
        name: is_named.then(|| shader.source.slice(span).split_whitespace().collect()),
        subject,
        span,
        ty,
        numbers: event.value(lane),
        corners: (shader.stage == Stage::Vertex).then(at_corners),
        label: labels.of(shader.stage, event),
    })
}

/// An input has no label of its own, so it takes that of its first use.
fn label_inputs(lines: &mut [Line], shader: &Shader, events: &[(Event, usize)], labels: &Labels) {
    for value in lines.iter_mut().flat_map(|line| &mut line.values).filter(|value| value.label.is_none()) {
        let Subject::Variable(id) = value.subject else { continue };
        let reads_it = |event: &&Event| matches!(event.subject, Subject::Expr(expr) if shader[expr].kind == ExprKind::Variable(id));
        if shader[id].initializer.is_none() && !matches!(shader[id].storage, Storage::Parameter(_)) {
            let first = events.iter().map(|(event, _)| event).find(reads_it);
            value.label = first.and_then(|event| labels.of(shader.stage, event));
        }
    }
}

fn dimmed(shader: &Shader, ran: &BTreeSet<StmtId>) -> Vec<usize> {
    let mut dimmed = BTreeSet::new();
    for function in &shader.functions {
        if function.body.first().is_some_and(|first| !ran.contains(first)) {
            dimmed.extend(lines_of(shader, function.span));
        }
        for id in shader.statements_in(&function.body).filter(|id| !ran.contains(id)) {
            dimmed.extend(lines_of(shader, shader[id].span));
        }
    }
    for &id in ran {
        dimmed.remove(&shader.source.line(shader[id].span));
    }
    dimmed.into_iter().collect()
}
