//! An OBJ file's materials.

use super::statement::{first_word, number, statements, Statement};
use crate::error::Result;
use crate::import::errors::quoted;
use crate::import::folder::is_absolute;
use crate::import::surface::{plain_part, IGNORED_TRANSPARENCY, MIXED_MAPPINGS};
use crate::import::text;
use crate::import::ObjError;
use crate::import::{extension, Folder};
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

    /// Reads the files of an `mtllib` statement: several, or one with spaces in its name.
    pub fn load(&mut self, statement: &Statement, folder: &mut Folder) {
        let is_list = statement.words().all(|word| extension(word) == "mtl");
        let paths =
            if is_list { statement.words().collect() } else { vec![statement.name().trim_matches('"')] };
        for path in paths {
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
        let directory = path.rfind(['/', '\\']).map_or("", |slash| &path[..=slash]);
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

impl Material {
    fn read(&mut self, statement: &Statement, directory: &str) -> Result<()> {
        let slot = match statement.keyword.to_ascii_lowercase().as_str() {
            "kd" => return color(statement).map(|color| self.color = Some(color)),
            "d" | "map_d" => {
                self.is_transparent |= number(statement.name()).map_or(true, |opacity| opacity < 1.0);
                return Ok(());
            }
            "map_kd" => Slot::Diffuse,
            "map_ks" => Slot::Specular,
            "norm" | "map_norm" | "map_kn" => Slot::Normal,
            "disp" | "map_disp" => Slot::Height,
            "bump" | "map_bump" => Slot::Bump,
            _ => return Ok(()),
        };
        self.maps[slot as usize] = Map::parse(statement.name(), directory);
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
