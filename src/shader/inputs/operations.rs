//! GLSL's operators and constructors as nodes of the flow, so that different spellings of one thing look alike.

use super::flow::{Flow, NodeId, Op};
use crate::glsl::{BinaryOp, Builtin, Type};

impl Flow {
    pub fn negate(&mut self, id: NodeId) -> NodeId {
        match self[id].op {
            Op::Constant(value) => self.push(Op::Constant(-value), &[], self[id].width),
            _ => self.push(Op::Negate, &[id], self[id].width),
        }
    }

    pub fn binary(&mut self, op: BinaryOp, [a, b]: [NodeId; 2], types: [Type; 2], width: u8) -> NodeId {
        let [a_is_matrix, b_is_matrix] = types.map(|ty| ty.columns().is_some());
        let has_scalar = types.iter().any(|ty| ty.width() == Some(1));
        let numbers = self.constant(a).zip(self.constant(b)).filter(|_| types == [Type::FLOAT; 2]);
        match (op, numbers) {
            (BinaryOp::Multiply, Some((a, b))) => return self.push(Op::Constant(a * b), &[], 1),
            (BinaryOp::Divide, Some((a, b))) => return self.push(Op::Constant(a / b), &[], 1),
            _ => {}
        }
        match op {
            BinaryOp::Add => self.push(Op::Add, &[a, b], width),
            BinaryOp::Subtract => {
                let b = self.negate(b);
                self.push(Op::Add, &[a, b], width)
            }
            BinaryOp::Multiply if a_is_matrix && !has_scalar => self.push(Op::Transform, &[a, b], width),
            BinaryOp::Multiply if b_is_matrix && !has_scalar => {
                let transposed = self.push(Op::Call(Builtin::Transpose), &[b], 0);
                self.push(Op::Transform, &[transposed, a], width)
            }
            BinaryOp::Multiply => self.push(Op::Multiply, &[a, b], width),
            BinaryOp::Divide => self.push(Op::Divide, &[a, b], width),
            BinaryOp::Remainder => self.push(Op::Other, &[a, b], width),
            _ => self.push(Op::Compare(op), &[a, b], width),
        }
    }

    pub fn call(&mut self, function: Builtin, args: &[NodeId], width: u8) -> NodeId {
        if function != Builtin::Distance {
            return self.push(Op::Call(function), args, width);
        }
        let negated = self.negate(args[1]);
        let difference = self.push(Op::Add, &[args[0], negated], self[args[0]].width);
        self.push(Op::Call(Builtin::Length), &[difference], 1)
    }

    pub fn swizzle(&mut self, id: NodeId, picks: &[u8]) -> NodeId {
        match (picks, self[id].op) {
            // The w that a constructor added.
            ([3], Op::Resize) if self[id].args.len() == 2 => self[id].args[1],
            (&[only], _) => self.piece(id, only).unwrap_or_else(|| self.push(Op::Pick(only), &[id], 1)),
            _ => self.push(Op::Resize, &[id], picks.len() as u8),
        }
    }

    /// The `b` of `vec3(a, b, c).y`.
    fn piece(&self, id: NodeId, component: u8) -> Option<NodeId> {
        let whole = &self[*self[id].args.first().filter(|_| self[id].op == Op::Resize)?];
        let is_of_numbers = whole.args.len() == 3 && whole.args.iter().all(|&arg| self[arg].width == 1);
        whole.args.get(usize::from(component)).copied().filter(|_| whole.op == Op::Compose && is_of_numbers)
    }

    /// `old` after an assignment to some of its components.
    pub fn overwrite(&mut self, old: NodeId, picks: &[u8], new: NodeId, width: u8) -> NodeId {
        match picks {
            [3] => self.push(Op::Resize, &[old, new], width),
            _ if picks.len() >= usize::from(width.clamp(2, 3)) => self.push(Op::Resize, &[new], width),
            _ if self[old].op == Op::Compose && self[old].args.len() < 16 => {
                let pieces = [&self[old].args[..], &[new]].concat();
                self.push(Op::Compose, &pieces, width)
            }
            _ if old == Self::UNKNOWN => self.push(Op::Compose, &[new], width),
            _ => self.push(Op::Compose, &[old, new], width),
        }
    }

    pub fn construct(&mut self, args: &[NodeId], width: u8) -> NodeId {
        let (main, w) = match args {
            [main @ .., w] if width == 4 && !main.is_empty() && self[*w].width == 1 => (main, Some(*w)),
            _ => (args, None),
        };
        let constants: Option<Vec<f32>> = main.iter().map(|&arg| self.constant(arg)).collect();
        if let Some(constants) = constants.filter(|_| w.is_none_or(|w| self.constant(w).is_some())) {
            return self.push(
                Op::Constant(constants.into_iter().find(|&n| n != 0.0).unwrap_or(0.0)),
                &[],
                width,
            );
        }
        let is_one_value = main.iter().all(|&arg| arg == main[0]);
        let whole = main.first().copied().filter(|_| is_one_value).or_else(|| self.taken_apart(main));
        let whole = whole.unwrap_or_else(|| self.push(Op::Compose, main, width.min(3)));
        self.push(Op::Resize, &Vec::from_iter([whole].into_iter().chain(w)), width)
    }

    /// The `v` of `v.x, v.y, v.z`, or the `m` of `m[0].xyz, m[1].xyz, m[2].xyz`.
    fn taken_apart(&self, pieces: &[NodeId]) -> Option<NodeId> {
        let source = |(index, &piece): (usize, &NodeId)| {
            let node = &self[self.bare(piece)];
            (node.op == Op::Pick(index as u8)).then(|| node.args[0])
        };
        let sources: Vec<NodeId> = pieces.iter().enumerate().map(source).collect::<Option<_>>()?;
        sources.first().copied().filter(|first| sources.iter().all(|source| source == first))
    }
}
