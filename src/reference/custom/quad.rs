//! A triangle as the vertex stage placed it, and its 2×2 blocks of pixels.

use crate::reference::triangle::Triangle;
use crate::stage::{Draw, Faces};
use glam::{DVec3, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

/// From a quad's top left pixel to that of each lane. GL counts rows from the bottom.
pub const LANES: [UVec2; 4] = [UVec2::Y, UVec2::ONE, UVec2::ZERO, UVec2::X];
/// Only keeps a division from failing: the near plane is wherever z = −w.
const LEAST_W: f32 = 1e-9;
/// Two steps of a 16-bit depth buffer.
const BACKS_YIELD: f32 = 6e-5;

/// `gl_Position`, with x and y changed to pixels times w.
pub fn to_screen(clip: Vec4, size: UVec2) -> Vec4 {
    let place = Vec2::new(clip.w + clip.x, clip.w - clip.y) * size.as_vec2() / 2.0;
    Vec4::new(place.x, place.y, clip.z, clip.w)
}

/// Three corners from `to_screen`.
#[derive(Clone, Copy)]
pub struct Corners(pub [Vec4; 3]);

impl Corners {
    /// A triangle that the draw culls is put nowhere, and a back a little farther off.
    #[inline]
    pub fn as_drawn_by(self, draw: Draw) -> Self {
        match draw.faces {
            Faces::Both => self,
            _ if !draw.shows(Triangle::is_anticlockwise(self.flat())) => Self([Vec4::NAN; 3]),
            Faces::Fronts => self,
            Faces::Backs => Self(self.0.map(|corner| corner + Vec4::Z * (BACKS_YIELD * corner.w))),
        }
    }

    #[inline]
    fn flat(&self) -> [Vec3; 3] {
        let [a, b, c] = self.0;
        [a.xyw(), b.xyw(), c.xyw()]
    }

    #[inline]
    pub fn bounds(&self) -> Option<[Vec2; 2]> {
        Triangle::bounds(self.flat(), LEAST_W).filter(|_| (self.0[0] + self.0[1] + self.0[2]).is_finite())
    }

    #[inline]
    pub fn may_cover(&self, pixel: Vec2) -> bool {
        Triangle::may_cover(self.flat(), pixel)
    }

    /// The pixel that shows the point with these weights, or `None` behind the eye.
    pub fn project(&self, weights: Vec3) -> Option<Vec2> {
        let point = self.0[0] * weights.x + self.0[1] * weights.y + self.0[2] * weights.z;
        (point.w > 0.0).then(|| point.xy() / point.w)
    }

    pub fn face(&self) -> Face {
        let triangle = Triangle::new(self.flat());
        Face {
            triangle,
            z: Vec3::from(self.0.map(|corner| corner.z)).into(),
            is_front: triangle.faces_the_eye(),
        }
    }
}

pub struct Face {
    pub triangle: Triangle,
    z: DVec3,
    is_front: bool,
}

/// Four pixels of one triangle, or just beyond it, ready for the fragment stage.
#[derive(Clone, Copy)]
pub struct Quad {
    pub triangle: u32,
    pub weights: [Vec3; 4],
    /// `gl_FragCoord`.
    pub coordinates: [Vec4; 4],
    pub is_front: bool,
}

impl Face {
    /// From 0 at the near plane to 1 at the far one. `None` if it misses the pixel, or is clipped there.
    #[inline]
    pub fn depth(&self, pixel: Vec2) -> Option<f32> {
        Some(self.depth_of(self.triangle.cover(pixel)?)).filter(|depth| (0.0..=1.0).contains(depth))
    }

    #[inline]
    fn depth_of(&self, over_depth: DVec3) -> f32 {
        (0.5 + 0.5 * over_depth.dot(self.z)) as f32
    }

    /// The quad whose top left pixel is sampled at `first`, in a picture of this height.
    pub fn quad(&self, triangle: u32, first: Vec2, height: u32) -> Quad {
        let mut quad = Quad {
            triangle,
            weights: [Vec3::ZERO; 4],
            coordinates: [Vec4::ZERO; 4],
            is_front: self.is_front,
        };
        let centre = first.floor() + 0.5;
        for (lane, step) in LANES.into_iter().enumerate() {
            let (over_depth, centre) =
                (self.triangle.over_depth(first + step.as_vec2()), centre + step.as_vec2());
            let (depth, over_w) = (self.depth_of(over_depth), over_depth.element_sum() as f32);
            quad.weights[lane] = over_depth.as_vec3() * over_w.recip();
            quad.coordinates[lane] = Vec4::new(centre.x, height as f32 - centre.y, depth, over_w);
        }
        quad
    }
}
