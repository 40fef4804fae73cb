//! The front end: what it reads, what it refuses, and where it says that the fault is.

mod constants;
mod damage;
mod dialects;
mod faults;
mod limits;
mod pairs;

use lightlab::glsl::{self, Fault, Shader, Stage};

const DESKTOP: [&str; 2] = [include_str!("desktop.vert"), include_str!("desktop.frag")];
const LEGACY: [&str; 2] = [include_str!("legacy.vert"), include_str!("legacy.frag")];

fn read(text: &str, stage: Stage) -> Shader {
    glsl::read(text, stage).unwrap_or_else(|faults| panic!("{text}\n{faults:#?}"))
}

fn fragment(text: &str) -> Shader {
    read(text, Stage::Fragment)
}

fn faults_of(text: &str, stage: Stage) -> Vec<Fault> {
    glsl::read(text, stage).err().unwrap_or_default()
}

fn variable<'a>(shader: &'a Shader, name: &str) -> &'a glsl::Variable {
    shader.variables.iter().find(|it| it.name == name).unwrap_or_else(|| panic!("no {name}"))
}
