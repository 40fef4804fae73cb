//! Edits for the slips that are made with matrices: the side, the order, the w, or one too many or too few.

use super::writer::{Change, Writer};
use crate::glsl::{BinaryOp, Builtin, Type};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::sources::Sources;
use crate::judge::labels::{Frame, Label, Quantity};
use crate::shader::inputs::Space;

impl Writer<'_> {
    /// The other w in `vec4(v, w)`.
    pub fn other_w(&mut self, at: NodeId) {
        let case = self.case;
        let is_padded =
            case.flow[at].op == Op::Construct && case.flow[at].ty == Type::VEC4 && case.is_spatial[at];
        let Some(&w) =
            case.flow[at].operands.last().filter(|&&w| is_padded && case.flow[w].op == Op::Literal)
        else {
            return;
        };
        let (from, to) = if case.constant(w) == Some(0.0) { ("0", "1") } else { ("1", "0") };
        let edit = self.replacement(w, case.text(w).replacen(from, to, 1));
        self.edit(at, Change::W, vec![edit], None);
    }

    /// The slips of one product or function of matrices. A matrix of the shader's own is there on purpose.
    pub fn matrix_slips(&mut self, at: NodeId) {
        let case = self.case;
        let is_matrix = |id: NodeId| case.flow[id].ty.columns().is_some();
        match (case.flow[at].op, &case.flow[at].operands[..]) {
            (Op::Binary(BinaryOp::Multiply), &[a, b]) if is_matrix(a) || is_matrix(b) => {
                let is_usual = case.is_known_matrix(a) && !is_matrix(b);
                if !is_usual && (case.labels[at].is_none() || !is_matrix(a) || case.is_spatial[a]) {
                    self.replace(
                        at,
                        Change::MatrixSide,
                        format!("{} * {}", self.summand(b), self.summand(a)),
                    );
                }
                for (dropped, kept) in [(a, b), (b, a)] {
                    // The mesh's own vectors always need a matrix.
                    let is_raw = case.vector(kept).is_some_and(|it| it.frame == Frame::OBJECT)
                        && !case.sources[kept].has(Sources::LAMPS);
                    if case.is_known_matrix(dropped) && !is_raw {
                        self.replace(at, Change::Matrix, self.summand(kept));
                    }
                }
            }
            (Op::Construct, &[a, b, c]) if case.flow[at].ty == Type::MAT3 => {
                let rank = |id: &NodeId| {
                    [Quantity::Tangent, Quantity::Bitangent]
                        .iter()
                        .position(|&axis| case.vector(*id).is_some_and(|it| it.quantity == axis))
                        .unwrap_or(2)
                };
                let mut axes = [a, b, c];
                axes.sort_by_key(rank);
                if axes != [a, b, c] {
                    self.replace(
                        at,
                        Change::Axes,
                        format!("mat3({})", axes.map(|id| case.text(id)).join(", ")),
                    );
                }
            }
            (Op::Builtin(Builtin::Transpose | Builtin::Inverse), &[inner])
                if case.is_spatial[inner] || case.labels[at].is_none() =>
            {
                self.replace(at, Change::MatrixSide, case.text(inner).into());
            }

            _ => {}
        }
    }

    /// For when the likely edits fail: a slip with any matrix on the way, also one whose result has a label.
    pub fn any_matrix_slip(&mut self, vector: NodeId) {
        let case = self.case;
        let trail = case.trail(vector);
        for &id in &trail {
            self.matrix_slips(id);
            self.other_w(id);
            self.other_matrix(id);
        }
        for id in trail.into_iter().filter(|&id| case.flow[id].ty.columns().is_some()) {
            let wrap = |function| format!("{function}({})", case.text(id));
            match case.labels[id] {
                Some(Label::Matrix(own)) if self.is_assigned(id) => {
                    let next = self
                        .known_matrices(id)
                        .into_iter()
                        .filter(|(.., it)| it.from == own.to)
                        .map(|(name, ..)| name);
                    for name in next.chain(self.unused_matrices(id).into_iter().map(|(name, _)| name)) {
                        self.replace(id, Change::Matrix, format!("{name} * {}", self.summand(id)));
                    }
                }
                _ if case.is_call(id, Builtin::Inverse) => {
                    self.replace(id, Change::Transpose, wrap("transpose"))
                }
                _ if case.is_spatial[id] => self.replace(id, Change::MatrixSide, wrap("transpose")),
                _ => {}
            }
        }
    }

    /// `value` is what `gl_Position` is given.
    pub fn place_vertex(&mut self, value: NodeId) {
        let (case, (unknown, _)) = (self.case, self.case.unknown_part(value));
        unknown.iter().for_each(|&id| self.matrix_slips(id));
        let is_position =
            |id: &NodeId| case.vector(*id).is_some_and(|it| it.quantity == Quantity::Position && it.is_exact);
        let starts = Vec::from_iter(case.trail(value).into_iter().rev().filter(is_position));
        self.any_matrix_slip(value);
        for &start in starts.iter().filter(|&&id| case.place(value).1.contains(case.place(id).1)) {
            self.transform(value, start, Space::Clip);
        }
        for &id in starts.iter().filter(|&&id| id != value) {
            if self.is_assigned(id) {
                [Space::World, Space::Eye].into_iter().for_each(|space| self.transform(id, id, space));
            }
        }
    }

    pub fn other_matrix(&mut self, at: NodeId) {
        let node = &self.case.flow[at];
        if self.case.is_known_matrix(at) && matches!(node.op, Op::Read | Op::Input(_)) {
            let known = self.known_matrices(at).into_iter().map(|(name, ty, _)| (name, ty));
            for (name, _) in known.chain(self.unused_matrices(at)).filter(|&(_, ty)| ty == node.ty) {
                self.replace(at, Change::Matrix, name);
            }
        }
    }
}
