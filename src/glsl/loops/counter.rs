//! Loops whose counter moves in even steps from a constant: the only kind that ES 2.0 promises to run.

use crate::glsl::limits::LOOP_PASSES;
use crate::glsl::shader::Shader;
use crate::glsl::tree::*;
use crate::glsl::types::Type;

/// A `mediump` int holds no more, so a counter that went further might wrap round.
const LARGEST_COUNT: f64 = 32_767.0;
/// A half float tells this many steps from zero apart with room to spare.
const FLOAT_STEPS: f64 = 512.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Counter {
    pub variable: VarId,
    pub start: ExprId,
    pub first: f64,
    pub stride: f64,
    /// The part of the condition that compares the counter, on the left, with a constant.
    pub test: Option<(BinaryOp, ExprId)>,
    /// Whether `test` is all of the condition.
    pub whole: bool,
    /// The most passes, or one more than the limit if nothing else bounds them.
    pub passes: usize,
}

impl Counter {
    /// The counter of a `for`. The caller checks that only the loop's head writes to it.
    pub(super) fn of(shader: &Shader, statement: StmtId) -> Option<Self> {
        let StmtKind::Loop { init, condition, step, body, .. } = &shader[statement].kind else { return None };
        let (variable, start) = start_of(shader, init)?;
        let (first, stride) = (number(shader, start)?, stride_of(shader, variable, (*step)?)?);
        let mut counter =
            Self { variable, start, first, stride, test: None, whole: false, passes: LOOP_PASSES + 1 };
        if let Some(condition) = condition.filter(|&it| !has_effects(shader, it)) {
            counter.bound_by_condition(shader, condition);
            if counter.test.is_none() && first >= 0.0 && stride > 0.0 {
                let length = shortest_indexed(shader, body, variable).map_or(f64::INFINITY, f64::from);
                counter.passes = counter.passes.min(((length - first) / stride).ceil() as usize);
            }
        }
        let reach = first.abs().max(counter.last().abs());
        let is_safe = match shader[variable].ty {
            Type::INT => true,
            Type::FLOAT => {
                counter.test.is_some() && reach <= FLOAT_STEPS * stride.abs() && stride.abs() > 1e-4
            }
            _ => false,
        };
        (is_safe && stride != 0.0 && reach <= LARGEST_COUNT).then_some(counter)
    }

    /// The counter's value after its last pass.
    pub fn last(&self) -> f64 {
        self.first + self.stride * self.passes as f64
    }

    fn bound_by_condition(&mut self, shader: &Shader, condition: ExprId) {
        use BinaryOp::*;
        let mut parts = vec![condition];
        while let Some(part) = parts.pop() {
            let ExprKind::Binary(op, left, right) = shader[part].kind else { continue };
            let (op, counter, bound) = match op {
                And => {
                    parts.extend([left, right]);
                    continue;
                }
                _ if is_variable(shader, unconverted(shader, left), self.variable) => (op, left, right),
                Less => (Greater, right, left),
                LessEqual => (GreaterEqual, right, left),
                Greater => (Less, right, left),
                GreaterEqual => (LessEqual, right, left),
                _ => (op, right, left),
            };
            if !is_variable(shader, unconverted(shader, counter), self.variable) {
                continue;
            }
            let Some(end) = number(shader, bound) else { continue };
            let (steps, is_int) = ((end - self.first) / self.stride, shader[self.variable].ty == Type::INT);
            let passes = match (op, self.stride > 0.0) {
                (Less, true) | (Greater, false) => steps.ceil(),
                (LessEqual, true) | (GreaterEqual, false) => steps.floor() + 1.0,
                (NotEqual, _) if is_int && steps >= 0.0 && steps.fract() == 0.0 => steps,
                _ => continue,
            };
            // Rounding may give a float counter one more pass.
            let passes = passes.max(0.0) + f64::from(u8::from(!is_int));
            if passes < self.passes as f64 {
                self.passes = passes as usize;
                self.test = is_variable(shader, counter, self.variable).then_some((op, bound));
                self.whole = self.test.is_some() && part == condition;
            }
        }
    }
}

fn number(shader: &Shader, expr: ExprId) -> Option<f64> {
    shader.constant(expr)?.first().copied().filter(|number| number.is_finite())
}

