//! Edits for two vectors that meet in different spaces.

use super::writer::Writer;
use crate::glsl::{Builtin, Stage};
use crate::judge::labels::flow::{NodeId, Op};
use crate::judge::labels::Frame;

impl Writer<'_> {
    pub fn join_spaces(&mut self, [a, b]: [NodeId; 2]) {
        let case = self.case;
        let frame = |id: NodeId| case.vector(id).map(|it| it.frame);
        let Some((of_a, of_b)) = frame(a).zip(frame(b)) else { return };
        let is_proper = |frame| matches!(frame, Frame::WORLD | Frame::EYE);
        // Nothing is taken from world or eye space to object or clip space.
        let mut moves = vec![(a, of_a, of_b), (b, of_b, of_a)];
        moves.retain(|&(_, from, to)| !is_proper(from) || is_proper(to) || to == Frame::Tangent);
        moves.sort_by_key(|&(_, from, _)| is_proper(from));
        let astray = |&(vector, from, to): &(NodeId, Frame, Frame)| {
            let mut trail = case.trail(vector);
            // A frame is applied late, and a matrix early.
            if [from, to].contains(&Frame::Tangent) {
                trail.reverse();
                trail.rotate_left(1);
            }
            trail.into_iter().filter(move |&id| frame(id) == Some(from)).map(move |id| (id, to))
        };
        for (id, to) in moves.iter().flat_map(astray) {
            self.other_variable(id, &|own, other| own.quantity == other.quantity && other.frame == to);
            let is_normalized =
                case.flow.ahead(id).first().is_some_and(|&user| case.is_call(user, Builtin::Normalize));
            if frame(id) == Some(Frame::Tangent) && case.flow[id].op == Op::Read && is_normalized {
                self.through_frame(id, true);
            }
        }
        moves.iter().flat_map(|&(vector, ..)| case.trail(vector)).for_each(|id| self.matrix_slips(id));
        for (id, to) in moves.iter().flat_map(astray) {
            if self.is_assigned(id) || id == a || id == b || matches!(case.flow[id].op, Op::Input(_)) {
                self.move_to(id, to);
            }
        }
        // A lamp is in the space of what it meets, so the cause may be a normal or a position that is not here.
        for &(_, from, to) in &moves {
            for id in
                case.live().filter(|&id| case.flow[id].stage == Stage::Vertex && frame(id) == Some(from))
            {
                if self.is_assigned(id) {
                    self.move_to(id, to);
                }
            }
        }
        moves.iter().for_each(|&(vector, ..)| self.any_matrix_slip(vector));
    }

    fn move_to(&mut self, id: NodeId, to: Frame) {
        let case = self.case;
        let Some(own) = case.vector(id) else { return };
        let (Frame::Of(_), Frame::Of(space)) = (own.frame, to) else {
            return self.through_frame(id, own.frame == Frame::Tangent);
        };
        let is_start = |it: &NodeId| {
            matches!(case.flow[*it].op, Op::Input(_))
                && case.vector(*it).is_some_and(|it| it.quantity == own.quantity)
        };
        case.trail(id)
            .into_iter()
            .filter(is_start)
            .chain([id])
            .for_each(|start| self.transform(id, start, space));
    }
}
