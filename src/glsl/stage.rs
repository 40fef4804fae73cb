//! Tells a text's stage from its code.

use super::preprocessor::preprocess;
use super::report::Report;
use super::source::{Source, Stage};

/// The stage that the code is written for, if it shows. The code may have faults; comments, and code that
/// `#if` leaves out, do not count.
pub fn stage_of(text: &str) -> Option<Stage> {
    let source = Source::new(text);
    let mut report = Report::lenient(&source);
    let code = preprocess(&mut report);
    // The strongest sign of each stage: 3 for its result, 2 for what only it has, 1 for what it mostly has.
    let (mut vertex, mut fragment) = (0, 0);
    let (mut open, mut outputs, mut colours) = (0, 0, 0);
    for (at, token) in code.tokens.iter().enumerate() {
        match code.text(token) {
            "gl_Position" => vertex = 3,
            "gl_FragColor" | "gl_FragData" => fragment = 3,
            "attribute" | "gl_Vertex" | "gl_Normal" | "gl_PointSize" | "ftransform" => vertex = vertex.max(2),
            "discard" | "gl_FragCoord" | "gl_FrontFacing" | "dFdx" | "dFdy" | "fwidth" => {
                fragment = fragment.max(2)
            }
            "(" | "{" => open += 1,
            ")" | "}" => open -= 1,
            "out" if open == 0 => {
                outputs += 1;
                colours += code.tokens[at..].iter().take(3).filter(|it| code.text(it) == "vec4").count();
            }
            _ => {}
        }
    }
    // Several outputs that are no colours are as likely a vertex shader's that has forgotten `gl_Position`.
    fragment = fragment.max(i32::from(outputs > 0 && outputs <= colours + 1));
    (vertex != fragment).then_some(if vertex > fragment { Stage::Vertex } else { Stage::Fragment })
}

/// The name of its stage, if the code is written for one that OpenGL ES 2.0 lacks.
pub fn other_stage_of(text: &str) -> Option<&'static str> {
    let source = Source::new(text);
    let code = preprocess(&mut Report::lenient(&source));
    code.tokens.iter().find_map(|token| other_stage(code.text(token)))
}

/// The stage that alone has this word.
pub(super) fn other_stage(word: &str) -> Option<&'static str> {
    match word {
        "gl_TessCoord" | "gl_TessLevelOuter" | "gl_TessLevelInner" | "gl_out" => Some("tessellation"),
        "EmitVertex" | "EndPrimitive" => Some("geometry"),
        "gl_GlobalInvocationID" | "gl_LocalInvocationID" | "local_size_x" => Some("compute"),
        _ => None,
    }
}
