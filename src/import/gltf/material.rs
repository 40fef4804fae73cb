//! What Lightlab's lighting can use of a glTF material.

use super::document::{item, numbers, read_uri, Document};
use super::schema::{TextureInfo, Whole};
use crate::color::encode_srgb;
use crate::error::Result;
use crate::import::surface::{plain_part, IGNORED_TRANSPARENCY, MIXED_MAPPINGS};
use crate::import::Folder;
use crate::import::GltfError;
use crate::import::{Part, Texture};
use glam::{Affine2, DVec2};
use std::sync::Arc;

/// Which texture coordinates a material reads, and what it does to them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Mapping {
    pub set: usize,
    pub transform: Affine2,
}

/// A part with no triangles yet.
pub fn read(document: &Document, index: Option<usize>, folder: &mut Folder) -> Result<(Part, Mapping)> {
    let mut part = plain_part();
    let Some(index) = index else { return Ok((part, Mapping::default())) };
    let material = item(&document.root.materials, index, "material")?;
    let [r, g, b, _] = numbers(&material.colors().base_color_factor, [1.0; 4], "colour")?;
    part.color = encode_srgb([r, g, b].map(|linear| linear.clamp(0.0, 1.0) as f32).into());
    if material.alpha_mode.as_ref().is_some_and(|mode| mode != "OPAQUE") {
        folder.warn(IGNORED_TRANSPARENCY);
    }

    let mut shared = None;
    let slots = [&mut part.maps.diffuse, &mut part.maps.normal, &mut part.maps.specular];
    for (info, slot) in material.drawn_maps().into_iter().zip(slots) {
        if let Some(info) = info {
            *slot = texture(document, info.index.0, folder)?;
            let own = mapping(info)?;
            if *shared.get_or_insert(own) != own {
                folder.warn(MIXED_MAPPINGS);
            }
        }
    }
    Ok((part, shared.unwrap_or_default()))
}

fn texture(document: &Document, index: usize, folder: &mut Folder) -> Result<Option<Arc<Texture>>> {
    let Some(Whole(index)) = item(&document.root.textures, index, "texture")?.source else {
        folder.warn(&format!("texture {index} has no PNG or JPEG image"));
        return Ok(None);
    };
    let image = item(&document.root.images, index, "image")?;
    Ok(folder.texture(&image.name("image", index), &|folder| match (&image.uri, image.buffer_view) {
        (Some(uri), _) => read_uri(uri, folder),
        (None, Some(view)) => Ok(Arc::new(document.view(view)?.0.to_vec())),
        (None, None) => Err(GltfError::NoData.into()),
    }))
}

fn mapping(info: &TextureInfo) -> Result<Mapping> {
    let Some(extension) = &info.extensions.texture_transform else {
        return Ok(Mapping { set: info.tex_coord.0, transform: Affine2::IDENTITY });
    };
    let scale = DVec2::from(numbers(&extension.scale, [1.0; 2], "texture's scale")?).as_vec2();
    let offset = DVec2::from(numbers(&extension.offset, [0.0; 2], "texture's offset")?).as_vec2();
    // The angle is anticlockwise in the image, where v points down.
    let transform = Affine2::from_scale_angle_translation(scale, -extension.rotation as f32, offset);
    Ok(Mapping { set: extension.tex_coord.unwrap_or(info.tex_coord).0, transform })
}
