//! One run of a pair on a trial, with a label on every value that has one.

use super::flow::{Flow, Node, NodeId, Op};
use super::follow::follow;
use super::label::{Beam, Cosine, Frame, Label, Quantity, Vector};
use super::sources::{self, Sources, MOST_BEAMS};
use super::trial::Trial;
use super::truth::Truth;
use crate::geometry::Vertex;
use crate::glsl::run::Machine;
use crate::glsl::{BinaryOp, Builtin};
use crate::shader::{Binding, Pair};
use glam::{Vec3, Vec4};

/// At fewer points, a match could be chance.
const FEWEST_POINTS: u32 = 4;

pub struct Study {
    pub flow: Flow,
    pub truth: Truth,
    /// For each node.
    pub labels: Vec<Option<Label>>,
    pub sources: Vec<Sources>,
    /// For each node, what it brings in itself.
    seeds: Vec<Sources>,
}

impl Study {
    /// The machines have recorded everything at these points. `None` if that is too much to follow.
    pub fn new(
        pair: &Pair,
        bindings: &[Binding],
        trial: &Trial,
        points: &[Vertex],
        machines: &[Machine; 2],
    ) -> Option<Self> {
        let flow = follow(pair, machines, points.len())?;
        let (of_inputs, beams) = sources::of_inputs(bindings, &trial.values());
        let mut truth = Truth::new(trial, points);
        beams.into_iter().for_each(|(beam, end)| truth.add_beam(beam, end));
        let seed = |node: &Node| match node.op {
            // A whole struct, such as a lamp that is handed to a function, holds many inputs.
            Op::Input(first) if node.ty.scalar().is_none() => {
                let (variable, start) = pair.inputs[first].places[node.stage as usize]?;
                let end = start + pair.stages[node.stage as usize].components(node.ty);
                let places = pair.inputs.iter().map(|input| input.places[node.stage as usize]);
                let inside = places
                    .zip(&of_inputs)
                    .filter(|(place, _)| (Some((variable, start))..Some((variable, end))).contains(place));
                inside.map(|(_, &sources)| sources).reduce(|all, more| all | more)
            }
            Op::Input(input) => Some(of_inputs[input]),
            _ => None,
        };
        let seeds = flow.nodes.iter().map(|node| seed(node).unwrap_or_default()).collect();
        let mut study = Self { flow, truth, labels: Vec::new(), sources: Vec::new(), seeds };
        study.label_all();
        for number in 0..MOST_BEAMS {
            let Some((fixed, end)) = study.flow.ids().find_map(|id| study.fixed_beam(id)) else { break };
            let (beam, without) = (Beam::Fixed(number), study.truth.clone());
            study.add_fixed(beam, fixed, end);
            // A direction may as well be the way that the light travels.
            if end.w == 0.0 && study.lights_far_side(beam) {
                study.truth = without;
                study.add_fixed(beam, fixed, -end);
            }
        }
        Some(study)
    }

    pub fn vector(&self, id: NodeId) -> Option<Vector> {
        match self.labels[id] {
            Some(Label::Vector(vector)) => Some(vector),
            _ => None,
        }
    }

    pub fn cosine(&self, id: NodeId) -> Option<Cosine> {
        match self.labels[id] {
            Some(Label::Cosine(cosine)) => Some(cosine),
            _ => None,
        }
    }

    /// As `vector`, but the position in eye space is taken as the ray from the eye.
    pub fn direction(&self, id: NodeId) -> Option<Vector> {
        match self.vector(id)? {
            Vector { quantity: Quantity::Position, frame: Frame::EYE, .. } => {
                self.truth.direction(&self.flow[id], &|_| true)
            }
            vector => Some(vector).filter(|vector| !vector.quantity.is_point()),
        }
    }

    fn label_all(&mut self) {
        self.labels.clear();
        self.sources.clear();
        for (id, node) in self.flow.nodes.iter().enumerate() {
            let sources = node.from.iter().fold(self.seeds[id], |all, &(from, _)| all | self.sources[from]);
            let label = self.label(node, sources);
            // A member of a struct was made from all that the struct holds, but is only this.
            let sources = match label {
                Some(Label::Matrix(_)) => Sources::NONE,
                Some(Label::Vector(Vector {
                    quantity: Quantity::End(beam) | Quantity::Towards(beam),
                    ..
                })) => sources.only(Sources::of_beam(beam) | Sources::POSITION | Sources::ABSENT),
                _ => sources,
            };
            self.sources.push(sources);
            self.labels.push(label);
        }
    }

    fn label(&self, node: &Node, sources: Sources) -> Option<Label> {
        if let (Op::Read | Op::Write | Op::Interpolate, &[(from, _)]) = (node.op, &node.from[..]) {
            if self.flow[from].numbers == node.numbers && self.labels[from].is_some() {
                return self.labels[from];
            }
        }
        let is_geometry = !sources.is_within(Sources::FREE | Sources::OTHER);
        match node {
            _ if node.ty.columns().is_some() => self.truth.matrix(node).map(Label::Matrix),
            _ if node.ran.count_ones() < FEWEST_POINTS => None,
            _ if node.is_vector() => self.truth.vector(node, &|it| sources.may_give(it)).map(Label::Vector),
            _ if node.is_scalar() && is_geometry => {
                let cosine = self.truth.cosine(node, &|lane| node.number(0, lane));
                cosine.map(Label::Cosine).or_else(|| self.truth.distance(node).map(Label::Distance))
            }
            _ => None,
        }
    }

