//! Makes the graph from the traces of the two stages, by following each number through the variables.

use super::flow::{Flow, Lanes, Node, NodeId, Op};
use crate::glsl::run::{Event, Machine, Subject};
use crate::glsl::{ExprId, ExprKind, Shader, Special, Stage, StmtKind, Storage, UnaryOp, VarId};
use crate::shader::Pair;
use std::collections::BTreeMap;

/// Four lamps of physically based lighting take a tenth of this.
const MOST_EVENTS: usize = 20_000;

type Sources = Vec<(NodeId, Lanes)>;
/// For each variable, the writes that stand in each of its numbers.
type Memory = Vec<Vec<Sources>>;

/// `None` if the run is too long to follow. Both stages ran in the same `lanes`.
pub fn follow(pair: &Pair, machines: &[Machine; 2], lanes: usize) -> Option<Flow> {
    let traces = machines.each_ref().map(Machine::trace);
    if traces.iter().any(|trace| trace.is_cut_short() || trace.events().len() > MOST_EVENTS) {
        return None;
    }
    let [vertex, fragment] = &pair.stages;
    let mut flow = Flow::default();
    let mut first = Follower::new(pair, vertex, lanes);
    traces[0].events().enumerate().for_each(|(at, event)| first.take(&mut flow, at, event));
    let mut second = Follower::new(pair, fragment, lanes);
    for to in fragment.stored(Storage::Varying) {
        if let Some(from) = vertex.find(Storage::Varying, &fragment[to].name) {
            second.memory[to.0 as usize] = first.memory[from.0 as usize].clone();
        }
    }
    traces[1].events().enumerate().for_each(|(at, event)| second.take(&mut flow, at, event));
    let position = vertex.stored(Storage::Special(Special::Position)).next();
    flow.position = position.map(|id| first.recall(id, &[0, 1, 2, 3], Lanes::MAX)).unwrap_or_default();
    flow.color =
        fragment.color_output().map(|id| second.recall(id, &[0, 1, 2], Lanes::MAX)).unwrap_or_default();
    Some(flow)
}

struct Follower<'a> {
    shader: &'a Shader,
    lanes: usize,
    memory: Memory,
    /// By expression: its newest value, until that is used.
    latest: Vec<Option<NodeId>>,
    /// By expression: the one that holds it.
    parents: Vec<Option<ExprId>>,
    is_condition: Vec<bool>,
    /// By variable: the arguments that may fill it. By function: what it may return.
    arguments: Vec<Vec<ExprId>>,
    results: Vec<Vec<ExprId>>,
    inputs: BTreeMap<(VarId, usize), usize>,
}

impl<'a> Follower<'a> {
    fn new(pair: &Pair, shader: &'a Shader, lanes: usize) -> Self {
        let count = shader.expressions.len();
        let (mut parents, mut is_condition) = (vec![None; count], vec![false; count]);
        let mut arguments = vec![Vec::new(); shader.variables.len()];
        for (id, expr) in (0..).map(ExprId).zip(&shader.expressions) {
            expr.kind.operands().for_each(|operand| parents[operand.0 as usize] = Some(id));
            if let ExprKind::Call(function, given) = &expr.kind {
                let pairs = shader[*function].parameters.iter().zip(given);
                pairs.for_each(|(parameter, &argument)| arguments[parameter.0 as usize].push(argument));
            }
        }
        let mut results = vec![Vec::new(); shader.functions.len()];
        for (function, results) in shader.functions.iter().zip(&mut results) {
            for statement in shader.statements_in(&function.body) {
                match shader[statement].kind {
                    StmtKind::Return(value) => results.extend(value),
                    StmtKind::If { condition, .. } => is_condition[condition.0 as usize] = true,
                    _ => {}
                }
            }
        }
        let places = pair.inputs.iter().map(|input| input.places[shader.stage as usize]);
        let inputs = places.enumerate().filter_map(|(index, place)| Some((place?, index))).collect();
        let memory = vec![Vec::new(); shader.variables.len()];
        Self {
            shader,
            lanes,
            memory,
            latest: vec![None; count],
            parents,
            is_condition,
            arguments,
            results,
            inputs,
        }
    }

    fn take(&mut self, flow: &mut Flow, index: usize, event: Event) {
        let shader = self.shader;
        let ty = match event.subject {
            Subject::Statement(id) => {
                if let StmtKind::Declare(variable) = shader[id].kind {
                    self.memory[variable.0 as usize].clear();
                }
                return;
            }
            Subject::Variable(id) => shader[id].ty,
            Subject::Expr(id) | Subject::Written(id) => shader[id].ty,
        };
        let rows = (0..event.components()).filter(|_| ty.scalar().is_some());
        let mut node = Node {
            stage: shader.stage,
            subject: event.subject,
            event: index,
            op: Op::Write,
            ty,
            operands: Vec::new(),
            from: Vec::new(),
            ran: (0..self.lanes).filter(|&lane| event.ran(lane)).fold(0, |all, lane| all | 1 << lane),
            is_condition: false,
            numbers: Vec::from_iter(rows.map(|row| event.component(row))).concat(),
            lanes: self.lanes,
        };
        let id = flow.nodes.len();
        match event.subject {
            Subject::Expr(expr) => {
                self.evaluate(flow, expr, &mut node);
                self.latest[expr.0 as usize] = Some(id);
            }
            Subject::Variable(variable) => {
                let given = shader[variable].initializer.iter().chain(&self.arguments[variable.0 as usize]);
                let Some(&value) = given.max_by_key(|expr| self.latest[expr.0 as usize]) else { return };
                self.use_operands(flow, &[value], &mut node);
                if let Some((whole, part)) = self.place(flow, value).filter(|_| node.from.is_empty()) {
                    node.from = self.recall(whole, &part, node.ran);
                }
                self.store(variable, &Vec::from_iter(0..shader.components(ty)), (id, node.ran));
            }
            Subject::Written(target) => {
                let place = self.place(flow, target);
                self.write(flow, target, &mut node);
                place.into_iter().for_each(|(variable, part)| self.store(variable, &part, (id, node.ran)));
            }
            Subject::Statement(_) => {}
        }
        flow.nodes.push(node);
    }

