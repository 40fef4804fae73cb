//! What comes before a declared name: qualifiers, and a type.

use super::scopes::Binding;
use super::state::{Name, Parsed, Reader, UNSIZED};
use crate::glsl::fault::{FaultKind, Limit};
use crate::glsl::lexer::{Kind, SELECTION};
use crate::glsl::source::Span;
use crate::glsl::tree::{Field, Item, Struct};
use crate::glsl::types::{Base, Precision, StructId, Type};
use crate::glsl::{limits, words};

#[derive(Clone, Copy, Default)]
pub struct Qualifiers<'a> {
    /// `uniform`, `in` and the like.
    pub storage: Option<Name<'a>>,
    pub constant: bool,
    pub precision: Option<Precision>,
    pub location: Option<u32>,
    pub flat: bool,
}

/// A line of a struct or a block declares one of these for each name.
pub struct Member<'a> {
    pub name: Name<'a>,
    pub ty: Option<Type>,
    pub qualifiers: Qualifiers<'a>,
}

impl<'a> Reader<'a, '_> {
    fn at_qualifier(&self) -> bool {
        let text = self.text();
        let qualifies = || self.kind_ahead(1) == Kind::Word || text == "layout" && self.ahead(1) == "(";
        words::is_qualifier(text)
            || words::is_later_qualifier(text) && qualifies() && self.scopes.get(text).is_none()
    }

    pub fn at_declaration(&self) -> bool {
        let (text, next) = (self.text(), self.ahead(1));
        match self.scopes.get(text) {
            Some(Binding::Struct(_)) => next != "(",
            Some(Binding::Broken) | None if self.kind_ahead(0) == Kind::Word => {
                matches!(text, "struct" | "precision")
                    || self.at_qualifier()
                    || words::base_named(text).is_some() && next != "("
                    || !words::is_keyword(text) && self.kind_ahead(1) == Kind::Word
            }
            _ => false,
        }
    }

    pub fn qualifiers(&mut self) -> Parsed<Qualifiers<'a>> {
        let mut all = Qualifiers::default();
        while self.at_qualifier() {
            let word = self.advance();
            match (word.text, all.storage) {
                ("const", _) => all.constant = true,
                ("flat", _) => all.flat = true,
                ("layout", _) => self.layout(&mut all)?,
                ("out", Some(earlier)) if earlier.text == "in" => {
                    all.storage = Some(Name { text: "inout", ..word })
                }
                ("uniform" | "attribute" | "varying" | "in" | "out" | "inout", None) => {
                    all.storage = Some(word)
                }
                ("uniform" | "attribute" | "varying" | "in" | "out" | "inout", Some(earlier)) => {
                    let message =
                        format!("A variable cannot be both `{}` and `{}`.", earlier.text, word.text);
                    self.fault(FaultKind::Syntax, word.span, &message);
                }
                ("buffer" | "shared" | "subroutine", _) => {
                    let what = if word.text == "subroutine" { "subroutines" } else { "storage buffers" };
                    self.unsupported::<()>(word.span, what);
                    self.report.halt();
                }
                (text, _) => all.precision = words::precision_named(text).or(all.precision),
            }
        }
        Ok(all)
    }

    /// Only the location matters: Lightlab binds and lays out everything itself.
    fn layout(&mut self, all: &mut Qualifiers) -> Parsed<()> {
        self.expect("(")?;
        loop {
            let key = self.name()?;
            if self.eat("=") {
                let value = self.constant_int("A layout's value")?;
                if key.text == "location" {
                    all.location = value.and_then(|value| value.try_into().ok());
                }
            }
            if !self.eat(",") {
                return self.expect(")");
            }
        }
    }

    pub fn constant_int(&mut self, what: &str) -> Parsed<Option<i32>> {
        let Some(expr) = self.expression(SELECTION)? else { return Ok(None) };
        let value = (self.ty(expr) == Type::INT).then(|| self.shader.constant(expr)).flatten();
        Ok(value.map(|value| value[0] as i32).or_else(|| {
            let hint = "Use a whole number, a `const int` or a `#define`.";
            self.fail(
                FaultKind::NotConstant,
                self.shader[expr].span,
                &format!("{what} must be a constant int."),
                hint,
            )
        }))
    }

    /// The type that a name stands for. The inner None is a type that has been reported.
    pub fn type_named(&mut self, name: Name) -> Option<Option<Type>> {
        let base = match self.scopes.get(name.text) {
            Some(Binding::Struct(id)) => Base::Struct(id),
            Some(_) => return None,
            None => match words::base_named(name.text).or_else(|| self.legacy_struct(name.text, name.span)) {
                Some(base) => base,
                None => {
                    let what = words::unsupported_type(name.text)?;
                    return Some(self.unsupported(name.span, &format!("{what} (`{}`)", name.text)));
                }
            },
        };
        self.has_sampler_1d |= name.text == "sampler1D";
        Some(Some(Type::of(base)))
    }

    pub fn type_specifier(&mut self) -> Parsed<Option<Type>> {
        let ty = if self.text() == "struct" {
            self.struct_specifier()?
        } else if self.kind_ahead(0) == Kind::Word && !words::is_keyword(self.text()) {
            let name = self.advance();
            match self.type_named(name) {
                Some(ty) => ty,
                None if self.kind_ahead(0) == Kind::Word => self.unknown_type(name),
                None => {
                    self.at -= 1;
                    let message = format!("`{}` needs a type before it.", name.text);
                    self.fault(FaultKind::Syntax, name.span, &message);
                    None
                }
            }
        } else {
            return Err(self.expected("a type"));
        };
        self.array_of(ty)
    }

    /// Reads `[n]` or `[]`, if one comes next.
    pub fn array_of(&mut self, mut ty: Option<Type>) -> Parsed<Option<Type>> {
        while self.text() == "[" {
            self.enter()?;
            let start = self.advance().span;
            let length =
                if self.text() == "]" { Some(None) } else { self.constant_int("An array's size")?.map(Some) };
            self.expect("]")?;
            self.nesting -= 1;
            ty = ty
                .zip(length)
                .and_then(|(element, length)| self.array_type(element, length, self.since(start)));
        }
        Ok(ty)
    }

    fn array_type(&mut self, element: Type, length: Option<i32>, span: Span) -> Option<Type> {
        if element.array.is_some() {
            return self.unsupported(span, "arrays of arrays");
        }
        if length.is_some_and(|length| length < 1) || element == Type::VOID {
            return self.fail(FaultKind::Type, span, "An array must hold at least one value.", "");
        }
        let ty = Type { array: Some(length.map_or(UNSIZED, |length| length as u32)), ..element };
        self.within_limit(ty, span)
    }

    pub fn within_limit(&mut self, ty: Type, span: Span) -> Option<Type> {
        if self.shader.components(ty) > limits::COMPONENTS {
            self.report.refuse(Limit::Components, span);
            return None;
        }
        Some(ty)
    }

    /// The type, if a variable can have it.
    pub fn complete(&mut self, ty: Option<Type>, name: Name) -> Option<Type> {
        let lack = match ty? {
            Type::VOID => "cannot be `void`",
            Type { array: Some(UNSIZED), .. } => "needs a size between its brackets",
            ty => return Some(ty),
        };
        self.fail(FaultKind::Type, name.span, &format!("`{}` {lack}.", name.text), "")
    }

    fn struct_specifier(&mut self) -> Parsed<Option<Type>> {
        let keyword = self.advance();
        let name = if self.text() == "{" { None } else { Some(self.name()?) };
        let members = self.members();
        let (text, span) = (name.map_or("Unnamed", |name| name.text), self.since(keyword.span));
        let id = members.as_ref().ok().and_then(|members| self.struct_of(text, members, span));
        if let Some(name) = name {
            self.bind(name, id.map_or(Binding::Broken, Binding::Struct));
        }
        members.map(|_| id.map(|id| Type::of(Base::Struct(id))))
    }

    pub fn struct_of(&mut self, name: &str, members: &[Member], span: Span) -> Option<StructId> {
        let field = |Member { name, ty, qualifiers }: &Member| {
            let ty = (*ty)?;
            Some(Field {
                name: name.text.to_owned(),
                ty,
                precision: self.precision_of(ty, qualifiers.precision),
            })
        };
        let fields = members.iter().map(field).collect::<Option<Vec<_>>>()?;
        self.add_struct(name, fields, span)
    }

    pub fn add_struct(&mut self, name: &str, fields: Vec<Field>, span: Span) -> Option<StructId> {
        let inner = |field: &Field| match field.ty.base {
            Base::Struct(id) => self.struct_facts[id.0 as usize],
            base => (0, matches!(base, Base::Sampler(_))),
        };
        let (depth, has_sampler) =
            fields.iter().map(inner).fold((0, false), |a, b| (a.0.max(b.0), a.1 || b.1));
        if depth >= limits::STRUCT_DEPTH {
            return self.unsupported(span, &format!("structs more than {} deep", limits::STRUCT_DEPTH));
        }
        let components = fields.iter().map(|field| self.shader.components(field.ty)).sum();
        let id = StructId(self.shader.structs.len() as u32);
        self.struct_facts.push((depth + 1, has_sampler));
        self.shader.structs.push(Struct { name: name.to_owned(), fields, components, span });
        self.shader.items.push(Item::Struct(id));
        self.within_limit(Type::of(Base::Struct(id)), span).map(|_| id)
    }

    pub fn holds_sampler(&self, ty: Type) -> bool {
        match ty.base {
            Base::Struct(id) => self.struct_facts[id.0 as usize].1,
            base => matches!(base, Base::Sampler(_)),
        }
    }
}
