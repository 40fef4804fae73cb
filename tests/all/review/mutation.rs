//! Every slip of a few kinds, made at each place in a shader's tree where it can be.

use lightlab::glsl::{
    self, BinaryOp, Builtin, ExprId, ExprKind, Shader, Span, Stage, Storage, Type, UnaryOp,
};

pub struct Mutant {
    pub slip: &'static str,
    pub stage: usize,
    pub line: usize,
    pub texts: [String; 2],
}

/// Those that still compile.
pub fn mutants(texts: &[String; 2]) -> Vec<Mutant> {
    let mut all = Vec::new();
    for (stage, text) in texts.iter().enumerate() {
        let shader = glsl::read(text, Stage::BOTH[stage]).unwrap();
        let bodies = shader.functions.iter().filter(|function| function.reached);
        for id in bodies.flat_map(|function| shader.expressions_in(&function.body)) {
            let span = shader[id].span;
            for (slip, new) in slips(&shader, id) {
                let mut texts = texts.clone();
                texts[stage].replace_range(span.range(), &new);
                if glsl::read_pair(&texts[0], &texts[1]).is_ok() {
                    all.push(Mutant { slip, stage, line: shader.source.line(span), texts });
                }
            }
        }
    }
    all
}

fn slips(shader: &Shader, id: ExprId) -> Vec<(&'static str, String)> {
    use {BinaryOp::*, Builtin::*};
    let slice = |span: Span| shader.source.slice(span);
    let text = |id: ExprId| match shader[id].kind {
        ExprKind::Binary(..) => format!("({})", slice(shader[id].span)),
        _ => slice(shader[id].span).to_owned(),
    };
    let is_matrix = |id: ExprId| shader[id].ty.columns().is_some();
    let has_dot =
        |id: ExprId| shader.subtree(id).any(|it| matches!(shader[it].kind, ExprKind::Builtin(Dot, _)));
    let zero = |id: ExprId| matches!(shader[id].kind, ExprKind::Float(0.0));
    match &shader[id].kind {
        ExprKind::Builtin(builtin, arguments) => match (builtin, &arguments[..]) {
            (Normalize, &[a]) => vec![("normalize dropped", text(a)), ("sign", format!("(-{})", text(id)))],
            (Transpose | Inverse, &[a]) => vec![("matrix dropped", text(a))],
            (Reflect, &[a, b]) => vec![("operands swapped", format!("reflect({}, {})", text(b), text(a)))],
            (Pow, &[a, b]) if has_dot(a) => {
                vec![("operands swapped", format!("pow({}, {})", text(b), text(a)))]
            }
            (Max | Clamp, &[a, b, ..]) if has_dot(id) => {
                let cosine = text(if zero(a) { b } else { a });
                vec![("min for max", format!("min({cosine}, 0.0)")), ("clamp dropped", cosine)]
            }
            _ => Vec::new(),
        },
        &ExprKind::Unary(UnaryOp::Negate, a) if shader[a].ty.width() >= Some(3) || has_dot(a) => {
            vec![("sign", text(a))]
        }
        &ExprKind::Binary(Multiply, a, b) if is_matrix(a) || is_matrix(b) => vec![
            ("operands swapped", format!("({} * {})", text(b), text(a))),
            ("matrix dropped", text(if is_matrix(a) { b } else { a })),
        ],
        &ExprKind::Binary(Subtract, a, b) if shader[b].ty.width() >= Some(3) => {
            vec![
                ("sign", format!("{} + {}", text(a), text(b))),
                ("sign", format!("{} - {}", text(b), text(a))),
            ]
        }
        &ExprKind::Binary(Add, a, b) if is_normalized(shader, id) => {
            vec![("sign", format!("{} - {}", text(a), text(b)))]
        }
        ExprKind::Construct(parts)
            if shader[id].ty == Type::VEC4 && parts.len() == 2 && is_transformed(shader, id) =>
        {
            vec![(
                "the other w",
                format!("vec4({}, {})", text(parts[0]), if zero(parts[1]) { "1.0" } else { "0.0" }),
            )]
        }
        &ExprKind::Variable(own) if is_matrix(id) && shader[own].storage == Storage::Uniform => {
            let others =
                shader.stored(Storage::Uniform).filter(|&it| it != own && shader[it].ty == shader[own].ty);
            others.map(|it| ("another matrix", shader[it].name.clone())).collect()
        }
        _ => Vec::new(),
    }
}

fn parent(shader: &Shader, id: ExprId) -> Option<&ExprKind> {
    shader.expressions.iter().map(|expr| &expr.kind).find(|kind| kind.operands().any(|operand| operand == id))
}

fn is_normalized(shader: &Shader, id: ExprId) -> bool {
    matches!(parent(shader, id), Some(ExprKind::Builtin(Builtin::Normalize, _)))
}

fn is_transformed(shader: &Shader, id: ExprId) -> bool {
    matches!(parent(shader, id), Some(&ExprKind::Binary(BinaryOp::Multiply, a, _)) if shader[a].ty.columns().is_some())
}
