//! For `scripts/bench`: takes a pair of about 200 lines, or a multiple of that, from text to GLSL ES 1.00.
//!
//! `translation COPIES ROUNDS` prints each round's milliseconds. A page times `work` itself.

use lightlab::glsl::{self, print};
use std::time::Instant;

/// Repeats what lies between each two marks, under names of its own.
fn enlarged(text: &str, copies: usize) -> String {
    let part = |(at, part): (usize, &str)| match at % 2 {
        0 => part.to_owned(),
        _ => (0..copies).map(|copy| part.replace("_0", &format!("_{copy}"))).collect(),
    };
    text.split("//@\n").enumerate().map(part).collect()
}

/// Gives how many lines it read. Making the text takes about a hundredth of the time.
#[allow(unsafe_code)]
#[no_mangle]
pub extern "C" fn work(copies: usize) -> usize {
    let texts = [include_str!("lighting.vert"), include_str!("lighting.frag")].map(|it| enlarged(it, copies));
    let (vertex, fragment) = glsl::read_pair(&texts[0], &texts[1]).expect("the pair reads");
    std::hint::black_box(
        print::print(&vertex, &fragment, &print::Options::default()).expect("the pair prints"),
    );
    texts.iter().map(|text| text.lines().count()).sum()
}

fn main() {
    let number = |at| std::env::args().nth(at).and_then(|word| word.parse().ok()).unwrap_or(1);
    let copies = number(1);
    for _ in 0..number(2) {
        let start = Instant::now();
        let lines = work(copies);
        println!("{:.3} ms for {lines} lines to ES 1.00", start.elapsed().as_secs_f64() * 1000.0);
    }
}
