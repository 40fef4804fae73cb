//! For `scripts/bench`: runs the per-pixel Blinn shader on the CPU, as a shader of the user's.
//!
//! It prints a row for each measurement: a name, a tab and a number. A page times `trace` and `draw` itself.

mod heap;

use glam::{UVec2, Vec2};
use lightlab::glsl;
use lightlab::judge::labels::Labels;
use lightlab::lab::inside::Listing;
use lightlab::reference::custom::{self, Floats, Spot, Survey};
use lightlab::scene::{Scene, Shading};
use lightlab::shader::{compose, Dialect, Pair};
use lightlab::stage::{Lens, Stage};
use std::hint::black_box;
use std::sync::LazyLock;
use std::time::Instant;

const ROUNDS: usize = 15;
const PIXEL: Vec2 = Vec2::new(200.5, 180.5);

struct Bench {
    /// Which the CPU lights in Rust.
    built_in: Stage,
    users: Stage,
    labels: Labels,
    spot: Spot,
}

static BENCH: LazyLock<Bench> = LazyLock::new(|| {
    let built_in =
        Stage::of(&Scene { shading: Shading::Pixel, ..Scene::default() }).expect("it needs no file");
    let mut users = built_in.clone();
    let side = &mut users.left;
    side.shader = compose(&side.pieces[0].1, Dialect::PLAIN, [None; 2], &[]).map(|text| Some(text.into()));
    let labels = Labels::new(&Pair::of_user(side).expect("the pair reads"), &side.scene);
    let traced = custom::trace(side, &square(512), PIXEL, Floats::Full).expect("it has no loop");
    Bench { built_in, users, labels, spot: traced.expect("the ball is there").spot }
});

fn square(side: u32) -> Lens {
    Lens::whole(UVec2::splat(side))
}

/// Lists both stages' values: after a tap if `is_tap` is 1, and else at a point that is known, as when a lamp moves.
#[allow(unsafe_code)]
#[no_mangle]
pub extern "C" fn trace(is_tap: usize) -> usize {
    let (Bench { users, labels, spot, .. }, lens) = (&*BENCH, square(512));
    let traced = match is_tap {
        1 => custom::trace(&users.left, &lens, PIXEL, Floats::Full),
        _ => custom::trace_spot(&users.left, &lens, *spot, Floats::Full),
    };
    let traced = traced.expect("it has no loop").expect("the ball is there");
    glsl::Stage::BOTH.map(|stage| Listing::new(&traced, stage, &[], 0, labels).lines.len()).iter().sum()
}

/// With the user's GLSL if `is_users` is 1, and else with the lighting in Rust. Gives its bytes.
#[allow(unsafe_code)]
#[no_mangle]
pub extern "C" fn draw(is_users: usize) -> usize {
    picture([&BENCH.built_in, &BENCH.users][is_users], 512).len()
}

fn picture(stage: &Stage, side: u32) -> Vec<u8> {
    lightlab::reference::picture(stage, &square(side), 1).expect("it has no loop").into_raw()
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

fn longest_step() -> f64 {
    let mut survey =
        Survey::undefined(&BENCH.users.left, &square(1024), Floats::Full).expect("the pair runs");
    let steps = std::iter::from_fn(|| (!survey.is_done()).then(|| milliseconds(|| survey.step())));
    steps.fold(0.0, f64::max)
}

fn main() {
    for _ in 0..ROUNDS {
        println!("rust\t{}", milliseconds(|| draw(0)));
        println!("glsl\t{}", milliseconds(|| draw(1)));
        println!("tap\t{}", milliseconds(|| trace(1)));
        println!("follow\t{}", milliseconds(|| trace(0)));
        println!("step\t{}", longest_step());
    }
    for side in [512, 4096] {
        let beyond_picture =
            heap::peak_during(|| drop(picture(&BENCH.users, side))) - 4 * (side * side) as usize;
        println!("memory_{side}\t{}", beyond_picture as f64 / 1e6);
    }
}
