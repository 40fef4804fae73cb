//! A vertex and a fragment shader, read, linked and understood.

use super::binding::{Binding, SettingError};
use super::compose::compose;
use super::dialect::Dialect;
use super::fault::Fault;
use super::inputs::{self, Input, Meaning};
use crate::cache::Cache;
use crate::features::with_tools;
use crate::glsl::cost::Cost;
use crate::glsl::{self, FaultKind, Shader, Stage};
use crate::scene::{nearest, Settings};
use crate::stage::{Side, Variant};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Debug)]
pub struct Pair {
    /// The vertex stage, then the fragment stage.
    pub stages: [Shader; 2],
    pub inputs: Vec<Input>,
    /// Of the dearer stage.
    pub cost: Cost,
    /// Whether its loops might reach the limit on passes.
    pub may_not_end: bool,
}

/// The user's texts and, if a stage is built in, what it depends on.
type Key = ([Option<Arc<str>>; 2], Option<(Variant, Dialect)>);

/// Faults are kept too, so that a broken shader is read only once. Marking has a pair in hand on each core.
static PAIRS: Mutex<Cache<Key, Result<Arc<Pair>, Fault>, 32>> = Mutex::new(Cache::new());

impl Pair {
    pub fn read([vertex, fragment]: [&str; 2]) -> Result<Self, Vec<glsl::Fault>> {
        let (vertex, fragment) = glsl::read_pair(vertex, fragment)?;
        match glsl::missing_position(&vertex) {
            Some(fault) => Err(vec![fault]),
            None => Ok(Self::new([vertex, fragment])),
        }
    }

    /// Of two stages that link.
    pub fn new(stages: [Shader; 2]) -> Self {
        let [per_vertex, per_pixel] = stages.each_ref().map(Cost::of);
        let cost = if per_vertex.work > per_pixel.work { per_vertex } else { per_pixel };
        let may_not_end = per_vertex.passes.max(per_pixel.passes) >= glsl::limits::LOOP_PASSES;
        Self { inputs: inputs::infer(&stages[0], &stages[1]), stages, cost, may_not_end }
    }

    /// The pair that draws one of a side's pieces. A stage that the user has not given is the built-in one.
    pub fn of(side: &Side, variant: &Variant, dialect: Dialect) -> Result<Arc<Self>, Fault> {
        let has_built_in = side.shader.iter().any(Option::is_none);
        let key = (side.shader.clone(), has_built_in.then(|| (variant.clone(), dialect)));
        let pairs = || PAIRS.lock().unwrap_or_else(PoisonError::into_inner);
        let known = pairs().get(&key);
        known.unwrap_or_else(|| {
            let pair = Self::completed(side.shader.each_ref().map(Option::as_deref), variant, dialect);
            pairs().insert(&key, pair.map(Arc::new))
        })
    }

    /// As `of`, for the first piece of a side with a shader of the user's that can be read.
    pub fn of_user(side: &Side) -> Option<Arc<Self>> {
        side.has_custom_shader()
            .then(|| with_tools(|| Self::of(side, &side.pieces[0].1, Dialect::PLAIN).ok()))?
    }

    fn completed(own: [Option<&str>; 2], variant: &Variant, dialect: Dialect) -> Result<Self, Fault> {
        let texts = compose(variant, dialect, own, &[]);
        Self::read(texts.each_ref().map(String::as_str)).map_err(|faults| {
            if own[1].is_some() || faults.iter().any(|fault| fault.stage == Stage::Vertex) {
                return Fault::Code(faults);
            }
            Fault::NeedsFragment(faults.iter().map(|fault| texts[1][fault.span.range()].to_owned()).collect())
        })
    }

    /// One for each input. A setting that does not fit is passed over: `unused` says why.
    pub fn bind(&self, settings: &Settings) -> Vec<Binding> {
        let set = |input: &Input| Binding::set(input, settings.get(&input.name)?).ok();
        self.inputs.iter().map(|input| set(input).unwrap_or_else(|| Binding::inferred(input))).collect()
    }

    /// Why this setting is passed over, if it is.
    pub fn unused(&self, name: &str, settings: &Settings) -> Option<SettingError> {
        let Some(input) = self.inputs.iter().find(|input| input.name == name) else {
            let names = Vec::from_iter(self.inputs.iter().map(|input| input.name.as_str()));
            return Some(SettingError::Unknown { nearest: nearest(name, &names).into() });
        };
        Binding::set(input, settings.get(name)?).err()
    }

    /// A mesh has no spheres to give an attribute, and springs have no mesh.
    pub fn check_attributes(&self, bindings: &[Binding], has_springs: bool) -> Result<(), Fault> {
        let vertex = &self.stages[0];
        let fault = |(input, binding): (&Input, &Binding)| {
            let (variable, _) = input.places[0]?;
            binding.vertex_part().filter(|part| part.is_of_springs() != has_springs)?;
            let (message, hint) = match has_springs {
                true => (
                    "which the spheres on springs do not have",
                    "Set springs.count to 0, or choose another lesson.",
                ),
                false => ("which only a scene with springs has", "Choose the lesson Springs."),
            };
            let message = format!("`{}` is {}, {message}.", input.name, binding.meaning.sentence());
            let fault = vertex.fault(FaultKind::Unsupported, vertex[variable].span, message);
            Some(glsl::Fault { hint: Some(hint.into()), ..fault })
        };
        let faults = Vec::from_iter(self.inputs.iter().zip(bindings).filter_map(fault));
        faults.is_empty().then_some(()).ok_or(Fault::Code(faults))
    }

    /// Whether its picture changes as time passes.
    pub fn is_animated(&self, settings: &Settings) -> bool {
        let is_time = |binding: &Binding| binding.meaning == Meaning::Scene(inputs::SceneValue::Time);
        with_tools(|| self.bind(settings))
            .iter()
            .zip(&self.inputs)
            .any(|(binding, input)| input.is_read && is_time(binding))
    }
}
