//! Normals for the corners that the file gave none.

use super::lists::{Corner, Lists, ABSENT};
use crate::error::Result;
use crate::import::reserve;
use crate::import::surface::area_vector;
use glam::Vec3;

/// cos 40°. With no smoothing groups, a sharper edge stays sharp: scans look smooth, chamfers crisp.
const CREASE: f32 = 0.766;
/// Where more faces than this meet, each keeps its own normal, so that time stays linear.
const CROWD: usize = 128;

/// A smoothing group. The default, for a file that names none, goes by the angle between faces.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Smoothing(u32);

impl Smoothing {
    pub const FLAT: Self = Self(u32::MAX);

    pub fn named(word: &str) -> Self {
        match word.parse() {
            Ok(group @ 1..) => Self(group),
            _ if word.eq_ignore_ascii_case("on") => Self(1),
            _ => Self::FLAT,
        }
    }
}

/// One of the triangles around a position.
struct Wedge {
    normal: Vec3,
    /// Weighting by angle makes the result independent of how faces were cut into triangles.
    weighted: Vec3,
    smoothing: Smoothing,
}

/// `groups` has one for each triangle.
pub fn add_normals(triangles: &mut [[Corner; 3]], groups: &[Smoothing], lists: &mut Lists) -> Result<()> {
    let corners = triangles.as_flattened_mut();
    if corners.iter().all(|corner| corner.normal != ABSENT) {
        return Ok(());
    }
    // The corners at each position, as linked lists.
    let (mut first, mut next) = (vec![ABSENT; lists.positions.len()], Vec::new());
    reserve(&mut next, corners.len())?;
    for (index, corner) in corners.iter().enumerate() {
        next.push(std::mem::replace(&mut first[corner.position as usize], index as u32));
    }

    let (mut indices, mut wedges) = (Vec::new(), Vec::new());
    for mut index in first.into_iter().map(|index| index as usize) {
        indices.clear();
        wedges.clear();
        while let Some(&following) = next.get(index) {
            let point =
                |step: usize| lists.positions[corners[index / 3 * 3 + (index + step) % 3].position as usize];
            wedges.push(Wedge::new([point(0), point(1), point(2)], groups[index / 3]));
            indices.push(index);
            index = following as usize;
        }
        for (&index, wedge) in indices.iter().zip(&wedges) {
            if corners[index].normal == ABSENT {
                let normal = if wedges.len() > CROWD { wedge.normal } else { wedge.blended(&wedges) };
                corners[index].normal = shared_index(&mut lists.normals, normal);
            }
        }
    }
    Ok(())
}

/// Reuses one of the last few normals, so that corners that agree become one vertex.
fn shared_index(normals: &mut Vec<Vec3>, normal: Vec3) -> u32 {
    let age = normals.iter().rev().take(4).position(|&known| known == normal).unwrap_or_else(|| {
        normals.push(normal);
        0
    });
    (normals.len() - 1 - age) as u32
}

impl Wedge {
    fn new(points @ [apex, left, right]: [Vec3; 3], smoothing: Smoothing) -> Self {
        let normal = area_vector(points).normalize_or(glam::DVec3::Z).as_vec3();
        // glam's angle is a short polynomial in 32 bits, but a slow library call in 64.
        let edge = |end: Vec3| (end.as_dvec3() - apex.as_dvec3()).normalize_or(normal.into()).as_vec3();
        Self { normal, weighted: normal * edge(left).angle_between(edge(right)), smoothing }
    }

    fn blended(&self, around: &[Self]) -> Vec3 {
        let by_angle = self.smoothing == Smoothing::default();
        let joins = |other: &&Self| {
            other.smoothing == self.smoothing && (!by_angle || other.normal.dot(self.normal) > CREASE)
        };
        let sum: Vec3 = around.iter().filter(joins).map(|wedge| wedge.weighted).sum();
        // The two sides of a sheet cancel out.
        if sum.length_squared() > 1e-8 {
            sum.normalize()
        } else {
            self.normal
        }
    }
}
