//! The state of printing one stage, and how types and variables are spelled.

use super::code::{Code, Known};
use super::comments::Comments;
use super::names::Names;
use super::options::Options;
use super::page::Page;
use super::precision::Precisions;
use crate::glsl::fault::{Fault, FaultKind};
use crate::glsl::limits::FAULTS;
use crate::glsl::loops::Loops;
use crate::glsl::shader::Shader;
use crate::glsl::source::Span;
use crate::glsl::tree::{StmtId, Storage, VarId};
use crate::glsl::types::{Base, Precision, Sampler, Type};
use std::collections::{BTreeMap, BTreeSet};

/// The names that OpenGL knows the printed inputs by. Each key is a `Leaf::path`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    /// An attribute of ints or bools is printed as one of floats.
    pub attributes: BTreeMap<String, String>,
    pub uniforms: BTreeMap<String, String>,
    /// For a sampler, the added `vec2` uniform that must hold its size in texels.
    pub sizes: BTreeMap<String, String>,
}

pub struct Printer<'a, 'n> {
    pub shader: &'a Shader,
    pub other: &'a Shader,
    pub loops: &'a Loops,
    pub options: &'a Options,
    pub names: &'a mut Names<'n>,
    pub inputs: &'a mut Inputs,
    pub precisions: Precisions,
    pub comments: Comments<'a>,
    pub page: Page,
    pub faults: Vec<Fault>,
    pub notes: Vec<Fault>,

    /// The output that reaches the screen.
    pub color: Option<VarId>,
    /// The printed names, by id.
    pub variables: Vec<String>,
    pub functions: Vec<String>,
    pub structs: Vec<StructInfo>,
    pub extensions: BTreeSet<&'static str>,
    /// The functions and uniforms that the printer adds, in the order of their first use.
    pub helpers: Vec<String>,
    /// Whether each sampler that is a parameter has its size beside it.
    pub passes_sizes: bool,
    /// While an expression is printed in steps, to keep its effects in order: the variables that it writes.
    pub in_steps: Option<BTreeSet<VarId>>,
    pub function: FunctionState,
}

pub struct StructInfo {
    pub name: String,
    pub fields: Vec<String>,
    pub holds_array: bool,
    pub holds_sampler: bool,
    /// 1 if it holds no struct.
    pub depth: usize,
}

#[derive(Default)]
pub struct FunctionState {
    /// How many temporaries have been named from each stem.
    pub temporaries: BTreeMap<&'static str, u32>,
    /// The `out` parameter that stands for a result which ES 1.00 cannot return.
    pub result: Option<String>,
    /// The function to call before `main` returns.
    pub ending: Option<String>,
    /// Inside a `switch` that is printed as a loop: the flag that carries a `continue` out of it.
    pub continuing: Option<String>,
    /// Each `break` that only ends a case, and each declaration that has moved above its `switch`.
    pub moved: BTreeSet<StmtId>,
    /// How many blocks are open, with one for each `else if`.
    pub nesting: usize,
}

impl<'a, 'n> Printer<'a, 'n> {
    pub fn new(
        shader: &'a Shader,
        other: &'a Shader,
        loops: &'a Loops,
        options: &'a Options,
        names: &'a mut Names<'n>,
        inputs: &'a mut Inputs,
    ) -> Self {
        Self {
            shader,
            other,
            loops,
            options,
            names,
            inputs,
            precisions: Precisions::new(shader, other, options),
            comments: Comments::new(shader),
            page: Page::default(),
            faults: Vec::new(),
            notes: Vec::new(),
            color: shader.color_output(),
            variables: Vec::new(),
            functions: Vec::new(),
            structs: Vec::new(),
            extensions: BTreeSet::new(),
            helpers: Vec::new(),
            passes_sizes: false,
            in_steps: None,
            function: FunctionState::default(),
        }
    }

    pub fn refuse(&mut self, kind: FaultKind, span: Span, message: &str) {
        add_once(&mut self.faults, self.shader, kind, span, message);
    }

