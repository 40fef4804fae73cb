//! Each cause gets its own name, and nothing else gets one.

use super::student::{demo, draw, slip, solving, Slip, NO_SLIP};
use super::verdict;
use crate::support::with_renderer;
use lightlab::assets::Assets;
use lightlab::judge::diagnose::{self, Cause, Verdict};
use lightlab::scene::{lessons, Mistake, Scene, Shader, Source, Word};
use lightlab::shader::compose;
use lightlab::stage::Stage;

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
    };
    settings.map(demo)
}

fn judge(scene: &Scene, slips: &[Slip], (size, samples): ([u32; 2], u32)) -> Verdict {
    verdict(scene, &draw(&solving(scene, slips), size, samples))
}

#[test]
fn every_mistake_is_named_on_three_scenes() {
    for &mistake in Mistake::ALL {
        for (index, (scene, way)) in scenes_that_show(mistake).iter().zip(WAYS).enumerate() {
            let wrong = judge(scene, &[slip(mistake)], way);
            assert_eq!(wrong.name(), mistake.name(), "scene {index}: {wrong:?}");
            assert!(wrong.advice().contains(&mistake.exhibit().fix));
        }
    }
}

#[test]
fn the_right_shader_is_correct_on_all_those_scenes() {
    for &mistake in Mistake::ALL {
        for (index, (scene, way)) in scenes_that_show(mistake).iter().zip(WAYS).enumerate() {
            let right = judge(scene, &[], way);
            assert!(right.is_correct() && right.candidates.is_empty(), "{mistake:?} {index}: {right:?}");
            assert!(!right.not_tested.contains(&mistake), "{mistake:?} {index}");
        }
    }
}

#[test]
fn the_live_verdict_names_every_mistake() {
    let live = |scene: &Scene, slip| {
        let scene = solving(scene, &[slip]);
        with_renderer(|renderer| diagnose::shader(renderer, &scene, &mut Default::default())).unwrap()
    };
    for &mistake in Mistake::ALL {
        let [scene, ..] = scenes_that_show(mistake);
        assert_eq!(live(&scene, slip(mistake)).name(), mistake.name());
        assert_eq!(live(&scene, NO_SLIP).name(), "correct", "{mistake:?}");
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

#[test]
fn the_editor_passes_the_unchanged_shader_of_every_lesson() {
    for lesson in lessons::all() {
        let mut scene = Scene { mistakes: Vec::new(), ..lesson.scene().unwrap().left_side() };
        let variant = &Stage::of(&scene).unwrap().left.pieces[0].1;
        let verdict = with_renderer(|renderer| {
            let [vertex, fragment] =
                compose(variant, renderer.dialect(true), [None; 2], &[]).map(Source::inline);
            scene.shader = Shader { vertex, fragment, ..Shader::default() };
            diagnose::shader(renderer, &scene, &mut Assets::default()).unwrap()
        });
        assert!(verdict.is_correct(), "{}: {}", lesson.id, verdict.advice());
    }
}
