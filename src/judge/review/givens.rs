//! What the review takes the inputs to be.

use crate::glsl::Type;
use crate::scene::{Setting, Settings};
use crate::shader::inputs::Meaning;
use crate::shader::{Binding, Pair};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone)]
pub struct Givens {
    pub settings: Settings,
    /// By the input's name, in place of what was inferred.
    pub assumed: Vec<(String, Meaning)>,
    /// The colours and numbers of the user's own text. If an edit changed what they are taken for, it would
    /// change the picture by that alone.
    kept: Arc<BTreeMap<String, Binding>>,
}

impl Givens {
    pub fn new(pair: &Pair, settings: &Settings) -> Self {
        let bound =
            pair.inputs.iter().zip(pair.bind(settings)).filter(|(input, it)| input.is_read && is_kept(it));
        let kept = bound.map(|(input, binding)| (input.name.clone(), binding)).collect();
        Self { settings: settings.clone(), assumed: Vec::new(), kept: Arc::new(kept) }
    }

    pub fn bind(&self, pair: &Pair) -> Vec<Binding> {
        let mut bindings = pair.bind(&self.settings);
        for (input, binding) in pair.inputs.iter().zip(&mut bindings).filter(|(_, it)| is_kept(it)) {
            *binding = *self.kept.get(&input.name).unwrap_or(binding);
        }
        for (name, meaning) in &self.assumed {
            let place = pair.inputs.iter().position(|input| input.name == *name);
            place.into_iter().for_each(|place| bindings[place].meaning = *meaning);
        }
        bindings
    }

    pub fn with(&self, name: String, setting: Setting) -> Self {
        let mut other = self.clone();
        other.settings.insert(name, setting);
        other
    }

    /// Under which a scene binds the inputs in this way.
    pub fn as_settings(&self) -> Settings {
        let assumed =
            self.assumed.iter().map(|(name, meaning)| (name.clone(), Setting::Meaning(meaning.key())));
        self.settings.clone().into_iter().chain(assumed).collect()
    }

    /// For the user to set, since the picture goes by what was inferred.
    pub fn sentence(&self) -> Option<String> {
        let (name, meaning) = self.assumed.first()?;
        let more = if self.assumed.len() > 1 { ", and the other inputs to match" } else { "" };
        Some(format!(
            "It took `{name}` to be {}{more}; set `shader.inputs.{name}` to `{}` to see that.",
            meaning.sentence(),
            meaning.key()
        ))
    }
}

fn is_kept(binding: &Binding) -> bool {
    match binding.meaning {
        Meaning::Free => ![Type::BOOL, Type::INT].contains(&binding.ty) && binding.ty.columns().is_none(),
        meaning => matches!(meaning, Meaning::LampValue(..) | Meaning::Scene(_)),
    }
}
