//! Carries values from the vertex stage to the fragment stage.

use super::machine::Machine;
use super::undefined::Doubts;
use crate::glsl::shader::Shader;
use crate::glsl::tree::{Storage, VarId};
use crate::glsl::types::{Scalar, Type};
use glam::Vec3;

/// Each number of each varying that the fragment stage reads.
#[derive(Clone, Debug)]
pub struct Varyings(Vec<Wire>);

#[derive(Clone, Copy, Debug)]
struct Wire {
    from: Option<VarId>,
    to: VarId,
    component: usize,
    is_int: bool,
}

/// What one vertex hands on.
#[derive(Clone, Debug, Default)]
pub struct Corner(Vec<(f32, Doubts)>);

impl Varyings {
    pub fn new(vertex: &Shader, fragment: &Shader) -> Self {
        let read = fragment.stored(Storage::Varying).filter(|&to| fragment[to].reached);
        let wires = read.flat_map(|to| {
            let from = vertex.find(Storage::Varying, &fragment[to].name);
            let is_int = Type::of(fragment[to].ty.base).scalar() == Some(Scalar::Int);
            (0..fragment.components(fragment[to].ty)).map(move |component| Wire {
                from,
                to,
                component,
                is_int,
            })
        });
        Self(wires.collect())
    }

    /// Fills `corner` from a lane of the vertex stage's last run.
    pub fn take(&self, vertex: &Machine, lane: usize, corner: &mut Corner) {
        corner.0.clear();
        corner.0.extend(self.0.iter().map(|&Wire { from, component, .. }| match from {
            Some(from) => (vertex.output(from, component)[lane], vertex.doubts(from, component, lane)),
            None => (0.0, Doubts::UNSET),
        }));
    }

    /// Sets the fragment stage's lanes from `first` on to points of one triangle, given each corner's weight
    /// in them. A flat varying is blended too, as it is in ES 1.00.
    pub fn blend(&self, corners: [&Corner; 3], weights: &[Vec3], fragment: &mut Machine, first: usize) {
        for (index, wire) in self.0.iter().enumerate() {
            let [(a, a_doubts), (b, b_doubts), (c, c_doubts)] = corners.map(|corner| corner.0[index]);
            // Starting from one corner keeps a value exact where all three have it.
            let (to_a, to_b, doubts) = (a - c, b - c, a_doubts | b_doubts | c_doubts);
            let numbers = &mut fragment.input(wire.to, wire.component)[first..][..weights.len()];
            for (number, weight) in numbers.iter_mut().zip(weights) {
                *number = c + weight.x * to_a + weight.y * to_b;
            }
            if wire.is_int {
                numbers.iter_mut().for_each(|number| *number = number.round());
            }
            if let Some(row) =
                fragment.input_doubts(wire.to, wire.component).get_mut(first..first + weights.len())
            {
                row.fill(doubts);
            }
        }
    }
}