    fn use_operands(&mut self, flow: &Flow, operands: &[ExprId], node: &mut Node) {
        node.operands.extend(operands.iter().filter_map(|operand| self.latest[operand.0 as usize].take()));
        node.from = node.operands.iter().map(|&operand| (operand, flow[operand].ran)).collect();
    }

    fn evaluate(&mut self, flow: &Flow, expr: ExprId, node: &mut Node) {
        let kind = &self.shader[expr].kind;
        node.is_condition = self.is_condition[expr.0 as usize];
        if let Some((variable, part)) = self.place(flow, expr) {
            let storage = self.shader[variable].storage;
            let input = self.inputs.range(..=(variable, part[0])).next_back();
            node.op = match input.filter(|((whole, _), _)| *whole == variable) {
                Some((_, &input)) if node.ty.array.is_none() => Op::Input(input),
                _ if storage == Storage::Varying && node.stage == Stage::Fragment => Op::Interpolate,
                _ => Op::Read,
            };
            node.operands.extend(kind.operands().filter_map(|operand| self.latest[operand.0 as usize]));
            node.from = self.recall(variable, &part, node.ran);
            return;
        }
        let operands = match *kind {
            ExprKind::Call(function, _) => self.results[function.0 as usize].clone(),
            _ => kind.operands().collect(),
        };
        self.use_operands(flow, &operands, node);
        node.op = match *kind {
            ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Float(_) => Op::Literal,
            ExprKind::Unary(UnaryOp::Negate, _) => Op::Negate,
            ExprKind::Binary(op, ..) => Op::Binary(op),
            ExprKind::Builtin(builtin, _) => Op::Builtin(builtin),
            ExprKind::Construct(_) => Op::Construct,
            ExprKind::Unary(..) | ExprKind::Increment { .. } => Op::Other,
            _ => Op::Read,
        };
    }

    fn write(&mut self, flow: &Flow, target: ExprId, node: &mut Node) {
        let Some(parent) = self.parents[target.0 as usize] else { return };
        match &self.shader[parent].kind {
            &ExprKind::Assign { op: None, value, .. } => self.use_operands(flow, &[value], node),
            &ExprKind::Assign { op: Some(op), value, .. } => {
                node.op = Op::Binary(op);
                self.use_operands(flow, &[target, value], node);
            }
            ExprKind::Call(function, given) => {
                let mut pairs = self.shader[*function].parameters.iter().zip(given);
                if let Some((&parameter, _)) = pairs.find(|(_, &argument)| argument == target) {
                    let whole = Vec::from_iter(0..self.shader.components(node.ty));
                    node.from = self.recall(parameter, &whole, node.ran);
                }
            }
            _ => node.op = Op::Other,
        }
        // The assignment's own value is what it wrote.
        if matches!(self.shader[parent].kind, ExprKind::Assign { .. }) {
            self.latest[target.0 as usize] = Some(flow.nodes.len());
        }
    }

    /// The variable, and which of its numbers. An index is taken at the first point.
    fn place(&self, flow: &Flow, expr: ExprId) -> Option<(VarId, Vec<usize>)> {
        let shader = self.shader;
        let size = shader.components(shader[expr].ty);
        let (whole, start) = match shader[expr].kind {
            ExprKind::Variable(variable) => return Some((variable, (0..size.max(1)).collect())),
            ExprKind::Swizzle(whole, swizzle) => {
                let (variable, all) = self.place(flow, whole)?;
                return Some((variable, swizzle.components().iter().map(|&at| all[at as usize]).collect()));
            }
            ExprKind::Field(whole, field) => match shader[whole].ty.base {
                crate::glsl::Base::Struct(id) => (whole, shader.field_offset(id, field)),
                _ => return None,
            },
            ExprKind::Index(whole, index) => {
                let index = self.latest[index.0 as usize].map(|node| &flow[node]);
                let number = index.map_or(0.0, |node| node.number(0, node.first_lane())) as usize;
                (whole, number.min(shader[whole].ty.indexed()?.1 as usize - 1) * size)
            }
            _ => return None,
        };
        let (variable, all) = self.place(flow, whole)?;
        Some((variable, all.get(start..start + size.max(1))?.to_vec()))
    }

    fn recall(&self, variable: VarId, part: &[usize], ran: Lanes) -> Sources {
        let numbers = part.iter().filter_map(|&at| self.memory[variable.0 as usize].get(at));
        let mut sources = Vec::from_iter(numbers.flatten().map(|&(node, lanes)| (node, lanes & ran)));
        sources.retain(|&(_, lanes)| lanes != 0);
        sources.sort_unstable();
        sources.dedup();
        sources
    }

    fn store(&mut self, variable: VarId, part: &[usize], (node, ran): (NodeId, Lanes)) {
        let numbers = &mut self.memory[variable.0 as usize];
        for &at in part {
            numbers.resize(numbers.len().max(at + 1), Vec::new());
            numbers[at].iter_mut().for_each(|(_, lanes)| *lanes &= !ran);
            numbers[at].retain(|&(_, lanes)| lanes != 0);
            numbers[at].push((node, ran));
        }
    }
}
