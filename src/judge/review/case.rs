//! One version of the pair, run and labelled.

use super::givens::Givens;
use crate::glsl::run::{Cause, Options, Record, Subject};
use crate::glsl::{Base, Builtin, ExprId, Shader, Span, Stage};
use crate::judge::labels::flow::{Flow, NodeId, Op};
use crate::judge::labels::rig::{takes_derivatives, Rig};
use crate::judge::labels::sources::Sources;
use crate::judge::labels::study::Study;
use crate::judge::labels::trial::Trial;
use crate::judge::labels::{Cosine, Label};
use crate::shader::{Binding, Pair};
use glam::Vec3;
use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

/// No lighting formula takes more steps, and the bound keeps a long loop from making the search quadratic.
pub const LONGEST_TRAIL: usize = 160;

pub struct Case {
    pub pair: Arc<Pair>,
    pub bindings: Vec<Binding>,
    study: Study,
    /// At each point.
    pub colors: Vec<Vec3>,
    /// For each node, whether the colour is made from it.
    pub gives_color: Vec<bool>,
    /// The same, or a branch depends on it.
    pub is_live: Vec<bool>,
    /// The same, and not only as a part of some point or direction.
    pub shades: Vec<bool>,
    /// For each node, whether it is a point or a direction, or a part of one, and not a colour.
    pub is_spatial: Vec<bool>,
    /// Those that reach the colour.
    pub undefined: Vec<(NodeId, Cause)>,
    /// A measure of how long it took.
    pub work: usize,
}

impl Deref for Case {
    type Target = Study;

    fn deref(&self) -> &Study {
        &self.study
    }
}

impl Case {
    /// `None` if it runs too long to follow.
    pub fn new(pair: Arc<Pair>, givens: &Givens, trial: &Trial) -> Option<Self> {
        let bindings = givens.bind(&pair);
        let options = Options { record: Record::Everything, check: true, ..Options::default() };
        let rig = Rig::new(&pair, &bindings, options).ok()?;
        let points = trial.points(takes_derivatives(&pair));
        let machines = rig.at_points(trial, &points);
        let study = Study::new(&pair, &bindings, trial, &points, &machines)?;
        let (flow, lanes) = (&study.flow, 0..points.len());

        let reaching = machines.iter().flat_map(|machine| machine.undefined());
        let reaching =
            reaching.filter(|it| lanes.clone().any(|lane| machines[1].color_doubts(lane).includes(it.mark)));
        let undefined =
            reaching.filter_map(|it| Some((node_of(flow, it.stage, it.expr?)?, it.cause))).collect();
        let mut ends = Vec::from_iter(flow.color.iter().map(|&(id, _)| id));
        let gives_color = flow.behind(&ends, &|_| true);
        ends.extend(flow.ids().filter(|&id| flow[id].is_condition));
        let is_live = flow.behind(&ends, &|_| true);
        let is_spatial = spatial(&study);
        let shades = flow.behind(&ends, &|id| !is_spatial[id]);
        let colors = lanes.map(|lane| machines[1].color(lane).truncate()).collect();
        let work =
            flow.nodes.len() + pair.stages.iter().map(|stage| stage.source.text.len() / 16).sum::<usize>();
        Some(Self {
            is_spatial,
            shades,
            pair,
            bindings,
            study,
            colors,
            gives_color,
            is_live,
            undefined,
            work,
        })
    }

    pub fn live(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.flow.ids().filter(|&id| self.is_live[id] && !self.sources[id].has(Sources::ABSENT))
    }

