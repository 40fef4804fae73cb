//! What it means to open a lesson's name, a link or a file.

use super::gathering::{self, Missing, Namer};
use super::sorting::{self, Lead};
use super::{export, LabError};
use crate::assets::{folder_of, Assets, Entry, Shelf};
use crate::error::{Error, Result};
use crate::features::HAS_DISK;
use crate::geometry::bounds;
use crate::import::{self, extension};
use crate::limits;
use crate::scene::{is_link, lessons, Edits, FileRef, MapSlot, Material, Object, Scene, Shading, Source};
use glam::Vec3;
use std::path::Path;

const WITHOUT_SHADER: &str = "This picture was saved without its shader, so its scene has the built-in one.";

/// A scene whose files have been read, without those that could not be.
pub struct Found {
    pub scene: Scene,
    pub missing: Vec<Missing>,
    /// What the user should know about it.
    pub remark: Option<&'static str>,
}

impl Found {
    /// The scene, or one error that names every missing file and its key.
    pub fn whole(self) -> Result<Scene> {
        let place = |Missing { key, file, cause }| Error::within(cause, file.path).within(key);
        let mut errors = Vec::from_iter(self.missing.into_iter().map(place));
        match errors.len() {
            0 => Ok(self.scene),
            1 => Err(errors.remove(0)),
            _ => Err(LabError::Several(errors).into()),
        }
    }
}

/// The scene that `name` stands for, with `settings` laid over it. `assets` gets the content of its files.
pub fn scene(name: &str, settings: Edits, assets: &mut Assets) -> Result<Scene> {
    find(name, settings, assets)?.whole()
}

/// As `scene`, but a file that the scene names may be missing.
pub fn find(name: &str, settings: Edits, assets: &mut Assets) -> Result<Found> {
    let mut scene = match without_file(name, &settings) {
        Some(scene) => scene?,
        None => return among(Entry::on_disk(name), settings, assets),
    };
    let missing = gathering::gather(&mut scene, &Shelf::new(&[]), &|_| Some(Namer::User), &mut assets.files)?;
    Ok(Found { scene, missing, remark: None })
}

/// The scene of a lesson or a link. `None` if the name is a file's.
pub fn without_file(name: &str, settings: &Edits) -> Option<Result<Scene>> {
    let exists = HAS_DISK && Path::new(name).exists();
    if !is_link(name) && !name.contains(['.', '/', '\\']) {
        match lessons::find(name) {
            Ok(lesson) => return Some(Edits::lesson(&lesson.id).then(settings.clone()).build()),
            Err(mistyped) if !exists => return Some(Err(mistyped)),
            Err(_) => {}
        }
    }
    // The address of a model or a scene file holds no scene itself, and reading it is refused.
    let is_download = !name.contains('#')
        && (import::is_model(name) || import::is_image(name) || ["toml", "zip"].contains(&&*extension(name)));
    let link =
        || Edits::from_link(name).map_err(|error| error.within("the link"))?.then(settings.clone()).build();
    (is_link(name) && !is_download && !exists).then(link)
}

/// Opens one file, or the scene or model in a folder or a zip.
pub fn among(entry: Entry, settings: Edits, assets: &mut Assets) -> Result<Found> {
    let entries = entry.clone().contents().map_err(|error| error.within(&entry.path))?;
    let shelf = Shelf::new(&entries);
    let model = match sorting::lead(&entries) {
        Some(Lead::Scene(file)) => return scene_file(&file, &file.path, &shelf, settings, assets),
        Some(Lead::Model(model)) => model,
        None if entries.iter().all(|inner| inner.is_packed) => {
            let holds = |is_it: fn(&str) -> bool| entries.iter().any(|inner| is_it(&inner.path));
            let reason = match nothing_in(&entries) {
                other if !matches!(other.kind(), Some(LabError::NothingToOpen)) => other,
                _ if holds(import::is_shader) => LabError::OnlyParts("shaders").into(),
                _ if holds(import::is_image) => LabError::OnlyParts("pictures").into(),
                nothing => nothing,
            };
            return Err(reason.within(&entry.path));
        }
        None => return scene_file(&entry, &entry.path, &shelf, settings, assets),
    };
    let in_model = |error: Error| error.within(&model.path);
    let file = assets.files.take_model(&model, &shelf, &[]).map_err(in_model)?;
    // The settings choose the camera that the model is fitted to, and then overrule what it brings.
    let mut scene = settings.build()?;
    show_model(&mut scene, file.clone());
    turn_edge_on_model(&mut scene, assets);
    for (slot, image) in spare_images(&file, &entries, assets).map_err(in_model)? {
        let map = assets.files.take(image, limits::FILE_BYTES).map_err(|error| error.within(&image.path))?;
        scene.show_map(slot, Source::File(map));
    }
    let mut scene = settings.apply(&scene)?;
    let missing = gathering::gather(
        &mut scene,
        &Shelf::new(&[]),
        &|key| settings.sets(key).then_some(Namer::User),
        &mut assets.files,
    )?;
    Ok(Found { scene, missing, remark: None })
}

/// The scene file or picture that `name` leads to, and the files that it names, even where a setting overrules it.
pub fn scene_paths(name: &str) -> Vec<String> {
    let entries = Entry::on_disk(name).contents().unwrap_or_default();
    let Some(Lead::Scene(file)) = sorting::lead(&entries) else { return Vec::new() };
    let edits = sorting::scene_in(&file).ok().flatten().unwrap_or_default();
    let scene = edits.relative_to(Path::new(folder_of(&file.path))).build().unwrap_or_default();
    [scene.files(), vec![file.path]].concat()
}

