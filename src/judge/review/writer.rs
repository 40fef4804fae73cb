//! Writes small edits in the user's own words.

use super::case::Case;
use super::finding::{Edit, Fix};
use crate::glsl::run::Subject;
use crate::glsl::{BinaryOp, Builtin, ExprKind, Item, Span, Stage, Storage, Type};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::{Label, Vector};
use std::cmp::Reverse;

/// What an edit puts right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Normalize,
    /// `normalize` is given a vec4.
    LeaveOutW,
    Negate,
    /// A sum for a difference, or the other way round.
    Operator,
    /// w is 1 for a direction, or 0 for a point.
    W,
    MatrixSide,
    /// An inverse lacks its transpose.
    Transpose,
    /// A matrix is dropped, added or exchanged.
    Matrix,
    Variable,
    Arguments,
    /// The order of a tangent frame's columns.
    Axes,
    /// The quantity is written anew.
    Formula,
    /// A point is normalized.
    Unnormalize,
    /// A direction is taken to or from the range of a colour.
    Range,
    Decode,
    Clamp,
    Accumulate,
    Initialize,
    /// A local variable hides a varying.
    Unshadow,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Remedy {
    pub fix: Fix,
    pub change: Change,
    /// The node that it is about.
    pub at: NodeId,
    /// A uniform that it adds.
    pub declares: Option<&'static str>,
}

impl Remedy {
    /// What the edit makes, in the pair that has it: the first vector that is stored, or goes into a cosine.
    pub fn result(&self, mended: &Case) -> Option<Vector> {
        let (last, earlier) = self.fix.edits.split_last()?;
        let shift: isize =
            earlier.iter().map(|edit| edit.text.len() as isize - edit.span.range().len() as isize).sum();
        let start = (last.span.start as usize).saturating_add_signed(shift);
        let (flow, edited) = (&mended.flow, Span::new(start, start + last.text.len()));
        // The edit may have brackets, which no expression's span includes.
        let is_in = |id: &NodeId| {
            mended.place(*id).0 == self.fix.stage
                && edited.contains(mended.place(*id).1)
                && flow[*id].expr().is_some()
        };
        let first = flow.ids().filter(is_in).min_by_key(|&id| Reverse(mended.place(id).1.range().len()))?;
        let mut way =
            flow.ahead(first).into_iter().take_while(|&id| !mended.is_call(id, Builtin::Dot) || is_in(&id));
        let mut made = first;
        let stored = way.find(|&id| {
            made = if flow[id].is_vector() { id } else { made };
            flow[id].is_vector() && flow[id].op == Op::Write
        });
        mended.vector(stored.unwrap_or(made))
    }
}

pub struct Writer<'a> {
    pub case: &'a Case,
    /// The likeliest first.
    pub remedies: Vec<Remedy>,
}

