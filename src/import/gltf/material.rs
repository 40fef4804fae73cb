//! What Lightlab's lighting can use of a glTF material.

use super::document::{item, numbers, read_uri, Document};
use super::glossiness;
use super::schema::{Material, TextureInfo, Whole};
use crate::color::encode_srgb;
use crate::error::Result;
use crate::import::mapping::{lay_out, Mapping, Mappings};
use crate::import::surface::{plain_part, IGNORED_TRANSPARENCY, NEARLY_CLEAR};
use crate::import::Folder;
use crate::import::GltfError;
use crate::import::{Channels, Finish, Maps, Part, Texture};
use crate::sampler::{Filter, Sampler, Wrap};
use glam::{Affine2, DVec2, DVec3, Vec3};
use std::sync::Arc;

/// A part with no triangles yet.
pub fn read(document: &Document, index: Option<usize>, folder: &mut Folder) -> Result<(Part, Mappings)> {
    let mut part = plain_part();
    let Some(index) = index else { return Ok((part, Mappings::default())) };
    let material = item(&document.root.materials, index, "material")?;
    let [r, g, b, alpha] = numbers(&material.colors().base_color_factor, [1.0; 4], "colour")?;
    part.color = encode_srgb([r, g, b].map(|linear| linear.clamp(0.0, 1.0) as f32).into());

    let mut mappings = [None; 6];
    let Maps { diffuse, specular, normal, height, emissive, metal_rough } = &mut part.maps;
    let slots = [diffuse, specular, normal, height, emissive, metal_rough];
    for ((info, slot), own) in material.drawn_maps().into_iter().zip(slots).zip(&mut mappings) {
        if let Some(info) = info {
            (*slot, *own) = (texture(document, info.index.0, folder)?, Some(mapping(info)?));
        }
    }
    // A specular-glossiness map becomes the map of roughness too.
    mappings[5] = mappings[5].or(mappings[1]);
    let (mappings, uv_sources) = lay_out(mappings, folder);
    part.finish = Finish { uv_sources, ..finish(material, &part.maps)? };
    let has_clear_texels = || part.maps.diffuse.as_ref().is_some_and(|map| map.channels == Channels::Rgba);
    match material.alpha_mode.as_deref() {
        Some("MASK") => {
            part.finish.cutoff =
                Some((material.alpha_cutoff.unwrap_or(0.5) / alpha.max(1e-6)).min(2.0) as f32)
        }
        Some("BLEND") if alpha < 1.0 || has_clear_texels() => {
            part.finish.cutoff = has_clear_texels().then_some(NEARLY_CLEAR);
            folder.warn(IGNORED_TRANSPARENCY);
        }
        _ => {}
    }
    if let Some(colors) = material.extensions.specular_glossiness.as_ref() {
        glossiness::convert(colors, &mut part, folder)?;
    }
    if material.occlusion_texture.is_some() {
        folder.warn("its occlusion maps are left out");
    }
    part.finish.is_unlit = material.extensions.unlit.is_some();
    Ok((part, mappings))
}

fn finish(material: &Material, maps: &Maps) -> Result<Finish> {
    let share = |factor: Option<f64>| factor.unwrap_or(1.0).clamp(0.0, 1.0) as f32;
    let (roughness, metallic) = match &material.extensions.specular_glossiness {
        Some(colors) => (1.0 - share(colors.glossiness_factor), 0.0),
        None => (share(material.colors().roughness_factor), share(material.colors().metallic_factor)),
    };
    let strength = material.extensions.emission.as_ref().and_then(|emission| emission.emissive_strength);
    let emission =
        DVec3::from(numbers(&material.emissive_factor, [0.0; 3], "colour")?) * strength.unwrap_or(1.0);
    // Without the map that says where, the whole surface would glow.
    let has_lost_map = material.emissive_texture.is_some() && maps.emissive.is_none();
    let normal_scale = material.normal_texture.as_ref().and_then(|info| info.scale).unwrap_or(1.0);
    Ok(Finish {
        emission: encode_srgb(
            emission.as_vec3().clamp(Vec3::ZERO, Vec3::splat(if has_lost_map { 0.0 } else { 100.0 })),
        ),
        normal_scale: normal_scale.clamp(-100.0, 100.0) as f32,
        roughness: Some(roughness),
        metallic: Some(metallic),
        is_one_sided: !material.double_sided,
        ..Finish::default()
    })
}

/// The codes are OpenGL's.
fn sampler(document: &Document, index: Option<Whole>) -> Result<Sampler> {
    let Some(Whole(index)) = index else { return Ok(Sampler::default()) };
    let sampler = item(&document.root.samplers, index, "sampler")?;
    let wrap = |Whole(code)| match code {
        33071 => Wrap::Clamp,
        33648 => Wrap::Mirror,
        _ => Wrap::Repeat,
    };
    let shrink = match sampler.min_filter.0 {
        9728 => Filter::Nearest,
        9729 => Filter::Linear,
        _ => Filter::Trilinear,
    };
    Ok(Sampler {
        wrap: [sampler.wrap_s, sampler.wrap_t].map(wrap),
        is_blocky: sampler.mag_filter.0 == 9728,
        shrink,
    })
}

fn texture(document: &Document, index: usize, folder: &mut Folder) -> Result<Option<Arc<Texture>>> {
    let texture = item(&document.root.textures, index, "texture")?;
    let sampler = sampler(document, texture.sampler)?;
    let Some(Whole(index)) = texture.source else {
        folder.warn(&format!("texture {index} has no PNG or JPEG image"));
        return Ok(None);
    };
    let image = item(&document.root.images, index, "image")?;
    Ok(folder.texture(
        &image.name("image", index),
        sampler,
        &|folder| match (&image.uri, image.buffer_view) {
            (Some(uri), _) => read_uri(uri, folder),
            (None, Some(view)) => Ok(Arc::new(document.view(view)?.0.to_vec())),
            (None, None) => Err(GltfError::NoData.into()),
        },
    ))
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
