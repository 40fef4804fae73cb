//! Copies a primitive's triangles into a mesh, with its node's transform baked in.

use super::accessor::Accessor;
use super::document::Document;
use super::schema;
use super::vertices::VertexReader;
use crate::error::Result;
use crate::geometry::Mesh;
use crate::import::reserve;
use crate::import::surface::area_vector;
use crate::import::GltfError;
use glam::Vec3;

#[derive(Clone, Copy)]
enum Mode {
    List,
    Strip,
    Fan,
}

/// A primitive that has triangles.
pub struct Primitive<'a> {
    pub source: &'a schema::Primitive,
    pub triangle_count: usize,
    mode: Mode,
    pub positions: Accessor<'a>,
    indices: Option<Accessor<'a>>,
}

impl<'a> Primitive<'a> {
    /// Gives nothing for points and lines.
    pub fn open(document: &'a Document, source: &'a schema::Primitive) -> Result<Option<Self>> {
        let mode = match source.mode.map_or(4, |mode| mode.0) {
            0..=3 => return Ok(None),
            4 => Mode::List,
            5 => Mode::Strip,
            6 => Mode::Fan,
            other => return Err(GltfError::UnknownMode(other).into()),
        };
        let Some(&positions) = source.attributes.get("POSITION") else { return Ok(None) };
        let positions = Accessor::open(document, positions, "VEC3")?;
        let indices = source.indices.map(|index| Accessor::open(document, index, "SCALAR")).transpose()?;
        let corners = indices.as_ref().unwrap_or(&positions).count;
        let triangle_count = if matches!(mode, Mode::List) { corners / 3 } else { corners.saturating_sub(2) };
        Ok((triangle_count > 0).then_some(Self { source, triangle_count, mode, positions, indices }))
    }

    #[inline(never)] // See `Copier::add`.
    fn triangle(&self, number: usize) -> Result<[usize; 3]> {
        let mut corners = match self.mode {
            Mode::List => [3 * number, 3 * number + 1, 3 * number + 2],
            Mode::Strip => [number, number + 1 + number % 2, number + 2 - number % 2],
            Mode::Fan => [0, number + 1, number + 2],
        };
        if let Some(indices) = &self.indices {
            for corner in &mut corners {
                *corner = indices.integer(*corner);
                if *corner >= self.positions.count {
                    let count = self.positions.count;
                    return Err(GltfError::IndexPastVertices { index: *corner, count }.into());
                }
            }
        }
        Ok(corners)
    }
}

/// Remembers which of a primitive's vertices are already copied. Primitives often share one large
/// list, so only the vertices in use are read, and nothing as large as the list is ever cleared.
#[derive(Default)]
pub struct Copier {
    /// For each vertex of the primitive, its place in `copied`, if that agrees.
    places: Vec<u32>,
    copied: Vec<u32>,
}

impl Copier {
    pub fn append(&mut self, mesh: &mut Mesh, primitive: &Primitive, reader: &VertexReader) -> Result<()> {
        let (first, count) = (mesh.vertices.len(), primitive.positions.count);
        let is_flat = reader.is_flat();
        reserve(&mut mesh.triangles, primitive.triangle_count)?;
        let corner_count = 3 * primitive.triangle_count;
        reserve(&mut mesh.vertices, if is_flat { corner_count } else { count.min(corner_count) })?;
        self.places.resize(self.places.len().max(count), 0);
        self.copied.clear();

        (0..primitive.triangle_count)
            .try_for_each(|number| self.add(mesh, first, primitive.triangle(number)?, reader))
    }

    /// `first` is the primitive's first vertex in the mesh.
    #[inline(never)] // A browser optimises a function only between calls.
    fn add(
        &mut self,
        mesh: &mut Mesh,
        first: usize,
        mut corners: [usize; 3],
        reader: &VertexReader,
    ) -> Result<()> {
        if reader.mirror < 0.0 {
            corners.swap(1, 2);
        }
        let mut positions = [Vec3::ZERO; 3];
        for (position, corner) in positions.iter_mut().zip(corners) {
            *position = match self.place_of(corner) {
                Some(place) => mesh.vertices[first + place].position,
                None => reader.position(corner)?,
            };
        }
        let area = area_vector(positions);
        if !area.length_squared().is_normal() {
            return Ok(());
        }
        let mut triangle = [0; 3];
        for at in 0..3 {
            let corner = corners[at];
            if reader.is_flat() || self.place_of(corner).is_none() {
                self.places[corner] = self.copied.len() as u32;
                self.copied.push(corner as u32);
                mesh.vertices.push(reader.vertex(corner, positions[at], area.normalize().as_vec3())?);
            }
            triangle[at] = first as u32 + self.places[corner];
        }
        mesh.triangles.push(triangle);
        Ok(())
    }

    #[inline(always)]
    fn place_of(&self, corner: usize) -> Option<usize> {
        let place = self.places[corner] as usize;
        (self.copied.get(place) == Some(&(corner as u32))).then_some(place)
    }
}
