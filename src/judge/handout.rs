//! What the students get of a lecturer's scene: the shader without the parts that are theirs to write, and pictures
//! of the answer in place of its source.

use super::grading::{Grader, Submission, Task};
use crate::assets::Assets;
use crate::error::{Kind, Result};
use crate::glsl::{self, Base, ExprKind, Function, Scalar, Span, Stage, StmtId, StmtKind, Type};
use crate::scene::{comment_words, holds_end_of_turn, holds_turn, is_end_of_turn};
use crate::scene::{Exercise, Guide, Scene, Source, END_OF_TURN, YOUR_TURN};
use crate::shader::Pair;
use crate::stage;
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
pub enum HandoutError {
    #[error("this `{YOUR_TURN}` has no `{END_OF_TURN}` after it, so the students would get its answer")]
    NoEnd,
    #[error("this `{END_OF_TURN}` has no `// {YOUR_TURN}` before it")]
    NoStart,
    #[error(
        "without the marked parts the shader does not compile; mark whole statements or whole functions"
    )]
    StarterBroken,
    #[error("without the marked parts the picture is the same, so there is nothing to solve")]
    NothingToSolve,
    #[error("the right side has a shader of its own, which may give the answer away; switch Compare off")]
    ShaderOnRight,
    #[error("the students would get no shader, since {0} lies outside the scene's folder; move it there")]
    ShaderWithheld(String),
}

impl Kind for HandoutError {}

/// A shader that is not inline was withheld. With no part marked, it is the scene itself.
pub fn for_students(scene: &Scene, assets: &mut Assets) -> Result<Scene> {
    if let Some(file) = scene.shaders().iter().find_map(|source| source.file_ref()) {
        return Err(HandoutError::ShaderWithheld(file.name().into()).into());
    }
    if !may_be_marked(scene) {
        return Ok(scene.clone());
    }
    let mut start = Scene { guide: Guide::default(), ..scene.clone() };
    let side = stage::Stage::new(&start.left_side(), assets, None)?.left;
    let pair = Submission::of(&start.shader, assets)?.pair(&side)?;
    let (task, parts) = (start.clone(), marked_parts(&pair, scene)?);
    if parts.iter().all(Vec::is_empty) {
        return Ok(scene.clone());
    }
    if scene.compares_shaders() && scene.side(true).shader.is_custom() {
        return Err(HandoutError::ShaderOnRight.into());
    }
    let sources = [&mut start.shader.vertex, &mut start.shader.fragment];
    for ((source, shader), parts) in sources.into_iter().zip(&pair.stages).zip(&parts) {
        if !parts.is_empty() {
            *source = Source::inline(without(shader, parts));
        }
    }
    let task = Arc::new(Task::of(&task, assets)?);
    let starter = Grader::new(task.clone(), Submission::of(&start.shader, assets)?);
    if starter.map_err(|_| HandoutError::StarterBroken)?.finish()?.is_right() {
        return Err(HandoutError::NothingToSolve.into());
    }
    let mut bare = start.clone();
    bare.edit_sources(&mut |_, source| {
        if source.file().is_some() {
            *source = Source::None;
        }
    });
    let (exercise, samples) = (Exercise::Own, task.samples()?);
    Ok(Scene { guide: Guide { exercise, samples, start: bare.to_toml(), ..scene.guide.clone() }, ..start })
}

/// An exercise that is under way has the comments too, but no answer to hide.
fn may_be_marked(scene: &Scene) -> bool {
    let holds = |mark: fn(&str) -> bool| {
        scene.shaders().iter().any(|it| matches!(it, Source::Inline(text) if mark(text)))
    };
    match scene.guide.exercise {
        Exercise::None => holds(holds_turn) || holds(holds_end_of_turn),
        Exercise::Lesson => holds(holds_end_of_turn),
        Exercise::Own => false,
    }
}

