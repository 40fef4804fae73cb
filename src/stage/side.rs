//! One scene with no split: its pieces, its matrices, and what a renderer may leave out of it.

use super::{Eye, ShadowKind, Textbook, Variant};
use crate::assets::{Assets, Cube, Geometry, Maps, Piece};
use crate::error::Result;
use crate::geometry::UvSource;
use crate::physics::Swarm;
use crate::scene::{MapSlot, Precision, Scene, Shading, Shape, Surroundings, Word};
use glam::{Mat3, Mat4, Vec3, Vec4};
use std::f32::consts::PI;
use std::sync::Arc;

/// All that ES 2.0 promises.
const TEXTURE_UNITS: usize = 8;

/// In pixels: the step between two of the window's four samples.
const LARGEST_SAG: f32 = 0.25;
/// Fewer would save nothing.
const FEWEST_SEGMENTS: u32 = 64;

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
    /// Each as a side of its own, with that prop as its object. Only its pieces and its placing count.
    pub props: Vec<Side>,
    pub environment: Option<Arc<Cube>>,
    /// For each lamp, the kind of shadow map that suits it.
    pub shadow_kinds: Vec<ShadowKind>,
    /// The lamps that also have a map of what the camera looks at.
    pub close_maps: Vec<usize>,
    /// Among `objects`, the large or thin planes and cubes, whose shadows are tested exactly.
    pub blockers: Vec<usize>,
    pub warnings: Vec<String>,
    /// In seconds, for a shader of the user's that moves.
    pub time: f64,
    /// No part is farther from the object's position than this.
    reach: f32,
    /// The surface is closed and faces outwards.
    is_solid: bool,
}

impl Side {
    pub(super) fn new(scene: Scene, assets: &mut Assets, previous: Option<&Self>) -> Result<Self> {
        let mut side = Self::alone(scene, None, assets, previous)?;
        let props = side
            .scene
            .props_alone()
            .enumerate()
            .map(|(index, prop)| Self::alone(prop, Some(index), assets, None));
        side.props = props.collect::<Result<_>>()?;
        side.warnings.extend(side.props.iter().flat_map(|prop| &prop.warnings).cloned());
        side.environment =
            assets.environment(&side.scene.environment).map_err(|error| error.within("environment"))?;
        side.plan_shadows();
        Ok(side)
    }

    fn plan_shadows(&mut self) {
        self.blockers = self.find_blockers();
        self.shadow_kinds = self.scene.lights.iter().map(|light| self.shadow_kind(light)).collect();
        let maps = self.objects().flat_map(|object| &object.pieces).map(|(piece, _)| piece.maps.by_slot());
        let units = maps.map(|maps| maps.into_iter().flatten().count()).max().unwrap_or(0)
            + usize::from(self.environment.is_some())
            + self.scene.lights.iter().filter(|light| light.shadow).count();
        let close_maps = (0..self.scene.lights.len()).filter(|&lamp| self.needs_close_map(lamp));
        self.close_maps = close_maps.take(TEXTURE_UNITS.saturating_sub(units)).collect();
        for (_, variant) in
            self.pieces.iter_mut().chain(self.props.iter_mut().flat_map(|prop| &mut prop.pieces))
        {
            variant.blockers = self.blockers.len();
            for (lamp, light) in variant.lights.iter_mut().enumerate() {
                light.shadow = light.shadow.and(Some(self.shadow_kinds[lamp]));
                light.has_close_map = self.close_maps.contains(&lamp);
            }
        }
    }

