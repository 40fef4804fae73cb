//! The built-in functions that work on each component by itself, by the specification's formulas.

use super::state::Lowering;
use crate::glsl::builtins::Builtin;
use crate::glsl::run::math::Math;
use crate::glsl::run::op::Reg;
use crate::glsl::run::undefined::Cause;
use std::f32::consts::{LN_2, LOG2_E, PI};

impl Lowering<'_> {
    /// `from`, marked as undefined where `a` and `b` compare so.
    pub fn check_if(&mut self, cause: Cause, a: Reg, comparison: Math, b: Reg, from: Reg) -> Reg {
        if !self.options.check {
            return from;
        }
        let when = self.code.math(comparison, &[a, b]);
        self.check(cause, when, from)
    }

    pub fn quotient(&mut self, a: Reg, b: Reg) -> Reg {
        let b = self.check_if(Cause::DivisionByZero, b, Math::Equal, Reg::ZERO, b);
        self.code.divide(a, b)
    }

    fn root(&mut self, x: Reg) -> Reg {
        let x = self.check_if(Cause::RootOfNegative, x, Math::Less, Reg::ZERO, x);
        self.code.math(Math::Sqrt, &[x])
    }

    fn exp(&mut self, x: Reg) -> Reg {
        let power = self.code.scale(x, LOG2_E);
        self.code.math(Math::Exp2, &[power])
    }

    fn log2(&mut self, x: Reg) -> Reg {
        let x = self.check_if(Cause::LogOfNonPositive, x, Math::LessEqual, Reg::ZERO, x);
        self.code.math(Math::Log2, &[x])
    }

    fn log(&mut self, x: Reg) -> Reg {
        let log2 = self.log2(x);
        self.code.scale(log2, LN_2)
    }

    pub fn clamp(&mut self, x: Reg, low: Reg, high: Reg) -> Reg {
        let raised = self.code.math(Math::Max, &[x, low]);
        self.code.math(Math::Min, &[raised, high])
    }

    fn sign(&mut self, x: Reg) -> Reg {
        let [above, below] = [[Reg::ZERO, x], [x, Reg::ZERO]].map(|pair| self.code.math(Math::Less, &pair));
        self.code.subtract(above, below)
    }

    /// Its operands are one component of each argument.
    pub fn componentwise(&mut self, builtin: Builtin, operands: &[Reg]) -> Reg {
        use Builtin::*;
        let [x, y, z] = [0, 1, 2].map(|index| operands.get(index).copied().unwrap_or(Reg::ONE));
        let code = &mut self.code;
        match builtin {
            Radians => code.scale(x, PI / 180.0),
            Degrees => code.scale(x, 180.0 / PI),
            Sin => code.math(Math::Sin, &[x]),
            Cos => code.math(Math::Cos, &[x]),
            Tan => {
                let [sine, cosine] = [Math::Sin, Math::Cos].map(|math| code.math(math, &[x]));
                code.divide(sine, cosine)
            }
            Asin | Acos => {
                let size = code.math(Math::Abs, &[x]);
                let x = self.check_if(Cause::OutOfDomain, Reg::ONE, Math::Less, size, x);
                self.code.math(if builtin == Asin { Math::Asin } else { Math::Acos }, &[x])
            }
            Atan => {
                let sizes = [x, y].map(|reg| code.math(Math::Abs, &[reg]));
                let size = code.math(Math::Max, &sizes);
                let x = self.check_if(Cause::OutOfDomain, size, Math::Equal, Reg::ZERO, x);
                self.code.math(Math::Atan, &[x, y])
            }
            Sinh | Cosh | Tanh => self.hyperbolic(builtin, x),
            Asinh | Acosh | Atanh => self.inverse_hyperbolic(builtin, x),
            Pow => self.pow(x, y),
            Exp => self.exp(x),
            Log => self.log(x),
            Exp2 => code.math(Math::Exp2, &[x]),
            Log2 => self.log2(x),
            Sqrt => self.root(x),
            InverseSqrt => {
                let root = self.root(x);
                self.quotient(Reg::ONE, root)
            }
            Abs => code.math(Math::Abs, &[x]),
            Sign => self.sign(x),
            Floor => code.math(Math::Floor, &[x]),
            Ceil => {
                let negated = code.math(Math::Negate, &[x]);
                let floor = code.math(Math::Floor, &[negated]);
                code.subtract(Reg::ZERO, floor)
            }
            Trunc => code.math(Math::Trunc, &[x]),
            Round | RoundEven => code.math(Math::RoundEven, &[x]),
            Fract | Mod => {
                let ratio = if builtin == Mod { self.quotient(x, y) } else { x };
                let floor = self.code.math(Math::Floor, &[ratio]);
                let whole = self.code.multiply(y, floor);
                self.code.subtract(x, whole)
            }
            Min => code.math(Math::Min, &[x, y]),
            Max => code.math(Math::Max, &[x, y]),
            Clamp => self.clamp(x, y, z),
            // The form that drivers use, which in half floats rounds differently.
            Mix if code.in_half => {
                let range = code.subtract(y, x);
                code.multiply_add(range, z, x)
            }
            Mix => {
                let rest = code.subtract(Reg::ONE, z);
                let first = code.multiply(x, rest);
                code.multiply_add(y, z, first)
            }
            Step | LessThanEqual => code.math(Math::LessEqual, &[x, y]),
            Smoothstep => self.smoothstep(x, y, z),
            Fma => code.multiply_add(x, y, z),
            IsNan => code.math(Math::NotEqual, &[x, x]),
            IsInf => {
                let (size, infinity) = (code.math(Math::Abs, &[x]), code.constant(f32::INFINITY));
                code.math(Math::Equal, &[size, infinity])
            }
            MatrixCompMult => code.multiply(x, y),
            LessThan => code.math(Math::Less, &[x, y]),
            GreaterThan => code.math(Math::Less, &[y, x]),
            GreaterThanEqual => code.math(Math::LessEqual, &[y, x]),
            Equal => code.math(Math::Equal, &[x, y]),
            NotEqual => code.math(Math::NotEqual, &[x, y]),
            Not => code.exact(Math::Not, &[x]),
            DFdx | DFdy | Fwidth => self.derivative(builtin, x),
            _ => unreachable!("{builtin:?} takes its arguments whole"),
        }
    }

    fn pow(&mut self, x: Reg, y: Reg) -> Reg {
        let mut x = self.check_if(Cause::PowOfNegative, x, Math::Less, Reg::ZERO, x);
        if self.options.check {
            let is_zero = self.code.math(Math::Equal, &[x, Reg::ZERO]);
            let is_low = self.code.math(Math::LessEqual, &[y, Reg::ZERO]);
            let both = self.code.and(is_zero, is_low);
            x = self.check(Cause::PowOfZero, both, x);
        }
        // Drivers multiply these out, so there a negative base happens to work.
        match self.code.known(y).constant {
            Some(1.0) => x,
            Some(2.0) => self.code.multiply(x, x),
            Some(4.0) => {
                let square = self.code.multiply(x, x);
                self.code.multiply(square, square)
            }
            _ => self.code.math(Math::Pow, &[x, y]),
        }
    }

    fn smoothstep(&mut self, low: Reg, high: Reg, x: Reg) -> Reg {
        let [risen, range] = [x, high].map(|reg| self.code.subtract(reg, low));
        let share = self.quotient(risen, range);
        let t = self.clamp(share, Reg::ZERO, Reg::ONE);
        let [minus_two, three] = [-2.0, 3.0].map(|number| self.code.constant(number));
        let falling = self.code.multiply_add(minus_two, t, three);
        let product = self.code.multiply(t, falling);
        self.code.multiply(t, product)
    }

    fn hyperbolic(&mut self, builtin: Builtin, mut x: Reg) -> Reg {
        if builtin == Builtin::Tanh {
            // Beyond 10 it is 1 to the last bit, and the powers below would overflow.
            let [low, high] = [-10.0, 10.0].map(|number| self.code.constant(number));
            x = self.clamp(x, low, high);
        }
        let negated = self.code.math(Math::Negate, &[x]);
        let [rising, falling] = [x, negated].map(|reg| self.exp(reg));
        let (gap, sum) = (self.code.subtract(rising, falling), self.code.add(rising, falling));
        match builtin {
            Builtin::Sinh => self.code.scale(gap, 0.5),
            Builtin::Cosh => self.code.scale(sum, 0.5),
            _ => self.code.divide(gap, sum),
        }
    }

    fn inverse_hyperbolic(&mut self, builtin: Builtin, x: Reg) -> Reg {
        let size = self.code.math(Math::Abs, &[x]);
        if builtin == Builtin::Atanh {
            let x = self.check_if(Cause::OutOfDomain, Reg::ONE, Math::LessEqual, size, x);
            let (above, below) = (self.code.add(Reg::ONE, x), self.code.subtract(Reg::ONE, x));
            let ratio = self.code.divide(above, below);
            let log = self.log(ratio);
            return self.code.scale(log, 0.5);
        }
        let (x, sign, offset) = match builtin {
            Builtin::Asinh => (size, self.sign(x), Reg::ONE),
            _ => (
                self.check_if(Cause::OutOfDomain, x, Math::Less, Reg::ONE, x),
                Reg::ONE,
                self.code.constant(-1.0),
            ),
        };
        let square = self.code.multiply_add(x, x, offset);
        let root = self.root(square);
        let sum = self.code.add(x, root);
        let log = self.log(sum);
        self.code.multiply(sign, log)
    }
}
