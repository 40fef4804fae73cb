//! An OBJ file's materials.

use super::map::Map;
use super::statement::{number, statements, Statement};
use crate::error::Result;
use crate::import::errors::quoted;
use crate::import::mapping::{lay_out, Mapping};
use crate::import::surface::{plain_part, IGNORED_TRANSPARENCY, NEARLY_CLEAR};
use crate::import::text;
use crate::import::ObjError;
use crate::import::{extension, Folder, Named, Role};
use crate::import::{Channels, Finish, Maps, Part, Texture};
use glam::{Affine2, Vec2, Vec3};
use std::collections::{HashMap, HashSet};

/// The material of faces that name none, or one that is not defined.
pub const DEFAULT: usize = 0;

pub struct Library {
    materials: Vec<Material>,
    by_name: HashMap<String, usize>,
    files: HashSet<String>,
    is_incomplete: bool,
}

#[derive(Default)]
struct Material {
    color: Option<Vec3>,
    /// In the order of `Slot`.
    maps: [Option<Map>; 6],
    is_transparent: bool,
    /// The path of `map_d`.
    mask: Option<String>,
    finish: Finish,
}

#[derive(Clone, Copy)]
enum Slot {
    Diffuse,
    Specular,
    Normal,
    Height,
    /// Meant for heights, but Blender and others put normal maps here.
    Bump,
    Emissive,
}

impl Default for Library {
    fn default() -> Self {
        Self {
            materials: vec![Material::default()],
            by_name: HashMap::new(),
            files: HashSet::new(),
            is_incomplete: false,
        }
    }
}

impl Library {
    pub fn count(&self) -> usize {
        self.materials.len()
    }

    /// Reads the files of an `mtllib` statement.
    pub fn load(&mut self, statement: &Statement, folder: &mut Folder) {
        for path in library_paths(statement) {
            if self.files.insert(path.into()) {
                match folder.read(path) {
                    Ok(bytes) => self.parse(&text::decode(&bytes), path, folder),
                    Err(cause) => {
                        self.is_incomplete = true;
                        folder.left_out("material file", path, &cause);
                    }
                }
            }
        }
    }

    fn parse(&mut self, text: &str, path: &str, folder: &mut Folder) {
        let directory = directory(path);
        let first = self.materials.len();
        let mut first_fault = None;
        for statement in statements(text) {
            if statement.is("newmtl") {
                self.by_name.insert(statement.name().into(), self.materials.len());
                self.materials.push(Material::default());
            } else if let Some(Err(error)) =
                self.materials[first..].last_mut().map(|last| last.read(&statement, directory))
            {
                first_fault.get_or_insert_with(|| statement.locate(text, error));
            }
        }
        if let Some(fault) = first_fault {
            folder.warn(&format!("{}: {fault}", quoted(path)));
        }
    }

    pub fn find(&self, name: &str, folder: &mut Folder) -> usize {
        self.by_name.get(name).copied().unwrap_or_else(|| {
            let means_none =
                ["", "none", "(null)", "default"].iter().any(|word| name.eq_ignore_ascii_case(word));
            if !means_none && !self.is_incomplete {
                folder.warn(&format!("the material {} is not defined in any MTL file", quoted(name)));
            }
            DEFAULT
        })
    }

    /// A part with no triangles yet, and what to do to its texture coordinates.
    pub fn material(&self, index: usize, folder: &mut Folder) -> (Part, Affine2) {
        let (material, mut part) = (&self.materials[index], plain_part());
        let [diffuse, specular, normal, height, bump, emissive] =
            material.maps.each_ref().map(|map| map.as_ref()?.texture(folder));
        part.maps = Maps { diffuse, specular, normal, height, emissive, metal_rough: None };
        let map = |slot: Slot| material.maps[slot as usize].as_ref();
        part.finish = material.finish;
        part.finish.normal_scale =
            map(Slot::Normal).or(map(Slot::Bump)).map_or(1.0, |map| map.strength.clamp(-100.0, 100.0));
        if map(Slot::Emissive).is_some()
            && (part.finish.emission == Vec3::ZERO || part.maps.emissive.is_none())
        {
            part.finish.emission = Vec3::splat(part.maps.emissive.is_some().into());
        }
        let is_masked = material.mask.as_ref().is_some_and(|path| {
            map(Slot::Diffuse).is_some_and(|map| map.path == *path)
                && part.maps.diffuse.as_ref().is_some_and(|map| map.channels == Channels::Rgba)
        });
        part.finish.cutoff = is_masked.then_some(NEARLY_CLEAR);
        let mut read_by =
            [Slot::Diffuse, Slot::Specular, Slot::Normal, Slot::Height, Slot::Emissive].map(map);
        if let Some(bump) = bump {
            let (texture, slot) = match holds_normals(&bump) {
                true => (&mut part.maps.normal, Slot::Normal),
                false => (&mut part.maps.height, Slot::Height),
            };
            if texture.is_none() {
                (*texture, read_by[slot as usize]) = (Some(bump), map(Slot::Bump));
            }
        }
        // Maya writes black for a colour that a texture has replaced.
        let is_replaced =
            |color: &Vec3| *color == Vec3::ZERO && material.maps[Slot::Diffuse as usize].is_some();
        part.color = material.color.filter(|color| !is_replaced(color)).unwrap_or(Vec3::ONE);

        // A file counts v up the image, and the vertices down it.
        let flip = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);
        let mapping = |slot| {
            Some(Mapping {
                set: 0,
                transform: flip * read_by.get(slot).copied().flatten().map(|map: &Map| map.mapping)?,
            })
        };
        let (mappings, uv_sources) = lay_out(std::array::from_fn(mapping), folder);
        part.finish.uv_sources = uv_sources;
        let is_mapped = read_by.iter().any(Option::is_some);
        let mapping = if is_mapped { flip * mappings.first.transform } else { Affine2::IDENTITY };
        if material.is_transparent || (material.mask.is_some() && !is_masked) {
            folder.warn(IGNORED_TRANSPARENCY);
        }
        (part, mapping)
    }
}

