//! Runs over the whole picture: painting a value, undefined pixels, half floats, and the device check.

use super::ball;
use crate::support::{cpu, gl, pixels_off, square};
use glam::Vec2;
use lightlab::glsl::run::Cause;
use lightlab::judge::check::{Case, Check};
use lightlab::reference::custom::{parting, trace, Floats, Paint, Scale, Survey, UNDEFINED_COLORS};
use lightlab::render::Renderer;
use lightlab::stage::Stage;

const SIDE: u32 = 80;

#[test]
fn a_survey_goes_in_steps_and_ends_with_the_same_picture() {
    let stage =
        ball("vec3 c = p; for (int i = 0; i < 40; i++) c = sin(c + p.yzx); gl_FragColor = c.xyzz;", &[]);
    let mut survey = Survey::colors(&stage.left, &square(SIDE), Floats::Full).unwrap();
    assert!(survey.step().unwrap() && survey.rows() < SIDE);
    assert!(*survey.finish().unwrap().picture() == cpu(&stage, &square(SIDE)));
}

#[test]
fn a_long_loop_makes_the_steps_smaller_and_not_longer() {
    let body = "float c = p.x; for (int i = 0; i < 4000; i++) c = 1.0 - c * c; gl_FragColor = vec4(c);";
    let side = ball(body, &["camera.fov=5", "object.segments=8"]).left;
    let mut survey = Survey::colors(&side, &square(SIDE), Floats::Full).unwrap();
    for steps in 1..=3 {
        assert!(survey.step().unwrap() && survey.steps_on_pixels() < 2.0 * steps as f32);
    }
}

/// With the `nth` assignment to `name` at the middle of the picture.
fn painted(body: &str, name: &str, nth: usize) -> Survey {
    let (side, lens) = (ball(body, &[]).left, square(SIDE));
    let traced = trace(&side, &lens, Vec2::splat(42.5), Floats::Full).unwrap().unwrap();
    let it = traced.assignments().filter(|it| it.name == name).nth(nth).unwrap();
    let paint = Paint { stage: it.stage, subject: it.event.subject, passes: Some(it.event.passes()) };
    Survey::paint(&side, &lens, Floats::Full, paint).unwrap().finish().unwrap()
}

#[test]
fn a_painted_value_looks_as_if_the_shader_had_scaled_it_into_the_colour() {
    let body = "float far = 50.0 * p.z, sum = 0.0; for (int i = 0; i < 20; i++) sum += uv.x / 20.0; \
        gl_FragColor = vec4(0.0);";
    for (name, nth, (low, high), color) in [
        ("normal", 0, (-1.0, 1.0), "0.5 + 0.5 * normal"),
        ("uv", 0, (0.0, 1.0), "vec3(uv, 0.0)"),
        ("far", 0, (0.0, 50.0), "p.zzz"),
        ("sum", 12, (0.0, 1.0), "0.6 * uv.xxx"),
    ] {
        let survey = painted(body, name, nth);
        let expected = cpu(&ball(&format!("gl_FragColor = vec4({color}, 1.0);"), &[]), &square(SIDE));
        assert_eq!(survey.scale(), Some(Scale { low, high }), "{name}");
        assert_eq!(pixels_off(survey.picture(), &expected, 1), 0, "{name}");
    }
}

#[test]
fn values_that_lie_close_together_are_spread_out() {
    assert_eq!(Scale::fitting(vec![101.0, 109.5, f32::NAN]), Scale { low: 101.0, high: 110.0 });
    assert_eq!(Scale::fitting(vec![0.0, 0.003]).high, 0.005);
    assert_eq!(Scale::fitting(Vec::new()), Scale { low: 0.0, high: 1.0 });
}

#[test]
fn undefined_pixels_are_marked_and_their_line_is_named() {
    let stage = ball("float unused = sqrt(p.y);\ngl_FragColor = vec4(pow(p.x, 1.5));", &[]);
    let survey = Survey::undefined(&stage.left, &square(SIDE), Floats::Full).unwrap().finish().unwrap();
    let mut found = Vec::from_iter(survey.findings().iter().map(|it| (it.line, it.cause, it.shows)));
    found.sort_by_key(|it| it.0);
    assert_eq!(found, [(2, Cause::RootOfNegative, false), (3, Cause::PowOfNegative, true)]);
    let marked = |x, y| UNDEFINED_COLORS.contains(&survey.picture().get_pixel(x, y).0);
    assert_eq!([marked(39, 30), marked(39, 50), marked(40, 50), marked(0, 0)], [true, true, false, false]);
}

const TIGHT: &str = "vec3 n = normalize(normal);\nfloat cosine = max(n.z, 0.0);\n\
    float gloss = pow(cosine, 400.0);\ngl_FragColor = vec4(gloss);";

#[test]
fn the_line_is_named_at_which_half_floats_part() {
    let line = |body| {
        let (side, lens) = (ball(body, &["camera.fov=8"]).left, square(SIDE));
        let [full, half] = [Floats::Full, Floats::NoHighp]
            .map(|it| Survey::colors(&side, &lens, it).unwrap().finish().unwrap());
        parting(&side, &lens, Floats::NoHighp, [full.picture(), half.picture()]).unwrap().map(|it| it.line)
    };
    assert_eq!(line(TIGHT), Some(4));
    assert_eq!(line("vec3 ray = vec3(400.0) - p;\nray = normalize(ray);\ngl_FragColor = ray.xyzz;"), Some(3));
    assert_eq!(line("gl_FragColor = vec4(normalize(normal), 1.0);"), None);
}

fn checked(stage: &Stage) -> Case {
    let (mut check, mut renderer) = (Check::including(stage), Renderer::new(gl()));
    while check.cases().is_empty() {
        assert!(check.step(&mut renderer));
    }
    check.cases()[0].clone()
}

#[test]
fn the_device_check_runs_the_users_shader_and_explains_a_difference() {
    let red = |case: &Case| case.difference.pixels().filter(|pixel| pixel.0 == [255, 60, 40, 255]).count();
    let right = checked(&ball(TIGHT, &["camera.fov=8"]));
    assert!(right.name == "your-shader" && right.ok && red(&right) == 0, "{}", right.detail);
    let halved = checked(&ball(TIGHT, &["camera.fov=8", "precision=mediump"]));
    assert!(
        halved.ok && halved.meaning.contains("fragment line 4") && red(&halved) > 100,
        "{}",
        halved.detail
    );
}
