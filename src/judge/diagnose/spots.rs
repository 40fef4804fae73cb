//! The reference at a grid of pixels only. What each one sees is found once, and then lit in many ways,
//! so the cost does not grow with the picture.

use super::tolerance::Tolerance;
use crate::color::to_bytes;
use crate::reference::raster::{FragmentSource, Item, Raster};
use crate::scene::Parallax;
use crate::stage::{Eye, Lens, Side};
use glam::{IVec3, UVec2, Vec2, Vec4};
use std::ops::Range;

/// A pixel's centre, its corners, between which any antialiasing blends, and the four places where most
/// multisampling looks.
const TAPS: [[f32; 2]; 9] = [
    [0.0, 0.0],
    [-1.0, -1.0],
    [1.0, -1.0],
    [-1.0, 1.0],
    [1.0, 1.0],
    [-0.75, -0.25],
    [-0.25, 0.75],
    [0.25, -0.75],
    [0.75, 0.25],
];
/// The taps up to the last corner.
const CORNERS: usize = 5;
/// Spots along the side of a tile.
const TILE: u32 = 16;
/// About how many plain spots cost as much as one under parallax.
const PARALLAX_COST: u32 = 10;
/// A small object makes the grid finer, until the whole picture has this many times the budget.
const MOST_BUDGETS: f32 = 8.0;

pub struct Spot {
    pub pixel: UVec2,
    /// The number of the square of spots that it belongs to.
    pub tile: usize,
    seen: [Option<Item>; TAPS.len()],
    /// How far uv moves to the next pixel on the centre's triangle, which chooses the mipmap. `None` under
    /// parallax, where it jumps about and so cannot be shared.
    footprint: Option<[Vec4; 2]>,
}

impl Spot {
    pub fn is_on_object(&self) -> bool {
        self.seen[0].is_some()
    }

    pub fn touches_background(&self) -> bool {
        self.seen[..CORNERS].contains(&None)
    }

    pub fn is_empty(&self) -> bool {
        self.seen.iter().all(Option::is_none)
    }

    fn holds_an_edge(&self) -> bool {
        self.seen.iter().any(|&item| item != self.seen[0])
    }

    fn centre(&self) -> Vec2 {
        self.pixel.as_vec2() + 0.5
    }
}

/// A spot, as the picture has it and as the reference does.
pub struct Sample {
    pub spot: Spot,
    pub seen: IVec3,
    pub expected: IVec3,
    /// The reference's lowest and highest levels within the spot.
    pub span: [IVec3; 2],
}

impl Sample {
    pub fn width(&self) -> i32 {
        (self.span[1] - self.span[0]).max_element()
    }
}

/// Lights spots as one side would. Colours are levels, from 0 to 255.
pub struct Painter<'a> {
    raster: Raster<'a>,
    side: &'a Side,
    size: UVec2,
    /// From a pixel's centre to its corner taps, in pixels.
    reach: f32,
}

impl<'a> Painter<'a> {
    pub fn new(side: &'a Side, size: UVec2, tolerance: &Tolerance) -> Self {
        let eye = Eye::new(&side.scene.camera, &Lens::whole(size));
        Self { raster: Raster::new(side, eye, side.depth_range()), side, size, reach: tolerance.reach }
    }

