//! How values flow from the inputs to the position and the colour: one graph for both stages, without variables,
//! calls or loops. A node comes after its operands, so every study of it is a plain loop.

use super::slot::SlotId;
use crate::glsl::{BinaryOp, Builtin};

pub type NodeId = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Slot(SlotId),
    /// For a vector, its first component that is not zero.
    Constant(f32),
    /// The variable of a loop.
    Counter,
    Negate,
    Not,
    /// A difference is a sum with a negated operand.
    Add,
    Multiply,
    Divide,
    /// A matrix, and the vector or matrix that it multiplies.
    Transform,
    /// The first operand with more components or fewer. Any second one is the new w.
    Resize,
    /// One component or column.
    Pick(u8),
    /// A vector or matrix made of unrelated pieces.
    Compose,
    /// A condition, the value if it holds, and the value if it does not.
    Either,
    Compare(BinaryOp),
    Call(Builtin),
    Other,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub op: Op,
    pub args: Vec<NodeId>,
    /// 1 to 4 for a scalar or vector, else 0.
    pub width: u8,
}

pub struct Flow {
    pub nodes: Vec<Node>,
    pub position: NodeId,
    pub color: NodeId,
    /// Each loop counter with a slot that it indexes.
    pub indexed: Vec<(NodeId, SlotId)>,
}

impl std::ops::Index<NodeId> for Flow {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Flow {
    /// Stands for whatever is not set or not followed.
    pub const UNKNOWN: NodeId = 0;

    pub fn new() -> Self {
        let nodes = vec![Node { op: Op::Other, args: Vec::new(), width: 0 }];
        Self { nodes, position: Self::UNKNOWN, color: Self::UNKNOWN, indexed: Vec::new() }
    }

    pub fn push(&mut self, op: Op, args: &[NodeId], width: u8) -> NodeId {
        self.nodes.push(Node { op, args: args.to_vec(), width });
        self.nodes.len() - 1
    }

    /// The operands of each node with this operation.
    pub fn operands_of(&self, op: Op) -> impl Iterator<Item = &[NodeId]> {
        self.nodes.iter().filter(move |node| node.op == op).map(|node| node.args.as_slice())
    }

    /// What a value is, but for its size and any clamping to constants.
    pub fn bare(&self, mut id: NodeId) -> NodeId {
        // Nothing real is wrapped more often, and the bound keeps each look-up short.
        for _ in 0..8 {
            let Node { op, args, .. } = &self[id];
            id = match op {
                Op::Resize | Op::Call(Builtin::Clamp) => args[0],
                Op::Call(Builtin::Max | Builtin::Min) => {
                    args[usize::from(matches!(self[args[0]].op, Op::Constant(_)))]
                }
                _ => break,
            };
        }
        id
    }

    pub fn slot(&self, id: NodeId) -> Option<SlotId> {
        match self[self.bare(id)].op {
            Op::Slot(slot) => Some(slot),
            _ => None,
        }
    }

    pub fn constant(&self, id: NodeId) -> Option<f32> {
        match self[id].op {
            Op::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// A value without the constants that multiply or divide it, and what they come to.
    pub fn unscaled(&self, mut id: NodeId) -> (NodeId, f32) {
        let mut scale = 1.0;
        for _ in 0..4 {
            id = self.bare(id);
            let &[a, b] = &self[id].args[..] else { break };
            (id, scale) = match (self[id].op, self.constant(a), self.constant(b)) {
                (Op::Multiply, _, Some(factor)) => (a, scale * factor),
                (Op::Multiply, Some(factor), _) => (b, scale * factor),
                (Op::Divide, _, Some(divisor)) => (a, scale / divisor),
                _ => break,
            };
        }
        (id, scale)
    }

    /// For each node, whether any of `ends` depends on it.
    pub fn feeds(&self, ends: impl IntoIterator<Item = NodeId>) -> Vec<bool> {
        let mut feeds = vec![false; self.nodes.len()];
        ends.into_iter().for_each(|end| feeds[end] = true);
        for (id, node) in self.nodes.iter().enumerate().rev() {
            if feeds[id] {
                node.args.iter().for_each(|&arg| feeds[arg] = true);
            }
        }
        feeds
    }

    /// For each node, the union of the marks of all that it depends on, itself included.
    pub fn inherit(&self, mark: &dyn Fn(NodeId) -> u32) -> Vec<u32> {
        let mut marks: Vec<u32> = Vec::with_capacity(self.nodes.len());
        for (id, node) in self.nodes.iter().enumerate() {
            marks.push(node.args.iter().fold(mark(id), |union, &arg| union | marks[arg]));
        }
        marks
    }
}
