//! No right shader is accused.

use super::{edited, pair, review_scene, review_side, reviewed, PAIRS};
use crate::random::{seeds, Dice, Stager};
use crate::support::scene;
use lightlab::scene::{lessons, Scene, Source};

#[test]
fn each_pair_is_told_in_a_sentence() {
    let summaries = [
        "Ambient, Lambert and Phong, per pixel, in world space.",
        "Ambient, Lambert and Blinn, per pixel, in eye space.",
        "Ambient, Lambert and Phong, per vertex, in eye space.",
        "Ambient, Lambert and Phong, per pixel, in world space, with a normal map and several lamps.",
        "Ambient, Lambert and Blinn, per pixel, in tangent space, with a normal map.",
        "Ambient, toon bands and rim light, per pixel, in eye space.",
        "Ambient, Lambert and a microfacet highlight, per pixel, in world space.",
        "Ambient, Lambert and Phong, per pixel, in eye space.",
    ];
    for (name, summary) in PAIRS.into_iter().zip(summaries) {
        let review = reviewed(&pair(name));
        assert_eq!((&*review.summary, &review.findings, review.is_sure), (summary, &vec![], true), "{name}");
        assert_eq!(review.mended, pair(name));
    }
}

#[test]
fn other_spellings_and_other_choices_are_no_faults() {
    const LAMBERT: &str = "max(dot(n, l), 0.0)";
    for (name, from, to) in [
        ("phong", "if (dot(l, n) <= 0.0) glint = 0.0;", "glint *= smoothstep(0.0, 0.1, dot(l, n));"),
        ("phong", "reflect(-l, n)", "2.0 * matte * n - l"),
        ("phong", "reflect(-l, n)", "-reflect(l, -n)"),
        ("phong", "dot(v, r)", "dot(-v, reflect(l, n))"),
        ("phong", LAMBERT, "abs(dot(n, l))"),
        ("phong", LAMBERT, "pow(0.5 * dot(n, l) + 0.5, 2.0)"),
        ("phong", LAMBERT, "max(dot(n, lampPosition - spot) / distance(lampPosition, spot), 0.0)"),
        ("phong", LAMBERT, "max(dot(n, l), 0.0) + 0.3 * max(dot(n, -l), 0.0)"),
        ("phong", "float matte", "if (dot(n, l) < 0.0) n = -n; float matte"),
        ("phong", "normalize(upright)", "normalize(cross(dFdx(spot), dFdy(spot)))"),
        ("phong", "normalize(upright)", "normalize(upright + 0.1 * sin(30.0 * spot))"),
        ("phong", "normalize(lampPosition - spot)", "normalize(lampPosition)"),
        ("phong", "normalize(lampPosition - spot)", "-normalize(vec3(-1.0))"),
        ("phong", "view * placed", "view * (placed + vec4(0.1 * upright, 0.0))"),
        ("blinn", "normalize(uNormalToEye * aNormalIn)", "uNormalToEye * aNormalIn"),
        ("blinn", "normalize(-vSeen.xyz)", "vec3(0.0, 0.0, 1.0)"),
        ("blinn", "toLamp + toEye", "toLamp + toEye + 0.2 * normal"),
        ("gouraud", "vec4(a_normal, 0.0)", "vec4(a_normal, 1.0)"),
        ("bumps", "cross(N, T)", "cross(T, N)"),
        ("bumps", "vec3 bent", "bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 0.0)); vec3 bent"),
        ("bumps", "frame * bump", "T * bump.x + cross(N, T) * bump.y + N * bump.z"),
    ] {
        let review = reviewed(&edited(pair(name), from, to).0);
        assert_eq!(review.faults().next(), None, "{to}");
    }
}

#[test]
fn a_vector_or_a_length_of_the_authors_own_is_no_fault() {
    const GLINT: &str = "pow(max(dot(v, r), 0.0), shininess)";
    for glint in [
        // A spot that aims at the origin, light that shines through, and a half vector that leans to the normal.
        "pow(max(dot(l, normalize(lampPosition - vec3(0.0))), 0.0), shininess)",
        "pow(max(dot(v, -normalize(l + 0.5 * n)), 0.0), 3.0)",
        "pow(max(dot(v, -normalize(l + n)), 0.0), 3.0)",
        "pow(max(dot(n, normalize(n + l + v)), 0.0), shininess)",
        // The lamp's distance from the mirror ray, its height, and the tangent of the angle between N and H.
        "0.0; vec3 ray = lampPosition - spot, seen = reflect(-v, n); glint = exp(-length(ray - dot(ray, seen) * seen))",
        "0.2 * clamp(dot(lampPosition - spot, n), 0.0, 2.0)",
        "0.0; vec3 sum = l + v; glint = exp(-9.0 * length(cross(sum, n)) / max(dot(sum, n), 0.0001))",
    ] {
        assert_eq!(reviewed(&edited(pair("phong"), GLINT, glint).0).faults().next(), None, "{glint}");
    }
}

#[test]
fn a_lamp_at_the_eye_is_no_fault() {
    let (texts, _) = edited(pair("phong"), "dot(n, l)", "dot(n, v)");
    assert_eq!(reviewed(&edited(texts, "reflect(-l", "reflect(-v").0).faults().next(), None);
}

#[test]
fn a_fragment_shader_alone_is_judged_by_the_use_of_its_varyings() {
    let mut scene = Scene::default();
    scene.shader.fragment = Source::inline(pair("phong")[1].clone());
    assert_eq!(review_scene(&scene).summary, "Ambient, Lambert and Phong, per pixel, in world space.");
}

#[test]
fn it_says_what_it_cannot_tell() {
    let (texts, _) =
        edited(pair("phong"), "normalize(upright)", "normalize(upright + 0.1 * sin(30.0 * spot))");
    let review = reviewed(&texts);
    assert!(
        !review.is_sure && review.checked.starts_with("It cannot tell whether `n`, on line 13"),
        "{review:?}"
    );
}

#[test]
fn a_switch_that_turns_the_normals_round_is_no_fault() {
    let (texts, _) = edited(pair("phong"), "out vec3 spot;", "uniform bool inwards = true; out vec3 spot;");
    assert_eq!(reviewed(&edited(texts, "* aNorm", "* (inwards ? -aNorm : aNorm)").0).findings, []);
}

#[test]
fn no_built_in_shader_has_a_fault() {
    let mut scenes = Vec::from_iter(lessons::all().iter().map(|lesson| scene(&lesson.id, &[])));
    scenes.extend(seeds(60).map(|seed| Dice::new(seed).side()));
    let mut stager = Stager::new();
    for scene in scenes {
        let scene = Scene { mistakes: Default::default(), ..scene.left_side() };
        assert_eq!(review_side(&stager.stage(&scene).left).faults().next(), None, "{scene:?}");
    }
}
