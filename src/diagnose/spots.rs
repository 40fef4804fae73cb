//! The reference at a grid of pixels only. What each one sees is found once, and then lit in many ways,
//! so the cost does not grow with the picture.

use crate::color::to_bytes;
use crate::reference::raster::{FragmentSource, Item, Raster};
use crate::stage::{Eye, Lens, Side};
use glam::{IVec3, UVec2, Vec2};
use std::ops::Range;

/// A pixel's centre, and then its corners, between which any antialiasing blends.
const TAPS: [Vec2; 5] =
    [Vec2::ZERO, Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0), Vec2::new(1.0, 1.0)];
/// A small object makes the grid finer, until the whole picture has this many times the budget.
const MOST_BUDGETS: f32 = 8.0;

pub struct Spot {
    pub pixel: UVec2,
    seen: [Option<Item>; TAPS.len()],
    /// How far uv moves to the next pixel, which chooses the mipmap.
    footprint: [Vec2; 2],
}

impl Spot {
    pub fn is_on_object(&self) -> bool {
        self.seen[0].is_some()
    }

    pub fn touches_background(&self) -> bool {
        self.seen.contains(&None)
    }

    fn centre(&self) -> Vec2 {
        self.pixel.as_vec2() + 0.5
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
    pub fn new(side: &'a Side, size: UVec2, reach: f32) -> Self {
        let eye = Eye::new(&side.scene.camera, &Lens::whole(size));
        Self { raster: Raster::new(side, eye, side.depth_range()), side, size, reach }
    }

    /// Spots in these columns, about `budget` of them in the box around the object.
    pub fn spots(&self, columns: &Range<u32>, budget: u32) -> Vec<Spot> {
        let stride = self.stride(budget);
        let first = UVec2::new(columns.start, 0) + stride / 2;
        let count = (UVec2::new(columns.end, self.size.y) + stride - 1).saturating_sub(first) / stride;
        let places = (0..count.y).flat_map(|y| (0..count.x).map(move |x| first + stride * UVec2::new(x, y)));
        let unseen = |pixel| Spot { pixel, seen: [None; TAPS.len()], footprint: [Vec2::ZERO; 2] };
        let mut spots = Vec::from_iter(places.map(unseen));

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
                        (*nearest, spots[index].seen[tap]) = (depth, Some(item));
                    }
                }
            }
        });
        if self.side.scene.view.wireframe {
            spots.retain(|spot| !self.is_near_wire(spot));
        }
        spots.iter_mut().for_each(|spot| spot.footprint = self.footprint(spot));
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
        spot.centre() + self.reach * TAPS[tap]
    }

    /// Lines differ from one driver to the next, and are no part of the lighting.
    fn is_near_wire(&self, spot: &Spot) -> bool {
        let on_wire = |tap: usize| {
            spot.seen[tap]
                .is_some_and(|item| self.raster.fragment_source(item).is_on_edge(self.place(spot, tap)))
        };
        (0..TAPS.len()).any(|tap| spot.seen[tap] != spot.seen[0] || on_wire(tap))
    }

    fn footprint(&self, spot: &Spot) -> [Vec2; 2] {
        let item = spot.seen.iter().flatten().next();
        let Some(&item) = item.filter(|item| self.raster.surfaces[item.piece as usize].reads_maps()) else {
            return [Vec2::ZERO; 2];
        };
        let source = self.raster.fragment_source(item);
        // Like a GPU, it takes the steps from the bottom left of the pixel's 2×2 block.
        let corner = (spot.pixel / 2 * 2).as_vec2() + Vec2::new(0.5, 1.5);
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
        let color = spot.seen[tap].map_or(self.side.scene.background, |item| {
            source.take_if(|source| source.item != item);
            let source = source.get_or_insert_with(|| self.raster.fragment_source(item));
            let at = source.varyings(self.place(spot, tap));
            source.surface.shade(&at, source.surface.uv(&at), spot.footprint).color
        });
        levels(to_bytes(color))
    }
}

pub fn levels([r, g, b, _]: [u8; 4]) -> IVec3 {
    IVec3::new(r.into(), g.into(), b.into())
}
