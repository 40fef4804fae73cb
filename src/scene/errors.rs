//! Why a scene cannot be read. A `String` in these is an excerpt of the user's text, or a parser's own words.

use super::VERSION;
use crate::error::Kind;
use crate::limits;
use std::ops::RangeInclusive;

#[derive(Debug, thiserror::Error)]
pub enum SceneError {
    #[error("{cause}, in `{line}`")]
    BadToml { cause: String, line: String },
    #[error(r"in a path write / for \, which starts an escape, in `{line}`")]
    BadEscape { line: String },
    #[error("this Lightlab reads version {VERSION}, not {0}; a newer one may")]
    OtherVersion(f64),
    #[error("`{0}` should have the form key=value")]
    NotASetting(String),
    #[error("unknown {what} `{found}`; did you mean `{nearest}`?")]
    Unknown { what: &'static str, found: String, nearest: String, valid: Vec<String> },
    #[error("there is no key `{0}` here")]
    NoKeysBelow(String),
    #[error("expected {expected}, found `{found}`")]
    WrongType { expected: Expected, found: String },
    #[error("{0}")]
    Malformed(String),
    #[error("{value} is past the limit of {} to {}", .range.start(), .range.end())]
    OutOfRange { value: f32, range: RangeInclusive<f32> },
    #[error("lights are a list: write [[lights]] in a file, or a number, as in lights.0.position")]
    LightNotNumbered,
    #[error("past the limit of {} lights, numbered from 0", limits::LIGHTS)]
    TooManyLights,
    #[error("there is no such light; the next is lights.{next}")]
    LightSkipped { next: usize },
    #[error("props are a list: write [[props]] in a file, or a number, as in props.0.position")]
    PropNotNumbered,
    #[error("past the limit of {} props, numbered from 0", limits::PROPS)]
    TooManyProps,
    #[error("there is no such prop; the next is props.{next}")]
    PropSkipped { next: usize },
    #[error("expected a power of two, such as 512 or 1024")]
    NotPowerOfTwo,
    #[error("the camera is on its target, so it looks nowhere")]
    CameraOnTarget,
    #[error("a zero scale leaves no surface to light")]
    ZeroScale,
    #[error("a direction of zero length points nowhere")]
    ZeroDirection,
    #[error("all zero divides by zero; [1, 0, 0] is off")]
    ZeroAttenuation,
    #[error("wider than outer_cone")]
    InnerConeWider,
    #[error("only maps are built in; expected a file or `none`")]
    NotBuiltIn,
    #[error("built-in surroundings are for the key `environment`")]
    OnlyForEnvironment,
    #[error(r"expected a file's name; in a path write / for \, as \t and \n are a tab and a line break")]
    BrokenPath,
    #[error("expected the name of an input of the shader, such as `roughness` or `lights[0].color`")]
    NotAnInput,
    #[error("past the limit of {} inputs", limits::INPUT_SETTINGS)]
    TooManyInputs,
    #[error("past the limit of {most} {of}")]
    TooLong { most: usize, of: &'static str },
    #[error("only the four classic demos have an exercise of their own")]
    NoExercise,
    #[error("`own` comes with the answer's samples; Teach in the app, or `lightlab handout`, makes both")]
    NotHandedOut,
    #[error("cannot differ between the sides")]
    SharedBySides,
    #[error("a link cannot open a local file (`{0}`)")]
    FileInLink(String),
    #[error("it is cut short; copy the whole of it, or ask for it again")]
    LinkCut,
    #[error("its packed part is damaged; copy the whole of it, or ask for it again")]
    LinkDamaged,
}

impl Kind for SceneError {
    fn footnote(&self) -> Option<String> {
        let Self::Unknown { valid, .. } = self else { return None };
        Some(format!("valid: {}", valid.join(", ")))
    }
}

/// The type that a key takes.
#[derive(Debug, thiserror::Error)]
pub enum Expected {
    #[error("a finite number")]
    Number,
    #[error("a whole number from 0 to {}", u32::MAX)]
    Whole,
    #[error("true or false")]
    Truth,
    #[error("a list of {0} numbers")]
    Numbers(usize),
    #[error("a number, a list of up to 16 numbers, true, false or a meaning")]
    Setting,
    #[error("a list")]
    List,
    #[error("a table of keys")]
    Table,
    #[error("a word or a file's name")]
    Text,
}
