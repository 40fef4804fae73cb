//! Symptoms in the use of the lamps: each counts, from its own place and distance.

use super::case::Case;
use super::finding::Edit;
use super::symptom::{Sign, Symptom};
use super::writer::{Change, Writer};
use crate::glsl::run::Subject;
use crate::glsl::{Builtin, Direction, Expr, ExprKind, Span, StmtKind, Storage, VarId};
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
    let is_lost = node.op == Op::Write
        && matches!(node.subject, Subject::Written(_))
        && !node.operands.is_empty()
        && !case.is_live[id];
    let lamps = case.sources[id].only(Sources::LAMPS);
    let replaces = |later: NodeId| {
        let other = &case.flow[later];
        let is_same = (other.stage, other.subject) == (node.stage, node.subject) && other.ran & node.ran != 0;
        is_same && case.gives_color[later] && case.sources[later].only(Sources::LAMPS) != lamps
    };
    let is_light = lamps != Sources::NONE && case.sources[id].has(Sources::SURFACE) && !case.is_spatial[id];
    // An `inout` parameter is copied out and in again, which is no use of it.
    let is_handed_back = matches!(node.subject, Subject::Written(target) if {
        let shader = case.shader(id);
        shader.root_variable(target).is_some_and(|it| shader[it].storage == Storage::Parameter(Direction::InOut))
    });
    let only_hands_on =
        |it: NodeId| case.flow[it].op == Op::Read || (is_handed_back && case.flow[it].op == Op::Write);
    let is_read = || !case.flow.ahead(id).into_iter().all(only_hands_on);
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

/// The array and the index, if this is an element of an array of uniforms, or a part of one.
fn element(case: &Case, id: NodeId) -> Option<[&Expr; 2]> {
    let shader = case.shader(id);
    let expr = case.flow[id].expr().filter(|_| matches!(case.flow[id].op, Op::Input(_)))?;
    shader.subtree(expr).find_map(|part| match shader[part].kind {
        ExprKind::Index(whole, index) if shader[whole].ty.array.is_some() => {
            Some([&shader[whole], &shader[index]])
        }
        _ => None,
    })
}

/// If a loop over the lamps always takes the place of one of them here, and of no other: the index that it takes
/// the rest of each lamp by, or else its counter.
fn loop_index_for(case: &Case, id: NodeId) -> Option<VarId> {
    let lamp = case.sources[id].only(Sources::LAMPS);
    let [array, _] = element(case, id)
        .filter(|[_, index]| matches!(index.kind, ExprKind::Int(_)) && lamp != Sources::NONE)?;
    let mut later = (id + 1..case.flow.nodes.len())
        .filter(|&it| case.flow[it].subject == case.flow[id].subject && case.place(it) == case.place(id));
    let again = later.next()?;
    if !case.live().all(|it| !case.is_spatial[it] || case.sources[it].only(Sources::LAMPS).is_within(lamp)) {
        return None;
    }
    let index = (id..again).find_map(|it| match element(case, it)?[1].kind {
        ExprKind::Variable(index) => Some(index),
        _ => None,
    });
    index.or_else(|| idle_counter(case, id, array.ty.array?))
}

/// The counter of the loop around this node, if the loop's body makes no use of it. A loop with more passes than
/// there are `lamps` is over something else, such as the steps along a ray.
fn idle_counter(case: &Case, id: NodeId, lamps: u32) -> Option<VarId> {
    let (shader, place) = (case.shader(id), case.place(id));
    let is_pass = |&it: &NodeId| case.flow[it].subject == case.flow[id].subject && case.place(it) == place;
    let passes = case.flow.ids().filter(is_pass).count();
    shader.statements.iter().filter(|it| passes <= lamps as usize && it.span.contains(place.1)).find_map(
        |it| {
            let StmtKind::Loop { init, body, .. } = &it.kind else { return None };
            let StmtKind::Declare(counter) = shader[*init.first()?].kind else { return None };
            let is_used =
                shader.expressions_in(body).any(|expr| shader[expr].kind == ExprKind::Variable(counter));
            (!is_used).then_some(counter)
        },
    )
}

impl Writer<'_> {
    pub fn index_by_loop(&mut self, at: NodeId) {
        if let Some(([_, own], counter)) = element(self.case, at).zip(loop_index_for(self.case, at)) {
            let text = self.case.shader(at)[counter].name.clone();
            self.edit(at, Change::Variable, vec![Edit { span: own.span, text }], None);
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
