//! What holds for every scene, whatever the numbers.

use crate::random::{seeds, Dice, Stager};
use crate::support::{cpu, gpu, pixels_off, square};
use glam::{EulerRot, Quat, Vec2, Vec3};
use lightlab::reference::probe::{self, Reading};
use lightlab::scene::{Channel, Material, Mistake, Precision, Scene, Source, Term, Word};
use lightlab::stage::Side;

const SIDE: u32 = 48;

/// What a coarse grid of pixels sees.
fn readings(side: &Side) -> Vec<Reading> {
    let pixels = (0..36).map(|index| Vec2::new((index % 6) as f32, (index / 6) as f32) * 8.0 + 4.5);
    pixels.filter_map(|pixel| probe::at_pixel(side, &square(SIDE), pixel)).collect()
}

/// With nothing but the three terms: a toon's rim and outline, and the surroundings, are laid over their sum.
fn lit_side(seed: u64) -> Scene {
    let mut scene = Dice::new(seed).side();
    scene.view = Scene::default().view;
    scene.environment = Source::None;
    materials(&mut scene).for_each(|material| material.toon = false);
    scene
}

fn materials(scene: &mut Scene) -> impl Iterator<Item = &mut Material> {
    std::iter::once(&mut scene.material).chain(scene.props.iter_mut().map(|prop| &mut prop.material))
}

#[test]
fn the_picture_is_the_sum_of_its_terms() {
    let mut stager = Stager::new();
    for seed in seeds(15) {
        let scene = Scene { gamma: false, background: Vec3::ZERO, ..lit_side(seed) };
        for draw in [gpu, cpu] {
            let mut with = |terms: &[Term]| {
                draw(&stager.stage(&Scene { terms: terms.into(), ..scene.clone() }), &square(SIDE))
            };
            let (whole, mut sum) = (with(Term::ALL), with(&[]));
            for &term in Term::ALL {
                sum.iter_mut()
                    .zip(with(&[term]).iter())
                    .for_each(|(sum, &level)| *sum = sum.saturating_add(level));
            }
            // Four roundings, of half a level each.
            assert_eq!(pixels_off(&whole, &sum, 2), 0, "seed {seed}");
        }
    }
}

#[test]
fn before_clamping_and_encoding_the_colour_is_the_sum_of_its_terms() {
    let encode = |c: f32| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    let (mut stager, mut checked) = (Stager::new(), 0);
    for seed in seeds(200) {
        let scene = lit_side(seed);
        let mut sum = vec![Vec3::ZERO; 36];
        for &term in &scene.terms {
            let alone = readings(&stager.stage(&Scene { terms: vec![term], ..scene.clone() }).left);
            sum.iter_mut().zip(alone).for_each(|(sum, alone)| *sum += alone.shaded.terms[term as usize]);
        }
        for (whole, sum) in readings(&stager.stage(&scene).left).iter().zip(sum) {
            let expected = if scene.gamma { sum.map(encode) } else { sum }.min(Vec3::ONE);
            assert!(whole.shaded.color.abs_diff_eq(expected, 1e-5), "seed {seed}");
            checked += 1;
        }
    }
    assert!(checked > 1000);
}

#[test]
fn a_terms_channel_is_that_term_alone() {
    let mut stager = Stager::new();
    for (seed, term) in seeds(30).zip(Term::ALL.iter().cycle()) {
        let mut scene = lit_side(seed);
        let alone = cpu(&stager.stage(&Scene { terms: vec![*term], ..scene.clone() }), &square(SIDE));
        scene.view.channel = Channel::parse(term.name()).unwrap();
        assert!(cpu(&stager.stage(&scene), &square(SIDE)) == alone, "seed {seed}");
    }
}

fn turned_about_y(scene: &Scene, degrees: f32) -> Scene {
    let (turn, mut scene) = (Quat::from_rotation_y(degrees.to_radians()), scene.clone());
    let (z, y, x) = (turn * scene.object.orientation()).to_euler(EulerRot::ZYX);
    scene.object.rotation = Vec3::new(x, y, z).map(f32::to_degrees);
    let of_lights = scene.lights.iter_mut().flat_map(|light| [&mut light.position, &mut light.direction]);
    for vector in
        of_lights.chain([&mut scene.camera.position, &mut scene.camera.target, &mut scene.object.position])
    {
        *vector = turn * *vector;
    }
    scene
}

#[test]
fn turning_scene_and_camera_together_about_y_changes_nothing() {
    let mut stager = Stager::new();
    for seed in seeds(25) {
        let mut scene = lit_side(seed);
        // Breaking this law is that mistake's whole symptom.
        scene.mistakes.retain(|&mistake| mistake != Mistake::LightInObjectSpace);
        scene.precision = Precision::Auto;
        // A shadow map's texels lie along the world's axes.
        scene.lights.iter_mut().for_each(|light| light.shadow = false);
        scene.props.clear();
        let turned = turned_about_y(&scene, 37.0 * (seed % 9 + 1) as f32);
        for draw in [gpu, cpu] {
            let [before, after] = [&scene, &turned].map(|scene| draw(&stager.stage(scene), &square(96)));
            assert!(pixels_off(&before, &after, 2) <= 10, "seed {seed}: {}", pixels_off(&before, &after, 2));
        }
    }
}

#[test]
fn no_valid_scene_gives_a_nan() {
    let (mut stager, mut checked) = (Stager::new(), 0);
    for seed in seeds(2000) {
        let mut stage = stager.stage(&Dice::new(seed).extreme_side());
        stage.advance(0.5);
        let (near, far) = stage.left.depth_range();
        assert!(0.0 < near && near < far && far.is_finite(), "seed {seed}: {near} to {far}");
        assert!(stage.left.scene.camera.basis().determinant() > 0.999, "seed {seed}");
        for reading in readings(&stage.left) {
            let numbers = format!("{reading:?}");
            assert!(!numbers.contains("NaN") && !numbers.contains("inf"), "seed {seed}: {numbers}");
            checked += 1;
        }
    }
    assert!(checked > 5000);
}

/// A GPU writes a NaN as black, and with ambient light on a white surface nothing else is black.
#[test]
fn no_valid_scene_gives_a_nan_in_the_shaders() {
    let mut stager = Stager::new();
    for seed in seeds(60) {
        let mut scene = Dice::new(seed).extreme_side();
        if let Some(light) = scene.lights.first_mut() {
            light.ambient = Vec3::splat(0.5);
        }
        scene.terms = Term::ALL.into();
        scene.background = Vec3::ONE;
        for material in materials(&mut scene) {
            (material.color, material.metallic, material.outline) = (Vec3::ONE, 0.0, 0.0);
        }
        scene.view.channel = if scene.lights.is_empty() { Channel::Normal } else { Channel::Lit };
        let [best, medium] = [Precision::Auto, Precision::Medium]
            .map(|precision| stager.stage(&Scene { precision, ..scene.clone() }));
        let lens = square(SIDE);
        for (how, picture) in
            [("CPU", cpu(&best, &lens)), ("highp", gpu(&best, &lens)), ("mediump", gpu(&medium, &lens))]
        {
            assert!(picture.pixels().all(|pixel| pixel.0[..3] != [0; 3]), "seed {seed}, {how}");
        }
    }
}
