//! What leaves in a link, a picture or a zip, and which files a saved one must not replace.

use super::LabError;
use crate::assets::Assets;
use crate::error::Result;
use crate::features::HAS_DISK;
use crate::scene::{file_name, is_shader_key, Companion, FileRef, Scene, Shader, Source, INPUT_KEY};
use crate::{import, limits};
use image::RgbaImage;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

const SCENE_KEYWORD: &str = "Lightlab scene";
/// A picture has this chunk if it was drawn with a shader of the user's that its scene does not hold.
const LEFT_OUT_KEYWORD: &str = "Lightlab left out";

/// What the user has agreed to give away.
#[derive(Clone, Default)]
pub struct Permissions {
    pub shaders_in_pictures: bool,
    /// Some of the paths that `outside_files` gave.
    pub outside_files: Vec<String>,
}

/// The scene that a picture carries.
pub struct Carried {
    pub scene: Scene,
    pub lacks_shader: bool,
}

/// The paths of the files that a scene or a model reached for beyond its own folder. Whoever wrote that file
/// chose them, so they may be anything of the user's.
pub fn outside_files(scene: &Scene) -> Vec<String> {
    let mut paths = Vec::from_iter(scene.file_refs().iter().flat_map(outside_parts));
    paths.sort_unstable();
    paths.dedup();
    paths
}

/// A symbolic link's own name would not tell what leaves, so it is followed.
fn outside_parts(file: &FileRef) -> Vec<String> {
    let parts =
        file.with_companions().filter(|part| part.id.is_some() && (file.is_outside || part.is_outside));
    let real = |path: &str| Some(Path::new(path).canonicalize().ok()?.to_string_lossy().into());
    parts.map(|part| real(&part.path).unwrap_or_else(|| part.path.clone())).collect()
}

impl Permissions {
    fn refuse(&self, file: &FileRef) -> bool {
        outside_parts(file).iter().any(|path| !self.outside_files.contains(path))
    }

    /// The scene without the outside files that were not agreed to, and those files.
    pub fn for_zip(&self, scene: &Scene) -> (Scene, Vec<FileRef>) {
        let (mut scene, mut withheld) = (scene.clone(), Vec::new());
        scene.edit_sources(&mut |_, source| match source {
            Source::File(file) if file.is_outside && self.refuse(file) => {
                withheld.push(std::mem::take(file));
                *source = Source::None;
            }
            Source::File(model) => model.companions.retain(|companion| {
                withheld.extend(self.refuse(&companion.file).then(|| companion.file.clone()));
                !self.refuse(&companion.file)
            }),
            _ => {}
        });
        (scene, withheld)
    }

    /// The scene with its shader files' text in place of their names. A withheld one stays a name.
    pub fn for_link(&self, scene: &Scene, assets: &mut Assets) -> Scene {
        let mut scene = scene.clone();
        scene.edit_shaders(&mut |source| {
            let is_withheld = source.file_ref().is_some_and(|file| self.refuse(file));
            if let (false, Ok(Some(text))) = (is_withheld, assets.shader(source)) {
                *source = Source::inline(text.to_string());
            }
        });
        scene
    }

    /// The scene for a picture in `folder`, and the shader files that were wanted in it but are withheld.
    /// It names no folder above that one, and has each file's hash, so that no namesake is taken for it.
    pub fn for_picture(&self, scene: &Scene, assets: &mut Assets, folder: &Path) -> (Carried, Vec<FileRef>) {
        let (mut carried, mut withheld) = (self.for_link(scene, assets), Vec::new());
        carried.edit_sources(&mut |key, source| match source {
            _ if is_shader_key(key) && !self.shaders_in_pictures => *source = Source::None,
            Source::File(file) if is_shader_key(key) => {
                withheld.push(std::mem::take(file));
                *source = Source::None;
            }
            Source::File(file) => {
                let inside = path_within(Path::new(&file.path), folder);
                let companions = file.companions.iter().map(without_folders_above).collect();
                *file =
                    FileRef { id: file.id, companions, ..inside.as_deref().unwrap_or(file.name()).into() };
            }
            _ => {}
        });
        let lacks_shader = carried.shaders().len() < scene.shaders().len();
        if !carried.has_custom_shader() {
            // The inputs' names and values are part of an answer too.
            carried.shader = Shader::default();
            carried.compare.retain(|key, _| !key.starts_with(INPUT_KEY));
        }
        (Carried { scene: carried, lacks_shader }, withheld)
    }
}

