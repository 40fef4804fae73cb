//! A specular-glossiness material as a base colour, a metalness and a roughness. A metal has its colour in the
//! specular term there, and would otherwise be black.

use super::document::numbers;
use super::schema::Colors;
use crate::color::{decode_srgb, encode_srgb, to_bytes};
use crate::error::Result;
use crate::import::{Folder, Part, Texture};
use crate::parallel::in_batches;
use glam::{DVec3, Vec2, Vec3, Vec4};
use image::RgbaImage;
use std::sync::Arc;

/// What a surface that is no metal mirrors, straight on.
const DIELECTRIC: f32 = 0.04;
/// A metal scatters less than this, and mirrors more than twice as much.
const DARK: f32 = 0.1;
/// Points a side at which a material is searched for metal.
const SURVEY: u32 = 64;

struct Material {
    diffuse: (Vec3, Option<Arc<Texture>>),
    /// With the glossiness as w.
    specular: (Vec4, Option<Arc<Texture>>),
    /// For each stored level.
    linear: [f32; 256],
}

impl Material {
    /// The diffuse colour with its alpha, and the specular colour with the glossiness.
    fn at(&self, uv: Vec2) -> [Vec4; 2] {
        let read = |map: &Option<Arc<Texture>>| {
            let texel = map.as_ref().map_or(Vec4::ONE, |map| map.sample_level(uv, 0.0));
            texel.truncate().map(|level| self.linear[(level * 255.0 + 0.5) as u8 as usize]).extend(texel.w)
        };
        [self.diffuse.0.extend(1.0) * read(&self.diffuse.1), self.specular.0 * read(&self.specular.1)]
    }

    /// Many files keep a highlight's colour from Phong's model beside a bright diffuse one, and mean no metal by it.
    fn has_metal(&self) -> bool {
        let uv =
            |point: u32| (Vec2::new((point % SURVEY) as f32, (point / SURVEY) as f32) + 0.5) / SURVEY as f32;
        let points =
            (0..SURVEY * SURVEY).map(|point| self.at(uv(point)).map(|color| color.truncate().max_element()));
        let shiny = Vec::from_iter(points.filter(|[_, specular]| *specular > 2.0 * DARK));
        shiny.iter().map(|[diffuse, _]| diffuse).sum::<f32>() < DARK * shiny.len() as f32
    }

    /// The base colour with its alpha, and the roughness and metalness as glTF's map has them.
    fn converted(&self, uv: Vec2, has_metal: bool) -> (Vec4, Vec3) {
        let [own, shine] = self.at(uv);
        let (base, metallic) =
            if has_metal { solve(own.truncate(), shine.truncate()) } else { (Vec3::ZERO, 0.0) };
        (encode_srgb(base).extend(own.w), Vec3::new(0.0, 1.0 - shine.w, metallic))
    }
}

/// `part` has the material's diffuse colour, its maps and one less its glossiness as the roughness.
pub fn convert(colors: &Colors, part: &mut Part, folder: &mut Folder) -> Result<()> {
    let specular =
        DVec3::from(numbers(&colors.specular_factor, [1.0; 3], "colour")?).as_vec3().min(Vec3::ONE);
    let material = Material {
        diffuse: (decode_srgb(part.color), part.maps.diffuse.clone()),
        specular: (specular.extend(1.0 - part.finish.roughness.unwrap_or(1.0)), part.maps.specular.clone()),
        linear: std::array::from_fn(|level| decode_srgb(Vec3::splat(level as f32 / 255.0)).x),
    };
    let Some(specular_map) = &material.specular.1 else {
        let is_plain = part.maps.diffuse.is_none() && colors.specular_glossiness_texture.is_none();
        if is_plain && !colors.specular_factor.is_empty() && material.has_metal() {
            let (base, rest) = material.converted(Vec2::ZERO, true);
            (part.color, part.finish.metallic) = (base.truncate(), Some(rest.z));
        }
        return Ok(());
    };
    let has_metal = material.has_metal();
    let diffuse_map = material.diffuse.1.as_ref().filter(|_| has_metal).unwrap_or(specular_map);
    let size = diffuse_map.size().max(specular_map.size()).as_uvec2();
    let paint = || {
        let mut images = Vec::from_iter((0..=usize::from(has_metal)).map(|_| RgbaImage::new(size.x, size.y)));
        in_batches(size.element_product() as usize, |number| {
            let (x, y) = (number as u32 % size.x, number as u32 / size.x);
            let (base, rest) =
                material.converted((Vec2::new(x as f32, y as f32) + 0.5) / size.as_vec2(), has_metal);
            let [r, g, b, _] = to_bytes(base.truncate());
            let texels = [to_bytes(rest), [r, g, b, (base.w * 255.0).round() as u8]];
            images.iter_mut().zip(texels).for_each(|(image, texel)| image.put_pixel(x, y, texel.into()));
        });
        let texture =
            |(image, like): (_, &Arc<Texture>)| Arc::new(Texture::new(image).sampled_by(like.sampler));
        images.into_iter().zip([specular_map, diffuse_map]).map(texture).collect()
    };
    let of_diffuse = has_metal.then_some((material.diffuse.0, Arc::as_ptr(diffuse_map)));
    let recipe = format!("{:?}", (of_diffuse, material.specular.0, Arc::as_ptr(specular_map)));
    let mut maps = folder.derived_maps(recipe, &paint).into_iter();
    if let Some(map) = maps.next() {
        (part.maps.metal_rough, part.finish.roughness, part.finish.metallic) =
            (Some(map), Some(1.0), Some(1.0));
    }
    if let Some(map) = maps.next() {
        (part.maps.diffuse, part.color) = (Some(map), Vec3::ONE);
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
