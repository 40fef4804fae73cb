//! Which triangle or sphere a pixel sees, and where on it.

use super::backdrop::Background;
pub use super::bands::Item;
use super::holes::is_hole;
use super::surface::{Surface, Varyings};
use super::triangle::Triangle;
use crate::stage::{Eye, Faces, Side};
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use std::sync::Arc;

/// A back counts as this much farther off, so that a front in the same place is seen instead.
const BACKS_YIELD: f32 = 1.00002;

/// One side, seen by one eye.
pub struct Raster<'a> {
    pub surfaces: Vec<Surface<'a>>,
    side: &'a Side,
    eye: Eye,
    near: f32,
    far: f32,
    background: Background,
    /// For each surface and vertex: x·depth, y·depth and depth, with x and y in pixels. Backs share their fronts'.
    projected: Vec<Arc<[Vec3]>>,
}

/// An item, ready to be asked about many pixels.
pub enum Figure {
    Triangle(Triangle, Item),
    /// Centre and radius, in world space.
    Sphere(Vec4),
}

impl<'a> Raster<'a> {
    pub fn new(side: &'a Side, eye: Eye, (near, far): (f32, f32)) -> Self {
        let (surfaces, mut projected) = (Surface::all(side), Vec::<Arc<[Vec3]>>::new());
        let mut fronts = surfaces.iter().enumerate();
        for Surface { draw, piece, side: object, .. } in &surfaces {
            let is_its_front = |(_, front): &(usize, &Surface)| {
                (front.draw.object, front.draw.piece) == (draw.object, draw.piece)
            };
            let matrix = eye.to_pixels(&object.matrix).as_mat4();
            projected.push(match (draw.faces == Faces::Backs).then(|| fronts.find(is_its_front)).flatten() {
                Some((front, _)) => projected[front].clone(),
                None => piece
                    .mesh
                    .vertices
                    .iter()
                    .map(|vertex| matrix.transform_point3(vertex.position))
                    .collect(),
            });
        }
        Self { surfaces, side, eye, near, far, background: Background::new(side, eye), projected }
    }

    /// The colour of a pixel that sees no item.
    #[inline]
    pub fn background(&self, pixel: Vec2) -> Vec3 {
        self.background.at(self.side, pixel)
    }

    #[inline]
    fn is_culled(&self, item: Item) -> bool {
        let draw = self.surfaces[item.piece as usize].draw;
        draw.faces != Faces::Both && !draw.shows(Triangle::is_anticlockwise(self.corners(item)))
    }

    /// Visits each item that reaches in front of the near plane, with the corners of a box around it.
    pub fn for_each_item(&self, mut visit: impl FnMut(Item, [Vec2; 2])) {
        self.items().for_each(|item| {
            if let Some(bounds) = (!self.is_culled(item)).then(|| self.bounds(item)).flatten() {
                visit(item, bounds);
            }
        });
    }