/// Several, or one with spaces in its name.
pub fn library_paths<'a>(statement: &Statement<'a>) -> Vec<&'a str> {
    if statement.words().all(|word| extension(word) == "mtl") {
        statement.words().collect()
    } else {
        vec![statement.name().trim_matches('"')]
    }
}

/// The textures in the MTL file that a model names as `path`.
pub fn named_by_materials(path: &str, bytes: &[u8]) -> Vec<Named> {
    let named = |statement: Statement| {
        let keyword = statement.keyword.to_ascii_lowercase();
        let is_map = keyword.starts_with("map_") || keyword == "refl" || keyword == "decal";
        let role = Slot::of(&keyword).map(|_| Role::Texture).or(is_map.then_some(Role::Unused))?;
        Some(Named { path: Map::parse(statement.name(), directory(path))?.path, role })
    };
    statements(&text::decode(bytes)).filter_map(named).collect()
}

fn directory(path: &str) -> &str {
    path.rfind(['/', '\\']).map_or("", |slash| &path[..=slash])
}

impl Slot {
    fn of(keyword: &str) -> Option<Self> {
        match keyword {
            "map_kd" => Some(Self::Diffuse),
            "map_ks" => Some(Self::Specular),
            "norm" | "map_norm" | "map_kn" => Some(Self::Normal),
            "disp" | "map_disp" => Some(Self::Height),
            "map_ke" => Some(Self::Emissive),
            "bump" | "map_bump" => Some(Self::Bump),
            _ => None,
        }
    }
}

impl Material {
    fn read(&mut self, statement: &Statement, directory: &str) -> Result<()> {
        match statement.keyword.to_ascii_lowercase().as_str() {
            "kd" => self.color = Some(color(statement)?),
            "ke" => self.finish.emission = color(statement)?,
            "pr" => self.finish.roughness = Some(color(statement)?.x),
            "pm" => self.finish.metallic = Some(color(statement)?.x),
            "d" => self.is_transparent |= number(statement.name()).map_or(true, |opacity| opacity < 1.0),
            "map_d" => self.mask = Map::parse(statement.name(), directory).map(|map| map.path),
            other => {
                if let Some(slot) = Slot::of(other) {
                    self.maps[slot as usize] = Map::parse(statement.name(), directory);
                }
            }
        }
        Ok(())
    }
}

fn color(statement: &Statement) -> Result<Vec3> {
    let color = match statement.words().map(number).collect::<Result<Vec<_>>>()?[..] {
        [grey] => Vec3::splat(grey as f32),
        [r, g, b, ..] => Vec3::new(r as f32, g as f32, b as f32),
        _ => return Err(ObjError::ShortColor.into()),
    };
    Ok(color.clamp(Vec3::ZERO, Vec3::ONE))
}

/// A normal map averages out to lavender, (½, ½, nearly 1), or to one tilted unit vector. A height map is
/// grey, or a photograph.
fn holds_normals(texture: &Texture) -> bool {
    texture.levels().last().is_some_and(|average| {
        let [r, g, b, _] = average.get_pixel(0, 0).0;
        let normal = Vec3::new(r.into(), g.into(), b.into()) / 127.5 - 1.0;
        let is_unit = normal.z > 0.5 && (normal.length() - 1.0).abs() < 0.05;
        b.saturating_sub(if is_unit { r.min(g) } else { r.max(g) }) >= 24
    })
}
