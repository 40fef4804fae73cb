//! A scene's reference to a map, a model or a shader. The asset store holds the bytes.

use super::inputs::INPUT_KEY;
use super::{tidy, BuiltIn, Scene, Word};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Source {
    #[default]
    None,
    BuiltIn(BuiltIn),
    /// GLSL. It holds a line break or a semicolon after a brace, which no file's name does.
    Inline(String),
    File(String),
}

impl Source {
    pub fn inline(mut text: String) -> Self {
        if !is_glsl(&text) {
            text.push('\n');
        }
        Self::Inline(text)
    }

    pub fn file(&self) -> Option<&str> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    /// A map's file has an extension or a folder, so a bare word was meant as a built-in map.
    pub(super) fn is_mistyped_map(&self, key: &str) -> bool {
        key.ends_with("_map") && self.file().is_some_and(|path| !path.contains(['.', '/']))
    }
}

pub fn is_shader_key(key: &str) -> bool {
    key.starts_with("shader") && !key.starts_with(INPUT_KEY)
}

fn is_glsl(text: &str) -> bool {
    text.contains('\n') || text.split_once('{').is_some_and(|(_, body)| body.contains(';'))
}

impl From<String> for Source {
    fn from(text: String) -> Self {
        if is_glsl(&text) {
            return Self::Inline(text);
        }
        match (tidy(&text).as_str(), BuiltIn::parse(&text)) {
            ("none" | "", _) => Self::None,
            (_, Ok(material)) => Self::BuiltIn(material),
            _ => Self::File(text.trim().replace('\\', "/")),
        }
    }
}

impl From<Source> for String {
    fn from(source: Source) -> Self {
        match source {
            Source::None => "none".into(),
            Source::BuiltIn(material) => material.name().into(),
            Source::Inline(text) | Source::File(text) => text,
        }
    }
}

impl Scene {
    /// Every source on the left side, with its key.
    pub fn sources(&mut self) -> [(&'static str, &mut Source); 7] {
        [
            ("object.model", &mut self.object.model),
            ("material.diffuse_map", &mut self.material.diffuse_map),
            ("material.specular_map", &mut self.material.specular_map),
            ("material.normal_map", &mut self.material.normal_map),
            ("material.height_map", &mut self.material.height_map),
            ("shader.vertex", &mut self.shader.vertex),
            ("shader.fragment", &mut self.shader.fragment),
        ]
    }

    /// Visits every source on both sides of a split view.
    pub fn edit_sources(&mut self, edit: &mut dyn FnMut(&'static str, &mut Source)) {
        for (key, source) in self.sources() {
            edit(key, source);
        }
        for key in Self::source_keys() {
            if let Some(toml::Value::String(text)) = self.compare.get_mut(key) {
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

    pub(super) fn source_keys() -> [&'static str; 7] {
        Self::default().sources().map(|(key, _)| key)
    }

    /// The local files that either side uses.
    pub fn files(&self) -> Vec<String> {
        let mut files = Vec::new();
        self.clone().edit_sources(&mut |_, source| files.extend(source.file().map(String::from)));
        files.sort_unstable();
        files.dedup();
        files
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
