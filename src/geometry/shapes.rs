//! The built-in shapes. Each is a grid over (u, v); `docs/lighting.md` defines them.

use super::{Mesh, Vertex};

use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// The torus's tube, as a share of its whole radius.
const TUBE: f32 = 0.3;
/// Quads are listed in strips this wide, so that the previous row is still in the GPU's vertex cache.
const STRIP: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Sphere,
    Plane,
    Cube,
    Torus,
}

pub fn build(shape: Shape, radius: f32, segments: u32) -> Mesh {
    let mut mesh = Mesh::default();
    match shape {
        Shape::Sphere => {
            let rows = segments / 2;
            add_grid(&mut mesh, segments, rows, &|uv| on_sphere(uv, radius));
            // At a pole, one triangle of each quad has two corners in the same place.
            let row = |index: &u32| index / (segments + 1);
            let at = |triangle: &[u32; 3], pole| triangle.iter().filter(|&index| row(index) == pole).count();
            mesh.triangles.retain(|triangle| at(triangle, 0) < 2 && at(triangle, rows) < 2);
        }
        Shape::Plane => {
            add_grid(&mut mesh, segments, segments, &|uv| on_square(uv, radius, Vec3::Y, Vec3::X, 0.0));
        }
        Shape::Cube => {
            let sides =
                [Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X].map(|normal| (normal, Vec3::Y.cross(normal)));
            for (normal, tangent) in sides.into_iter().chain([(Vec3::Y, Vec3::X), (Vec3::NEG_Y, Vec3::X)]) {
                add_grid(&mut mesh, segments / 4, segments / 4, &|uv| {
                    on_square(uv, radius, normal, tangent, radius)
                });
            }
        }
        Shape::Torus => add_grid(&mut mesh, segments, (segments / 2).max(3), &|uv| on_torus(uv, radius)),
    }
    mesh
}

/// The way out from the Y axis at `u`, and the tangent there. u = 0 and u = 1 give the very same pair.
fn around_y(u: f32) -> (Vec3, Vec3) {
    let (sin, cos) = (TAU * (u.fract() - 0.5)).sin_cos();
    (Vec3::new(sin, 0.0, cos), Vec3::new(cos, 0.0, -sin))
}

fn on_sphere(uv: Vec2, radius: f32) -> Vertex {
    let (out, tangent) = around_y(uv.x);
    let (sin, cos) = (PI * uv.y).sin_cos();
    let normal = out * sin.max(0.0) + Vec3::Y * cos;
    Vertex { position: normal * radius, normal, uv, tangent, handedness: 1.0, ..Vertex::default() }
}

/// The point of a sphere whose normal is given, with the sphere's own (u, v) and tangent.
pub fn sphere_point(normal: Vec3, radius: f32) -> Vertex {
    let uv = Vec2::new(normal.x.atan2(normal.z) / TAU + 0.5, normal.y.clamp(-1.0, 1.0).acos() / PI);
    let tangent = Vec3::new(normal.z, 0.0, -normal.x).normalize_or(Vec3::X);
    Vertex { position: normal * radius, normal, uv, tangent, handedness: 1.0, ..Vertex::default() }
}

fn on_square(uv: Vec2, radius: f32, normal: Vec3, tangent: Vec3, lift: f32) -> Vertex {
    let along = (uv * 2.0 - 1.0) * radius;
    let position = normal * lift + tangent * along.x - normal.cross(tangent) * along.y;
    Vertex { position, normal, uv, tangent, handedness: 1.0, ..Vertex::default() }
}

fn on_torus(uv: Vec2, radius: f32) -> Vertex {
    let (out, tangent) = around_y(uv.x);
    let (sin, cos) = (TAU * uv.y.fract()).sin_cos();
    let normal = Vec3::Y * sin - out * cos;
    let position = (out * (1.0 - TUBE) + normal * TUBE) * radius;
    Vertex { position, normal, uv, tangent, handedness: 1.0, ..Vertex::default() }
}

/// The length of the surface from v = 0 to v = 1, for a radius of 1.
pub fn length_along_v(shape: Shape) -> f32 {
    match shape {
        Shape::Sphere => PI,
        Shape::Plane | Shape::Cube => 2.0,
        Shape::Torus => TAU * TUBE,
    }
}

fn add_grid(mesh: &mut Mesh, columns: u32, rows: u32, surface: &dyn Fn(Vec2) -> Vertex) {
    let first = mesh.vertices.len() as u32;
    let index = |row: u32, column: u32| first + row * (columns + 1) + column;
    for row in 0..=rows {
        let uv = |column| Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32);
        mesh.vertices.extend((0..=columns).map(|column| surface(uv(column))));
    }
    for strip in (0..columns).step_by(STRIP as usize) {
        for i in 0..rows {
            for j in strip..columns.min(strip + STRIP) {
                mesh.triangles.push([index(i, j), index(i + 1, j), index(i + 1, j + 1)]);
                mesh.triangles.push([index(i, j), index(i + 1, j + 1), index(i, j + 1)]);
            }
        }
    }
}
