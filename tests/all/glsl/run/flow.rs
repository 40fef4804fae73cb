//! Branches, loops, calls and aggregates, with lanes that go different ways.

use super::{results, Case};
use lightlab::glsl::run::{Machine, NoMaps, Options, Program};
use lightlab::glsl::{self, FaultKind, Limit, Stage, Storage};

const XS: [f32; 5] = [0.0, 1.0, 2.0, 3.0, 12.0];

#[track_caller]
fn gives(code: &str, expected: [i32; 5]) {
    assert_eq!(results(code, &XS), expected.map(|number| number as f32), "{code}");
}

#[test]
fn each_lane_takes_its_own_branch() {
    gives(
        "if (x < 1.0) o.x = 7.0; else if (x < 3.0) { o.x = x; if (x > 1.0) o.x *= 5.0; }",
        [7, 1, 10, 0, 0],
    );
    gives("float a = x, b = a; if (x > 1.0) a = 9.0; o.x = a - b;", [0, 0, 7, 6, -3]);
    gives("o.x = 1.0; if (x > 1.0) { if (x > 2.0) return; o.x = 2.0; } o.x += 10.0;", [11, 11, 12, 1, 1]);
}

#[test]
fn an_operand_that_is_not_needed_has_no_effect() {
    gives("bool b = x > 1.0 && (o.x += 5.0) > 0.0; o.x += float(b);", [0, 0, 6, 6, 6]);
    gives("bool b = x > 1.0 || (o.x += 5.0) < 0.0; o.x += float(b);", [5, 5, 1, 1, 1]);
    gives("float a = 0.0; float b = x > 1.0 ? a++ : --a; o.x = 10.0 * a + b;", [-11, -11, 10, 10, 10]);
    gives("o.x = float(x > 0.0 ^^ x > 2.0);", [0, 1, 1, 0, 0]);
}

#[test]
fn loops_end_lane_by_lane() {
    gives("for (int i = 0; i < int(x); i++) o.x += float(i);", [0, 0, 1, 3, 66]);
    gives("for (int i = 0; i < 20; i++) { if (float(i) >= x) break; o.x += float(i); }", [0, 0, 1, 3, 66]);
    gives("for (int i = 0; i < 20; i++) { if (float(i) >= x) continue; o.x += 1.0; }", [0, 1, 2, 3, 12]);
    gives("int i; for (i = 0; i < 20; i++) if (float(i) == x) break; o.x = float(i);", [0, 1, 2, 3, 12]);
    gives("do { o.x += 1.0; if (x == 2.0) continue; o.x += 1.0; } while (o.x < x);", [2, 2, 2, 4, 12]);
    gives("float n = x; while (n-- > 0.0) o.x += 2.0; o.x += n;", [-1, 1, 3, 5, 23]);
    gives(
        "for (int i = 0; i < int(x); i++) for (int j = 0; j < 99; j++) { if (j > i) break; o.x++; }",
        [0, 1, 3, 6, 78],
    );
}

#[test]
fn variables_may_trade_values_in_a_loop() {
    let fibonacci = "float a = 0.0, b = 1.0; for (float i = 0.0; i < x; i++) { float c = a; a = b; b += c; }";
    gives(&format!("{fibonacci} o.x = a;"), [0, 1, 1, 2, 144]);
    gives("vec2 v = vec2(1, 2); for (float i = 0.0; i < x; i++) v = v.yx; o.x = v.x;", [1, 2, 1, 2, 1]);
}

#[test]
fn a_function_returns_from_inside_loops() {
    let root = "float root(float a) { for (int i = 0; i < 2; i++) for (float r = 0.0; ; r++) \
        if (r * r >= a) return r; return -1.0; }";
    gives(&format!("{root} @ o.x = root(x) + 10.0 * root(root(100.0 * x));"), [0, 41, 42, 52, 64]);
    let count = "float calls = 0.0; void f() { if (x > 1.0) return; calls++; }";
    gives(&format!("{count} @ for (int i = 0; i < 30; i++) f(); o.x = calls;"), [30, 30, 0, 0, 0]);
}

#[test]
fn parameters_are_copied_in_and_out() {
    let f = "void f(float a, inout float b, out float c) { a += 1.0; b += a; c = 7.0; if (a > 2.0) return; c = b; }";
    gives(
        &format!("{f} @ vec3 v = vec3(x, 1, 0); f(v.x, v.y, v.z); o.x = dot(v, vec3(100, 10, 1));"),
        [22, 133, 247, 357, 1347],
    );
    gives("float f(float a, float b) { return a - b; } @ o.x = f(x, f(1.0, x));", [-1, 1, 3, 5, 23]);
}

#[test]
fn a_switch_falls_through_and_breaks() {
    let cases =
        "case 1: o.x += 1.0; case 2: o.x += 10.0; break; default: o.x += 100.0; case 3: o.x += 1000.0;";
    gives(&format!("switch (int(x)) {{ {cases} }}"), [1100, 11, 10, 1000, 1100]);
    let body = "switch (i % 3) { case 0: continue; case 1: if (i > 5) break; o.x += 10.0; } o.x++;";
    gives(&format!("for (int i = 0; i < int(x); i++) {{ {body} }}"), [0, 0, 11, 12, 28]);
}

