//! Each value multiplied out into a sum of products, which shows the term of the lighting that an input scales.

use super::cosines::{Angle, Cosine};
use super::flow::{Node, NodeId, Op};
use super::meaning::{Lamp, LampVector, Meaning};
use super::part::Source;
use super::slot::SlotId;
use super::study::Study;
use crate::glsl::Builtin;
use std::rc::Rc;

/// Of products in one sum, and of slots in one product.
const MOST: usize = 48;
/// Products made in all. A lighting shader makes a few thousand.
const BUDGET: usize = 200_000;

/// What a product has been lit by. A later one outranks an earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lit {
    #[default]
    Unlit,
    Cone,
    /// N·V.
    Rim,
    Diffuse,
    Specular,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Product {
    /// In order.
    pub slots: Vec<SlotId>,
    pub lit: Lit,
    pub lamp: Option<Lamp>,
    /// The power of the distance to the lamp.
    pub distance: i8,
}

impl Product {
    fn times(&self, other: &Self) -> Self {
        let mut slots = [&self.slots[..], &other.slots].concat();
        slots.sort_unstable();
        slots.dedup();
        slots.truncate(MOST);
        let distance = self.distance.saturating_add(other.distance);
        Self { slots, lit: self.lit.max(other.lit), lamp: self.lamp.or(other.lamp), distance }
    }
}

/// For each node, its sum.
pub struct Sums(Vec<Rc<[Product]>>);

impl std::ops::Index<NodeId> for Sums {
    type Output = [Product];

    fn index(&self, id: NodeId) -> &[Product] {
        &self.0[id]
    }
}

impl Sums {
    pub fn new(study: &Study, cosines: &[Cosine]) -> Self {
        let one: Rc<[Product]> = Rc::new([Product::default()]);
        let (mut sums, mut made) = (Self(Vec::new()), 0);
        let mut cosines = cosines.iter().peekable();
        for (id, node) in study.flow.nodes.iter().enumerate() {
            let sum = match (cosines.next_if(|cosine| cosine.node == id), node.op) {
                _ if made > BUDGET => one.clone(),
                (Some(cosine), _) if cosine.angle != Angle::Other => Rc::new([of_cosine(study, cosine)]),
                (_, Op::Constant(0.0)) => Rc::new([]),
                (_, Op::Constant(_) | Op::Pick(3) | Op::Transform | Op::Call(Builtin::Normalize)) => {
                    one.clone()
                }
                (_, Op::Resize | Op::Negate | Op::Pick(_)) => sums.0[node.args[0]].clone(),
                _ => {
                    let products = sums.derive(study, node);
                    made += products.len();
                    let mut distinct = Vec::new();
                    for product in products {
                        if distinct.len() < MOST && !distinct.contains(&product) {
                            distinct.push(product);
                        }
                    }
                    distinct.into()
                }
            };
            sums.0.push(sum);
        }
        sums
    }

    /// What a value is lit by, without its factors.
    pub fn lighting(&self, nodes: &[NodeId]) -> Product {
        let products = || nodes.iter().flat_map(|&node| &self[node]);
        let lit = products().map(|product| product.lit).max().unwrap_or_default();
        Product { lit, lamp: products().find_map(|product| product.lamp), ..Product::default() }
    }

    fn derive(&self, study: &Study, node: &Node) -> Vec<Product> {
        let (flow, args) = (study.flow, node.args.as_slice());
        let union =
            |nodes: &[NodeId]| Vec::from_iter(nodes.iter().flat_map(|&node| self[node].iter().cloned()));
        let scaled =
            |sum: &[Product], by: &Product| Vec::from_iter(sum.iter().map(|product| product.times(by)));
        match node.op {
            Op::Slot(slot) => {
                let is_geometry = matches!(
                    study.meanings[slot],
                    Some(Meaning::Vertex(_) | Meaning::Camera(..) | Meaning::LampVector(..))
                );
                vec![Product {
                    slots: if is_geometry { Vec::new() } else { vec![slot] },
                    ..Product::default()
                }]
            }
            Op::Add | Op::Compose => union(args),
            Op::Either => union(&args[1..]),
            Op::Multiply => self[args[1]].iter().flat_map(|by| scaled(&self[args[0]], by)).collect(),
            Op::Divide => {
                let distance = match &self[args[1]] {
                    [only] if only.slots.is_empty() => only.distance.saturating_neg(),
                    _ => 0,
                };
                scaled(
                    &self[args[0]],
                    &Product { distance, lamp: self.lighting(&args[1..]).lamp, ..Product::default() },
                )
            }
            Op::Call(Builtin::Max | Builtin::Min) => {
                union(&Vec::from_iter(args.iter().copied().filter(|&arg| flow.constant(arg).is_none())))
            }
            Op::Call(Builtin::Pow) if flow.constant(args[1]) == Some(2.0) => {
                self[args[0]].iter().map(|product| product.times(product)).collect()
            }
            Op::Call(Builtin::Sqrt) => self[args[0]]
                .iter()
                .map(|product| Product { distance: product.distance / 2, ..product.clone() })
                .collect(),
            Op::Call(Builtin::Pow | Builtin::Clamp | Builtin::Abs | Builtin::Exp) => union(&args[..1]),
            Op::Call(Builtin::Mix) => {
                // A colour that is only blended towards, such as a fog's or a cool tone, is no factor of a term.
                let is_blended = |&arg: &NodeId| flow.slot(arg).is_some() && flow.constant(args[2]).is_none();
                let mut sum =
                    union(&Vec::from_iter(args[..2].iter().copied().filter(|arg| !is_blended(arg))));
                sum.push(self.lighting(&args[2..]));
                sum
            }
            Op::Call(function) if function.takes_sampler() => {
                scaled(&self[args[0]], &self.lighting(&args[1..]))
            }
            _ => vec![self.lighting(args)],
        }
    }
}

fn of_cosine(study: &Study, cosine: &Cosine) -> Product {
    let meanings = || cosine.beams.iter().filter_map(|beam| study.meanings[beam.uniform()?]);
    let lamp = meanings().find_map(Meaning::lamp);
    let has_camera = meanings().any(|meaning| matches!(meaning, Meaning::Camera(..)));
    let is_of_camera =
        lamp.is_none() && (has_camera || cosine.beams.iter().any(|beam| beam.source == Source::Origin));
    let is_half = meanings().any(|meaning| matches!(meaning, Meaning::LampVector(_, LampVector::Half, _)));
    let (lit, distance) = match cosine.angle {
        Angle::Distance if is_of_camera => (Lit::Unlit, 0),
        Angle::Distance => (Lit::Unlit, study.flow[cosine.node].args.len() as i8),
        Angle::Cone => (Lit::Cone, 0),
        Angle::Facing if is_of_camera => (Lit::Rim, 0),
        Angle::Facing if !is_half => (Lit::Diffuse, 0),
        _ => (Lit::Specular, 0),
    };
    Product { slots: Vec::new(), lit, lamp, distance }
}
