//! GLSL of any dialect: text → tokens → preprocessor → typed tree. All else is a walk of that tree.
//!
//! The parser is our own because it must report every fault at once, bound its depth, and keep the web download
//! small. `glsl-lang` is a large table-driven parser whose result is an untyped tree or one error.

mod builtins;
mod colours;
mod constant;
pub mod cost;
mod fault;
mod lexer;
pub mod limits;
mod link;
pub mod loops;
mod preprocessor;
pub mod print;
mod reader;
mod report;
pub mod run;
mod shader;
mod source;
mod stage;
mod tree;
mod types;
mod walk;
mod words;

pub use builtins::Builtin;
pub use colours::{colours, Colour};
pub use fault::{Fault, FaultKind, Limit};
pub use link::{link, missing_position, pair_by_location};
pub use shader::{Leaf, Shader, Version};
pub use source::{Source, Span, Stage};
pub use stage::{other_stage_of, stage_of};
pub use tree::*;
pub use types::{Base, Precision, Sampler, Scalar, StructId, Type};

/// Reads one stage, or gives all its faults in the order of the text.
pub fn read(text: &str, stage: Stage) -> Result<Shader, Vec<Fault>> {
    let source = Source::new(text);
    let mut report = report::Report::new(&source, stage);
    let code = preprocessor::preprocess(&mut report);
    let shader = reader::read(&code, &mut report);
    if report.is_clean() {
        Ok(Shader { source, comments: code.comments, ..shader })
    } else {
        Err(report.finish())
    }
}

/// Reads and links a vertex and a fragment stage. Varyings that pair by location get one name.
pub fn read_pair(vertex: &str, fragment: &str) -> Result<(Shader, Shader), Vec<Fault>> {
    let (vertex, mut fragment) = match (read(vertex, Stage::Vertex), read(fragment, Stage::Fragment)) {
        (Ok(vertex), Ok(fragment)) => (vertex, fragment),
        (vertex, fragment) => {
            return Err([vertex.err(), fragment.err()].into_iter().flatten().flatten().collect())
        }
    };
    pair_by_location(&vertex, &mut fragment);
    let faults = link(&vertex, &fragment);
    if faults.is_empty() {
        Ok((vertex, fragment))
    } else {
        Err(faults)
    }
}
