//! The most work that a stage can do for one vertex or one pixel.

use super::builtins::Builtin;
use super::limits::LOOP_PASSES;
use super::loops::{global_initializers, Loops};
use super::shader::Shader;
use super::tree::*;

/// Physically based lighting with four lamps takes about a tenth of this. A phone that does ten thousand
/// million operations a second needs two seconds for a million pixels of it.
const HEAVY: u64 = 20_000;
/// A look-up, against one addition.
const LOOK_UP: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// In operations on one number. Both sides of a branch count, since a GPU may run both.
    pub work: u64,
    /// Of all loops together.
    pub passes: usize,
}

impl Cost {
    pub fn of(shader: &Shader) -> Self {
        Self::with_loops(shader, &Loops::new(shader))
    }

    pub(super) fn with_loops(shader: &Shader, loops: &Loops) -> Self {
        let mut meter =
            Meter { shader, loops, functions: vec![None; shader.functions.len()], dearest_pass: 0 };
        let mut work = meter.function(shader.main);
        for initializer in global_initializers(shader) {
            work.add(meter.expression(initializer));
        }
        // Loops that share the limit cannot each run to it.
        let shared = meter.dearest_pass.saturating_mul(LOOP_PASSES as u64).saturating_add(work.outside_loops);
        Self { work: work.all.min(shared), passes: loops.passes }
    }

    /// Whether it may stall a device, so that it should not run unless the user asks.
    pub fn is_heavy(self) -> bool {
        self.work > HEAVY
    }
}

#[derive(Clone, Copy, Default)]
struct Work {
    all: u64,
    outside_loops: u64,
}

impl Work {
    fn of(operations: usize) -> Self {
        Self { all: operations as u64, outside_loops: operations as u64 }
    }

    fn add(&mut self, more: Self) {
        self.all = self.all.saturating_add(more.all);
        self.outside_loops = self.outside_loops.saturating_add(more.outside_loops);
    }
}

struct Meter<'a> {
    shader: &'a Shader,
    loops: &'a Loops,
    functions: Vec<Option<Work>>,
    /// The most that one pass of a loop takes, without the loops inside it.
    dearest_pass: u64,
}

impl Meter<'_> {
    fn function(&mut self, id: FunctionId) -> Work {
        let known = self.functions[id.0 as usize];
        let work = known.unwrap_or_else(|| self.statements(&self.shader[id].body));
        self.functions[id.0 as usize] = Some(work);
        work
    }

    fn statements(&mut self, body: &[StmtId]) -> Work {
        let shader = self.shader;
        let mut work = Work::default();
        for &statement in body {
            let mut own = Work::of(1);
            for expr in shader.own_expressions(statement) {
                own.add(self.expression(expr));
            }
            work.add(own);
            match &shader[statement].kind {
                StmtKind::Declare(variable) => work.add(Work::of(shader.components(shader[*variable].ty))),
                StmtKind::Loop { init, body, .. } => {
                    own.add(self.statements(body));
                    self.dearest_pass = self.dearest_pass.max(own.outside_loops);
                    let passes = self.loops.own_passes(statement).min(LOOP_PASSES) as u64;
                    work.add(Work { all: own.all.saturating_mul(passes), outside_loops: 0 });
                    work.add(self.statements(init));
                }
                kind => work.add(self.statements(&Vec::from_iter(kind.inner()))),
            }
        }
        work
    }

    fn expression(&mut self, root: ExprId) -> Work {
        let mut work = Work::default();
        for expr in self.shader.subtree(root) {
            work.add(Work::of(self.operations(expr)));
            if let ExprKind::Call(function, _) = self.shader[expr].kind {
                work.add(self.function(function));
            }
        }
        work
    }

    /// Of this node alone.
    fn operations(&self, expr: ExprId) -> usize {
        use Builtin::*;
        let shader = self.shader;
        let Expr { kind, ty, .. } = &shader[expr];
        let sizes = kind.operands().map(|it| shader.components(shader[it].ty));
        match *kind {
            ExprKind::Index(whole, at) if !self.is_plain_index(at) => {
                // ES 2.0 finds the element by trying each.
                2 * shader[whole].ty.indexed().map_or(0, |(_, length)| length as usize)
                    + shader.components(*ty)
            }
            ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Variable(_) => 0,
            ExprKind::Swizzle(..) | ExprKind::Field(..) | ExprKind::Index(..) => 0,
            ExprKind::Call(..) => sizes.sum::<usize>() + shader.components(*ty),
            ExprKind::Builtin(builtin, _) if builtin.takes_sampler() => LOOK_UP,
            ExprKind::Builtin(builtin, _) => {
                let each = match builtin {
                    Abs | Sign | Floor | Ceil | Fract | Min | Max | Step | Transpose => 1,
                    Dot | Clamp | Mix | Length | Cross | Normalize | Distance | Reflect => 3,
                    Inverse | Asin | Acos | Atan => 12,
                    _ => 4,
                };
                each * sizes.max().unwrap_or(1)
            }
            ExprKind::Binary(BinaryOp::Multiply, a, b)
            | ExprKind::Assign { op: Some(BinaryOp::Multiply), target: a, value: b } => {
                let columns = shader[a].ty.columns().or(shader[b].ty.columns());
                shader.components(*ty) * columns.map_or(1, |columns| 2 * usize::from(columns))
            }
            _ => sizes.fold(shader.components(*ty), usize::max),
        }
    }

    fn is_plain_index(&self, index: ExprId) -> bool {
        let shader = self.shader;
        shader.subtree(index).all(|it| match shader[it].kind {
            ExprKind::Variable(it) => {
                self.loops.is_counter(it)
                    || shader[it].storage == Storage::Const && shader[it].ty.array.is_none()
            }
            ExprKind::Binary(op, ..) => op != BinaryOp::Remainder,
            ExprKind::Int(_) | ExprKind::Unary(..) => true,
            _ => false,
        })
    }
}
