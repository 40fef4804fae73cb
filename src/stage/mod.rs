//! A scene made ready to draw: its assets loaded and its matrices worked out. Both renderers start here.

mod lens;
mod variant;

pub use lens::{Eye, Lens};
pub use variant::{LightVariant, Variant};

use crate::assets::{Assets, Maps, Piece};
use crate::error::Result;
use crate::physics::Swarm;
use crate::scene::{MapSlot, Scene, Shading, Shape, Word};
use glam::{Mat3, Mat4, Vec3, Vec4};
use std::f32::consts::PI;
use std::sync::Arc;

/// The checker's odd cells.
pub const BRICK_RED: Vec3 = Vec3::new(0.678, 0.231, 0.129);
pub const WIRE_COLOR: Vec3 = Vec3::new(0.55, 0.7, 1.0);
/// The difference picture is this much brighter than the difference.
pub const DIFFERENCE_GAIN: f32 = 4.0;
/// In pixels: the step between two of the window's four samples.
const LARGEST_SAG: f32 = 0.25;
/// Fewer would save nothing.
const FEWEST_SEGMENTS: u32 = 64;

#[derive(Clone)]
pub struct Stage {
    pub left: Side,
    pub right: Option<Side>,
}

/// The whole picture, or one half of a split view.
#[derive(Clone)]
pub struct Side {
    pub scene: Scene,
    /// With the scene's maps in place of their own.
    pub pieces: Vec<(Piece, Variant)>,
    /// The user's vertex and fragment shader.
    pub shader: [Option<Arc<str>>; 2],
    pub matrix: Mat4,
    pub normal_matrix: Mat3,
    /// The radius in object space. A model's is 1, and the matrix scales it.
    pub radius: f32,
    pub swarm: Option<Swarm>,
    /// The centre and radius of each sphere on a spring, in object space.
    pub spheres: Vec<Vec4>,
    pub warnings: Vec<String>,
    /// No part is farther from the object's position than this.
    reach: f32,
    /// The surface is closed and faces outwards.
    is_solid: bool,
}

impl Stage {
    /// Springs go on from where they are in `previous`.
    pub fn new(scene: &Scene, assets: &mut Assets, previous: Option<&Self>) -> Result<Self> {
        let left = Side::new(scene.left_side(), assets, previous.map(|stage| &stage.left))?;
        if !scene.is_split() {
            return Ok(Self { left, right: None });
        }
        let before = previous.and_then(|stage| stage.right.as_ref()).unwrap_or(&left);
        let right =
            Side::new(scene.right_side()?, assets, Some(before)).map_err(|error| error.within("compare"))?;
        Ok(Self { left, right: Some(right) })
    }

    /// A scene by itself, at time 0.
    pub fn of(scene: &Scene) -> Result<Self> {
        Self::new(scene, &mut Assets::default(), None)
    }

    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        std::iter::once(&self.left).chain(&self.right)
    }

    pub fn sides_mut(&mut self) -> impl Iterator<Item = &mut Side> {
        std::iter::once(&mut self.left).chain(&mut self.right)
    }

    pub fn advance(&mut self, seconds: f64) {
        self.sides_mut().for_each(|side| side.move_springs(|swarm| swarm.advance(seconds)));
    }

    pub fn shows_difference(&self) -> bool {
        self.right.is_some() && self.left.scene.view.difference
    }

    /// The first column of pixels that the right side draws.
    pub fn divider(&self, lens: &Lens) -> f32 {
        match self.right {
            Some(_) => (lens.frame_corner.x + self.left.scene.view.divider * lens.frame_size.x).round(),
            None => f32::INFINITY,
        }
    }

    /// With no split, the left side is both.
    pub fn side(&self, on_right: bool) -> &Side {
        self.right.as_ref().filter(|_| on_right).unwrap_or(&self.left)
    }

    pub fn side_at(&self, lens: &Lens, x: f32) -> &Side {
        self.side(x >= self.divider(lens))
    }
}

