//! 16-bit floats.

use super::Case;
use half::f16;
use lightlab::glsl::run::{to_half, Half, Options};

#[test]
fn rounding_is_that_of_ieee_754() {
    for bits in 0..=u16::MAX {
        let [value, next] = [bits, bits.wrapping_add(1)].map(|bits| f16::from_bits(bits).to_f32());
        let tie = ((value + next) / 2.0).to_bits();
        for x in [value.to_bits(), tie, tie.wrapping_sub(1), tie.wrapping_add(1)].map(f32::from_bits) {
            let expected = f16::from_f32(x).to_f32();
            assert!(to_half(x).to_bits() == expected.to_bits() || (x.is_nan() && to_half(x).is_nan()), "{x}");
        }
    }
    assert_eq!([65519.9, 65520.0, -1e30].map(to_half), [65504.0, f32::INFINITY, f32::NEG_INFINITY]);
}

/// With `x` = 2048, past which a half float counts in twos.
fn red(body: &str, half: Half) -> f32 {
    let head = "#version 100\nprecision mediump float; varying float x;";
    let text =
        format!("{head} void main() {{ highp float one = 1.0; float r; {body} gl_FragColor = vec4(r); }}");
    Case::whole(&text, Options { half, ..Options::default() }).run(&[2048.0]).color(0).x
}

#[test]
fn an_operation_has_the_precision_of_its_most_precise_operand() {
    let all = |body| [Half::Never, Half::Declared, Half::Always].map(|half| red(body, half));
    assert_eq!(all("r = (x + 1.0) - x;"), [1.0, 0.0, 0.0]);
    assert_eq!(all("r = (x + one) - x;"), [1.0, 1.0, 0.0]);
    assert_eq!(all("highp float sum = x + 1.0; r = sum - x;"), [1.0, 0.0, 0.0]);
    assert_eq!(all("lowp float sum = x + one; r = one * sum - x;"), [1.0, 0.0, 0.0]);
}

#[test]
fn a_long_vector_overflows_inside_normalize() {
    assert_eq!(red("r = normalize(vec3(x, 0, 0)).x;", Half::Never), 1.0);
    assert_eq!(red("r = normalize(vec3(x, 0, 0)).x;", Half::Declared), 0.0);
}
