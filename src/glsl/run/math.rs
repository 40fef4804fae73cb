//! The arithmetic from which all of GLSL is built.

macro_rules! math {
    (|$a:ident, $b:ident, $c:ident| $($(#[$note:meta])* $name:ident => $result:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Math {
            $($(#[$note])* $name,)*
        }

        impl Math {
            /// Each arm is a loop of its own with no branch in it, so that it vectorises.
            pub fn apply(self, results: &mut [f32], [a, b, c]: [&[f32]; 3]) {
                let count = results.len();
                let (a, b, c) = (&a[..count], &b[..count], &c[..count]);
                match self {
                    $(Self::$name => {
                        for lane in 0..count {
                            #[allow(unused_variables)]
                            let ($a, $b, $c) = (a[lane], b[lane], c[lane]);
                            results[lane] = $result;
                        }
                    })*
                }
            }
        }
    };
}

math! { |a, b, c|
    Add => a + b,
    Subtract => a - b,
    Multiply => a * b,
    Divide => a / b,
    MultiplyAdd => a * b + c,
    Negate => -a,
    Min => a.min(b),
    Max => a.max(b),
    Abs => a.abs(),
    Floor => a.floor(),
    Trunc => a.trunc(),
    RoundEven => a.round_ties_even(),
    Sqrt => a.sqrt(),
    /// GPUs work it out as `exp2(b * log2(a))`, so no power of a negative number is a number.
    Pow => if a < 0.0 { f32::NAN } else { a.powf(b) },
    Exp2 => a.exp2(),
    Log2 => a.log2(),
    Sin => a.sin(),
    Cos => a.cos(),
    Asin => a.asin(),
    Acos => a.acos(),
    Atan => a.atan2(b),
    Half => to_half(a),
    Less => truth(a < b),
    LessEqual => truth(a <= b),
    Equal => truth(a == b),
    NotEqual => truth(a != b),
    And => a * b,
    Or => if a > b { a } else { b },
    Not => 1.0 - a,
    Select => if a != 0.0 { b } else { c },
}

#[inline(always)]
fn truth(holds: bool) -> f32 {
    if holds {
        1.0
    } else {
        0.0
    }
}

/// The nearest 16-bit float, ties to even. Unlike a conversion there and back, this vectorises.
#[inline]
pub fn to_half(x: f32) -> f32 {
    const EXPONENT: u32 = 0x7f80_0000;
    const SMALLEST_NORMAL: f32 = 1.0 / 16384.0;
    const LARGEST: f32 = 65504.0;
    // Adding 2^13 times its leading bit pushes the 13 bits that a half float lacks off the end of an f32.
    let shove = f32::from_bits(x.to_bits() & EXPONENT).clamp(SMALLEST_NORMAL, 65536.0) * 8192.0;
    let size = (x.abs() + shove) - shove;
    (if size > LARGEST { f32::INFINITY } else { size }).copysign(x)
}
