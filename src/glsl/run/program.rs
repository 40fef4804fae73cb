//! One stage, ready to run.

use super::lower::{lower, Lowered};
use super::op::{Op, Reg};
use super::options::Options;
use crate::glsl::fault::{Fault, FaultKind, Limit};
use crate::glsl::shader::Shader;
use crate::glsl::source::Stage;
use crate::glsl::tree::VarId;

/// Enough lanes to pay for decoding an operation, and few enough that a lighting shader stays in the cache.
const BATCH: usize = 64;
/// Numbers in all the registers of a batch.
const ROOM: usize = 1 << 22;

#[derive(Clone, Debug)]
pub struct Program {
    pub(super) stage: Stage,
    pub(super) options: Options,
    pub(super) registers: usize,
    /// Constants and the defaults of uniforms.
    pub(super) presets: Vec<(Reg, f32)>,
    pub(super) prologue: Vec<Op>,
    pub(super) body: Vec<Op>,
    /// By variable: where an input is put, or where an output is found.
    pub(super) ports: Vec<Vec<Reg>>,
    pub(super) color: Option<VarId>,
    pub(super) discarded: Reg,
    pub(super) has_loops: bool,
}

impl Program {
    /// Fails only if the shader comes to more operations than any lighting needs.
    pub fn new(shader: &Shader, options: Options) -> Result<Self, Fault> {
        let Lowered { code, ports, defaults, discarded, has_loops } =
            lower(shader, options).map_err(|_| {
                let message = "This shader is too large to run: it comes to over a million operations.";
                shader.fault(FaultKind::Limit(Limit::Nodes), shader[shader.main].span, message.into())
            })?;
        let constants =
            (0..).zip(&code.registers).filter_map(|(reg, known)| Some((Reg(reg), known.constant?)));
        let program = Self {
            stage: shader.stage,
            options,
            registers: code.registers.len(),
            presets: constants.chain(defaults).collect(),
            prologue: code.prologue,
            body: code.body,
            ports,
            color: shader.color_output(),
            discarded,
            has_loops,
        };
        Ok(program.keeping(shader, |_| true))
    }

    /// Without the work that only other outputs need. Ports that are then unused are left empty.
    pub fn keeping(mut self, shader: &Shader, is_wanted: impl Fn(VarId) -> bool) -> Self {
        let mut needed = vec![false; self.registers];
        needed[self.discarded.index()] = true;
        for (variable, port) in shader.variable_ids().zip(&mut self.ports) {
            if is_wanted(variable) {
                port.iter().for_each(|reg| needed[reg.index()] = true);
            }
        }
        self.body = without_needless(self.body, &mut needed);
        self.prologue = without_needless(self.prologue, &mut needed);
        self.presets.retain(|(reg, _)| needed[reg.index()]);
        self.ports.iter_mut().filter(|port| !port.iter().any(|reg| needed[reg.index()])).for_each(Vec::clear);
        self
    }

    /// How many lanes run it fastest in bounded memory: a whole number of quads.
    pub fn batch(&self) -> usize {
        (ROOM / self.registers).clamp(4, BATCH) & !3
    }

    /// Operations for each vertex or pixel, with each loop counted once.
    pub fn operations(&self) -> usize {
        self.body.len()
    }

    /// If not, it cannot run out of loop passes.
    pub fn has_loops(&self) -> bool {
        self.has_loops
    }

    pub fn may_discard(&self) -> bool {
        self.discarded != Reg::ZERO
    }
}

/// Drops the operations whose results nothing needs, and notes what the others need.
fn without_needless(mut ops: Vec<Op>, needed: &mut [bool]) -> Vec<Op> {
    // For each place, how many operations are kept from there on.
    let mut kept_from = vec![0; ops.len() + 1];
    for (place, op) in ops.iter().enumerate().rev() {
        let is_kept = op.results().is_none_or(|results| needed[results].contains(&true));
        if is_kept {
            op.for_each_operand(|reg| needed[reg.index()] = true);
        }
        kept_from[place] = kept_from[place + 1] + usize::from(is_kept);
    }
    let mut place = 0;
    ops.retain_mut(|op| {
        if let Op::Skip { to, .. } = op {
            *to = kept_from[0] - kept_from[*to];
        }
        place += 1;
        kept_from[place - 1] > kept_from[place]
    });
    ops
}
