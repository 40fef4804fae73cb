//! Why is this pixel this colour? The same steps as the reference picture, for one point, with nothing thrown away.

use super::backdrop::Background;
use super::lighting::{Beam, Intensities};
use super::raster::{Figure, Item, Raster};
use super::surface::Shaded;
use crate::scene::Camera;
use crate::stage::{Eye, Lens, Side};
use glam::{Mat3, UVec2, Vec2, Vec3, Vec4Swizzles};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct Reading {
    pub pin: Pin,
    pub position: Vec3,
    pub to_eye: Vec3,
    /// T, B and N before any normal map.
    pub frame: Mat3,
    pub uv: Vec2,
    pub shaded: Shaded,
    /// What each light does at this very point.
    pub beams: Vec<Beam>,
    /// Under per-vertex shading, the triangle whose corners were lit.
    pub corners: Option<[Corner; 3]>,
    pub has_normal_map: bool,
    pub has_bump_map: bool,
    /// For each light that casts shadows, whether the exact ray from it gets here.
    pub clear_rays: Vec<Option<bool>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub position: Vec3,
    pub weight: f32,
    pub light: Intensities,
}

/// A point that stays on the surface while the scene changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    /// Its place among `Side::objects`.
    pub object: usize,
    pub sphere: Option<usize>,
    /// In radii, from the centre of the object or the sphere, and turning with it.
    position: Vec3,
    /// In object space, towards the side from which it was seen.
    outward: Vec3,
}

/// What the line of sight through `pixel` meets.
pub fn at_pixel(side: &Side, lens: &Lens, pixel: Vec2) -> Option<Reading> {
    read(side, Eye::new(&side.scene.camera, lens), side.depth_range(), pixel, |_, depth| depth)
}

impl Pin {
    /// The reading now, and the pixel that shows it, unless something is in front of it.
    pub fn read(&self, side: &Side, lens: &Lens) -> Option<(Reading, Option<Vec2>)> {
        let object = side.objects().nth(self.object)?;
        let (centre, radius) = match self.sphere {
            Some(index) => side.spheres.get(index).map(|sphere| (sphere.xyz(), sphere.w))?,
            None if object.swarm.is_some() => return None,
            None => (Vec3::ZERO, object.radius),
        };
        let place = object.matrix.transform_point3(centre + self.position * radius);
        let step = object.matrix.transform_vector3(self.outward * radius);
        let pixel = Eye::new(&side.scene.camera, lens).project(place);
        let seen = pixel.and_then(|pixel| at_pixel(side, lens, pixel));
        if let Some(seen) = seen.filter(|seen| seen.position.distance(place) < 1e-3 * step.length()) {
            return Some((seen, pixel));
        }
        // It is hidden, or the mesh has changed: look straight down on it, for the surface nearest to it.
        let above = Camera { position: place + 2.0 * step, target: place, fov: 20.0 };
        let eye = Eye::new(&above, &Lens::whole(UVec2::splat(1000)));
        let draws = side.draws();
        let remoteness = |item: Item, depth: f32| match self.sphere {
            _ if draws[item.piece as usize].object != self.object => f32::MAX,
            Some(index) => index.abs_diff(item.index as usize) as f32,
            None => (depth - above.distance()).abs(),
        };
        let reading = read(side, eye, (0.0, f32::MAX), eye.centre, remoteness)?;
        let pixel = Eye::new(&side.scene.camera, lens).project(reading.position);
        let in_sight = |&pixel: &Vec2| {
            at_pixel(side, lens, pixel)
                .is_some_and(|seen| seen.position.distance(reading.position) < 0.01 * step.length())
        };
        let pixel = pixel.filter(in_sight);
        Some((reading, pixel))
    }
}

/// Of the items on a line of sight, reads the one to which `rank` gives the least for its depth.
fn read(
    side: &Side,
    eye: Eye,
    depths: (f32, f32),
    pixel: Vec2,
    rank: impl Fn(Item, f32) -> f32,
) -> Option<Reading> {
    let raster = Raster::new(side, eye, depths);
    let (item, _) = raster.hits(pixel).min_by(|a, b| rank(a.0, a.1).total_cmp(&rank(b.0, b.1)))?;
    let source = raster.fragment_source(item);
    let (surface, at) = (source.surface, source.varyings(pixel));
    let uv = surface.uv(&at);
    let footprint = [Vec2::X, Vec2::Y].map(|step| surface.uv(&source.varyings(pixel + step)) - uv);
    let shaded = surface.shade(&at, uv, footprint);
    let (point, object) = (shaded.point, surface.draw.object);
    let weights = source.weights(pixel);
    let index = source.item.index as usize;
    let pin = match source.figure {
        Figure::Sphere(_) => {
            Pin { object, sphere: Some(index), position: at.object_position, outward: at.object_position }
        }
        Figure::Triangle(..) => {
            let face = surface.piece.mesh.area_vector(index).normalize_or(Vec3::Y);
            let seen_from = (surface.side.normal_matrix * face).dot(eye.position - at.position).signum();
            Pin {
                object,
                sphere: None,
                position: at.object_position / surface.side.radius,
                outward: face * seen_from,
            }
        }
    };
    Some(Reading {
        pin,
        position: at.position,
        to_eye: surface.lighting.to_eye(at.position),
        frame: surface.frame(&at),
        uv: uv.xy(),
        shaded,
        beams: surface.lighting.beams(point).collect(),
        corners: surface.variant.per_vertex.then(|| {
            [0, 1, 2].map(|i| Corner {
                position: source.corners[i].position,
                weight: weights[i],
                light: source.corners[i].light,
            })
        }),
        has_normal_map: surface.variant.normal_map,
        has_bump_map: surface.variant.bump,
        clear_rays: surface
            .lighting
            .shadows
            .iter()
            .zip(surface.lighting.beams(point))
            .map(|(shade, beam)| Some(shade.as_ref()?.ray_reaches(at.position, point.unbent, beam.to_light)))
            .collect(),
    })
}

/// The colour at a pixel that shows no object.
pub fn background(side: &Side, lens: &Lens, pixel: Vec2) -> Vec3 {
    Background::new(side, Eye::new(&side.scene.camera, lens)).at(side, pixel)
}
