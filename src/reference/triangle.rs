//! One triangle on the screen. A corner is (x·depth, y·depth, depth), with x and y in pixels.

use glam::{DMat3, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};

/// Times (x, y, 1) it gives each corner's weight over the depth. Working before the division by depth makes
/// the weights perspective-correct, and needs no clipping behind the eye.
#[derive(Clone, Copy)]
pub struct Triangle(DMat3);

impl Triangle {
    pub fn new(corners: [Vec3; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let edges = DMat3::from_cols(b.cross(c), c.cross(a), a.cross(b));
        Self(edges.transpose() * a.dot(edges.x_axis).recip())
    }

    /// The corners of a box around the part that lies beyond the depth `near`.
    #[inline]
    pub fn bounds(corners: [Vec3; 3], near: f32) -> Option<[Vec2; 2]> {
        let (mut low, mut high) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
            let mut include = |point: Vec3| {
                let pixel = point.xy() / point.z;
                (low, high) = (low.min(pixel), high.max(pixel));
            };
            if from.z >= near {
                include(from);
            }
            if (from.z >= near) != (to.z >= near) {
                include(from.lerp(to, (near - from.z) / (to.z - from.z)).with_z(near));
            }
        }
        (low.x <= high.x).then_some([low - 0.01, high + 0.01])
    }

    /// A quick test, which nearly every triangle of a mesh fails by lying wholly to one side of the pixel.
    #[inline]
    pub fn may_cover(corners: [Vec3; 3], pixel: Vec2) -> bool {
        // A bit for each side of the pixel that a corner is clearly on.
        let sides = |corner: Vec3| {
            let (offset, slack) = (corner.xy() - pixel * corner.z, Vec4::splat(0.01 * corner.z.abs()));
            Vec4::from((offset, -offset)).cmpgt(slack).bitmask()
        };
        sides(corners[0]) & sides(corners[1]) & sides(corners[2]) == 0
    }

    /// Each corner's weight over the depth, also beyond the edges. They add up to 1 / depth.
    #[inline]
    pub fn over_depth(&self, pixel: Vec2) -> DVec3 {
        self.0 * pixel.as_dvec2().extend(1.0)
    }

    /// `over_depth`, if the triangle covers the pixel.
    #[inline]
    pub fn cover(&self, pixel: Vec2) -> Option<DVec3> {
        let weights = self.over_depth(pixel);
        // The allowance closes cracks between neighbours; a triangle seen edge-on gives NaN.
        (weights.min_element() >= -1e-9 * weights.element_sum()).then_some(weights)
    }

    /// Each corner's share of a pixel.
    #[inline]
    pub fn weights(&self, pixel: Vec2) -> Vec3 {
        let weights = self.over_depth(pixel);
        (weights / weights.element_sum()).as_vec3()
    }

    /// `faces_the_eye`, without the rest of the work.
    #[inline]
    pub fn is_anticlockwise(corners: [Vec3; 3]) -> bool {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        a.dot(b.cross(c)) < 0.0
    }

    /// Whether its corners run anticlockwise for the viewer.
    pub fn faces_the_eye(&self) -> bool {
        self.0.determinant() < 0.0
    }

    /// Whether a line one pixel wide along its edges covers the pixel.
    pub fn is_on_edge(&self, pixel: Vec2) -> bool {
        let steepest = self.0.x_axis.abs().max(self.0.y_axis.abs());
        self.over_depth(pixel).cmplt(steepest / 2.0).any()
    }
}
