//! The spaces that each matrix leads from and to, and so the space of every vector.

use super::by_name;
use super::cosines::Cosine;
use super::flow::Op;
use super::meaning::{Matrix, Meaning, Space, VertexPart};
use super::name::MatrixName;
use super::part::{Factor, Part, Source};
use super::slot::SlotId;
use super::study::Study;
use super::vectors::Vectors;
use crate::glsl::Builtin;

/// Where the pair does its lighting.
pub struct Spaces {
    /// Of the normal, where it meets the light.
    pub normal: Option<Space>,
    /// Of the position, if a point is taken from it in world or eye space.
    pub position: Option<Space>,
    /// For whatever meets neither.
    pub usual: Space,
}

impl Spaces {
    /// The space for a uniform that meets a vector in `met`. Object space is right only if all the lighting is there.
    pub fn for_meeting(&self, met: Option<Space>) -> Space {
        let is_proper = |space: &Space| matches!(space, Space::World | Space::Eye);
        let proper = [met, self.position, self.normal].into_iter().flatten().find(is_proper);
        proper.or(met.filter(|&space| space == Space::Object)).unwrap_or(self.usual)
    }
}

impl Study<'_> {
    fn matrix(&self, factor: Factor) -> Option<Matrix> {
        let Some(id) = factor.slot else { return *self.built.get(factor.node)? };
        match self.meanings[id]? {
            Meaning::Matrix(matrix) => Some(matrix),
            _ => None,
        }
    }

    /// The spaces that a factor leads from and to, as the shader applies it.
    pub fn span(&self, factor: Factor) -> Option<(Space, Space)> {
        let Matrix { from, to, for_normals, for_rows } = self.matrix(factor)?;
        let is_reversed = !for_normals && factor.inverse != (factor.transposed != for_rows);
        Some(if is_reversed { (to, from) } else { (from, to) })
    }

    /// The space in which an attribute has arrived.
    pub fn space_of(&self, part: &Part) -> Option<Space> {
        let last = part.path.iter().rev().find_map(|&factor| self.span(factor));
        last.map(|(_, to)| to).or(part
            .path
            .iter()
            .all(|factor| factor.slot.is_some())
            .then_some(Space::Object))
    }
}

