//! One stage, read and checked.

use super::fault::{Fault, FaultKind};
use super::source::{Source, Span, Stage};
use super::tree::*;
use super::types::{Base, Precision, StructId, Type};
use std::ops::Index;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    /// 100, 330 and so on.
    pub number: u32,
    pub es: bool,
}

/// Index it by any id: `shader[expr].ty`, `shader[variable].name`.
///
/// The lists may hold expressions that nothing refers to, such as the sizes of arrays.
#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    pub stage: Stage,
    pub source: Source,
    pub version: Option<Version>,
    /// The last `precision … float;` outside functions.
    pub float_precision: Option<Precision>,
    /// In the order of the text, each before its first use.
    pub items: Vec<Item>,
    pub main: FunctionId,
    pub functions: Vec<Function>,
    pub structs: Vec<Struct>,
    pub variables: Vec<Variable>,
    pub statements: Vec<Stmt>,
    pub expressions: Vec<Expr>,
    /// In order, with their `//` or `/* */`; without those in code that `#if` leaves out.
    pub comments: Vec<Span>,
}

macro_rules! index {
    ($($id:ty => $list:ident: $node:ty),*) => {$(
        impl Index<$id> for Shader {
            type Output = $node;

            fn index(&self, id: $id) -> &$node {
                &self.$list[id.0 as usize]
            }
        }
    )*};
}

index!(
    ExprId => expressions: Expr,
    StmtId => statements: Stmt,
    VarId => variables: Variable,
    FunctionId => functions: Function,
    StructId => structs: Struct
);

/// A scalar, vector, matrix or sampler inside a variable, as OpenGL names uniforms.
#[derive(Clone, Debug, PartialEq)]
pub struct Leaf {
    /// Such as `lights[0].position`.
    pub path: String,
    pub ty: Type,
    /// How many of the variable's numbers come before it.
    pub offset: usize,
}

impl Shader {
    pub fn variable_ids(&self) -> impl Iterator<Item = VarId> {
        (0..self.variables.len() as u32).map(VarId)
    }

    /// The variables with this storage, whether `main` reaches them or not.
    pub fn stored(&self, storage: Storage) -> impl Iterator<Item = VarId> + '_ {
        self.variable_ids().filter(move |&id| self[id].storage == storage)
    }

    pub fn find(&self, storage: Storage, name: &str) -> Option<VarId> {
        self.stored(storage).find(|&id| self[id].name == name)
    }

    /// The output that reaches the screen: the one at the lowest location, or else the first that is used.
    pub fn color_output(&self) -> Option<VarId> {
        let used = self.stored(Storage::Output).filter(|&id| self[id].reached);
        used.min_by_key(|&id| self[id].location.unwrap_or(0))
    }

    /// How many numbers a value of this type holds. A sampler counts as one.
    pub fn components(&self, ty: Type) -> usize {
        let each = match ty.base {
            Base::Void => 0,
            Base::Scalar(_) | Base::Sampler(_) => 1,
            Base::Vector(_, width) => width.into(),
            Base::Matrix(size) => usize::from(size * size),
            Base::Struct(id) => self[id].components,
        };
        each.saturating_mul(ty.array.unwrap_or(1) as usize)
    }

    /// How many of a struct's numbers come before this field.
    pub fn field_offset(&self, id: StructId, field: usize) -> usize {
        self[id].fields[..field].iter().map(|field| self.components(field.ty)).sum()
    }

    /// Such as `vec3` or `Light[4]`.
    pub fn type_name(&self, ty: Type) -> String {
        let name = match ty.base {
            Base::Struct(id) => &self[id].name,
            base => base.keyword().unwrap_or_default(),
        };
        ty.array.map_or_else(|| name.to_owned(), |length| format!("{name}[{length}]"))
    }

    pub fn leaves(&self, variable: VarId) -> Vec<Leaf> {
        self.leaves_of(&self[variable].name, self[variable].ty)
    }

    /// The leaves of any value, in the order of its numbers.
    pub fn leaves_of(&self, path: &str, ty: Type) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        self.add_leaves(path.to_owned(), ty, &mut leaves);
        leaves
    }

    fn add_leaves(&self, path: String, ty: Type, leaves: &mut Vec<Leaf>) {
        match (ty.array, ty.base) {
            (Some(length), base) => {
                (0..length).for_each(|i| self.add_leaves(format!("{path}[{i}]"), Type::of(base), leaves));
            }
            (None, Base::Struct(id)) => {
                for field in &self[id].fields {
                    self.add_leaves(format!("{path}.{}", field.name), field.ty, leaves);
                }
            }
            _ => {
                let offset = leaves.last().map_or(0, |last| last.offset + self.components(last.ty));
                leaves.push(Leaf { path, ty, offset });
            }
        }
    }

    pub fn fault(&self, kind: FaultKind, span: Span, message: String) -> Fault {
        Fault::new(kind, self.stage, &self.source, span, message)
    }
}
