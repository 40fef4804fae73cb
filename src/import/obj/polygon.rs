//! Cuts a face, convex or not, into triangles.

use crate::error::Result;
use crate::import::surface::area_vector;
use crate::import::ObjError;
use crate::limits::CONCAVE_CORNERS;
use glam::{DVec3, Vec3};

#[derive(Default)]
pub struct Polygon {
    points: Vec<Vec3>,
    area: DVec3,
    triangles: Vec<[usize; 3]>,
}

impl Polygon {
    /// Takes at least three points.
    pub fn cut(&mut self, points: impl Iterator<Item = Vec3>) -> Result<()> {
        self.points.clear();
        self.points.extend(points);
        self.triangles.clear();
        let count = self.points.len();
        let fan = (2..count).map(|last| [0, last - 1, last]);
        self.area = fan.clone().map(|triangle| self.area_of(triangle)).sum();
        if self.area == DVec3::ZERO {
            return Ok(());
        }
        // A fan will do wherever none of its triangles folds back, as in any convex face. In a very fine
        // one, rounding alone folds a few slivers.
        let slack = if count > CONCAVE_CORNERS { 1e-6 * self.area.length_squared() } else { 0.0 };
        if count == 3 || fan.clone().all(|triangle| self.facing(triangle) > -slack) {
            self.triangles.extend(fan);
            return Ok(());
        }
        self.clip_ears()
    }

    /// Indices into the points, wound as the face is. A face without area has none.
    pub fn triangles(&self) -> &[[usize; 3]] {
        &self.triangles
    }

    pub fn normal(&self) -> Vec3 {
        self.area.normalize_or_zero().as_vec3()
    }

    fn clip_ears(&mut self) -> Result<()> {
        if self.points.len() > CONCAVE_CORNERS {
            return Err(ObjError::TooManyCorners.into());
        }
        // Dropping the steepest axis flattens the face with no rounding.
        let steepest = self.area.abs().max_position();
        let flattened: Vec<f64> = self
            .points
            .iter()
            .flat_map(|point| [1, 2].map(|next| point[(steepest + next) % 3].into()))
            .collect();
        let ears = earcutr::earcut(&flattened, &[], 2).map_err(|_| ObjError::TangledFace)?;
        for ear in ears.chunks_exact(3) {
            match self.facing([ear[0], ear[1], ear[2]]) {
                0.0 => {}
                0.0.. => self.triangles.push([ear[0], ear[1], ear[2]]),
                _ => self.triangles.push([ear[0], ear[2], ear[1]]),
            }
        }
        Ok(())
    }

    fn area_of(&self, [a, b, c]: [usize; 3]) -> DVec3 {
        area_vector([self.points[a], self.points[b], self.points[c]])
    }

    /// Positive for a triangle that is wound as the face is.
    fn facing(&self, triangle: [usize; 3]) -> f64 {
        self.area_of(triangle).dot(self.area)
    }
}
