//! The split view: the right side is the scene with a few keys changed.

use super::inputs::{INFERRED, INPUT_KEY};
use super::source::is_shader_key;
use super::SceneError;
use super::{tree, Scene};
use crate::error::{Kind, Result};
use toml::{Table, Value};

/// These belong to the picture as a whole, not to one side.
const SHARED_KEYS: [&str; 5] = ["version", "lesson", "compare", "view.divider", "view.difference"];
/// Splits the view between two sides that are alike: it is the one key that can have no other value.
const NO_DIFFERENCE: &str = "version";

fn is_shared(key: &str) -> bool {
    SHARED_KEYS.contains(&key) || key.starts_with("guide")
}

impl Scene {
    pub fn is_split(&self) -> bool {
        !self.compare.is_empty()
    }

    /// Whether the right side has shaders of its own.
    pub fn compares_shaders(&self) -> bool {
        self.compare.keys().any(|key| is_shader_key(key))
    }

    /// One side by itself. A right side that is not valid gives way to the left.
    pub fn side(&self, on_right: bool) -> Self {
        if on_right {
            self.right_side().unwrap_or_else(|_| self.left_side())
        } else {
            self.left_side()
        }
    }

    /// The scene on the right of a split view: the same scene, when nothing is compared.
    pub fn right_side(&self) -> Result<Self> {
        if !self.is_split() {
            return Ok(self.clone());
        }
        let build = || {
            let mut values = tree::of(&self.left_side());
            for (key, value) in &self.compare {
                if key == NO_DIFFERENCE && tree::number(value) == Ok(self.version.into()) {
                    continue;
                }
                if is_shared(key) {
                    return Err(SceneError::SharedBySides.within(key));
                }
                tree::set(&mut values, key, value.clone())?;
            }
            let right = tree::to_scene(values)?;
            right.validate().map(|()| right)
        };
        build().map_err(|error| error.within("compare"))
    }

    pub fn left_side(&self) -> Self {
        Self { compare: Table::new(), ..self.clone() }
    }

    /// Makes `compare` hold whatever `right` has that this scene has not. The view stays split even if that is nothing.
    pub fn set_right_side(&mut self, right: &Self) {
        // A number can change or add a light, but only a whole list can leave one out.
        let by_light = self.lights.len() <= right.lights.len();
        let left: Table = self.settings(by_light).into_iter().collect();
        let differs = |(key, value): &(String, Value)| {
            let restates_props = self.props.len() > right.props.len() && key.starts_with("props");
            (restates_props || left.get(key) != Some(value)) && !is_shared(key)
        };
        self.compare = right.settings(by_light).into_iter().filter(differs).collect();
        for name in self.shader.inputs.keys().filter(|&name| !right.shader.inputs.contains_key(name)) {
            self.compare.insert(format!("{INPUT_KEY}{name}"), INFERRED.into());
        }
        if self.compare.is_empty() {
            self.compare.insert(NO_DIFFERENCE.into(), self.version.into());
        }
    }

    /// Makes one change to the lights of both sides.
    pub fn edit_lights(&mut self, edit: &dyn Fn(&mut Self)) {
        let has_its_own = self.compare.keys().any(|key| key.split('.').next() == Some("lights"));
        let right = has_its_own.then(|| self.side(true));
        edit(self);
        if let Some(mut right) = right {
            edit(&mut right);
            self.set_right_side(&right);
        }
    }

    /// Each compared key, with its value on the left and on the right.
    pub fn differences(&self) -> Vec<(&str, [Option<Value>; 2])> {
        let left = tree::of(&self.left_side());
        let sides = |key, right: &Value| [tree::get(&left, key).cloned(), Some(right.clone())];
        self.compare.iter().map(|(key, right)| (key.as_str(), sides(key, right))).collect()
    }

    /// Checks the right side, and spells its values as a saved scene does.
    pub(super) fn tidy_compare(&mut self) -> Result<()> {
        if self.is_split() {
            let right = tree::of(&self.right_side()?);
            let mut settings = Vec::new();
            for key in self.compare.keys() {
                if let Some(value) = tree::get(&right, key) {
                    tree::leaves(key, value.clone(), &mut settings);
                } else if key.starts_with(INPUT_KEY) {
                    settings.push((key.clone(), INFERRED.into()));
                }
            }
            self.compare = settings.into_iter().collect();
        }
        Ok(())
    }

    /// Every dotted key of the left side. `by_light` gives `lights.0.kind` and so on, in place of one list.
    pub(super) fn settings(&self, by_light: bool) -> Vec<(String, Value)> {
        let mut values = tree::of(&self.left_side());
        if by_light {
            let numbered = self.lights.iter().enumerate().map(|(i, light)| (i.to_string(), tree::of(light)));
            values["lights"] = Value::Table(numbered.collect());
        }
        let mut settings = Vec::new();
        tree::leaves("", values, &mut settings);
        settings
    }
}
