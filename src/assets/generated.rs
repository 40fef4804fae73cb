//! The built-in materials. Each is a function from (u, v) to a surface, so its four maps match.

use crate::color::{smoothstep, to_bytes};
use crate::scene::BuiltIn;
use glam::{FloatExt, IVec2, Vec2, Vec3};
use image::RgbaImage;

const SIDE: usize = 512;
/// The depth, in tiles, for which the normal map is true. It is also the default `parallax_scale`.
const RELIEF: f32 = 0.04;

struct Texel {
    color: Vec3,
    specular: f32,
    height: f32,
}

impl Texel {
    fn mix(self, other: Self, share: f32) -> Self {
        Self {
            color: self.color.lerp(other.color, share),
            specular: self.specular.lerp(other.specular, share),
            height: self.height.lerp(other.height, share),
        }
    }
}

/// The four maps of a material, in the order of `MapSlot`.
pub fn maps(material: BuiltIn) -> [RgbaImage; 4] {
    let surface = match material {
        BuiltIn::Bricks => bricks,
        BuiltIn::Tiles => tiles,
        BuiltIn::Panel => panel,
    };
    let mut maps = [(); 4].map(|()| RgbaImage::new(SIDE as u32, SIDE as u32));
    let [diffuse, specular, normal, height] =
        maps.each_mut().map(|map| bytemuck::cast_slice_mut::<u8, [u8; 4]>(map).chunks_mut(SIDE));
    // A byte is too coarse for a slope.
    let mut heights = vec![0.0; SIDE * SIDE];
    let mut rows = Vec::from_iter(diffuse.zip(specular).zip(heights.chunks_mut(SIDE)));
    crate::parallel::for_each_chunk(&mut rows, 1, |y, row| {
        let ((diffuse, specular), heights) = &mut row[0];
        paint_row(surface, y, [diffuse, specular], heights);
    });
    normal
        .zip(height)
        .enumerate()
        .for_each(|(y, (normal, height))| emboss_row(&heights, y, [normal, height]));
    maps
}