/// Why these files, which have no scene or model among them, cannot be opened.
pub(super) fn nothing_in(entries: &[Entry]) -> Error {
    let refused = entries.iter().find_map(|entry| entry.size().err().map(|error| error.within(entry.name())));
    let other = entries.iter().find_map(|entry| other_format(&entry.path));
    refused.or(other).unwrap_or_else(|| LabError::NothingToOpen.into())
}

pub(super) fn other_format(path: &str) -> Option<Error> {
    const KINDS: [&str; 11] = ["fbx", "stl", "ply", "dae", "blend", "3ds", "usd", "usdz", "max", "rar", "7z"];
    let kind = extension(path);
    KINDS.contains(&&*kind).then(|| LabError::OtherModelFormat(kind).into())
}

/// Errors call the file `label`.
pub(super) fn scene_file(
    file: &Entry,
    label: &str,
    shelf: &Shelf,
    settings: Edits,
    assets: &mut Assets,
) -> Result<Found> {
    let in_file = |error: Error| error.within(label);
    let edits = match other_format(&file.path) {
        Some(error) => Err(error),
        None if ["mtl", "bin"].contains(&&*extension(&file.path)) => {
            Err(LabError::OtherModelFormat(extension(&file.path)).into())
        }
        None if import::is_shader(&file.path) => Err(LabError::ShaderAsScene.into()),
        None => sorting::scene_in(file).and_then(|edits| Ok(edits.ok_or(LabError::NoSceneInPicture)?)),
    };
    let edits = edits.map_err(in_file)?.relative_to(Path::new(folder_of(&file.path)));
    // The settings may mend the file; if they do not, its own fault comes first.
    let built = edits.clone().then(settings.clone()).build();
    let mut scene = built.map_err(|error| edits.build().err().map_or(error, in_file))?;
    let namer = |key: &str| Some(if settings.sets(key) { Namer::User } else { Namer::File(file) });
    let missing = gathering::gather(&mut scene, shelf, &namer, &mut assets.files)?;
    let lacks_shader =
        import::is_image(&file.path) && export::png_lacks_shader(&file.read(limits::FILE_BYTES)?);
    Ok(Found { scene, missing, remark: lacks_shader.then_some(WITHOUT_SHADER) })
}

/// The images that came with a model and that it does not name, for the slots that it leaves empty.
/// A picture that Lightlab saved is no map.
pub(super) fn spare_images<'a>(
    model: &FileRef,
    entries: &'a [Entry],
    assets: &mut Assets,
) -> Result<Vec<(MapSlot, &'a Entry)>> {
    let is_named = |entry: &Entry| model.with_companions().any(|file| file.path == entry.path);
    let mut images =
        Vec::from_iter(entries.iter().filter(|entry| import::is_image(&entry.path) && !is_named(entry)));
    images.retain(|image| !matches!(sorting::scene_in(image), Ok(Some(_))));
    let mut spares = sorting::guess_slots(&images);
    if !spares.is_empty() {
        let pieces = &assets.model(model)?.pieces;
        spares.retain(|(slot, _)| pieces.iter().all(|piece| piece.maps.by_slot()[*slot as usize].is_none()));
    }
    Ok(spares)
}

/// A path that holds from any folder, as history and drafts need.
pub(super) fn absolute(path: &str) -> String {
    let whole = HAS_DISK.then(|| std::path::absolute(path).ok()).flatten().filter(|_| !path.contains("://"));
    whole.map_or(path.into(), |whole| whole.to_string_lossy().into())
}

/// Puts a model in place of the object, in its own colours and maps.
pub fn show_model(scene: &mut Scene, model: FileRef) {
    let radius = scene.camera.distance() * (scene.camera.fov.to_radians() / 2.0).sin() * 0.92;
    scene.object = Object {
        model: Source::File(model),
        radius: radius.clamp(0.001, 10_000.0),
        position: scene.camera.target,
        ..Object::default()
    };
    scene.material = Material { shininess: scene.material.shininess, ..Material::for_model() };
    scene.shading = Shading::Pixel;
    scene.springs.count = 0;
    scene.compare.clear();
}

/// A floor or a wall that has just been opened may be seen exactly from its edge, and show nothing.
pub(super) fn turn_edge_on_model(scene: &mut Scene, assets: &mut Assets) -> Option<()> {
    let Scene { object, camera, .. } = scene;
    let model = assets.model(object.model.file_ref().filter(|_| object.rotation == Vec3::ZERO)?).ok()?;
    let vertices = || model.pieces.iter().flat_map(|piece| &piece.mesh.vertices);
    let corners = model.pieces.iter().flat_map(|piece| <[Vec3; 2]>::from(piece.mesh.bounds()));
    let (low, high) = bounds(corners);
    let (size, sight) = (high - low, camera.basis().z_axis);
    let axis = [0, 1].into_iter().find(|&axis| size[axis] < 0.02 && sight[axis].abs() < 0.05)?;
    // Its lit side comes round to face +Z, where the lessons have their camera.
    object.rotation = [Vec3::NEG_Y, Vec3::X][axis] * 60.0 * vertices().next()?.normal[axis].signum();
    Some(())
}
