//! Follows the calls: refuses recursion and what is too large once they are expanded, and marks what `main` reaches.

use crate::glsl::fault::{FaultKind, Limit};
use crate::glsl::limits;
use crate::glsl::report::Report;
use crate::glsl::shader::Shader;
use crate::glsl::source::Span;
use crate::glsl::tree::{ExprId, ExprKind, FunctionId, Item, StmtId, StmtKind};

#[derive(Default)]
struct Size {
    nodes: usize,
    depth: usize,
    /// The calls that are not yet counted, each with its depth.
    calls: Vec<(FunctionId, usize, Span)>,
    /// Its calls are being counted.
    open: bool,
}

impl Size {
    fn add_expression(&mut self, shader: &Shader, root: ExprId, depth: usize) {
        let mut stack = vec![(root, depth + 1)];
        while let Some((id, depth)) = stack.pop() {
            let expr = &shader[id];
            // Copying or comparing a large array is as much work as many small nodes.
            let is_part = matches!(expr.kind, ExprKind::Index(..) | ExprKind::Field(..));
            let copied = if is_part {
                0
            } else {
                expr.kind.operands().map(|it| shader.components(shader[it].ty) / 17).sum()
            };
            self.nodes += 1 + copied;
            self.depth = self.depth.max(depth);
            if let ExprKind::Call(function, _) = expr.kind {
                self.calls.push((function, depth, expr.span));
            }
            stack.extend(expr.kind.operands().map(|operand| (operand, depth + 1)));
        }
    }

    fn of_body(shader: &Shader, body: &[StmtId]) -> Self {
        let mut size = Self::default();
        let mut stack: Vec<(StmtId, usize)> = body.iter().map(|&id| (id, 1)).collect();
        while let Some((id, depth)) = stack.pop() {
            size.nodes += match shader[id].kind {
                StmtKind::Expr(_) => 0,
                StmtKind::Declare(variable) => 1 + shader.components(shader[variable].ty) / 17,
                _ => 1,
            };
            size.depth = size.depth.max(depth);
            shader.own_expressions(id).for_each(|root| size.add_expression(shader, root, depth));
            stack.extend(shader[id].kind.inner().map(|inner| (inner, depth + 1)));
        }
        size
    }

    fn excess(&self) -> Option<Limit> {
        let depth = (self.depth > limits::DEPTH).then_some(Limit::Depth);
        depth.or((self.nodes > limits::NODES).then_some(Limit::Nodes))
    }
}

pub fn check(shader: &mut Shader, report: &mut Report) {
    let mut sizes: Vec<Size> = shader.functions.iter().map(|it| Size::of_body(shader, &it.body)).collect();
    // The whole stage counts as one more function, which gives the globals their values and calls `main`.
    let mut stage = Size { calls: vec![(shader.main, 0, shader[shader.main].span)], ..Size::default() };
    for item in &shader.items {
        if let Item::Variable(id) = *item {
            shader[id].initializer.into_iter().for_each(|root| stage.add_expression(shader, root, 0));
        }
    }
    sizes.push(stage);
    for root in 0..sizes.len() {
        if expand(root, &mut sizes, shader, report).is_none() {
            return;
        }
    }
    mark_reached(shader);
}

/// Adds to a function the sizes of all that it calls. None after a fault.
fn expand(root: usize, sizes: &mut [Size], shader: &Shader, report: &mut Report) -> Option<()> {
    let mut path = vec![root];
    let mut place = shader.functions.get(root).map_or(Span::default(), |function| function.span);
    while let Some(&caller) = path.last() {
        if let Some(limit) = sizes[caller].excess() {
            report.refuse(limit, place);
            return None;
        }
        sizes[caller].open = !sizes[caller].calls.is_empty();
        let Some(&(function, depth, span)) = sizes[caller].calls.last() else {
            path.pop();
            continue;
        };
        let callee = &sizes[function.0 as usize];
        place = span;
        if callee.open {
            let message =
                format!("`{}` calls itself, here or through other functions.", shader[function].name);
            report.add(FaultKind::Recursion, span, &message).hint("GLSL has no recursion: use a loop.");
            return None;
        }
        if callee.calls.is_empty() {
            let (nodes, depth) = (callee.nodes, callee.depth + depth);
            let caller = &mut sizes[caller];
            (caller.nodes, caller.depth) = (caller.nodes + nodes, caller.depth.max(depth));
            caller.calls.pop();
        } else {
            path.push(function.0 as usize);
        }
    }
    Some(())
}

fn mark_reached(shader: &mut Shader) {
    let mut functions = vec![shader.main];
    let mut variables = Vec::new();
    let mut uses: Vec<ExprId> = Vec::new();
    loop {
        if let Some(expr) = uses.pop() {
            match shader[expr].kind {
                ExprKind::Variable(id) => variables.push(id),
                ExprKind::Call(id, _) => functions.push(id),
                _ => {}
            }
            uses.extend(shader[expr].kind.operands());
        } else if let Some(id) = variables.pop() {
            let variable = &mut shader.variables[id.0 as usize];
            if !std::mem::replace(&mut variable.reached, true) {
                uses.extend(variable.initializer);
            }
        } else if let Some(id) = functions.pop() {
            if !std::mem::replace(&mut shader.functions[id.0 as usize].reached, true) {
                variables.extend(&shader[id].parameters);
                for statement in shader.statements_in(&shader[id].body) {
                    match shader[statement].kind {
                        StmtKind::Declare(variable) => variables.push(variable),
                        _ => uses.extend(shader.own_expressions(statement)),
                    }
                }
            }
        } else {
            return;
        }
    }
}