impl<'a> Writer<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self { case, remedies: Vec::new() }
    }

    pub fn edit(&mut self, at: NodeId, change: Change, edits: Vec<Edit>, declares: Option<&'static str>) {
        let fix = Fix { stage: self.case.flow[at].stage, edits };
        if !self.remedies.iter().any(|known| known.fix == fix) {
            self.remedies.push(Remedy { fix, change, at, declares });
        }
    }

    pub fn replace(&mut self, at: NodeId, change: Change, text: String) {
        if self.case.flow[at].expr().is_some() && text != self.case.text(at) {
            self.edit(at, change, vec![self.replacement(at, text)], None);
        }
    }

    /// `declaration` is such as `uniform mat4 viewMatrix`.
    pub fn replace_declaring(&mut self, at: NodeId, change: Change, text: String, declaration: &'static str) {
        let shader = self.case.shader(at);
        if shader.stage == Stage::Fragment && change == Change::Matrix {
            return;
        }
        let functions = shader.items.iter().filter_map(|item| match item {
            Item::Function(id) => Some(shader[*id].span),
            _ => None,
        });
        let uniforms =
            shader.stored(Storage::Uniform).filter(|&id| !shader[id].predeclared).map(|id| shader[id].span);
        let Some(first) = functions.chain(uniforms).min() else { return };
        let start = shader.source.text[..first.start as usize].rfind('\n').map_or(0, |at| at + 1);
        let declare = Edit { span: Span::new(start, start), text: format!("{declaration};\n") };
        self.edit(at, change, vec![declare, self.replacement(at, text)], Some(declaration));
    }

    /// With brackets, where it binds less tightly than what it replaces.
    pub fn replacement(&self, at: NodeId, text: String) -> Edit {
        let (case, span) = (self.case, self.case.place(at).1);
        let source = &case.shader(at).source.text;
        let before = source[..span.start as usize].trim_end();
        let after = source[span.end as usize..].trim_start();
        let is_alone = (before.ends_with(['(', ',', '=']) || before.ends_with("return"))
            && after.starts_with([')', ',', ';']);
        let is_tight = match case.flow[at].op {
            Op::Binary(_) => true,
            _ => is_term(&text) || (text.strip_prefix('-').is_some_and(is_term) && !before.ends_with('-')),
        };
        Edit { span, text: if is_alone || is_tight { text } else { format!("({text})") } }
    }

    /// Fit to stand beside any operator, or before `.xyz`.
    pub fn term(&self, id: NodeId) -> String {
        term(self.case.text(id))
    }

    pub fn xyz(&self, id: NodeId) -> String {
        match self.case.flow[id].ty {
            Type::VEC4 => format!("{}.xyz", self.term(id)),
            _ => self.case.text(id).into(),
        }
    }

    /// A vec3's text, made to fit where this node stands.
    pub fn fitted(&self, at: NodeId, vec3: String, is_point: bool) -> String {
        match self.case.flow[at].ty {
            Type::VEC4 => format!("vec4({vec3}, {})", if is_point { "1.0" } else { "0.0" }),
            _ => vec3,
        }
    }

    pub fn negate(&mut self, at: NodeId) {
        let (case, node) = (self.case, &self.case.flow[at]);
        match (node.op, &node.operands[..]) {
            (Op::Negate, &[inner]) => self.replace(at, Change::Negate, case.text(inner).into()),
            (Op::Binary(BinaryOp::Subtract), &[a, b]) if node.expr().is_some() => {
                self.replace(at, Change::Negate, format!("{} - {}", case.text(b), self.summand(a)));
            }
            (Op::Builtin(Builtin::Normalize | Builtin::Reflect), &[inner, ..]) => self.negate(inner),
            _ => self.replace(at, Change::Negate, format!("-{}", self.term(at))),
        }
    }

    pub fn summand(&self, id: NodeId) -> String {
        match self.case.flow[id].op {
            Op::Binary(BinaryOp::Multiply | BinaryOp::Divide) => self.case.text(id).into(),
            _ => self.term(id),
        }
    }

    /// Whether it is the whole of what a variable, a parameter or a member is given, or a function returns.
    pub fn is_assigned(&self, id: NodeId) -> bool {
        let flow = &self.case.flow;
        let takes = |later: NodeId| match flow[later].expr().map(|expr| &self.case.shader(later)[expr].kind) {
            Some(ExprKind::Construct(_)) => self.case.is_struct(later),
            Some(kind) => matches!(kind, ExprKind::Call(..)),
            None => flow[later].op == Op::Write,
        };
        let user = (id + 1..flow.nodes.len()).find(|&later| flow[later].operands.contains(&id));
        flow[id].expr().is_some() && user.is_some_and(takes)
    }

    /// The names that may be in scope at a node, each with its type and label there, the newest first. The reader
    /// refuses those that are not.
    pub fn scope(&self, at: NodeId) -> Vec<(String, Type, Label)> {
        let (case, stage) = (self.case, self.case.flow[at].stage);
        let mut names: Vec<(String, Type, Option<Label>)> = Vec::new();
        for id in (0..at).rev().chain(at + 1..case.flow.nodes.len()) {
            let node = &case.flow[id];
            let is_input = matches!(node.op, Op::Input(_) | Op::Interpolate);
            let is_named = is_input || node.expr().is_none();
            let is_varying = || match node.subject {
                Subject::Written(target) => case
                    .shader(id)
                    .root_variable(target)
                    .is_some_and(|it| case.shader(id)[it].storage == Storage::Varying),
                _ => false,
            };
            let is_visible = if node.stage == stage {
                id < at || is_input
            } else {
                stage == Stage::Fragment && is_varying()
            };
            if is_named
                && is_visible
                && !node.is_scalar()
                && !names.iter().any(|(name, ..)| name == case.text(id))
            {
                names.push((case.text(id).into(), node.ty, case.labels[id]));
            }
        }
        names.into_iter().filter_map(|(name, ty, label)| Some((name, ty, label?))).collect()
    }
}

/// Whether it has no operator outside brackets.
fn is_term(text: &str) -> bool {
    let mut depth = 0;
    text.chars().all(|letter| {
        depth += i32::from(matches!(letter, '(' | '[')) - i32::from(matches!(letter, ')' | ']'));
        depth > 0 || !"+-*/?<>=,".contains(letter)
    })
}

pub fn term(text: &str) -> String {
    if is_term(text) {
        text.into()
    } else {
        format!("({text})")
    }
}

/// Fit to follow a `+`, and with no double minus.
pub fn signed(text: &str, negated: bool) -> String {
    match text.strip_prefix('-').filter(|rest| is_term(rest)) {
        Some(rest) => signed(rest, !negated),
        None => format!("{}{}", if negated { "-" } else { "" }, term(text)),
    }
}
