//! A scene as a TOML file.

use super::{Edits, Scene, SceneError};
use crate::error::{Kind, Result};
use crate::{import, limits};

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
            // The parser points at the letter after the backslash, or at the one after \u or \U.
            let is_escape = text.bytes().take(start).skip(start.saturating_sub(2)).any(|byte| byte == b'\\');
            match is_escape {
                true => SceneError::BadEscape { line: quoted },
                false => SceneError::BadToml { cause: error.message().into(), line: quoted },
            }
            .within(format_args!("line {}", line + 1))
        })
    }
}

impl Scene {
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a scene holds only what TOML can")
    }
}
