//! The integration tests, in one binary so that they link once.

mod agreement;
mod app;
mod check;
mod command_line;
mod diagnose;
mod exercises;
mod import;
mod laws;
mod layers;
mod lighting;
mod manual;
mod maps;
mod mediump;
mod mistakes;
mod own_shaders;
mod patch;
mod probe;
mod random;
mod reference_pictures;
mod renderer;
mod saving;
mod scenes;
mod shaders;
mod shortcuts;
mod springs;
mod support;