/// In each stage, the text between a `YOUR TURN` comment, with the prose straight after it, and its `END`.
pub fn marked_parts(pair: &Pair, scene: &Scene) -> Result<[Vec<Span>; 2]> {
    let mut parts = [Vec::new(), Vec::new()];
    let has_turn = pair.stages.iter().any(|shader| holds_turn(&shader.source.text));
    for (shader, parts) in pair.stages.iter().zip(&mut parts) {
        let source = &shader.source;
        let fail = |cause: HandoutError, at: Span| {
            Err(cause.within(format_args!("{} shader, line {}", Stage::name(shader.stage), source.line(at))))
        };
        // The comment that opened the part, and where its instructions end.
        let mut open: Option<(Span, u32)> = None;
        for &comment in &shader.comments {
            let words = comment_words(source.slice(comment));
            let is_start = words.to_ascii_uppercase().starts_with(YOUR_TURN);
            let is_end = is_end_of_turn(words) && (has_turn || words == comment_words(END_OF_TURN));
            open = match open {
                Some((first, _)) if is_start && scene.guide.exercise == Exercise::None => {
                    return fail(HandoutError::NoEnd, first);
                }
                _ if is_start => Some((comment, comment.end)),
                Some((_, start)) if is_end => {
                    parts.push(Span { start, end: comment.start });
                    None
                }
                None if is_end => return fail(HandoutError::NoStart, comment),
                Some((first, start))
                    if source.slice(Span { start, end: comment.start }).trim().is_empty()
                        && !may_be_code(words) =>
                {
                    Some((first, comment.end))
                }
                other => other,
            };
        }
        if let Some((first, _)) = open.filter(|_| scene.guide.exercise == Exercise::None) {
            return fail(HandoutError::NoEnd, first);
        }
    }
    Ok(parts)
}

/// It errs towards code: a lost hint does less harm than an old try at the answer.
fn may_be_code(words: &str) -> bool {
    let is_call = |(at, _): (usize, &str)| words[..at].ends_with(char::is_alphanumeric);
    words.contains([';', '=', '{', '}', '*', '+']) || words.match_indices('(').any(is_call)
}

/// The text with each part replaced by as little as lets it compile.
fn without(shader: &glsl::Shader, parts: &[Span]) -> String {
    let (text, mut starter, mut done) = (&shader.source.text, String::new(), 0);
    for &part in parts {
        let last_line = text[..part.end as usize].rsplit('\n').next().unwrap_or_default();
        let indent = &last_line[..last_line.len() - last_line.trim_start().len()];
        starter += &text[done..part.start as usize];
        for line in shader.functions.iter().flat_map(|function| stubs(shader, function, part)) {
            starter += &format!("\n{indent}{line}");
        }
        starter += &format!("\n{indent}");
        done = part.end as usize;
    }
    starter + &text[done..]
}

/// Zeros for what the part gives to the code after it.
fn stubs(shader: &glsl::Shader, function: &Function, part: Span) -> Vec<String> {
    let give_back = zero(function.result).map(|zero| format!("return {zero};"));
    if part.contains(function.span) && !function.body.is_empty() {
        let head = shader.source.slice(function.span).split('{').next().unwrap_or_default().trim();
        let body = give_back.map(|line| format!("    {line}"));
        return [format!("{head} {{")].into_iter().chain(body).chain(["}".into()]).collect();
    }
    let inside =
        Vec::from_iter(shader.statements_in(&function.body).filter(|&id| part.contains(shader[id].span)));
    let is_outermost =
        |id: &&StmtId| !inside.iter().any(|&outer| shader[outer].kind.inner().any(|it| it == **id));
    let is_used_later = |variable| {
        let mut later = shader.expressions.iter().filter(|expression| expression.span.start >= part.end);
        later.any(|expression| expression.kind == ExprKind::Variable(variable))
    };
    let stub = |&id: &StmtId| match shader[id].kind {
        StmtKind::Declare(variable) if is_used_later(variable) => {
            let (name, ty) = (&shader[variable].name, shader[variable].ty);
            Some(format!("{} {name} = {};", shader.type_name(ty), zero(ty)?))
        }
        StmtKind::Expr(expression) => {
            let ExprKind::Assign { target, op: None, .. } = shader[expression].kind else { return None };
            let variable = &shader[shader.root_variable(target)?];
            let is_from_outside = variable.predeclared || !part.contains(variable.span);
            let name = is_from_outside.then(|| shader.source.slice(shader[target].span))?;
            Some(format!("{name} = {};", zero(shader[target].ty)?))
        }
        _ => None,
    };
    let mut lines = Vec::from_iter(inside.iter().filter(is_outermost).filter_map(stub));
    lines.dedup();
    lines.extend(give_back.filter(|_| function.body.last().is_some_and(|last| inside.contains(last))));
    lines
}

fn zero(ty: Type) -> Option<String> {
    let number = match ty.scalar().filter(|_| ty.array.is_none())? {
        Scalar::Bool => "false",
        Scalar::Int => "0",
        _ => "0.0",
    };
    Some(if matches!(ty.base, Base::Scalar(_)) {
        number.into()
    } else {
        format!("{}({number})", ty.base.keyword()?)
    })
}
