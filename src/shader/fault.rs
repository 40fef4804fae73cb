//! Why a shader does not run.

use crate::error::{Blame, Error, Kind};
use crate::glsl::{self, FaultKind, Stage};
use crate::scene::Shader;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// All that is wrong with the user's text, in its order. Never empty.
    Code(Vec<glsl::Fault>),
    /// The user gave only a vertex shader, and the built-in fragment shader needs these varyings of it.
    NeedsFragment(Vec<String>),
    /// The shader is fine, but too much for this device.
    PastLimit { limit: &'static str, needed: usize, most: usize },
    /// The driver refused good GLSL ES 1.00, with this log.
    Driver(String),
}

impl Fault {
    /// Those that have a place in the user's text.
    pub fn in_code(&self) -> &[glsl::Fault] {
        match self {
            Self::Code(faults) => faults,
            _ => &[],
        }
    }

    /// Whether each stage is right by itself, as when only one of a new pair has been pasted.
    pub fn wants_other_stage(&self) -> bool {
        match self {
            Self::Code(faults) => {
                faults.iter().any(|fault| fault.kind == FaultKind::MissingVarying)
                    && faults
                        .iter()
                        .all(|it| matches!(it.kind, FaultKind::MissingVarying | FaultKind::StagesDisagree))
            }
            other => matches!(other, Self::NeedsFragment(_)),
        }
    }

    /// As an error that names the files of this shader.
    pub fn in_files(self, shader: &Shader) -> Error {
        let files = [&shader.vertex, &shader.fragment].map(|source| source.file().map(String::from));
        FaultInFiles { fault: self, files }.into()
    }

    fn write(&self, to: &mut fmt::Formatter, files: &[Option<String>; 2]) -> fmt::Result {
        let file = |stage: Stage| files[stage as usize].clone().unwrap_or(format!("{} shader", stage.name()));
        match self {
            Self::Code(faults) => {
                let lines = faults.iter().map(|fault| format!("{}:{fault}", file(fault.stage)));
                to.write_str(&Vec::from_iter(lines).join("\n"))
            }
            Self::NeedsFragment(varyings) => write!(
                to,
                "{}: give its fragment shader too, since the built-in one would need `{}` from it",
                file(Stage::Vertex),
                varyings.join("`, `")
            ),
            Self::PastLimit { limit, needed, most } => write!(
                to,
                "this scene needs {needed} where this device's {limit} is {most}. \
                 Use fewer lights or maps, or shade per vertex."
            ),
            Self::Driver(log) => write!(to, "this device's driver refuses the shader: {}", log.trim()),
        }
    }
}

impl From<Vec<glsl::Fault>> for Fault {
    fn from(faults: Vec<glsl::Fault>) -> Self {
        Self::Code(faults)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        self.write(to, &[None, None])
    }
}

impl Kind for Fault {
    fn blame(&self) -> Blame {
        match self {
            Self::Code(_) | Self::NeedsFragment(_) => Blame::Input,
            Self::PastLimit { .. } | Self::Driver(_) => Blame::Job,
        }
    }
}

/// A fault in the form `file:line:column: message`.
#[derive(Debug)]
pub struct FaultInFiles {
    pub fault: Fault,
    files: [Option<String>; 2],
}

impl fmt::Display for FaultInFiles {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        self.fault.write(to, &self.files)
    }
}

impl Kind for FaultInFiles {
    fn blame(&self) -> Blame {
        self.fault.blame()
    }
}