    /// If this node takes a vector of the shader's own for a lamp or the eye: that vector, and the beam's end.
    fn fixed_beam(&self, id: NodeId) -> Option<(NodeId, Vec4)> {
        use {BinaryOp::*, Builtin::*};
        let node = &self.flow[id];
        let &[a, b] = &node.operands[..] else { return None };
        [(a, b), (b, a)].into_iter().find_map(|(fixed, met)| {
            let known =
                self.vector(met).filter(|_| self.labels[id].is_none() && self.flow[fixed].is_vector())?;
            let Frame::Of(space) = known.frame else { return None };
            let (own, label) = (&self.flow[fixed], self.vector(fixed));
            let is_cosine = node.op == Op::Builtin(Dot) && known.quantity == Quantity::Normal;
            if is_cosine
                && label.is_some_and(|it| it.quantity == Quantity::Position && it.frame == known.frame)
            {
                // A lamp at the origin, as the sun is among planets.
                let is_new = label?.negated && known.frame == Frame::WORLD;
                return is_new.then_some((fixed, Vec4::W));
            }
            // A lamp's position may serve as the direction of a distant one.
            let is_lamp = label.is_some_and(|it| matches!(it.quantity, Quantity::End(Beam::Lamp(_))));
            let is_own = label.is_none() && self.sources[fixed].is_within(Sources::FREE);
            if !own.is_uniform() || !(is_own || (is_lamp && is_cosine && label?.frame == known.frame)) {
                return None;
            }
            let value = own.xyz(own.first_lane());
            let end = match (node.op, known.quantity, known.negated) {
                (Op::Binary(Subtract) | Op::Builtin(Distance), Quantity::Position, false) => {
                    value.extend(1.0)
                }
                (Op::Binary(Add), Quantity::Position, true) => value.extend(1.0),
                (Op::Binary(Add), Quantity::Towards(Beam::Eye), false) if self.is_ray(met) => {
                    value.extend(1.0)
                }

                (Op::Builtin(Reflect), Quantity::Normal, _) => -value.try_normalize()?.extend(0.0),
                (Op::Binary(Add), Quantity::Towards(_), false) if known.is_exact => {
                    value.try_normalize()?.extend(0.0)
                }
                (Op::Builtin(Dot), Quantity::Normal | Quantity::Mirrored(_), _) => {
                    value.try_normalize()?.extend(0.0)
                }
                _ => return None,
            };
            (known.frame != Frame::CLIP).then(|| (fixed, self.truth.in_world(end, space)))
        })
    }

    /// Whether it is the whole way from the surface to the eye, in eye space: the position, negated.
    fn is_ray(&self, id: NodeId) -> bool {
        self.vector(id).is_some_and(|ray| ray.frame == Frame::EYE && !ray.is_exact)
    }

    /// The last cosine counts, since an earlier one may only take the direction to tangent space.
    fn lights_far_side(&self, beam: Beam) -> bool {
        let mut dots = self.flow.ids().rev().filter(|&id| self.flow[id].op == Op::Builtin(Builtin::Dot));
        let sign = |id: NodeId| {
            let [a, b] = [0, 1].map(|place| self.direction(self.flow[id].operands[place]));
            let quantities = [a?.quantity, b?.quantity];
            let is_lambert =
                [Quantity::Normal, Quantity::Towards(beam)].iter().all(|it| quantities.contains(it));
            is_lambert.then_some((a?.negated != b?.negated) != self.is_negated_later(id))
        };
        dots.find_map(sign).unwrap_or(false)
    }

    pub fn is_negated_later(&self, id: NodeId) -> bool {
        self.flow.ahead(id).into_iter().any(|later| {
            self.flow[later].op == Op::Negate && self.flow.origin(self.flow[later].operands[0]) == id
        })
    }

    fn add_fixed(&mut self, beam: Beam, fixed: NodeId, end: Vec4) {
        self.truth.add_beam(beam, if end.w == 0.0 { end.normalize() } else { end });
        let parts = self.flow.behind(&[fixed], &|id| self.flow[id].is_vector());
        // The same constant may be written out in several places, and a uniform is read in several.
        let values =
            Vec::from_iter(self.flow.ids().filter(|&id| parts[id]).filter_map(|id| self.constant(id)));
        for id in self.flow.ids() {
            if self
                .constant(id)
                .is_some_and(|value| values.contains(&value) && (parts[id] || value != Vec3::ONE))
            {
                self.seeds[id] = self.seeds[id] | Sources::of_beam(beam);
            }
        }
        self.label_all();
    }

    fn constant(&self, id: NodeId) -> Option<Vec3> {
        let node = &self.flow[id];
        (node.is_vector() && node.is_uniform()).then(|| node.xyz(node.first_lane()))
    }
}
