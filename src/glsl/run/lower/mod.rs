//! From the typed tree to flat operations.
//!
//! Calls are expanded, and a variable is only a note of the registers that hold its numbers just now. So
//! copies, swizzles and constructors cost nothing. Both sides of a branch run, each under a mask of lanes.

mod algebra;
mod calls;
mod expressions;
mod functions;
mod loops;
mod places;
mod regions;
mod state;
mod statements;
mod textures;

use super::code::{Code, Known};
use super::math::Math;
use super::op::Reg;
use super::options::Options;
use super::trace::Subject;
use super::undefined::Cause;
use crate::glsl::shader::Shader;
use crate::glsl::source::Stage;
use crate::glsl::tree::{Item, Special, Storage, VarId};
use crate::glsl::types::Scalar;
use state::{Lowering, Result};

pub struct Lowered {
    pub code: Code,
    pub ports: Vec<Vec<Reg>>,
    pub defaults: Vec<(Reg, f32)>,
    pub discarded: Reg,
    pub has_loops: bool,
}

pub fn lower(shader: &Shader, options: Options) -> Result<Lowered> {
    let mut lowering = Lowering::new(shader, options);
    let (mut ports, mut defaults) = (vec![Vec::new(); shader.variables.len()], Vec::new());
    let mut outputs = Vec::new();
    for &item in &shader.items {
        let Item::Variable(variable) = item else { continue };
        match (shader[variable].storage, shader.stage) {
            (Storage::Const | Storage::Global, _) => lowering.declare(variable)?,
            _ if !shader[variable].reached => {}
            (Storage::Output | Storage::Special(Special::Position | Special::PointSize), _)
            | (Storage::Varying, Stage::Vertex) => {
                lowering.declare(variable)?;
                outputs.push(variable);
            }
            _ => {
                let port = lowering.input(variable);
                let default = shader[variable].value.iter().flatten();
                defaults.extend(port.iter().zip(default).map(|(&reg, &number)| (reg, number as f32)));
                ports[variable.0 as usize] = port;
            }
        }
    }
    lowering.function_body(shader.main)?;
    for variable in outputs {
        ports[variable.0 as usize] = lowering.output(variable);
    }
    let discarded = lowering.cells[Lowering::DISCARDED].value;
    Ok(Lowered { has_loops: lowering.has_loops, code: lowering.code, ports, defaults, discarded })
}

impl Lowering<'_> {
    /// Gives the registers that the machine's user fills.
    fn input(&mut self, variable: VarId) -> Vec<Reg> {
        let declared = &self.shader[variable];
        let known = Known {
            is_uniform: declared.storage == Storage::Uniform,
            may_be_unset: declared.storage == Storage::Varying,
            ..Known::default()
        };
        let count = self.shader.components(declared.ty);
        let first = self.code.reserve(count, known);
        let port = Vec::from_iter((0..count).map(|index| first.plus(index)));
        let mut value = port.clone();
        // Masks count on a bool being 0 or 1, whatever was put in.
        for leaf in self.shader.leaves_of("", declared.ty) {
            if leaf.ty.scalar() == Some(Scalar::Bool) {
                for reg in &mut value[leaf.offset..][..self.shader.components(leaf.ty)] {
                    *reg = self.code.exact(Math::NotEqual, &[*reg, Reg::ZERO]);
                }
            }
        }
        self.record(Subject::Variable(variable), &value);
        self.bind(variable, &value);
        port
    }

    /// Gives the registers that hold it at the end. An unset varying is found where it is read.
    fn output(&mut self, variable: VarId) -> Vec<Reg> {
        let mut value = Vec::from_iter(self.cells_of(variable).map(|cell| self.cells[cell].value));
        let needed = match self.shader[variable].storage {
            Storage::Special(Special::Position) => 4,
            _ if self.shader.color_output() == Some(variable) => 3,
            _ => 0,
        };
        self.at = (None, self.shader[variable].span);
        for reg in value.iter_mut().take(needed) {
            *reg = self.check(Cause::NeverSet, *reg, *reg);
        }
        // Old OpenGL clamps the colours that a vertex hands on.
        if self.shader[variable].name.starts_with("gl_Front") {
            value.iter_mut().for_each(|reg| *reg = self.clamp(*reg, Reg::ZERO, Reg::ONE));
        }
        value
    }
}