    pub fn live_cosines(&self) -> impl Iterator<Item = (NodeId, Cosine)> + '_ {
        self.live().filter_map(|id| Some((id, self.cosine(id)?)))
    }

    pub fn shader(&self, id: NodeId) -> &Shader {
        &self.pair.stages[self.flow[id].stage as usize]
    }

    pub fn place(&self, id: NodeId) -> (Stage, Span) {
        let shader = self.shader(id);
        let span = match self.flow[id].subject {
            Subject::Expr(expr) | Subject::Written(expr) => shader[expr].span,
            Subject::Variable(variable) => shader[variable].span,
            Subject::Statement(statement) => shader[statement].span,
        };
        (shader.stage, span)
    }

    pub fn text(&self, id: NodeId) -> &str {
        self.shader(id).source.slice(self.place(id).1)
    }

    pub fn is_call(&self, id: NodeId, builtin: Builtin) -> bool {
        self.flow[id].op == Op::Builtin(builtin)
    }

    /// The two operands of a binary operation or function.
    pub fn both(&self, id: NodeId) -> Option<[NodeId; 2]> {
        self.flow[id].operands[..].try_into().ok()
    }

    /// The value of a scalar that is the same at every point.
    pub fn constant(&self, id: NodeId) -> Option<f32> {
        let node = &self.flow[id];
        (node.ty.width() == Some(1) && node.is_uniform()).then(|| node.number(0, node.first_lane()))
    }

    /// The vectors and matrices that this node is made from, and itself, in order.
    pub fn trail(&self, id: NodeId) -> Vec<NodeId> {
        let is_wide = |id: NodeId| self.flow[id].is_vector() || self.flow[id].ty.columns().is_some();
        let behind = self.behind_members(id, &|it| it == id || is_wide(it) || self.is_call(it, Builtin::Dot));
        let mut trail = Vec::from_iter(self.flow.ids().filter(|&it| behind[it] && is_wide(it)));
        trail.split_off(trail.len().saturating_sub(LONGEST_TRAIL))
    }

    /// As `Flow::behind`, but a member of a struct leads to what was put in it, and not to the struct.
    pub fn behind_members(&self, end: NodeId, passes: &dyn Fn(NodeId) -> bool) -> Vec<bool> {
        let mut found = vec![false; self.flow.nodes.len()];
        found[end] = true;
        for id in (0..=end).rev() {
            if found[id] && passes(id) {
                self.parents(id).into_iter().for_each(|parent| found[parent] = true);
            }
        }
        found
    }

    /// What the node is made from. Of a struct, that is the member which has the node's own numbers.
    pub fn parents(&self, id: NodeId) -> Vec<NodeId> {
        let from = |id: NodeId| self.flow[id].from.iter().map(|&(from, _)| from);
        let (mut structs, mut parents): (BTreeSet<_>, BTreeSet<_>) =
            from(id).partition(|&it| self.is_struct(it));
        let (node, lane) = (&self.flow[id], self.flow[id].first_lane());
        while let Some(whole) = structs.pop_last() {
            structs.extend(from(whole).filter(|&it| self.is_struct(it)));
            parents.extend(
                from(whole)
                    .filter(|&it| self.flow[it].ty == node.ty && self.flow[it].xyz(lane) == node.xyz(lane)),
            );
        }
        Vec::from_iter(parents)
    }

    pub fn is_struct(&self, id: NodeId) -> bool {
        matches!(self.flow[id].ty.base, Base::Struct(_))
    }

    /// The nodes between this one and the labelled values that it is made from, and then those values.
    pub fn unknown_part(&self, id: NodeId) -> (Vec<NodeId>, Vec<NodeId>) {
        let is_edge = |it: NodeId| it != id && (self.labels[it].is_some() || self.is_texel(it));
        let behind = self.flow.behind(&[id], &|it| !is_edge(it));
        self.flow.ids().filter(|&it| behind[it]).partition(|&it| !is_edge(it))
    }

    /// Whether it is a look-up in the normal map.
    pub fn is_texel(&self, id: NodeId) -> bool {
        is_texel(self, id)
    }

    /// Without tangents, a normal map may be one for object or world space.
    pub fn has_tangents(&self) -> bool {
        self.sources.iter().any(|it| it.has(Sources::TANGENT))
    }

    /// Whether the vertices are moved in a way of the shader's own, so that their place is not known.
    pub fn moves_vertices(&self) -> bool {
        matches!(self.flow.position[..], [(at, _)] if !self.vector(at).is_some_and(|it| it.is_exact && !it.negated))
    }

    /// The `pow` that raises this dot product.
    pub fn power_of(&self, dot: NodeId) -> Option<NodeId> {
        self.live().find(|&id| {
            self.is_call(id, Builtin::Pow) && self.dot_under(self.flow[id].operands[0]) == Some(dot)
        })
    }

    /// The dot product that this is, clamped or not.
    pub fn dot_under(&self, mut id: NodeId) -> Option<NodeId> {
        loop {
            id = self.flow.origin(id);
            match self.flow[id].op {
                Op::Builtin(Builtin::Dot) => return Some(id),
                Op::Builtin(Builtin::Max | Builtin::Min | Builtin::Clamp) => {
                    id = *self.flow[id].operands.iter().find(|&&it| self.constant(it).is_none())?;
                }
                _ => return None,
            }
        }
    }

    pub fn is_known_matrix(&self, id: NodeId) -> bool {
        matches!(self.labels[id], Some(Label::Matrix(_)))
    }
}

fn node_of(flow: &Flow, stage: Stage, expr: ExprId) -> Option<NodeId> {
    flow.ids().find(|&id| flow[id].stage == stage && flow[id].expr() == Some(expr))
}

fn is_texel(study: &Study, id: NodeId) -> bool {
    let node = &study.flow[id];
    let is_look_up = matches!(node.op, Op::Builtin(builtin) if builtin.takes_sampler()) && node.is_vector();
    is_look_up && node.operands.first().is_some_and(|&map| study.sources[map].has(Sources::NORMAL_MAP))
}

fn spatial(study: &Study) -> Vec<bool> {
    let mut spatial: Vec<bool> = Vec::new();
    for (id, node) in study.flow.nodes.iter().enumerate() {
        let keeps = match node.op {
            Op::Builtin(builtin) if builtin.takes_sampler() => false,
            Op::Read | Op::Write | Op::Interpolate => true,
            _ => node.is_vector() || node.ty.columns().is_some(),
        };
        let inherits = keeps && node.from.iter().any(|&(from, _)| spatial[from]);
        let is_cosine = |&it: &NodeId| {
            study.flow[study.flow.origin(it)].op == Op::Builtin(Builtin::Dot)
                && study.sources[it].has(Sources::TANGENT)
        };
        let is_projected =
            node.op == Op::Construct && node.operands.len() == 3 && node.operands.iter().any(is_cosine);
        spatial.push(inherits || is_projected || study.vector(id).is_some() || is_texel(study, id));
    }
    spatial
}
