//! Constructors, such as `vec4(color, 1.0)`, `Light(…)` and `float[](…)`.

use super::state::{Reader, Value, UNSIZED};
use crate::glsl::fault::FaultKind;
use crate::glsl::source::Span;
use crate::glsl::tree::{ExprId, ExprKind};
use crate::glsl::types::{Base, Type};

impl Reader<'_, '_> {
    #[inline(never)]
    pub fn construct(&mut self, mut ty: Type, mut arguments: Vec<ExprId>, span: Span) -> Value {
        if ty.array == Some(UNSIZED) {
            ty = self.within_limit(Type { array: Some(arguments.len().max(1) as u32), ..ty }, span)?;
        }
        let name = self.shader.type_name(ty);
        if ty == Type::VOID || self.holds_sampler(ty) {
            return self.fail(FaultKind::Type, span, &format!("`{name}` has no constructor."), "");
        }
        let parts: Vec<Type> = match (ty.array, ty.base) {
            (Some(length), base) => vec![Type::of(base); length as usize],
            (None, Base::Struct(id)) => self.shader[id].fields.iter().map(|field| field.ty).collect(),
            _ => {
                self.check_numbers(ty, &arguments, span)?;
                return self.push(ExprKind::Construct(arguments), ty, span);
            }
        };
        if parts.len() != arguments.len() {
            let message = format!("`{name}` needs {} values, but has {}.", parts.len(), arguments.len());
            return self.fail(FaultKind::Type, span, &message, "");
        }
        for (index, (argument, part)) in arguments.iter_mut().zip(parts).enumerate() {
            *argument = self.fit(*argument, part, &|| format!("Value {} of `{name}`", index + 1))?;
        }
        self.push(ExprKind::Construct(arguments), ty, span)
    }

    /// The arguments of a scalar, vector or matrix must give enough numbers, and each must give some.
    fn check_numbers(&mut self, ty: Type, arguments: &[ExprId], span: Span) -> Option<()> {
        let name = ty.base.keyword()?;
        let (needed, mut given, mut before_last) = (self.shader.components(ty), 0, 0);
        for &argument in arguments {
            let from = self.ty(argument);
            let matrices = from.columns().and(ty.columns()).is_some();
            if matrices && arguments.len() == 1 {
                return Some(());
            }
            if matrices || from.scalar().is_none() {
                let message = format!("`{name}` cannot take {} here.", self.a(from));
                return self.fail(FaultKind::Type, self.shader[argument].span, &message, "");
            }
            before_last = given;
            given += self.shader.components(from);
        }
        if given == 1 || given >= needed && before_last < needed {
            return Some(());
        }
        let numbers = if needed == 1 { "number" } else { "numbers" };
        self.fail(FaultKind::Type, span, &format!("`{name}` needs {needed} {numbers}, but has {given}."), "")
    }
}