    fn items(&self) -> impl Iterator<Item = Item> + '_ {
        (0..).zip(&self.surfaces).flat_map(|(piece, surface)| {
            // An object has triangles or spheres, never both.
            let count = surface.piece.mesh.triangles.len().max(surface.side.spheres.len());
            (0..count as u32).map(move |index| Item { piece, index })
        })
    }

    /// Everything on the line of sight through a pixel, with its depth.
    pub fn hits(&self, pixel: Vec2) -> impl Iterator<Item = (Item, f32)> + '_ {
        let may_cover = move |&item: &Item| {
            self.sphere(item).is_some()
                || (Triangle::may_cover(self.corners(item), pixel) && !self.is_culled(item))
        };
        self.items()
            .filter(may_cover)
            .filter_map(move |item| Some((item, self.depth(&self.figure(item), pixel)?)))
    }

    #[inline]
    pub fn bounds(&self, item: Item) -> Option<[Vec2; 2]> {
        if let Some(sphere) = self.sphere(item) {
            let (centre, depth) = (self.eye.project(sphere.xyz())?, self.eye.depth(sphere.xyz()));
            // Away from the middle of the picture, a sphere's outline stretches.
            let stretch = self.eye.focal + (centre - self.eye.centre).abs();
            let half = stretch * sphere.w / (depth - sphere.w).max(1e-9);
            return Some([centre - half, centre + half]);
        }
        Triangle::bounds(self.corners(item), self.near)
    }

    fn sphere(&self, item: Item) -> Option<Vec4> {
        let sphere = self.surfaces[item.piece as usize].side.spheres.get(item.index as usize)?;
        Some(self.side.matrix.transform_point3(sphere.xyz()).extend(sphere.w * self.side.radius))
    }

    #[inline]
    fn corners(&self, item: Item) -> [Vec3; 3] {
        let piece = item.piece as usize;
        self.surfaces[piece].piece.mesh.triangles[item.index as usize]
            .map(|index| self.projected[piece][index as usize])
    }

    pub fn figure(&self, item: Item) -> Figure {
        if let Some(sphere) = self.sphere(item) {
            return Figure::Sphere(sphere);
        }
        Figure::Triangle(Triangle::new(self.corners(item)), item)
    }

    /// `None` if the figure misses the pixel. A sphere has the depth of its centre, as on the GPU.
    #[inline(always)]
    pub fn depth(&self, figure: &Figure, pixel: Vec2) -> Option<f32> {
        let depth = match figure {
            Figure::Triangle(triangle, item) => {
                let depth = triangle.cover(pixel)?.element_sum().recip() as f32;
                let Surface { piece, side, draw, .. } = &self.surfaces[item.piece as usize];
                if piece.finish.cutoff.is_some()
                    && is_hole(piece, side.scene.material.tiling, item.index, triangle, pixel)
                {
                    return None;
                }
                depth * if draw.faces == Faces::Backs { BACKS_YIELD } else { 1.0 }
            }
            Figure::Sphere(sphere) => {
                let outside = self.eye.position.distance(sphere.xyz()) > sphere.w;
                (outside && self.aside(*sphere, pixel).0.length_squared() <= 1.0)
                    .then(|| self.eye.depth(sphere.xyz()))?
            }
        };
        (self.near..=self.far).contains(&depth).then_some(depth)
    }

    /// From a sphere's centre to the nearest point of the line of sight, in radii; and that line's direction.
    fn aside(&self, sphere: Vec4, pixel: Vec2) -> (Vec3, Vec3) {
        let sight = self.eye.ray(pixel).normalize();
        ((self.eye.position - sphere.xyz()).reject_from_normalized(sight) / sphere.w, sight)
    }

    /// Runs the vertex stage for an item.
    pub fn fragment_source(&self, item: Item) -> FragmentSource<'_> {
        let surface = &self.surfaces[item.piece as usize];
        let figure = self.figure(item);
        let corners = match figure {
            Figure::Triangle(..) => {
                surface.piece.mesh.corners(item.index as usize).map(|vertex| surface.vertex(vertex))
            }
            Figure::Sphere(_) => Default::default(),
        };
        FragmentSource { raster: self, item, surface, figure, corners }
    }
}

/// An item's varyings at any pixel, also just beyond its edge, where a GPU takes derivatives.
pub struct FragmentSource<'a> {
    raster: &'a Raster<'a>,
    pub item: Item,
    pub surface: &'a Surface<'a>,
    pub figure: Figure,
    pub corners: [Varyings; 3],
}

impl FragmentSource<'_> {
    /// Each corner's share of a pixel. A sphere has no corners.
    pub fn weights(&self, pixel: Vec2) -> Vec3 {
        let Figure::Triangle(triangle, _) = self.figure else { return Vec3::ZERO };
        triangle.weights(pixel)
    }

    pub fn varyings(&self, pixel: Vec2) -> Varyings {
        match self.figure {
            Figure::Triangle(..) => Varyings::blend(&self.corners, self.weights(pixel)),
            Figure::Sphere(sphere) => {
                let (aside, sight) = self.raster.aside(sphere, pixel);
                self.surface.on_sphere(sphere, aside - sight * (1.0 - aside.length_squared()).max(0.0).sqrt())
            }
        }
    }

    pub fn is_on_edge(&self, pixel: Vec2) -> bool {
        matches!(self.figure, Figure::Triangle(triangle, _) if triangle.is_on_edge(pixel))
    }
}
