//! Derivatives, and the built-in functions that take a sampler.

use super::state::{Lowering, Value};
use crate::glsl::builtins::Builtin;
use crate::glsl::run::code::Known;
use crate::glsl::run::math::Math;
use crate::glsl::run::op::{Fetch, Op, Reg};
use crate::glsl::source::Stage;
use crate::glsl::types::{Base, Sampler, Type};

/// From a lane to its neighbour in the quad.
const ACROSS: usize = 1;
const UP: usize = 2;

impl Lowering<'_> {
    fn difference(&mut self, from: Reg, step: usize, coarse: bool) -> Reg {
        if self.options.scattered || self.shader.stage == Stage::Vertex || self.code.known(from).is_uniform {
            return Reg::ZERO;
        }
        self.code.derive(from, |to| Op::Difference { to, from, step, coarse })
    }

    pub fn derivative(&mut self, builtin: Builtin, of: Reg) -> Reg {
        let of = if self.code.in_half { self.code.half(of) } else { of };
        let [across, up] = [ACROSS, UP].map(|step| self.difference(of, step, false));
        match builtin {
            Builtin::DFdx => across,
            Builtin::DFdy => up,
            _ => {
                let [across, up] = [across, up].map(|reg| self.code.math(Math::Abs, &[reg]));
                self.code.add(across, up)
            }
        }
    }

    pub fn texture(&mut self, builtin: Builtin, operands: &[Value], sampler: Type, result: Type) -> Value {
        let kind = if let Base::Sampler(kind) = sampler.base { kind } else { Sampler::Flat };
        let (map, mut at) = (operands[0].regs[0], operands[1].regs.clone());
        let count = self.shader.components(result);
        let mut level = operands.get(2).map_or(Reg::ZERO, |level| level.regs[0]);
        match builtin {
            Builtin::TextureSize => {
                return Value { regs: self.size(map, at[0])[..count].into(), precision: None }
            }
            Builtin::TextureProj => {
                let last = at.pop().unwrap_or(Reg::ONE);
                at.iter_mut().for_each(|reg| *reg = self.code.divide(*reg, last));
            }
            Builtin::TexelFetch => {
                let half = self.code.constant(0.5);
                for (reg, size) in at.iter_mut().zip(self.size(map, level)) {
                    let centre = self.code.add(*reg, half);
                    *reg = self.code.divide(centre, size);
                }
            }
            _ => {}
        }
        let coordinates = |regs: &[Reg]| {
            let used = &regs[..regs.len().min(if kind == Sampler::Cube { 3 } else { 2 })];
            [0, 1, 2].map(|index| used.get(index).copied().unwrap_or(Reg::ZERO))
        };
        let steps = match builtin {
            Builtin::TextureLod | Builtin::TexelFetch => None,
            Builtin::TextureGrad => {
                level = Reg::ZERO;
                Some([2, 3].map(|index| coordinates(&operands[index].regs)))
            }
            // A GPU chooses one level for the whole quad.
            _ => Some([ACROSS, UP].map(|step| coordinates(&at).map(|reg| self.difference(reg, step, true)))),
        };
        let (to, mask) = (self.code.reserve(4, Known::default()), self.mask);
        let fetch = Box::new(Fetch { kind, map, at: coordinates(&at), steps, level });
        self.code.body.push(Op::Sample { to, mask, fetch });
        let texel = match kind {
            Sampler::Shadow => {
                // As OpenGL does for a depth map, so that nothing beyond the far plane is in shadow.
                let depth = self.code.exact(Math::Min, &[at[2], Reg::ONE]);
                let is_lit = self.code.exact(Math::LessEqual, &[depth, to]);
                [is_lit, is_lit, is_lit, Reg::ONE]
            }
            _ => [0, 1, 2, 3].map(|channel| to.plus(channel)),
        };
        self.rounded(texel[..count].into(), operands[0].precision, result)
    }

    fn size(&mut self, map: Reg, level: Reg) -> [Reg; 2] {
        let to = self.code.reserve(2, Known::default());
        self.code.body.push(Op::Size { to, map });
        let shrink = self.code.exact(Math::Exp2, &[level]);
        [to, to.plus(1)].map(|side| {
            let side = self.code.divide(side, shrink);
            let side = self.code.exact(Math::Floor, &[side]);
            self.code.exact(Math::Max, &[side, Reg::ONE])
        })
    }
}