impl Side {
    fn new(mut scene: Scene, assets: &mut Assets, previous: Option<&Self>) -> Result<Self> {
        let mut maps = [None, None, None, None];
        for &slot in MapSlot::ALL {
            let place = |error: crate::Error| error.within(format_args!("material.{}", slot.name()));
            maps[slot as usize] = assets.map(scene.material.map(slot), slot).map_err(place)?;
        }
        let has_springs = scene.springs.count > 0;
        let geometry = (!has_springs).then(|| assets.geometry(&scene)).transpose();
        let geometry = geometry.map_err(|error| error.within("object.model"))?;
        let mut shader = |key, source| assets.shader(source).map_err(|error| error.within(key));
        let shader = [
            shader("shader.vertex", &scene.shader.vertex)?,
            shader("shader.fragment", &scene.shader.fragment)?,
        ];
        let dress = |mut piece: Piece| {
            let own = piece.maps.by_slot();
            let [diffuse, specular, normal, height] =
                std::array::from_fn(|slot| maps[slot].clone().or(own[slot].clone()));
            piece.maps = Maps { diffuse, specular, normal, height };
            let variant = Variant::new(&scene, &piece.maps);
            (piece, variant)
        };
        let pieces = match &geometry {
            Some(geometry) => geometry.pieces.iter().cloned().map(dress).collect(),
            None => vec![dress(Piece::without_triangles())],
        };

        let object = &scene.object;
        let (radius, scale) = match (has_springs, object.model.file()) {
            (true, _) => (object.radius, Vec3::splat(object.radius)),
            (false, Some(_)) => (1.0, object.scale * object.radius),
            (false, None) => (object.radius, object.scale),
        };
        let longest = scale.abs().max_element();
        let corner = match (object.model.file(), object.shape) {
            (None, Shape::Cube) => scale.length(),
            (None, Shape::Plane) => scale.with_y(0.0).length(),
            _ => longest,
        };
        let relief = if scene.material.displace { 4.0 * scene.material.parallax_scale } else { 0.0 };
        let turn = Mat3::from_quat(object.orientation());
        let mut side = Self {
            pieces,
            shader,
            matrix: Mat4::from_scale_rotation_translation(scale, object.orientation(), object.position),
            normal_matrix: turn * Mat3::from_diagonal(scale.recip()),
            radius,
            swarm: has_springs.then(|| {
                let running = previous.and_then(|side| side.swarm.clone());
                running.unwrap_or_else(|| Swarm::new(scene.springs))
            }),
            spheres: Vec::new(),
            is_solid: geometry.as_ref().is_some_and(|geometry| match object.model.file() {
                Some(_) => geometry.is_solid,
                None => object.shape != Shape::Plane,
            }),
            warnings: geometry.map(|geometry| geometry.warnings.clone()).unwrap_or_default(),
            reach: radius * (corner + longest * relief / scene.material.tiling.y),
            scene,
        };
        let springs = side.scene.springs;
        side.move_springs(|swarm| swarm.retune(springs));
        Ok(side)
    }

    pub fn move_springs(&mut self, change: impl FnOnce(&mut Swarm)) {
        if let Some(swarm) = &mut self.swarm {
            change(swarm);
            self.reach = swarm.write_spheres(&mut self.spheres) * self.radius;
        }
    }

    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// −1 if the matrix mirrors, else 1.
    pub fn mirror(&self) -> f32 {
        if self.swarm.is_some() {
            return 1.0;
        }
        self.scene.object.scale.signum().element_product()
    }

    pub fn has_custom_shader(&self) -> bool {
        self.shader.iter().any(Option::is_some)
    }

    /// Whether it has a normal or height map that its shading cannot show.
    pub fn ignores_relief(&self) -> bool {
        let has_relief = |(piece, _): &(Piece, _)| piece.maps.normal.is_some() || piece.maps.height.is_some();
        self.scene.shading != Shading::Pixel && self.shader[1].is_none() && self.pieces.iter().any(has_relief)
    }

    /// The near and far planes hug the object, since depth may have only 16 bits.
    pub fn depth_range(&self) -> (f32, f32) {
        let camera = &self.scene.camera;
        let depth = (camera.position - self.scene.object.position).dot(camera.basis().z_axis);
        let reach = self.reach * 1.02 + depth.abs() * 1e-4;
        let (near, far) = match self.shader[0] {
            // The user's vertex shader may move the surface, but most of the bits go to what is nearest.
            Some(_) => ((depth - 4.0 * reach).max((depth - reach) / 4.0), depth + 4.0 * reach),
            None => (depth - reach, depth + reach),
        };
        let far = far.max(1e-3);
        (near.max((far * 1e-3).min(camera.distance() * 0.01)), far)
    }

    /// Whether no back face can be seen: a closed shape, wholly beyond the near plane.
    pub fn hides_its_back(&self) -> bool {
        let Scene { object, camera, material, .. } = &self.scene;
        let depth = (camera.position - object.position).dot(camera.basis().z_axis);
        self.is_solid
            && !material.displace
            && !self.has_custom_shader()
            && depth - self.reach >= self.depth_range().0
    }

    /// The segments of a coarser sphere that looks the same from here, if there is one. Lit per pixel, a sphere's
    /// normals are exact on any mesh, so all that changes is how far the faces sag below the true surface.
    pub fn fewer_segments(&self, eye: &Eye) -> Option<u32> {
        let Scene { object, shading, mistakes, view, .. } = &self.scene;
        let is_sphere =
            object.model.file().is_none() && object.shape == Shape::Sphere && self.hides_its_back();
        // Each of these shows the triangles themselves.
        let shows_mesh = *shading != Shading::Pixel
            || view.wireframe
            || !mistakes.is_empty()
            || self.pieces.iter().any(|(_, variant)| variant.reads_uv());
        let radius_in_pixels = self.reach * eye.focal / (eye.depth(object.position) - self.reach);
        let sag = |segments: u32| radius_in_pixels * (PI / segments as f32).powi(2);
        let halvings = (1..).map(|times| object.segments >> times);
        let enough =
            halvings.take_while(|&segments| segments >= FEWEST_SEGMENTS && sag(segments) <= LARGEST_SAG);
        enough.last().filter(|_| is_sphere && !shows_mesh)
    }

    /// Whether one part can be in front of another, once hidden back faces are gone.
    pub fn needs_depth(&self) -> bool {
        let Scene { object, material, view, .. } = &self.scene;
        let flat = object.shape == Shape::Plane && object.model.file().is_none() && !material.displace;
        let convex = self.hides_its_back() && object.model.file().is_none() && object.shape != Shape::Torus;
        !(flat || convex) || view.wireframe || self.swarm.is_some() || self.has_custom_shader()
    }
}
