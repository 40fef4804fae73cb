//! A scene as the part of a link after its `#`.
//!
//! A hand-written link lays a few keys over a lesson. A shared one, `#v=1&lesson=…&end`, lays its keys over
//! the format's defaults, which never change, so it owes nothing to the lesson.

use super::guide::EXERCISE_KEY;
use super::{packing, tree, Edits, Light, Prop, Scene, SceneError, Source};
use crate::error::Result;
use crate::limits;
use percent_encoding::{utf8_percent_encode, AsciiSet, NON_ALPHANUMERIC};
use toml::{Table, Value};

/// What survives a chat program, and keeps a link readable.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b',').remove(b'-').remove(b'_');

/// A shared link starts and ends so, which tells when it has been cut.
const START: &str = "v=";
const END: &str = "end";
/// Holds the keys whose values are long texts.
const PACKED: &str = "packed";
/// Bytes. A shorter text gains nothing by being packed.
const LONG: usize = 40;

pub fn is_link(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('#')
        || text.contains("://")
        || text.split_once('#').is_some_and(|(_, keys)| keys.contains('='))
}

impl Edits {
    /// Only the part after `#` is read: the address before it is never visited.
    pub fn from_link(link: &str) -> Result<Self> {
        limits::check_bytes(link.len() as u64, limits::TEXT_BYTES)?;
        let pairs = link.trim().split_once('#').map_or("", |(_, pairs)| pairs);
        let edits = if pairs.starts_with(START) || pairs == "v" {
            Self::from_shared(pairs)?
        } else if is_cut_long_link(pairs) {
            return Err(SceneError::LinkCut.into());
        } else {
            Self::from_pairs(pairs)
        };
        match edits.build()?.files().first() {
            Some(file) => Err(SceneError::FileInLink(super::excerpt(file)).into()),
            None => Ok(edits),
        }
    }

    fn from_pairs(pairs: &str) -> Self {
        let mut edits = Self::default();
        for (key, text) in form_urlencoded::parse(pairs.as_bytes()) {
            edits.push_text(&key, &text);
        }
        edits
    }

    fn from_shared(pairs: &str) -> Result<Self> {
        // A sentence's full stop or bracket is often copied along.
        let is_end = |pair: &str| pair.trim_end_matches(|c: char| c.is_ascii_punctuation()) == END;
        if !pairs.split('&').any(is_end) {
            return Err(SceneError::LinkCut.into());
        }
        let mut edits = Self::from_table(tree::table(tree::of(&Scene::default()))?).without(EXERCISE_KEY);
        let mut room = limits::CARRIED_SCENE_BYTES as usize;
        for pair in pairs.split('&').filter(|pair| !is_end(pair)) {
            edits = edits.then(match pair.split_once('=') {
                Some(("v", version)) => Self::from_pairs(&format!("version={version}")),
                Some((PACKED, packed)) => {
                    let text = packing::unpack(packed, room).ok_or(SceneError::LinkDamaged)?;
                    room -= text.len();
                    Self::from_table(text.parse().map_err(|_| SceneError::LinkDamaged)?)
                }
                _ => Self::from_pairs(pair),
            });
        }
        Ok(edits)
    }
}

/// Lightlab 0.1 shared every key in a fixed order, up to `view.difference` and then those of `compare`.
/// Only a cut between two of those last keys, or one that leaves a valid value, cannot be told.
fn is_cut_long_link(pairs: &str) -> bool {
    let is_long_link = pairs.starts_with("version=1&lesson=") && pairs.contains("&compare=%7B%7D&lights=&s");
    let Some((rest, last)) = pairs.rsplit_once('&').filter(|_| is_long_link) else { return false };
    if !pairs.contains("&view.difference=") || !(last.is_empty() || last.contains('=')) {
        return true;
    }
    let is_ours = last.starts_with("compare.") || last.starts_with("view.difference=");
    match Edits::from_pairs(pairs).build() {
        Err(_) => is_ours && Edits::from_pairs(rest).build().is_ok(),
        Ok(scene) => last.starts_with("compare.shader.") && ends_early(last, &scene),
    }
}

/// Whether the shader in `pair` stops in the middle of a line, with its `main` yet to come or to end.
fn ends_early(pair: &str, scene: &Scene) -> bool {
    let count = |escaped: &str| pair.matches(escaped).count();
    let is_unfinished = count("main") == 0 || count("%7B") > count("%7D");
    // A few letters of GLSL read as the name of a file.
    !scene.files().is_empty() || (is_unfinished && !pair.ends_with("%0A") && !pair.ends_with("=none"))
}

impl Scene {
    /// `#v=1&lesson=…&end`, with each value that is not the default. Local files are left out.
    pub fn to_link(&self) -> String {
        let mut scene = self.clone();
        scene.edit_sources(&mut |_, source| {
            if source.file().is_some() {
                *source = Source::None;
            }
        });
        let mut link = format!("#{START}{}&lesson={}", scene.version, scene.lesson);
        let lights = vec![Light::default(); scene.lights.len()];
        match lights.len() {
            0 => link += "&lights=",
            count => (1..count).for_each(|added| link += &format!("&lights.{added}=%7B%7D")),
        }
        (0..scene.props.len()).for_each(|added| link += &format!("&props.{added}=%7B%7D"));
        let props = vec![Prop::default(); scene.props.len()];
        let plain =
            Self { version: scene.version, lesson: scene.lesson.clone(), lights, props, ..Self::default() };
        let mut defaults = Table::new();
        defaults.extend(plain.settings(true));
        let mut settings = scene.settings(true);
        let must_be_said = |key: &str| key == EXERCISE_KEY && scene.looks_like_an_exercise();
        settings.retain(|(key, value)| defaults.get(key) != Some(value) || must_be_said(key));
        settings.extend(scene.compare.iter().map(|(key, value)| (format!("compare.{key}"), value.clone())));

        let mut texts = Table::new();
        for (key, value) in settings {
            if value.as_str().is_some_and(|text| text.len() > LONG) {
                texts.insert(key, value);
            } else {
                let [key, text] =
                    [key, short(&value)].map(|part| utf8_percent_encode(&part, ESCAPED).to_string());
                link += &format!("&{key}={text}");
            }
        }
        if !texts.is_empty() {
            // An empty pair means nothing, but tells a page to fetch its tools before it can read what is packed.
            link.extend(scene.has_custom_shader().then_some('&'));
            link += &format!("&{PACKED}={}", packing::pack(&texts.to_string()));
        }
        format!("{link}&{END}")
    }
}

fn short(value: &Value) -> String {
    match value {
        Value::Float(number) => number.to_string(),
        Value::String(text) if tree::unquoted(text).is_none() => text.clone(),
        Value::Array(items) if !items.iter().any(Value::is_table) => {
            Vec::from_iter(items.iter().map(short)).join(",")
        }
        other => other.to_string(),
    }
}
