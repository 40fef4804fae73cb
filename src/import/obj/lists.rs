//! The first pass: positions, texture coordinates and normals, and how many triangles are to come.

use super::statement::{number, Statement};
use crate::color::to_bytes;
use crate::error::Result;
use crate::geometry::Vertex;
use crate::import::surface::{self, check_triangles};
use crate::import::ObjError;
use crate::import::{reserve, Folder};
use glam::{Affine2, DVec3, Vec2, Vec3};

/// The index of what a corner does not have.
pub const ABSENT: u32 = u32::MAX;

/// Indices into the `Lists`.
#[derive(Clone, Copy, PartialEq)]
pub struct Corner {
    pub position: u32,
    pub uv: u32,
    pub normal: u32,
}

#[derive(Default)]
pub struct Lists {
    /// Measured from the first, so that a survey far from the origin keeps its detail in 32 bits.
    pub positions: Vec<Vec3>,
    /// Of the positions, up to the last that has one.
    colors: Vec<Option<Vec3>>,
    /// Some programs count colours from 0 to 255.
    has_byte_colors: bool,
    pub uvs: Vec<Vec2>,
    /// Of unit length, or zero where the file's is of no use.
    pub normals: Vec<Vec3>,
    pub triangle_count: usize,
    origin: Option<DVec3>,
}

impl Lists {
    #[inline(never)] // See `pass`.
    pub fn read(&mut self, statement: &Statement, folder: &mut Folder) -> Result<()> {
        if statement.is("f") {
            let corners = statement.words().count();
            if corners < 3 {
                folder.warn("faces with fewer than three corners are left out");
            }
            self.triangle_count += corners.saturating_sub(2);
            check_triangles(self.triangle_count)?;
        } else if statement.is("v") {
            let (position, count) = numbers(statement)?;
            if count < 3 {
                return Err(ObjError::ShortVertex.into());
            } else if count >= 6 {
                self.read_color(statement)?;
            }
            let position = (position - *self.origin.get_or_insert(position)).as_vec3();
            if !position.is_finite() {
                return Err(ObjError::HugeCoordinate.into());
            }
            push(&mut self.positions, position)?;
        } else if statement.is("vt") {
            push(&mut self.uvs, direction(statement)?.truncate().as_vec2())?;
        } else if statement.is("vn") {
            push(&mut self.normals, direction(statement)?.normalize_or_zero().as_vec3())?;
        }
        Ok(())
    }

    fn read_color(&mut self, statement: &Statement) -> Result<()> {
        let mut levels = statement.words().skip(3).map(|word| number(word).map_or(1.0, |level| level as f32));
        let color = Vec3::from([(); 3].map(|()| levels.next().unwrap_or(1.0)));
        self.has_byte_colors |= color.max_element() >= 2.0;
        self.colors.resize(self.positions.len(), None);
        push(&mut self.colors, Some(color))
    }

    /// `mapping` moves the texture coordinates, whose v the file counts from the bottom.
    pub fn vertex(&self, corner: Corner, mapping: &Affine2) -> Vertex {
        let as_written = self.uvs.get(corner.uv as usize).copied().unwrap_or(Vec2::ZERO);
        let uv = mapping.transform_point2(as_written);
        let from_the_top = Vec2::new(uv.x, 1.0 - uv.y);
        let position = corner.position as usize;
        let mut vertex =
            surface::vertex(self.positions[position], self.normals[corner.normal as usize], from_the_top);
        vertex.second_uv = if as_written.is_finite() { as_written } else { Vec2::ZERO };
        match self.colors.get(position) {
            Some(&Some(color)) if self.has_byte_colors => Vertex { color: to_bytes(color / 255.0), ..vertex },
            Some(&Some(color)) => Vertex { color: to_bytes(color), ..vertex },
            _ => vertex,
        }
    }
}

fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    reserve(list, 1).map(|()| list.push(item))
}

/// The first three numbers, and how many words there are in all.
fn numbers(statement: &Statement) -> Result<(DVec3, usize)> {
    let (mut values, mut count) = ([0.0; 3], 0);
    for word in statement.words() {
        if let Some(value) = values.get_mut(count) {
            *value = number(word)?;
        }
        count += 1;
    }
    Ok((values.into(), count))
}

/// Exporters give a collapsed face a normal or coordinates of `nan` or `-1.#IND`, which count as zero.
fn direction(statement: &Statement) -> Result<DVec3> {
    numbers(statement).map(|(values, _)| values).or_else(|error| {
        let arguments = statement.arguments.to_ascii_lowercase();
        ["nan", "inf", "#ind"].iter().any(|mark| arguments.contains(mark)).then_some(DVec3::ZERO).ok_or(error)
    })
}
