//! The user's GLSL: making it acceptable to every driver, and finding what it declares.

use super::{names, Fault, ShaderStage};
use crate::scene::excerpt;

const PRECISIONS: [&str; 3] = ["lowp", "mediump", "highp"];

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub name: String,
    pub kind: String,
    pub precision: Option<String>,
    pub line: usize,
}

/// The text for the driver. It gains exactly one line, the first. Comments become spaces, since WebGL
/// refuses non-ASCII even there.
pub fn prepare(source: &str, stage: ShaderStage) -> Result<String, Fault> {
    let mut prepared = String::from("#version 100\n");
    for (index, line) in without_comments(source).lines().enumerate() {
        let fault = |message: String, hint: &str| Fault::at(stage, index + 1, message).hinting(hint);
        if let Some(odd) =
            line.chars().find(|c| !c.is_ascii() || (c.is_ascii_control() && !c.is_ascii_whitespace()))
        {
            let message = format!("`{}` is not a character of GLSL", odd.escape_debug());
            return Err(fault(
                message,
                "Retype it: editors and slides swap in look-alike quotes and dashes.",
            ));
        }
        let directive =
            line.trim_start().strip_prefix('#').and_then(|rest| rest.trim_start().strip_prefix("version"));
        match directive.map(str::trim) {
            Some("100") => {}
            Some(other) => {
                let hint = "Write #version 100, with attribute and varying for in and out, and gl_FragColor.";
                return Err(fault(format!("version {} is not GLSL ES 1.00", excerpt(other)), hint));
            }
            None => prepared += line,
        }
        prepared.push('\n');
    }
    Ok(prepared)
}

/// Line breaks stay. Spaces from outside ASCII, which come with text copied from a page, become plain ones.
fn without_comments(source: &str) -> String {
    let mut code = String::with_capacity(source.len());
    let mut rest = source;
    while let Some(next) = rest.chars().next() {
        let comment_length = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => 0,
        };
        if comment_length == 0 {
            let is_odd_space = next == '\u{feff}' || (!next.is_ascii() && next.is_whitespace());
            code.push(if is_odd_space { ' ' } else { next });
            rest = &rest[next.len_utf8()..];
        } else {
            code.push(' ');
            code.extend(rest[..comment_length].matches('\n'));
            rest = &rest[comment_length..];
        }
    }
    code
}

/// Everything declared with `qualifier`: `uniform`, `attribute` or `varying`.
pub fn declarations(source: &str, qualifier: &str) -> Vec<Declaration> {
    let code = without_comments(source);
    let (mut found, mut line) = (Vec::new(), 1);
    let mut default_precision = None;
    for statement in code.split(';') {
        line += statement.matches('\n').count();
        if let [.., "precision", precision, "float"] = names(statement).collect::<Vec<_>>()[..] {
            default_precision = Some(precision);
        }
        let mut parts = statement.split(',').map(|part| part.split('[').next().unwrap_or_default());
        let words: Vec<_> =
            names(parts.next().unwrap_or_default()).skip_while(|word| *word != qualifier).collect();
        // A struct defined in place ends at a later `;`, so it goes by its type's name.
        let words = if words.get(1) == Some(&"struct") { &words[..words.len().min(3)] } else { &words };
        if let [_, middle @ .., kind, first] = words {
            let precision =
                middle.iter().copied().find(|word| PRECISIONS.contains(word)).or(default_precision);
            found.extend([*first].into_iter().chain(parts.flat_map(names)).map(|name| Declaration {
                name: name.into(),
                kind: (*kind).into(),
                precision: precision.map(String::from),
                line,
            }));
        }
    }
    found
}
