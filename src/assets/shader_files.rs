//! Telling a shader's file from any other.

use super::Entry;
use crate::error::Result;
use crate::import::{self, extension};
use crate::{glsl, limits};

/// Shaders have no agreed extension, so the code decides, and failing that the name.
pub fn stage_of(entry: &Entry) -> Result<Option<glsl::Stage>> {
    let is_named_so = import::is_shader(&entry.path);
    let is_other = entry.is_packed || import::is_image(&entry.path) || import::is_model(&entry.path);
    if is_other && !is_named_so {
        return Ok(None);
    }
    let text = match entry.read(limits::TEXT_BYTES).and_then(|bytes| import::source_text(&bytes)) {
        Ok(text) => text,
        Err(error) if is_named_so => return Err(error.within(entry.name())),
        Err(_) => return Ok(None),
    };
    let by_name = match extension(&entry.path).as_str() {
        "vert" | "vs" | "vsh" => Some(glsl::Stage::Vertex),
        _ => (is_named_so || text.contains("void main")).then_some(glsl::Stage::Fragment),
    };
    Ok(glsl::stage_of(&text).or(by_name))
}
