//! Ways through the tree that need no recursion.

use super::builtins::Builtin;
use super::shader::Shader;
use super::tree::*;

impl ExprKind {
    /// In the order of the text.
    pub fn operands(&self) -> impl DoubleEndedIterator<Item = ExprId> + '_ {
        use ExprKind::*;
        let (few, many): ([Option<ExprId>; 3], &[ExprId]) = match *self {
            Bool(_) | Int(_) | Float(_) | Variable(_) => ([None; 3], &[]),
            Unary(_, a) | Increment { target: a, .. } | Convert(a) | Swizzle(a, _) | Field(a, _) => {
                ([Some(a), None, None], &[])
            }
            Binary(_, a, b) | Assign { target: a, value: b, .. } | Sequence(a, b) | Index(a, b) => {
                ([Some(a), Some(b), None], &[])
            }
            Select { condition, then, otherwise } => ([condition, then, otherwise].map(Some), &[]),
            Construct(ref list) | Call(_, ref list) | Builtin(_, ref list) => ([None; 3], list),
        };
        few.into_iter().flatten().chain(many.iter().copied())
    }
}

impl StmtKind {
    /// The statements directly inside this one, in the order of the text.
    pub fn inner(&self) -> impl DoubleEndedIterator<Item = StmtId> + '_ {
        let (first, second, cases): (&[StmtId], &[StmtId], &[Case]) = match self {
            Self::Block(body) => (body, &[], &[]),
            Self::If { then, otherwise, .. } => (then, otherwise, &[]),
            Self::Loop { init, body, .. } => (init, body, &[]),
            Self::Switch { cases, .. } => (&[], &[], cases),
            _ => (&[], &[], &[]),
        };
        first.iter().chain(second).chain(cases.iter().flat_map(|case| &case.body)).copied()
    }
}

impl Shader {
    /// The expressions that the statement itself holds, a declaration's initializer among them.
    pub fn own_expressions(&self, statement: StmtId) -> impl Iterator<Item = ExprId> {
        let pair = match self[statement].kind {
            StmtKind::Declare(variable) => [self[variable].initializer, None],
            StmtKind::Expr(it)
            | StmtKind::If { condition: it, .. }
            | StmtKind::Switch { selector: it, .. } => [Some(it), None],
            StmtKind::Loop { condition, step, .. } => [condition, step],
            StmtKind::Return(value) => [value, None],
            _ => [None, None],
        };
        pair.into_iter().flatten()
    }

    /// These statements and all inside them, each before those that it holds. Calls are not followed.
    pub fn statements_in(&self, body: &[StmtId]) -> impl Iterator<Item = StmtId> + '_ {
        let mut stack: Vec<StmtId> = body.iter().rev().copied().collect();
        std::iter::from_fn(move || stack.pop().inspect(|&next| stack.extend(self[next].kind.inner().rev())))
    }

    /// This expression and all inside it, each before its operands. Calls are not followed.
    pub fn subtree(&self, root: ExprId) -> impl Iterator<Item = ExprId> + '_ {
        let mut stack = vec![root];
        std::iter::from_fn(move || {
            stack.pop().inspect(|&next| stack.extend(self[next].kind.operands().rev()))
        })
    }

    /// Every expression in these statements, at any depth.
    pub fn expressions_in(&self, body: &[StmtId]) -> impl Iterator<Item = ExprId> + '_ {
        self.statements_in(body).flat_map(|it| self.own_expressions(it)).flat_map(|root| self.subtree(root))
    }

    /// The variable of which this is the whole or a part, as `lights` is for `lights[i].color.r`.
    pub fn root_variable(&self, mut expr: ExprId) -> Option<VarId> {
        loop {
            match self[expr].kind {
                ExprKind::Variable(variable) => return Some(variable),
                ExprKind::Swizzle(whole, _) | ExprKind::Field(whole, _) | ExprKind::Index(whole, _) => {
                    expr = whole
                }
                _ => return None,
            }
        }
    }

    /// The operands that this one node writes to: an assignment's target, or a call's `out` arguments.
    pub fn targets(&self, expr: ExprId) -> Vec<ExprId> {
        match &self[expr].kind {
            ExprKind::Assign { target, .. } | ExprKind::Increment { target, .. } => vec![*target],
            ExprKind::Builtin(Builtin::Modf, arguments) => arguments[1..].to_vec(),
            ExprKind::Call(function, arguments) => (self[*function].parameters.iter().zip(arguments))
                .filter(|(&parameter, _)| self[parameter].storage != Storage::Parameter(Direction::In))
                .map(|(_, &argument)| argument)
                .collect(),
            _ => Vec::new(),
        }
    }
}
