//! A side's shaders as GLSL ES 1.00, to take into another program.

use super::compose::compose;
use super::dialect::Dialect;
use super::fault::Fault;
use super::pair::Pair;
use crate::glsl;
use crate::glsl::print::{print, Options};
use crate::scene::Precision;
use crate::stage::Side;

pub struct Portable {
    /// The vertex stage, then the fragment stage.
    pub texts: [String; 2],
    /// What ES 2.0 can only come near to.
    pub notes: Vec<glsl::Fault>,
}

/// Those of its first piece. The user's shader is translated, and with it any built-in stage, whose varyings may
/// be renamed to suit.
pub fn portable(side: &Side) -> Result<Portable, Fault> {
    let variant = &side.pieces[0].1;
    if !side.has_custom_shader() {
        return Ok(Portable { texts: compose(variant, Dialect::PLAIN, [None; 2], &[]), notes: Vec::new() });
    }
    let [vertex, fragment] = &Pair::of(side, variant, Dialect::PLAIN)?.stages;
    let options = Options { force_mediump: variant.precision == Precision::Medium, ..Options::default() };
    let printed = print(vertex, fragment, &options)?;
    Ok(Portable { texts: printed.text, notes: printed.notes })
}
