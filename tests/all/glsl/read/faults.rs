//! Each kind of fault, at its place, and nothing that only follows from it. `‸` marks where a fault starts.

use super::*;
use lightlab::glsl::FaultKind::{self, *};

fn check(stage: Stage, marked: &str, kind: FaultKind, words: &str) {
    let places = marked.lines().enumerate().flat_map(|(line, text)| {
        let marks = text.chars().enumerate().filter(|&(_, it)| it == '‸');
        marks.enumerate().map(move |(earlier, (column, _))| (line + 1, column - earlier + 1))
    });
    let faults = faults_of(&marked.replace('‸', ""), stage);
    let said = Vec::from_iter(faults.iter().map(Fault::to_string)).join("\n");
    assert_eq!(
        Vec::from_iter(faults.iter().map(|it| (it.line, it.column))),
        Vec::from_iter(places),
        "{marked}\n{said}"
    );
    assert_eq!(faults[0].kind, kind, "{marked}\n{said}");
    assert!(said.contains(words), "{marked}\n{said}");
}

fn in_main(cases: &[(&str, FaultKind, &str)]) {
    let head = "uniform vec3 N, L; uniform mat4 m; uniform sampler2D map; varying vec2 at; struct S { float gloss; };";
    for &(code, kind, words) in cases {
        check(Stage::Fragment, &format!("{head}\nvoid main() {{\n{code}\n}}"), kind, words);
    }
}

fn in_whole(cases: &[(&str, FaultKind, &str)]) {
    for &(code, kind, words) in cases {
        check(Stage::Fragment, &code.replace("MAIN", "void main() {}"), kind, words);
    }
}

#[test]
fn characters() {
    in_main(&[
        ("/* é */ float d = N‸·L;\ngl_FragColor = vec4(d);", Character, "`dot(N, L)`"),
        ("vec3 v = N ‸− L − N;", Character, "Write `-`"),
        ("float ‸θ = 1.0;\nθ += θ;", Character, "Names use"),
        ("float x = ‸1.0.0;", Character, "not a number"),
        ("float x = ‸2x;", Character, "needs its `*`"),
        ("‸/* open", Character, "never ends"),
    ]);
}

#[test]
fn directives() {
    in_whole(&[
        ("‸#version 333\nMAIN", Preprocessor, "no such version"),
        ("float x;\n‸#version 100\nMAIN", Preprocessor, "before any code"),
        ("‸#ifdef A\nMAIN", Preprocessor, "`#endif`"),
        ("‸#endif\nMAIN", Preprocessor, "no `#if`"),
        ("‸#if 1 +\n#endif\nMAIN", Preprocessor, "whole numbers"),
        ("‸#error not yet\nMAIN", Preprocessor, "not yet"),
        ("‸#defin A\nMAIN", Preprocessor, "not a directive"),
        ("#define F(a, b) a\nfloat x = ‸F(1.0);\nMAIN", Preprocessor, "takes 2"),
        ("#define BAD missing\nfloat x = ‸BAD;\nMAIN", Undeclared, "`missing`"),
    ]);
}

#[test]
fn syntax() {
    in_main(&[
        ("float a = 1.0‸\nfloat b = a‸\ngl_FragColor = vec4(b);", Syntax, "`;` is missing after `1.0`"),
        ("float a = max(1.0, 2.0‸;\ngl_FragColor = vec4(a);", Syntax, "`,` or `)`"),
        ("float a = 1.0 +\n‸float b = a;\nb = a;", Syntax, "is a type"),
        ("if (at.x > ‸) { ‸nothing = 1.0; } else { discard; }", Syntax, "a value"),
        ("for (int i = 0; i < 2, i++‸) { continue; }", Syntax, "`;`"),
        ("if (true); discard; ‸else discard;", Syntax, "no `if`"),
        ("vec3 ‸half = N + L;\nhalf *= 0.5;", Syntax, "keeps the name"),
        ("vec3 ‸v(1.0, 0.0, 0.0);\nv.x = 1.0;", Syntax, "with `=`"),
        ("vec3 v = N.‸normalize();", Syntax, "no methods"),
    ]);
    in_whole(&[
        ("uniform vec3 a‸\nuniform vec3 b;\nvoid main() { a + b; }", Syntax, "`;` is missing"),
        ("struct S { float a; }‸\nuniform S s;\nvoid main() { s.a; }", Syntax, "`;` is missing"),
        ("float f() { if (true) { return 1.0; }\n‸void main() { f(); }", Syntax, "`}` is missing before"),
        ("void main() {\nif (true) {\ndiscard;\n‸}", Syntax, "on line 1"),
        (
            "void main() { float a; }\n‸a = 1.0;\nfloat b = a;\ngl_FragColor = vec4(b);\n}",
            Syntax,
            "inside a function",
        ),
        ("float f(‸x) { return x; }\nvoid main() { f(1.0); }", Syntax, "needs a type"),
        ("float f(float a ‸float b) { return a + b; }\nvoid main() { f(1.0, 2.0); }", Syntax, "`)`"),
    ]);
}

