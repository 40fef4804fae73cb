//! Operations in the making. Constants are worked out at once, and what depends only on uniforms is set apart.

use super::math::Math;
use super::op::{Op, Reg};
use std::collections::HashMap;

#[derive(Default)]
pub struct Code {
    /// Run once for each set of uniforms.
    pub prologue: Vec<Op>,
    /// Run for each batch.
    pub body: Vec<Op>,
    pub registers: Vec<Known>,
    /// Whether arithmetic is in half floats just now.
    pub in_half: bool,
    constants: HashMap<u32, Reg>,
}

/// What is known of a register before anything runs.
#[derive(Clone, Copy, Default)]
pub struct Known {
    pub constant: Option<f32>,
    pub is_uniform: bool,
    pub is_half: bool,
    pub may_be_unset: bool,
}

impl Code {
    pub fn new() -> Self {
        let mut code = Self::default();
        let unset = Known { is_uniform: true, is_half: true, may_be_unset: true, constant: None };
        let first = [code.constant(0.0), code.constant(1.0), code.reserve(1, unset)];
        debug_assert_eq!(first, [Reg::ZERO, Reg::ONE, Reg::UNSET]);
        code
    }

    /// The first of `count` new registers.
    pub fn reserve(&mut self, count: usize, known: Known) -> Reg {
        let first = self.registers.len();
        self.registers.resize(first + count, known);
        Reg(first as u32)
    }

    pub fn known(&self, reg: Reg) -> Known {
        self.registers[reg.index()]
    }

    pub fn constant(&mut self, value: f32) -> Reg {
        let next = Reg(self.registers.len() as u32);
        let reg = *self.constants.entry(value.to_bits()).or_insert(next);
        if reg == next {
            self.reserve(1, Known { constant: Some(value), is_uniform: true, ..Known::default() });
        }
        reg
    }

    fn push(&mut self, known: Known, op: impl FnOnce(Reg) -> Op) -> Reg {
        let to = self.reserve(1, known);
        if known.is_uniform { &mut self.prologue } else { &mut self.body }.push(op(to));
        to
    }

    /// In full precision, whatever `in_half` says.
    pub fn exact(&mut self, math: Math, operands: &[Reg]) -> Reg {
        let from = padded(operands);
        if let Some(same) = shortcut(math, from) {
            return same;
        }
        let [a, b, c] = from.map(|reg| self.known(reg));
        if let (Some(a), Some(b), Some(c)) = (a.constant, b.constant, c.constant) {
            let mut result = [0.0];
            math.apply(&mut result, [&[a], &[b], &[c]]);
            return self.constant(result[0]);
        }
        let known = Known {
            constant: None,
            is_uniform: a.is_uniform && b.is_uniform && c.is_uniform,
            is_half: math == Math::Half || (math == Math::Select && b.is_half && c.is_half),
            may_be_unset: a.may_be_unset || b.may_be_unset || c.may_be_unset,
        };
        self.push(known, |to| Op::Math { math, to, from })
    }

    /// With its operands and its result rounded, if arithmetic is in half floats.
    pub fn math(&mut self, math: Math, operands: &[Reg]) -> Reg {
        if !self.in_half {
            return self.exact(math, operands);
        }
        let from = padded(operands).map(|reg| self.half(reg));
        let result = self.exact(math, &from);
        let is_bool = matches!(math, Math::Less | Math::LessEqual | Math::Equal | Math::NotEqual);
        if is_bool {
            result
        } else {
            self.half(result)
        }
    }

    pub fn half(&mut self, reg: Reg) -> Reg {
        if self.known(reg).is_half {
            reg
        } else {
            self.exact(Math::Half, &[reg])
        }
    }

    pub fn add(&mut self, a: Reg, b: Reg) -> Reg {
        self.math(Math::Add, &[a, b])
    }

    pub fn subtract(&mut self, a: Reg, b: Reg) -> Reg {
        self.math(Math::Subtract, &[a, b])
    }

    pub fn multiply(&mut self, a: Reg, b: Reg) -> Reg {
        self.math(Math::Multiply, &[a, b])
    }

    pub fn divide(&mut self, a: Reg, b: Reg) -> Reg {
        self.math(Math::Divide, &[a, b])
    }

    pub fn scale(&mut self, a: Reg, by: f32) -> Reg {
        let by = self.constant(by);
        self.multiply(a, by)
    }

    pub fn multiply_add(&mut self, a: Reg, b: Reg, c: Reg) -> Reg {
        if self.in_half || (self.known(a).is_uniform && self.known(b).is_uniform) {
            let product = self.multiply(a, b);
            return self.add(product, c);
        }
        self.exact(Math::MultiplyAdd, &[a, b, c])
    }

    pub fn and(&mut self, a: Reg, b: Reg) -> Reg {
        self.exact(Math::And, &[a, b])
    }

    pub fn and_not(&mut self, a: Reg, b: Reg) -> Reg {
        let not = self.exact(Math::Not, &[b]);
        self.and(a, not)
    }

    pub fn or(&mut self, a: Reg, b: Reg) -> Reg {
        self.exact(Math::Or, &[a, b])
    }

    pub fn select(&mut self, condition: Reg, then: Reg, otherwise: Reg) -> Reg {
        self.exact(Math::Select, &[condition, then, otherwise])
    }

    pub fn pick(&mut self, index: Reg, among: Box<[Reg]>) -> Reg {
        let all = || among.iter().chain([&index]).map(|&reg| self.known(reg));
        let known = Known {
            is_uniform: all().all(|known| known.is_uniform),
            may_be_unset: all().any(|known| known.may_be_unset),
            ..Known::default()
        };
        self.push(known, |to| Op::Pick { to, index, among })
    }

    /// A register of each lane's own, written by an operation that takes `from` as it is.
    pub fn derive(&mut self, from: Reg, op: impl FnOnce(Reg) -> Op) -> Reg {
        self.push(Known { may_be_unset: self.known(from).may_be_unset, ..Known::default() }, op)
    }

    /// Gives its place, for `end_skip`.
    pub fn begin_skip(&mut self, mask: Reg) -> usize {
        self.body.push(Op::Skip { mask, to: 0 });
        self.body.len() - 1
    }

    pub fn end_skip(&mut self, place: usize) {
        let end = self.body.len();
        if let Op::Skip { to, .. } = &mut self.body[place] {
            *to = end;
        }
    }
}

fn padded(operands: &[Reg]) -> [Reg; 3] {
    std::array::from_fn(|index| operands.get(index).copied().unwrap_or(Reg::ZERO))
}

/// The operand that is the result. Most keep masks that cannot differ in one register.
fn shortcut(math: Math, from: [Reg; 3]) -> Option<Reg> {
    match (math, from) {
        (Math::And | Math::Multiply, [Reg::ONE, other, _] | [other, Reg::ONE, _]) => Some(other),
        (Math::And, [Reg::ZERO, ..] | [_, Reg::ZERO, _]) => Some(Reg::ZERO),
        (Math::Or, [Reg::ZERO, other, _] | [other, Reg::ZERO, _]) => Some(other),
        (Math::Or, [Reg::ONE, ..] | [_, Reg::ONE, _]) => Some(Reg::ONE),
        (Math::Select, [Reg::ONE, chosen, _] | [Reg::ZERO, _, chosen]) => Some(chosen),
        (Math::Select, [_, then, otherwise]) if then == otherwise => Some(then),
        _ => None,
    }
}
