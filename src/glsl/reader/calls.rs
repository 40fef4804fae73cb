//! Chooses the function that a call means.

use super::operators::converts;
use super::scopes::Binding;
use super::signatures::signatures;
use super::state::{Name, Reader, Value};
use crate::glsl::builtins::Builtin;
use crate::glsl::fault::FaultKind;
use crate::glsl::source::{Span, Stage};
use crate::glsl::tree::{Direction, ExprId, ExprKind, FunctionId, Storage, VarId};
use crate::glsl::types::{Scalar, Type};

impl<'a> Reader<'a, '_> {
    /// `arguments` is None if one of them has a fault.
    #[inline(never)]
    pub fn call(&mut self, name: Name<'a>, arguments: Option<Vec<ExprId>>) -> Value {
        let (builtin, span) = (Builtin::named(name.text), self.since(name.span));
        let own = match self.scopes.get(name.text) {
            Some(Binding::Functions(set)) => self.overloads[set].clone(),
            Some(Binding::Broken) => return None,
            Some(_) => {
                let message = format!("`{}` is a variable here, not a function.", name.text);
                let hint =
                    if builtin.is_some() { "Rename the variable." } else { "A product needs its `*`." };
                return self.fail(FaultKind::Type, name.span, &message, hint);
            }
            None if name.text == "ftransform" && arguments.as_ref()?.is_empty() => {
                return self.ftransform(span)
            }
            None if builtin.is_none() => return self.unknown_function(name),
            None => Vec::new(),
        };
        let mut arguments = arguments?;
        if builtin.is_some_and(Builtin::takes_sampler) && own.is_empty() {
            self.widen_1d_coordinate(&mut arguments)?;
        }
        let types: Vec<Type> = arguments.iter().map(|&argument| self.ty(argument)).collect();
        let best = own.iter().filter_map(|&id| Some((self.conversions(id, &types)?, id))).min();
        let signature = builtin.into_iter().flat_map(signatures).find(|signature| {
            signature.parameters().len() == types.len()
                && signature.parameters().zip(&types).all(|(to, &from)| converts(from, to))
        });
        match (best, builtin.zip(signature)) {
            (Some((0, id)), _) | (Some((_, id)), None) => self.call_own(id, arguments, span),
            (_, Some((builtin, signature))) => {
                for (argument, to) in arguments.iter_mut().zip(signature.parameters()) {
                    *argument = self.convert(*argument, to)?;
                }
                self.call_builtin(name, builtin, arguments, signature.result())
            }
            (None, None) => self.no_overload(name, &own, builtin, &types),
        }
    }

    /// How many arguments must be converted, if the function takes them at all.
    fn conversions(&self, id: FunctionId, types: &[Type]) -> Option<usize> {
        let parameters = &self.shader[id].parameters;
        let cost = |(&parameter, &from): (&VarId, &Type)| {
            let parameter = &self.shader[parameter];
            let is_read_only = parameter.storage == Storage::Parameter(Direction::In);
            (from == parameter.ty || is_read_only && converts(from, parameter.ty))
                .then_some(usize::from(from != parameter.ty))
        };
        (parameters.len() == types.len()).then(|| parameters.iter().zip(types).map(cost).sum())?
    }

    fn call_own(&mut self, id: FunctionId, mut arguments: Vec<ExprId>, span: Span) -> Value {
        for (argument, parameter) in arguments.iter_mut().zip(self.shader[id].parameters.clone()) {
            if self.shader[parameter].storage != Storage::Parameter(Direction::In) {
                self.writable(*argument)?;
            }
            *argument = self.convert(*argument, self.shader[parameter].ty)?;
        }
        self.push(ExprKind::Call(id, arguments), self.shader[id].result, span)
    }

    fn call_builtin(
        &mut self,
        name: Name,
        builtin: Builtin,
        mut arguments: Vec<ExprId>,
        result: Type,
    ) -> Value {
        let span = self.since(name.span);
        let has_bias = matches!(builtin, Builtin::Texture | Builtin::TextureProj) && arguments.len() == 3;
        if self.shader.stage == Stage::Vertex && (builtin.is_derivative() || has_bias) {
            let what = if has_bias { " with a bias" } else { "" };
            let message = format!("`{}`{what} belongs in the fragment shader.", name.text);
            return self.fail(FaultKind::Misplaced, name.span, &message, "");
        }
        if builtin == Builtin::Modf {
            self.writable(arguments[1])?;
        }
        if builtin == Builtin::Mix && self.ty(arguments[2]).scalar() == Some(Scalar::Bool) {
            arguments[2] =
                self.push(ExprKind::Construct(vec![arguments[2]]), result, self.shader[arguments[2]].span)?;
        }
        let value = self.push(ExprKind::Builtin(builtin, arguments), result, span)?;
        match name.text {
            "shadow2D" | "shadow2DProj" => self.push(ExprKind::Construct(vec![value]), Type::VEC4, span),
            _ => Some(value),
        }
    }

    /// A `sampler1D` is read along the middle row of a 2D texture.
    fn widen_1d_coordinate(&mut self, arguments: &mut [ExprId]) -> Option<()> {
        if let Some(at) =
            arguments.get_mut(1).filter(|at| self.has_sampler_1d && self.ty(**at) == Type::FLOAT)
        {
            let span = self.shader[*at].span;
            let middle = self.push(ExprKind::Float(0.5), Type::FLOAT, span)?;
            *at = self.push(ExprKind::Construct(vec![*at, middle]), Type::VEC2, span)?;
        }
        Some(())
    }

    fn no_overload(
        &mut self,
        name: Name,
        own: &[FunctionId],
        builtin: Option<Builtin>,
        given: &[Type],
    ) -> Value {
        let list = |types: &[Type]| {
            let names: Vec<String> = types.iter().map(|&ty| self.shader.type_name(ty)).collect();
            format!("`({})`", names.join(", "))
        };
        let own =
            own.iter().map(|&id| self.shader[id].parameters.iter().map(|&it| self.shader[it].ty).collect());
        let forms =
            own.chain(builtin.into_iter().flat_map(signatures).map(|it| it.parameters().collect::<Vec<_>>()));
        // The nearest form has the most arguments right, and of those the first.
        let distance = |form: &Vec<Type>| {
            let wrong = form.iter().zip(given).filter(|(&to, &from)| from != to).count();
            (form.len().abs_diff(given.len()), wrong, form.first() != given.first())
        };
        let hint =
            forms.min_by_key(distance).map(|form| format!("It takes {}.", list(&form))).unwrap_or_default();
        let message = format!("`{}` does not take {}.", name.text, list(given));
        self.fail(FaultKind::Type, self.since(name.span), &message, &hint)
    }
}
