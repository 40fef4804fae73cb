//! What each vector of the flow is made from, and where a uniform meets the surface.

use super::flow::{Flow, Node, NodeId, Op};
use super::part::{Factor, Form, Part, Source};
use super::slot::{Slot, SlotId};
use crate::glsl::Builtin;
use std::rc::Rc;

/// No lighting shader has more in one vector or one product of matrices, and the bound keeps the work linear.
const MOST: usize = 12;

pub struct Vectors {
    /// For each node.
    pub parts: Vec<Rc<[Part]>>,
    /// For each matrix node, in the order in which they act.
    factors: Vec<Vec<Factor>>,
    /// Each point that is taken from the surface's position, with that position.
    pub points: Vec<(Part, Part)>,
}

impl Vectors {
    pub fn new(flow: &Flow, slots: &[Slot], positions: &[SlotId]) -> Self {
        let mut vectors = Self { parts: Vec::new(), factors: Vec::new(), points: Vec::new() };
        let moves_vertex = flow.feeds([flow.position]);
        let none: Rc<[Part]> = Rc::new([]);
        for (id, node) in flow.nodes.iter().enumerate() {
            let mut parts = match node.op {
                Op::Slot(slot) if positions.contains(&slot) => vec![Part::new(Source::Position)],
                Op::Slot(slot) if slots[slot].is_sampler() => vec![Part::new(Source::Texel(slot))],
                Op::Slot(_) if node.width < 3 => Vec::new(),
                Op::Slot(slot) if slots[slot].is_of_vertex() => vec![Part::new(Source::Attribute(slot))],
                Op::Slot(slot) => vec![Part::new(Source::Uniform(slot))],
                // What is added on the way to `gl_Position` moves the surface, and is no lamp.
                Op::Add | Op::Multiply if moves_vertex[id] && vectors.has_position(&node.args) => vectors
                    .all(&node.args)
                    .into_iter()
                    .filter(|part| part.source == Source::Position)
                    .collect(),
                Op::Add => vectors.sum(flow, node),
                _ => vectors.derive(flow, node),
            };
            let mut seen = 0;
            while seen < parts.len().min(MOST) {
                if parts[..seen].contains(&parts[seen]) {
                    parts.remove(seen);
                } else {
                    seen += 1;
                }
            }
            parts.truncate(MOST);
            vectors.parts.push(if parts.is_empty() { none.clone() } else { parts.into() });
            vectors.factors.push(if node.width == 0 { vectors.factors_of(id, node) } else { Vec::new() });
        }
        vectors
    }

    fn all(&self, nodes: &[NodeId]) -> Vec<Part> {
        nodes.iter().flat_map(|&node| self.parts[node].iter().cloned()).collect()
    }

    fn has_position(&self, nodes: &[NodeId]) -> bool {
        nodes.iter().any(|&node| self.parts[node].iter().any(|part| part.source == Source::Position))
    }

    fn factors_of(&self, id: NodeId, node: &Node) -> Vec<Factor> {
        let of = |index: usize| self.factors[node.args[index]].iter().copied();
        let plain = |slot| Factor { slot, node: id, inverse: false, transposed: false };
        match node.op {
            Op::Slot(slot) => vec![plain(Some(slot))],
            Op::Resize | Op::Negate => of(0).collect(),
            Op::Either => of(if of(1).len() >= of(2).len() { 1 } else { 2 }).collect(),
            Op::Transform => of(1).chain(of(0)).take(MOST).collect(),
            Op::Call(Builtin::Inverse) => of(0).rev().map(|f| Factor { inverse: !f.inverse, ..f }).collect(),
            Op::Call(Builtin::Transpose) => {
                of(0).rev().map(|f| Factor { transposed: !f.transposed, ..f }).collect()
            }
            _ => vec![plain(None)],
        }
    }

