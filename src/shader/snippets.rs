//! The files of our own GLSL, which is written so plainly that no parser need hold up the first frame.

use crate::glsl::Type;
use include_dir::{include_dir, Dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders_es2/parts");

/// The text of a file in `shaders_es2/parts/`.
pub fn file(name: &str) -> &'static str {
    FILES.get_file(name).and_then(|file| file.contents_utf8()).expect("the shader is embedded")
}

/// The names in a piece of our GLSL, outside its line comments.
pub(super) fn names(code: &str) -> impl Iterator<Item = &str> {
    let comment = |line: &str| line.as_bytes().windows(2).position(|pair| matches!(pair, [b'/', b'/']));
    let lines = code.lines().map(move |line| &line[..comment(line).unwrap_or(line.len())]);
    lines
        .flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
        .filter(|name| !name.is_empty())
}

/// What our GLSL declares as `attribute`, `uniform` or `varying`, one a line.
pub fn declared<'a>(code: &'a str, qualifier: &'a str) -> impl Iterator<Item = (Type, &'a str)> {
    const TYPES: [Type; 8] = [
        Type::FLOAT,
        Type::VEC2,
        Type::VEC3,
        Type::VEC4,
        Type::MAT3,
        Type::MAT4,
        Type::SAMPLER_2D,
        Type::SAMPLER_CUBE,
    ];
    code.lines().filter_map(move |line| {
        let mut words = names(line.strip_prefix(qualifier)?);
        let ty = words.find_map(|word| TYPES.into_iter().find(|ty| ty.base.keyword() == Some(word)))?;
        Some((ty, words.next()?))
    })
}
