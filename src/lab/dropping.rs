//! Finding a use for each of the files that were dropped or picked together.

use super::gathering;
use super::loading::{Loaded, Situation, Unfinished};
use super::sorting::{self, Lead};
use super::{open, picking, supplying, Lab, LabError, OpenedFile};
use crate::assets::{stage_of, Assets, Entry, FileError, Shelf};
use crate::error::Result;
use crate::features::HAS_TOOLS;
use crate::glsl::Stage;
use crate::import::{self, extension};
use crate::judge::marking::Class;
use crate::scene::{Edits, FileRef, MapSlot, Source, Word};
use std::sync::Arc;

/// What a map or a shader is used as.
#[derive(Clone, Copy)]
enum Use {
    Map(MapSlot),
    Shader(Stage),
}

impl Use {
    fn key(self) -> String {
        match self {
            Self::Map(slot) => format!("material.{}", slot.name()),
            Self::Shader(stage) => format!("shader.{}", stage.name()),
        }
    }
}

impl Lab {
    /// A scene among them is opened, and the rest are its files. Otherwise a model becomes the object,
    /// images its maps, and GLSL files the shader. No files at all means that a picker was cancelled.
    pub fn open_files(&mut self, files: Vec<OpenedFile>) {
        let (slot, key) = (self.wanted_slot.take(), self.wanted_key.take());
        if !HAS_TOOLS {
            return;
        }
        let entry = |OpenedFile { path, bytes }| match bytes {
            Some(bytes) => Entry::in_memory(&path, Arc::new(bytes)),
            None => Entry::on_disk(&open::absolute(&path)),
        };
        let chosen = Vec::from_iter(files.into_iter().map(entry));
        if !chosen.is_empty() && self.marking.expects_class {
            self.mark_class(chosen);
        } else if !chosen.is_empty() {
            self.loading
                .add(move |situation, assets| load_chosen(&chosen, slot, key.as_deref(), situation, assets));
        }
    }

    fn put_to_use(&mut self, uses: Vec<(Use, FileRef)>) {
        for (purpose, file) in uses {
            let name = file.name().to_owned();
            let role = match purpose {
                Use::Map(slot) => {
                    self.scene.show_map(slot, Source::File(file));
                    slot.title().to_ascii_lowercase()
                }
                Use::Shader(stage) => {
                    let mut shader = self.scene.shader.clone();
                    *(if stage == Stage::Vertex { &mut shader.vertex } else { &mut shader.fragment }) =
                        Source::File(file);
                    self.set_left_shader(shader);
                    format!("{} shader", stage.name())
                }
            };
            self.add_to_notice(Ok(format!("{name} is the {role}.")));
        }
    }
}

fn load_chosen(
    chosen: &[Entry],
    slot: Option<MapSlot>,
    key: Option<&str>,
    situation: Situation,
    assets: &mut Assets,
) -> Result<Loaded> {
    let mut entries = Vec::new();
    for entry in chosen {
        entries.extend(entry.clone().contents().map_err(|error| error.within(entry.name()))?);
    }
    if let Some(loaded) = key.and_then(|key| picking::load_for_key(key, &entries, assets)) {
        return loaded;
    } else if Class::is_likely(&entries) {
        let chosen = chosen.to_vec();
        return Loaded::new(Vec::new(), |lab| lab.mark_class(chosen));
    }
    let has_image = entries.iter().any(|entry| import::is_image(&entry.path));
    if slot.is_some() && has_image {
        return load_parts(entries, slot, assets);
    }
    let mut lead = sorting::lead(&entries);
    if let Some(loaded) = supplying::supply(&entries, lead.as_ref(), &situation, assets)? {
        return Ok(loaded);
    }
    // Files that came earlier are found by name, unless they are those of another model.
    let Unfinished { mut loose, needed, model, .. } = situation.unfinished;
    let new = Shelf::new(&entries);
    loose.retain(|entry| new.named(&entry.path).next().is_none());
    if lead.is_none() && needed.iter().any(|name| new.named(name).next().is_some()) {
        entries.append(&mut loose);
        lead = sorting::lead(&entries);
    } else if !needed.is_empty() {
        loose.clear();
    }
    if matches!(lead, Some(Lead::Scene(_))) {
        loose.extend(model.into_iter().filter(|entry| new.named(&entry.path).next().is_none()));
    }
    let all = [&entries[..], &loose].concat();
    let shelf = Shelf::new(&all);
    match lead {
        Some(Lead::Scene(file)) => {
            let found = open::scene_file(&file, file.name(), &shelf, Edits::default(), assets)?;
            supplying::load_found(found, Some((file.path, Edits::default())), all)
        }
        Some(Lead::Model(model)) => load_model(&model, entries, all, assets),
        None if entries.iter().all(|entry| entry.is_packed) => {
            let reason = open::nothing_in(&entries);
            let is_plain = matches!(reason.kind(), Some(LabError::NothingToOpen));
            let loaded = is_plain.then(|| load_parts(entries, None, assets)).transpose()?;
            loaded.filter(|loaded| !loaded.files.is_empty()).ok_or_else(|| reason.within(chosen[0].name()))
        }
        None => load_parts(entries, None, assets),
    }
}