    pub fn note(&mut self, span: Span, message: &str) {
        add_once(&mut self.notes, self.shader, FaultKind::Unsupported, span, message);
    }

    pub fn struct_of(&self, ty: Type) -> Option<&StructInfo> {
        match ty.base {
            Base::Struct(id) => self.structs.get(id.0 as usize),
            _ => None,
        }
    }

    /// ES 1.00 cannot construct, assign, compare or return a value that holds an array.
    pub fn holds_array(&self, ty: Type) -> bool {
        ty.array.is_some() || self.struct_of(ty).is_some_and(|it| it.holds_array)
    }

    pub fn holds_sampler(&self, ty: Type) -> bool {
        matches!(ty.base, Base::Sampler(_)) || self.struct_of(ty).is_some_and(|it| it.holds_sampler)
    }

    /// Without an array's length.
    pub fn type_name(&self, ty: Type) -> &str {
        match (self.struct_of(ty), ty.base) {
            (Some(info), _) => &info.name,
            (_, Base::Sampler(Sampler::Shadow)) => "sampler2D",
            (_, base) => base.keyword().unwrap_or_default(),
        }
    }

    /// Such as `highp vec3 colors[4]`.
    pub fn declarator(&self, ty: Type, precision: Option<Precision>, name: &str) -> String {
        let qualifier = self.precisions.qualifier(ty, precision);
        let space = if qualifier.is_some() { " " } else { "" };
        let length = ty.array.map(|length| format!("[{length}]")).unwrap_or_default();
        [qualifier.unwrap_or_default(), space, self.type_name(ty), " ", name, &length].concat()
    }

    pub fn declarator_of(&self, id: VarId) -> String {
        self.declarator(self.shader[id].ty, self.precisions.of_variable(self.shader, id), self.name_of(id))
    }

    pub fn name_of(&self, id: VarId) -> &str {
        &self.variables[id.0 as usize]
    }

    pub fn rename(&mut self, id: VarId) {
        self.variables[id.0 as usize] = self.names.fresh(&self.shader[id].name);
    }

    /// Whether it is still `const` in ES 1.00.
    pub fn is_constant(&self, id: VarId) -> bool {
        self.shader[id].storage == Storage::Const && !self.holds_array(self.shader[id].ty)
    }

    pub fn variable(&self, id: VarId) -> Code {
        let is_written = self.in_steps.as_ref().is_some_and(|written| written.contains(&id));
        let known = match self.shader[id].storage {
            _ if self.loops.is_counter(id) => Known::FromCounters,
            _ if self.is_constant(id) => Known::Constant,
            Storage::Uniform | Storage::Attribute | Storage::Const => Known::Settled,
            Storage::Local | Storage::Parameter(_) if !is_written => Known::Settled,
            _ => Known::AtRunTime,
        };
        let precision = self.precisions.of_variable(self.shader, id);
        Code { precision, ..Code::word(self.name_of(id).to_owned(), known) }
    }

    pub fn temporary_name(&mut self, stem: &'static str) -> String {
        self.names.temporary(stem, self.function.temporaries.entry(stem).or_insert(0))
    }

    /// Adds a function to the top of the text, once, and gives its name. `NAME` stands for that in `text`.
    pub fn helper(&mut self, wanted: &str, text: &str) -> String {
        let name = self.names.shared(wanted, "helper");
        self.add_helper(text.replace("NAME", &name));
        name
    }

    pub fn add_helper(&mut self, text: String) {
        if !self.helpers.contains(&text) {
            self.helpers.push(text);
        }
    }
}

/// An expression may be printed twice before one version is kept.
fn add_once(list: &mut Vec<Fault>, shader: &Shader, kind: FaultKind, span: Span, message: &str) {
    if list.len() < FAULTS && !list.iter().any(|it| it.span == span || it.message == message) {
        list.push(shader.fault(kind, span, message.to_owned()));
    }
}
