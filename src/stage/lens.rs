//! From the world to pixels and back. Pixels count from the top left; a pixel's centre is at +0.5.

use crate::scene::Camera;
use glam::{DMat4, DVec4, Mat3, Mat4, UVec2, Vec2, Vec3};

/// The pixels that are drawn, and the frame within them that the camera's `fov` spans.
/// The frame is smaller where panels cover part of the window, and larger for one tile of a big picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub size: UVec2,
    pub frame_corner: Vec2,
    pub frame_size: Vec2,
}

impl Lens {
    pub fn whole(size: UVec2) -> Self {
        Self { size, frame_corner: Vec2::ZERO, frame_size: size.as_vec2() }
    }

    /// The part of this picture that starts at `corner`, which may lie between pixels.
    pub fn crop(&self, corner: Vec2, size: UVec2) -> Self {
        Self { size, frame_corner: self.frame_corner - corner, ..*self }
    }

    /// The same view in more or fewer pixels. It covers at least as much.
    pub fn scaled(&self, factor: f32) -> Self {
        let size = (self.size.as_vec2() * factor).ceil().as_uvec2().max(UVec2::ONE);
        Self { size, frame_corner: self.frame_corner * factor, frame_size: self.frame_size * factor }
    }

    /// Where in its pixel each of `count` samples lies, from the centre. No two share a row or a column.
    pub fn sample_offsets(count: u32) -> impl Iterator<Item = Vec2> {
        (0..count).map(move |index| {
            let row = match count {
                4 => [1, 3, 0, 2][index as usize] as f32 / 4.0 + 0.125,
                // Counting from the middle sample keeps their mean at the centre.
                _ => (0.5 + (index as f32 - (count - 1) as f32 / 2.0) * 0.618_034).rem_euclid(1.0),
            };
            Vec2::new((index as f32 + 0.5) / count as f32, row) - 0.5
        })
    }
}

/// A camera behind a lens.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub position: Vec3,
    /// Right, up and backwards.
    pub basis: Mat3,
    pub centre: Vec2,
    /// Pixels per unit of length, at a depth of 1.
    pub focal: f32,
    /// In pixels.
    pub size: Vec2,
}

impl Eye {
    pub fn new(camera: &Camera, lens: &Lens) -> Self {
        Self {
            position: camera.position,
            basis: camera.basis(),
            centre: lens.frame_corner + lens.frame_size / 2.0,
            focal: lens.frame_size.min_element() / 2.0 / (camera.fov.to_radians() / 2.0).tan(),
            size: lens.size.as_vec2(),
        }
    }

    /// From eye space, where the eye is at the origin and looks along −Z.
    pub fn to_world(&self) -> Mat4 {
        Mat4::from_mat3_translation(self.basis, self.position)
    }

    /// How far in front of the eye a point is.
    pub fn depth(&self, point: Vec3) -> f32 {
        (self.position - point).dot(self.basis.z_axis)
    }

    /// `None` behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.basis.transpose() * (point - self.position);
        (seen.z < 0.0).then(|| self.centre + Vec2::new(seen.x, -seen.y) * (self.focal / -seen.z))
    }

    /// The line of sight through a pixel, scaled to a depth of 1.
    pub fn ray(&self, pixel: Vec2) -> Vec3 {
        let offset = (pixel - self.centre) / self.focal;
        self.basis * Vec3::new(offset.x, -offset.y, -1.0)
    }

    /// Object space to (x·depth, y·depth, depth), where x and y are in pixels.
    pub fn to_pixels(&self, model: &Mat4) -> DMat4 {
        let view = DMat4::from_mat3(self.basis.transpose().as_dmat3())
            * DMat4::from_translation(-self.position.as_dvec3());
        let (focal, centre) = (f64::from(self.focal), self.centre.as_dvec2());
        let away = DVec4::new(-centre.x, -centre.y, -1.0, 0.0);
        DMat4::from_cols(DVec4::X * focal, DVec4::Y * -focal, away, DVec4::W) * view * model.as_dmat4()
    }

    /// Object space to GL's clip space.
    pub fn to_clip(&self, model: &Mat4, (near, far): (f32, f32)) -> Mat4 {
        let (near, far, size) = (f64::from(near), f64::from(far), self.size.as_dvec2());
        let clip = DMat4::from_cols(
            DVec4::X * (2.0 / size.x),
            DVec4::Y * (-2.0 / size.y),
            DVec4::new(-1.0, 1.0, (far + near) / (far - near), 1.0),
            DVec4::Z * (-2.0 * far * near / (far - near)),
        );
        (clip * self.to_pixels(model)).as_mat4()
    }
}
