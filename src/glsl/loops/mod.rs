//! How often each loop may run, and which loops must count their passes to stay within the limit.

mod counter;

use super::limits::LOOP_PASSES;
use super::shader::Shader;
use super::tree::*;
pub use counter::Counter;
use std::collections::BTreeMap;

/// The most passes that are set aside for constant loops beside loops that count theirs.
const SET_ASIDE: usize = LOOP_PASSES / 4;

pub struct Loops {
    counters: BTreeMap<StmtId, Counter>,
    /// By variable.
    is_counter: Vec<bool>,
    /// By statement. It is set for all that lies in a loop that may run past the limit.
    guarded: Vec<bool>,
    /// The passes that the guarded loops share.
    pub shared_passes: usize,
    /// The most passes of all loops together.
    pub passes: usize,
}

impl Loops {
    pub fn new(shader: &Shader) -> Self {
        let counters = counters(shader);
        let mut is_counter = vec![false; shader.variables.len()];
        counters.values().for_each(|counter| is_counter[counter.variable.0 as usize] = true);
        let guarded = vec![false; shader.statements.len()];
        let mut loops = Self { counters, is_counter, guarded, shared_passes: 0, passes: 0 };

        let bodies = entry_bodies(shader);
        loops.passes = bodies.iter().map(|body| loops.most_passes(shader, body)).sum();
        if loops.passes > LOOP_PASSES {
            let unguarded: usize = bodies.iter().map(|body| loops.guard_long(shader, body)).sum();
            if unguarded > SET_ASIDE {
                loops.guarded.fill(true);
            }
            loops.shared_passes = LOOP_PASSES - if unguarded > SET_ASIDE { 0 } else { unguarded };
            loops.passes = LOOP_PASSES;
        }
        loops
    }

    pub fn counter(&self, statement: StmtId) -> Option<&Counter> {
        self.counters.get(&statement)
    }

    pub fn is_counter(&self, variable: VarId) -> bool {
        self.is_counter[variable.0 as usize]
    }

    /// Whether this loop must count its passes.
    pub fn is_guarded(&self, statement: StmtId) -> bool {
        self.guarded[statement.0 as usize]
    }

    /// The most passes of this loop alone, each time that it starts.
    pub fn own_passes(&self, statement: StmtId) -> usize {
        self.counter(statement).map_or(LOOP_PASSES + 1, |counter| counter.passes)
    }

    fn most_passes(&self, shader: &Shader, body: &[StmtId]) -> usize {
        let mut sum = 0;
        for &statement in body {
            let mut own = 0;
            for function in called_by(shader, statement) {
                own += self.most_passes(shader, &shader[function].body);
            }
            sum += match &shader[statement].kind {
                StmtKind::Loop { init, body, .. } => {
                    let each = (1 + own + self.most_passes(shader, body)).min(LOOP_PASSES + 1);
                    self.most_passes(shader, init) + own + self.own_passes(statement) * each
                }
                StmtKind::If { then, otherwise, .. } => {
                    own + self.most_passes(shader, then).max(self.most_passes(shader, otherwise))
                }
                kind => own + self.most_passes(shader, &Vec::from_iter(kind.inner())),
            };
            sum = sum.min(LOOP_PASSES + 1);
        }
        sum
    }

    /// Guards each loop that may pass the limit, with all that runs in it. Gives the passes of the others.
    fn guard_long(&mut self, shader: &Shader, body: &[StmtId]) -> usize {
        let mut unguarded = 0;
        let mut stack = Vec::from_iter(body.iter().map(|&it| (it, false)));
        while let Some((statement, mut is_guarded)) = stack.pop() {
            if !is_guarded && matches!(shader[statement].kind, StmtKind::Loop { .. }) {
                let passes = self.most_passes(shader, &[statement]);
                if passes <= LOOP_PASSES {
                    unguarded += passes;
                    continue;
                }
                is_guarded = true;
            }
            self.guarded[statement.0 as usize] |= is_guarded;
            let called = called_by(shader, statement).into_iter().flat_map(|it| &shader[it].body);
            stack.extend(shader[statement].kind.inner().chain(called.copied()).map(|it| (it, is_guarded)));
        }
        unguarded
    }
}

/// The globals that are given a value before `main` starts.
pub(super) fn global_initializers(shader: &Shader) -> impl Iterator<Item = ExprId> + '_ {
    shader.stored(Storage::Global).filter(|&it| shader[it].reached).filter_map(|it| shader[it].initializer)
}

/// The functions that those initializers call, and `main`.
fn entry_bodies(shader: &Shader) -> Vec<&[StmtId]> {
    let called = global_initializers(shader).flat_map(|it| calls_in(shader, it));
    called.chain([shader.main]).map(|it| &shader[it].body[..]).collect()
}

fn calls_in(shader: &Shader, root: ExprId) -> impl Iterator<Item = FunctionId> + '_ {
    shader.subtree(root).filter_map(|it| match shader[it].kind {
        ExprKind::Call(function, _) => Some(function),
        _ => None,
    })
}

fn called_by(shader: &Shader, statement: StmtId) -> Vec<FunctionId> {
    shader.own_expressions(statement).flat_map(|it| calls_in(shader, it)).collect()
}

/// A counter qualifies if only the heads of its loops write to it, and nothing reads it outside them. So
/// `int i; for (i = 0; …)` does too.
fn counters(shader: &Shader) -> BTreeMap<StmtId, Counter> {
    let mut counters = BTreeMap::new();
    let count = shader.variables.len();
    let (mut is_counting, mut is_spoiled, mut stray_writes) =
        (vec![false; count], vec![false; count], vec![0; count]);
    let bodies = shader.functions.iter().filter(|it| it.reached).flat_map(|it| &it.body);
    // With each statement, the counter that ends there, once all inside it has been seen.
    let mut stack: Vec<(_, Option<usize>)> = Vec::from_iter(bodies.map(|&it| (it, None)));
    while let Some((statement, ending)) = stack.pop() {
        if let Some(variable) = ending {
            is_counting[variable] = false;
            continue;
        }
        if let Some(counter) = Counter::of(shader, statement) {
            let variable = counter.variable.0 as usize;
            is_spoiled[variable] |= std::mem::replace(&mut is_counting[variable], true);
            let is_declared_here = shader[counter.variable].initializer == Some(counter.start);
            stray_writes[variable] -= if is_declared_here { 1 } else { 2 };
            stack.push((statement, Some(variable)));
            counters.insert(statement, counter);
        }
        stack.extend(shader[statement].kind.inner().map(|it| (it, None)));
        for expr in shader.own_expressions(statement).flat_map(|it| shader.subtree(it)) {
            if let ExprKind::Variable(VarId(variable)) = shader[expr].kind {
                is_spoiled[variable as usize] |= !is_counting[variable as usize];
            }
            let written = shader.targets(expr).into_iter().filter_map(|it| shader.root_variable(it));
            written.for_each(|it| stray_writes[it.0 as usize] += 1);
        }
    }
    counters.retain(|_, it| !is_spoiled[it.variable.0 as usize] && stray_writes[it.variable.0 as usize] == 0);
    counters
}
