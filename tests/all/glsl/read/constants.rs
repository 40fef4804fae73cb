//! Constant expressions and macros, against values worked out by hand or by Rust.

use super::*;
use crate::random::{seeds, Dice};

fn value(prelude: &str, ty: &str, expression: &str) -> Vec<f64> {
    let shader = fragment(&format!("{prelude}\nconst {ty} result = {expression}; void main() {{}}"));
    variable(&shader, "result").value.clone().unwrap()
}

#[test]
fn constants_have_the_values_that_the_specification_gives() {
    let prelude = "struct S { float a; vec2 b[2]; }; const S s = S(1.0, vec2[](vec2(2, 3), vec2(4, 5)));";
    let cases: &[(&str, &str, &[f64])] = &[
        ("int", "7 / 2 + 010 + 0x10 + 7 % 4", &[30.0]),
        ("float", "7 / 2 + 1.5f + 1e1 + .5", &[15.0]),
        ("ivec2", "ivec2(vec3(2.9, -2.9, 7.0))", &[2.0, -2.0]),
        ("bool", "1 < 2 == true ^^ vec2(1) != vec2(1.0)", &[1.0]),
        ("vec2", "mat2(1, 2, 3, 4) * vec2(1, 10)", &[31.0, 42.0]),
        ("vec2", "vec2(1, 10) * mat2(1, 2, 3, 4)", &[21.0, 43.0]),
        ("mat2", "mat2(1, 2, 3, 4) * mat2(0, 1, 1, 0)", &[3.0, 4.0, 1.0, 2.0]),
        ("mat3", "mat3(mat2(2))", &[2.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 1.0]),
        ("mat2", "inverse(mat2(1, 2, 3, 4))", &[-2.0, 1.0, 1.5, -0.5]),
        ("mat2", "transpose(outerProduct(vec2(1, 2), vec2(1, 10)))", &[1.0, 10.0, 2.0, 20.0]),
        ("vec3", "cross(vec3(1, 0, 0), vec3(0, 1, 0)).zxy", &[1.0, 0.0, 0.0]),
        ("vec2", "reflect(vec2(1, -1), normalize(vec2(0, 4)))", &[1.0, 1.0]),
        ("vec3", "vec3(mod(-1.0, 3.0), step(2.0, 2.0), smoothstep(0.0, 2.0, 1.0))", &[2.0, 1.0, 0.5]),
        ("vec2", "mix(vec2(1), vec2(2), lessThan(vec2(0, 1), vec2(1)))", &[2.0, 1.0]),
        ("float", "s.b[1].x + s.b.length()", &[6.0]),
    ];
    for &(ty, expression, expected) in cases {
        assert_eq!(value(prelude, ty, expression), expected, "{expression}");
    }
}

#[test]
fn macros_expand_as_in_c() {
    let cases = [
        ("#define A 1 + 2", "A * 3", 7.0),
        ("#define F(x, y) x - y\n#define G F", "G(F(5, 1), (2))", 2.0),
        ("const int A = 4;\n#define A (A + 1)", "A", 5.0),
        ("const int F = 4;\n#define F(x) x", "F + F(1)", 5.0),
        ("#define P (3)\n#define NONE() 2", "P * NONE()", 6.0),
        (
            "#define JOIN(a, b) a ## b\n#define A 9\nconst int A1 = 3;",
            "JOIN(A, 1) + JOIN(1, 0) + JOIN(, 2)",
            15.0,
        ),
        ("#define LONG 1 + \\\n 2 // c", "LONG + __LINE__", 6.0),
        ("#define A 1\n#undef A\n#ifndef A\n#define A 2\n#endif", "A", 2.0),
        (
            "#if 0\n#if 1\n#error\n#endif\n#elif defined GL_ES\n#define A 1\n#else\n#define A 2\n#endif",
            "A",
            1.0,
        ),
        ("#version 330\n#if !defined(GL_ES) && UNKNOWN == 0\n#define A __VERSION__\n#endif", "A", 330.0),
    ];
    for (prelude, expression, expected) in cases {
        assert_eq!(value(prelude, "int", expression), [expected], "{prelude}");
    }
}

/// An expression with only the parentheses that C's precedence needs, its value, and how tightly it binds.
fn random_ints(dice: &Dice, depth: usize) -> (String, i32, u8) {
    if depth == 0 || dice.one_in(6) {
        let value = dice.below(19) as i32 - 9;
        return (value.to_string(), value, u8::MAX);
    }
    type Operator = (&'static str, u8, fn(i32, i32) -> i32);
    let operators: [Operator; 6] = [
        ("|", 1, |a, b| a | b),
        ("^", 2, |a, b| a ^ b),
        ("&", 3, |a, b| a & b),
        ("+", 4, |a, b| a + b),
        ("-", 4, |a, b| a - b),
        ("*", 5, |a, b| a * b),
    ];
    let (symbol, level, apply) = dice.pick(&operators);
    let [(left, a), (right, b)] = [level, level + 1].map(|needed| match random_ints(dice, depth - 1) {
        (text, value, own) if own < needed => (format!("({text})"), value),
        (text, value, _) => (text, value),
    });
    (format!("{left} {symbol} {right}"), apply(a, b), level)
}

#[test]
fn random_expressions_group_as_in_c_in_code_and_in_conditions() {
    for seed in seeds(200) {
        let (text, expected, _) = random_ints(&Dice::new(seed), 3);
        let prelude = format!("#if ({text}) != {expected}\n#error\n#endif");
        assert_eq!(value(&prelude, "int", &text), [f64::from(expected)], "{text}");
    }
}
