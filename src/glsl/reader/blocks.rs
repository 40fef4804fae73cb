//! The members of structs and of interface blocks. A block becomes ordinary variables.

use super::scopes::Binding;
use super::specifiers::{Member, Qualifiers};
use super::state::{Name, Parsed, Reader};
use crate::glsl::fault::{FaultKind, Limit};
use crate::glsl::lexer::Kind;
use crate::glsl::limits;
use crate::glsl::tree::{Storage, VarId};
use crate::glsl::types::{Base, StructId, Type};

impl<'a> Reader<'a, '_> {
    /// From `{` to `}`.
    pub fn members(&mut self) -> Parsed<Vec<Member<'a>>> {
        self.expect("{")?;
        // A struct inside a struct takes several frames of the stack.
        const LEVELS: usize = 8;
        self.nesting += LEVELS;
        self.enter()?;
        let (mut members, nesting) = (Vec::new(), self.nesting);
        while !matches!(self.text(), "}" | ";" | "") {
            let start = self.at;
            if self.member_line(&mut members).is_err() {
                self.nesting = nesting;
                self.skip_statement(start);
                let name = Name { text: "", span: self.previous() };
                members.push(Member { name, ty: None, qualifiers: Qualifiers::default() });
            }
        }
        if members.is_empty() {
            self.expected("a member");
        }
        self.nesting -= LEVELS + 1;
        self.expect("}").map(|()| members)
    }

    fn member_line(&mut self, members: &mut Vec<Member<'a>>) -> Parsed<()> {
        let qualifiers = self.qualifiers()?;
        let base = self.type_specifier()?;
        loop {
            let name = self.name()?;
            let ty = self.array_of(base)?;
            let ty = if name.text.starts_with("gl_") { ty } else { self.complete(ty, name) };
            if members.iter().any(|member| member.name.text == name.text) {
                self.fault(
                    FaultKind::Redeclared,
                    name.span,
                    &format!("There is already a member `{}`.", name.text),
                );
            }
            if members.len() >= limits::MEMBERS {
                self.report.refuse(Limit::Members, name.span);
            }
            members.push(Member { name, ty, qualifiers });
            if !self.eat(",") {
                return self.semicolon();
            }
        }
    }

    /// Such as `uniform Lights { … };` or `out Data { … } data;`, after its qualifiers.
    pub fn interface_block(&mut self, outer: Qualifiers<'a>) -> Parsed<()> {
        let block = self.advance();
        let members = self.members()?;
        let instance =
            if self.at_name() && self.kind_ahead(1) != Kind::Word { Some(self.advance()) } else { None };
        let shape = self.array_of(Some(Type::FLOAT))?;
        let storage = self.storage(&outer);
        match instance {
            _ if block.text == "gl_PerVertex" => {}
            Some(instance) if storage == Storage::Uniform => {
                let id = self.struct_of(block.text, &members, self.since(block.span));
                let ty = id.zip(shape).map(|(id, shape)| Type { base: Base::Struct(id), ..shape });
                self.declare(instance, ty, storage, &outer, None);
            }
            None if storage == Storage::Uniform => {
                for member in members.iter().filter(|member| !member.name.text.is_empty()) {
                    self.declare(member.name, member.ty, storage, &member.qualifiers, None);
                }
            }
            _ => {
                let fits = match (storage, shape) {
                    (Storage::Varying, Some(Type::FLOAT)) => Some(()),
                    (Storage::Varying, _) => {
                        self.unsupported(block.span, "arrays of blocks between its stages")
                    }
                    _ => {
                        self.fail(FaultKind::Misplaced, block.span, "A block holds uniforms or varyings.", "")
                    }
                };
                // The members follow one another from the block's location.
                let mut next = outer.location;
                let parts: Vec<_> = (members.iter())
                    .map(|member| {
                        let flat = member.qualifiers.flat || outer.flat;
                        let location = member.qualifiers.location.or(next);
                        let size = member.ty.map_or(1, |ty| {
                            ty.array.unwrap_or(1).saturating_mul(ty.columns().unwrap_or(1).into())
                        });
                        next = location.map(|location| location.saturating_add(size));
                        let qualifiers = Qualifiers { flat, location, ..member.qualifiers };
                        (
                            member.name,
                            fits.and_then(|()| self.part(block.text, member.name, member.ty?, &qualifiers)),
                        )
                    })
                    .collect();
                self.bind_parts(instance, &parts);
            }
        }
        self.semicolon()
    }

    /// A varying of a struct type is read as a block with those members.
    pub fn struct_varying(&mut self, name: Name<'a>, id: StructId, outer: &Qualifiers) {
        let fields = self.shader[id].fields.clone();
        let parts = fields.iter().map(|field| {
            let qualifiers = Qualifiers { precision: field.precision, location: None, ..*outer };
            let part = self.part(name.text, Name { text: &field.name, ..name }, field.ty, &qualifiers)?;
            Some((field.name.clone(), part))
        });
        let parts = parts.collect();
        self.bind_instance(name, parts);
    }

    fn part(&mut self, whole: &str, member: Name, ty: Type, qualifiers: &Qualifiers) -> Option<VarId> {
        let name = format!("{whole}_{}", member.text);
        self.qualified_variable(Name { text: &name, ..member }, ty, Storage::Varying, qualifiers)
    }

    fn bind_parts(&mut self, instance: Option<Name<'a>>, parts: &[(Name<'a>, Option<VarId>)]) {
        match instance {
            Some(instance) => {
                let parts = parts.iter().map(|&(name, part)| Some((name.text.to_owned(), part?))).collect();
                self.bind_instance(instance, parts);
            }
            None => parts
                .iter()
                .for_each(|&(name, part)| self.bind(name, part.map_or(Binding::Broken, Binding::Variable))),
        }
    }

    fn bind_instance(&mut self, name: Name<'a>, parts: Option<Vec<(String, VarId)>>) {
        self.bind(name, if parts.is_some() { Binding::Block(self.blocks.len()) } else { Binding::Broken });
        self.blocks.extend(parts);
    }
}
