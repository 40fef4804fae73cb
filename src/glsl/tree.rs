//! The nodes of the typed tree. Names and overloads are resolved, and every conversion is a node.

use super::builtins::Builtin;
use super::source::Span;
use super::types::{Precision, StructId, Type};

/// An expression's operands have smaller ids than it has, and each has one parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ExprId(pub u32);
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StmtId(pub u32);
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VarId(pub u32);
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    /// Without any parentheses round the whole.
    pub span: Span,
}

/// Bitwise operators and `.length()` are worked out while reading, and appear as literals or arithmetic.
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Bool(bool),
    Int(i32),
    Float(f32),
    Variable(VarId),
    Unary(UnaryOp, ExprId),
    /// Both sides are made of the same scalar. One may be a scalar beside a vector or matrix.
    Binary(BinaryOp, ExprId, ExprId),
    /// `target = value`, or with an operator `target += value`.
    Assign {
        op: Option<BinaryOp>,
        target: ExprId,
        value: ExprId,
    },
    /// `++` if `by` is 1 and `--` if it is -1. A postfix one gives the old value.
    Increment {
        target: ExprId,
        by: i8,
        postfix: bool,
    },
    /// `condition ? then : otherwise`.
    Select {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// The comma operator.
    Sequence(ExprId, ExprId),
    /// A conversion from int to float, of a scalar or a vector, that the text leaves unsaid.
    Convert(ExprId),
    /// A constructor of this expression's type. A struct's or array's arguments have exactly its members'
    /// types; a scalar's, vector's or matrix's may be of any scalar, and the last may be too long.
    Construct(Vec<ExprId>),
    Call(FunctionId, Vec<ExprId>),
    Builtin(Builtin, Vec<ExprId>),
    /// Of a vector only.
    Swizzle(ExprId, Swizzle),
    /// A struct's field, by its place in `Struct::fields`.
    Field(ExprId, usize),
    /// Of an array, matrix or vector.
    Index(ExprId, ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    /// The product of linear algebra if one side is a matrix and the other is no scalar.
    Multiply,
    Divide,
    /// Of ints only.
    Remainder,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    /// Of any two values of one type; gives one bool.
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "&&", "||", "^^"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swizzle {
    /// 0 for x to 3 for w. The first `count` are used.
    pub picks: [u8; 4],
    pub count: u8,
    /// The letters that the user chose from: `xyzw`, `rgba` or `stpq`.
    pub letters: [u8; 4],
}

impl Swizzle {
    pub fn components(&self) -> &[u8] {
        &self.picks[..self.count.into()]
    }

    pub fn text(&self) -> String {
        self.components().iter().map(|&pick| char::from(self.letters[usize::from(pick)])).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// Each list of statements is a scope.
#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    Block(Vec<StmtId>),
    /// One variable, with its `initializer`: `float a, b;` is two statements.
    Declare(VarId),
    Expr(ExprId),
    If {
        condition: ExprId,
        then: Vec<StmtId>,
        otherwise: Vec<StmtId>,
    },
    /// Only a `for` has `init` and `step`, and only it may lack a condition.
    Loop {
        kind: LoopKind,
        init: Vec<StmtId>,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: Vec<StmtId>,
    },
    /// The cases share one scope, and each falls through to the next.
    Switch {
        selector: ExprId,
        cases: Vec<Case>,
    },
    Return(Option<ExprId>),
    Break,
    Continue,
    Discard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopKind {
    For,
    While,
    DoWhile,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// `None` for `default`.
    pub label: Option<i32>,
    pub body: Vec<StmtId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Uniform,
    Attribute,
    /// Written by the vertex stage and read by the fragment stage, which know it by one name. Never a struct.
    Varying,
    /// An `out` of the fragment stage, or `gl_FragColor`.
    Output,
    /// Global or local, with a constant initializer.
    Const,
    Global,
    Local,
    Parameter(Direction),
    Special(Special),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    In,
    Out,
    InOut,
}

/// The variables that the pipeline itself writes or reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Special {
    Position,
    PointSize,
    FragCoord,
    FrontFacing,
    PointCoord,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// Not always unique. A member of an `in` or `out` block is `Block_member`, `gl_TexCoord[0]` is
    /// `gl_TexCoord0`, and the fragment stage's `gl_Color` is `gl_FrontColor`.
    pub name: String,
    pub ty: Type,
    pub storage: Storage,
    /// Its own, or else the default in force where it is declared.
    pub precision: Option<Precision>,
    /// For a uniform, its default value.
    pub initializer: Option<ExprId>,
    /// A const's value or a uniform's default: all its numbers in order, matrices by columns.
    pub value: Option<Vec<f64>>,
    pub location: Option<u32>,
    /// A varying that is not interpolated.
    pub flat: bool,
    /// Declared by GLSL, three.js or glmark2, not by the text. Such a variable is there only if it is used.
    pub predeclared: bool,
    /// Whether `main` uses it, itself or through functions and the initializers of globals.
    pub reached: bool,
    /// Its name in the declaration, or the first use of a predeclared one.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub name: String,
    pub result: Type,
    pub precision: Option<Precision>,
    pub parameters: Vec<VarId>,
    /// Empty if there is only a prototype, and then `main` does not reach it.
    pub body: Vec<StmtId>,
    pub reached: bool,
    /// The whole definition.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Struct {
    /// Not always unique: a function may declare its own.
    pub name: String,
    pub fields: Vec<Field>,
    /// How many numbers it holds.
    pub components: usize,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub ty: Type,
    pub precision: Option<Precision>,
}

/// What stands outside functions. Every struct is one, and so is every predeclared variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Struct(StructId),
    Variable(VarId),
    Prototype(FunctionId),
    Function(FunctionId),
}
