//! A scene's reference to a map, a model or a shader. The asset store holds the bytes.

use super::inputs::INPUT_KEY;
use super::{tidy, BuiltIn, FileRef, Scene, Surroundings, Word};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Source {
    #[default]
    None,
    BuiltIn(BuiltIn),
    Surroundings(Surroundings),
    /// GLSL. It holds a line break or a semicolon after a brace, which no file's name does.
    Inline(String),
    File(FileRef),
}

impl Source {
    pub fn inline(mut text: String) -> Self {
        // Reading a file drops these byte-order marks, so a saved scene could not keep them.
        text.retain(|letter| letter != '\u{feff}');
        if !is_glsl(&text) {
            text.push('\n');
        }
        Self::Inline(text)
    }

    /// The file's path.
    pub fn file(&self) -> Option<&str> {
        self.file_ref().map(|file| file.path.as_str())
    }

    pub fn file_ref(&self) -> Option<&FileRef> {
        match self {
            Self::File(file) => Some(file),
            _ => None,
        }
    }

    /// A map's file has an extension or a folder, so a bare word was meant as a built-in map.
    pub(super) fn is_mistyped_map(&self, key: &str) -> bool {
        is_image_key(key)
            && self.file_ref().is_some_and(|file| file.id.is_none() && !file.path.contains(['.', '/']))
    }
}

pub fn is_shader_key(key: &str) -> bool {
    key.starts_with("shader") && !key.starts_with(INPUT_KEY)
}

/// Of a key on either side, as are the next two.
pub fn is_model_key(key: &str) -> bool {
    key.ends_with(".model") && !key.contains(INPUT_KEY)
}

pub fn is_image_key(key: &str) -> bool {
    (key.ends_with("_map") || key.ends_with("environment")) && !key.contains(INPUT_KEY)
}

/// Whether it takes an image, a model or a shader.
pub(super) fn is_source_key(key: &str) -> bool {
    is_model_key(key)
        || is_image_key(key)
        || ["shader.vertex", "shader.fragment"].contains(&key.trim_start_matches("compare."))
}

fn is_glsl(text: &str) -> bool {
    text.contains('\n') || text.split_once('{').is_some_and(|(_, body)| body.contains(';'))
}

impl From<String> for Source {
    fn from(text: String) -> Self {
        if is_glsl(&text) {
            return Self::Inline(text);
        }
        match (tidy(&text).as_str(), BuiltIn::parse(&text), Surroundings::parse(&text)) {
            ("none" | "", ..) => Self::None,
            (_, Ok(material), _) => Self::BuiltIn(material),
            (.., Ok(surroundings)) => Self::Surroundings(surroundings),
            _ => Self::File(
                FileRef::parse(&text).unwrap_or_else(|| text.trim().replace('\\', "/").as_str().into()),
            ),
        }
    }
}

impl From<Source> for String {
    fn from(source: Source) -> Self {
        match source {
            Source::None => "none".into(),
            Source::BuiltIn(material) => material.name().into(),
            Source::Surroundings(surroundings) => surroundings.name().into(),
            Source::Inline(text) => text,
            Source::File(file) => file.to_string(),
        }
    }
}

impl Scene {
    /// Every source on the left side, with its key.
    pub fn sources(&mut self) -> Vec<(String, &mut Source)> {
        let mut sources = vec![("object.model".into(), &mut self.object.model)];
        sources.extend(self.material.sources(""));
        sources.push(("shader.vertex".into(), &mut self.shader.vertex));
        sources.push(("shader.fragment".into(), &mut self.shader.fragment));
        sources.push(("environment".into(), &mut self.environment));
        for (index, prop) in self.props.iter_mut().enumerate() {
            sources.push((format!("props.{index}.model"), &mut prop.model));
            sources.extend(prop.material.sources(&format!("props.{index}.")));
        }
        sources
    }

    /// Visits every source on both sides of a split view.
    pub fn edit_sources(&mut self, edit: &mut dyn FnMut(&str, &mut Source)) {
        for (key, source) in self.sources() {
            edit(&key, source);
        }
        for (key, value) in self.compare.iter_mut().filter(|(key, _)| is_source_key(key)) {
            if let toml::Value::String(text) = value {
                let mut source = Source::from(std::mem::take(text));
                edit(key, &mut source);
                *text = source.into();
            }
        }
    }

    /// Visits both stages of both sides.
    pub fn edit_shaders(&mut self, edit: &mut dyn FnMut(&mut Source)) {
        self.edit_sources(&mut |key, source| {
            if is_shader_key(key) {
                edit(source);
            }
        });
    }

    /// The files that either side uses, each with its key, which starts with `compare.` on the right.
    pub fn keyed_files(&self) -> Vec<(String, FileRef)> {
        let mut files = Vec::new();
        for (key, source) in self.clone().sources() {
            files.extend(source.file_ref().map(|file| (key, file.clone())));
        }
        for key in self.compare.keys().filter(|key| is_source_key(key)) {
            let right_key = format!("compare.{key}");
            if let Source::File(file) = self.source(&right_key) {
                files.push((right_key, file));
            }
        }
        files
    }

    /// Takes a key of `keyed_files`, as `set_source` does.
    pub fn source(&self, key: &str) -> Source {
        match key.strip_prefix("compare.") {
            Some(key) => {
                self.compare.get(key).and_then(toml::Value::as_str).map(|text| text.to_owned().into())
            }
            None => self
                .clone()
                .sources()
                .into_iter()
                .find(|(known, _)| *known == key)
                .map(|(_, source)| source.clone()),
        }
        .unwrap_or_default()
    }

    pub fn set_source(&mut self, key: &str, source: Source) {
        if let Some(key) = key.strip_prefix("compare.") {
            self.compare.insert(key.into(), String::from(source).into());
        } else if let Some((_, slot)) = self.sources().into_iter().find(|(known, _)| *known == key) {
            *slot = source;
        }
    }

    pub fn file_refs(&self) -> Vec<FileRef> {
        self.keyed_files().into_iter().map(|(_, file)| file).collect()
    }

    /// The paths of the files that either side uses.
    pub fn files(&self) -> Vec<String> {
        distinct(self.keyed_files().into_iter().map(|(_, file)| file.path))
    }

    /// `files`, and those of every file that their models name, whether it is drawn or not.
    pub fn paths(&self) -> Vec<String> {
        self.file_refs().iter().flat_map(FileRef::with_companions).map(|file| file.path.clone()).collect()
    }

    /// The GLSL on either side that is not ours.
    pub fn shaders(&self) -> Vec<Source> {
        let mut shaders = Vec::new();
        self.clone().edit_shaders(&mut |source| shaders.push(std::mem::take(source)));
        shaders.retain(|source| *source != Source::None);
        shaders
    }

    pub fn has_custom_shader(&self) -> bool {
        !self.shaders().is_empty()
    }
}

/// In order. For a few: a sort would add several kB to a page's download for each type.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut all = Vec::new();
    for item in items {
        if let Err(place) = all.binary_search(&item) {
            all.insert(place, item);
        }
    }
    all
}
