//! A shadow map on the CPU. A tile of it is drawn when it is first read, so a probe pays for very few.

use crate::assets::Piece;
use crate::geometry::cube;
use crate::reference::bands::Item;
use crate::reference::holes::is_hole;
use crate::reference::triangle::Triangle;
use crate::stage::{LampView, ShadowKind, Side};
use glam::{BVec3, Mat3, Mat4, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};
use std::sync::OnceLock;

/// Texels a side.
const TILE: u32 = 16;
/// Stands for the piece of a sphere on a spring.
const SPHERES: u32 = u32::MAX;

pub struct ShadowMap {
    pub view: LampView,
    /// With each one's matrix and tiling.
    pieces: Vec<(Piece, Mat4, Vec2)>,
    /// In world space.
    spheres: Vec<Vec4>,
    faces: Vec<OnceLock<Vec<Tile>>>,
}

#[derive(Clone, Default)]
struct Tile {
    /// All that may touch it.
    items: Vec<Item>,
    depths: OnceLock<Vec<f32>>,
}

impl ShadowMap {
    pub fn new(side: &Side, lamp: usize, kind: ShadowKind) -> Self {
        let view = side.lamp_view(lamp, kind);
        let pieces = side
            .placed_pieces(&view)
            .map(|(piece, matrix, tiling)| (piece.clone(), matrix, tiling))
            .collect();
        let in_world =
            |sphere: &Vec4| side.matrix.transform_point3(sphere.xyz()).extend(sphere.w * side.radius);
        Self {
            faces: vec![OnceLock::new(); view.clips.len()],
            view,
            pieces,
            spheres: side.spheres.iter().map(in_world).collect(),
        }
    }

    /// The texel as `packDepth` writes it. `place` is a direction in a cube, and otherwise (u, v).
    pub fn sample(&self, place: Vec3) -> Vec4 {
        let level = 255.0 * self.depth(place);
        Vec4::splat(level.ceil() / 255.0).with_y(level.ceil() - level)
    }

    #[inline(never)]
    pub fn depth(&self, place: Vec3) -> f32 {
        let Some((face, pixel, tile)) = self.locate(place) else { return 1.0 };
        let texel = pixel.as_uvec2();
        let depths = tile.depths.get_or_init(|| {
            let mut depths = vec![1.0; (TILE * TILE) as usize];
            let first = (texel / TILE * TILE).as_vec2() + 0.5;
            tile.items.iter().for_each(|&item| self.draw(face, item, first, TILE, &mut depths));
            depths
        });
        depths[(texel.y % TILE * TILE + texel.x % TILE) as usize]
    }

    /// At this very place, and not at the middle of its texel.
    pub(super) fn exact_depth(&self, place: Vec3) -> f32 {
        let Some((face, pixel, tile)) = self.locate(place) else { return 1.0 };
        let mut depth = [1.0];
        tile.items.iter().for_each(|&item| self.draw(face, item, pixel, 1, &mut depth));
        depth[0]
    }

    /// `None` in the border of a flat map.
    fn locate(&self, place: Vec3) -> Option<(usize, Vec2, &Tile)> {
        let (side, is_cube) = (self.view.side as f32, self.view.kind == ShadowKind::Cube);
        let (face, uv) = if is_cube { cube::locate(place) } else { (0, place.truncate()) };
        let pixel = (uv * side).clamp(Vec2::ZERO, Vec2::splat(side - 0.001));
        let border = LampView::BORDER as f32;
        (is_cube || (pixel.min_element() >= border && pixel.max_element() < side - border)).then(|| {
            let tile = pixel.as_uvec2() / TILE;
            let tiles = self.faces[face].get_or_init(|| self.sort_into_tiles(face));
            (face, pixel, &tiles[(tile.y * (self.view.side / TILE) + tile.x) as usize])
        })
    }

