//! Walks a pair once, through calls and varyings, to make its `Flow`. A loop's body is walked once.

use super::flow::{Flow, NodeId, Op};
use super::memory::{Held, Memory};
use super::slot::Slots;
use crate::glsl::*;
use std::collections::HashMap;
use std::rc::Rc;

/// Each `if (…) return;` nests the rest of its block one level deeper, up to this many.
const MOST_EARLY_EXITS: usize = 24;

/// Without a vertex shader, the fragment shader's varyings are inputs too.
pub fn trace(vertex: Option<&Shader>, fragment: &Shader) -> (Flow, Slots) {
    let (mut flow, mut slots) = (Flow::new(), Slots::default());
    let mut varyings: HashMap<&str, Held> = HashMap::new();
    for shader in vertex.into_iter().chain([fragment]) {
        let memory = Memory::new(shader.variables.len() + 1);
        let mut tracer = Tracer { shader, flow: &mut flow, memory, early_exits: 0 };
        for id in shader.variable_ids() {
            let Variable { name, ty, storage, .. } = &shader[id];
            let is_varying = *storage == Storage::Varying;
            if matches!(storage, Storage::Uniform | Storage::Attribute) || (is_varying && vertex.is_none()) {
                slots.add(shader, id);
                let value = tracer.input(&slots, *storage, name.clone(), *ty);
                tracer.set(id, value);
            } else if let Some(value) = varyings.get(name.as_str()).filter(|_| is_varying) {
                tracer.set(id, value.clone());
            }
        }
        for item in &shader.items {
            match *item {
                Item::Variable(id) if matches!(shader[id].storage, Storage::Global | Storage::Const) => {
                    tracer.declare(id);
                }
                _ => {}
            }
        }
        tracer.block(&shader[shader.main].body);
        let held = |id: VarId| tracer.memory.get(id.0 as usize);
        let node = |id: Option<VarId>| id.map_or(Flow::UNKNOWN, |id| held(id).node());
        if shader.stage == Stage::Vertex {
            varyings.extend(shader.stored(Storage::Varying).map(|id| (shader[id].name.as_str(), held(id))));
            flow.position = node(shader.stored(Storage::Special(Special::Position)).next());
        } else {
            flow.color = node(shader.color_output());
        }
    }
    (flow, slots)
}

struct Tracer<'a> {
    shader: &'a Shader,
    flow: &'a mut Flow,
    /// A place for each variable, and a last one for what the current function returns.
    memory: Memory,
    early_exits: usize,
}

