//! What is right only under an assumption, or on some devices.

use super::{edited, pair, review_scene, reviewed, with_shader, Texts};
use crate::support::scene;
use lightlab::judge::review::{Finding, Kind, Level, Review};

fn only_caution(review: &Review) -> &Finding {
    let [caution] = &review.findings[..] else { panic!("{:#?}", review.findings) };
    assert_eq!(caution.level, Level::Caution);
    caution
}

fn kind_and_line(texts: &Texts) -> (Kind, usize) {
    let review = reviewed(texts);
    assert_eq!(&review.mended, texts);
    (only_caution(&review).kind, only_caution(&review).line)
}

#[test]
fn the_model_matrix_on_normals_has_a_fix() {
    let (texts, (_, line)) = edited(pair("phong"), "transpose(inverse(model))", "model");
    assert_eq!(kind_and_line(&texts), (Kind::WrongTransform, line));
    let mended = only_caution(&reviewed(&texts)).fix.as_ref().unwrap().apply(&texts[0]);
    assert!(mended.contains("upright = transpose(inverse(mat3(model))) * aNorm;"), "{mended}");
}

#[test]
fn a_highlight_that_is_not_cut_off() {
    let (texts, (_, line)) = edited(pair("phong"), "if (dot(l, n) <= 0.0) glint = 0.0;", "");
    assert_eq!(kind_and_line(&texts), (Kind::NotClamped, line - 1));
}

/// 390² is past the largest half float, 65504, and 200² is not.
#[test]
fn a_distant_lamp_overflows_mediump() {
    let under = |lamp: &str, texts: &Texts| review_scene(&with_shader(scene("combined", &[lamp]), texts));
    let review = under("lights.0.position=[0,0,390]", &pair("blinn"));
    assert_eq!((only_caution(&review).kind, only_caution(&review).line), (Kind::Precision, 13));
    assert_eq!(under("lights.0.position=[0,0,200]", &pair("blinn")).findings, []);
    assert_eq!(
        under("lights.0.position=[0,0,390]", &edited(pair("blinn"), "mediump", "highp").0).findings,
        []
    );
    assert_eq!(under("lights.0.kind=directional", &pair("blinn")).findings, []);
}

#[test]
fn a_loop_that_webgl1_refuses() {
    let with_bound = |bound: &str| {
        let (texts, _) = edited(
            pair("blinn"),
            "varying vec4 vSeen;\nvarying vec3 vFacing;\n\nfloat",
            "uniform int uRounds; varying vec4 vSeen;\nvarying vec3 vFacing;\n\nfloat",
        );
        edited(
            texts,
            "gl_FragColor",
            &format!("for (int i = 0; i < {bound}; i++) color *= 0.9; gl_FragColor"),
        )
    };
    let (texts, (_, line)) = with_bound("uRounds");
    assert_eq!(kind_and_line(&texts), (Kind::NotPortable, line));
    assert_eq!(reviewed(&with_bound("3").0).findings, []);
}

#[test]
fn more_uniforms_than_es_2_promises() {
    let with_tints = |count: usize| {
        let (texts, place) = edited(
            pair("blinn"),
            "uniform vec3 uLamp",
            &format!("uniform vec4 uTints[{count}]; uniform vec3 uLamp"),
        );
        (edited(texts, "vec4(color, 1.0)", "vec4(color, uTints[1].a)").0, place.1)
    };
    let (texts, line) = with_tints(16);
    assert_eq!(kind_and_line(&texts), (Kind::NotPortable, line));
    assert_eq!(reviewed(&with_tints(15).0).findings, []);
}