    fn derive(&mut self, flow: &Flow, node: &Node) -> Vec<Part> {
        let args = node.args.as_slice();
        let changed = |mut parts: Vec<Part>, change: &dyn Fn(&mut Part)| {
            parts.iter_mut().for_each(change);
            parts
        };
        let texels =
            |node: NodeId| self.parts[node].iter().filter(|part| matches!(part.source, Source::Texel(_)));
        match node.op {
            Op::Negate => changed(self.all(args), &|part| part.negated ^= true),
            Op::Pick(3) if node.width == 1 => Vec::new(),
            Op::Resize if flow[args[0]].width == 1 => texels(args[0]).cloned().collect(),
            Op::Resize | Op::Divide | Op::Pick(_) => self.all(&args[..1]),
            Op::Either => self.all(&args[1..]),
            // Only colours are multiplied component by component.
            Op::Multiply if args.iter().all(|&arg| flow[arg].width > 1 && !self.parts[arg].is_empty()) => {
                Vec::new()
            }
            Op::Multiply => {
                let flips = args.iter().any(|&arg| flow.constant(arg).is_some_and(|value| value < 0.0));
                let kept = |&arg: &NodeId| match flow[arg].width == node.width {
                    true => self.parts[arg].to_vec(),
                    false => texels(arg).cloned().collect(),
                };
                changed(args.iter().flat_map(kept).collect(), &|part| part.negated ^= flips)
            }
            Op::Compose => {
                // `vec3(dot(L, T), dot(L, B), dot(L, N))` is L in tangent space.
                let piece = |&arg: &NodeId| match flow[arg].op {
                    Op::Call(Builtin::Dot) => {
                        self.all(&flow[arg].args).into_iter().filter(Part::is_beam).collect()
                    }
                    _ => self.parts[arg].to_vec(),
                };
                args.iter().flat_map(piece).collect()
            }
            Op::Transform => self.transform(args[0], args[1]),
            Op::Call(Builtin::Normalize) if node.width >= 3 => {
                let mut parts = self.all(args);
                for part in parts.iter_mut().filter(|part| part.source == Source::Position) {
                    let origin = Part { form: Form::Ray, ..Part::new(Source::Origin) };
                    self.points.push((origin.clone(), std::mem::replace(part, origin)));
                }
                parts
            }
            Op::Call(Builtin::Reflect | Builtin::Refract) => {
                changed(self.all(&args[..1]), &|part| part.mirrored = true)
            }
            Op::Call(Builtin::Cross) if args.iter().all(|&arg| self.parts[arg].is_empty()) => {
                vec![Part::new(Source::Face)]
            }
            Op::Call(Builtin::Cross | Builtin::Mix) => self.all(&args[..2]),
            Op::Call(Builtin::Inverse | Builtin::Transpose | Builtin::FaceForward) => self.all(&args[..1]),
            Op::Call(function) if function.takes_sampler() => self.all(&args[..1]),
            _ => Vec::new(),
        }
    }

    fn transform(&self, matrix: NodeId, value: NodeId) -> Vec<Part> {
        let mut parts = self.parts[value].to_vec();
        let frame = self.parts[matrix].iter().filter(|part| matches!(part.source, Source::Attribute(_)));
        if frame.clone().next().is_none() {
            for part in &mut parts {
                part.path.extend(&self.factors[matrix]);
                part.path.truncate(MOST);
            }
        } else if parts.iter().all(Part::is_of_surface) {
            let is_negated = !parts.is_empty() && parts.iter().all(|part| part.negated);
            parts.extend(frame.map(|part| Part { negated: part.negated != is_negated, ..part.clone() }));
        }
        parts
    }

    fn sum(&mut self, flow: &Flow, node: &Node) -> Vec<Part> {
        let [a, b] = [0, 1].map(|side| self.parts[node.args[side]].clone());
        let mut parts = self.all(&node.args);
        let position = |side: &[Part]| side.iter().find(|part| part.source == Source::Position).cloned();
        let has_beam = |side: &[Part]| side.iter().any(Part::is_beam);
        let has_operand = |test: &dyn Fn(Op) -> bool| node.args.iter().any(|&arg| test(flow[arg].op));
        match (position(&a), position(&b)) {
            _ if node.width < 3 => {}
            // A normal as the difference of two transformed points.
            (Some(a), Some(b)) if a.negated != b.negated => {
                parts.retain(|part| part.source != Source::Position)
            }
            (Some(surface), None) | (None, Some(surface)) => {
                let is_point = |part: &Part| part.uniform().is_some() && part.form == Form::Plain;
                let is_fixed = |&arg: &NodeId| self.parts[arg].is_empty() && flow.constant(arg) != Some(0.0);
                if surface.negated && node.args.iter().any(is_fixed) {
                    parts.push(Part::new(Source::Fixed));
                }
                let mut rays = Vec::new();
                for point in parts.iter().filter(|part| is_point(part) || part.source == Source::Fixed) {
                    self.points.push((point.clone(), surface.clone()));
                    rays.push(Part { form: Form::Ray, ..point.clone() });
                }
                if !rays.is_empty() {
                    return rays;
                }
            }
            _ if has_beam(&a) && has_beam(&b) => {
                let are_ends =
                    parts.iter().all(|part| part.form == Form::Plain) && a[0].negated != b[0].negated;
                for part in &mut parts {
                    part.form = if are_ends { Form::End } else { part.form };
                    part.halved = !are_ends;
                }
            }
            // `2.0 * dot(N, L) * N - L` is `reflect(-L, N)` by hand.
            _ if has_beam(&parts) && parts.iter().any(Part::is_of_surface) => {
                parts.retain(Part::is_beam);
                parts.iter_mut().for_each(|part| part.mirrored = true);
            }
            // The half vector of a viewer at infinity: `normalize(L) + vec3(0.0, 0.0, 1.0)`.
            _ if has_operand(&|op| op == Op::Call(Builtin::Normalize))
                && has_operand(&|op| op == Op::Constant(1.0))
                && node.args.iter().all(|&arg| flow[arg].width >= 3) =>
            {
                parts.iter_mut().for_each(|part| part.halved = part.is_beam())
            }
            _ => {}
        }
        parts
    }
}
