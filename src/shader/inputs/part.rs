//! One of the things that a vector is made from.

use super::flow::NodeId;
use super::slot::SlotId;

/// A matrix in a product.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    /// `None` for one that the shader builds itself.
    pub slot: Option<SlotId>,
    pub node: NodeId,
    pub inverse: bool,
    pub transposed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Position,
    /// Any other attribute: a normal or a tangent, if it is used as a direction.
    Attribute(SlotId),
    Texel(SlotId),
    /// A normal from the derivatives of the position.
    Face,
    Uniform(SlotId),
    /// The ray between the surface and the origin of its space, where the eye is in eye space.
    Origin,
    /// The ray between the surface and a constant point.
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Plain,
    /// The difference between a point and the surface.
    Ray,
    /// One end of a difference between two uniforms.
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub source: Source,
    pub form: Form,
    pub negated: bool,
    pub mirrored: bool,
    /// Added to another direction, as in a half vector.
    pub halved: bool,
    /// The matrices that it has passed through, in that order.
    pub path: Vec<Factor>,
}

impl Part {
    pub fn new(source: Source) -> Self {
        Self { source, form: Form::Plain, negated: false, mirrored: false, halved: false, path: Vec::new() }
    }

    /// Whether it belongs to the surface's normal or frame.
    pub fn is_of_surface(&self) -> bool {
        matches!(self.source, Source::Attribute(_) | Source::Texel(_) | Source::Face)
    }

    /// Whether it may lead to a lamp or to the eye.
    pub fn is_beam(&self) -> bool {
        matches!(self.source, Source::Uniform(_) | Source::Origin | Source::Fixed)
    }

    pub fn uniform(&self) -> Option<SlotId> {
        match self.source {
            Source::Uniform(slot) => Some(slot),
            _ => None,
        }
    }
}