/// `usual` is the space of lighting if nothing in the pair says.
pub fn settle(study: &mut Study, vectors: &Vectors, cosines: &[Cosine], usual: Option<Space>) -> Spaces {
    let for_rows = writes_rows(study);
    let mut solver = Solver { study, for_rows };
    let has_origin = vectors.points.iter().any(|(point, _)| point.source == Source::Origin);
    for (id, slot) in solver.study.slots.iter().enumerate() {
        match slot.name.matrix().filter(|_| slot.ty.columns().is_some()) {
            Some(MatrixName::Between(Space::Object, Space::World))
                if has_origin && slot.field.may_say_more_than_model() => {}
            Some(MatrixName::Between(from, to)) => solver.set(id, Matrix::between(from, to)),
            Some(MatrixName::Normals(Some(to))) => solver.set(id, Matrix::normals(to)),
            Some(MatrixName::Unrelated) => solver.study.settle(id, Meaning::Free),
            _ => {}
        }
    }
    let first_point = vectors.points.iter().find_map(|(point, _)| point.uniform());
    let has_two_points =
        vectors.points.iter().any(|(point, _)| point.uniform().is_some_and(|id| Some(id) != first_point));
    let has_eye = vectors
        .points
        .iter()
        .filter_map(|(point, _)| point.uniform())
        .any(|id| solver.study.slots[id].name.is_camera());
    let eye_matrices = eye_matrices(solver.study);
    let middle = if (has_two_points || has_eye || !eye_matrices.is_empty()) && !has_origin {
        Space::World
    } else {
        Space::Eye
    };
    let positions =
        vectors.parts[solver.study.flow.position].iter().filter(|part| part.source == Source::Position);
    if let Some(position) = positions.max_by_key(|part| part.path.len()) {
        if middle == Space::World {
            solver.widen_projection(&position.path);
        }
        solver.fill(&position.path, Space::Object, Space::Clip, middle);
        solver.close_gaps(&position.path);
    }
    by_name::settle_viewing(solver.study);
    for (_, position) in &vectors.points {
        let end = if has_origin || position.path.len() > 1 { Space::Eye } else { Space::World };
        solver.fill(&position.path, Space::Object, end, Space::World);
    }

    let study = &*solver.study;
    let lamps_first =
        vectors.points.iter().filter(|(point, _)| point.source != Source::Origin).chain(&vectors.points);
    let mut spaces = lamps_first.filter_map(|(_, position)| study.space_of(position));
    let position = spaces.find(|space| matches!(space, Space::World | Space::Eye));
    let beams = cosines.iter().flat_map(|cosine| &cosine.beams);
    let of_beam =
        beams.clone().find_map(|beam| study.span(*beam.path.last()?)).map(|(_, to)| to.min(Space::Eye));
    let has_model =
        study.has(|meaning| matches!(meaning, Meaning::Matrix(matrix) if matrix.to == Space::World));
    let usual = position.or(of_beam).or(usual).unwrap_or(if has_model { Space::World } else { Space::Eye });

    let attributes = || {
        cosines
            .iter()
            .flat_map(|cosine| &cosine.surface)
            .chain(vectors.parts.iter().flat_map(|all| all.iter()))
    };
    let is_normal = |study: &Study, part: &Part| matches!(part.source, Source::Attribute(id) if study.meanings[id] == Some(Meaning::Vertex(VertexPart::Normal)));
    let mut directions =
        Vec::from_iter(attributes().filter(|part| matches!(part.source, Source::Attribute(_))));
    directions.sort_by_key(|part| (!is_normal(study, part), usize::MAX - part.path.len()));
    for part in &directions {
        solver.fill_for_direction(&part.path, is_normal(solver.study, part), usual.max(Space::World));
    }
    let study = &*solver.study;
    let mut met = cosines.iter().flat_map(|cosine| &cosine.surface).chain(directions);
    let normal = met.find(|part| is_normal(study, part)).and_then(|part| study.space_of(part));
    let spaces = Spaces { normal, position, usual };
    for beam in beams.chain(vectors.points.iter().map(|(point, _)| point)) {
        solver.fill_for_beam(&beam.path, spaces.for_meeting(normal));
    }
    eye_matrices.into_iter().for_each(|id| solver.set(id, Matrix::between(Space::Eye, Space::World)));
    for (id, slot) in solver.study.open() {
        if slot.name.matrix() == Some(MatrixName::Normals(None)) {
            solver.set(id, Matrix::normals(usual.max(Space::World)));
        }
    }
    spaces
}

/// The matrices whose last column is taken as a point, which is where an inverse view matrix has the eye.
fn eye_matrices(study: &Study) -> Vec<SlotId> {
    let flow = study.flow;
    let columns = flow.nodes.iter().filter(|node| node.op == Op::Pick(3) && node.width == 4);
    let is_unnamed_or_inverse = |&id: &SlotId| {
        study.meanings[id].is_none_or(|it| it == Meaning::Matrix(Matrix::between(Space::Eye, Space::World)))
    };
    columns.filter_map(|node| flow.slot(node.args[0])).filter(is_unnamed_or_inverse).collect()
}

/// Whether the pair is written for row vectors throughout. A matrix on the right in one place is a slip.
fn writes_rows(study: &Study) -> bool {
    let flow = study.flow;
    let has_uniform = flow.inherit(&|id| matches!(flow[id].op, Op::Slot(_) if flow[id].width == 0).into());
    let applied = flow.nodes.iter().filter(|node| node.op == Op::Transform && node.width > 0);
    let matrices =
        Vec::from_iter(applied.map(|node| node.args[0]).filter(|&matrix| has_uniform[matrix] != 0));
    matrices.len() > 1 && matrices.iter().all(|&matrix| flow[matrix].op == Op::Call(Builtin::Transpose))
}

struct Solver<'s, 'a> {
    study: &'s mut Study<'a>,
    for_rows: bool,
}

impl Solver<'_, '_> {
    fn set(&mut self, id: SlotId, matrix: Matrix) {
        let meaning = Meaning::Matrix(Matrix { for_rows: self.for_rows, ..matrix });
        self.study.settle(id, if matrix.from == matrix.to { Meaning::Free } else { meaning });
    }

    fn open(&self, factor: &Factor) -> Option<SlotId> {
        factor.slot.filter(|&id| self.study.is_open(id))
    }