#[test]
fn indices_may_differ_by_lane() {
    gives(
        "float a[4] = float[](5.0, 6.0, 7.0, 8.0); a[int(x) % 4] = 0.0; o.x = a[(int(x) + 1) % 4] + a[1];",
        [12, 7, 14, 11, 12],
    );
    let lamps = "struct Lamp { float a; vec3 b[2]; }; @ Lamp l[2]; \
        l[0] = Lamp(1.0, vec3[](vec3(2, 3, 4), vec3(5, 6, 7))); l[1] = l[0]; l[1].b[1].zx = vec2(8, 9);";
    gives(&format!("{lamps} int i = int(x); o.x = l[i % 2].b[i / 2 % 2].zyx[i % 3];"), [4, 3, 5, 8, 4]);
    gives(&format!("{lamps} o.x = float(l[int(x) % 2] == l[0]);"), [1, 0, 1, 0, 1]);
    gives(
        "mat2 m = mat2(1, 2, 3, 4); m[int(x) % 2].y = x; o.x = m[0][1] + 10.0 * m[1][1];",
        [40, 12, 42, 32, 52],
    );
}

#[test]
fn constructors_convert_and_fill() {
    gives("o.x = float(int(-0.7 * x)) + float(bool(x));", [0, 1, 0, -1, -7]);
    gives("o.x = float(-int(x) / 2);", [0, 0, -1, -1, -6]);
    gives("mat3 m = mat3(mat2(x)); o.x = dot(m * vec3(1, 10, 100), vec3(1));", [100, 111, 122, 133, 232]);
    gives(
        "o.x = mat2(mat3(1, 2, 3, 4, x, 6, 7, 8, 9))[1][1] + vec3(vec2(1), vec2(x, 5)).z;",
        [0, 2, 4, 6, 24],
    );
}

#[test]
fn discard_marks_its_lanes_and_ends_their_loops() {
    let case =
        Case::new("if (x < 1.0) discard; while (x > 2.0) { if (++o.x > x) discard; }", Options::default());
    let machine = case.run(&XS);
    assert_eq!([0, 1, 2, 3, 4].map(|lane| machine.is_discarded(lane)), [true, false, false, true, true]);
    assert!((0..5).all(|lane| machine.endless_loop(lane).is_none()));
}

/// The line of the loop that is blamed, and `o.x`.
fn stop(code: &str, x: f32) -> (Option<usize>, f32) {
    let case = Case::new(code, Options::default());
    let machine = case.run(&[x, 0.0]);
    let line = machine.endless_loop(0).map(|it| case.shader.source.line(case.shader[it].span));
    (line, machine.color(0).x)
}

#[test]
fn all_loops_together_stop_at_4096_passes() {
    let counted = "while (o.x < x) o.x++;";
    assert_eq!(stop(counted, 4096.0), (None, 4096.0));
    assert_eq!(stop(counted, 4097.0), (Some(1), 4096.0));
    assert_eq!(stop("for (;;) o.x++;", 0.0), (Some(1), 4096.0));
    assert_eq!(stop(&format!("{counted}\nfor (int i = 0; i < 3; i++) o.x++;"), 4094.0), (Some(2), 4096.0));
}

#[test]
fn the_loop_that_never_ends_is_the_one_blamed() {
    assert_eq!(stop("while (x > 0.0)\nfor (int i = 0; i < 100; i++) o.x++;", 1.0).0, Some(1));
    assert_eq!(stop("for (int i = 0; i < 100; i++)\nwhile (x > 0.0) o.x++;", 1.0).0, Some(2));
    assert_eq!(stop("while (x > 0.0) o.x++;\nwhile (o.y < x) o.y++;", 1.0).0, Some(1));
}

#[test]
fn work_on_uniforms_is_not_done_for_each_pixel() {
    let code = "uniform mat4 m[3]; @ mat4 all = mat4(u); for (int i = 0; i < 3; i++) all *= inverse(m[i]); \
        o.x = x * sin(determinant(all));";
    assert_eq!(Case::new(code, Options::default()).program.operations(), 1);
}

#[test]
fn a_uniform_starts_at_its_default_and_may_change_between_runs() {
    let case = Case::new("o.x = x + u * u;", Options::default());
    let mut machine: Machine = case.run(&[1.0]);
    assert_eq!(machine.color(0).x, 5.0);
    machine.set_uniform(case.shader.find(Storage::Uniform, "u").unwrap(), 0, &[3.0]);
    machine.run(1, &NoMaps);
    assert_eq!(machine.color(0).x, 10.0);
}

#[test]
fn too_many_operations_are_refused() {
    let writes = "a[int(x)] = x;".repeat(200);
    let text = format!("in float x; out vec4 o; void main() {{ float a[9000]; {writes} o = vec4(a[1]); }}");
    let fault = Program::new(&glsl::read(&text, Stage::Fragment).unwrap(), Options::default()).unwrap_err();
    assert_eq!(fault.kind, FaultKind::Limit(Limit::Nodes));
}

#[test]
fn the_deepest_shaders_fit_a_browsers_stack() {
    let calls =
        String::from_iter((1..150).map(|i| format!("float f{i}(float a) {{ return f{}(a); }}", i - 1)));
    let deep = [
        (format!("o.x = x{};", " + x".repeat(479)), 480.0),
        (format!("{} o.x = x;", "if (x > 0.0) ".repeat(240)), 1.0),
        (format!("{} o.x++;", "while (o.x < x) ".repeat(240)), 1.0),
        (format!("float f0(float a) {{ return a; }} {calls} @ o.x = f149(x);"), 1.0),
    ];
    for (code, expected) in deep {
        let case = Case::new(&code, Options::default());
        assert_eq!(case.run(&[1.0]).color(0).x, expected);
        let lower = move || Program::new(&case.shader, Options::default()).is_ok();
        assert!(std::thread::Builder::new().stack_size(1 << 20).spawn(lower).unwrap().join().unwrap());
    }
}
