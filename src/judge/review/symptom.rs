//! What looks wrong in a run. None is a fault until an edit cures it and changes the picture.

use crate::glsl::run::Cause;
use crate::judge::labels::flow::NodeId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    /// This value of `gl_Position` is made from the position and the matrices, but is not in clip space.
    Misplaced(NodeId),
    /// This operand of a cosine, or axis of a tangent frame, is no known quantity.
    Unknown(NodeId),
    /// The same, but made with noise, time or the like: it is the author's own idea.
    Invented(NodeId),
    /// A normal map's texel is used as it comes.
    Undecoded,
    /// Two operands are in different spaces.
    Mixed([NodeId; 2]),
    /// This operand is not of unit length.
    Long(NodeId),
    /// This operand is of unit length only at the vertices.
    Shortened(NodeId),
    /// A cosine is negated, and the light falls on the wrong side.
    Reversed,
    /// A clamp leaves nothing of a cosine.
    Flattened,
    /// A cosine is the exponent of a power.
    Exponent,
    /// A power that is meant as the highlight does not peak at the mirror angle.
    Astray,
    /// One lamp's light is overwritten by the next.
    LampLost,
    /// A loop over the lamps takes one lamp's place every time.
    SameLamp,
    /// The length of a unit vector is taken for a distance.
    NoDistance,
    /// A cosine takes light away.
    Negative,
    Undefined(Cause),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Symptom {
    pub sign: Sign,
    pub at: NodeId,
}

/// How many symptoms there are of each rank. Curing one often uncovers others of later ranks.
pub type Tally = [usize; 6];

impl Sign {
    pub fn operand(self) -> Option<NodeId> {
        match self {
            Self::Misplaced(id)
            | Self::Unknown(id)
            | Self::Invented(id)
            | Self::Long(id)
            | Self::Shortened(id) => Some(id),
            _ => None,
        }
    }

    pub fn rank(self) -> usize {
        match self {
            Self::Undecoded | Self::Misplaced(_) => 0,
            Self::Unknown(_) | Self::Invented(_) => 1,
            Self::Mixed(_) => 2,
            Self::Long(_) | Self::Shortened(_) => 3,
            Self::Reversed | Self::Flattened | Self::Exponent | Self::Astray => 4,
            Self::LampLost | Self::SameLamp | Self::NoDistance => 4,
            Self::Negative | Self::Undefined(_) => 5,
        }
    }

    /// Those that name their cause are taken up before those that may only follow from it.
    pub fn turn(self) -> usize {
        match self {
            Self::Undecoded | Self::Misplaced(_) => 0,
            Self::Mixed(_) => 1,
            Self::Long(_) | Self::Flattened => 2,
            Self::Reversed => 3,
            Self::Unknown(_) | Self::Invented(_) => 4,
            Self::Undefined(_) => 6,
            Self::Negative => 7,
            _ => 5,
        }
    }
}

pub fn tally<'a>(symptoms: impl IntoIterator<Item = &'a Symptom>) -> Tally {
    let mut tally = Tally::default();
    symptoms.into_iter().for_each(|symptom| tally[symptom.sign.rank()] += 1);
    tally
}
