//! Each fault is found at its line, with its kind, and mended to the picture of the pair that it was planted in.

use super::{differ, edited, pair, picture, reviewed, with_shader};
use crate::support::{cpu, pixels_off, square};
use lightlab::judge::review::Kind::{self, *};
use lightlab::judge::review::{Finding, Reviewer};
use lightlab::scene::Scene;
use lightlab::shader::Pair;
use lightlab::stage::Stage;

const NORMAL: &str = "mat3(transpose(inverse(model))) * aNorm";
const DECODED: &str = "2.0 * texture(normalMap, onMap).rgb - 1.0";

fn planted(kind: Kind, name: &str, from: &str, to: &str) -> Finding {
    let (texts, place) = edited(pair(name), from, to);
    let review = reviewed(&texts);
    let [fault] = Vec::from_iter(review.faults())[..] else { panic!("{to}: {:#?}", review.findings) };
    assert_eq!((fault.kind, (fault.stage as usize, fault.line)), (kind, place), "{to}: {}", fault.message);
    let right = picture(&pair(name));
    assert!(differ(&picture(&texts), &right), "{to} changes nothing");
    assert!(!differ(&picture(&review.mended), &right), "{to}: {}", review.mended[place.0]);
    assert_eq!(fault.fix.as_ref().unwrap().apply(&texts[place.0]), review.mended[place.0]);
    assert_eq!(reviewed(&review.mended).faults().count(), 0, "{to}");
    fault.clone()
}

#[test]
fn a_wrong_w_or_matrix_is_a_wrong_transform() {
    let fault = planted(WrongTransform, "phong", NORMAL, "(model * vec4(aNorm, 1.0)).xyz");
    assert!(fault.message.starts_with("`vec4(aNorm, 1.0)` has w = 1, but the normal"), "{}", fault.message);
    for (name, from, to) in [
        ("phong", "transpose(inverse(model))", "inverse(model)"),
        ("phong", "vec4(aPos, 1.0)", "vec4(aPos, 0.0)"),
        ("phong", "projection * view", "view * projection"),
        ("blinn", "uNormalToEye * aNormalIn", "aNormalIn * uNormalToEye"),
        ("sun", "vec4(sunDirection, 0.0)", "vec4(sunDirection, 1.0)"),
        ("sun", "(both * vertex).xyz", "(P * both * vertex).xyz"),
        ("bumps", "vec4(tangent, 0.0)", "vec4(tangent, 1.0)"),
        ("bumps", "frame * bump", "bump * frame"),
        ("bumps", "T, cross(N, T), N", "T, N, cross(N, T)"),
    ] {
        planted(WrongTransform, name, from, to);
    }
}

#[test]
fn a_cosine_that_takes_light_away_is_not_clamped() {
    planted(NotClamped, "phong", "max(dot(n, l), 0.0)", "dot(n, l)");
    planted(NotClamped, "gouraud", "max(dot(L, N), 0.0)", "min(dot(L, N), 0.0)");
}

#[test]
fn a_vector_of_the_wrong_length_is_not_normalized() {
    for (name, from, to) in [
        ("phong", "normalize(cameraPosition - spot)", "cameraPosition - spot"),
        ("phong", "normalize(upright)", "upright"),
        ("microfacet", "normalize(ray)", "ray"),
        ("blinn", "normalize(vFacing)", "vFacing"),
        ("blinn", "normalize(-vSeen.xyz)", "normalize(-vSeen).xyz"),
        ("blinn", "normalize(toLamp + toEye)", "(toLamp + toEye) / 2.0"),
        ("bumps", "normalize(along)", "along"),
    ] {
        planted(NotNormalized, name, from, to);
    }
}

#[test]
fn mixed_spaces_are_both_named() {
    for (name, from, to, spaces) in [
        ("phong", NORMAL, "aNorm", ["object", "world"]),
        ("phong", "inverse(model)", "inverse(view * model)", ["eye", "world"]),
        ("phong", "placed.xyz", "aPos", ["object", "world"]),
        ("toon", "gl_NormalMatrix * gl_Normal", "gl_Normal", ["object", "eye"]),
        ("bumps", "(modelMatrix * vec4(tangent, 0.0)).xyz", "tangent", ["object", "world"]),
        ("bumps", "frame * bump", "bump", ["tangent", "world"]),
        ("tangent", "-p.xyz * mat3(t, b, n)", "-p.xyz", ["tangent", "eye"]),
    ] {
        let message = planted(MixedSpaces, name, from, to).message;
        assert!(spaces.iter().all(|space| message.contains(&format!("{space} space"))), "{message}");
    }
}

#[test]
fn a_wrong_sign_is_a_wrong_direction() {
    planted(WrongDirection, "blinn", "toLamp + toEye", "toLamp - toEye");
    planted(WrongDirection, "phong", "reflect(-l, n)", "reflect(l, n)");
    planted(WrongDirection, "phong", "cameraPosition - spot", "spot - cameraPosition");
    planted(
        WrongDirection,
        "toon",
        "gl_LightSource[0].position.xyz - place",
        "place - gl_LightSource[0].position.xyz",
    );
}

#[test]
fn a_vector_that_is_not_what_it_is_used_as_is_a_wrong_formula() {
    for (name, from, to) in [
        ("phong", "reflect(-l, n)", "2.0 * dot(n, l) * (n - l)"),
        ("phong", "reflect(-l, n)", "reflect(n, -l)"),
        ("phong", "dot(v, r)", "dot(n, r)"),
        ("phong", "normalize(cameraPosition - spot)", "normalize(-spot)"),
        ("phong", "placed.xyz", "normalize(placed.xyz)"),
        ("blinn", "toLamp + toEye", "toLamp + normal"),
        ("bumps", "total +=", "total ="),
        ("bumps", "lightPositions[i]", "lightPositions[0]"),
    ] {
        planted(WrongFormula, name, from, to);
    }
}

