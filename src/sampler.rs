//! How a map is read, by the GPU and the CPU alike.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sampler {
    /// Along u and v.
    pub wrap: [Wrap; 2],
    /// Whether magnified texels are sharp squares.
    pub is_blocky: bool,
    pub shrink: Filter,
}

impl Sampler {
    /// With no mipmaps, so the sides may be any length.
    pub const CLAMPED: Self = Self { wrap: [Wrap::Clamp; 2], is_blocky: false, shrink: Filter::Linear };
    /// For texels that hold numbers, which must not be blended.
    pub const EXACT: Self = Self { is_blocky: true, shrink: Filter::Nearest, ..Self::CLAMPED };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Filter {
    #[default]
    Trilinear,
    Linear,
    Nearest,
}

impl Wrap {
    /// `side` is a power of two.
    #[inline]
    pub fn texel(self, index: i32, side: u32) -> u32 {
        match self {
            Self::Repeat => index as u32 & (side - 1),
            Self::Clamp => index.clamp(0, side as i32 - 1) as u32,
            Self::Mirror => (if index as u32 & side == 0 { index } else { !index }) as u32 & (side - 1),
        }
    }
}