impl Tracer<'_> {
    fn set(&mut self, id: VarId, value: Held) {
        self.memory.set(id.0 as usize, value);
    }

    fn input(&mut self, slots: &Slots, storage: Storage, mut path: String, ty: Type) -> Held {
        if ty.array.is_some() {
            path += "[]";
        }
        let Base::Struct(id) = ty.base else {
            let op = slots.find(storage, path).map_or(Op::Other, Op::Slot);
            return Held::Node(self.flow.push(op, &[], Type::of(ty.base).width().unwrap_or(0)));
        };
        let fields = self.shader[id].fields.iter();
        let fields =
            fields.map(|field| self.input(slots, storage, format!("{path}.{}", field.name), field.ty));
        Held::Struct(Rc::new(fields.collect()))
    }

    fn declare(&mut self, id: VarId) {
        let value = self.shader[id].initializer.map_or(Held::UNSET, |value| self.value(value));
        self.set(id, value);
    }

    fn branch(&mut self, condition: NodeId, then: &[StmtId], otherwise: &[StmtId]) {
        let mark = self.memory.mark();
        self.block(then);
        let then = self.memory.undo(mark);
        self.block(otherwise);
        let otherwise = self.memory.undo(mark);
        self.memory.join(self.flow, condition, then, otherwise);
    }

    fn block(&mut self, statements: &[StmtId]) {
        let shader = self.shader;
        for (at, &id) in statements.iter().enumerate() {
            match &shader[id].kind {
                StmtKind::Block(inner) => self.block(inner),
                StmtKind::Declare(variable) => self.declare(*variable),
                StmtKind::Expr(expr) => drop(self.value(*expr)),
                StmtKind::If { condition, then, otherwise } => {
                    let condition = self.value(*condition).node();
                    if otherwise.is_empty() && self.exits(then) && self.early_exits < MOST_EARLY_EXITS {
                        self.early_exits += 1;
                        self.branch(condition, then, &statements[at + 1..]);
                        self.early_exits -= 1;
                        return;
                    }
                    self.branch(condition, then, otherwise);
                }
                StmtKind::Loop { init, condition, step, body, .. } => {
                    self.block(init);
                    self.start_counters(condition.iter().chain(step));
                    condition.iter().for_each(|&condition| drop(self.value(condition)));
                    self.block(body);
                }
                StmtKind::Switch { selector, cases } => self.switch(*selector, cases),
                StmtKind::Return(Some(value)) => {
                    let (value, place) = (self.value(*value), shader.variables.len());
                    let returned = Held::either(self.flow, Flow::UNKNOWN, value, self.memory.get(place));
                    self.memory.set(place, returned);
                }
                _ => {}
            }
        }
    }

    fn exits(&self, statements: &[StmtId]) -> bool {
        statements.last().is_some_and(|&last| match &self.shader[last].kind {
            StmtKind::Block(inner) => self.exits(inner),
            StmtKind::If { then, otherwise, .. } => self.exits(then) && self.exits(otherwise),
            kind => matches!(kind, StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue),
        })
    }

    /// A variable in a loop's head that starts as a constant, and may change, counts the passes.
    fn start_counters<'e>(&mut self, head: impl Iterator<Item = &'e ExprId>) {
        let shader = self.shader;
        for operand in head.flat_map(|&expr| shader[expr].kind.operands().take(1)) {
            let ExprKind::Variable(id) = shader[operand].kind else { continue };
            let start = self.memory.get(id.0 as usize).node();
            if shader[id].storage != Storage::Const && self.flow.constant(start).is_some() {
                let counter = self.flow.push(Op::Counter, &[], 1);
                self.set(id, Held::Node(counter));
            }
        }
    }

    fn switch(&mut self, selector: ExprId, cases: &[Case]) {
        let selector = self.value(selector).node();
        cases.iter().filter(|case| case.label.is_none()).for_each(|case| self.block(&case.body));
        for (label, body) in cases.iter().filter_map(|case| Some((case.label?, &case.body))) {
            let label = self.flow.push(Op::Constant(label as f32), &[], 1);
            let condition = self.flow.push(Op::Compare(BinaryOp::Equal), &[selector, label], 1);
            self.branch(condition, body, &[]);
        }
    }

    fn value(&mut self, id: ExprId) -> Held {
        let shader = self.shader;
        match &shader[id].kind {
            ExprKind::Variable(variable) => self.memory.get(variable.0 as usize),
            ExprKind::Call(function, args) => self.call(&shader[*function], args),
            kind => {
                let mut operands = Vec::new();
                for operand in kind.operands() {
                    operands.push(self.value(operand));
                }
                self.combine(&shader[id], operands)
            }
        }
    }

    /// Apart from `value`, whose frame must stay small since it recurses.
    #[inline(never)]
    fn combine(&mut self, expr: &Expr, mut operands: Vec<Held>) -> Held {
        let (shader, flow) = (self.shader, &mut *self.flow);
        let nodes = Vec::from_iter(operands.iter().map(Held::node));
        let width = expr.ty.width().unwrap_or(0);
        let mut binary = |op, a: ExprId, b: ExprId| {
            flow.binary(op, [nodes[0], nodes[1]], [shader[a].ty, shader[b].ty], width)
        };
        Held::Node(match expr.kind {
            ExprKind::Binary(op, a, b) => binary(op, a, b),
            ExprKind::Assign { op, target, value } => {
                let new = op.map_or_else(|| operands.remove(1), |op| Held::Node(binary(op, target, value)));
                self.memory.store(shader, self.flow, target, new.clone());
                return new;
            }
            ExprKind::Bool(value) => flow.push(Op::Constant(value.into()), &[], 1),
            ExprKind::Int(value) => flow.push(Op::Constant(value as f32), &[], 1),
            ExprKind::Float(value) => flow.push(Op::Constant(value), &[], 1),
            ExprKind::Unary(UnaryOp::Negate, _) => flow.negate(nodes[0]),
            ExprKind::Unary(UnaryOp::Not, _) => flow.push(Op::Not, &nodes, 1),
            ExprKind::Select { .. } => {
                return Held::either(flow, nodes[0], operands.remove(1), operands.remove(1))
            }
            ExprKind::Sequence(..) => return operands.remove(1),
            ExprKind::Construct(_) if expr.ty.array.is_some() => {
                return operands
                    .into_iter()
                    .fold(Held::UNSET, |a, b| Held::either(flow, Flow::UNKNOWN, a, b));
            }
            ExprKind::Construct(_) if expr.ty.scalar().is_none() => return Held::Struct(Rc::new(operands)),
            ExprKind::Construct(_) => flow.construct(&nodes, width),
            ExprKind::Builtin(function, _) => flow.call(function, &nodes, width),
            ExprKind::Swizzle(_, swizzle) => flow.swizzle(nodes[0], swizzle.components()),
            ExprKind::Field(_, index) => return operands[0].field(index),
            ExprKind::Index(array, _) if shader[array].ty.array.is_some() => {
                let counter = flow.bare(nodes[1]);
                if flow[counter].op == Op::Counter {
                    operands[0].for_each_node(&mut |node| {
                        flow.indexed.extend(flow.slot(node).map(|slot| (counter, slot)));
                    });
                }
                return operands.remove(0);
            }
            ExprKind::Index(..) => {
                flow.push(Op::Pick(flow.constant(nodes[1]).unwrap_or(0.0) as u8), &nodes[..1], width)
            }
            _ => nodes[0],
        })
    }

    fn call(&mut self, function: &Function, args: &[ExprId]) -> Held {
        let shader = self.shader;
        let values = Vec::from_iter(args.iter().map(|&arg| self.value(arg)));
        // ES 1.00 lacks these two, so shaders bring their own.
        let copied =
            Builtin::named(&function.name).filter(|f| matches!(f, Builtin::Inverse | Builtin::Transpose));
        if let (Some(builtin), [matrix]) = (copied, &values[..]) {
            return Held::Node(self.flow.call(builtin, &[matrix.node()], 0));
        }
        function.parameters.iter().zip(values).for_each(|(&parameter, value)| self.set(parameter, value));
        let place = shader.variables.len();
        let callers = self.memory.get(place);
        self.memory.set(place, Held::UNSET);
        self.block(&function.body);
        let result = self.memory.get(place);
        self.memory.set(place, callers);
        for (&parameter, &arg) in function.parameters.iter().zip(args) {
            if shader[parameter].storage != Storage::Parameter(Direction::In) {
                self.memory.store(shader, self.flow, arg, self.memory.get(parameter.0 as usize));
            }
        }
        result
    }
}