    /// Gives the open matrices of a path the steps from `start` to `end` that the others leave. Two that share
    /// three steps meet at `middle`, and those that are left over come before the model matrix, and are free.
    fn fill(&mut self, path: &[Factor], start: Space, end: Space, middle: Space) {
        let (mut run, mut from) = (Vec::new(), start);
        for factor in path.iter().map(Some).chain([None]) {
            run.extend(factor.and_then(|factor| self.open(factor)).filter(|id| !run.contains(id)));
            let Some((to, next)) = factor.map_or(Some((end, end)), |&factor| self.study.span(factor)) else {
                continue;
            };
            let steps = (to as usize).saturating_sub(from as usize);
            let spare = run.len().saturating_sub(steps);
            let (count, mut at) = (run.len(), from);
            for (place, id) in run.drain(..).enumerate() {
                let reached = match count - place {
                    _ if place < spare => at,
                    1 => to,
                    2 if steps == 3 && count == 2 => middle,
                    _ => Space::ALL[at as usize + 1],
                };
                self.set(id, Matrix::between(at, reached));
                at = reached;
            }
            from = next;
        }
    }

    /// A pair that is given the eye lights in world space. So with no view matrix, its projection has that step too.
    fn widen_projection(&mut self, path: &[Factor]) {
        let [first, last] = *path else { return };
        let reaches_eye =
            |meaning| matches!(meaning, Meaning::Matrix(m) if !m.for_normals && m.to == Space::Eye);
        let is_model =
            self.open(&first).is_some() || self.study.span(first) == Some((Space::Object, Space::World));
        if is_model
            && self.study.span(last) == Some((Space::Eye, Space::Clip))
            && !self.study.has(reaches_eye)
        {
            last.slot.into_iter().for_each(|id| {
                self.study.meanings[id] = None;
                self.set(id, Matrix::between(Space::World, Space::Clip));
            });
        }
    }

    /// A step to clip space that the pair has no matrix for goes to a neighbour. One that it has and leaves out
    /// is a fault, and stays. Of two matrices for the same step, the later is free.
    fn close_gaps(&mut self, path: &[Factor]) {
        let mut chain: Vec<(SlotId, Matrix)> = Vec::new();
        for &factor in path.iter().filter(|factor| !factor.inverse) {
            let Some((id, matrix)) = factor.slot.zip(self.study.matrix(factor)) else { continue };
            if chain.iter().any(|&(other, same)| other != id && same == matrix) {
                self.study.meanings[id] = Some(Meaning::Free);
            } else {
                chain.push((id, matrix));
            }
        }
        let builds_its_own = path.iter().any(|factor| factor.slot.is_none() || factor.inverse);
        for place in 0..=chain.len() {
            let before = place.checked_sub(1).map(|before| chain[before].1.to).unwrap_or(Space::Object);
            let after = chain.get(place).map_or(Space::Clip, |(_, matrix)| matrix.from);
            let spans_it =
                |m: Matrix| !m.for_normals && m.from.min(m.to) <= before && m.from.max(m.to) >= after;
            let is_left_out = self.study.has(|meaning| matches!(meaning, Meaning::Matrix(m) if spans_it(m)));
            if before >= after || is_left_out || (builds_its_own && place > 0) || chain.is_empty() {
                continue;
            }
            let (id, matrix) = &mut chain[place.saturating_sub(1)];
            *matrix =
                if place == 0 { Matrix { from: before, ..*matrix } } else { Matrix { to: after, ..*matrix } };
            self.study.meanings[*id] = Some(Meaning::Matrix(*matrix));
        }
    }

    fn fill_for_direction(&mut self, path: &[Factor], is_normal: bool, end: Space) {
        if let Some((first, id)) = path.first().and_then(|first| Some((first, self.open(first)?))) {
            let next = path[1..].iter().find_map(|&factor| self.study.span(factor));
            let is_followed = path[1..].iter().any(|factor| self.open(factor).is_some());
            let to = next.map_or(if is_followed { Space::World } else { end }, |(from, _)| from);
            let is_named = self.study.slots[id].name.matrix().is_some();
            let for_normals = (is_normal || is_named) && !first.inverse;
            self.set(id, Matrix { for_normals, ..Matrix::between(Space::Object, to) });
        }
        self.fill(path, Space::Object, end, Space::World);
    }

    /// A lamp is given in world space, unless a known matrix takes it from another.
    fn fill_for_beam(&mut self, path: &[Factor], end: Space) {
        match path {
            [only] if end == Space::Object => {
                let (from, to) = if only.inverse { (end, Space::World) } else { (Space::World, end) };
                self.open(only).into_iter().for_each(|id| self.set(id, Matrix::between(from, to)));
            }
            _ => self.fill(path, Space::World, end, Space::World),
        }
    }
}
