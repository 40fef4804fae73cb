//! GLSL of any dialect: text → tokens → preprocessor → typed tree. All else is a walk of that tree.

mod builtins;
pub mod cost;
mod fault;
pub mod limits;
pub mod loops;
pub mod print;
pub mod run;
mod shader;
mod source;
mod tree;
mod types;
mod walk;

pub use builtins::Builtin;
pub use fault::{Fault, FaultKind, Limit};
pub use shader::{Leaf, Shader, Version};
pub use source::{Source, Span, Stage};
pub use tree::*;
pub use types::{Base, Precision, Sampler, Scalar, StructId, Type};

/// Reads one stage, or gives all its faults in the order of the text.
pub fn read(_text: &str, _stage: Stage) -> Result<Shader, Vec<Fault>> {
    todo!()
}

/// The stage that the code is written for, if it shows. The code may have faults.
pub fn stage_of(_text: &str) -> Option<Stage> {
    todo!()
}

/// What does not fit between two stages.
pub fn link(_vertex: &Shader, _fragment: &Shader) -> Vec<Fault> {
    todo!()
}

impl Shader {
    /// The numbers of a constant expression, in order, matrices by columns.
    pub fn constant(&self, _expr: ExprId) -> Option<Vec<f64>> {
        todo!()
    }
}