    fn sort_into_tiles(&self, face: usize) -> Vec<Tile> {
        let across = self.view.side / TILE;
        let mut tiles = vec![Tile::default(); (across * across) as usize];
        let counts = (0..).zip(self.pieces.iter().map(|(piece, ..)| piece.mesh.triangles.len()));
        for (piece, count) in counts.chain([(SPHERES, self.spheres.len())]) {
            for item in (0..count as u32).map(|index| Item { piece, index }) {
                let Some([low, high]) = self.bounds(face, item) else { continue };
                let (first, end) = ((low / TILE as f32).as_uvec2(), (high / TILE as f32 + 1.0).as_uvec2());
                for y in first.y..end.y.min(across) {
                    (first.x..end.x.min(across))
                        .for_each(|x| tiles[(y * across + x) as usize].items.push(item));
                }
            }
        }
        tiles
    }

    /// (x·w, y·w, w), with x and y in texels.
    fn project(&self, face: usize, point: Vec3) -> Vec3 {
        let clip = self.view.clips[face] * point.extend(1.0);
        ((clip.xy() + clip.w) * (self.view.side as f32 / 2.0)).extend(clip.w)
    }

    /// In world space.
    fn corners(&self, item: Item) -> [Vec3; 3] {
        let (piece, matrix, _) = &self.pieces[item.piece as usize];
        piece.mesh.corners(item.index as usize).map(|corner| matrix.transform_point3(corner.position))
    }

    fn bounds(&self, face: usize, item: Item) -> Option<[Vec2; 2]> {
        if item.piece != SPHERES {
            return Triangle::bounds(self.corners(item).map(|corner| self.project(face, corner)), 1e-4);
        }
        let sphere = self.spheres[item.index as usize];
        let corners = (0..8).map(|bits| {
            let way =
                Vec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), Vec3::ONE, Vec3::NEG_ONE);
            let seen = self.project(face, sphere.xyz() + way * sphere.w);
            seen.truncate() / seen.z.max(1e-4)
        });
        let bounds =
            corners.fold([Vec2::MAX, Vec2::MIN], |[low, high], corner| [low.min(corner), high.max(corner)]);
        (self.project(face, sphere.xyz()).z > 0.0).then_some(bounds)
    }

    /// Lowers the depths of a square of samples, a texel apart, wherever an item is nearer.
    fn draw(&self, face: usize, item: Item, first: Vec2, side: u32, depths: &mut [f32]) {
        let Some([low, high]) = self.bounds(face, item) else { return };
        let (from, end) =
            ((low - first).ceil().as_uvec2(), (high - first + 1.0).as_uvec2().min(UVec2::splat(side)));
        let clip = self.view.clips[face];
        let mut cover = |point_at: &dyn Fn(Vec2) -> Option<Vec3>| {
            for (x, y) in (from.y..end.y).flat_map(|y| (from.x..end.x).map(move |x| (x, y))) {
                let Some(point) = point_at(first + Vec2::new(x as f32, y as f32)) else { continue };
                let (seen, depth) = (clip * point.extend(1.0), &mut depths[(y * side + x) as usize]);
                if seen.z.abs() <= seen.w {
                    *depth = depth.min(self.view.depth(point));
                }
            }
        };
        if item.piece == SPHERES {
            // As on the GPU, a sphere casts as the disc through its centre.
            let (sphere, unclip) = (self.spheres[item.index as usize], clip.as_dmat4().inverse());
            return cover(&|pixel| {
                let place = (pixel * (2.0 / self.view.side as f32) - 1.0).as_dvec2();
                let [near, far] = [-1.0, 1.0].map(|z| unclip.project_point3(place.extend(z)).as_vec3());
                let aside = (near - sphere.xyz()).reject_from(far - near);
                (aside.length() <= sphere.w).then(|| sphere.xyz() + aside)
            });
        }
        let ((piece, _, tiling), corners @ [a, b, c]) =
            (&self.pieces[item.piece as usize], self.corners(item));
        let triangle = Triangle::new(corners.map(|corner| self.project(face, corner)));
        cover(&|pixel| {
            triangle.cover(pixel).filter(|_| !is_hole(piece, *tiling, item.index, &triangle, pixel))?;
            Some(Mat3::from_cols(a, b, c) * triangle.weights(pixel))
        });
    }
}
