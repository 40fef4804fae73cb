//! Half-float phones, which Mesa's ES context stands in for.

use crate::support::{altered_shader, cpu, gl, gpu, scene, square};
use image::RgbaImage;
use lightlab::judge::check::{Bits, Comparison};
use lightlab::render::Renderer;
use lightlab::scene::{lessons, Precision, Scene};
use lightlab::stage::Stage;

const SIDE: u32 = 256;
const LEVELS: u8 = 6;

fn mediump(scene: &Scene) -> Scene {
    Scene { precision: Precision::Medium, ..scene.clone() }
}

fn compared(stage: &Stage, drawn: &RgbaImage) -> Comparison {
    Comparison::new(drawn, &cpu(stage, &square(SIDE)), LEVELS)
}

fn off(scene: &Scene) -> Comparison {
    let stage = Stage::of(scene).unwrap();
    compared(&stage, &gpu(&stage, &square(SIDE)))
}

/// Our highp shader, declared mediump and with no care taken.
fn naive(scene: &Scene) -> Comparison {
    let shader = altered_shader(&Scene { precision: Precision::Auto, ..scene.clone() }, "highp", "mediump");
    let careless = Stage::of(&Scene { shader, ..scene.clone() }).unwrap();
    compared(&Stage::of(scene).unwrap(), &gpu(&careless, &square(SIDE)))
}

#[test]
fn mesa_really_computes_half_floats() {
    assert_eq!(Bits::measure(&gl()), Bits { mediump: Some(10), highp: Some(23) });
    assert_eq!(Bits::measure(&gl().restricted(|device| device.highp = false)).highp, None);
}

#[test]
fn every_lesson_is_within_6_levels_by_choice_and_with_no_highp() {
    let mut lesser = Renderer::new(gl().restricted(|device| device.highp = false));
    let mut assets = Default::default();
    for lesson in lessons::all() {
        let scene = lesson.scene().unwrap();
        let [chosen, forced] =
            [mediump(&scene), scene].map(|scene| Stage::new(&scene, &mut assets, None).unwrap());
        let reference = cpu(&chosen, &square(SIDE));
        for drawn in [gpu(&chosen, &square(SIDE)), lesser.picture(&forced, &square(SIDE), 1).unwrap()] {
            let Comparison { wrong, worst, .. } = Comparison::new(&drawn, &reference, LEVELS);
            // Where one sphere or one brick just hides another, or a shadow's blur just reaches round a corner, an edge
            // is too thin to be seen in the reference.
            let slivers = match lesson.id.as_str() {
                "springs" | "parallax" => 8,
                "shadows" => 1,
                _ => 0,
            };
            assert!(wrong <= slivers, "{}: {wrong} pixels, up to {worst}", lesson.id);
        }
    }
}

#[test]
fn a_distant_light_does_not_overflow() {
    for (distance, fadings) in [(256.0, &[0.0, 0.004][..]), (5000.0, &[0.0, 0.0002]), (900_000.0, &[0.0])] {
        let [x, y, z] = [-0.48, 0.6, 0.64].map(|share: f32| share * distance);
        for fading in fadings {
            let settings = [
                &format!("lights.0.position=[{x},{y},{z}]"),
                &format!("lights.0.attenuation=[1,{fading},0]"),
                "shading=pixel",
            ];
            let scene = mediump(&scene("combined", &settings));
            let Comparison { wrong, worst, .. } = off(&scene);
            assert_eq!(wrong, 0, "{distance} away, fading by {fading}: up to {worst}");
            assert!(distance < 300.0 || naive(&scene).wrong > 1000, "{distance}");
        }
    }
}

#[test]
fn a_fading_light_beyond_the_range_of_a_half_float_still_shines() {
    let light = "lights.0={position=[0,0,1e6], attenuation=[2,0,0]}";
    assert_eq!(off(&mediump(&scene("combined", &["shading=pixel", light]))).wrong, 0);
}

#[test]
fn the_brightest_light_that_attenuation_can_make_leaves_the_far_side_ambient() {
    let light = "lights.0={position=[0,0,-3], attenuation=[0.001,0,0], diffuse=[100,100,100]}";
    assert_eq!(off(&mediump(&scene("combined", &["shading=pixel", light]))).wrong, 0);
}

#[test]
fn a_tight_highlight_has_no_bands() {
    for highlight in ["highlight=blinn", "highlight=phong"] {
        for shininess in ["material.shininess=256", "material.shininess=1000"] {
            let scene = scene("precision", &["mistakes=[]", "compare={}", highlight, shininess]);
            let Comparison { wrong, worst, .. } = off(&scene);
            assert_eq!(wrong, 0, "{highlight} {shininess}: up to {worst}");
            assert!(naive(&scene).wrong > 200, "{highlight} {shininess}");
        }
    }
}

#[test]
fn the_precision_lesson_shows_bands_beside_none_at_either_precision() {
    for precision in ["precision=mediump", "precision=auto"] {
        let stage = Stage::of(&scene("precision", &[precision, "material.shininess=256"])).unwrap();
        let picture = gpu(&stage, &square(512));
        let largest_step = |columns: std::ops::Range<u32>| {
            columns
                .map(|x| picture.get_pixel(x, 240)[0].abs_diff(picture.get_pixel(x + 1, 240)[0]))
                .max()
                .unwrap()
        };
        // One step of a half float is 1 - (1 - 1/2048)^256 = 12% of the highlight's 204 levels.
        assert!((22..=28).contains(&largest_step(100..255)), "{precision}: {}", largest_step(100..255));
        assert!(largest_step(256..412) <= 4, "{precision}");
    }
}

#[test]
fn the_checker_has_no_ninth_cell_at_a_pole() {
    assert_eq!(off(&mediump(&scene("ambient", &["camera.fov=3", "object.segments=256"]))).wrong, 0);
}
