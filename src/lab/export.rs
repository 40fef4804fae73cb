//! Taking a result away: a scene that works elsewhere, and a PNG that carries it.

use super::LabError;
use crate::assets::Assets;
use crate::error::Result;
use crate::limits;
use crate::scene::{FileRef, Scene, Source};
use image::RgbaImage;
use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};

const KEYWORD: &str = "Lightlab scene";

/// The scene with the text of its shader files in place of their names.
pub fn with_shaders_inline(scene: &Scene, assets: &mut Assets) -> Scene {
    let mut scene = scene.clone();
    scene.edit_shaders(&mut |source| {
        if let Ok(Some(text)) = assets.shader(source) {
            *source = Source::inline(text.to_string());
        }
    });
    scene
}

/// A picture travels, so its scene tells nothing of the folders above `folder`. Each file has its hash, so that
/// another of the same name is not taken for it.
pub fn for_picture(scene: &Scene, assets: &mut Assets, folder: &Path) -> Scene {
    let mut scene = with_shaders_inline(scene, assets);
    scene.edit_sources(&mut |_, source| {
        if let Source::File(file) = source {
            let inside = relative(Path::new(&file.path), folder).filter(|path| !path.starts_with(".."));
            *file = FileRef { id: file.id, ..inside.as_deref().unwrap_or(file.name()).into() };
        }
    });
    scene
}

/// `None` unless both exist on one drive.
fn relative(file: &Path, folder: &Path) -> Option<String> {
    let (file, folder) = (file.canonicalize().ok()?, folder.join(".").canonicalize().ok()?);
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let path: PathBuf = up.chain(file.components().skip(shared)).collect();
    (shared > 0).then(|| path.to_string_lossy().replace('\\', "/"))
}

#[inline(never)] // web/split.js cuts here.
pub fn write_png(to: impl Write, picture: &RgbaImage, scene: Option<&Scene>) -> Result<()> {
    let failed = |cause: png::EncodingError| LabError::PictureNotWritten(cause.to_string());
    let mut encoder = png::Encoder::new(to, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    if let Some(scene) = scene {
        encoder.add_itxt_chunk(KEYWORD.into(), scene.to_toml()).map_err(failed)?;
    }
    let mut writer = encoder.write_header().map_err(failed)?;
    Ok(writer.write_image_data(picture).and_then(|()| writer.finish()).map_err(failed)?)
}

/// The TOML that `write_png` stored, if the bytes are such a PNG.
pub fn scene_in_png(bytes: &[u8]) -> Result<Option<String>> {
    let Ok(reader) = png::Decoder::new(Cursor::new(bytes)).read_info() else { return Ok(None) };
    let Some(mut chunk) = reader.info().utf8_text.iter().find(|chunk| chunk.keyword == KEYWORD).cloned()
    else {
        return Ok(None);
    };
    let text = chunk.decompress_text_with_limit(limits::TEXT_BYTES as usize).and_then(|()| chunk.get_text());
    text.map(Some).map_err(|cause| LabError::DamagedSceneInPicture(cause.to_string()).into())
}
