//! What a value can be found to be, and how to say it.

use crate::geometry::Vertex;
use crate::shader::inputs::{Matrix, Space};
use crate::shader::Values;
use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

/// A direction's length may be this far from 1, and a cosine this far from the true one.
pub const TOLERANCE: f32 = 0.008;

/// The space that a vector is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Frame {
    Of(Space),
    Tangent,
}

impl Frame {
    pub const OBJECT: Self = Self::Of(Space::Object);
    pub const WORLD: Self = Self::Of(Space::World);
    pub const EYE: Self = Self::Of(Space::Eye);
    pub const CLIP: Self = Self::Of(Space::Clip);

    /// Such as "eye space".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Of(space) => space.phrase(),
            Self::Tangent => "tangent space",
        }
    }

    /// Takes a direction at this point of the surface to world space.
    pub fn to_world(self, values: &Values, point: &Vertex, is_normal: bool) -> Mat3 {
        match self {
            Self::Of(Space::Object) if is_normal => values.side.normal_matrix,
            Self::Of(space) => Mat3::from_mat4(values.matrix(Matrix::between(space, Space::World))),
            Self::Tangent => {
                let normal = (values.side.normal_matrix * point.normal).normalize();
                let tangent = values.side.matrix.transform_vector3(point.tangent).normalize();
                Mat3::from_cols(
                    tangent,
                    normal.cross(tangent) * point.handedness * values.side.mirror(),
                    normal,
                )
            }
        }
    }
}

/// What a direction from the surface leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beam {
    Eye,
    /// The same at every point, as if the eye were far away.
    DistantEye,
    /// Counted from 0, in the order of the shader's inputs.
    Lamp(u8),
    /// Back along a spot's axis.
    Axis(u8),
    /// A point or a direction that the shader fixes itself: mostly a lamp.
    Fixed(u8),
}

impl Beam {
    pub fn is_eye(self) -> bool {
        matches!(self, Self::Eye | Self::DistantEye)
    }

    fn suffix(self) -> String {
        match self {
            Self::Lamp(number @ 1..) | Self::Axis(number @ 1..) => (number + 1).to_string(),
            _ => String::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Position,
    /// Where the eye or a lamp is.
    End(Beam),
    Normal,
    Tangent,
    Bitangent,
    Towards(Beam),
    /// Mirrored about the normal.
    Mirrored(Beam),
    /// Halfway between a lamp and the eye.
    Half(Beam, Beam),
}

impl Quantity {
    pub fn is_point(self) -> bool {
        matches!(self, Self::Position | Self::End(_))
    }

    pub fn symbol(self) -> String {
        match self {
            Self::Position => "P".into(),
            Self::End(beam) if beam.is_eye() => "eye".into(),
            Self::End(beam) => format!("lamp{}", beam.suffix()),
            Self::Normal => "N".into(),
            Self::Tangent => "T".into(),
            Self::Bitangent => "B".into(),
            Self::Towards(beam) if beam.is_eye() => "V".into(),
            Self::Towards(beam @ Beam::Axis(_)) => format!("S{}", beam.suffix()),
            Self::Towards(beam) => format!("L{}", beam.suffix()),
            Self::Mirrored(beam) if beam.is_eye() => "R(V)".into(),
            Self::Mirrored(beam) => format!("R{}", beam.suffix()),
            Self::Half(lamp, _) => format!("H{}", lamp.suffix()),
        }
    }

    pub fn phrase(self) -> &'static str {
        match self {
            Self::Position => "the surface's position",
            Self::End(beam) if beam.is_eye() => "the eye's position",
            Self::End(_) => "the lamp's position",
            Self::Normal => "the normal",
            Self::Tangent => "the tangent",
            Self::Bitangent => "the bitangent",
            Self::Towards(beam) if beam.is_eye() => "the direction to the eye",
            Self::Towards(Beam::Axis(_)) => "the spot's axis",
            Self::Towards(_) => "the direction to the lamp",
            Self::Mirrored(_) => "the mirror direction",
            Self::Half(..) => "the half vector",
        }
    }
}

/// A direction, or a point. Of a vec4, only x, y and z count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vector {
    pub quantity: Quantity,
    pub frame: Frame,
    pub negated: bool,
    /// A direction is of unit length, and a point is not scaled.
    pub is_exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cosine {
    pub between: [Quantity; 2],
    pub negated: bool,
    /// It is 0 where it would be negative.
    pub clamped: bool,
}

impl Cosine {
    /// The lamp or the eye, if this is N·L or N·V.
    pub fn facing(self) -> Option<Beam> {
        match self.between {
            [Quantity::Normal, Quantity::Towards(beam)] => Some(beam),
            _ => None,
        }
    }

