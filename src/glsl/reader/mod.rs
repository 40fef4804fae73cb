//! Parses tokens and checks their types in one pass, as GLSL allows: every name is declared before its use.
//!
//! A fault of syntax is a `Stop`, which unwinds to the next statement. Any other fault leaves an expression
//! without a value, and nothing more is said about what is built on it.

mod access;
mod bits;
mod blocks;
mod calls;
mod characters;
mod constructors;
mod cursor;
mod declarations;
mod expansion;
mod expressions;
mod functions;
mod legacy;
mod names;
mod operators;
mod predeclared;
mod scopes;
mod signatures;
mod specifiers;
mod state;
mod statements;
mod top_level;

use super::preprocessor::Preprocessed;
use super::report::Report;
use super::shader::Shader;

/// The shader means nothing unless the report stays clean.
pub fn read(code: &Preprocessed, report: &mut Report) -> Shader {
    characters::check(code, report);
    let mut reader = state::Reader::new(code, report);
    reader.top_level();
    let mut shader = reader.shader;
    if report.is_clean() {
        expansion::check(&mut shader, report);
    }
    shader
}
