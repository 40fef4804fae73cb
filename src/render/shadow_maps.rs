//! The shadow maps on the GPU. Each is kept for as long as its lamp and the objects stay where they are.

use crate::assets::Piece;
use crate::gl::{Target, Texture};
use crate::stage::{LampView, ShadowKind, Side};
use glam::{Mat4, Vec2, Vec4};
use std::sync::Arc;

#[derive(Default)]
pub struct ShadowMaps(pub Vec<(Subject, Target)>);

/// Everything that decides a map's texels.
pub struct Subject {
    pub view: LampView,
    /// With each one's matrix and tiling.
    pieces: Vec<(Piece, Mat4, Vec2)>,
    spheres: Vec<Vec4>,
}

impl Subject {
    pub fn new(side: &Side, view: LampView) -> Self {
        let pieces = side
            .placed_pieces(&view)
            .map(|(piece, matrix, tiling)| (piece.clone(), matrix, tiling))
            .collect();
        Self { view, pieces, spheres: side.spheres.clone() }
    }

    pub fn is(&self, side: &Side, view: &LampView) -> bool {
        let identity = |(piece, matrix, tiling): (&Piece, Mat4, Vec2)| {
            let holes = piece.maps.diffuse.as_ref().filter(|_| piece.finish.cutoff.is_some());
            // The piece of the springs is made anew for each stage, and is empty.
            let mesh = (!piece.mesh.triangles.is_empty()).then_some(Arc::as_ptr(&piece.mesh));
            (mesh, holes.map(|map| (Arc::as_ptr(map), tiling)), matrix)
        };
        let own = self.pieces.iter().map(|(piece, matrix, tiling)| identity((piece, *matrix, *tiling)));
        self.view == *view && self.spheres == side.spheres && own.eq(side.placed_pieces(view).map(identity))
    }
}

impl ShadowMaps {
    pub fn get(&self, side: &Side, (lamp, kind): (usize, ShadowKind)) -> Option<&Texture> {
        let view = side.lamp_view(lamp, kind);
        self.0.iter().find(|(subject, _)| subject.is(side, &view)).map(|(_, target)| &target.color)
    }
}
