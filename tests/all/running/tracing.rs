//! One point, line by line; and the trial run.

use super::{ball, fragment, with_shader, VERTEX};
use crate::support::{cpu, scene, square};
use glam::{Vec2, Vec3};
use lightlab::color::to_bytes;
use lightlab::glsl::run::Cause;
use lightlab::glsl::Stage::{Fragment, Vertex};
use lightlab::reference::custom::{trace, trace_spot, trial, Floats, PointTrace};
use lightlab::reference::{self, probe};
use lightlab::stage::Stage;

const PIXEL: Vec2 = Vec2::new(40.5, 37.5);

fn traced(stage: &Stage) -> PointTrace {
    trace(&stage.left, &square(100), PIXEL, Floats::Full).unwrap().unwrap()
}

fn value(traced: &PointTrace, name: &str) -> Vec3 {
    Vec3::from_slice(&traced.assignments().find(|it| it.name == name).unwrap().value)
}

#[test]
fn it_lists_the_assignments_that_ran_with_their_values() {
    let body = "vec3 n = normalize(normal);\nif (n.x > 0.0)\nn = -n;\ngl_FragColor.rgb = abs(n);";
    let stage = ball(body, &[]);
    let (traced, truth) = (traced(&stage), probe::at_pixel(&stage.left, &square(100), PIXEL).unwrap());
    let lines = Vec::from_iter(traced.assignments().map(|it| (it.stage, it.line, it.name)));
    let of_vertex = [(Vertex, 7, "p"), (Vertex, 8, "normal"), (Vertex, 9, "uv"), (Vertex, 10, "gl_Position")];
    assert_eq!(lines, [&of_vertex[..], &[(Fragment, 2, "n"), (Fragment, 5, "gl_FragColor.rgb")]].concat());
    assert!(value(&traced, "n").abs_diff_eq(truth.shaded.normal, 1e-4));
    assert!(value(&traced, "p").abs_diff_eq(truth.position, 1e-4));
    let corners = traced.assignments().next().unwrap().event;
    assert!((0..3).all(|corner| (Vec3::from_slice(&corners.value(corner)).length() - 0.8).abs() < 1e-5));
}

#[test]
fn its_colour_is_the_pictures_at_every_place_in_a_quad() {
    let stage =
        ball("gl_FragColor = vec4(fract(900.0 * fwidth(p * p)) * fract(gl_FragCoord.y / 7.0), 1.0);", &[]);
    for lens in [square(40), square(41)] {
        let picture = cpu(&stage, &lens);
        for (x, y) in [(16, 14), (17, 14), (16, 15), (17, 15)] {
            let pixel = Vec2::new(x as f32, y as f32) + 0.5;
            let traced = trace(&stage.left, &lens, pixel, Floats::Full).unwrap().unwrap();
            assert_eq!(to_bytes(traced.shown_color()), picture.get_pixel(x, y).0);
        }
    }
}

#[test]
fn a_spot_stays_on_the_surface_when_the_camera_moves() {
    let body = "gl_FragColor = vec4(p, 1.0);";
    let before = traced(&ball(body, &[]));
    let again =
        |settings| trace_spot(&ball(body, settings).left, &square(100), before.spot, Floats::Full).unwrap();
    let after = again(&["camera.position=[-2,1,2]"]).unwrap();
    assert!(after.color.abs_diff_eq(before.color, 1e-4) && after.pixel.distance(PIXEL) > 3.0);
    assert!(again(&["object.shape=cube", "object.segments=4"]).is_none());
}

#[test]
fn it_looks_through_what_is_discarded() {
    let behind = traced(&ball("if (p.z > 0.0) discard; gl_FragColor = vec4(1.0);", &[]));
    assert!(!behind.is_discarded && value(&behind, "p").z < -0.5);
    let nothing = traced(&ball("gl_FragColor = vec4(1.0); discard;", &[]));
    assert!(nothing.is_discarded && value(&nothing, "p").z > 0.5);
}

#[test]
fn it_finds_a_varying_that_the_vertex_stage_never_sets() {
    let pair =
        [VERTEX.replace("normal = aNormal;", ""), fragment("gl_FragColor = vec4(normalize(normal), 1.0);")];
    let traced = traced(&Stage::of(&with_shader(scene("combined", &[]), [&pair[0], &pair[1]])).unwrap());
    let found = Vec::from_iter(traced.undefined.iter().map(|(it, shows)| (it.cause, it.stage, *shows)));
    assert_eq!(found, [(Cause::NeverSet, Fragment, true)]);
}

#[test]
fn an_endless_loop_is_refused_with_its_line() {
    let looping = |condition: &str| {
        ball(&format!("float x = 0.0;\nwhile ({condition}) x += 0.01;\ngl_FragColor = vec4(x);"), &[])
    };
    assert_eq!(trial(&looping("x < 30.0 + p.x").left), Ok(()));
    let in_vertex = VERTEX.replace("uv = aTexCoor;", "for (uv = aTexCoor; uv.x >= 0.0;) uv.y++;");
    let in_vertex = with_shader(scene("combined", &[]), [&in_vertex, &fragment("gl_FragColor = uv.xyxy;")]);
    for (stage, line) in
        [(looping("p.y > 0.3"), "fragment shader:3:"), (Stage::of(&in_vertex).unwrap(), "vertex shader:9:")]
    {
        for error in
            [trial(&stage.left).unwrap_err(), reference::picture(&stage, &square(16), 1).unwrap_err()]
        {
            assert!(error.to_string().contains(line) && error.to_string().contains("4096"), "{error}");
        }
    }
}