#[test]
fn names() {
    in_main(&[
        (
            "vec3 normal = N;\nvec3 a = ‸nromal + nromal;\nfloat b = a.x;",
            Undeclared,
            "Did you mean `normal`?",
        ),
        ("vec3 n = ‸normalise(N);", Undeclared, "`normalize`"),
        ("‸float3 a = N;\na.x = ‸saturate(1.0);", Undeclared, "write `vec3`"),
        ("‸Vec3 a = Vec3(1.0);\na.x = 1.0;", Undeclared, "`vec3`"),
        ("{ float a; }\n‸a = 1.0;", Undeclared, "`a` is not declared."),
        ("float a;\nfloat ‸a;", Redeclared, "on line 3"),
        ("switch (1) { case 1: ‸case 1: break; }", Redeclared, "already"),
    ]);
    in_whole(&[
        ("‸unifrom vec3 a;\nvoid main() { a.x; }", Undeclared, "`uniform`"),
        ("void f();\nvoid main() { ‸f(); }", Undeclared, "no body"),
        ("void f() {}\nvoid ‸f() {}\nMAIN", Redeclared, "already defined"),
        ("‸float x;", NoMain, "no `void main()`"),
        ("‸int main() { return 0; }", NoMain, "`void main()`"),
        ("void g();\nvoid f() { ‸g(); }\nvoid g() { f(); }\nMAIN", Recursion, "itself"),
    ]);
}

#[test]
fn a_name_that_is_no_slip_gets_no_suggestion() {
    let faults = faults_of("uniform vec3 uCamera, a; void main() { lightColor; b; }", Stage::Fragment);
    assert_eq!(Vec::from_iter(faults.iter().map(|it| it.hint.is_none())), [true, true]);
}

#[test]
fn types() {
    in_main(&[
        ("vec3 v = ‸m * vec4(N, 1.0);\nv.x = 1.0;", Type, "`.xyz`"),
        ("gl_FragColor = ‸N;", Type, "`gl_FragColor` is a `vec4`, but this is a `vec3`."),
        ("vec4 v = m ‸* N + 1.0;", Type, "`vec4(v, 1.0)` for a point"),
        ("float x = at.x ‸^ 2.0;", Type, "`pow(x, y)`"),
        ("float x = at.x ‸% 2.0;", Type, "`mod(x, y)`"),
        ("int i = ‸1.5;", Type, "`int(…)`"),
        ("float x = 1.0; x ‸*= N;", Type, "`*=`"),
        ("‸vec4(N); ‸vec2(1.0, 2.0, 3.0);", Type, "needs 4 numbers, but has 3"),
        ("‸dot(N, at);", Type, "It takes `(vec3, vec3)`"),
        ("‸pow(N, 2.0);", Type, "It takes `(vec3, vec3)`"),
        ("at.‸z; N.‸xg; S(1.0).‸glos;", Type, "`gloss`"),
        ("N[‸3]; N[‸1.0];", Type, "outside 0 to 2"),
        ("float x; if (‸x = 1.0) discard;", Type, "`==` compares"),
        ("‸true ? N : at;", Type, "cannot choose"),
        ("‸return 1.0;", Type, "no value"),
        ("float dot; ‸dot(N, L);", Type, "Rename"),
        ("sampler2D ‸own;", Type, "must be a uniform"),
        ("‸N = L; ‸at.x++; ‸gl_FragCoord.x = 0.0; ‸-N = L;", ReadOnly, "`N` is a uniform"),
        ("vec2 v; ‸v.xx = at; const float c = at.x; ‸c = 1.0;", ReadOnly, "twice"),
        ("int n = 2; float a[‸n]; a[0] = 1.0;", NotConstant, "`const int`"),
    ]);
    in_whole(&[
        ("#version 100\nvoid main() { float x = ‸1; pow(x, ‸32); }", Type, "Write `32.0`."),
        ("float ‸f() {}\nMAIN", Type, "must return a `float`"),
        ("void f(out float x) {}\nvoid main() { f(‸1.0); }", ReadOnly, "Only a variable"),
    ]);
}

#[test]
fn places() {
    in_main(&[
        ("‸break; ‸continue;", Misplaced, "a loop"),
        ("‸gl_Position = vec4(1.0);", Misplaced, "the vertex shader"),
        ("‸uniform float x;", Misplaced, "outside functions"),
    ]);
    in_whole(&[("‸attribute vec3 a;\nvoid main() { a; }", Misplaced, "the vertex shader")]);
    check(
        Stage::Vertex,
        "void main() { ‸discard; ‸dFdx(1.0); ‸gl_FragColor; }",
        Misplaced,
        "the fragment shader",
    );
}

#[test]
fn what_es_2_cannot_do_is_named_as_that() {
    in_whole(&[
        ("‸#include \"lights.glsl\"\nvoid main() { shade(); }", Unsupported, "`#include`"),
        ("layout(triangles) in;\nvoid main() { gl_in[0]; ‸EmitVertex(); }", Unsupported, "geometry"),
        ("layout(‸local_size_x = 8) in;\nMAIN", Unsupported, "compute"),
        (
            "uniform ‸image2D i;\nvoid main() { ‸imageStore(i, ivec2(0), vec4(0)); }",
            Unsupported,
            "image loads and stores",
        ),
        ("uniform ‸sampler3D s;\nvoid main() { texture(s, vec3(0)); }", Unsupported, "sampler3D"),
        ("uniform ‸mat4x3 m;\nMAIN", Unsupported, "not square"),
        ("uniform int i;\nvoid main() { i ‸& 5; }", Unsupported, "bitwise"),
        ("layout(std430) ‸buffer B { float x[]; };\nMAIN", Unsupported, "storage buffers"),
    ]);
}
