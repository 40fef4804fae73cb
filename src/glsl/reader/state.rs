//! What the reader knows, and how it adds to the tree.

use super::scopes::{Binding, Scopes};
use crate::glsl::fault::{FaultKind, Limit};
use crate::glsl::limits;
use crate::glsl::preprocessor::Preprocessed;
use crate::glsl::report::{Added, Report};
use crate::glsl::shader::Shader;
use crate::glsl::source::{Source, Span};
use crate::glsl::tree::*;
use crate::glsl::types::{Base, Precision, Scalar, StructId, Type};
use crate::glsl::{words, Builtin};

/// A fault of syntax, already reported.
pub struct Stop;
pub type Parsed<T> = Result<T, Stop>;
/// None if a fault in it has been reported.
pub type Value = Option<ExprId>;

/// The length of an array that takes it from its initializer.
pub const UNSIZED: u32 = 0;

#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Facts {
    pub height: usize,
    pub constant: bool,
}

/// The function that is being read.
#[derive(Default)]
pub struct Within {
    /// None if its type has a fault.
    pub result: Option<Type>,
    pub returns: bool,
    pub loops: usize,
    pub switches: usize,
    /// The next function has begun, so this one lacks a `}`.
    pub unclosed: bool,
}

pub struct Reader<'a, 'r> {
    pub code: &'a Preprocessed,
    pub report: &'a mut Report<'r>,
    /// The index of the next token.
    pub at: usize,
    pub shader: Shader,
    pub scopes: Scopes<'a>,
    /// For each expression.
    pub facts: Vec<Facts>,
    /// For each function, whether it has a body yet.
    pub defined: Vec<bool>,
    pub overloads: Vec<Vec<FunctionId>>,
    pub blocks: Vec<Vec<(String, VarId)>>,
    /// For each struct, how deep it is and whether it holds a sampler.
    pub struct_facts: Vec<(usize, bool)>,
    /// The predeclared variables that have been used.
    pub predeclared: Vec<VarId>,
    pub legacy_structs: Vec<StructId>,
    /// Worked out when it is first needed.
    pub is_three_js: Option<bool>,
    /// The names that have been reported as undeclared.
    pub unknown: Vec<&'a str>,
    pub within: Within,
    /// Brackets, prefix operators and statements that are open.
    pub nesting: usize,
    /// Operators that wait for their right side.
    pub waiting: usize,
    pub has_sampler_1d: bool,
    components: usize,
}

impl<'a, 'r> Reader<'a, 'r> {
    pub fn new(code: &'a Preprocessed, report: &'a mut Report<'r>) -> Self {
        let shader = Shader {
            stage: report.stage,
            source: Source::default(),
            version: code.version,
            float_precision: None,
            items: Vec::new(),
            main: FunctionId(0),
            functions: Vec::new(),
            structs: Vec::new(),
            variables: Vec::new(),
            statements: Vec::new(),
            expressions: Vec::new(),
            comments: Vec::new(),
        };
        Self {
            code,
            report,
            at: 0,
            shader,
            scopes: Scopes::default(),
            facts: Vec::new(),
            defined: Vec::new(),
            overloads: Vec::new(),
            blocks: Vec::new(),
            struct_facts: Vec::new(),
            predeclared: Vec::new(),
            legacy_structs: Vec::new(),
            is_three_js: None,
            unknown: Vec::new(),
            within: Within::default(),
            nesting: 0,
            waiting: 0,
            has_sampler_1d: false,
            components: 0,
        }
    }