fn is_variable(shader: &Shader, expr: ExprId, variable: VarId) -> bool {
    shader[expr].kind == ExprKind::Variable(variable)
}

fn unconverted(shader: &Shader, expr: ExprId) -> ExprId {
    match shader[expr].kind {
        ExprKind::Convert(inner) => inner,
        _ => expr,
    }
}

fn has_effects(shader: &Shader, root: ExprId) -> bool {
    shader
        .subtree(root)
        .any(|it| matches!(shader[it].kind, ExprKind::Call(..)) || !shader.targets(it).is_empty())
}

/// From `int i = 0`, or from `i = 0`.
fn start_of(shader: &Shader, init: &[StmtId]) -> Option<(VarId, ExprId)> {
    let &[only] = init else { return None };
    let (variable, start) = match shader[only].kind {
        StmtKind::Declare(variable) => (variable, shader[variable].initializer?),
        StmtKind::Expr(expr) => {
            let ExprKind::Assign { op: None, target, value } = shader[expr].kind else { return None };
            let ExprKind::Variable(variable) = shader[target].kind else { return None };
            (variable, value)
        }
        _ => return None,
    };
    (shader[variable].storage == Storage::Local).then_some((variable, start))
}

/// From `i++`, `i -= 2` or `i = i + 2`.
fn stride_of(shader: &Shader, variable: VarId, step: ExprId) -> Option<f64> {
    let is_counter = |expr| is_variable(shader, expr, variable);
    let (op, amount) = match shader[step].kind {
        ExprKind::Increment { target, by, .. } if is_counter(target) => return Some(by.into()),
        ExprKind::Assign { op, target, value } if is_counter(target) => match (op, &shader[value].kind) {
            (Some(op), _) => (op, value),
            (None, &ExprKind::Binary(op, left, right)) if is_counter(left) => (op, right),
            _ => return None,
        },
        _ => return None,
    };
    match op {
        BinaryOp::Add => number(shader, amount),
        BinaryOp::Subtract => number(shader, amount).map(|amount| -amount),
        _ => None,
    }
}

/// The length of the shortest array that `body` is sure to index with `index`. A loop over `lights[i]` cannot
/// rightly go on past the last light, whatever its condition says.
fn shortest_indexed(shader: &Shader, body: &[StmtId], index: VarId) -> Option<u32> {
    let mut lengths = Vec::new();
    let mut bodies = vec![(body, index)];
    while let Some((body, index)) = bodies.pop() {
        for &statement in body {
            let is_loop = matches!(shader[statement].kind, StmtKind::Loop { .. });
            let mut certain = Vec::from_iter(shader.own_expressions(statement).filter(|_| !is_loop));
            while let Some(expr) = certain.pop() {
                let kind = &shader[expr].kind;
                match *kind {
                    ExprKind::Index(whole, at) if is_variable(shader, at, index) => {
                        lengths.extend(shader[whole].ty.indexed().map(|(_, length)| length));
                    }
                    ExprKind::Call(function, ref arguments) => {
                        let Function { parameters, body, .. } = &shader[function];
                        let given = arguments.iter().position(|&it| is_variable(shader, it, index));
                        let parameter =
                            given.map(|at| parameters[at]).filter(|&it| !writes(shader, body, it));
                        bodies.extend(parameter.map(|it| (&body[..], it)));
                    }
                    _ => {}
                }
                let may_skip = matches!(
                    kind,
                    ExprKind::Select { .. } | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..)
                );
                certain.extend(kind.operands().take(if may_skip { 1 } else { usize::MAX }));
            }
            let leaves = |it: StmtId| {
                matches!(
                    shader[it].kind,
                    StmtKind::Continue | StmtKind::Break | StmtKind::Return(_) | StmtKind::Discard
                )
            };
            if shader.statements_in(&[statement]).any(leaves) {
                break;
            }
        }
    }
    lengths.into_iter().min()
}

fn writes(shader: &Shader, body: &[StmtId], variable: VarId) -> bool {
    let mut targets = shader.expressions_in(body).flat_map(|it| shader.targets(it));
    targets.any(|it| shader.root_variable(it) == Some(variable))
}
