//! Which value a tap on the code means.

use super::Painted;
use crate::glsl::run::Subject;
use crate::glsl::{ExprId, ExprKind, Shader, Span, Storage, Type, VarId};

fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

impl Painted {
    /// `None` unless it is a number or a vector.
    pub fn new(shader: &Shader, subject: Subject, span: Span, ty: Type) -> Option<Self> {
        Some(Self { stage: shader.stage, subject, span, components: ty.width()?.into() })
    }
}

/// The variable, the part of one or the call whose name touches this byte. It need not have run at the point.
pub fn at(shader: &Shader, at: usize) -> Option<Painted> {
    let text = shader.source.text.as_bytes();
    let at = [at, at.wrapping_sub(1)].into_iter().find(|&at| text.get(at).is_some_and(is_letter))?;
    let holds = |span: Span| span.range().contains(&at);
    let reached = shader.functions.iter().filter(|function| function.reached);
    let expressions = Vec::from_iter(reached.flat_map(|function| shader.expressions_in(&function.body)));
    let targets = Vec::from_iter(expressions.iter().flat_map(|&expr| shader.targets(expr)));
    let of_expr = |subject, expr: ExprId| Painted::new(shader, subject, shader[expr].span, shader[expr].ty);

    if let Some(&target) = targets.iter().find(|&&target| holds(shader[target].span)) {
        return of_expr(Subject::Written(target), target);
    }
    if let Some(id) = shader.variable_ids().find(|&id| !shader[id].predeclared && holds(shader[id].span)) {
        // One that starts with no value stands for the last that it is given.
        let last_write = targets.iter().rfind(|&&target| shader[target].kind == ExprKind::Variable(id));
        return match last_write.filter(|_| !starts_with_a_value(shader, id)) {
            Some(&target) => of_expr(Subject::Written(target), target),
            None => Painted::new(shader, Subject::Variable(id), shader[id].span, shader[id].ty),
        };
    }
    let is_named_here = |&expr: &ExprId| match shader[expr].kind {
        _ if !holds(shader[expr].span) => false,
        ExprKind::Variable(_) | ExprKind::Swizzle(..) | ExprKind::Field(..) | ExprKind::Index(..) => true,
        ExprKind::Call(..) | ExprKind::Builtin(..) => {
            text[shader[expr].span.range().start..at].iter().all(is_letter)
        }
        _ => false,
    };
    let named =
        expressions.into_iter().filter(is_named_here).filter_map(|expr| of_expr(Subject::Expr(expr), expr));
    named.min_by_key(|painted| painted.span.range().len())
}

fn starts_with_a_value(shader: &Shader, id: VarId) -> bool {
    use crate::glsl::Direction::{In, InOut};
    shader[id].initializer.is_some() || matches!(shader[id].storage, Storage::Parameter(In | InOut))
}
