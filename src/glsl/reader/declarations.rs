//! Declarations of variables, and their initializers.

use super::scopes::Binding;
use super::specifiers::Qualifiers;
use super::state::{Name, Parsed, Reader, Value, UNSIZED};
use crate::glsl::fault::FaultKind;
use crate::glsl::lexer::{Kind, ASSIGNMENT};
use crate::glsl::source::{Span, Stage};
use crate::glsl::tree::{Item, StmtId, StmtKind, Storage, VarId};
use crate::glsl::types::{Base, Scalar, Type};
use crate::glsl::words;

impl<'a> Reader<'a, '_> {
    /// Any declaration. Those of local variables are added to `body`.
    pub fn declaration(&mut self, body: &mut Vec<StmtId>) -> Parsed<()> {
        let (start, first) = (self.span(), self.at);
        if self.eat("precision") {
            return self.default_precision();
        }
        let qualifiers = self.qualifiers()?;
        if self.at > first && self.scopes.level() == 0 {
            if self.at_name() && self.ahead(1) == "{" {
                return self.interface_block(qualifiers);
            }
            // `layout(std140) uniform;` and `invariant gl_Position;` change nothing here.
            if self.text() == ";" || qualifiers.storage.is_none() && self.at_name() && self.ahead(1) == ";" {
                self.at += usize::from(self.text() != ";");
                return self.semicolon();
            }
        }
        let defines_struct = self.text() == "struct";
        let ty = self.type_specifier()?;
        if defines_struct && (!self.at_name() || self.kind_ahead(1) == Kind::Word) {
            return self.semicolon();
        }
        if self.at_name() && self.ahead(1) == "(" {
            return self.function(ty, &qualifiers, first);
        }
        self.declarators(ty, &qualifiers, start, body)
    }

    fn default_precision(&mut self) -> Parsed<()> {
        let precision = words::precision_named(self.text());
        if precision.is_none() {
            return Err(self.expected("`lowp`, `mediump` or `highp`"));
        }
        self.advance();
        match self.text() {
            "float" => self.scopes.defaults.float = precision,
            "int" => self.scopes.defaults.int = precision,
            text if text.contains("sampler") || words::unsupported_type(text).is_some() => {}
            _ => return Err(self.expected("`float`, `int` or a sampler type")),
        }
        self.advance();
        self.semicolon()
    }

    fn declarators(
        &mut self,
        base: Option<Type>,
        qualifiers: &Qualifiers,
        mut start: Span,
        body: &mut Vec<StmtId>,
    ) -> Parsed<()> {
        let storage = self.storage(qualifiers);
        loop {
            let name = self.name()?;
            let ty = self.array_of(base).inspect_err(|_| self.bind(name, Binding::Broken))?;
            let initializer = if self.eat("=") { Some(self.initializer(ty)) } else { None };
            let value = initializer.as_ref().map(|parsed| parsed.as_ref().ok().copied().flatten());
            let variable = self.declare(name, ty, storage, qualifiers, value);
            initializer.transpose()?;
            let more = self.eat(",");
            let ended = if more { Ok(()) } else { self.semicolon() };
            if let Some(variable) = variable.filter(|_| self.scopes.level() > 0) {
                body.push(self.push_statement(StmtKind::Declare(variable), self.since(start)));
            }
            if !more {
                return ended;
            }
            start = self.span();
        }
    }

    pub fn storage(&mut self, qualifiers: &Qualifiers) -> Storage {
        let is_global = self.scopes.level() == 0;
        let plain = match (qualifiers.constant, is_global) {
            (true, _) => Storage::Const,
            (false, true) => Storage::Global,
            (false, false) => Storage::Local,
        };
        let Some(word) = qualifiers.storage else { return plain };
        let (place, hint) = match (word.text, self.shader.stage) {
            ("inout", _) => ("a function's parameters", ""),
            _ if !is_global => ("the part outside functions", "Move this line above the function."),
            ("uniform", _) => return Storage::Uniform,
            ("attribute" | "in", Stage::Vertex) => return Storage::Attribute,
            ("out", Stage::Fragment) => return Storage::Output,
            ("attribute", _) => ("the vertex shader", "Pass the value on from there as a varying."),
            _ => return Storage::Varying,
        };
        self.fault(FaultKind::Misplaced, word.span, &format!("`{}` belongs in {place}.", word.text))
            .hint(hint);
        if is_global {
            Storage::Global
        } else {
            Storage::Local
        }
    }

    /// An expression, or a list in braces, which is read as a constructor of `ty`.
    fn initializer(&mut self, ty: Option<Type>) -> Parsed<Value> {
        if self.text() != "{" {
            return self.expression(ASSIGNMENT);
        }
        self.enter()?;
        let start = self.advance().span;
        let mut values = Vec::new();
        while self.text() != "}" {
            let part = ty.and_then(|ty| match ty.single() {
                Some(Base::Struct(id)) => {
                    self.shader[id].fields.get(values.len()).map(|field| field.ty).or(Some(ty))
                }
                _ => Some(ty.indexed().map_or(ty, |(part, _)| part)),
            });
            values.push(self.initializer(part)?);
            if !self.eat(",") {
                break;
            }
        }
        self.expect("}")?;
        self.nesting -= 1;
        let values: Option<Vec<_>> = values.into_iter().collect();
        Ok(ty.zip(values).and_then(|(ty, values)| self.construct(ty, values, self.since(start))))
    }

    /// Adds a variable and brings it into scope. `initializer` is there if the text has one.
    pub fn declare(
        &mut self,
        name: Name<'a>,
        ty: Option<Type>,
        storage: Storage,
        qualifiers: &Qualifiers,
        initializer: Option<Value>,
    ) -> Option<VarId> {
        if self.scopes.level() == 0 && self.is_legacy_variable(name.text) {
            return None;
        }
        let ty = match (ty, initializer) {
            (Some(ty @ Type { array: Some(UNSIZED), .. }), Some(value)) => {
                value.map(|value| Type { array: self.ty(value).array.or(ty.array), ..ty })
            }
            _ => ty,
        };
        let ty = self.complete(ty, name);
        if let (Storage::Varying, Some(Base::Struct(id))) = (storage, ty.and_then(Type::single)) {
            self.struct_varying(name, id, qualifiers);
            return None;
        }
        let id = ty.and_then(|ty| self.qualified_variable(name, ty, storage, qualifiers));
        let binding = id.map_or(Binding::Broken, |id| self.initialize(id, name, initializer));
        self.bind(name, binding);
        id
    }

    pub fn qualified_variable(
        &mut self,
        name: Name,
        ty: Type,
        storage: Storage,
        qualifiers: &Qualifiers,
    ) -> Option<VarId> {
        let passes = matches!(storage, Storage::Attribute | Storage::Varying | Storage::Output);
        if self.holds_sampler(ty) && !matches!(storage, Storage::Uniform | Storage::Parameter(_)) {
            let message = format!("`{}` holds a sampler, so it must be a uniform or a parameter.", name.text);
            return self.fail(FaultKind::Type, name.span, &message, "");
        }
        if passes && Type::of(ty.base).scalar().is_none_or(|scalar| scalar == Scalar::Bool) {
            let message = format!("{} cannot pass into or out of a stage.", self.a(ty)).replacen('a', "A", 1);
            return self.fail(FaultKind::Type, name.span, &message, "Use floats, vectors or matrices.");
        }
        if storage == Storage::Output && ty.width().is_none() {
            return self.unsupported(name.span, "fragment output but one colour");
        }
        let id = self.add_variable(name.text, name.span, ty, storage);
        let precision = self.precision_of(ty, qualifiers.precision);
        let variable = self.variable(id);
        (variable.precision, variable.location, variable.flat) =
            (precision, qualifiers.location, qualifiers.flat);
        if self.scopes.level() == 0 {
            self.shader.items.push(Item::Variable(id));
        }
        Some(id)
    }

    fn initialize(&mut self, id: VarId, Name { text, span }: Name, initializer: Option<Value>) -> Binding {
        let (ty, storage) = (self.shader[id].ty, self.shader[id].storage);
        let is_const = storage == Storage::Const;
        match (storage, initializer) {
            (Storage::Const, None) => {
                self.fault(FaultKind::NotConstant, span, &format!("The constant `{text}` needs a value."));
            }
            (Storage::Attribute | Storage::Varying | Storage::Output, Some(_)) => {
                let message =
                    format!("`{text}` passes into or out of the stage, so it cannot start with a value.");
                self.fault(FaultKind::Misplaced, span, &message);
                return Binding::Variable(id);
            }
            _ => {}
        }
        let Some(value) =
            initializer.flatten().and_then(|value| self.fit(value, ty, &|| format!("`{text}`")))
        else {
            return if is_const { Binding::Broken } else { Binding::Variable(id) };
        };
        self.variable(id).initializer = Some(value);
        if !is_const && storage != Storage::Uniform {
            return Binding::Variable(id);
        }
        let numbers = self.is_constant(value).then(|| self.shader.constant(value)).flatten();
        if numbers.is_some() {
            self.variable(id).value = numbers;
            return Binding::Variable(id);
        }
        if !is_const || self.is_strict() && !self.is_constant(value) {
            let message = format!("The value of `{text}` must be a constant.");
            let hint = if is_const { "Leave out `const`." } else { "" };
            self.fault(FaultKind::NotConstant, self.shader[value].span, &message).hint(hint);
        }
        self.variable(id).storage = if self.scopes.level() == 0 { Storage::Global } else { Storage::Local };
        Binding::Fixed(id)
    }
}