    /// The lamp, if this is N·L.
    pub fn lambert(self) -> Option<Beam> {
        self.facing().filter(|beam| !beam.is_eye())
    }

    /// The lamp and the eye, if this is N·H or R·V.
    pub fn highlight(self) -> Option<[Beam; 2]> {
        match self.between {
            [Quantity::Normal, Quantity::Half(lamp, eye)] => Some([lamp, eye]),
            [Quantity::Mirrored(lamp), Quantity::Towards(eye)] => Some([lamp, eye]),
            _ => None,
        }
    }

    pub fn symbol(self) -> String {
        self.between.map(Quantity::symbol).join("·")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Vector(Vector),
    Cosine(Cosine),
    Distance(Beam),
    /// It leads from one space to another.
    Matrix(Matrix),
}

impl Label {
    /// Such as `N`, `−L` or `N·L`. A matrix has none.
    pub fn symbol(self) -> Option<String> {
        let sign = |negated| if negated { "−" } else { "" };
        match self {
            Self::Vector(vector) => Some(format!("{}{}", sign(vector.negated), vector.quantity.symbol())),
            Self::Cosine(cosine) => Some(format!("{}{}", sign(cosine.negated), cosine.symbol())),
            Self::Distance(beam) => Some(format!("distance to {}", Quantity::End(beam).symbol())),
            Self::Matrix(_) => None,
        }
    }

    /// Says it of the value at one pixel: "N, eye space", "V, world space, but 3.2 long" or "max(N·L, 0)".
    pub fn describe(self, value: &[f32]) -> String {
        let symbol = self.symbol().unwrap_or_default();
        match self {
            Self::Vector(Vector { quantity, frame, is_exact, .. }) => {
                let length = value.iter().take(3).map(|number| number * number).sum::<f32>().sqrt();
                let flaw = match length {
                    _ if quantity.is_point() && !is_exact => ", but scaled".into(),
                    _ if quantity.is_point() || (length - 1.0).abs() <= TOLERANCE => String::new(),
                    ..2.0 => format!(", but {length:.2} long"),
                    _ => format!(", but {length:.1} long"),
                };
                format!("{symbol}, {}{flaw}", frame.phrase())
            }
            Self::Cosine(Cosine { clamped: true, .. }) => format!("max({symbol}, 0)"),
            Self::Matrix(Matrix { for_normals: true, to, .. }) => format!("normals to {}", to.phrase()),
            Self::Matrix(Matrix { from, to, .. }) => format!("{} to {}", from.key(), to.phrase()),
            _ => symbol,
        }
    }

    /// A direction's value as an arrow in world space, as long as the value is. `point` is in object space.
    pub fn arrow(self, value: &[f32], values: &Values, point: &Vertex) -> Option<Vec3> {
        let Self::Vector(Vector { quantity, frame, .. }) = self else { return None };
        let value = Vec3::from_slice(value.get(..3).filter(|_| !quantity.is_point())?);
        let turned = frame.to_world(values, point, quantity == Quantity::Normal) * value;
        Some(turned.try_normalize()? * value.length())
    }
}
