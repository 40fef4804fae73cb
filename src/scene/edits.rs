//! Files, links and `--set` all come down to one thing: keys laid over a lesson's preset.

use super::source::is_source_key;
use super::{excerpt, tree, FileRef, Scene, SceneError, Source};
use crate::error::Result;
use std::path::Path;
use toml::{Table, Value};

/// Dotted keys and their values, applied in order.
#[derive(Clone, Debug, Default)]
pub struct Edits(Vec<(String, Value)>);

impl Edits {
    pub fn lesson(id: &str) -> Self {
        Self(vec![("lesson".into(), id.into())])
    }

    /// Reads `key=value` arguments.
    pub fn from_settings(settings: &[impl AsRef<str>]) -> Result<Self> {
        let mut edits = Self::default();
        for setting in settings.iter().map(AsRef::as_ref) {
            let missing = || SceneError::NotASetting(excerpt(setting));
            let (key, text) = setting.split_once('=').ok_or_else(missing)?;
            edits.push_text(key, text);
        }
        Ok(edits)
    }

    pub(super) fn from_table(table: Table) -> Self {
        let mut edits = Self::default();
        for (key, value) in table {
            edits.push(&key, value);
        }
        edits
    }

    pub(super) fn push_text(&mut self, key: &str, text: &str) {
        self.push(key.trim(), tree::unquoted(text).unwrap_or_else(|| text.into()));
    }

    fn push(&mut self, key: &str, value: Value) {
        // GLSL may start with a brace too.
        let is_inline_table = !is_source_key(key)
            && !is_prose_key(key)
            && value.as_str().is_some_and(|text| text.trim_start().starts_with('{'));
        let value =
            if is_inline_table { tree::table(value.clone()).map_or(value, Value::Table) } else { value };
        match value {
            Value::Table(table) => {
                // A table replaces the whole of `compare`, and an empty one still adds a light.
                if table.is_empty() || key == "compare" {
                    self.0.push((key.into(), Table::new().into()));
                }
                tree::leaves(key, table.into(), &mut self.0);
            }
            leaf => tree::leaves(key, leaf, &mut self.0),
        }
    }

    pub(super) fn without(mut self, unwanted: &str) -> Self {
        self.0.retain(|(key, _)| key != unwanted);
        self
    }

    pub fn then(mut self, later: Self) -> Self {
        self.0.extend(later.0);
        self
    }

    /// Reads the paths as relative to `folder`.
    pub fn relative_to(mut self, folder: &Path) -> Self {
        for (key, value) in self.0.iter_mut().filter(|(key, _)| is_source_key(key)) {
            let Value::String(text) = value else { continue };
            let source = Source::from(text.clone());
            if let Some(file) = source.file_ref().filter(|_| !source.is_mistyped_map(key)) {
                *text = FileRef { path: folder.join(&file.path).to_string_lossy().into(), ..file.clone() }
                    .to_string();
            }
        }
        self
    }

    /// Whether they set this key, which takes a map, a model or a shader.
    pub fn sets(&self, key: &str) -> bool {
        self.last(key).is_some()
    }

    /// `base` with these keys changed. Its lesson stays.
    pub fn apply(&self, base: &Scene) -> Result<Scene> {
        let mut values = tree::of(base);
        let mut compare = base.compare.clone();
        for (key, value) in &self.0 {
            if key == "compare" {
                compare = tree::table(value.clone()).map_err(|error| error.within(key))?;
            } else if let Some(right_key) = key.strip_prefix("compare.") {
                compare.insert(right_key.into(), value.clone());
            } else {
                tree::set(&mut values, key, value.clone())?;
            }
        }
        let mut scene = Scene { lesson: base.lesson.clone(), compare, ..tree::to_scene(values)? };
        scene.validate()?;
        scene.tidy_compare()?;
        Ok(scene)
    }

    pub(super) fn last(&self, wanted: &str) -> Option<&Value> {
        self.0.iter().rev().find(|(key, _)| key == wanted).map(|(_, value)| value)
    }
}

/// Whether the key takes any text, even one that reads as a table.
fn is_prose_key(key: &str) -> bool {
    matches!(key, "guide.title" | "guide.text")
}

impl Scene {
    /// This scene with some `key=value` settings changed.
    pub fn with(&self, settings: &[&str]) -> Result<Self> {
        Edits::from_settings(settings)?.apply(self)
    }
}
