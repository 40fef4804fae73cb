//! Prints a pair of any dialect as GLSL ES 1.00 that keeps to WebGL1's rules, in the user's names and order.
//!
//! An expression becomes a piece of text. Where ES 1.00 needs statements for it, those are written first.

mod builtins;
mod code;
mod comments;
mod declarations;
mod expressions;
mod hoisting;
mod interface;
mod loops;
mod names;
mod naming;
mod operations;
mod options;
mod page;
mod precision;
mod printer;
mod statements;
mod switches;
mod textures;

use super::cost::Cost;
use super::fault::Fault;
use super::loops::Loops;
use super::shader::Shader;
use names::Names;
pub use options::Options;
pub use printer::Inputs;
use printer::Printer;

#[derive(Clone, Debug, PartialEq)]
pub struct Printed {
    /// The vertex stage, then the fragment stage.
    pub text: [String; 2],
    pub inputs: Inputs,
    /// What ES 2.0 can only come near to.
    pub notes: Vec<Fault>,
    pub cost: [Cost; 2],
}

impl Printed {
    pub fn is_heavy(&self) -> bool {
        self.cost.iter().any(|cost| cost.is_heavy())
    }
}

/// Prints a pair that links. What `main` does not reach is left out, and so are uniforms' default values.
pub fn print(vertex: &Shader, fragment: &Shader, options: &Options) -> Result<Printed, Vec<Fault>> {
    let mut names = Names::new(vertex, fragment);
    let (mut inputs, mut faults, mut notes) = (Inputs::default(), Vec::new(), Vec::new());
    let [(vertex, per_vertex), (fragment, per_pixel)] =
        [(vertex, fragment), (fragment, vertex)].map(|(shader, other)| {
            let loops = Loops::new(shader);
            let mut printer = Printer::new(shader, other, &loops, options, &mut names, &mut inputs);
            let text = printer.stage();
            faults.append(&mut printer.faults);
            notes.append(&mut printer.notes);
            (text, Cost::with_loops(shader, &loops))
        });
    if !faults.is_empty() {
        return Err(faults);
    }
    Ok(Printed { text: [vertex, fragment], inputs, notes, cost: [per_vertex, per_pixel] })
}