    /// Spots in these columns, about `budget` of them in the box around the object.
    pub fn spots(&self, columns: &Range<u32>, budget: u32) -> Vec<Spot> {
        let stride = self.stride(if has_parallax(self.side) { budget / PARALLAX_COST } else { budget });
        let first = UVec2::new(columns.start, 0) + stride / 2;
        let count = (UVec2::new(columns.end, self.size.y) + stride - 1).saturating_sub(first) / stride;
        let places = (0..count.y).flat_map(|y| (0..count.x).map(move |x| UVec2::new(x, y)));
        let mut spots = Vec::from_iter(places.map(|place| Spot {
            pixel: first + stride * place,
            tile: (place.y / TILE * count.x.div_ceil(TILE) + place.x / TILE) as usize,
            seen: [None; TAPS.len()],
            footprint: None,
        }));

        let mut depths = vec![[f32::INFINITY; TAPS.len()]; spots.len()];
        let in_grid = |pixel: Vec2| (pixel - 0.5 - first.as_vec2()) / stride as f32;
        self.raster.for_each_item(|item, [low, high]| {
            let from = in_grid(low - self.reach).ceil().as_uvec2();
            let to = (in_grid(high + self.reach) + 1.0).as_uvec2().min(count);
            let mut figure = None;
            for index in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (y * count.x + x) as usize))
            {
                let figure = figure.get_or_insert_with(|| self.raster.figure(item));
                for (tap, nearest) in depths[index].iter_mut().enumerate() {
                    let depth = self.raster.depth(figure, self.place(&spots[index], tap));
                    if let Some(depth) = depth.filter(|depth| depth < nearest) {
                        *nearest = depth;
                        spots[index].seen[tap] = Some(item);
                    }
                }
            }
        });
        if self.side.scene.view.wireframe {
            spots.retain(|spot| !self.is_near_wire(spot));
        }
        if !has_parallax(self.side) {
            for spot in &mut spots {
                let source = spot.seen[0].map(|item| self.raster.fragment_source(item));
                spot.footprint = source.map(|source| self.footprint(&source, spot, 0));
            }
        }
        spots
    }

    fn stride(&self, budget: u32) -> u32 {
        let whole = self.size.as_vec2();
        let (mut low, mut high) = (whole, Vec2::ZERO);
        self.raster.for_each_item(|_, bounds| (low, high) = (low.min(bounds[0]), high.max(bounds[1])));
        let boxed = (high.min(whole) - low.max(Vec2::ZERO)).max(Vec2::ZERO).element_product();
        (boxed.max(whole.element_product() / MOST_BUDGETS) / budget as f32).sqrt().round().max(1.0) as u32
    }

    fn place(&self, spot: &Spot, tap: usize) -> Vec2 {
        spot.centre() + self.reach * Vec2::from(TAPS[tap])
    }

    /// Lines differ from one driver to the next, and are no part of the lighting.
    fn is_near_wire(&self, spot: &Spot) -> bool {
        let on_wire = |tap: usize| {
            spot.seen[tap]
                .is_some_and(|item| self.raster.fragment_source(item).is_on_edge(self.place(spot, tap)))
        };
        spot.holds_an_edge() || (0..TAPS.len()).any(on_wire)
    }

    /// Like a GPU, it takes the steps from the bottom left of the pixel's 2×2 block.
    fn footprint(&self, source: &FragmentSource, spot: &Spot, tap: usize) -> [Vec4; 2] {
        if !source.surface.variant.reads_maps() {
            return [Vec4::ZERO; 2];
        }
        // Rows are paired from the bottom or from the top: the corner taps stand for the second way.
        let rows = if (1..CORNERS).contains(&tap) { 0 } else { self.size.y };
        let to_corner = Vec2::new(-((spot.pixel.x % 2) as f32), ((spot.pixel.y + rows + 1) % 2) as f32);
        let corner = self.place(spot, tap) + to_corner;
        let [here, right, above] =
            [Vec2::ZERO, Vec2::X, Vec2::NEG_Y].map(|step| source.surface.uv(&source.varyings(corner + step)));
        [right - here, above - here]
    }

    pub fn centre(&self, spot: &Spot) -> IVec3 {
        self.tap(spot, 0, &mut None)
    }

    /// The lowest and highest levels within the spot, whose centre is known.
    pub fn span(&self, spot: &Spot, centre: IVec3) -> [IVec3; 2] {
        let mut source = None;
        let corners = (1..TAPS.len()).map(|tap| self.tap(spot, tap, &mut source));
        corners.fold([centre; 2], |[low, high], color| [low.min(color), high.max(color)])
    }

    fn tap<'s>(&'s self, spot: &Spot, tap: usize, source: &mut Option<FragmentSource<'s>>) -> IVec3 {
        let color = spot.seen[tap].map_or_else(
            || self.raster.background(self.place(spot, tap)),
            |item| {
                source.take_if(|source| source.item != item);
                let source = source.get_or_insert_with(|| self.raster.fragment_source(item));
                let at = source.varyings(self.place(spot, tap));
                let shared = spot.footprint.filter(|_| spot.seen[0] == Some(item));
                let footprint = shared.unwrap_or_else(|| self.footprint(source, spot, tap));
                source.surface.shade(&at, source.surface.uv(&at), footprint).color
            },
        );
        levels(to_bytes(color))
    }
}

pub fn levels([r, g, b, _]: [u8; 4]) -> IVec3 {
    IVec3::new(r.into(), g.into(), b.into())
}

pub fn has_parallax(side: &Side) -> bool {
    side.objects().flat_map(|object| &object.pieces).any(|(_, variant)| variant.parallax != Parallax::None)
}
