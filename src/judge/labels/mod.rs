//! Says what each value of a shader is, from its numbers: "N, eye space", "−L", "N·H".
//!
//! The pair runs once on a revealing scene, and each value is sought in the true geometry there. One pixel of the
//! user's own scene would not do: with the object at the origin, object space is world space.

pub mod flow;
mod follow;
mod label;
pub mod rig;
pub mod sources;
pub mod study;
pub mod trial;
pub mod truth;

pub use label::{Beam, Cosine, Frame, Label, Quantity, Vector, TOLERANCE};
pub use trial::revealing_scene;

use crate::glsl::run::{Event, Options, Pass, Record, Subject};
use crate::glsl::Stage;
use crate::scene::Scene;
use crate::shader::Pair;
use rig::{takes_derivatives, Rig};
use std::collections::HashMap;
use study::Study;
use trial::Trial;

/// They hold until the pair, its settings or the kinds of the scene's lamps change.
#[derive(Clone, Debug, Default)]
pub struct Labels(HashMap<(Stage, Subject, Vec<Pass>), Label>);

impl Labels {
    /// A pair that runs too long to follow has none.
    pub fn new(pair: &Pair, scene: &Scene) -> Self {
        // Lamps of the same kinds send the shader down the same branches.
        let mut revealing = revealing_scene();
        revealing.lights.truncate(scene.lights.len());
        revealing.lights.iter_mut().zip(&scene.lights).for_each(|(lamp, own)| lamp.kind = own.kind);
        let (trial, bindings) = (Trial::new(&revealing), pair.bind(&scene.shader.inputs));
        let options = Options { record: Record::Everything, ..Options::default() };
        let Ok(rig) = Rig::new(pair, &bindings, options) else { return Self::default() };
        let points = trial.points(takes_derivatives(pair));
        let machines = rig.at_points(&trial, &points);
        let Some(study) = Study::new(pair, &bindings, &trial, &points, &machines) else {
            return Self::default();
        };
        let events = machines.each_ref().map(|machine| Vec::from_iter(machine.trace().events()));
        let labelled = study.flow.nodes.iter().zip(study.labels).filter_map(|(node, label)| {
            Some(((node.stage, node.subject, events[node.stage as usize][node.event].passes()), label?))
        });
        Self(labelled.collect())
    }

    /// For an event of any run of the same pair.
    pub fn of(&self, stage: Stage, event: &Event) -> Option<Label> {
        self.get(stage, event.subject, event.passes())
    }

    pub fn get(&self, stage: Stage, subject: Subject, passes: Vec<Pass>) -> Option<Label> {
        self.0.get(&(stage, subject, passes)).copied()
    }
}
