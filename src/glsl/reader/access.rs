//! Parts of values: elements, fields and components; and which of them may be written.

use super::names::suggestion;
use super::scopes::Binding;
use super::state::{Name, Reader, Value};
use crate::glsl::fault::FaultKind;
use crate::glsl::source::{Span, Stage};
use crate::glsl::tree::{ExprId, ExprKind, Special, Storage, Swizzle};
use crate::glsl::types::{Base, Type};

/// A constant index is checked only up to this height, or indices inside indices would be worked out many times.
const CHECKED_HEIGHT: usize = 8;

fn swizzle(text: &str, width: u8) -> Option<Swizzle> {
    let letters = [*b"xyzw", *b"rgba", *b"stpq"].into_iter().find(|set| set.contains(&text.as_bytes()[0]))?;
    let mut picks = [0; 4];
    for (index, letter) in text.bytes().enumerate() {
        *picks.get_mut(index)? = letters[..width.into()].iter().position(|&it| it == letter)? as u8;
    }
    Some(Swizzle { picks, count: text.len() as u8, letters })
}

impl Reader<'_, '_> {
    #[inline(never)]
    pub fn index(&mut self, whole: Value, index: Value, span: Span) -> Value {
        let (whole, index) = (whole?, index?);
        let Some((part, count)) = self.ty(whole).indexed() else {
            let message = format!("`[…]` does not work on {}.", self.a(self.ty(whole)));
            return self.fail(FaultKind::Type, span, &message, "");
        };
        let index = self.fit(index, Type::INT, &|| "An index".to_owned())?;
        let facts = self.facts[index.0 as usize];
        let known =
            (facts.constant && facts.height <= CHECKED_HEIGHT).then(|| self.shader.constant(index)).flatten();
        if let Some(at) = known.map(|it| it[0] as i64).filter(|at| !(0..count.into()).contains(at)) {
            let message = format!("The index {at} is outside 0 to {}.", count - 1);
            return self.fail(FaultKind::Type, self.shader[index].span, &message, "");
        }
        self.push(ExprKind::Index(whole, index), part, span)
    }

    pub fn length(&mut self, whole: ExprId, span: Span) -> Value {
        match self.ty(whole).indexed() {
            Some((_, count)) => self.push(ExprKind::Int(count as i32), Type::INT, span),
            None => self.fail(
                FaultKind::Type,
                span,
                "`.length()` counts the parts of an array, vector or matrix.",
                "",
            ),
        }
    }

    pub fn member(&mut self, whole: ExprId, name: Name, span: Span) -> Value {
        let ty = self.ty(whole);
        let hint = if let Some(Base::Struct(id)) = ty.single() {
            let fields = &self.shader[id].fields;
            if let Some(field) = fields.iter().position(|field| field.name == name.text) {
                return self.push(ExprKind::Field(whole, field), fields[field].ty, span);
            }
            suggestion(name.text, &mut fields.iter().map(|field| &*field.name))
        } else if let Some((width, scalar)) = ty.width().zip(ty.scalar()) {
            match swizzle(name.text, width) {
                Some(it) if width > 1 => {
                    return self.push(ExprKind::Swizzle(whole, it), Type::vector(scalar, it.count), span)
                }
                Some(it) => {
                    return self.push(ExprKind::Construct(vec![whole]), Type::vector(scalar, it.count), span)
                }
                None => format!(
                    "Choose up to four letters of `{}`, or of `{}`.",
                    &"xyzw"[..width.into()],
                    &"rgba"[..width.into()]
                ),
            }
        } else {
            ty.indexed().map(|_| "Choose a part first, as in `[0]`.".to_owned()).unwrap_or_default()
        };
        self.fail(
            FaultKind::Type,
            name.span,
            &format!("There is no `.{}` in {}.", name.text, self.a(ty)),
            &hint,
        )
    }

    /// Reports a target that cannot be written.
    pub fn writable(&mut self, target: ExprId) -> Option<()> {
        let (span, mut part) = (self.shader[target].span, target);
        let id = loop {
            part = match self.shader[part].kind {
                ExprKind::Variable(id) => break id,
                ExprKind::Swizzle(_, it)
                    if (1..it.count.into()).any(|i| it.picks[..i].contains(&it.picks[i])) =>
                {
                    return self.fail(FaultKind::ReadOnly, span, "This would write one component twice.", "");
                }
                ExprKind::Swizzle(whole, _) | ExprKind::Field(whole, _) | ExprKind::Index(whole, _) => whole,
                _ => {
                    return self.fail(
                        FaultKind::ReadOnly,
                        span,
                        "Only a variable, or a part of one, can be given a value.",
                        "",
                    )
                }
            };
        };
        let variable = &self.shader[id];
        let what = match variable.storage {
            Storage::Uniform => "a uniform",
            Storage::Attribute => "an attribute",
            Storage::Varying if self.shader.stage == Stage::Fragment => "an input from the vertex shader",
            Storage::Special(Special::FragCoord | Special::FrontFacing | Special::PointCoord) => "an input",
            Storage::Const => "a constant",
            _ if self.scopes.get(&variable.name) == Some(Binding::Fixed(id)) => "a constant",
            _ if self.holds_sampler(self.ty(target)) => "a sampler",
            _ => return Some(()),
        };
        let message = format!("`{}` is {what}, which the shader cannot change.", variable.name);
        self.fail(FaultKind::ReadOnly, span, &message, "Copy it to a variable of your own, and change that.")
    }
}
