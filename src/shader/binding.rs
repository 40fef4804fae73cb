//! An input, with the user's setting laid over what was inferred.

use super::inputs::{Input, Meaning, VertexPart};
use super::numbers::Numbers;
use super::values::Values;
use crate::error::Kind;
use crate::glsl::{Base, Scalar, Type};
use crate::scene::{excerpt, nearest, Setting};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    pub meaning: Meaning,
    pub ty: Type,
    /// Its value while it is free.
    pub free: Numbers,
    /// What its meaning's value is multiplied by.
    pub gain: f32,
}

/// Why a setting under `shader.inputs` is not used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
    #[error("the shader has no such input; did you mean `{nearest}`?")]
    Unknown { nearest: String },
    #[error("a {ty} takes {}", if *.count == 1 { "one number".into() } else { format!("{count} numbers") })]
    WrongCount { ty: &'static str, count: usize },
    #[error("a {ty} cannot mean `{found}`; did you mean `{nearest}`?")]
    WrongMeaning { ty: &'static str, found: String, nearest: String },
}

impl Kind for SettingError {}

impl Binding {
    /// Of a built-in shader's input.
    pub fn of(meaning: Meaning, ty: Type) -> Self {
        Self { meaning, ty, free: Numbers::new(&[]), gain: 1.0 }
    }

    pub fn inferred(input: &Input) -> Self {
        Self { meaning: input.meaning, ty: input.ty, free: Numbers::new(&input.start), gain: input.gain }
    }

    pub fn set(input: &Input, setting: &Setting) -> Result<Self, SettingError> {
        let (ty, count) = (input.ty.base.keyword().unwrap_or_default(), input.start.len());
        let wrong_meaning = |found: &str| {
            let keys = Vec::from_iter(input.choices().into_iter().map(Meaning::key));
            let nearest = nearest(found, &Vec::from_iter(keys.iter().map(String::as_str))).into();
            SettingError::WrongMeaning { ty, found: excerpt(found), nearest }
        };
        let mut numbers = match setting {
            Setting::Meaning(key) => {
                let own = Some(input.meaning).filter(|own| own.key() == *key);
                let meaning = own
                    .or_else(|| Meaning::from_key(key))
                    .filter(|meaning| meaning.fits(input.ty, input.is_attribute));
                return Ok(Self {
                    meaning: meaning.ok_or_else(|| wrong_meaning(key))?,
                    ..Self::inferred(input)
                });
            }
            _ if matches!(input.ty.base, Base::Sampler(_)) => return Err(wrong_meaning("a number")),
            Setting::Switch(on) => vec![f32::from(*on)],
            Setting::Number(number) => vec![*number],
            Setting::List(numbers) => numbers.clone(),
        };
        match (numbers.len(), input.ty.width()) {
            (1, Some(_)) => numbers = vec![numbers[0]; count],
            // A colour's alpha, or a point's w.
            (3, Some(4)) => numbers.push(1.0),
            (given, _) if given != count => return Err(SettingError::WrongCount { ty, count }),
            _ => {}
        }
        for number in &mut numbers {
            match input.ty.scalar() {
                Some(Scalar::Bool) => *number = f32::from(*number != 0.0),
                Some(Scalar::Int) => *number = number.round(),
                _ => {}
            }
        }
        Ok(Self { free: Numbers::new(&numbers), ..Self::of(Meaning::Free, input.ty) })
    }

    /// What it takes from each vertex. Any other attribute is the same at every vertex, and has a `value`.
    pub fn vertex_part(&self) -> Option<VertexPart> {
        match self.meaning {
            Meaning::Vertex(part) => Some(part),
            _ => None,
        }
    }

    pub fn value(&self, values: &Values) -> Numbers {
        values.of(self.meaning, self.ty).map_or(self.free, |numbers| numbers.times(self.gain))
    }
}
