//! Reads models, images and text: bytes in, data out. `docs/files.md` says how each is interpreted.

mod archive;
mod errors;
mod folder;
mod gltf;
mod mapping;
mod model;
mod named;
mod obj;
mod pixels;
mod surface;
mod text;
mod texture;

pub use archive::{members, Member, Zip};
pub use errors::{GltfError, Lack, ModelError, ObjError, PictureError, TextError, ZipError};
pub use folder::is_absolute;
pub use model::{Finish, Maps, Model, Part};
pub use named::{Named, Role};
pub use obj::named_by_materials;
pub use pixels::{map, picture};
pub use text::source_text;
pub use texture::{Channels, Texture};

use crate::error::{OutOfMemory, Result};
use crate::limits;
use folder::Folder;
use std::sync::Arc;

/// Reads a file that a model names, by the path that `named_by_model` or `named_by_materials` gave.
pub type Sibling<'a> = &'a dyn Fn(&str) -> Result<Arc<Vec<u8>>>;

/// Reads an OBJ, glTF or GLB file, chosen by `name`'s extension. The result is centred on its bounding
/// box, with its farthest vertex at distance 1. `progress` is told 0..1 now and then.
pub fn model(name: &str, bytes: &[u8], sibling: Sibling, progress: &(dyn Fn(f32) + Sync)) -> Result<Model> {
    if !is_model(name) {
        return Err(ModelError::UnknownFormat.into());
    }
    check_size(bytes)?;
    let mut folder = Folder::new(sibling);
    let mut parts = match extension(name).as_str() {
        "obj" => obj::read(bytes, &mut folder, progress)?,
        _ => gltf::read(bytes, &mut folder, progress)?,
    };
    surface::finish(&mut parts, &mut folder)?;
    progress(1.0);
    Ok(Model { parts, warnings: folder.into_warnings() })
}

/// A model that cannot be read names nothing.
pub fn named_by_model(name: &str, bytes: &[u8]) -> Vec<Named> {
    Named::distinct(if extension(name) == "obj" { obj::named(bytes) } else { gltf::named(bytes) })
}

pub fn is_model(name: &str) -> bool {
    matches!(extension(name).as_str(), "obj" | "gltf" | "glb")
}

pub fn is_image(name: &str) -> bool {
    matches!(extension(name).as_str(), "png" | "jpg" | "jpeg" | "jfif" | "tga" | "bmp")
}

pub fn is_shader(name: &str) -> bool {
    matches!(extension(name).as_str(), "vert" | "frag" | "glsl" | "vs" | "fs" | "vsh" | "fsh")
}

/// In lower case.
pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

fn check_size(bytes: &[u8]) -> Result<()> {
    if bytes.is_empty() {
        return Err(limits::SizeError::Empty.into());
    }
    limits::check_bytes(bytes.len() as u64, limits::FILE_BYTES)
}

/// Makes room for a large block, or says that there is none.
fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    list.try_reserve(more).map_err(|_| OutOfMemory.into())
}