#[inline(never)] // A browser optimises a function only between calls.
fn paint_row(
    surface: fn(Vec2) -> Texel,
    y: usize,
    [diffuse, specular]: [&mut [[u8; 4]]; 2],
    heights: &mut [f32],
) {
    for x in 0..SIDE {
        let texel = surface((Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32);
        diffuse[x] = to_bytes(texel.color);
        specular[x] = to_bytes(Vec3::splat(texel.specular));
        heights[x] = texel.height;
    }
}

#[inline(never)]
fn emboss_row(heights: &[f32], y: usize, [normal, height]: [&mut [[u8; 4]]; 2]) {
    let row = |y: usize| &heights[y % SIDE * SIDE..][..SIDE];
    let (above, here, below) = (row(y + SIDE - 1), row(y), row(y + 1));
    for x in 0..SIDE {
        let rightwards = here[(x + 1) % SIDE] - here[(x + SIDE - 1) % SIDE];
        let slope = Vec3::new(-rightwards, below[x] - above[x], 2.0 / (SIDE as f32 * RELIEF)).normalize();
        normal[x] = to_bytes(slope * 0.5 + 0.5);
        height[x] = to_bytes(Vec3::splat(here[x]));
    }
}

fn bricks(uv: Vec2) -> Texel {
    let count = Vec2::new(3.0, 6.0);
    let row = (uv.y * count.y) as i32;
    let grid = uv * count + Vec2::new(0.5 * (row % 2) as f32, 0.0);
    let shade = random(IVec2::new(grid.x as i32 % 3, row));
    let (blotch, grain) = (noise(uv, 16), noise(uv, 64));
    let inside = inside_box((grid.fract() - 0.5) / count, 0.5 / count - 0.006, 0.02) + (blotch - 0.5) * 0.005;
    let mortar =
        Texel { color: Vec3::new(0.62, 0.59, 0.54) * (0.9 + 0.15 * grain), specular: 0.05, height: 0.1 };
    let clay = Vec3::new(0.62, 0.24, 0.15).lerp(Vec3::new(0.82, 0.45, 0.27), shade);
    let brick = Texel {
        color: clay * (0.82 + 0.22 * blotch + 0.12 * grain),
        specular: 0.3 + 0.4 * blotch,
        height: 0.1 + (0.78 + 0.09 * blotch + 0.025 * grain) * smoothstep(0.0, 0.03, inside),
    };
    mortar.mix(brick, smoothstep(0.001, 0.008, inside))
}

/// Glazed, pillowed tiles in matt grout.
fn tiles(uv: Vec2) -> Texel {
    let grid = uv * 4.0;
    let shade = random(grid.as_ivec2() + 7);
    let from_centre = (grid.fract() - 0.5) / 4.0;
    let inside = inside_box(from_centre, Vec2::splat(0.12), 0.03);
    let ripple = noise(uv, 12);
    let glaze = Vec3::new(0.05, 0.3, 0.55).lerp(Vec3::new(0.15, 0.66, 0.66), shade);
    let stud = smoothstep(0.05, 0.04, from_centre.abs().element_sum());
    let grout = Texel { color: Vec3::new(0.78, 0.75, 0.68), specular: 0.0, height: 0.25 };
    let tile = Texel {
        color: (glaze * (0.85 + 0.3 * ripple)).lerp(Vec3::new(0.92, 0.76, 0.38), stud),
        specular: 1.0,
        height: 0.25 + (0.58 + 0.07 * ripple) * smoothstep(0.0, 0.04, inside) + 0.1 * stud,
    };
    grout.mix(tile, smoothstep(0.001, 0.006, inside))
}

/// Matt boards in a riveted steel frame, so that only part of it shines.
fn panel(uv: Vec2) -> Texel {
    let board = (uv.x * 6.0).floor();
    let streak = noise_in(uv + Vec2::new(0.0, random(IVec2::new(board as i32, 3))), IVec2::new(96, 4));
    let gap = smoothstep(0.5, 0.45, ((uv.x * 6.0).fract() - 0.5).abs());
    let timber = Vec3::new(0.5, 0.3, 0.14).lerp(Vec3::new(0.76, 0.53, 0.29), streak);
    let wood = Texel {
        color: timber * (0.55 + 0.45 * gap),
        specular: 0.04,
        height: 0.1 + 0.2 * gap + 0.03 * streak,
    };
    let opening = inside_box(uv - 0.5, Vec2::splat(0.375), 0.05);
    let from_rivet = (((uv - 0.0625) * 8.0 / 1.75 + 0.5).fract_gl() - 0.5).length() * 1.75 / 8.0;
    let rivet = smoothstep(0.032, 0.008, from_rivet);
    let scuff = noise_in(uv, IVec2::new(6, 48));
    let steel = Texel {
        color: Vec3::new(0.4, 0.44, 0.5) * (0.9 + 0.2 * scuff + 0.3 * rivet),
        specular: 0.8 + 0.2 * scuff,
        height: 0.7 + 0.3 * rivet,
    };
    steel.mix(wood, smoothstep(-0.008, 0.012, opening))
}

/// How far inside a rounded box a point lies; negative outside.
fn inside_box(from_centre: Vec2, half_size: Vec2, corner: f32) -> f32 {
    let beyond = from_centre.abs() - half_size + corner;
    corner - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0)
}

/// A fixed value in 0..1 for each cell.
fn random(cell: IVec2) -> f32 {
    let mut bits =
        (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca77) ^ 0x5bd1;
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

pub(super) fn noise(uv: Vec2, cells: i32) -> f32 {
    noise_in(uv, IVec2::splat(cells))
}

/// Smooth noise that repeats with the tile. `uv` is less than 2.
fn noise_in(uv: Vec2, cells: IVec2) -> f32 {
    let grid = uv * cells.as_vec2();
    let cell = grid.as_ivec2();
    let blend = (grid - cell.as_vec2()).map(|t| smoothstep(0.0, 1.0, t));
    let wrap = |cell: IVec2| IVec2::select(cell.cmpge(cells), cell - cells, cell);
    let (near, far) = (wrap(cell), wrap(wrap(cell) + 1));
    let along = |y| random(IVec2::new(near.x, y)).lerp(random(IVec2::new(far.x, y)), blend.x);
    along(near.y).lerp(along(far.y), blend.y)
}