    pub fn fault(&mut self, kind: FaultKind, span: Span, message: &str) -> Added<'_> {
        self.report.add(kind, span, message)
    }

    /// Reports a fault, and gives no value.
    pub fn fail<T>(&mut self, kind: FaultKind, span: Span, message: &str, hint: &str) -> Option<T> {
        self.report.add(kind, span, message).hint(hint);
        None
    }

    pub fn unsupported<T>(&mut self, span: Span, what: &str) -> Option<T> {
        self.fail(FaultKind::Unsupported, span, &format!("OpenGL ES 2.0 has no {what}."), "")
    }

    /// Whether the text says that it is GLSL ES, which converts nothing by itself.
    pub fn is_strict(&self) -> bool {
        self.shader.version.is_some_and(|version| version.es)
    }

    pub fn ty(&self, expr: ExprId) -> Type {
        self.shader[expr].ty
    }

    /// Such as "a `vec3`" or "an `int`".
    pub fn a(&self, ty: Type) -> String {
        let name = self.shader.type_name(ty);
        format!("{} `{name}`", if name.starts_with(['i', 'A', 'E', 'I', 'O']) { "an" } else { "a" })
    }

    pub fn is_constant(&self, expr: ExprId) -> bool {
        self.facts[expr.0 as usize].constant
    }

    pub fn push(&mut self, kind: ExprKind, ty: Type, mut span: Span) -> Value {
        let constant = match kind {
            ExprKind::Variable(id) => self.shader[id].storage == Storage::Const,
            ExprKind::Builtin(it, _) => !(it.takes_sampler() || it.is_derivative() || it == Builtin::Modf),
            ExprKind::Assign { .. }
            | ExprKind::Increment { .. }
            | ExprKind::Sequence(..)
            | ExprKind::Call(..) => false,
            _ => true,
        };
        let mut facts = Facts { height: 1, constant };
        for operand in kind.operands() {
            let inner = self.facts[operand.0 as usize];
            facts = Facts {
                height: facts.height.max(inner.height + 1),
                constant: facts.constant && inner.constant,
            };
            span = span.to(self.shader[operand].span);
        }
        if facts.height > limits::DEPTH {
            self.report.refuse(Limit::Depth, span);
            return None;
        }
        self.facts.push(facts);
        self.shader.expressions.push(Expr { kind, ty, span });
        Some(ExprId(self.facts.len() as u32 - 1))
    }

    pub fn push_statement(&mut self, kind: StmtKind, span: Span) -> StmtId {
        self.shader.statements.push(Stmt { kind, span });
        StmtId(self.shader.statements.len() as u32 - 1)
    }

    pub fn precision_of(&self, ty: Type, own: Option<Precision>) -> Option<Precision> {
        match Type::of(ty.base).scalar() {
            Some(Scalar::Float) => own.or(self.scopes.defaults.float),
            Some(Scalar::Int) => own.or(self.scopes.defaults.int),
            _ => own.filter(|_| matches!(ty.base, Base::Sampler(_))),
        }
    }

    /// A variable with no qualifiers but its storage. It is not yet in any scope.
    pub fn add_variable(&mut self, name: &str, span: Span, ty: Type, storage: Storage) -> VarId {
        self.components = self.components.saturating_add(self.shader.components(ty));
        if self.components > limits::COMPONENTS {
            self.report.refuse(Limit::Components, span);
        }
        self.shader.variables.push(Variable {
            name: name.to_owned(),
            ty,
            storage,
            precision: None,
            initializer: None,
            value: None,
            location: None,
            flat: false,
            predeclared: false,
            reached: false,
            span,
        });
        VarId(self.shader.variables.len() as u32 - 1)
    }

    pub fn variable(&mut self, id: VarId) -> &mut Variable {
        &mut self.shader.variables[id.0 as usize]
    }

    pub fn bind(&mut self, Name { text, span }: Name<'a>, binding: Binding) {
        if words::is_reserved(text) || text.starts_with("gl_") {
            let message = format!("GLSL keeps the name `{text}` for itself.");
            self.fault(FaultKind::Syntax, span, &message).hint("Choose another name.");
        }
        let earlier = match self.scopes.bind(text, binding) {
            None | Some(Binding::Broken) => return,
            Some(Binding::Variable(id) | Binding::Fixed(id)) => Some(self.shader[id].span),
            Some(Binding::Struct(id)) => Some(self.shader[id].span),
            Some(Binding::Functions(_) | Binding::Block(_)) => None,
        };
        let place =
            earlier.map(|span| format!(", on line {}", self.report.source.line(span))).unwrap_or_default();
        let hint = if self.scopes.level() > 0 { "To change its value, leave out the type." } else { "" };
        self.fault(FaultKind::Redeclared, span, &format!("`{text}` is already declared{place}.")).hint(hint);
    }
}
