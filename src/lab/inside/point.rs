//! The point whose values are shown. It stays on the surface that the user's vertex shader has placed.

use super::Code;
use crate::error::Result;
use crate::judge::labels::Labels;
use crate::lab::LabError;
use crate::reference::custom::{trace, trace_spot, Floats, PointTrace, Spot};
use crate::scene::{LightKind, Settings};
use crate::shader::Pair;
use crate::stage::{Lens, Side};
use glam::{Vec2, Vec3};
use std::sync::Arc;

#[derive(Default)]
pub struct Point {
    /// A pixel that has yet to be read.
    aim: Option<Vec2>,
    /// With its triangle's corners, which tell when the mesh is another.
    spot: Option<(Spot, Option<[Vec3; 3]>)>,
    /// The probe reads the mesh as it is, and so may miss a surface that the shader has moved.
    has_probe: bool,
    traced: Option<PointTrace>,
    labels: Labels,
    labelled: Option<(Arc<Pair>, Settings, Vec<LightKind>)>,
}

fn corners(side: &Side, spot: Spot) -> Option<[Vec3; 3]> {
    let mesh = &side.piece(*side.draws().get(spot.piece)?).0.mesh;
    Some(mesh.triangles.get(spot.triangle as usize)?.map(|index| mesh.vertices[index as usize].position))
}

impl Point {
    pub fn is_set(&self) -> bool {
        self.aim.is_some() || self.spot.is_some()
    }

    pub fn traced(&self) -> Option<&PointTrace> {
        self.traced.as_ref()
    }

    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    pub fn aim_at(&mut self, pixel: Option<Vec2>) {
        (self.aim, self.spot, self.traced) = (pixel, None, None);
    }

    /// It goes when the probe is closed. Gives whether the probe has come or gone.
    pub fn follow_probe(&mut self, has_probe: bool) -> bool {
        let has_changed = std::mem::replace(&mut self.has_probe, has_probe) != has_probe;
        if has_changed && !has_probe && self.aim.is_none() {
            self.aim_at(None);
        }
        has_changed
    }

    /// Without a spot of its own it starts from `probed`, the pixel of the probe.
    pub fn read(&mut self, code: &Code, lens: &Lens, floats: Floats, probed: Option<Vec2>) -> Result<()> {
        let side = &code.side;
        self.traced = None;
        self.spot.take_if(|(spot, before)| corners(side, *spot) != *before);
        let traced = match (self.spot, self.aim.take().or(probed)) {
            (Some((spot, _)), _) => trace_spot(side, lens, spot, floats)?,
            (None, Some(pixel)) => trace(side, lens, pixel, floats)?,
            (None, None) => None,
        };
        self.spot = traced.as_ref().map(|traced| (traced.spot, corners(side, traced.spot)));
        let Some(traced) = traced else {
            return if probed.is_some() { Err(LabError::NothingDrawnHere.into()) } else { Ok(()) };
        };
        if code.is_users != [true; 2]
            && side.draws().get(traced.spot.piece).is_none_or(|&it| side.piece(it).1 != side.pieces[0].1)
        {
            return Err(LabError::OtherCodeDrawsHere.into());
        }
        self.traced = Some(traced);
        self.label(code);
        Ok(())
    }

    fn label(&mut self, Code { side, pair, .. }: &Code) {
        let settings = &side.scene.shader.inputs;
        let kinds = Vec::from_iter(side.scene.lights.iter().map(|light| light.kind));
        if !self
            .labelled
            .as_ref()
            .is_some_and(|it| Arc::ptr_eq(&it.0, pair) && (&it.1, &it.2) == (settings, &kinds))
        {
            self.labels = Labels::new(pair, &side.scene);
            self.labelled = Some((pair.clone(), settings.clone(), kinds));
        }
    }
}