#[test]
fn a_normal_map_must_be_decoded() {
    planted(MapDecoding, "bumps", DECODED, "texture(normalMap, onMap).rgb");
    planted(MapDecoding, "bumps", DECODED, "2.0 * (texture(normalMap, onMap).rgb - 1.0)");
}

#[test]
fn an_undefined_result_that_reaches_the_colour_is_a_fault() {
    planted(Undefined, "phong", "max(dot(v, r), 0.0)", "dot(v, r)");
    let (texts, _) = edited(pair("bumps"), "vec3 total = vec3(0.15);", "vec3 total;");
    assert!(reviewed(&texts).mended[1].contains("vec3 total = vec3(0.0);"));
}

#[test]
fn several_faults_are_mended_one_after_another_and_each_fix_stands_alone() {
    let slips = [(NORMAL, "aNorm"), ("max(dot(n, l), 0.0)", "dot(n, l)"), ("reflect(-l", "reflect(l")];
    let texts = slips.iter().fold(pair("phong"), |texts, (from, to)| edited(texts, from, to).0);
    let review = reviewed(&texts);
    let found = Vec::from_iter(review.faults().map(|it| (it.kind, it.line)));
    assert_eq!(found, [(MixedSpaces, 13), (WrongDirection, 14), (NotClamped, 13)]);
    assert!(!differ(&picture(&review.mended), &picture(&pair("phong"))));
    for fix in review.faults().map(|it| it.fix.as_ref().unwrap()) {
        let mut one = texts.clone();
        one[fix.stage as usize] = fix.apply(&texts[fix.stage as usize]);
        assert_eq!(reviewed(&one).faults().count(), 2);
    }
}

#[test]
fn a_fault_behind_a_switch_is_found_and_shown() {
    let other = "if (style == 3) glint = pow(max(dot(n, normalize(l - v)), 0.0), 9.0);\n    if (dot(l, n) <=";
    let (texts, place) =
        edited(edited(pair("phong"), "out vec4", "uniform int style; out vec4").0, "if (dot(l, n) <=", other);
    let review = reviewed(&texts);
    let [fault] = Vec::from_iter(review.faults())[..] else { panic!("{:#?}", review.findings) };
    assert!(fault.line == place.1 && fault.message.ends_with("when `style` is 3."), "{fault:?}");
    let shown =
        |texts| cpu(&Stage::of(&fault.showing(&with_shader(Scene::default(), texts))).unwrap(), &square(32));
    assert!(differ(&shown(&texts), &shown(&review.mended)));
}

#[test]
fn a_fault_that_the_users_scene_hides_is_plain_in_the_one_that_shows_it() {
    let (texts, _) = edited(pair("phong"), NORMAL, "(model * vec4(aNorm, 1.0)).xyz");
    let own = with_shader(Scene::default(), &texts);
    let side = Stage::of(&own).unwrap().left;
    let mut reviewer = Reviewer::new(Pair::of_user(&side).unwrap(), &side);
    let review = (0..100).find_map(|_| reviewer.step()).unwrap();
    let changed = |scene: Scene| {
        let [before, after] =
            [&texts, &review.mended].map(|it| Stage::of(&with_shader(scene.clone(), it)).unwrap());
        pixels_off(&cpu(&before, &square(32)), &cpu(&after, &square(32)), 8)
    };
    assert!(changed(review.findings[0].showing(&own)) > 100);
    assert_eq!(changed(own), 0);
}

#[test]
fn a_fault_is_followed_through_helpers_and_structs_to_its_own_line() {
    for (kind, from, to) in [
        (WrongTransform, "projection * view", "view * projection"),
        (WrongTransform, "vec4(corner, 1.0)", "vec4(corner, 0.0)"),
        (WrongDirection, "cameraPosition - place", "place - cameraPosition"),
        (WrongDirection, "lamp.position - place", "place - lamp.position"),
        (NotNormalized, "normalize(outward)", "outward"),
        (WrongFormula, "lamps[k]", "lamps[0]"),
        (WrongFormula, "matte +=", "matte ="),
    ] {
        planted(kind, "helpers", from, to);
    }
}

#[test]
fn a_message_names_the_argument_and_not_the_helpers_parameter() {
    let fault =
        planted(NotNormalized, "helpers", "normalize(toLamp + at.toEye)", "0.5 * (toLamp + at.toEye)");
    assert!(fault.message.starts_with("`between`"), "{}", fault.message);
}

#[test]
fn a_reversed_ray_that_is_divided_later_is_turned_and_not_normalized() {
    let fading = "max(dot(n, lampPosition - spot), 0.0) * 9.0 / pow(distance(lampPosition, spot), 3.0)";
    let (right, _) = edited(pair("phong"), "max(dot(n, l), 0.0)", fading);
    let (right, _) = edited(right, " + vec3(0.4) * glint", "");
    let review = reviewed(&edited(right.clone(), "n, lampPosition - spot", "n, spot - lampPosition").0);
    assert_eq!(review.mended, right);
}

#[test]
fn a_varying_that_is_not_set_is_the_vertex_shaders_fault() {
    planted(Undefined, "phong", "upright = ", "vec3 upright = ");
    let review = reviewed(&edited(pair("phong"), "upright = ", "// ").0);
    let places = Vec::from_iter(review.faults().map(|it| (it.kind, it.stage as usize, it.line)));
    assert_eq!(places, [(Undefined, 0, 8)]);
}
