//! What WebGL1 refuses, and what is more than OpenGL ES 2.0 promises.

use super::draft::Draft;
use super::finding::{Finding, Kind, Level};
use super::wording::quote;
use crate::glsl::loops::Loops;
use crate::glsl::{Base, Scalar, Shader, Span, Stage, StmtKind, Storage, VarId};

pub fn cautions(shader: &Shader, draft: &Draft) -> Vec<Finding> {
    let found =
        [refused_loop(shader), missing_precision(shader)].into_iter().flatten().chain(past_limits(shader));
    found
        .map(|(span, message)| {
            draft.finding(Level::Caution, Kind::NotPortable, (shader.stage, span), message)
        })
        .collect()
}

/// Whether it may be meant for WebGL1 or ES 2.0 as it stands.
fn is_es_100(shader: &Shader) -> bool {
    let is_desktop = |it: &crate::glsl::Variable| {
        it.predeclared && matches!(it.storage, Storage::Uniform | Storage::Attribute)
    };
    shader.version.is_none_or(|version| version.number == 100) && !shader.variables.iter().any(is_desktop)
}

fn refused_loop(shader: &Shader) -> Option<(Span, String)> {
    let loops = Loops::new(shader);
    let reached = shader.functions.iter().filter(|function| function.reached && is_es_100(shader));
    let span = reached.flat_map(|function| shader.statements_in(&function.body)).find_map(|id| {
        let StmtKind::Loop { condition, .. } = shader[id].kind else { return None };
        let is_taken = loops.counter(id).is_some_and(|counter| counter.whole);
        (!is_taken).then(|| condition.map_or(shader[id].span, |it| shader[it].span))
    })?;
    let message =
        "WebGL1 refuses this loop, and ES 2.0 may: they take only a `for` whose counter is compared with a \
                   constant. Count to a constant, and `break` early.";
    Some((span, message.into()))
}

fn missing_precision(shader: &Shader) -> Option<(Span, String)> {
    let is_stated = shader.stage == Stage::Fragment && shader.version.is_some_and(|version| version.es);
    let lacks = |it: &&crate::glsl::Variable| {
        !it.predeclared && it.precision.is_none() && it.ty.scalar() == Some(Scalar::Float)
    };
    let variable = shader.variables.iter().find(lacks).filter(|_| is_stated)?;
    let message = format!(
        "{} has no precision, which WebGL and phones refuse. Add `precision mediump float;` at the top.",
        quote(&variable.name)
    );
    Some((variable.span, message))
}

/// At the variable that goes past each limit.
fn past_limits(shader: &Shader) -> Vec<(Span, String)> {
    // In quarters of a vec4. A float or a vec2 can share a row with others.
    let quarters = |id: VarId| -> usize {
        let each = shader.leaves(id).into_iter().map(|leaf| match leaf.ty.base {
            Base::Sampler(_) => 0,
            Base::Matrix(size) => 4 * usize::from(size),
            _ => [1, 2, 4, 4][usize::from(leaf.ty.width().unwrap_or(1)) - 1],
        });
        each.sum()
    };
    let maps = |id: VarId| {
        4 * shader.leaves(id).iter().filter(|leaf| matches!(leaf.ty.base, Base::Sampler(_))).count()
    };
    let columns = |id: VarId| 4 * usize::from(shader[id].ty.columns().unwrap_or(1));
    type Limit<'a> = (Storage, &'a dyn Fn(VarId) -> usize, usize, &'a str);
    let limits: [Limit; 3] = match shader.stage {
        Stage::Vertex => [
            (Storage::Attribute, &columns, 8, "attributes"),
            (Storage::Uniform, &quarters, 128, "uniform vectors in a vertex shader"),
            (Storage::Uniform, &maps, 0, "maps in a vertex shader"),
        ],
        Stage::Fragment => [
            (Storage::Varying, &quarters, 8, "varying vectors"),
            (Storage::Uniform, &quarters, 16, "uniform vectors in a fragment shader"),
            (Storage::Uniform, &maps, 8, "maps in a fragment shader"),
        ],
    };
    let past = |(storage, size, most, what): Limit| {
        let used = || shader.stored(storage).filter(|&id| shader[id].reached && !shader[id].predeclared);
        let mut sum = 0;
        let first = used().find(|&id| {
            sum += size(id);
            sum > 4 * most
        })?;
        let needed = used().map(size).sum::<usize>().div_ceil(4);
        let message = format!("OpenGL ES 2.0 promises {most} {what}, and this needs about {needed}, so the oldest phones refuse it.");
        Some((shader[first].span, message))
    };
    limits.into_iter().filter_map(past).collect()
}
