//! Typed views of a buffer. All bounds are checked when one is opened.

use super::document::{item, Document};
use super::schema::{self, Whole};
use crate::error::Result;
use crate::import::GltfError;

use crate::limits;
use glam::Vec4;

pub struct Accessor<'a> {
    pub count: usize,
    /// Without these, every element is zero.
    elements: Option<Elements<'a>>,
    /// The ascending indices of the elements that are replaced, and their values.
    sparse: Option<(Elements<'a>, Elements<'a>)>,
}

impl<'a> Accessor<'a> {
    /// `kind` is the `type` that the accessor must have, such as `VEC3`.
    pub fn open(document: &'a Document, Whole(index): Whole, kind: &'static str) -> Result<Self> {
        let accessor = item(&document.root.accessors, index, "accessor")?;

        if accessor.r#type != kind {
            return Err(
                GltfError::AccessorType { index, found: accessor.r#type.clone(), needed: kind }.into()
            );
        } else if accessor.buffer_view.is_none() && accessor.count.0 > 3 * limits::TRIANGLES {
            return Err(GltfError::HugeAccessor(index).into());
        }
        let width = match kind {
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => 1,
        };
        // Sparse values lie in a place of their own, in the format of their accessor.
        let elements = |place: &schema::Accessor, format: &schema::Accessor, width: usize, count: usize| {
            let component =
                Component::coded(format.component_type.0).ok_or(GltfError::UnknownComponent(index))?;
            let (view, stride) =
                document.view(place.buffer_view.ok_or(GltfError::AccessorWithoutView(index))?)?;
            let size = width * component.size();
            let stride = stride.max(size);
            let length =
                count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
            let bytes = view.get(place.byte_offset.0..).and_then(|rest| rest.get(..length));
            let bytes = bytes.ok_or(GltfError::AccessorPastView(index))?;
            Result::Ok(Elements { bytes, count, stride, size, component, normalized: format.normalized })
        };
        let sparse = accessor.sparse.as_ref().map(|sparse| {
            let indices = elements(&sparse.indices, &sparse.indices, 1, sparse.count.0)?;
            Result::Ok((indices, elements(&sparse.values, accessor, width, sparse.count.0)?))
        });
        let elements = accessor.buffer_view.map(|_| elements(accessor, accessor, width, accessor.count.0));
        Ok(Self { count: accessor.count.0, elements: elements.transpose()?, sparse: sparse.transpose()? })
    }

    /// The components of element `index`, which is below `count`. Those that it lacks are zero.
    pub fn components<const N: usize>(&self, index: usize) -> [f64; N] {
        let mut values = [0.0; N];
        let replaced =
            self.sparse.as_ref().and_then(|(indices, values)| Some((values, indices.find(index)?)));
        if let Some((replacements, at)) = replaced {
            replacements.read(at, &mut values);
        } else if let Some(elements) = &self.elements {
            elements.read(index, &mut values);
        }
        values
    }

    pub fn vector(&self, index: usize) -> Vec4 {
        glam::DVec4::from(self.components(index)).as_vec4()
    }

    pub fn integer(&self, index: usize) -> usize {
        match (&self.elements, &self.sparse) {
            (Some(elements), None) if !elements.normalized => {
                elements.component.read(&elements.bytes[index * elements.stride..]).0 as usize
            }
            _ => self.components::<1>(index)[0] as usize,
        }
    }
}

struct Elements<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    size: usize,
    component: Component,
    normalized: bool,
}

impl Elements<'_> {
    fn read(&self, index: usize, values: &mut [f64]) {
        if let Component::F32 = self.component {
            let floats: &[[u8; 4]] = bytemuck::cast_slice(&self.bytes[index * self.stride..][..self.size]);
            return values
                .iter_mut()
                .zip(floats)
                .for_each(|(value, &bytes)| *value = f32::from_le_bytes(bytes).into());
        }
        let components = self.bytes[index * self.stride..][..self.size].chunks_exact(self.component.size());
        for (value, bytes) in values.iter_mut().zip(components) {
            let (plain, one) = self.component.read(bytes);
            *value = if self.normalized { (plain / one).max(-1.0) } else { plain };
        }
    }

    /// Searches ascending integers.
    fn find(&self, wanted: usize) -> Option<usize> {
        let mut range = 0..self.count;
        while !range.is_empty() {
            let (middle, mut value) = (range.start + range.len() / 2, [0.0]);
            self.read(middle, &mut value);
            match (value[0] as usize).cmp(&wanted) {
                std::cmp::Ordering::Less => range.start = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => range.end = middle,
            }
        }
        None
    }
}

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    /// The codes are OpenGL's.
    fn coded(code: usize) -> Option<Self> {
        Some(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return None,
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The value, and the value that stands for 1 when normalised.
    fn read(self, bytes: &[u8]) -> (f64, f64) {
        match self {
            Self::I8 => ((bytes[0] as i8).into(), i8::MAX.into()),
            Self::U8 => (bytes[0].into(), u8::MAX.into()),
            Self::I16 => (i16::from_le_bytes([bytes[0], bytes[1]]).into(), i16::MAX.into()),
            Self::U16 => (u16::from_le_bytes([bytes[0], bytes[1]]).into(), u16::MAX.into()),
            Self::U32 => {
                (u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(), u32::MAX.into())
            }
            Self::F32 => (f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(), 1.0),
        }
    }
}
