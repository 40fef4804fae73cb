//! What each variable holds while a shader is traced, and how the two arms of a branch are joined.

use super::flow::{Flow, NodeId, Op};
use crate::glsl::{Base, ExprId, ExprKind, Shader};
use std::collections::BTreeMap;
use std::rc::Rc;

/// An array holds one value, which stands for any of its elements.
#[derive(Clone, Debug, PartialEq)]
pub enum Held {
    Node(NodeId),
    Struct(Rc<Vec<Held>>),
}

impl Held {
    pub const UNSET: Self = Self::Node(Flow::UNKNOWN);

    pub fn node(&self) -> NodeId {
        match self {
            Self::Node(id) => *id,
            Self::Struct(_) => Flow::UNKNOWN,
        }
    }

    pub fn field(&self, index: usize) -> Self {
        match self {
            Self::Struct(fields) => fields.get(index).cloned().unwrap_or(Self::UNSET),
            Self::Node(_) => Self::UNSET,
        }
    }

    pub fn for_each_node(&self, visit: &mut dyn FnMut(NodeId)) {
        match self {
            Self::Node(id) => visit(*id),
            Self::Struct(fields) => fields.iter().for_each(|field| field.for_each_node(visit)),
        }
    }

    pub fn either(flow: &mut Flow, condition: NodeId, then: Self, otherwise: Self) -> Self {
        match (then, otherwise) {
            (Self::UNSET, Self::UNSET) => Self::UNSET,
            // The node is only a record of what the condition switches on.
            (Self::Node(a), Self::Node(b)) if a.min(b) == Flow::UNKNOWN && condition != Flow::UNKNOWN => {
                flow.push(Op::Either, &[condition, a, b], 0);
                Self::Node(a.max(b))
            }
            (Self::UNSET, only) | (only, Self::UNSET) => only,
            (then, _) if flow.nodes.len() > MOST_NODES => then,
            (Self::Node(a), Self::Node(b)) if a != b => {
                Self::Node(flow.push(Op::Either, &[condition, a, b], flow[a].width))
            }
            (Self::Struct(a), Self::Struct(b)) if !Rc::ptr_eq(&a, &b) => {
                let pairs = a.iter().cloned().zip(b.iter().cloned());
                Self::Struct(Rc::new(pairs.map(|(a, b)| Self::either(flow, condition, a, b)).collect()))
            }
            (same, _) => same,
        }
    }
}

/// Deep branches over many variables would multiply. Past this size, a branch keeps only its first arm.
const MOST_NODES: usize = 400_000;

/// The places that an arm of a branch wrote, with what it left in them.
pub type Changes = BTreeMap<usize, Held>;

pub struct Memory {
    places: Vec<Held>,
    /// Each write, with what it replaced.
    journal: Vec<(usize, Held)>,
}

impl Memory {
    pub fn new(places: usize) -> Self {
        Self { places: vec![Held::UNSET; places], journal: Vec::new() }
    }

    pub fn get(&self, place: usize) -> Held {
        self.places[place].clone()
    }

    pub fn set(&mut self, place: usize, value: Held) {
        self.journal.push((place, std::mem::replace(&mut self.places[place], value)));
    }

    pub fn mark(&self) -> usize {
        self.journal.len()
    }

    /// Takes back every write since `mark`.
    pub fn undo(&mut self, mark: usize) -> Changes {
        let mut changes = Changes::new();
        for (place, before) in self.journal.drain(mark..).rev() {
            changes.entry(place).or_insert(std::mem::replace(&mut self.places[place], before));
        }
        changes
    }

    pub fn join(&mut self, flow: &mut Flow, condition: NodeId, then: Changes, mut otherwise: Changes) {
        for (place, value) in then {
            let other = otherwise.remove(&place).unwrap_or_else(|| self.get(place));
            self.set(place, Held::either(flow, condition, value, other));
        }
        for (place, other) in otherwise {
            self.set(place, Held::either(flow, condition, self.get(place), other));
        }
    }

    /// What a target holds, without running its indices again.
    fn load(&self, shader: &Shader, target: ExprId) -> Held {
        match shader[target].kind {
            ExprKind::Variable(id) => self.get(id.0 as usize),
            ExprKind::Field(whole, index) => self.load(shader, whole).field(index),
            ExprKind::Index(whole, _) | ExprKind::Swizzle(whole, _) => self.load(shader, whole),
            _ => Held::UNSET,
        }
    }

    pub fn store(&mut self, shader: &Shader, flow: &mut Flow, mut target: ExprId, mut value: Held) {
        while let Some(whole) = shader[target].kind.operands().next() {
            let (old, ty) = (self.load(shader, whole), shader[whole].ty);
            let mut overwrite = |picks: &[u8]| {
                Held::Node(flow.overwrite(old.node(), picks, value.node(), ty.width().unwrap_or(0)))
            };
            value = match (&shader[target].kind, ty.base) {
                (ExprKind::Field(_, index), Base::Struct(id)) => {
                    let mut fields = Vec::from_iter((0..shader[id].fields.len()).map(|at| old.field(at)));
                    fields[*index] = value;
                    Held::Struct(Rc::new(fields))
                }
                (ExprKind::Swizzle(_, swizzle), _) => overwrite(swizzle.components()),
                _ if ty.array.is_some() => Held::either(flow, Flow::UNKNOWN, value, old),
                _ => overwrite(&[0]),
            };
            target = whole;
        }
        if let ExprKind::Variable(id) = shader[target].kind {
            self.set(id.0 as usize, value);
        }
    }
}
