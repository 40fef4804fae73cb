//! The second pass: faces, cut into triangles.

use super::lists::{Corner, Lists, ABSENT};
use super::polygon::Polygon;
use super::smoothing::Smoothing;
use super::statement::Statement;
use crate::error::Result;
use crate::import::reserve;
use crate::import::surface::area_vector;
use crate::import::ObjError;

use glam::{DVec3, Vec3};

const LIST_NAMES: [&str; 3] = ["vertex", "texture coordinate", "normal"];

#[derive(Default)]
pub struct Faces {
    pub triangles: Vec<[Corner; 3]>,
    /// One for each triangle.
    pub smoothing: Vec<Smoothing>,
    current_smoothing: Smoothing,
    /// How many positions, texture coordinates and normals the file has, and how many came so far.
    totals: [usize; 3],
    passed: [usize; 3],
    // Kept between faces, to spare an allocation for each.
    corners: Vec<Corner>,
    polygon: Polygon,
}

impl Faces {
    pub fn new(lists: &Lists) -> Result<Self> {
        let totals = [lists.positions.len(), lists.uvs.len(), lists.normals.len()];
        let mut faces = Self { totals, ..Self::default() };
        reserve(&mut faces.triangles, lists.triangle_count)?;
        reserve(&mut faces.smoothing, lists.triangle_count)?;
        Ok(faces)
    }

    #[inline(never)] // See `pass`.
    pub fn read(&mut self, statement: &Statement, lists: &mut Lists) -> Result<()> {
        if statement.is("f") {
            return self.read_face(statement, lists);
        } else if let Some(list) = ["v", "vt", "vn"].iter().position(|keyword| statement.is(keyword)) {
            self.passed[list] += 1;
        } else if statement.is("s") {
            self.current_smoothing = Smoothing::named(statement.words().next().unwrap_or("off"));
        }
        Ok(())
    }

    fn read_face(&mut self, statement: &Statement, lists: &mut Lists) -> Result<()> {
        self.corners.clear();
        for word in statement.words() {
            let mut corner = self.corner(word)?;
            if lists.normals.get(corner.normal as usize) == Some(&Vec3::ZERO) {
                corner.normal = ABSENT;
            }
            self.corners.push(corner);
        }
        if self.corners.len() < 3 {
            return Ok(());
        }
        let position = |corner: Corner| lists.positions[corner.position as usize];
        if let (&[a, b, c], true) = (&self.corners[..], self.current_smoothing != Smoothing::FLAT) {
            // Most faces need no more than this.
            if area_vector([position(a), position(b), position(c)]) != DVec3::ZERO {
                self.triangles.push([a, b, c]);
                self.smoothing.push(self.current_smoothing);
            }
            return Ok(());
        }
        self.polygon.cut(self.corners.iter().copied().map(position))?;
        if self.current_smoothing == Smoothing::FLAT
            && self.corners.iter().any(|corner| corner.normal == ABSENT)
        {
            let normal = lists.normals.len() as u32;
            lists.normals.push(self.polygon.normal());
            self.corners
                .iter_mut()
                .filter(|corner| corner.normal == ABSENT)
                .for_each(|corner| corner.normal = normal);
        }
        for &[a, b, c] in self.polygon.triangles() {
            self.triangles.push([self.corners[a], self.corners[b], self.corners[c]]);
            self.smoothing.push(self.current_smoothing);
        }
        Ok(())
    }

    /// Reads `position`, `position/uv`, `position//normal` or `position/uv/normal`.
    fn corner(&self, word: &str) -> Result<Corner> {
        let malformed = || ObjError::BadCorner(word.into()).into();
        let (mut indices, mut rest) = ([ABSENT; 3], word.as_bytes());
        for (list, index) in indices.iter_mut().enumerate() {
            let (written, after) = leading_integer(rest);
            rest = match after {
                [b'/', next @ ..] | next @ [] => next,
                _ => return Err(malformed()),
            };
            let from_zero = if written < 0 { self.passed[list] as i64 + written } else { written - 1 };
            if (0..self.totals[list] as i64).contains(&from_zero) {
                *index = from_zero as u32;
            // Exporters fill in zeros, or refer to a list that they then leave out.
            } else if list == 0 || (written != 0 && self.totals[list] > 0) {
                let (corner, length) = (word.into(), self.totals[list]);
                return Err(ObjError::CornerPastList { corner, list: LIST_NAMES[list], length }.into());
            }
        }
        let [position, uv, normal] = indices;
        rest.is_empty().then_some(Corner { position, uv, normal }).ok_or_else(malformed)
    }
}

/// The integer that `bytes` start with, or zero, and what follows it. Reading as it scans matters:
/// indices are half of a large file.
#[inline(always)]
fn leading_integer(bytes: &[u8]) -> (i64, &[u8]) {
    let (sign, mut rest) = match bytes {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    };
    let mut value: u64 = 0;
    let all = rest.len();
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        (value, rest) = (value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0')), after);
    }
    let has_wrapped = all - rest.len() > 19;
    (sign * if has_wrapped { ABSENT.into() } else { value.min(ABSENT.into()) as i64 }, rest)
}
