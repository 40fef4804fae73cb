//! Each cause gets its own name, and nothing else gets one.

use super::student::{demo, draw, slip, solving, Slip, NO_SLIP};
use super::verdict;
use crate::support::pixels_off;
use lightlab::judge::diagnose::{Cause, Verdict};
use lightlab::scene::{Mistake, Scene, Word};

const WALL: &str = "shading=pixel material.pattern=plain material.normal_map=bricks";
/// Each of a cause's three scenes is drawn in another way: a size, and the samples in a pixel.
const WAYS: [([u32; 2], u32); 3] = [([256, 256], 1), ([301, 227], 4), ([200, 280], 8)];

fn scenes_that_show(mistake: Mistake) -> [Scene; 3] {
    let settings = match mistake {
        Mistake::UnlitHighlight => [
            "lights.0.position=[1,2,-3] material.shininess=4",
            "shading=pixel lights.0.position=[-3,0,-2] material.shininess=2 object.shape=torus",
            "shading=pixel highlight=phong lights.0.position=[0,1,-3] material.shininess=3",
        ],
        Mistake::NoNormalMatrix => [
            "object.scale=[1.3,0.6,1]",
            "shading=pixel highlight=phong object.scale=[0.6,1.2,1] object.rotation=[10,20,30]",
            "shading=pixel object.shape=torus object.scale=[1,1.8,0.8] object.rotation=[50,0,0]",
        ],
        Mistake::UnnormalizedNormal => [
            "shading=pixel object.segments=12",
            "shading=pixel object.segments=24 highlight=phong material.shininess=20 material.pattern=plain",
            "shading=pixel object.segments=16 object.shape=torus object.rotation=[60,0,0]",
        ],
        Mistake::ReversedView => [
            "material.shininess=4",
            "shading=pixel material.shininess=3 lights.0.position=[3,1,1]",
            "shading=pixel material.shininess=8 object.shape=torus object.rotation=[60,0,0]",
        ],
        Mistake::LightInObjectSpace => [
            "object.rotation=[0,50,0]",
            "shading=pixel object.position=[0.3,0,0.2] lights.0.position=[-1,1,1.5]",
            "shading=pixel highlight=phong object.shape=torus object.rotation=[60,0,20]",
        ],
        Mistake::HalfFloatHighlight => [
            "shading=pixel camera.fov=7 lights.0.position=[0,0.1,4] material.shininess=400 lights.0.diffuse=[0.1,0.1,0.1]",
            "shading=pixel camera.fov=5 lights.0.position=[0,0,4] material.shininess=1000 material.pattern=plain lights.0.diffuse=[0,0,0]",
            "shading=pixel highlight=phong camera.fov=4 lights.0.position=[0.1,0,4] material.shininess=256 lights.0.diffuse=[0.1,0.1,0.1]",
        ],
        Mistake::FlippedGreen | Mistake::UndecodedNormalMap | Mistake::SrgbNormalMap => {
            return [
                "object.shape=plane object.rotation=[90,0,0] lights.0.position=[-0.5,1.5,1]",
                "material.normal_map=tiles highlight=phong",
                "object.shape=cube object.radius=0.55 object.rotation=[20,30,0] lights.0.position=[1,3,2]",
            ]
            .map(|settings| demo(&format!("{WALL} {settings}")))
        }
        _ => panic!("{mistake:?} needs mirrors or shadows"),
    };
    settings.map(demo)
}

fn within_the_students_reach() -> impl Iterator<Item = Mistake> {
    Mistake::ALL.iter().copied().filter(|mistake| mistake.can_occur_in(&Scene::default()))
}

#[test]
fn a_mistake_in_mirrors_or_shadows_is_named_on_its_exhibit() {
    for mistake in Mistake::ALL.iter().filter(|mistake| !mistake.can_occur_in(&Scene::default())) {
        let exhibit = mistake.scene().unwrap();
        let [right, wrong] = [false, true].map(|on_right| draw(&exhibit.side(on_right), [200, 200], 1));
        assert_eq!(verdict(&exhibit.left_side(), &wrong).name(), mistake.name());
        assert_eq!(verdict(&exhibit.left_side(), &right).name(), "correct", "{mistake:?}");
    }
}

