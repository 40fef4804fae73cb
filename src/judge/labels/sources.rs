//! Which of the scene's quantities a value is made from. Numbers alone could take a colour for a direction.

use super::label::{Beam, Quantity};
use crate::shader::inputs::{CameraVector, Lamp, LampVector, Map, Meaning, Space, VertexPart};
use crate::shader::{Binding, Values};
use glam::Vec4;
use std::ops::BitOr;

/// More lamps than a scene can have, and more fixed ones than a lighting shader has.
pub const MOST_BEAMS: u8 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sources(u32);

impl Sources {
    pub const NONE: Self = Self(0);
    pub const POSITION: Self = Self(1);
    pub const NORMAL: Self = Self(1 << 1);
    pub const TANGENT: Self = Self(1 << 2);
    pub const NORMAL_MAP: Self = Self(1 << 3);
    pub const CAMERA: Self = Self(1 << 4);
    /// An input whose value is only a guess.
    pub const FREE: Self = Self(1 << 5);
    /// Any other input that is no matrix: a colour, a map, a number of the material.
    pub const OTHER: Self = Self(1 << 6);
    /// The position or direction of a lamp that the scene lacks.
    pub const ABSENT: Self = Self(1 << 7);
    pub const SURFACE: Self = Self(Self::NORMAL.0 | Self::NORMAL_MAP.0);
    pub const LAMPS: Self = Self(!0 << 8);

    pub fn of_beam(beam: Beam) -> Self {
        match beam {
            Beam::Eye => Self::CAMERA | Self::POSITION,
            Beam::DistantEye => Self::CAMERA,
            Beam::Lamp(number) | Beam::Axis(number) => Self(1 << (8 + number)),
            Beam::Fixed(number) => Self(1 << (8 + MOST_BEAMS + number)),
        }
    }

    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    pub fn only(self, these: Self) -> Self {
        Self(self.0 & these.0)
    }

    pub fn is_within(self, these: Self) -> bool {
        self.only(these) == self
    }

    pub fn may_give(self, quantity: Quantity) -> bool {
        let has_beam = |beam| self.has(Self::of_beam(beam));
        match quantity {
            Quantity::Position => self.has(Self::POSITION),
            Quantity::Normal => self.has(Self::SURFACE | Self::POSITION),
            Quantity::Tangent | Quantity::Bitangent => self.has(Self::TANGENT),
            Quantity::End(Beam::Eye) => !self.has(Self::POSITION | Self::LAMPS | Self::SURFACE | Self::OTHER),
            // A grey that is scaled by a cosine lies along (1, 1, 1), as many a fixed lamp does.
            Quantity::Towards(Beam::Fixed(_)) if self.has(Self::SURFACE) && !self.has(Self::TANGENT) => false,
            // The origin may be a lamp, and is made from nothing.
            Quantity::Towards(Beam::Fixed(_)) | Quantity::Mirrored(Beam::Fixed(_))
                if self.has(Self::POSITION) =>
            {
                true
            }
            Quantity::End(beam) | Quantity::Towards(beam) | Quantity::Mirrored(beam) => has_beam(beam),
            Quantity::Half(lamp, _) => has_beam(lamp) || self.has(Self::POSITION),
        }
    }
}

impl BitOr for Sources {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What each input is a source of, and the beams that they give, each with its end in world space.
pub fn of_inputs(bindings: &[Binding], values: &Values) -> (Vec<Sources>, Vec<(Beam, Vec4)>) {
    let world =
        |meaning| Vec4::from_slice(&values.of(meaning, crate::glsl::Type::VEC4).expect("it is not free"));
    let camera = |vector| world(Meaning::Camera(vector, Space::World));
    let mut beams =
        vec![(Beam::Eye, camera(CameraVector::Position)), (Beam::DistantEye, camera(CameraVector::Towards))];
    let mut lamps: Vec<(Lamp, Vec<LampVector>)> = Vec::new();
    let mut source = |binding: &Binding| match binding.meaning {
        Meaning::Vertex(VertexPart::Position) => Sources::POSITION,
        Meaning::Vertex(VertexPart::Normal) => Sources::NORMAL,
        Meaning::Vertex(VertexPart::Tangent | VertexPart::HandedTangent | VertexPart::Bitangent) => {
            Sources::TANGENT
        }
        Meaning::Map(Map::Normal) => Sources::NORMAL_MAP,
        Meaning::Camera(..) => Sources::CAMERA,
        Meaning::LampVector(lamp, vector, _) => {
            let number = lamps.iter().position(|(known, _)| *known == lamp).unwrap_or(lamps.len());
            if !values.has(lamp) || number >= MOST_BEAMS.into() {
                return Sources::ABSENT;
            }
            lamps.resize(lamps.len().max(number + 1), (lamp, Vec::new()));
            lamps[number].1.push(vector);
            Sources::of_beam(Beam::Lamp(number as u8))
        }
        _ if binding.ty.columns().is_some() => Sources::NONE,
        Meaning::Free => Sources::FREE,
        _ => Sources::OTHER,
    };
    let sources = bindings.iter().map(&mut source).collect();
    for (number, (lamp, vectors)) in (0..).zip(lamps) {
        let end = |vector| world(Meaning::LampVector(lamp, vector, Space::World));
        let is_place = |vector: &LampVector| matches!(vector, LampVector::Position | LampVector::Homogeneous);
        let place = vectors.iter().copied().find(is_place);
        beams.push((Beam::Lamp(number), end(place.unwrap_or(LampVector::Towards))));
        if place.is_some() && !vectors.iter().all(is_place) {
            beams.push((Beam::Axis(number), end(LampVector::Towards)));
        }
    }
    (sources, beams)
}
