//! A statement of an MTL file that names a texture.

use super::statement::{first_word, number};
use crate::import::folder::is_absolute;
use crate::import::{Folder, Texture};
use crate::sampler::{Sampler, Wrap};
use glam::{Affine2, Vec2};
use std::sync::Arc;

pub struct Map {
    pub path: String,
    pub mapping: Affine2,
    /// Of a normal map's tilt.
    pub strength: f32,
    wrap: Wrap,
}

impl Map {
    pub fn texture(&self, folder: &mut Folder) -> Option<Arc<Texture>> {
        let sampler = Sampler { wrap: [self.wrap; 2], ..Sampler::default() };
        folder.texture(&self.path, sampler, &|folder| folder.read(&self.path))
    }

    /// Options, then a path that may hold spaces.
    pub fn parse(mut arguments: &str, directory: &str) -> Option<Self> {
        let (mut scale, mut offset) = (Vec2::ONE, Vec2::ZERO);
        let (mut strength, mut wrap) = (1.0, Wrap::Repeat);
        loop {
            let (option, mut rest) = first_word(arguments);
            let (most_numbers, mut target) = match option {
                "-s" => (3, Some(&mut scale)),
                "-o" => (3, Some(&mut offset)),
                "-t" => (3, None),
                "-mm" => (2, None),
                "-bm" | "-boost" | "-texres" | "-blendu" | "-blendv" | "-cc" | "-clamp" | "-imfchan"
                | "-type" | "-colorspace" => {
                    let value;
                    (value, rest) = first_word(rest);
                    match option {
                        "-bm" => strength = number(value).map_or(1.0, |times| times as f32),
                        "-clamp" if value == "on" => wrap = Wrap::Clamp,
                        _ => {}
                    }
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
            strength,
            wrap,
            mapping: Affine2::from_translation(offset) * Affine2::from_scale(scale),
        })
    }
}
