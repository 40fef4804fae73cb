//! One run of a pair as a graph: every value that it worked out, at every point, and what each came from.

use crate::glsl::run::Subject;
use crate::glsl::{BinaryOp, Builtin, ExprId, Stage, Type};
use glam::{Mat3, Vec3};
use std::ops::Index;

/// A node's operands come before it.
pub type NodeId = usize;
/// A bit for each point.
pub type Lanes = u64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Literal,
    /// An attribute or a uniform, by its place in `Pair::inputs`.
    Input(usize),
    /// A variable's value or a part of it, or a function's result.
    Read,
    /// The same of a varying, in the fragment stage.
    Interpolate,
    /// A variable or a parameter is given its operand.
    Write,
    Negate,
    /// Also of `+=` and the like.
    Binary(BinaryOp),
    Builtin(Builtin),
    Construct,
    Other,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub stage: Stage,
    pub subject: Subject,
    /// Its place in the stage's trace.
    pub event: usize,
    pub op: Op,
    pub ty: Type,
    /// As the text has them.
    pub operands: Vec<NodeId>,
    /// Where its numbers come from, and at which points.
    pub from: Vec<(NodeId, Lanes)>,
    pub ran: Lanes,
    /// It decides which way a branch goes.
    pub is_condition: bool,
    /// For each component, all the lanes. Empty for a struct or an array.
    pub(super) numbers: Vec<f32>,
    pub(super) lanes: usize,
}

impl Node {
    pub fn expr(&self) -> Option<ExprId> {
        match self.subject {
            Subject::Expr(expr) => Some(expr),
            _ => None,
        }
    }

    pub fn each_lane(&self) -> impl Iterator<Item = usize> + Clone {
        each_lane(self.ran)
    }

    pub fn components(&self) -> usize {
        self.numbers.len() / self.lanes
    }

    /// 0 past its last component.
    pub fn number(&self, component: usize, lane: usize) -> f32 {
        self.numbers.get(component * self.lanes + lane).copied().unwrap_or(0.0)
    }

    pub fn is_scalar(&self) -> bool {
        self.ty == Type::FLOAT
    }

    /// A vec3 or a vec4.
    pub fn is_vector(&self) -> bool {
        self.ty == Type::VEC3 || self.ty == Type::VEC4
    }

    pub fn xyz(&self, lane: usize) -> Vec3 {
        Vec3::from_array([0, 1, 2].map(|component| self.number(component, lane)))
    }

    /// The upper 3×3 of a mat3 or a mat4.
    pub fn linear_part(&self, lane: usize) -> Option<Mat3> {
        let size = usize::from(self.ty.columns().filter(|&size| size >= 3)?);
        Some(Mat3::from_cols_array(&std::array::from_fn(|at| self.number(at / 3 * size + at % 3, lane))))
    }

    pub fn first_lane(&self) -> usize {
        self.ran.trailing_zeros() as usize
    }

    /// The points at which any of its first three numbers passes the test.
    pub fn lanes_where(&self, test: impl Fn(f32) -> bool) -> Lanes {
        let passes = |&lane: &usize| (0..self.components().min(3)).any(|at| test(self.number(at, lane)));
        self.each_lane().filter(passes).fold(0, |all, lane| all | 1 << lane)
    }

    /// Whether it is the same at every point.
    pub fn is_uniform(&self) -> bool {
        let first = self.first_lane();
        let is_same = |lane| (0..self.components()).all(|at| self.number(at, lane) == self.number(at, first));
        self.each_lane().all(is_same)
    }
}

pub fn each_lane(mut lanes: Lanes) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

#[derive(Clone, Debug, Default)]
pub struct Flow {
    pub nodes: Vec<Node>,
    /// The last writes to red, green and blue.
    pub color: Vec<(NodeId, Lanes)>,
    /// The last writes to `gl_Position`.
    pub position: Vec<(NodeId, Lanes)>,
}

impl Index<NodeId> for Flow {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Flow {
    pub fn ids(&self) -> std::ops::Range<NodeId> {
        0..self.nodes.len()
    }

    /// For each node, whether it is one of these or leads to one through nodes that pass the test.
    pub fn behind(&self, ends: &[NodeId], passes: &dyn Fn(NodeId) -> bool) -> Vec<bool> {
        let mut found = vec![false; self.nodes.len()];
        ends.iter().for_each(|&end| found[end] = true);
        for id in self.ids().rev() {
            if found[id] && passes(id) {
                self[id].from.iter().for_each(|&(source, _)| found[source] = true);
            }
        }
        found
    }

    /// The nodes that are made from this one, in order.
    pub fn ahead(&self, start: NodeId) -> Vec<NodeId> {
        let mut found = vec![false; self.nodes.len()];
        found[start] = true;
        let is_ahead = |&id: &NodeId| {
            found[id] = self[id].from.iter().any(|&(source, _)| found[source]);
            found[id]
        };
        (start + 1..self.nodes.len()).filter(is_ahead).collect()
    }

    /// The operation whose result this node only hands on.
    pub fn origin(&self, mut id: NodeId) -> NodeId {
        while let (Op::Read | Op::Interpolate | Op::Write, &[(source, _)]) = (self[id].op, &self[id].from[..])
        {
            id = source;
        }
        id
    }
}