fn without_folders_above(Companion { name, file }: &Companion) -> Companion {
    let leads_out = import::is_absolute(name) || name.contains("..");
    let name = if leads_out { file_name(name) } else { name }.into();
    Companion { name, file: FileRef { path: file.name().into(), ..file.clone() } }
}

/// The scene for a scene file in `folder`. `None` unless all its files are there, by their paths from it.
pub fn beside_its_files(scene: &Scene, folder: &Path) -> Option<Scene> {
    let (mut scene, mut is_whole) = (scene.clone(), true);
    scene.edit_sources(&mut |_, source| {
        let Source::File(file) = source else { return };
        let is_on_disk = HAS_DISK && Path::new(&file.path).is_file();
        let inside = HAS_DISK.then(|| path_within(Path::new(&file.path), folder)).flatten();
        // One without a hash was missing, and keeps its name for when it turns up.
        is_whole &= file.id.is_none() || (is_on_disk && inside.is_some());
        *file = inside.as_deref().unwrap_or(file.name()).into();
    });
    is_whole.then_some(scene)
}

/// The file need not be on the disk: it may be missing, or in a zip.
fn path_within(file: &Path, folder: &Path) -> Option<String> {
    let real = |start: &Path| Some(start.canonicalize().ok()?.join(file.strip_prefix(start).ok()?));
    let file = PathBuf::from_iter(file.ancestors().find_map(real)?.components());
    let inside = file.strip_prefix(folder.join(".").canonicalize().ok()?).ok()?;
    Some(inside.to_string_lossy().replace('\\', "/")).filter(|path| !path.split('/').any(|step| step == ".."))
}

/// Whether `output` exists and is one of `inputs`, however either is spelled.
pub fn is_among(output: &Path, inputs: &[String]) -> bool {
    let is_it =
        |output| inputs.iter().any(|input| Path::new(input).canonicalize().is_ok_and(|it| it == output));
    output.canonicalize().is_ok_and(is_it)
}

pub fn write_png(to: impl Write, picture: &RgbaImage, carried: Option<&Carried>) -> Result<()> {
    let failed = |cause: png::EncodingError| LabError::PictureNotWritten(cause.to_string());
    let mut encoder = png::Encoder::new(to, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    if let Some(Carried { scene, lacks_shader }) = carried {
        // What could not be opened again is not written.
        let text = scene.to_toml();
        limits::check_bytes(text.len() as u64, limits::CARRIED_SCENE_BYTES)
            .and_then(|()| scene.validate().and(scene.right_side()))
            .map_err(|error| error.within("its scene"))?;
        encoder.add_itxt_chunk(SCENE_KEYWORD.into(), text).map_err(failed)?;
        if *lacks_shader {
            encoder.add_itxt_chunk(LEFT_OUT_KEYWORD.into(), "shader".into()).map_err(failed)?;
        }
    }
    let mut writer = encoder.write_header().map_err(failed)?;
    Ok(writer.write_image_data(picture).and_then(|()| writer.finish()).map_err(failed)?)
}

/// The TOML that `write_png` stored, if the bytes are such a PNG.
pub fn scene_in_png(bytes: &[u8]) -> Result<Option<String>> {
    let Some(mut chunk) = text_chunk(bytes, SCENE_KEYWORD) else { return Ok(None) };
    let limit = limits::CARRIED_SCENE_BYTES;
    let text = chunk.decompress_text_with_limit(limit as usize).and_then(|()| chunk.get_text());
    let text = text.map_err(|cause| LabError::DamagedSceneInPicture(cause.to_string()))?;
    limits::check_bytes(text.len() as u64, limit).map_err(|error| error.within("its scene"))?;
    Ok(Some(text))
}

pub fn png_lacks_shader(bytes: &[u8]) -> bool {
    text_chunk(bytes, LEFT_OUT_KEYWORD).is_some()
}

fn text_chunk(png: &[u8], keyword: &str) -> Option<png::text_metadata::ITXtChunk> {
    let reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
    reader.info().utf8_text.iter().find(|chunk| chunk.keyword == keyword).cloned()
}
