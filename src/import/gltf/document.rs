//! Opens a glTF or GLB file: its JSON and its buffers.

use super::schema::{AnyRoot, Root, Source, Whole};
use crate::error::{Error, Result};
use crate::import::errors::quoted;
use crate::import::text;
use crate::import::Folder;
use crate::import::{GltfError, Named, Role};
use crate::limits;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::Engine;
use std::sync::Arc;

const EXTENSIONS: [&str; 5] = [
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
const LAMPS: &str = "KHR_lights_punctual";
/// These say nothing of how a model looks.
const METADATA: &str = "KHR_xmp";
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub struct Document<'a> {
    pub root: Root,
    /// A GLB file's own buffer.
    binary: &'a [u8],
    /// The buffers that have a URI. One that cannot be read is an error only once it is needed.
    buffers: Vec<Option<Result<Arc<Vec<u8>>>>>,
}

impl<'a> Document<'a> {
    pub fn open(bytes: &'a [u8], folder: &mut Folder) -> Result<Self> {
        let (root, binary) = root_and_binary(bytes)?;
        check_extensions(&root, folder)?;
        let (mut buffers, mut total) = (Vec::new(), 0);
        for (index, buffer) in root.buffers.iter().enumerate() {
            let name = || format!("the buffer {}", quoted(&buffer.name("buffer", index)));
            let bytes =
                buffer.uri.as_ref().map(|uri| read_uri(uri, folder).map_err(|error| error.within(name())));
            if let Some(Ok(bytes)) = &bytes {
                total += bytes.len() as u64;
            }
            limits::check_bytes(total, limits::FILE_BYTES)
                .map_err(|error| error.within("its buffers together"))?;
            buffers.push(bytes);
        }
        Ok(Self { root, binary, buffers })
    }

    /// A buffer view's bytes, and its stride or zero.
    pub fn view(&self, Whole(index): Whole) -> Result<(&[u8], usize)> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let buffer = match item(&self.buffers, view.buffer.0, "buffer")? {
            Some(bytes) => bytes.as_ref().map_err(Error::clone)?,
            None => self.binary,
        };
        let bytes = buffer
            .get(view.byte_offset.0..)
            .and_then(|rest| rest.get(..view.byte_length.0))
            .ok_or_else(|| {
                let buffer = self.root.buffers[view.buffer.0].name("buffer", view.buffer.0);
                GltfError::ViewPastBuffer { buffer, view: index }
            })?;
        Ok((bytes, view.byte_stride.0))
    }
}

fn root_and_binary(bytes: &[u8]) -> Result<(Root, &[u8])> {
    let (json, binary) = if bytes.starts_with(b"glTF") { chunks(bytes)? } else { (bytes, &[][..]) };
    Ok((parse(text::decode(json).trim_end_matches('\0'))?, binary))
}

pub fn named(bytes: &[u8]) -> Vec<Named> {
    let Ok((root, _)) = root_and_binary(bytes) else { return Vec::new() };
    let drawn = root.drawn_images();
    let mut roles = vec![Role::Unused; root.images.len()];
    drawn
        .into_iter()
        .filter(|&image| image < root.images.len())
        .for_each(|image| roles[image] = Role::Texture);
    // A file that needs an extension is refused for that, whatever else it lacks.
    let is_readable = root.extensions_required.iter().all(|name| can_open(name));
    let buffers = root.buffers.iter().map(|buffer| (buffer, Role::Buffer));
    let named = |(source, role): (&Source, Role)| {
        let uri = source.uri.as_ref().filter(|uri| is_readable && !uri.starts_with("data:"))?;
        Some(Named { path: unescaped(uri), role })
    };
    buffers.chain(root.images.iter().zip(roles)).filter_map(named).collect()
}

impl Root {
    fn drawn_images(&self) -> Vec<usize> {
        let maps = self.materials.iter().flat_map(|material| material.drawn_maps()).flatten();
        maps.filter_map(|info| Some(self.textures.get(info.index.0)?.source?.0)).collect()
    }
}

impl Source {
    /// Its path, or else its place in the file.
    pub fn name(&self, kind: &str, index: usize) -> String {
        self.uri
            .as_deref()
            .filter(|uri| !uri.starts_with("data:"))
            .map_or_else(|| format!("{kind} {index}"), unescaped)
    }
}

pub fn read_uri(uri: &str, folder: &Folder) -> Result<Arc<Vec<u8>>> {
    match uri.strip_prefix("data:") {
        Some(data) => {
            let bytes = data.split_once(',').and_then(|(_, encoded)| BASE64.decode(encoded).ok());
            bytes.map(Arc::new).ok_or_else(|| GltfError::BadBase64.into())
        }
        None => folder.read(&unescaped(uri)),
    }
}

fn unescaped(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned()
}

/// Follows one of the file's references.
pub fn item<'a, T>(list: &'a [T], index: usize, kind: &'static str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| GltfError::NoSuchItem { kind, index }.into())
}

/// A list of numbers of a fixed length, which may be left out.
pub fn numbers<const N: usize>(list: &[f64], default: [f64; N], name: &'static str) -> Result<[f64; N]> {
    match list {
        [] => Ok(default),
        _ => {
            list.try_into().map_err(|_| GltfError::WrongLength { name, needed: N, found: list.len() }.into())
        }
    }
}

/// A GLB file's JSON and binary chunks.
fn chunks(bytes: &[u8]) -> Result<(&[u8], &[u8])> {
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let chunk = |at: usize| bytes.get(at + 8..)?.get(..word(at)?);
    let cut_short = || GltfError::CutShort;
    check_version(&word(4).ok_or_else(cut_short)?.to_string())?;
    let json = chunk(12).ok_or_else(cut_short)?;
    let after_json = 20 + json.len();
    let has_binary = word(8).is_some_and(|length| length > after_json);
    Ok((json, if has_binary { chunk(after_json).ok_or_else(cut_short)? } else { &[] }))
}

fn parse(json: &str) -> Result<Root> {
    let root: Root = serde_json::from_str(json).or_else(|cause| {
        // Version 1 has another shape altogether.
        if let Ok(AnyRoot { asset }) = serde_json::from_str(json) {
            check_version(&asset.version)?;
        }
        Err(Error::from(GltfError::BadJson(cause)))
    })?;
    check_version(&root.asset.version)?;
    Ok(root)
}

fn check_version(version: &str) -> Result<()> {
    match version.split('.').next() {
        Some("2") => Ok(()),
        Some("") => Err(GltfError::NoVersion.into()),
        _ => Err(GltfError::OtherVersion(version.into()).into()),
    }
}

/// Whether we have the extension, or it only adds to what can be read without it.
fn can_open(extension: &str) -> bool {
    EXTENSIONS.contains(&extension)
        || [LAMPS, METADATA, "KHR_materials_"].iter().any(|start| extension.starts_with(start))
}

fn check_extensions(root: &Root, folder: &mut Folder) -> Result<()> {
    if let Some(name) = root.extensions_required.iter().find(|name| !can_open(name)) {
        let is_compression = ["compression", "basisu", "webp", "avif"].iter().any(|end| name.ends_with(end));
        let error = if is_compression { GltfError::NeedsCompression } else { GltfError::NeedsExtension };
        return Err(error(name.clone()).into());
    }
    for name in root.extensions_used.iter().chain(&root.extensions_required) {
        if name == LAMPS {
            folder.warn("its own lamps are left out; the scene's lamps are used instead");
        } else if !EXTENSIONS.contains(&name.as_str()) && !name.starts_with(METADATA) {
            folder.warn(&format!("the extension {} is ignored", quoted(name)));
        }
    }
    Ok(())
}