/// `all` adds the files that came earlier to `entries`.
fn load_model(
    model: &Entry,
    entries: Vec<Entry>,
    mut all: Vec<Entry>,
    assets: &mut Assets,
) -> Result<Loaded> {
    let file = match assets
        .files
        .take_model(model, &Shelf::new(&all), &[])
        .map_err(|error| error.within(model.name()))
    {
        Ok(file) => file,
        Err(error) => {
            let Some(FileError::Needs(needed)) = error.kind() else { return Err(error) };
            let needed = needed.clone();
            return Loaded::new(Vec::new(), move |lab| {
                (lab.unfinished.loose, lab.unfinished.needed) = (all, needed.clone());
                lab.report(Err(LabError::ModelNeeds(needed).into()));
            });
        }
    };
    let spares = open::spare_images(&file, &entries, assets).map_err(|error| error.within(model.name()))?;
    let uses = read_uses(spares, &entries, assets)?;
    let files = [vec![("object.model".into(), file.clone())], keyed(&uses)].concat();
    let others = entries.iter().filter(|entry| import::is_model(&entry.path)).count() - 1;
    all.retain(|entry| file.with_companions().any(|used| used.path == entry.path));
    let is_earlier = |entry: &&Entry| entries.iter().all(|new| new.path != entry.path);
    let earlier = Vec::from_iter(all.iter().filter(is_earlier).map(Entry::name)).join(", ");
    // Its textures may have come before its MTL file.
    let came = if supplying::lacks(&file).next().is_some() { entries } else { Vec::new() };
    Loaded::new(files, move |lab| {
        let news = format!("{} is the first of {} models.", file.name(), others + 1);
        lab.open_model(file);
        (lab.unfinished.came, lab.unfinished.model) = (came, all);
        if others > 0 {
            lab.add_to_notice(Ok(news));
        }
        if !earlier.is_empty() {
            lab.add_to_notice(Ok(format!("It uses {earlier}, which you opened earlier.")));
        }
        lab.put_to_use(uses);
    })
}

/// Maps and shaders for the scene on screen, and files that wait for their model.
fn load_parts(entries: Vec<Entry>, slot: Option<MapSlot>, assets: &mut Assets) -> Result<Loaded> {
    let images = Vec::from_iter(entries.iter().filter(|entry| import::is_image(&entry.path)));
    let mut maps = Vec::from_iter(slot.zip(images.first().copied()));
    let guesses = sorting::guess_slots(&images[maps.len()..]);
    maps.extend(guesses.into_iter().filter(|(guess, _)| Some(*guess) != slot));
    let uses = read_uses(maps, &entries, assets)?;

    let (mut unused, mut waiting) = (Vec::new(), Vec::new());
    let is_used = |entry: &Entry| uses.iter().any(|(_, file)| file.path == entry.path);
    for entry in entries.iter().filter(|entry| !entry.is_packed && !is_used(entry)) {
        entry.size().map_err(|error| error.within(entry.name()))?;
        match extension(&entry.path).as_str() {
            "mtl" | "bin" => waiting.push(entry.name()),
            _ if uses.is_empty() && entries.len() == 1 && !import::is_image(&entry.path) => {
                return Err(open::other_format(&entry.path)
                    .unwrap_or(LabError::UnknownFile.into())
                    .within(entry.name()));
            }
            _ => unused.push(entry.name()),
        }
    }
    let news = [(unused, "Not used"), (waiting, "Waiting for a model")]
        .map(|(names, fate)| (!names.is_empty()).then(|| format!("{fate}: {}.", names.join(", "))));
    Loaded::new(keyed(&uses), move |lab| {
        lab.notice = None;
        lab.put_to_use(uses);
        news.into_iter().flatten().for_each(|sentence| lab.add_to_notice(Ok(sentence)));
        lab.unfinished.add_loose(entries);
    })
}

/// Reads these maps, and the first shader of each stage among `entries`.
fn read_uses(
    maps: Vec<(MapSlot, &Entry)>,
    entries: &[Entry],
    assets: &mut Assets,
) -> Result<Vec<(Use, FileRef)>> {
    let mut uses = Vec::from_iter(maps.into_iter().map(|(slot, entry)| (Use::Map(slot), entry)));
    for entry in entries {
        let purpose = stage_of(entry)?.map(Use::Shader);
        let is_new = |purpose: &Use| uses.iter().all(|(known, _)| known.key() != purpose.key());
        uses.extend(purpose.filter(is_new).map(|purpose| (purpose, entry)));
    }
    let read = |(purpose, entry): (Use, &Entry)| {
        let file = gathering::take(&purpose.key(), entry, &Shelf::new(&[]), &mut assets.files);
        Ok((purpose, file.map_err(|error| error.within(entry.name()))?))
    };
    uses.into_iter().map(read).collect()
}

fn keyed(uses: &[(Use, FileRef)]) -> Vec<(String, FileRef)> {
    uses.iter().map(|(purpose, file)| (purpose.key(), file.clone())).collect()
}
