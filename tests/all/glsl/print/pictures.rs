//! The translation draws on ES 2.0 what the original draws on Mesa's desktop GL.

use super::drawing::draw;
use super::{fixtures, fragment, printed, random_pairs, Named};
use crate::support::{gl, pixels_off};
use image::RgbaImage;
use lightlab::gl::headless;
use lightlab::glsl::print::Options;
use std::collections::BTreeSet;

fn on_es(pair: &[String; 2], options: &Options) -> RgbaImage {
    let printed = printed(pair, options);
    draw(&gl(), pair, Some(&printed)).unwrap_or_else(|log| panic!("{}\n{log:?}", printed.text.concat()))
}

/// Those that differ by more than `tolerance` levels, or that show too little to tell.
fn mismatches(pairs: &[Named], tolerance: u8, least_colors: usize) -> Vec<String> {
    // It sets the variable that Mesa reads once, so it comes first.
    gl();
    let on_desktop = || {
        let gl = headless::context_of(true).unwrap();
        assert!(gl.device.version().contains("Compatibility"), "{}", gl.device.version());
        Vec::from_iter(pairs.iter().map(|(_, pair)| draw(&gl, pair, None)))
    };
    let originals = std::thread::scope(|scope| scope.spawn(on_desktop).join().unwrap());
    let mismatch = |((name, pair), original): (&Named, Result<RgbaImage, _>)| {
        let translation = on_es(pair, &Options::default());
        let Ok(original) = original else { return Some(format!("{name}: {original:?}")) };
        let off = pixels_off(&original, &translation, tolerance);
        let colors = BTreeSet::from_iter(original.pixels().map(|it| it.0)).len();
        (off > 0 || colors < least_colors).then(|| format!("{name}: {off} pixels off, {colors} colours"))
    };
    pairs.iter().zip(originals).filter_map(mismatch).collect()
}

#[test]
fn each_fixture_draws_what_its_original_draws() {
    assert_eq!(mismatches(&fixtures(), 2, 4).join("\n"), "");
}

#[test]
fn random_programs_draw_exactly_what_their_originals_draw() {
    assert_eq!(mismatches(&random_pairs(8), 0, 1).join("\n"), "");
}

/// What `passes` counts up to, in code that may never end.
fn passes(code: &str, options: &Options) -> u32 {
    let ending = "color = vec4(ivec2(passes % 256, passes / 256), 0, 255) / 255.0;";
    let [low, high, ..] = on_es(&fragment(&format!("int passes = 0; {code} {ending}")), options)[(9, 9)].0;
    u32::from(low) + 256 * u32::from(high)
}

#[test]
fn all_loops_together_stop_after_4096_passes() {
    let endless = [
        "@ while (true) passes++;",
        "@ do { passes++; continue; } while (n > 0);",
        "@ for (int i = 0; i >= 0; i++) passes++;",
        "@ for (int i = 0; i < 1000000; i++) passes++;",
        "@ for (float x = 0.0; x != 0.25; x += 0.1) passes++;",
        "@ for (int i = 0; i < 10; i++) { i--; passes++; }",
        "@ for (int i = 0; i < 100; i++) { passes++; for (int j = 0; j < 100; j++) passes++; }",
        "@ for (int i = 0; i < 3000; i++) passes++; for (int i = 0; i < 3000; i++) passes++;",
        "@ for (int i = 0; i < 9; i++) passes++; while (n > 0) passes++; for (int i = 0; i < 9; i++) passes++;",
        "void spin() { for (int i = 0; i < 70; i++) passes++; } @ for (;;) { passes++; spin(); }",
        "int spin() { while (n > 0) passes++; return 0; } int early = spin(); @ passes += early + spin();",
    ];
    for code in endless {
        assert_eq!(passes(code, &Options::default()), 4096, "{code}");
    }
    assert_eq!(passes(endless[0], &Options { highp: false, ..Options::default() }), 4096);
}

#[test]
fn a_loop_of_exactly_the_limit_runs_whole() {
    let code = "@ int i; for (i = 0; i < 2048 * n; i++) {} passes = i;";
    assert_eq!(passes(code, &Options::default()), 4096);
}

#[test]
fn forcing_mediump_makes_the_fragment_stage_compute_in_half_floats() {
    // Half floats from 2048 on are two apart.
    let code = "@ highp float big = 1024.0 * float(n); passes = int(max(big + 0.75, 0.0) * 4.0 - 4.0 * big);";
    assert_eq!(passes(code, &Options::default()), 3);
    assert_eq!(passes(code, &Options { force_mediump: true, ..Options::default() }), 0);
}
