//! The asset store: turns a scene's references into data, and remembers the latest.
//! A clone shares the data, so a thread can load into one while the window draws from another.

use super::files::spelling_on_disk;
use super::geometry::{Base, Recipe};
use super::{generated, same_file_name, Files, Geometry, Texture};
use crate::cache::Cache;
use crate::error::Result;
use crate::geometry::shapes;
use crate::scene::{BuiltIn, MapSlot, Scene, Source};
use crate::{import, limits};
use std::cell::RefCell;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Assets {
    pub files: Files,
    pub progress: Progress,
    materials: Cache<BuiltIn, [Arc<Texture>; 4], 3>,
    images: Cache<String, Arc<Texture>, 8>,
    texts: Cache<String, Arc<str>, 4>,
    models: Cache<String, Arc<Geometry>, 2>,
    geometries: Cache<Recipe, Arc<Geometry>, 3>,
}

/// How much of a model has been read, from 0 to 1.
#[derive(Clone, Default)]
pub struct Progress(Arc<AtomicU32>);

impl Progress {
    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }

    fn set(&self, share: f32) {
        self.0.store(share.to_bits(), Ordering::Relaxed);
    }
}

impl Assets {
    pub fn map(&mut self, source: &Source, slot: MapSlot) -> Result<Option<Arc<Texture>>> {
        match source {
            Source::BuiltIn(material) => {
                let generate = || Ok(generated::maps(*material).map(|image| Arc::new(Texture::new(image))));
                self.materials.get_or_make(material, generate).map(|maps| Some(maps[slot as usize].clone()))
            }
            Source::File(path) => {
                let texture = self.images.get_or_make(path, || {
                    let bytes = self.files.read(path, limits::FILE_BYTES)?;
                    import::map(&bytes).map(|image| Arc::new(Texture::new(image)))
                });
                texture.map(Some).map_err(|error| error.within(path))
            }
            Source::None | Source::Inline(_) => Ok(None),
        }
    }

    pub fn shader(&mut self, source: &Source) -> Result<Option<Arc<str>>> {
        match source {
            Source::Inline(text) => Ok(Some(text.as_str().into())),
            Source::File(path) => {
                let text = self.texts.get_or_make(path, || {
                    let bytes = self.files.read(path, limits::TEXT_BYTES)?;
                    import::source_text(&bytes).map(Arc::from)
                });
                text.map(Some).map_err(|error| error.within(path))
            }
            Source::None | Source::BuiltIn(_) => Ok(None),
        }
    }

    pub fn geometry(&mut self, scene: &Scene) -> Result<Arc<Geometry>> {
        let recipe = Recipe::of(scene);
        if let Some(known) = self.geometries.get(&recipe) {
            return Ok(known);
        }
        let mut geometry = match &recipe.base {
            Base::Shape { shape, radius, segments } => {
                Geometry::of_shape(shapes::build(*shape, *radius, *segments))
            }
            Base::Model { path, tangents } => {
                let mut model = Geometry::clone(&*self.model(path).map_err(|error| error.within(path))?);
                model.add_tangents(|_| *tangents);
                model
            }
        };
        if let Some(how) = &recipe.displacement {
            if let Some(heights) = self.map(&how.map, MapSlot::Height)? {
                geometry.displace(how, &heights);
            }
        }
        if recipe.faceted {
            geometry.facet();
        }
        Ok(self.geometries.insert(&recipe, Arc::new(geometry)))
    }

    fn model(&mut self, path: &String) -> Result<Arc<Geometry>> {
        self.models.get_or_make(path, || {
            self.progress.set(0.0);
            let bytes = self.files.read(path, limits::FILE_BYTES)?;
            let folder = Path::new(path).parent().unwrap_or(Path::new(""));
            let named = RefCell::new(Vec::new());
            let sibling = |name: &str| {
                let path = spelling_on_disk(&folder.join(name)).to_string_lossy().into_owned();
                named.borrow_mut().push(path.clone());
                self.files.read(&path, limits::FILE_BYTES)
            };
            let progress = &self.progress;
            let model = import::model(path, &bytes, &sibling, &|share| progress.set(share))?;
            Ok(Arc::new(Geometry { files: named.take(), ..Geometry::of_model(model) }))
        })
    }

    /// Whether one side of a scene needs an image or a model that may take long to get.
    pub fn must_load(&self, side: &Scene) -> bool {
        let material = &side.material;
        let maps =
            [&material.diffuse_map, &material.specular_map, &material.normal_map, &material.height_map];
        let model = side.object.model.file().is_some() && side.springs.count == 0;
        maps.iter().filter_map(|map| map.file()).any(|path| !self.images.contains(&path.into()))
            || (model && !self.geometries.contains(&Recipe::of(side)))
    }

    /// The materials, textures and buffers that the scene's model asked for, once it is loaded.
    pub fn files_named_by_model(&self, scene: &Scene) -> Vec<String> {
        let loaded = self.models.iter().find(|(path, _)| scene.object.model.file() == Some(path));
        loaded.map(|(_, model)| model.files.clone()).unwrap_or_default()
    }

    /// The file has changed, so what was made from it is stale, and so is any model that names it.
    pub fn forget(&mut self, path: &str) {
        let names_it = |model: &Geometry| model.files.iter().any(|file| same_file_name(file, path));
        let users = self.models.iter().filter(|(_, model)| names_it(model)).map(|(model, _)| model.clone());
        for model in Vec::from_iter(users) {
            self.forget_made_from(&model);
        }
        self.forget_made_from(path);
    }

    fn forget_made_from(&mut self, path: &str) {
        self.images.retain(|known| known != path);
        self.texts.retain(|known| known != path);
        self.models.retain(|known| known != path);
        self.geometries.retain(|recipe| {
            let is_model = matches!(&recipe.base, Base::Model { path: model, .. } if model == path);
            !is_model && recipe.displacement.as_ref().is_none_or(|how| how.map.file() != Some(path))
        });
    }
}
