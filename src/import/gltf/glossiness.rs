//! A specular-glossiness material as a base colour, a metalness and a roughness. A metal has its colour in the
//! specular term there, and would otherwise be black.

use super::document::numbers;
use super::schema::Colors;
use crate::color::{decode_srgb, encode_srgb, to_bytes};
use crate::error::Result;
use crate::import::{Folder, Part, Texture};
use glam::{DVec3, Vec2, Vec3, Vec4};
use image::RgbaImage;
use std::sync::Arc;

/// What a surface that is no metal mirrors, straight on.
const DIELECTRIC: f32 = 0.04;

/// `part` has the material's diffuse colour, its maps and one less its glossiness as the roughness.
pub fn convert(colors: &Colors, material: usize, part: &mut Part, folder: &mut Folder) -> Result<()> {
    let (diffuse_map, specular_map) = (part.maps.diffuse.clone(), part.maps.specular.clone());
    // Without its map, or where an exporter has left the factor out, the default of 1 would make everything chrome.
    let is_stated = colors.specular_glossiness_texture.is_none() && !colors.specular_factor.is_empty();
    let specular = DVec3::from(numbers(&colors.specular_factor, [1.0; 3], "colour")?).as_vec3();
    if specular_map.is_none() && (!is_stated || specular.max_element() <= DIELECTRIC) {
        return Ok(());
    }
    let (diffuse, glossiness) = (decode_srgb(part.color), 1.0 - part.finish.roughness.unwrap_or(1.0));
    let linear: [f32; 256] = std::array::from_fn(|level| decode_srgb(Vec3::splat(level as f32 / 255.0)).x);
    let read = |map: &Option<Arc<Texture>>, uv: Vec2| {
        let Some(image) = map.as_ref().map(|map| &map.levels()[0]) else { return Vec4::ONE };
        let [r, g, b, a] =
            image.get_pixel((uv.x * image.width() as f32) as u32, (uv.y * image.height() as f32) as u32).0;
        Vec4::new(linear[r as usize], linear[g as usize], linear[b as usize], f32::from(a) / 255.0)
    };
    // The base colour with its alpha, and the roughness and metalness as glTF's map has them.
    let at = |uv: Vec2| {
        let (own, shine) = (read(&diffuse_map, uv), read(&specular_map, uv));
        let (base, metallic) = solve(diffuse * own.truncate(), specular.min(Vec3::ONE) * shine.truncate());
        (encode_srgb(base).extend(own.w), Vec3::new(0.0, 1.0 - glossiness * shine.w, metallic))
    };
    let maps = [&diffuse_map, &specular_map].into_iter().flatten();
    let Some(largest) = maps.max_by_key(|map| map.levels()[0].len()) else {
        let (base, rest) = at(Vec2::ZERO);
        (part.color, part.finish.metallic) = (base.truncate(), Some(rest.z));
        return Ok(());
    };
    let paint = || {
        let (width, height) = largest.levels()[0].dimensions();
        let mut images = [(); 2].map(|()| RgbaImage::new(width, height));
        crate::parallel::in_batches((width * height) as usize, |number| {
            let (x, y) = (number as u32 % width, number as u32 / width);
            let (base, rest) = at((Vec2::new(x as f32, y as f32) + 0.5) / largest.size());
            let [r, g, b, _] = to_bytes(base.truncate());
            images[0].put_pixel(x, y, [r, g, b, (base.w * 255.0).round() as u8].into());
            images[1].put_pixel(x, y, to_bytes(rest).into());
        });
        images.map(|image| Arc::new(Texture::new(image).sampled_by(largest.sampler)))
    };
    if folder.has_room_for(&format!("material {material}"), 2 * largest.levels()[0].pixels().len()) {
        [part.maps.diffuse, part.maps.metal_rough] = paint().map(Some);
        (part.color, part.finish.roughness, part.finish.metallic) = (Vec3::ONE, Some(1.0), Some(1.0));
    }
    Ok(())
}

/// In linear light. With a base colour b and a metalness m, the specular colour is mix(0.04, b, m), and the light that
/// is scattered, diffuse × (1 − specular), is b × 0.96 × (1 − m). Without b, that is a quadratic in m.
fn solve(diffuse: Vec3, specular: Vec3) -> (Vec3, f32) {
    let brightness = |color: Vec3| (color * color).dot(Vec3::new(0.299, 0.587, 0.114)).sqrt();
    let scattered = diffuse * (1.0 - specular.max_element()) / (1.0 - DIELECTRIC);
    let (b, c) =
        (brightness(scattered) + brightness(specular) - 2.0 * DIELECTRIC, DIELECTRIC - brightness(specular));
    let root = (-b + (b * b - 4.0 * DIELECTRIC * c).max(0.0).sqrt()) / (2.0 * DIELECTRIC);
    let metallic = if c < 0.0 { root.clamp(0.0, 1.0) } else { 0.0 };
    // Each equation gives b, but only where its term is not small.
    let as_matt = scattered / (1.0 - metallic).max(1e-4);
    let as_metal = (specular - DIELECTRIC * (1.0 - metallic)) / metallic.max(1e-4);
    (as_matt.lerp(as_metal, metallic * metallic).clamp(Vec3::ZERO, Vec3::ONE), metallic)
}
