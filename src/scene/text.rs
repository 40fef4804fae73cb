//! A scene as text: a TOML file, or the part of a link after its `#`.

use super::SceneError;
use super::{tree, Edits, Scene, Source};
use crate::error::{Kind, Result};
use crate::{import, limits};
use percent_encoding::{percent_encode, AsciiSet, NON_ALPHANUMERIC};

/// What survives a chat program, and keeps a link readable.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b',').remove(b'-').remove(b'_');

pub fn is_link(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('#')
        || text.contains("://")
        || text.split_once('#').is_some_and(|(_, keys)| keys.contains('='))
}

impl Edits {
    pub fn from_toml(bytes: &[u8]) -> Result<Self> {
        Self::from_toml_text(&import::source_text(bytes)?)
    }

    pub fn from_toml_text(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Err(limits::SizeError::Empty.into());
        }
        text.parse().map(Self::from_table).map_err(|error: toml::de::Error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = text.bytes().take(start).filter(|&byte| byte == b'\n').count();
            let quoted = super::excerpt(text.lines().nth(line).unwrap_or_default());
            SceneError::BadToml { cause: error.message().into(), line: quoted }
                .within(format_args!("line {}", line + 1))
        })
    }

    /// Only the part after `#` is read: the address before it is never visited.
    pub fn from_link(link: &str) -> Result<Self> {
        limits::check_bytes(link.len() as u64, limits::TEXT_BYTES)?;
        let keys = link.trim().split_once('#').map_or("", |(_, keys)| keys);
        let mut edits = Self::default();
        for (key, text) in form_urlencoded::parse(keys.as_bytes()) {
            edits.push_text(&key, &text);
        }
        match edits.build()?.files().first() {
            Some(file) => Err(SceneError::FileInLink(super::excerpt(file)).into()),
            None => Ok(edits),
        }
    }
}

impl Scene {
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a scene holds only what TOML can")
    }

    /// `#version=1&lesson=…`, with every value. Local files are left out.
    pub fn to_link(&self) -> String {
        let mut scene = self.clone();
        scene.edit_sources(&mut |_, source| {
            if source.file().is_some() {
                *source = Source::None;
            }
        });
        let mut settings = scene.settings(true);
        settings.retain(|(key, _)| key != "version" && key != "lesson");
        settings.extend(scene.compare.iter().map(|(key, value)| (format!("compare.{key}"), value.clone())));
        // The empty values clear the lesson's own lights and comparison before this scene's are listed.
        let mut link = format!("#version={}&lesson={}&compare=%7B%7D&lights=", scene.version, scene.lesson);
        for (key, value) in settings {
            let text = match value.as_array().filter(|items| !items.iter().any(toml::Value::is_table)) {
                Some(items) => items.iter().map(short).collect::<Vec<_>>().join(","),
                None => short(&value),
            };
            let [key, text] = [&key, &text].map(|part| percent_encode(part.as_bytes(), ESCAPED));
            link += &format!("&{key}={text}");
        }
        link
    }
}

fn short(value: &toml::Value) -> String {
    match value {
        toml::Value::Float(number) => number.to_string(),
        toml::Value::String(text) if tree::unquoted(text).is_none() => text.clone(),
        other => other.to_string(),
    }
}
