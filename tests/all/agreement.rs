//! The shaders and the CPU reference were written apart, so each checks the other.

use crate::random::{seeds, Dice, Stager};
use crate::support::{cpu, gap, gpu};
use glam::{UVec2, Vec2};
use lightlab::color::to_bytes;
use lightlab::scene::{lessons, Mistake, Precision, Word};
use lightlab::stage::{Lens, Side, Stage, DIFFERENCE_GAIN, WIRE_COLOR};

/// A driver may estimate the mipmap level, and filters with 8-bit weights.
const WITH_MAPS: u8 = 8;
const IN_HALF_FLOATS: u8 = 6;
const OTHERWISE: u8 = 3;
/// For the edges that a nudge does not find: ties in a 16-bit depth buffer, and the cliffs that parallax makes.
const STRAY_SHARE: f32 = 0.004;

fn tolerance(stage: &Stage) -> u8 {
    let of_side = |side: &Side| {
        let mut pieces = side.objects().flat_map(|object| &object.pieces);
        match (pieces.any(|(_, variant)| variant.reads_maps() || variant.reflects), side.scene.precision) {
            (true, _) => WITH_MAPS,
            (false, Precision::Medium) => IN_HALF_FLOATS,
            (false, Precision::Auto) => OTHERWISE,
        }
    };
    let gain = if stage.shows_difference() { DIFFERENCE_GAIN as u8 } else { 1 };
    stage.sides().map(of_side).max().unwrap() * gain
}

/// The share of the pixels where the GPU is outside what the reference gives within 1/16 of a pixel of the
/// centre. That range is narrow, except at an edge. Where GL puts a line is its own choice.
fn disagreement(stage: &Stage, lens: &Lens) -> f32 {
    let nudges =
        [(0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(x, y)| Vec2::new(x as f32, y as f32) / 16.0);
    let references = nudges.map(|nudge| cpu(stage, &lens.crop(nudge, lens.size)));
    let (drawn, tolerance) = (gpu(stage, lens), tolerance(stage));
    let wrong = drawn.enumerate_pixels().filter(|&(x, y, pixel)| {
        let near = references.each_ref().map(|reference| reference.get_pixel(x, y).0);
        let outside = |channel: usize| {
            near.iter().all(|near| pixel[channel] > near[channel].saturating_add(tolerance))
                || near.iter().all(|near| pixel[channel] < near[channel].saturating_sub(tolerance))
        };
        (0..4).any(outside) && [pixel.0, near[0]].iter().all(|&color| gap(color, to_bytes(WIRE_COLOR)) > 1)
    });
    wrong.count() as f32 / lens.size.element_product() as f32
}

#[test]
fn on_random_scenes() {
    let mut stager = Stager::new();
    for seed in seeds(100) {
        let dice = Dice::new(seed);
        let mut scene = dice.scene();
        // In a difference picture a line could not be told by its colour.
        scene.view.difference &= !scene.view.wireframe && !scene.right_side().unwrap().view.wireframe;
        let mut stage = stager.stage(&scene);
        stage.advance(dice.between(0.0, 3.0).into());
        let share = disagreement(&stage, &Lens::whole(UVec2::new(160, 120)));
        assert!(share <= STRAY_SHARE, "seed {seed}: {share} of the pixels of {}", scene.to_link());
    }
}

#[test]
fn on_every_lesson_and_exhibit() {
    let mut stager = Stager::new();
    let mut scenes = Vec::from_iter(Mistake::ALL.iter().map(|mistake| mistake.scene().unwrap()));
    for lesson in lessons::all() {
        let scene = lesson.scene().unwrap();
        scenes.extend(lesson.beside.iter().map(|beside| beside.applied_to(&scene).unwrap()));
        scenes.push(scene);
    }
    for scene in scenes {
        let share = disagreement(&stager.stage(&scene), &Lens::whole(UVec2::splat(200)));
        assert!(share <= 0.0005, "{share} of the pixels of {}", scene.to_link());
    }
}
