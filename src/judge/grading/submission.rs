//! A shader that is graded, or that is the answer.

use crate::assets::Assets;
use crate::error::Result;
use crate::glsl::Storage;
use crate::scene::{Setting, Settings, Shader, Term};
use crate::shader::inputs::{LampValue, Meaning, SceneValue};
use crate::shader::{Dialect, Pair};
use crate::stage::Side;
use std::sync::Arc;

#[derive(Clone)]
pub struct Submission {
    /// A stage that is `None` is the built-in one.
    pub texts: [Option<Arc<str>>; 2],
    /// It gives the settings of the inputs, and the files that an error names.
    pub shader: Shader,
}

impl Submission {
    pub fn of(shader: &Shader, assets: &mut Assets) -> Result<Self> {
        Ok(Self {
            texts: [assets.shader(&shader.vertex)?, assets.shader(&shader.fragment)?],
            shader: shader.clone(),
        })
    }

    /// The side with this shader in it.
    pub fn drawing(&self, side: &Side) -> Side {
        let mut side = side.clone();
        (side.shader, side.scene.shader) = (self.texts.clone(), self.shader.clone());
        side
    }

    pub fn pair(&self, side: &Side) -> Result<Arc<Pair>> {
        let side = self.drawing(side);
        Pair::of(&side, &side.pieces[0].1, Dialect::PLAIN).map_err(|fault| fault.in_files(&self.shader))
    }

    /// With the task's values for its free inputs, and what it reads.
    pub(super) fn prepared(mut self, side: &Side, of_task: &Settings) -> Result<(Self, Inputs)> {
        let pair = self.pair(side)?;
        self.shader.inputs.extend(of_task.clone());
        let mut meanings = Vec::new();
        for (input, binding) in pair.inputs.iter().zip(pair.bind(&self.shader.inputs)) {
            // The checker is no part of the lighting, and can be drawn in many ways. So both its colours are one.
            if binding.meaning == Meaning::Scene(SceneValue::CheckerColor) {
                let plain = Setting::Meaning(Meaning::Scene(SceneValue::Color).key());
                self.shader.inputs.insert(input.name.clone(), plain);
            }
            meanings.extend(input.is_read.then_some(binding.meaning));
        }
        let has_unused = pair.stages.iter().any(|stage| {
            let is_used = |name: &str| pair.inputs.iter().any(|input| input.name.starts_with(name));
            stage.stored(Storage::Uniform).any(|id| !stage[id].reached && !is_used(&stage[id].name))
        });
        Ok((self, Inputs { meanings, has_unused }))
    }
}

/// What a shader takes from the scene.
pub(super) struct Inputs {
    meanings: Vec<Meaning>,
    /// It declares a uniform and does not use it.
    pub has_unused: bool,
}

impl Inputs {
    /// Whether the term has a lamp's colour of its own, by which it can be switched off.
    pub fn has_color_for(&self, term: Term) -> bool {
        use LampValue::*;
        self.meanings.iter().any(|meaning| match meaning {
            Meaning::Scene(SceneValue::Ambient | SceneValue::AmbientProduct)
            | Meaning::LampValue(_, Ambient | AmbientProduct) => term == Term::Ambient,
            Meaning::LampValue(_, Diffuse | DiffuseProduct | Power) => term == Term::Diffuse,
            Meaning::LampValue(_, Specular | SpecularProduct) => term == Term::Specular,
            _ => false,
        })
    }

    pub fn separates(&self, terms: &[Term]) -> bool {
        terms.iter().all(|&term| self.has_color_for(term))
    }

    pub fn has_shininess(&self) -> bool {
        self.meanings.contains(&Meaning::Scene(SceneValue::Shininess))
    }
}