    /// Without its props. `prop` is the one that has become its object, for the keys in errors.
    fn alone(
        mut scene: Scene,
        prop: Option<usize>,
        assets: &mut Assets,
        previous: Option<&Self>,
    ) -> Result<Self> {
        let owner = |main: &str| prop.map_or(main.into(), |index| format!("props.{index}."));
        let maps = load_maps(&mut scene, &owner(""), assets)?;
        let has_springs = scene.springs.count > 0;
        let geometry = if has_springs {
            Arc::new(Geometry { pieces: vec![Piece::without_triangles()], ..Geometry::default() })
        } else {
            assets.geometry(&scene).map_err(|error| error.within(owner("object.") + "model"))?
        };
        let shader = [
            assets.shader(&scene.shader.vertex).map_err(|error| error.within("shader.vertex"))?,
            assets.shader(&scene.shader.fragment).map_err(|error| error.within("shader.fragment"))?,
        ];
        let dress = |mut piece: Piece| {
            for (map, source) in maps.by_slot().into_iter().zip(&mut piece.finish.uv_sources) {
                *source = if map.is_some() { UvSource::default() } else { *source };
            }
            piece.maps = maps.clone().or(piece.maps);
            let variant = Variant::new(&scene, &piece.maps).with_finish(&scene, &piece);
            (piece, variant)
        };
        let running = previous.and_then(|side| side.swarm.as_ref());
        let mut side = Self {
            pieces: geometry.pieces.iter().cloned().map(dress).collect(),
            shader,
            swarm: has_springs.then(|| running.cloned().unwrap_or_else(|| Swarm::new(scene.springs))),
            time: previous.map_or(0.0, |side| side.time),
            warnings: geometry.warnings.clone(),
            ..Self::placed(scene, geometry.is_solid)
        };
        let springs = side.scene.springs;
        side.move_springs(|swarm| swarm.retune(springs));
        Ok(side)
    }

    /// The object in its place, with nothing loaded.
    pub fn placed(scene: Scene, is_solid_model: bool) -> Self {
        let object = &scene.object;
        let (radius, scale, is_solid) = if scene.springs.count > 0 {
            (object.radius, Vec3::splat(object.radius), false)
        } else if object.model.file().is_some() {
            (1.0, object.scale * object.radius, is_solid_model)
        } else {
            (object.radius, object.scale, object.shape != Shape::Plane)
        };
        Self {
            pieces: Vec::new(),
            shader: [None, None],
            matrix: Mat4::from_scale_rotation_translation(scale, object.orientation(), object.position),
            normal_matrix: Mat3::from_quat(object.orientation()) * Mat3::from_diagonal(scale.recip()),
            radius,
            swarm: None,
            spheres: Vec::new(),
            props: Vec::new(),
            environment: None,
            shadow_kinds: Vec::new(),
            close_maps: Vec::new(),
            blockers: Vec::new(),
            time: 0.0,
            warnings: Vec::new(),
            reach: radius * reach_in_radii(&scene, scale),
            is_solid,
            scene,
        }
    }

    pub fn move_springs(&mut self, change: impl FnOnce(&mut Swarm)) {
        if let Some(swarm) = &mut self.swarm {
            change(swarm);
            self.reach = swarm.write_spheres(&mut self.spheres) * self.radius;
        }
    }

