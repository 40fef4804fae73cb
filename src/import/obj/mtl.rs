//! An OBJ file's materials.

use super::statement::{first_word, number, statements, Statement};
use crate::error::Result;
use crate::import::errors::quoted;
use crate::import::folder::is_absolute;
use crate::import::surface::{plain_part, IGNORED_TRANSPARENCY, MIXED_MAPPINGS};
use crate::import::text;
use crate::import::ObjError;
use crate::import::{extension, Folder, Named, Role};
use crate::import::{Maps, Part, Texture};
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
    maps: [Option<Map>; 5],
    is_transparent: bool,
}

#[derive(Clone, Copy)]
enum Slot {
    Diffuse,
    Specular,
    Normal,
    Height,
    /// Meant for heights, but Blender and others put normal maps here.
    Bump,
}

struct Map {
    path: String,
    mapping: Affine2,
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
        let [diffuse, specular, normal, height, bump] = material.maps.each_ref().map(|map| {
            map.as_ref().and_then(|map| folder.texture(&map.path, &|folder| folder.read(&map.path)))
        });
        part.maps = Maps { diffuse, specular, normal, height };
        if let Some(bump) = bump {
            let slot = if holds_normals(&bump) { &mut part.maps.normal } else { &mut part.maps.height };
            slot.get_or_insert(bump);
        }
        // Maya writes black for a colour that a texture has replaced.
        let is_replaced =
            |color: &Vec3| *color == Vec3::ZERO && material.maps[Slot::Diffuse as usize].is_some();
        part.color = material.color.filter(|color| !is_replaced(color)).unwrap_or(Vec3::ONE);

        let mut mappings = material.maps.iter().flatten().map(|map| map.mapping);
        let mapping = mappings.next().unwrap_or_default();
        if mappings.any(|other| other != mapping) {
            folder.warn(MIXED_MAPPINGS);
        }
        if material.is_transparent {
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
            "bump" | "map_bump" => Some(Self::Bump),
            _ => None,
        }
    }
}

impl Material {
    fn read(&mut self, statement: &Statement, directory: &str) -> Result<()> {
        match statement.keyword.to_ascii_lowercase().as_str() {
            "kd" => self.color = Some(color(statement)?),
            "d" | "map_d" => {
                self.is_transparent |= number(statement.name()).map_or(true, |opacity| opacity < 1.0)
            }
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

impl Map {
    /// Options, then a path that may hold spaces.
    fn parse(mut arguments: &str, directory: &str) -> Option<Self> {
        let (mut scale, mut offset) = (Vec2::ONE, Vec2::ZERO);
        loop {
            let (option, mut rest) = first_word(arguments);
            let (most_numbers, mut target) = match option {
                "-s" => (3, Some(&mut scale)),
                "-o" => (3, Some(&mut offset)),
                "-t" => (3, None),
                "-mm" => (2, None),
                "-bm" | "-boost" | "-texres" | "-blendu" | "-blendv" | "-cc" | "-clamp" | "-imfchan"
                | "-type" | "-colorspace" => {
                    rest = first_word(rest).1;
                    (0, None)
                }
                _ => break,
            };
            for axis in 0..most_numbers {
                let (word, after) = first_word(rest);
                let Ok(value) = number(word) else { break };
                if let (Some(target), 0 | 1) = (&mut target, axis) {
                    target[axis] = value as f32;
                }
                rest = after;
            }
            arguments = rest;
        }
        let path = Some(arguments.trim_matches('"')).filter(|path| !path.is_empty())?;
        // Blender starts a relative path with two slashes.
        let path = path.strip_prefix("//").unwrap_or(path);
        Some(Self {
            path: if is_absolute(path) { path.into() } else { format!("{directory}{path}") },
            mapping: Affine2::from_translation(offset) * Affine2::from_scale(scale),
        })
    }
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
