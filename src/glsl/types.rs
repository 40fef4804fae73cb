//! GLSL's types, as far as ES 1.00 can hold them.
//!
//! `uint` is read as `int`, `double` as `float` and `sampler1D` as `sampler2D`. Matrices that are not square,
//! arrays of arrays and other samplers are refused.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StructId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scalar {
    Bool,
    Int,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sampler {
    /// `sampler2D`.
    Flat,
    Cube,
    /// `sampler2DShadow`: a look-up gives 1.0 where the coordinate's z is at most the texel's red, else 0.0.
    Shadow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    Void,
    Scalar(Scalar),
    /// Of 2 to 4 components.
    Vector(Scalar, u8),
    /// Of 2 to 4 columns, and as many rows.
    Matrix(u8),
    Sampler(Sampler),
    Struct(StructId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub base: Base,
    /// The length, if this is an array of `base`.
    pub array: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Precision {
    Low,
    Medium,
    High,
}

impl Precision {
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "lowp",
            Self::Medium => "mediump",
            Self::High => "highp",
        }
    }
}

impl Type {
    pub const VOID: Self = Self::of(Base::Void);
    pub const BOOL: Self = Self::vector(Scalar::Bool, 1);
    pub const INT: Self = Self::vector(Scalar::Int, 1);
    pub const FLOAT: Self = Self::vector(Scalar::Float, 1);
    pub const VEC2: Self = Self::vector(Scalar::Float, 2);
    pub const VEC3: Self = Self::vector(Scalar::Float, 3);
    pub const VEC4: Self = Self::vector(Scalar::Float, 4);
    pub const MAT2: Self = Self::of(Base::Matrix(2));
    pub const MAT3: Self = Self::of(Base::Matrix(3));
    pub const MAT4: Self = Self::of(Base::Matrix(4));
    pub const SAMPLER_2D: Self = Self::of(Base::Sampler(Sampler::Flat));
    pub const SAMPLER_CUBE: Self = Self::of(Base::Sampler(Sampler::Cube));

    pub const fn of(base: Base) -> Self {
        Self { base, array: None }
    }

    /// A vector, or with a width of 1 a scalar.
    pub const fn vector(scalar: Scalar, width: u8) -> Self {
        Self::of(if width == 1 { Base::Scalar(scalar) } else { Base::Vector(scalar, width) })
    }

    /// The base, unless this is an array.
    pub fn single(self) -> Option<Base> {
        self.array.is_none().then_some(self.base)
    }

    /// What a scalar, vector or matrix is made of.
    pub fn scalar(self) -> Option<Scalar> {
        match self.single()? {
            Base::Scalar(scalar) | Base::Vector(scalar, _) => Some(scalar),
            Base::Matrix(_) => Some(Scalar::Float),
            _ => None,
        }
    }

    /// 1 for a scalar, 2 to 4 for a vector.
    pub fn width(self) -> Option<u8> {
        match self.single()? {
            Base::Scalar(_) => Some(1),
            Base::Vector(_, width) => Some(width),
            _ => None,
        }
    }

    /// The columns of a matrix.
    pub fn columns(self) -> Option<u8> {
        match self.single()? {
            Base::Matrix(columns) => Some(columns),
            _ => None,
        }
    }

    /// What `[i]` gives of an array, matrix or vector, and how many of those there are.
    pub fn indexed(self) -> Option<(Self, u32)> {
        match (self.array, self.base) {
            (Some(length), base) => Some((Self::of(base), length)),
            (None, Base::Matrix(size)) => Some((Self::vector(Scalar::Float, size), size.into())),
            (None, Base::Vector(scalar, width)) => Some((Self::vector(scalar, 1), width.into())),
            _ => None,
        }
    }

    /// The same shape, made of another scalar.
    pub fn with_scalar(self, scalar: Scalar) -> Self {
        self.width().map_or(self, |width| Self::vector(scalar, width))
    }
}

impl Base {
    /// The keyword. A struct has none: see `Shader::type_name`.
    pub fn keyword(self) -> Option<&'static str> {
        const NUMBERS: [[&str; 4]; 3] = [
            ["bool", "bvec2", "bvec3", "bvec4"],
            ["int", "ivec2", "ivec3", "ivec4"],
            ["float", "vec2", "vec3", "vec4"],
        ];
        Some(match self {
            Self::Void => "void",
            Self::Scalar(scalar) => NUMBERS[scalar as usize][0],
            Self::Vector(scalar, width) => NUMBERS[scalar as usize][usize::from(width) - 1],
            Self::Matrix(size) => ["mat2", "mat3", "mat4"][usize::from(size) - 2],
            Self::Sampler(Sampler::Flat) => "sampler2D",
            Self::Sampler(Sampler::Cube) => "samplerCube",
            Self::Sampler(Sampler::Shadow) => "sampler2DShadow",
            Self::Struct(_) => return None,
        })
    }
}