    pub fn light_as_in(&mut self, textbook: Textbook) {
        self.pieces.iter_mut().for_each(|(_, variant)| variant.textbook = textbook);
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

    /// Whether the scene's `precision` lowers a fragment shader of the user's.
    pub fn lowers_users_precision(&self) -> bool {
        self.shader[1].is_some() && self.scene.precision == Precision::Medium
    }

    /// Whether it has a normal or height map that its shading cannot show.
    pub fn ignores_relief(&self) -> bool {
        let has_relief = |(piece, _): &(Piece, _)| piece.maps.normal.is_some() || piece.maps.height.is_some();
        self.scene.shading != Shading::Pixel
            && self.shader[1].is_none()
            && self.objects().flat_map(|object| &object.pieces).any(has_relief)
    }

    /// How far in front of the camera the object's position is.
    fn depth(&self) -> f32 {
        let Scene { camera, object, .. } = &self.scene;
        (camera.position - object.position).dot(camera.basis().z_axis)
    }

    /// The main object, and then the props.
    pub fn objects(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(&self.props)
    }

    /// By its place among `objects`.
    pub fn object(&self, index: usize) -> &Self {
        index.checked_sub(1).map_or(self, |prop| &self.props[prop])
    }

    /// For a shader that reads the environment, whether the scene has one or not.
    pub fn environment_or_sky(&self) -> Arc<Cube> {
        self.environment.clone().unwrap_or_else(|| Cube::built_in(Surroundings::Sky))
    }

    /// The near and far planes hug the objects, since depth may have only 16 bits.
    pub fn depth_range(&self) -> (f32, f32) {
        let is_moved = self.shader[0].is_some();
        if self.props.is_empty() {
            return self.own_depths(is_moved);
        }
        // The ball around a floor may hold the eye, but the floor is still some way off.
        let slant = (4.0 * (self.scene.camera.fov.to_radians() / 2.0).tan()).hypot(1.0);
        self.objects().fold((f32::MAX, 0.0), |(near, far), object| {
            let own = object.own_depths(is_moved);
            (near.min(own.0.max(object.clearance(self.scene.camera.position) / slant)), far.max(own.1))
        })
    }

    /// The point is at least this far from the object.
    pub(super) fn clearance(&self, point: Vec3) -> f32 {
        let object = &self.scene.object;
        let offset = object.orientation().inverse() * (point - object.position);
        (offset.abs() - self.half_size()).max(Vec3::ZERO).length()
    }

    /// The object reaches no farther than this from its position, along a unit direction.
    pub(super) fn extent(&self, way: Vec3) -> f32 {
        (self.scene.object.orientation().inverse() * way).abs().dot(self.half_size()).min(self.reach)
    }

    /// Of a box around the object, that turns with it.
    pub(super) fn half_size(&self) -> Vec3 {
        let Scene { object, material, .. } = &self.scene;
        match (object.model.file(), object.shape) {
            _ if material.displace || self.swarm.is_some() => Vec3::splat(self.reach),
            (None, Shape::Plane) => object.radius * object.scale.abs().with_y(0.0),
            _ => object.radius * object.scale.abs(),
        }
    }

    fn own_depths(&self, is_moved: bool) -> (f32, f32) {
        let depth = self.depth();
        let reach = self.reach * 1.02 + depth.abs() * 1e-4;
        let (near, far) = match is_moved {
            // The user's vertex shader may move the surface, but most of the bits go to what is nearest.
            true => ((depth - 4.0 * reach).max((depth - reach) / 4.0), depth + 4.0 * reach),
            false => (depth - reach, depth + reach),
        };
        let far = far.max(1e-3);
        (near.max((far * 1e-3).min(self.scene.camera.distance() * 0.01)), far)
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_solid && !self.scene.material.displace
    }

    /// Whether no back face can be seen: a closed shape, wholly beyond the near plane.
    pub fn hides_its_back(&self) -> bool {
        self.is_closed() && !self.has_custom_shader() && self.depth() - self.reach >= self.own_depths(false).0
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
            || !self.props.is_empty()
            || self.scene.lights.iter().any(|light| light.shadow)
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
        let is_one_layer = self.is_convex() && (!self.is_solid || self.hides_its_back());
        !is_one_layer || self.scene.view.wireframe || self.has_custom_shader() || !self.props.is_empty()
    }

    /// Whether no part of the object can hide or shade another that faces the same way.
    pub(super) fn is_convex(&self) -> bool {
        let Scene { object, material, .. } = &self.scene;
        object.model.file().is_none()
            && object.shape != Shape::Torus
            && !material.displace
            && self.swarm.is_none()
    }
}

fn load_maps(scene: &mut Scene, owner: &str, assets: &mut Assets) -> Result<Maps> {
    let mut load = |slot: MapSlot| {
        let map = assets.map(scene.material.map(slot), slot);
        map.map_err(|error| error.within(format_args!("{owner}material.{}", slot.name())))
    };
    Ok(Maps {
        diffuse: load(MapSlot::Diffuse)?,
        specular: load(MapSlot::Specular)?,
        normal: load(MapSlot::Normal)?,
        height: load(MapSlot::Height)?,
        ..Maps::default()
    })
}

/// How far a mesh's farthest point can be from its centre, once it is scaled and displaced.
fn reach_in_radii(scene: &Scene, scale: Vec3) -> f32 {
    let Scene { object, material, .. } = scene;
    let longest = scale.abs().max_element();
    let corner = match (object.model.file(), object.shape) {
        (None, Shape::Cube) => scale.length(),
        (None, Shape::Plane) => scale.with_y(0.0).length(),
        _ => longest,
    };
    let relief = if material.displace { 4.0 * material.parallax_scale } else { 0.0 };
    corner + longest * relief / material.tiling.y
}
