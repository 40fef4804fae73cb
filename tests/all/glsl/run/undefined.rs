//! Undefined results: where they arise, and whether they reach the colour.

use super::Case;
use glam::Vec3;
use lightlab::glsl::run::{Cause, Corner, Half, Machine, NoMaps, Options, Program, Record, Varyings};
use lightlab::glsl::{self, Stage};

const CHECK: Options = Options { check: true, record: Record::Nothing, half: Half::Never, scattered: false };

/// Each place, with a character for `x` = -2, 0 and 1: `.` if all is well, `!` if it reaches the colour, or `-`.
fn found(code: &str) -> Vec<(Cause, String, String)> {
    let case = Case::new(code, CHECK);
    let machine = case.run(&[-2.0, 0.0, 1.0]);
    let each = machine.undefined().iter().map(|it| {
        let sign = |lane: usize| match (it.lanes[lane], machine.color_doubts(lane).includes(it.mark)) {
            (_, true) => '!',
            (true, false) => '-',
            (false, false) => '.',
        };
        (it.cause, case.shader.source.slice(it.span).into(), (0..3).map(sign).collect())
    });
    each.collect()
}

#[track_caller]
fn finds(code: &str, cause: Cause, place: &str, lanes: &str) {
    assert_eq!(found(code), [(cause, place.into(), lanes.into())], "{code}");
}

#[test]
fn each_cause_is_found_once_at_its_source() {
    for (place, cause, lanes) in [
        ("pow(x, 2.0)", Cause::PowOfNegative, "!.."),
        ("pow(x * x, x)", Cause::PowOfZero, ".!."),
        ("normalize(vec3(x))", Cause::NormalizeZero, ".!."),
        ("u / x", Cause::DivisionByZero, ".!."),
        ("7 % int(x)", Cause::DivisionByZero, ".!."),
        ("mod(u, x)", Cause::DivisionByZero, ".!."),
        ("sqrt(x)", Cause::RootOfNegative, "!.."),
        ("log(x)", Cause::LogOfNonPositive, "!!."),
        ("asin(x)", Cause::OutOfDomain, "!.."),
        ("atan(x, x)", Cause::OutOfDomain, ".!."),
        ("exp(100.0 * x)", Cause::Overflow, "..!"),
        ("vec2(1, 2)[int(x) + 1]", Cause::IndexOutOfRange, "!.!"),
    ] {
        finds(&format!("vec3 c = vec3({place}); o.xyz = sqrt(abs(c)) * 0.5;"), cause, place, lanes);
    }
}

#[test]
fn a_guarded_operation_is_not_accused() {
    for code in [
        "o.x = x > 0.0 ? pow(x, 2.5) : 0.0;",
        "if (x != 0.0 && u / x > 1.0) o.x = 1.0;",
        "if (x <= 0.0) return; o.x = log(x);",
        "if (x <= 0.0) discard; o.x = log(x);",
        "o.xyz = refract(vec3(1, 0, 0), vec3(0, 1, 0), 3.0 + x);",
        "float a; if (x > 0.0) a = 1.0; else a = 2.0; o.x = a;",
        "vec4 a; a.xy = vec2(x); o.x = a.y;",
        "struct S { float a, b; }; @ S s; s.a = x; S t = s; o.x = t.a;",
        "void f(out float a) { a = x; } @ float a; f(a); o.x = a;",
    ] {
        assert_eq!(found(code), [], "{code}");
    }
}

#[test]
fn it_reaches_the_colour_only_if_the_colour_depends_on_it() {
    let root = |code: &str, lanes| {
        finds(&format!("float r = sqrt(x); {code}"), Cause::RootOfNegative, "sqrt(x)", lanes)
    };
    root("o.w = r;", "-..");
    root("if (x >= 0.0) o.x = r;", "-..");
    root("if (x >= 0.0 && r > 0.5) o.x = 1.0;", "-..");
    root("o.x = max(r, 0.0);", "!..");
    root("if (r > 0.5) o.x = 1.0;", "!..");
    root("if (r > 0.5) discard;", "!..");
    root("for (float i = 0.0; i < 20.0; i++) o = vec4(o.yzw, r);", "!..");
}

#[test]
fn what_was_never_set_is_found_where_it_is_read() {
    finds("float a; if (x > 0.0) a = 1.0; o.x = a;", Cause::NeverSet, "a", "!!.");
    finds("vec3 sum; for (int i = 0; i < 20; i++) sum += x; o.xyz = sum;", Cause::NeverSet, "sum", "!!!");
    finds("float f() { if (x > 0.0) return 1.0; } @ o.x = f();", Cause::NeverSet, "f()", "!!.");
    let case = Case::whole("in float x; out vec4 o; void main() { if (x > 0.0) o = vec4(1); }", CHECK);
    let machine = case.run(&[0.0, 1.0]);
    assert_eq!(
        (machine.undefined()[0].cause, &machine.undefined()[0].lanes),
        (Cause::NeverSet, &vec![true, false])
    );
}

#[test]
fn doubts_pass_from_the_vertex_stage_to_the_colour() {
    let text =
        "uniform float u; out float x, y, z; void main() { x = 1.0 / u; z = 3.0; gl_Position = vec4(1); }";
    let vertex = glsl::read(text, Stage::Vertex).unwrap();
    let case = Case::whole("in float x, y, z; out vec4 o; void main() { o = vec4(x, y, z, 1); }", CHECK);
    let (program, varyings) = (Program::new(&vertex, CHECK).unwrap(), Varyings::new(&vertex, &case.shader));
    let (mut first, mut second) = (Machine::new(&program, 1), Machine::new(&case.program, 1));
    let mut corner = Corner::default();
    first.run(1, &NoMaps);
    varyings.take(&first, 0, &mut corner);
    varyings.blend([&corner; 3], &[Vec3::splat(1.0 / 3.0)], &mut second, 0);
    second.run(1, &NoMaps);

    let all = Vec::from_iter(first.undefined().iter().chain(second.undefined()));
    let causes = Vec::from_iter(all.iter().map(|it| (it.stage, it.cause)));
    assert_eq!(causes, [(Stage::Vertex, Cause::DivisionByZero), (Stage::Fragment, Cause::NeverSet)]);
    assert!(all.iter().all(|it| second.color_doubts(0).includes(it.mark)));
    assert_eq!(second.color(0).z, 3.0);
}
