//! The overloads of the built-in functions.

use crate::glsl::builtins::Builtin;
use crate::glsl::types::{Base, Sampler, Scalar, Type};

/// One overload: a letter for each parameter and then one for the result, and the size that the letters share.
#[derive(Clone, Copy)]
pub struct Signature {
    letters: &'static [u8],
    pub size: u8,
}

impl Signature {
    pub fn parameters(self) -> impl ExactSizeIterator<Item = Type> {
        self.letters[..self.letters.len() - 1].iter().map(move |&letter| self.type_of(letter))
    }

    pub fn result(self) -> Type {
        self.type_of(self.letters[self.letters.len() - 1])
    }

    fn type_of(self, letter: u8) -> Type {
        match letter {
            b'F' => Type::vector(Scalar::Float, self.size),
            b'I' => Type::vector(Scalar::Int, self.size),
            b'B' => Type::vector(Scalar::Bool, self.size),
            b'M' => Type::of(Base::Matrix(self.size)),
            b'i' => Type::INT,
            b'b' => Type::BOOL,
            b'p' => Type::vector(Scalar::Int, 2),
            b'S' => Type::SAMPLER_2D,
            b'C' => Type::SAMPLER_CUBE,
            b'H' => Type::of(Base::Sampler(Sampler::Shadow)),
            digit => Type::vector(Scalar::Float, digit - b'0'),
        }
    }
}

/// Those of ints come first, so the first that the arguments convert to is the best.
///
/// `F`, `I` and `B` are floats, ints and bools of the shared size, and `M` a matrix of it. A digit is so many floats,
/// `i` an int, `b` a bool and `p` an ivec2. `S`, `C` and `H` are the 2D, cube and shadow samplers.
pub fn signatures(builtin: Builtin) -> impl Iterator<Item = Signature> {
    use Builtin::*;
    let (sizes, forms) = match builtin {
        Atan => (1..=4, "FF FFF"),
        Pow | Reflect | Modf => (1..=4, "FFF"),
        Abs | Sign => (1..=4, "II FF"),
        Mod => (1..=4, "FFF F1F"),
        Min | Max => (1..=4, "III IiI FFF F1F"),
        Clamp => (1..=4, "IIII IiiI FFFF F11F"),
        Mix => (1..=4, "FFFF FF1F FFBF"),
        Step => (1..=4, "FFF 1FF"),
        Smoothstep => (1..=4, "FFFF 11FF"),
        Fma | FaceForward => (1..=4, "FFFF"),
        IsNan | IsInf => (1..=4, "FB"),
        Length => (1..=4, "F1"),
        Distance | Dot => (1..=4, "FF1"),
        Cross => (3..=3, "FFF"),
        Refract => (1..=4, "FF1F"),
        MatrixCompMult => (2..=4, "MMM"),
        OuterProduct => (2..=4, "FFM"),
        Transpose | Inverse => (2..=4, "MM"),
        Determinant => (2..=4, "M1"),
        LessThan | LessThanEqual | GreaterThan | GreaterThanEqual => (2..=4, "IIB FFB"),
        Equal | NotEqual => (2..=4, "IIB FFB BBB"),
        Any | All => (2..=4, "Bb"),
        Not => (2..=4, "BB"),
        Texture => (1..=1, "S24 C34 H31 S214 C314 H311"),
        TextureProj => (1..=1, "S34 S44 H41 S314 S414 H411"),
        TextureLod => (1..=1, "S214 C314 H311"),
        TextureGrad => (1..=1, "S2224 C3334 H3221"),
        TextureSize => (1..=1, "Sip Cip Hip"),
        TexelFetch => (1..=1, "Spi4"),
        _ => (1..=4, "FF"),
    };
    forms
        .split(' ')
        .flat_map(move |form| sizes.clone().map(|size| Signature { letters: form.as_bytes(), size }))
}
