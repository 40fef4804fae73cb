//! What both renderers draw, in order: the pieces of every object, and then the backs of the models' faces.

use super::{LampView, Side, Variant};
use crate::assets::Piece;
use crate::scene::Channel;
use glam::{Mat4, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Faces {
    /// A built-in shape has one normal for both sides.
    Both,
    Fronts,
    /// With their normals turned round, and a little farther off, so that a front in the same place is seen instead.
    Backs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    /// Its place among `Side::objects`.
    pub object: usize,
    pub piece: usize,
    pub faces: Faces,
    /// The object's matrix mirrors, so its fronts run clockwise.
    pub is_mirrored: bool,
}

impl Draw {
    /// Whether it shows a triangle whose corners run this way for the viewer.
    pub fn shows(self, is_anticlockwise: bool) -> bool {
        self.faces == Faces::Both || (is_anticlockwise != self.is_mirrored) == (self.faces == Faces::Fronts)
    }

    /// What the normals are multiplied by.
    pub fn facing(self) -> f32 {
        if self.faces == Faces::Backs {
            -1.0
        } else {
            1.0
        }
    }
}

impl Side {
    pub fn draws(&self) -> Vec<Draw> {
        let (mut draws, mut backs) = (Vec::new(), Vec::new());
        let are_shown = self.scene.view.channel != Channel::ShadowMap;
        for (index, object) in self.objects().enumerate().filter(|_| are_shown) {
            for (number, (piece, variant)) in object.pieces.iter().enumerate() {
                let faces =
                    if variant.two_sided || piece.finish.is_one_sided { Faces::Fronts } else { Faces::Both };
                let draw = Draw { object: index, piece: number, faces, is_mirrored: object.mirror() < 0.0 };
                draws.push(draw);
                if variant.two_sided && !self.hides_back_of(object) {
                    backs.push(Draw { faces: Faces::Backs, ..draw });
                }
            }
        }
        draws.append(&mut backs);
        draws
    }

    pub fn piece(&self, draw: Draw) -> &(Piece, Variant) {
        &self.object(draw.object).pieces[draw.piece]
    }

    /// What a lamp's map holds, each with its object's matrix and tiling.
    pub fn placed_pieces<'a>(&'a self, view: &'a LampView) -> impl Iterator<Item = (&'a Piece, Mat4, Vec2)> {
        self.objects().enumerate().filter(|(index, _)| !view.left_out.contains(index)).flat_map(
            |(_, object)| {
                object.pieces.iter().map(|(piece, _)| (piece, object.matrix, object.scene.material.tiling))
            },
        )
    }

    /// Of one of its objects.
    pub fn hides_back_of(&self, object: &Self) -> bool {
        object.hides_its_back() && !self.has_custom_shader()
    }
}
