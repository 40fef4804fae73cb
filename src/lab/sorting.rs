//! Telling what each of the files that came together is for.

use super::export;
use crate::assets::Entry;
use crate::error::Result;
use crate::import::{self, extension};
use crate::limits;
use crate::scene::{Edits, MapSlot};

/// The file that the others belong to.
pub enum Lead {
    /// A scene file, or a picture that carries a scene.
    Scene(Entry),
    Model(Entry),
}

/// A scene file comes first, then a saved picture that was chosen, then a model.
/// Among several, the one in the fewest folders.
pub fn lead(entries: &[Entry]) -> Option<Lead> {
    let mut entries = Vec::from_iter(entries);
    entries.sort_by_key(|entry| entry.path.matches('/').count());
    let model = entries.iter().find(|entry| import::is_model(&entry.path));
    let files_in = |entry: &Entry| Some(scene_in(entry).ok()??.build().ok()?.file_refs());
    // A folder may hold any other TOML, and a model may wear a picture that Lightlab saved.
    let is_toml = |entry: &&&Entry| extension(&entry.path) == "toml";
    let is_scene = |entry: &&&Entry| !entry.is_packed || model.is_none() || files_in(entry).is_some();
    let is_picture = |entry: &&&Entry| {
        let suits = |files: Vec<_>| {
            let shows_a_model = files.iter().any(|file: &crate::scene::FileRef| import::is_model(&file.path));
            model.is_none() || (shows_a_model && !entry.is_packed)
        };
        extension(&entry.path) == "png"
            && (entries.len() == 1 && !matches!(scene_in(entry), Ok(None))
                || files_in(entry).is_some_and(suits))
    };
    let scene = entries.iter().filter(is_toml).find(is_scene).or_else(|| entries.iter().find(is_picture));
    scene.map(|&entry| Lead::Scene(entry.clone())).or(model.map(|&entry| Lead::Model(entry.clone())))
}

/// `None` for a picture that carries no scene. Errors do not name the file.
pub fn scene_in(entry: &Entry) -> Result<Option<Edits>> {
    if !import::is_image(&entry.path) {
        return Edits::from_toml(&entry.read(limits::TEXT_BYTES)?).map(Some);
    }
    let text = export::scene_in_png(&entry.read(limits::FILE_BYTES)?)?;
    text.map(|text| Edits::from_toml_text(&text)).transpose()
}

/// At most one image for each slot. One whose name says nothing is the colour map if it was chosen, or is the
/// only such image of a texture set.
pub fn guess_slots<'a>(images: &[&'a Entry]) -> Vec<(MapSlot, &'a Entry)> {
    let hints = Vec::from_iter(images.iter().map(|image| hint(image.name())));
    let with = |wanted: Hint| {
        images.iter().zip(&hints).filter(move |(_, hint)| **hint == wanted).map(|(image, _)| *image)
    };
    let is_of_the_set = |plain: &&Entry| {
        let stem = plain.name().rsplit_once('.').map_or("", |(stem, _)| stem);
        images.iter().any(|other| other.path != plain.path && other.name().starts_with(stem))
    };
    let image_for = |slot| {
        let mut named = with(Hint::Slot(slot));
        // A folder with two normal maps holds two materials, and nothing says which is meant.
        let named = named.next().filter(|first| !first.is_packed || named.next().is_none());
        let plain =
            || with(Hint::Nothing).find(is_of_the_set).or(with(Hint::Nothing).find(|image| !image.is_packed));
        Some((slot, named.or_else(|| plain().filter(|_| slot == MapSlot::Diffuse))?))
    };
    let slots = [MapSlot::Diffuse, MapSlot::Specular, MapSlot::Normal, MapSlot::Height];
    slots.into_iter().filter_map(image_for).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Hint {
    Slot(MapSlot),
    /// A kind of map that Lightlab does not draw.
    OtherKind,
    Nothing,
}

/// Texture sets are named by convention: `wall_normal.png`, `WallDisp.png`. The last telling word decides.
fn hint(name: &str) -> Hint {
    const WORDS: [(Hint, &str); 5] = [
        (Hint::Slot(MapSlot::Normal), "normal normals normalgl normaldx n nor nrm norm ddn"),
        (Hint::Slot(MapSlot::Height), "height displace displacement disp bump"),
        (Hint::Slot(MapSlot::Specular), "specular spec gloss glossiness"),
        (Hint::Slot(MapSlot::Diffuse), "diffuse diff albedo color colour col basecolor basecolour"),
        (
            Hint::OtherKind,
            "roughness rough metallic metalness ao occlusion arm orm emissive emission opacity alpha",
        ),
    ];
    let mut spaced = String::new();
    let mut after_small = false;
    for letter in name.chars() {
        if after_small && letter.is_ascii_uppercase() {
            spaced.push(' ');
        }
        after_small = letter.is_ascii_lowercase();
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    let meaning = |word: &str| {
        let word = word.trim_end_matches("map");
        // Short words end too many others: wall, floor.
        let is = |known: &str| word == known || (known.len() > 5 && word.ends_with(known));
        WORDS.iter().find(|(_, words)| words.split(' ').any(is)).map(|(hint, _)| *hint)
    };
    spaced.split_whitespace().rev().find_map(meaning).unwrap_or(Hint::Nothing)
}
