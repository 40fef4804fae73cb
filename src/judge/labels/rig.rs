//! Runs a pair at chosen points of a trial.

use super::trial::{Relief, Trial};
use crate::geometry::Vertex;
use crate::glsl::run::{Corner, Machine, Options, Program, Varyings};
use crate::glsl::{Builtin, ExprKind, Fault, Special, Storage};
use crate::shader::inputs::{Map, Meaning};
use crate::shader::{Binding, Numbers, Pair};
use glam::Vec3;

pub struct Rig<'a> {
    pair: &'a Pair,
    bindings: &'a [Binding],
    programs: [Program; 2],
}

/// Three vertices, and the weights that they have in some pixels.
pub type Patch<'a> = ([usize; 3], &'a [Vec3]);

impl<'a> Rig<'a> {
    /// Only the fragment stage may have half floats.
    pub fn new(pair: &'a Pair, bindings: &'a [Binding], options: Options) -> Result<Self, Fault> {
        let options = Options { scattered: !takes_derivatives(pair), ..options };
        let [vertex, fragment] = &pair.stages;
        let exact = Options { half: Default::default(), ..options };
        Ok(Self {
            pair,
            bindings,
            programs: [Program::new(vertex, exact)?, Program::new(fragment, options)?],
        })
    }

    /// Each point is a vertex and, with nothing interpolated, the pixel in the same lane.
    pub fn at_points(&self, trial: &Trial, points: &[Vertex]) -> [Machine<'_>; 2] {
        let patches = Vec::from_iter((0..points.len()).map(|point| ([point; 3], &[Vec3::Z][..])));
        self.run(trial, points, &patches, Relief::Flat)
    }

    pub fn run(
        &self,
        trial: &Trial,
        vertices: &[Vertex],
        patches: &[Patch],
        maps: Relief,
    ) -> [Machine<'_>; 2] {
        let [vertex_stage, fragment_stage] = &self.pair.stages;
        let pixels: usize = patches.iter().map(|(_, weights)| weights.len()).sum();
        let lanes = [vertices.len(), pixels.next_multiple_of(4)];
        let mut machines = [0, 1].map(|stage| Machine::new(&self.programs[stage], lanes[stage]));
        self.supply(&mut machines, trial, vertices);
        let [vertex, fragment] = &mut machines;
        vertex.run(vertices.len(), &maps);

        let varyings = Varyings::new(vertex_stage, fragment_stage);
        let mut corners = vec![Corner::default(); vertices.len()];
        corners.iter_mut().enumerate().for_each(|(lane, corner)| varyings.take(vertex, lane, corner));
        let mut first = 0;
        for (indices, weights) in patches {
            varyings.blend(indices.map(|index| &corners[index]), weights, fragment, first);
            first += weights.len();
        }
        let centre = trial.eye.centre.extend(0.5).extend(0.3).to_array();
        for (special, value) in [(Special::FrontFacing, &[1.0][..]), (Special::FragCoord, &centre)] {
            fragment_stage
                .stored(Storage::Special(special))
                .for_each(|id| fragment.set_uniform(id, 0, value));
        }
        fragment.run(pixels, &maps);
        machines
    }

    fn supply(&self, machines: &mut [Machine; 2], trial: &Trial, vertices: &[Vertex]) {
        let values = trial.values();
        for (input, binding) in self.pair.inputs.iter().zip(self.bindings) {
            if let Some((part, (variable, _))) = binding.vertex_part().zip(input.places[0]) {
                for (lane, vertex) in vertices.iter().enumerate() {
                    machines[0].set(variable, lane, &part.of(vertex).to_array());
                }
                continue;
            }
            let value = match binding.meaning {
                Meaning::HasMap(map) => Numbers::new(&[f32::from(map != Map::Height)]),
                _ => binding.value(&values),
            };
            for (machine, place) in machines.iter_mut().zip(input.places) {
                place
                    .into_iter()
                    .for_each(|(variable, offset)| machine.set_uniform(variable, offset, &value));
            }
        }
    }
}

pub fn takes_derivatives(pair: &Pair) -> bool {
    use Builtin::{DFdx, DFdy, Fwidth};
    pair.stages[1]
        .expressions
        .iter()
        .any(|expr| matches!(expr.kind, ExprKind::Builtin(DFdx | DFdy | Fwidth, _)))
}
