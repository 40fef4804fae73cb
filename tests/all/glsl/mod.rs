//! The GLSL front end, and what is built on its tree.

mod read;
mod run;
