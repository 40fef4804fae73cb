//! The user's GLSL: making it acceptable to every driver, and saying plainly what is wrong with it.

use super::{names, ShaderStage};
use crate::error::Error;
use crate::scene::excerpt;
use std::fmt;

const PRECISIONS: [&str; 3] = ["lowp", "mediump", "highp"];

/// Why a shader does not run.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub stage: Option<ShaderStage>,
    /// From 1, in the text as the user wrote it.
    pub line: Option<usize>,
    pub message: String,
    pub hint: Option<String>,
    /// The shader is fine, but too much for this device.
    pub past_limit: bool,
}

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
        let length = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => 0,
        };
        if length == 0 {
            code.push(if next == '\u{feff}' || (!next.is_ascii() && next.is_whitespace()) {
                ' '
            } else {
                next
            });
            rest = &rest[next.len_utf8()..];
        } else {
            code.push(' ');
            code.extend(rest[..length].matches('\n'));
            rest = &rest[length..];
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

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { stage: None, line: None, message: message.into(), hint: None, past_limit: false }
    }

    pub fn at(stage: ShaderStage, line: usize, message: String) -> Self {
        Self { stage: Some(stage), line: Some(line), ..Self::new(message) }
    }

    pub fn into_error(self) -> Error {
        if self.past_limit {
            Error::failed(self)
        } else {
            Error::input(self)
        }
    }

    pub fn hinting(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// From a driver's log about a prepared text: `0:4(20): error: …` on Mesa, `ERROR: 0:4: …` on ANGLE and phones.
    pub fn from_compiler(stage: ShaderStage, log: &str) -> Self {
        let is_error = |line: &&str| line.to_lowercase().contains("error");
        let first = log.lines().find(is_error).unwrap_or(log).trim().trim_start_matches("ERROR: ");
        let located = first.strip_prefix("0:").or(first.strip_prefix("0(")).and_then(|rest| {
            let (place, message) = rest.split_once(": ")?;
            Some((names(place).next()?.parse::<usize>().ok()?, message))
        });
        let message = located.map_or(first, |(_, message)| message).trim_start_matches("error: ");
        let line = located.map(|(line, _)| line.saturating_sub(1).max(1));
        Self { stage: Some(stage), line, hint: hint(message).map(String::from), ..Self::new(message) }
    }

    /// Each stage compiled, but the two do not fit together.
    pub fn from_linker(sources: &[String; 2], log: &str) -> Self {
        let [vertex, fragment] = sources;
        let in_vertex = declarations(vertex, "uniform");
        let precision = |declared: &Declaration| declared.precision.clone().unwrap_or("highp".into());
        for uniform in declarations(fragment, "uniform") {
            let twin = in_vertex
                .iter()
                .find(|twin| twin.name == uniform.name && precision(twin) != precision(&uniform));
            if let Some(twin) = twin.filter(|twin| !twin.kind.starts_with("sampler")) {
                let (name, there, here) = (&uniform.name, precision(twin), precision(&uniform));
                let message = format!("uniform `{name}` is {there} in the vertex shader and {here} here");
                let hint = format!("Give it one precision in both: uniform {here} {} {name};", uniform.kind);
                return Self::at(ShaderStage::Fragment, uniform.line, message).hinting(hint);
            }
        }
        let written = declarations(vertex, "varying");
        for varying in declarations(fragment, "varying") {
            let matched = written.iter().any(|twin| twin.name == varying.name && twin.kind == varying.kind);
            if !matched && log.contains(&varying.name) {
                let message = format!("the vertex shader has no `varying {} {}`", varying.kind, varying.name);
                let hint = "Declare it there too, with the same type, and give it a value.";
                return Self::at(ShaderStage::Fragment, varying.line, message).hinting(hint);
            }
        }
        Self::new(log.lines().next().unwrap_or("the two stages do not link").trim_start_matches("error: "))
    }
}

fn hint(message: &str) -> Option<&'static str> {
    const HINTS: [(&[&str], &str); 8] = [
        (
            &["no precision"],
            "A fragment shader must choose one. Put this at the top: precision mediump float;",
        ),
        (&["undeclared"], "Check the spelling and the case, and declare it above this line."),
        (
            &["no matching", "no function"],
            "Check the name and each argument's type: 1 is an int, 1.0 a float.",
        ),
        (
            &["loop"],
            "WebGL1 takes only a for loop that counts between two constants; leave early with break.",
        ),
        (
            &["read-only", "l-value"],
            "Uniforms and attributes cannot be changed, nor can a varying in the fragment shader.",
        ),
        (&["swizzle", "field selection"], "A vec2 has only x and y, and a vec3 no w."),
        (
            &["convert", "operand", "cannot be assigned", "mismatch", "wrong type", "constructor", "return"],
            "GLSL ES converts nothing by itself: write 1.0 for 1, and use vec3(…) or .xyz to match sizes.",
        ),
        (
            &["syntax", "unexpected"],
            "Look for a missing ; or bracket, here or at the end of the line before.",
        ),
    ];
    let message = message.to_lowercase();
    HINTS.iter().find(|(signs, _)| signs.iter().any(|sign| message.contains(sign))).map(|(_, hint)| *hint)
}

impl fmt::Display for Fault {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        match (self.stage, self.line) {
            (Some(stage), Some(line)) => write!(to, "{} shader, line {line}: ", stage.name())?,
            (Some(stage), None) => write!(to, "{} shader: ", stage.name())?,
            (None, _) => {}
        }
        write!(to, "{}", self.message.trim_end_matches('.'))?;
        self.hint.iter().try_for_each(|hint| write!(to, ". {hint}"))
    }
}
