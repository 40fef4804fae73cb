//! Symptoms in the use of the lamps: each counts, from its own place and distance.

use super::case::Case;
use super::finding::Edit;
use super::symptom::{Sign, Symptom};
use super::writer::{Change, Writer};
use crate::glsl::run::Subject;
use crate::glsl::{Builtin, Expr, ExprKind, Span};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::sources::Sources;
use crate::judge::labels::Quantity;

pub fn symptoms(case: &Case) -> Vec<Symptom> {
    let sign = |at| match () {
        _ if is_overwritten_light(case, at) => Some(Sign::LampLost),
        _ if !case.is_live[at] => None,
        _ if is_length_of_unit(case, at) => Some(Sign::NoDistance),
        _ => loop_index_for(case, at).map(|_| Sign::SameLamp),
    };
    case.flow.ids().filter_map(|at| Some(Symptom { sign: sign(at)?, at })).collect()
}

/// A colour made from one lamp, which the same assignment replaces for a later lamp before anything reads it.
fn is_overwritten_light(case: &Case, id: NodeId) -> bool {
    let node = &case.flow[id];
    let is_lost = node.op == Op::Write && matches!(node.subject, Subject::Written(_)) && !case.is_live[id];
    let lamps = case.sources[id].only(Sources::LAMPS);
    let replaces = |later: NodeId| {
        let other = &case.flow[later];
        let is_same = (other.stage, other.subject) == (node.stage, node.subject) && other.ran & node.ran != 0;
        is_same && case.gives_color[later] && case.sources[later].only(Sources::LAMPS) != lamps
    };
    let is_light = lamps != Sources::NONE && case.sources[id].has(Sources::SURFACE) && !case.is_spatial[id];
    let is_read = || {
        !case.flow.ahead(id).is_empty()
            && case.flow.ahead(id).into_iter().any(|it| case.flow[it].op != Op::Read)
    };
    is_lost && is_light && (id + 1..case.flow.nodes.len()).any(replaces) && !is_read()
}

/// The length of the direction to a lamp that has a place, which can only be meant as its distance.
fn is_length_of_unit(case: &Case, id: NodeId) -> bool {
    let ray = case.flow[id]
        .operands
        .first()
        .filter(|_| case.is_call(id, Builtin::Length))
        .and_then(|&it| case.vector(it));
    ray.is_some_and(|it| {
        it.is_exact && matches!(it.quantity, Quantity::Towards(beam) if !beam.is_eye() && case.truth.end_of(beam).w != 0.0)
    })
}

/// The index, if this is a part of an element of an array of uniforms.
fn index_of(case: &Case, id: NodeId) -> Option<&Expr> {
    let shader = case.shader(id);
    let expr = case.flow[id].expr().filter(|_| matches!(case.flow[id].op, Op::Input(_)))?;
    shader.subtree(expr).find_map(|part| match shader[part].kind {
        ExprKind::Index(whole, index) if shader[whole].ty.array.is_some() => Some(&shader[index]),
        _ => None,
    })
}

/// If a loop over the lamps always takes the place of one of them here, and of no other: the index that it takes
/// the rest of each lamp by.
fn loop_index_for(case: &Case, id: NodeId) -> Option<&Expr> {
    let lamp = case.sources[id].only(Sources::LAMPS);
    index_of(case, id).filter(|index| matches!(index.kind, ExprKind::Int(_)) && lamp != Sources::NONE)?;
    let again = (id + 1..case.flow.nodes.len())
        .find(|&it| case.flow[it].subject == case.flow[id].subject && case.place(it) == case.place(id))?;
    let is_alone =
        case.live().all(|it| !case.is_spatial[it] || case.sources[it].only(Sources::LAMPS).is_within(lamp));
    (id..again)
        .filter_map(|it| index_of(case, it))
        .find(|index| is_alone && matches!(index.kind, ExprKind::Variable(_)))
}

impl Writer<'_> {
    pub fn index_by_loop(&mut self, element: NodeId) {
        if let Some((own, counter)) = index_of(self.case, element).zip(loop_index_for(self.case, element)) {
            let text = self.case.shader(element).source.slice(counter.span).into();
            self.edit(element, Change::Variable, vec![Edit { span: own.span, text }], None);
        }
    }

    pub fn accumulate(&mut self, write: NodeId) {
        let (case, target) = (self.case, self.case.place(write).1);
        let rest = &case.shader(write).source.text[target.end as usize..];
        let at = target.end as usize + rest.find('=').unwrap_or(0);
        self.edit(write, Change::Accumulate, vec![Edit { span: Span::new(at, at), text: "+".into() }], None);
    }

    /// Of the ray as it was before it was normalized.
    pub fn measure_ray(&mut self, length: NodeId) {
        let (case, ray) = (self.case, self.case.flow[length].operands[0]);
        let is_whole = |id: &NodeId| {
            case.flow[*id].expr().is_some() && case.direction(*id).is_some_and(|it| !it.is_exact)
        };
        case.trail(ray)
            .iter()
            .rev()
            .filter(|id| is_whole(id))
            .for_each(|&id| self.replace(ray, Change::Variable, case.text(id).into()));
    }
}
