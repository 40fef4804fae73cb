//! Past a limit a text is refused by name, and just below it the stack holds.

use super::*;
use lightlab::glsl::{limits, FaultKind, Limit};

fn refusal(text: &str) -> Option<Limit> {
    let faults = faults_of(text, Stage::Fragment);
    match faults[..] {
        [] => None,
        [Fault { kind: FaultKind::Limit(limit), .. }] => Some(limit),
        _ => panic!("{:?}", &faults[0]),
    }
}

fn in_main(code: &str) -> String {
    format!("#define F(a) a\nuniform int a[2];\nvoid main() {{ float x = 1.0; {code} }}")
}

/// Each way to nest, to this depth.
fn nestings(depth: usize) -> Vec<String> {
    let nest = |open: &str, core: &str, close: &str| open.repeat(depth) + core + &close.repeat(depth);
    let calls = (0..depth / 2).map(|n| format!("void f{}() {{ f{n}(); }}\n", n + 1));
    let mut all =
        vec![format!("void f0() {{}}\n{} void main() {{ f{}(); }}", String::from_iter(calls), depth / 2)];
    let expressions = [
        nest("(", "x", ")"),
        nest("sin(", "x", ")"),
        nest("float(", "x", ")"),
        nest("a[", "0", "]"),
        nest("- ", "x", ""),
        nest("x + ", "x", ""),
        nest("x = ", "x", ""),
        nest("x * (", "x", ")"),
        nest("true ? x : ", "x", ""),
        nest("", "vec2(x)", ".yx"),
        nest("F(", "x", ")"),
        format!("const float c = {}", nest("abs(", "1.0", ")")),
    ];
    all.extend(expressions.map(|expression| in_main(&format!("{expression};"))));
    let statements = [
        nest("{", "", "}"),
        nest("if (true) {", "", "}"),
        nest("if (true) x++; else ", ";", ""),
        nest("for (;;) ", "break;", ""),
        nest("do ", ";", " while (false);"),
        nest("switch (1) { default: ", ";", "}"),
    ];
    all.extend(statements.map(|statement| in_main(&statement)));
    all
}

#[test]
fn nesting_just_below_the_limit_reads_on_a_stack_of_one_megabyte() {
    let read_all =
        || nestings(limits::DEPTH - 6).iter().for_each(|text| assert_eq!(refusal(text), None, "{text}"));
    std::thread::Builder::new().stack_size(1 << 20).spawn(read_all).unwrap().join().unwrap();
}

#[test]
fn deeper_nesting_is_refused() {
    for text in nestings(limits::DEPTH + 2) {
        assert_eq!(refusal(&text), Some(Limit::Depth), "{text}");
    }
    for open in ["(", "x + ", "{", "struct S {", "float[", "float y[1] = {"] {
        let text = in_main(&open.repeat(2000).replace("{float y[1] = ", "{"));
        assert_eq!(
            faults_of(&text, Stage::Fragment).last().unwrap().kind,
            FaultKind::Limit(Limit::Depth),
            "{open}"
        );
    }
    let condition = format!("#if {}1\n#endif\nvoid main() {{}}", "(!".repeat(5000));
    assert_eq!(faults_of(&condition, Stage::Fragment)[0].kind, FaultKind::Preprocessor);
}

/// Forty steps, each of which uses the one before twice.
fn doubling(step: &str) -> String {
    (0..40).map(|n| step.replace("OLD", &format!("s{n}")).replace("NEW", &format!("s{}", n + 1))).collect()
}

#[test]
fn what_doubles_at_each_step_is_refused() {
    for first in [";", ""] {
        let macros = format!("#define s0 {first}\n{}s40 void main() {{}}", doubling("#define NEW OLD OLD\n"));
        assert_eq!(refusal(&macros), Some(Limit::Tokens));
    }
    let pasted =
        format!("#define J(a) a ## a\n#define s0(a) J(a)\n{}s40(x)", doubling("#define NEW(a) OLD(s0(a))\n"));
    assert_eq!(refusal(&pasted), Some(Limit::Tokens));
    let calls =
        format!("void s0() {{}}\n{}void main() {{ s40(); }}", doubling("void NEW() { OLD(); OLD(); }\n"));
    assert_eq!(refusal(&calls), Some(Limit::Nodes));
}

#[test]
fn large_variables_and_long_lists_are_refused() {
    assert_eq!(refusal(&in_main("mat4 m[2000000000];")), Some(Limit::Components));
    assert_eq!(refusal(&in_main("float b[40000], c[40000];")), Some(Limit::Components));
    assert_eq!(
        refusal(&in_main(&format!("float b[30000], c[30000]; {}", "b = c;".repeat(100)))),
        Some(Limit::Nodes)
    );
    let fields = String::from_iter((0..=limits::MEMBERS).map(|n| format!("float f{n};")));
    assert_eq!(refusal(&in_main(&format!("struct S {{ {fields} }};"))), Some(Limit::Members));
    assert_eq!(refusal(&in_main(&format!("float {};", "y".repeat(limits::NAME + 1)))), Some(Limit::Name));
}

#[test]
fn a_refusal_names_its_limit_and_faults_have_one_too() {
    let message = &faults_of(&in_main(&"x + ".repeat(600)), Stage::Fragment)[0].message;
    assert!(message.contains("limit of 500 levels"), "{message}");
    assert_eq!(faults_of(&in_main(&"x = true;\n".repeat(500)), Stage::Fragment).len(), limits::FAULTS);
}