fn judge(scene: &Scene, slips: &[Slip], (size, samples): ([u32; 2], u32)) -> Verdict {
    verdict(scene, &draw(&solving(scene, slips), size, samples))
}

#[test]
fn every_mistake_is_named_on_three_scenes() {
    for mistake in within_the_students_reach() {
        for (index, (scene, way)) in scenes_that_show(mistake).iter().zip(WAYS).enumerate() {
            let wrong = judge(scene, &[slip(mistake)], way);
            assert_eq!(wrong.name(), mistake.name(), "scene {index}: {wrong:?}");
            assert!(wrong.advice().contains(&mistake.exhibit().fix));
        }
    }
}

#[test]
fn the_right_shader_is_correct_on_all_those_scenes() {
    for mistake in within_the_students_reach() {
        for (index, (scene, way)) in scenes_that_show(mistake).iter().zip(WAYS).enumerate() {
            let right = judge(scene, &[], way);
            assert!(right.is_correct() && right.candidates.is_empty(), "{mistake:?} {index}: {right:?}");
            assert!(!right.not_tested.contains(&mistake), "{mistake:?} {index}");
        }
    }
}

#[test]
fn a_hard_cut_and_a_normal_made_unit_only_per_pixel_are_correct() {
    let hard = (" * t * t * (3.0 - 2.0 * t)", " * sign(t)");
    let backlit = demo("object.segments=96 lights.0.position=[3,1,0] material.shininess=2");
    let per_pixel = backlit.with(&["shading=pixel", "object.segments=24"]).unwrap();
    let squashed = demo("shading=pixel object.segments=10 object.scale=[1.4,0.5,1]");
    let late = ("normalize(uNormalMatrix * aNormal)", "uNormalMatrix * aNormal");
    for (scene, other) in [(&backlit, hard), (&per_pixel, hard), (&squashed, late)] {
        let [ours, theirs] = [NO_SLIP, other].map(|slip| draw(&solving(scene, &[slip]), [160; 2], 1));
        assert!(pixels_off(&ours, &theirs, 8) > 30, "{other:?} must show");
        assert_eq!(verdict(scene, &theirs).name(), "correct", "{other:?}");
    }
    let both = per_pixel.with(&["object.scale=[1.3,0.6,1]"]).unwrap();
    assert_eq!(judge(&both, &[hard, slip(Mistake::NoNormalMatrix)], WAYS[0]).name(), "no-normal-matrix");
}

#[test]
fn the_example_pixel_is_as_dark_or_as_bright_as_the_advice_says() {
    let scene = demo("shading=pixel material.pattern=plain material.color=[0.5,0.5,0.5]");
    for (shift, spot, words) in [(-9, 255, "too dark"), (40, 0, "too bright")] {
        let mut picture = draw(&scene, [96; 2], 1);
        for (x, y, pixel) in picture.enumerate_pixels_mut().filter(|(.., pixel)| pixel[0] > 0) {
            let is_spot = (47..51).contains(&x) && (47..51).contains(&y);
            let level = if is_spot { spot } else { pixel[0].saturating_add_signed(shift) };
            pixel.0 = [level, level, level, 255];
        }
        let advice = verdict(&scene, &picture).advice();
        let red = |after: &str| advice.split(after).nth(1)?.split(',').next()?.parse::<i32>().ok();
        let error = red(" is (").unwrap() - red("should be (").unwrap();
        assert!(advice.contains(words) && error.signum() == i32::from(shift.signum()), "{advice}");
    }
}

