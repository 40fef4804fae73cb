//! A shader of any convention is bound by what its inputs mean.

mod commands;
mod habits;
mod inference;
mod pictures;
mod settings;

use crate::support::in_repository;
use lightlab::scene::{Scene, Source};
use lightlab::shader::Pair;

/// One of `tests/fixtures/pairs`.
fn pair(name: &str) -> [String; 2] {
    ["vert", "frag"].map(|stage| {
        std::fs::read_to_string(in_repository(&format!("tests/fixtures/pairs/{name}.{stage}"))).unwrap()
    })
}

/// The same code, with every input under a name that says nothing.
fn with_meaningless_names(texts: &[String; 2]) -> [String; 2] {
    let inputs = Pair::read([&texts[0], &texts[1]]).unwrap().inputs;
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let names = inputs.iter().flat_map(|input| input.name.split(|letter| !is_letter(letter)));
    let names = Vec::from_iter(names.filter(|name| name.starts_with(char::is_alphabetic)));
    texts.each_ref().map(|text| {
        let rename = |piece: &str| {
            let word = piece.trim_end_matches(|letter| !is_letter(letter));
            let number = names.iter().position(|name| *name == word);
            number.map_or(piece.into(), |number| format!("zq{number}{}", &piece[word.len()..]))
        };
        text.split_inclusive(|letter| !is_letter(letter)).map(rename).collect()
    })
}

/// An empty text leaves that stage built in.
fn shaded(scene: &Scene, texts: &[impl AsRef<str>; 2]) -> Scene {
    let mut scene = scene.clone();
    [scene.shader.vertex, scene.shader.fragment] = texts.each_ref().map(|text| match text.as_ref() {
        "" => Source::None,
        text => Source::inline(text.into()),
    });
    scene
}
