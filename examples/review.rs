//! For `scripts/bench`: takes a Phong pair with up to three faults from its text to its review.
//!
//! `review FAULTS ROUNDS` prints each round's milliseconds. A page times `work` itself.

use lightlab::judge::review::review;
use lightlab::scene::{Scene, Source};
use lightlab::shader::Pair;
use lightlab::stage::{Side, Stage};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

const PAIR: [&str; 2] = [
    include_str!("../tests/fixtures/review/phong.vert"),
    include_str!("../tests/fixtures/review/phong.frag"),
];
const SLIPS: [(&str, &str); 3] = [
    ("mat3(transpose(inverse(model))) * aNorm", "aNorm"),
    ("reflect(-l, n)", "reflect(l, n)"),
    ("max(dot(n, l), 0.0)", "dot(n, l)"),
];

/// The app has its scene ready before it reviews.
static SIDE: LazyLock<Side> = LazyLock::new(|| {
    let mut scene = Scene::default();
    [scene.shader.vertex, scene.shader.fragment] = PAIR.map(|text| Source::inline(text.into()));
    Stage::of(&scene).expect("it names no files").left
});

#[allow(unsafe_code)]
#[no_mangle]
pub extern "C" fn work(faults: usize) {
    let texts = PAIR
        .map(|text| SLIPS[..faults].iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to)));
    let pair = Pair::read([&texts[0], &texts[1]]).expect("the pair reads");
    assert_eq!(review(Arc::new(pair), &SIDE).faults().count(), faults);
}

fn main() {
    let number = |at| std::env::args().nth(at).and_then(|word| word.parse().ok()).unwrap_or(1);
    let faults = number(1).min(SLIPS.len());
    for _ in 0..number(2) {
        let start = Instant::now();
        work(faults);
        let plural = if faults == 1 { "" } else { "s" };
        println!(
            "{:.3} ms for reviewing a pair with {faults} fault{plural}",
            start.elapsed().as_secs_f64() * 1000.0
        );
    }
}
