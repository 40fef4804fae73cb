//! `shader.inputs.NAME`: what the user has set an input of their shader to.

use super::SceneError;
use crate::limits;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Starts the key of each setting. The rest is the input's name, dots and all.
pub const INPUT_KEY: &str = "shader.inputs.";
/// As a value, takes a setting away.
pub const INFERRED: &str = "auto";

/// By the input's name as OpenGL gives it: `lights[0].color`.
pub type Settings = BTreeMap<String, Setting>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Setting {
    Switch(bool),
    Number(f32),
    /// A matrix's are by columns.
    List(Vec<f32>),
    /// The key of a meaning, in place of the one that was inferred.
    Meaning(String),
}

/// An index may be written as in other keys: `lights.0.color` is `lights[0].color`.
pub(super) fn input_name(text: &str) -> Result<String, SceneError> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_.[]".contains(letter);
    if text.len() > limits::INPUT_NAME || !text.chars().all(is_allowed) || text.split('.').any(str::is_empty)
    {
        return Err(SceneError::NotAnInput);
    }
    let step = |(place, step): (usize, &str)| match step.parse::<u32>() {
        _ if place == 0 => step.to_owned(),
        Ok(index) => format!("[{index}]"),
        Err(_) => format!(".{step}"),
    };
    Ok(text.split('.').enumerate().map(step).collect())
}
