//! Turns a scene's references into maps, shaders and triangles, and remembers the latest.
//! A clone shares the data, so a thread can load into one while the window draws from another.

use super::geometry::{Base, Recipe};
use super::{generated, Cube, Entry, Files, Geometry, Shelf, Texture};
use crate::cache::Cache;
use crate::error::Result;
use crate::features::{with_tools, HAS_DISK};
use crate::geometry::shapes;
use crate::scene::{is_image_key, BuiltIn, FileRef, MapSlot, Scene, Source};
use crate::{import, limits};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::Arc;

/// The most that the two sides of a split view can show.
const OBJECTS: usize = 2 * (1 + limits::PROPS);

#[derive(Clone, Default)]
pub struct Assets {
    pub files: Files,
    pub progress: Progress,
    materials: Cache<BuiltIn, [Arc<Texture>; 4], 3>,
    images: Cache<FileRef, Arc<Texture>, { 4 * OBJECTS + 2 }>,
    panoramas: Cache<FileRef, Arc<Cube>, 2>,
    texts: Cache<FileRef, Arc<str>, 4>,
    models: Cache<FileRef, Arc<Geometry>, OBJECTS>,
    geometries: Cache<Recipe, Arc<Geometry>, { OBJECTS + 1 }>,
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
            Source::File(file) => {
                with_tools(|| self.image(file)).map(Some).map_err(|error| error.within(&file.path))
            }
            _ => Ok(None),
        }
    }

    pub fn environment(&mut self, source: &Source) -> Result<Option<Arc<Cube>>> {
        match source {
            Source::Surroundings(surroundings) => Ok(Some(Cube::built_in(*surroundings))),
            Source::File(file) => with_tools(|| {
                let panorama = self.image(file).map_err(|error| error.within(&file.path))?;
                self.panoramas.get_or_make(file, || Ok(Arc::new(Cube::of_panorama(&panorama)))).map(Some)
            }),
            _ => Ok(None),
        }
    }

    /// Keeps a few of the latest of each kind, and more by what the scene's props need.
    pub fn trim(&mut self, scene: &Scene) {
        let props = scene.props.len() + if scene.is_split() { scene.side(true).props.len() } else { 0 };
        let more_files = scene.keyed_files().iter().filter(|(key, _)| key.contains("props.")).count();
        self.images.keep_latest(10 + more_files);
        self.models.keep_latest(2 + more_files);
        self.geometries.keep_latest(3 + props);
    }

    pub fn shader(&mut self, source: &Source) -> Result<Option<Arc<str>>> {
        match source {
            Source::Inline(text) => Ok(Some(text.as_str().into())),
            Source::File(file) => {
                with_tools(|| self.text(file)).map(Some).map_err(|error| error.within(&file.path))
            }
            _ => Ok(None),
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
            Base::Model { file, tangents } => with_tools(|| -> Result<_> {
                let mut model =
                    Geometry::clone(&*self.model(file).map_err(|error| error.within(&file.path))?);
                model.add_tangents(|_| *tangents);
                Ok(model)
            })?,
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

    /// Errors do not name the file, here and in `text` and `model`.
    pub fn image(&mut self, file: &FileRef) -> Result<Arc<Texture>> {
        self.images.get_or_make(file, || {
            let bytes = self.files.read(file, limits::FILE_BYTES)?;
            import::map(&bytes).map(|image| Arc::new(Texture::new(image)))
        })
    }

    pub fn text(&mut self, file: &FileRef) -> Result<Arc<str>> {
        let read = || import::source_text(&self.files.read(file, limits::TEXT_BYTES)?).map(Arc::from);
        self.texts.get_or_make(file, read)
    }

    pub fn model(&mut self, file: &FileRef) -> Result<Arc<Geometry>> {
        self.models.get_or_make(file, || {
            self.progress.set(0.0);
            let file = match file.id {
                None if HAS_DISK => {
                    self.files.take_model(&Entry::on_disk(&file.path), &Shelf::new(&[]), &[])?
                }
                _ => file.clone(),
            };
            let sibling = |name: &str| self.files.read_companion(&file, name);
            let (bytes, progress) = (self.files.read(&file, limits::FILE_BYTES)?, &self.progress);
            let model = import::model(&file.path, &bytes, &sibling, &|share| progress.set(share))?;
            Ok(Arc::new(Geometry::of_model(model)))
        })
    }

    /// Whether one side of a scene needs a file that is not in memory, or an image or a model that may take long to make.
    pub fn must_load(&self, side: &Scene) -> bool {
        let lacks = |(key, file): &(String, FileRef)| {
            !self.files.holds(file) || (is_image_key(key) && !self.images.contains(file))
        };
        let lacks_model = |scene: &Scene| {
            scene.object.model.file().is_some()
                && scene.springs.count == 0
                && !self.geometries.contains(&Recipe::of(scene))
        };
        side.keyed_files().iter().any(lacks)
            || lacks_model(side)
            || side.props_alone().any(|prop| lacks_model(&prop))
    }
}
