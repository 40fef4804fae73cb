//! Runs a shader on the CPU.
//!
//! A [`Program`] is one stage, lowered once to flat operations on single numbers. A [`Machine`] runs each
//! operation over a batch of lanes, one for each vertex or pixel. Every value is an `f32`: a bool is 0 or 1,
//! an int is a whole number, and a sampler is the number by which [`Maps`] knows it.

mod code;
mod doubts;
mod execute;
mod lower;
mod machine;
mod maps;
mod math;
mod op;
mod options;
mod program;
mod trace;
mod undefined;
mod varyings;

pub use machine::Machine;
pub use maps::{Lookup, Maps, NoMaps};
pub use math::to_half;
pub use options::{Half, Options, Record};
pub use program::Program;
pub use trace::{Event, Pass, Subject, Trace, Within};
pub use undefined::{Cause, Doubts, Undefined};
pub use varyings::{Corner, Varyings};
