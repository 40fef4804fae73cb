//! The GLSL front end, and what is built on its tree.

mod print;
pub mod programs;
mod read;
mod run;
