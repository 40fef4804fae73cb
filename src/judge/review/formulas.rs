//! Edits for a vector that is no known quantity: the slips of each operation, and the nearest quantity written anew.

use super::writer::{signed, term, Change, Writer};
use crate::glsl::{BinaryOp, Builtin, Type};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::{Beam, Frame, Label, Quantity, Vector};
use crate::shader::inputs::Space;

impl Writer<'_> {
    /// `user` is what the vector goes into.
    pub fn make_known(&mut self, vector: NodeId, user: NodeId) {
        let case = self.case;
        let (unknown, known) = case.unknown_part(vector);
        known.iter().filter(|&&id| case.vector(id).is_some()).for_each(|&id| self.undo_negations(id));
        known
            .iter()
            .filter(|&&id| case.vector(id).is_some())
            .flat_map(|&id| case.trail(id).pop())
            .for_each(|id| self.other_w(case.flow.origin(id)));
        unknown.iter().for_each(|&id| self.slips(id));
        for id in case.trail(vector) {
            self.undo_rescaling(id);
        }
        self.write_highlight(vector, user);
        let made = Some(case.flow.origin(vector)).filter(|&id| case.labels[id].is_some());
        for id in
            made.into_iter().chain(unknown).filter(|&id| case.flow[id].is_vector() && case.is_spatial[id])
        {
            if self.is_assigned(id) || id == vector {
                self.rewrite(id, user);
            }
        }
        known.iter().for_each(|&id| self.other_matrix(id));
        self.any_matrix_slip(vector);
    }

    /// At each place on the way here where a direction is first turned round.
    pub fn undo_negations(&mut self, vector: NodeId) {
        let case = self.case;
        let is_negated = |id: NodeId| case.vector(id).is_some_and(|it| it.negated && !it.quantity.is_point());
        for id in case.trail(vector).into_iter().filter(|&id| is_negated(id)) {
            if case.is_call(id, Builtin::Reflect) || !case.parents(id).into_iter().any(is_negated) {
                self.negate(id);
            }
        }
    }

    /// A point that is normalized, or a normal that is shifted into or out of the range of a colour.
    fn undo_rescaling(&mut self, at: NodeId) {
        let case = self.case;
        let (unknown, known) = case.unknown_part(at);
        let &[scaled] = &known[..] else { return };
        let exact = |id: NodeId| Some((id, case.vector(id).filter(|it| it.is_exact)?.quantity));
        let Some((inner, quantity)) = case.trail(scaled).into_iter().rev().find_map(exact) else { return };
        let is_shift = |&id: &NodeId| match case.flow[id].op {
            Op::Literal => matches!(case.constant(id), Some(0.5 | 1.0 | 2.0)),
            op => matches!(op, Op::Binary(_) | Op::Read),
        };
        if quantity.is_point() && case.is_call(at, Builtin::Normalize) {
            self.replace(at, Change::Unnormalize, case.text(case.flow[at].operands[0]).into());
        } else if quantity == Quantity::Normal
            && case.labels[at].is_none()
            && case.place(at).1.contains(case.place(inner).1)
            && unknown.iter().all(is_shift)
        {
            self.replace(at, Change::Range, case.text(inner).into());
        }
    }

    fn slips(&mut self, at: NodeId) {
        let (case, node) = (self.case, &self.case.flow[at]);
        self.matrix_slips(at);
        match (node.op, &node.operands[..]) {
            (Op::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract)), &[a, b])
                if node.is_vector() && case.is_spatial[at] =>
            {
                let sign = if op == BinaryOp::Add { '-' } else { '+' };
                self.replace(at, Change::Operator, format!("{} {sign} {}", case.text(a), self.summand(b)));
                if op == BinaryOp::Add {
                    self.replace(at, Change::Operator, format!("{} - {}", case.text(b), self.summand(a)));
                } else if case.vector(a).is_some_and(|it| matches!(it.quantity, Quantity::End(_))) {
                    self.other_variable(b, &|own, other| {
                        let is_stray = matches!(own.quantity, Quantity::End(_) | Quantity::Normal);
                        is_stray && other.quantity == Quantity::Position && other.frame == own.frame
                    });
                }
            }
            (Op::Builtin(Builtin::Reflect), &[a, b]) => {
                self.replace(at, Change::Arguments, format!("reflect({}, {})", case.text(b), case.text(a)));
            }
            _ => {}
        }
    }

    /// Only from the quantities that it is made of already, so that nothing which the author put in is lost.
    fn rewrite(&mut self, at: NodeId, user: NodeId) {
        use Quantity::*;
        let case = self.case;
        let (unknown, known) = case.unknown_part(at);
        let is_here =
            |id: &NodeId| case.flow[*id].stage == case.flow[at].stage && case.flow[*id].expr().is_some();
        let mut parts = Vec::from_iter(known.iter().filter_map(|&id| Some((id, case.vector(id)?))));
        parts.extend(case.vector(at).map(|point| (at, point)).filter(|_| parts.is_empty()));
        let find = |test: &dyn Fn(Quantity) -> bool| {
            parts.iter().copied().find(|(id, it)| test(it.quantity) && is_here(id))
        };
        let only = |test: &dyn Fn(Quantity) -> bool| parts.iter().all(|(_, it)| test(it.quantity));
        let is_literal =
            |id: &NodeId| case.flow[*id].op == Op::Literal && !matches!(case.constant(*id), Some(0.0 | 1.0));
        let is_own = |id: &NodeId| {
            let node = &case.flow[*id];
            let is_made = node.op == Op::Construct && node.operands.len() > 2;
            is_made
                || (node.is_scalar() && case.is_spatial[*id])
                || (node.is_vector() && !case.is_spatial[*id])
        };
        if unknown.iter().any(is_own) || known.iter().any(|&id| case.is_texel(id)) {
            return;
        }
        let has_numbers = unknown.iter().any(is_literal);
        let has_matrices = known.iter().any(|&id| case.is_known_matrix(id));
        let met =
            case.flow[user].operands.iter().filter_map(|&id| case.direction(id)).map(|it| it.quantity).next();
        let unit = |(id, it): (NodeId, Vector), sign: bool| {
            let text = if it.is_exact { self.xyz(id) } else { format!("normalize({})", self.xyz(id)) };
            signed(&text, it.negated != sign)
        };
        let [lamp, eye] =
            [false, true].map(|is_eye| find(&|it| matches!(it, Towards(beam) if beam.is_eye() == is_eye)));
        let text = match (lamp, eye, find(&|it| it == Normal)) {
            _ if has_matrices => {
                let Some((start, first)) = find(&|_| true).filter(|_| !has_numbers) else { return };

                if only(&|it| it == first.quantity) {
                    let input = case
                        .trail(start)
                        .into_iter()
                        .rev()
                        .find(|id| case.flow[*id].ty == Type::VEC3 && is_here(id));
                    let start = input.filter(|_| case.flow[start].op == Op::Construct).unwrap_or(start);
                    [Space::World, Space::Eye].into_iter().for_each(|space| self.transform(at, start, space));
                }
                return;
            }
            (Some(lamp), Some(eye), None) if met == Some(Normal) => {
                format!("normalize({} + {})", unit(lamp, false), unit(eye, false)).replace("+ -", "- ")
            }
            (Some(ray), None, Some(normal)) | (None, Some(ray), Some(normal))
                if self.is_mirroring(at, normal.0, met) =>
            {
                format!("reflect({}, {})", unit(ray, true), unit(normal, false))
            }
            _ if has_numbers || !only(&|it| it.is_point() || it == Towards(Beam::Eye)) => return,
            _ => return self.write_ray(at, &parts),
        };
        self.replace(at, Change::Formula, self.fitted(at, text, false));
    }

    /// It takes a cosine, as a reflection does, and is neither a projection nor a ray bent by a fixed amount.
    fn is_mirroring(&self, at: NodeId, normal: NodeId, met: Option<Quantity>) -> bool {
        let (case, (unknown, known)) = (self.case, self.case.unknown_part(at));
        let (node, normal) = (&case.flow[at], &case.flow[normal]);
        let takes_cosine = |&id: &NodeId| {
            case.cosine(id).is_some() || case.is_call(id, Builtin::Reflect) || case.is_call(id, Builtin::Dot)
        };
        let leaves_surface = node.each_lane().any(|lane| node.xyz(lane).dot(normal.xyz(lane)).abs() > 0.02);
        matches!(met, Some(Quantity::Towards(_)))
            && leaves_surface
            && unknown.iter().chain(&known).any(takes_cosine)
    }

    /// From the surface to a lamp, or to the eye if it is made from the position alone.
    fn write_ray(&mut self, at: NodeId, parts: &[(NodeId, Vector)]) {
        let case = self.case;
        let exact = |test: &dyn Fn(Quantity) -> bool| {
            let mut trails = parts.iter().flat_map(|&(id, _)| case.trail(id).into_iter().rev());
            trails.find(|&id| {
                let is_here = case.flow[id].stage == case.flow[at].stage && case.flow[id].expr().is_some();
                is_here && case.vector(id).is_some_and(|it| test(it.quantity) && it.is_exact && !it.negated)
            })
        };
        let Some(position) = exact(&|it| it == Quantity::Position) else { return };
        let ray = |writer: &Self, end: &str| {
            writer.fitted(at, format!("normalize({end} - {})", term(&writer.xyz(position))), false)
        };
        if let Some(end) = exact(&|it| matches!(it, Quantity::End(_))) {
            return self.replace(at, Change::Formula, ray(self, &self.xyz(end)));
        }
        if !case.vector(at).is_some_and(|it| it.negated && it.frame == Frame::WORLD) {
            return;
        }
        for (name, _, label) in self.scope(at) {
            if matches!(label, Label::Vector(it) if it.quantity == Quantity::End(Beam::Eye)) {
                self.replace(at, Change::Formula, ray(self, &name));
            }
        }
        let shader = case.shader(at);
        for unused in shader
            .variables
            .iter()
            .filter(|it| !it.reached && it.ty == Type::VEC3 && it.storage == crate::glsl::Storage::Uniform)
        {
            self.replace(at, Change::Formula, ray(self, &unused.name));
        }
        self.replace_declaring(
            at,
            Change::Formula,
            ray(self, "cameraPosition"),
            "uniform vec3 cameraPosition",
        );
    }
}
