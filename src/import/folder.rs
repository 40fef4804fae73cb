//! What lies around a model: the files that it names, and the warnings about what it did not get.

use super::errors::quoted;
use super::named::is_address;
use super::ModelError;
use super::{pixels, Sibling};
use crate::error::{Error, Result};
use crate::import::Texture;
use crate::limits;
use crate::sampler::Sampler;
use std::collections::HashMap;
use std::sync::Arc;

const WARNINGS_SHOWN: usize = 20;

pub struct Folder<'a> {
    sibling: Sibling<'a>,
    textures: HashMap<(String, Sampler), Option<Arc<Texture>>>,
    derived: HashMap<String, Vec<Arc<Texture>>>,
    map_pixels: usize,
    warnings: Vec<String>,
    /// The kind of file, the cause, and the names of all that share them.
    left_out: Vec<(&'static str, String, Vec<String>)>,
}

impl<'a> Folder<'a> {
    pub fn new(sibling: Sibling<'a>) -> Self {
        Self {
            sibling,
            textures: HashMap::new(),
            derived: HashMap::new(),
            map_pixels: 0,
            warnings: Vec::new(),
            left_out: Vec::new(),
        }
    }

    pub fn read(&self, path: &str) -> Result<Arc<Vec<u8>>> {
        if is_address(path) {
            return Err(ModelError::NamesAddress.into());
        }
        (self.sibling)(path)
    }

    /// The texture called `name`, decoded only the first time. One that fails is a warning.
    pub fn texture(
        &mut self,
        name: &str,
        sampler: Sampler,
        read: &dyn Fn(&Self) -> Result<Arc<Vec<u8>>>,
    ) -> Option<Arc<Texture>> {
        let key = (name.to_owned(), sampler);
        if let Some(known) = self.textures.get(&key) {
            return known.clone();
        }
        let as_decoded = Sampler { is_blocky: sampler.is_blocky, ..Sampler::default() };
        let texture = if sampler == as_decoded {
            self.decode(sampler, read).map_err(|cause| self.left_out("texture", name, &cause)).ok()
        } else {
            self.texture(name, as_decoded, read).map(|texture| Arc::new(texture.sampled_by(sampler)))
        };
        self.textures.insert(key, texture.clone());
        texture
    }

    fn decode(
        &mut self,
        sampler: Sampler,
        read: &dyn Fn(&Self) -> Result<Arc<Vec<u8>>>,
    ) -> Result<Arc<Texture>> {
        if self.map_pixels >= limits::MODEL_MAP_MEGAPIXELS * 1_000_000 {
            return Err(ModelError::TooManyMapPixels.into());
        }
        let image = pixels::map(&read(self)?)?;
        let mut texture = if sampler.is_blocky { Texture::blocky(image) } else { Texture::new(image) };
        texture.sampler = sampler;
        self.map_pixels += texture.levels()[0].pixels().len();
        Ok(Arc::new(texture))
    }

    /// Maps that are made from others, once for each recipe. They have a limit of their own, past which there are none.
    pub fn derived_maps(
        &mut self,
        recipe: String,
        make: &dyn Fn() -> Vec<Arc<Texture>>,
    ) -> Vec<Arc<Texture>> {
        let pixels: usize = self.derived.values().flatten().map(|map| map.levels()[0].pixels().len()).sum();
        if !self.derived.contains_key(&recipe) && pixels >= limits::MODEL_MAP_MEGAPIXELS * 1_000_000 / 4 {
            self.warn("the glossiness and metalness in some maps are left out: there are too many");
            return Vec::new();
        }
        self.derived.entry(recipe).or_insert_with(make).clone()
    }

    pub fn left_out(&mut self, kind: &'static str, name: &str, cause: &Error) {
        let cause = cause.to_string();
        match self.left_out.iter_mut().find(|known| (known.0, &known.1) == (kind, &cause)) {
            Some((.., names)) => names.push(quoted(name)),
            None => self.left_out.push((kind, cause, vec![quoted(name)])),
        }
    }

    pub fn warn(&mut self, warning: &str) {
        if self.warnings.len() <= WARNINGS_SHOWN && !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.into());
        }
    }

    pub fn into_warnings(mut self) -> Vec<String> {
        let others = std::mem::take(&mut self.warnings);
        for (kind, cause, names) in std::mem::take(&mut self.left_out) {
            let (plural, verb) = if names.len() == 1 { ("", "is") } else { ("s", "are") };
            self.warn(&format!("the {kind}{plural} {} {verb} left out: {cause}", names.join(", ")));
        }
        others.iter().for_each(|warning| self.warn(warning));
        if let Some(one_too_many) = self.warnings.get_mut(WARNINGS_SHOWN) {
            *one_too_many = "there are more warnings than these".into();
        }
        self.warnings
    }
}

/// On any system, or as a URL.
pub fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.contains(':')
}
