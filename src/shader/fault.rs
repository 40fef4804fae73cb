//! Saying plainly what is wrong with the user's GLSL, whatever the driver calls it.

use super::{declarations, names, Declaration, ShaderStage};
use crate::error::{Blame, Kind};
use std::fmt;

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

impl Fault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { stage: None, line: None, message: message.into(), hint: None, past_limit: false }
    }

    pub fn at(stage: ShaderStage, line: usize, message: String) -> Self {
        Self { stage: Some(stage), line: Some(line), ..Self::new(message) }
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

impl Kind for Fault {
    fn blame(&self) -> Blame {
        if self.past_limit {
            Blame::Job
        } else {
            Blame::Input
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        match (self.stage, self.line) {
            (Some(stage), Some(line)) => write!(to, "{} shader, line {line}: ", stage.name())?,
            (Some(stage), None) => write!(to, "{} shader: ", stage.name())?,
            (None, _) => {}
        }
        write!(to, "{}", self.message.trim_end_matches('.'))?;
        match &self.hint {
            Some(hint) => write!(to, ". {hint}"),
            None => Ok(()),
        }
    }
}