#[test]
fn the_wrong_model_the_wrong_stage_and_a_missing_term_are_named() {
    let cases = [
        ("shading=pixel", ("PHONG", "true"), "wrong-highlight", "Phong"),
        ("highlight=phong material.shininess=10", ("PHONG", "false"), "wrong-highlight", "Blinn"),
        ("shading=pixel object.segments=16", ("PER_PIXEL", "false"), "wrong-shading", "per vertex"),
        ("object.segments=16", ("PER_PIXEL", "true"), "wrong-shading", "per pixel"),
        ("", ("uAmbient + ", ""), "missing-term", "No ambient light"),
        ("shading=pixel", (" + diffuse", ""), "missing-term", "No scattered light"),
        ("material.shininess=5", (" + specular", ""), "missing-term", "No specular light"),
        ("", (" + diffuse + specular", ""), "missing-term", "No scattered or specular light"),
    ];
    for (settings, slip, name, words) in cases {
        let found = judge(&demo(settings), &[slip], WAYS[1]);
        assert_eq!(found.name(), name, "{settings}: {found:?}");
        assert!(found.headline().contains(words), "{}", found.headline());
    }
}

#[test]
fn two_causes_that_give_one_picture_are_both_listed() {
    // With the lamp beside the eye, a reversed V turns R·V negative wherever the ball is glossy.
    let scene = demo("shading=pixel highlight=phong object.shape=plane object.rotation=[90,0,0] material.pattern=plain lights.0.position=[0,0,3] lights.0.diffuse=[0.3,0.3,0.3]");
    let found = judge(&scene, &[slip(Mistake::ReversedView)], WAYS[0]);
    assert_eq!(found.name(), "ambiguous");
    assert_eq!(Vec::from_iter(found.candidates.iter().map(Cause::name)), ["reversed-view", "missing-term"]);
}

#[test]
fn a_mistake_that_the_scene_cannot_show_is_listed_as_not_tested() {
    // The ball is unscaled, unmoved and has no map, so these change nothing at all.
    let idle = [Mistake::NoNormalMatrix, Mistake::LightInObjectSpace, Mistake::FlippedGreen];
    let found = judge(&demo(""), &idle.map(slip), WAYS[0]);
    assert!(found.is_correct());
    assert!(idle.iter().all(|mistake| found.not_tested.contains(mistake)));
    assert!(!found.not_tested.contains(&Mistake::ReversedView));
}

#[test]
fn other_faults_are_unknown_and_located() {
    let scene = demo("shading=pixel object.scale=[1.2,0.8,1] object.rotation=[0,30,0] material.shininess=20");
    let faults: [&[Slip]; 8] = [
        &[("uLightLocation - world", "world - uLightLocation")],
        &[("uLightLocation - world", "uLightLocation")],
        &[("uShininess)", "2.0 * uShininess)")],
        &[("max(0.0, dot(n, l))", "abs(dot(n, l))")],
        &[("uDiffuse *", "0.9 * uDiffuse *")],
        &[(
            "vec4(paint * (uAmbient + diffuse + specular)",
            "vec4(sqrt(paint * (uAmbient + diffuse + specular))",
        )],
        &[("normalize(l + e)", "0.5 * (l + e)")],
        &[slip(Mistake::NoNormalMatrix), slip(Mistake::LightInObjectSpace)],
    ];
    for slips in faults {
        let found = judge(&scene, slips, WAYS[1]);
        assert_eq!(found.name(), "unknown", "{slips:?}");
    }
    let stained =
        judge(&scene, &[("paint * (", "(world.x > 0.4 && world.y < -0.2 ? 0.0 : 1.0) * paint * (")], WAYS[0]);
    assert!(stained.advice().contains("too dark, mostly at the bottom right"), "{}", stained.advice());
}

#[test]
fn a_common_difference_over_a_known_cause_is_pointed_out() {
    let scene =
        demo("shading=pixel object.scale=[1.2,0.7,1] lights.0.position=[3,1,-1] material.shininess=3");
    let untinted = ("paint * (uAmbient + diffuse + specular)", "paint * (uAmbient + diffuse) + specular");
    for (other, words) in [(slip(Mistake::UnlitHighlight), "unlit-highlight"), (untinted, "tinted_highlight")]
    {
        let found = judge(&scene, &[other, slip(Mistake::NoNormalMatrix)], WAYS[0]);
        assert_eq!(found.name(), "unknown");
        assert!(found.advice().contains(words) && found.advice().contains("`no-normal-matrix`"), "{found:?}");
    }
}
