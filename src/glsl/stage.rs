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
    let (mut open, mut outputs) = (0, 0);
    for token in &code.tokens {
        match code.text(token) {
            "gl_Position" => vertex = 3,
            "gl_FragColor" | "gl_FragData" => fragment = 3,
            "attribute" | "gl_Vertex" | "gl_Normal" | "gl_PointSize" | "ftransform" => vertex = vertex.max(2),
            "discard" | "gl_FragCoord" | "gl_FrontFacing" | "dFdx" | "dFdy" | "fwidth" => {
                fragment = fragment.max(2)
            }
            "(" | "{" => open += 1,
            ")" | "}" => open -= 1,
            "out" if open == 0 => outputs += 1,
            _ => {}
        }
    }
    // A vertex shader would have written `gl_Position` too.
    fragment = fragment.max(i32::from(outputs > 0));
    (vertex != fragment).then_some(if vertex > fragment { Stage::Vertex } else { Stage::Fragment })
}
