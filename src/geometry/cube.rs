//! The six faces of a cube map, in OpenGL's order and orientation.

use glam::{Mat3, Vec2, Vec3};

/// The columns are the ways in which u and v grow, and the way to the face's middle.
pub const FACES: [Mat3; 6] = [
    Mat3::from_cols(Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X),
    Mat3::from_cols(Vec3::Z, Vec3::NEG_Y, Vec3::NEG_X),
    Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y),
    Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y),
    Mat3::from_cols(Vec3::X, Vec3::NEG_Y, Vec3::Z),
    Mat3::from_cols(Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z),
];

/// The face that a direction points at, and its (u, v) there.
pub fn locate(direction: Vec3) -> (usize, Vec2) {
    let axis = direction.abs().max_position();
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    let seen = FACES[face].transpose() * direction;
    (face, 0.5 + 0.5 * seen.truncate() / seen.z.max(f32::MIN_POSITIVE))
}
