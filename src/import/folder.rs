//! What lies around a model: the files that it names, and the warnings about what it did not get.

use super::errors::quoted;
use super::ModelError;
use super::{pixels, Sibling};
use crate::error::{Error, Result};
use crate::import::Texture;
use crate::limits;
use std::collections::HashMap;
use std::sync::Arc;

const WARNINGS_SHOWN: usize = 20;

pub struct Folder<'a> {
    sibling: Sibling<'a>,
    textures: HashMap<String, Option<Arc<Texture>>>,
    map_pixels: usize,
    warnings: Vec<String>,
}

impl<'a> Folder<'a> {
    pub fn new(sibling: Sibling<'a>) -> Self {
        Self { sibling, textures: HashMap::new(), map_pixels: 0, warnings: Vec::new() }
    }

    /// Exporters write paths of the author's own machine, so the last resort is the bare name, beside
    /// the model. An absolute path is only ever read that way.
    pub fn read(&self, path: &str) -> Result<Arc<Vec<u8>>> {
        if path.contains("://") && !path.starts_with("file:") {
            return Err(ModelError::NamesAddress.into());
        }
        let steps: Vec<&str> = path.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")).collect();
        let name = steps.last().copied().unwrap_or_default();
        if steps.len() < 2 || is_absolute(path) {
            return (self.sibling)(name);
        }
        (self.sibling)(&steps.join("/")).or_else(|error| (self.sibling)(name).or(Err(error)))
    }

    /// The texture called `name`, decoded only the first time. One that fails is a warning.
    pub fn texture(
        &mut self,
        name: &str,
        read: &impl Fn(&Self) -> Result<Arc<Vec<u8>>>,
    ) -> Option<Arc<Texture>> {
        if let Some(known) = self.textures.get(name) {
            return known.clone();
        }
        let texture = self.decode(read).map_err(|cause| self.left_out("texture", name, &cause)).ok();
        self.textures.insert(name.into(), texture.clone());
        texture
    }

    fn decode(&mut self, read: &impl Fn(&Self) -> Result<Arc<Vec<u8>>>) -> Result<Arc<Texture>> {
        if self.map_pixels >= limits::MODEL_MAP_MEGAPIXELS * 1_000_000 {
            return Err(ModelError::TooManyMapPixels.into());
        }
        let texture = Texture::new(pixels::map(&read(self)?)?);
        self.map_pixels += texture.levels()[0].pixels().len();
        Ok(Arc::new(texture))
    }

    pub fn left_out(&mut self, kind: &str, name: &str, cause: &Error) {
        self.warn(&format!("the {kind} {} is left out: {cause}", quoted(name)));
    }

    pub fn warn(&mut self, warning: &str) {
        if self.warnings.len() <= WARNINGS_SHOWN && !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.into());
        }
    }

    pub fn into_warnings(mut self) -> Vec<String> {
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
