//! Turns a scene's references into maps, shaders and triangles, and remembers the latest.
//! A clone shares the data, so a thread can load into one while the window draws from another.

use super::geometry::{Base, Recipe};
use super::making::{FoldPanorama, ReadImage, ReadModel, Reshape};
use super::{generated, Cube, Entry, Files, Geometry, Piece, Shelf, Texture};
use crate::cache::Cache;
use crate::errand::{self, wire::Content, wire::Shared, Progress};
use crate::error::Result;
use crate::features::{with_tools, HAS_DISK};
use crate::geometry::shapes;
use crate::scene::{is_image_key, BuiltIn, FileRef, MapSlot, Scene, Source};
use crate::{import, limits};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The most that the two sides of a split view can show.
const OBJECTS: usize = 2 * (1 + limits::PROPS);

/// Only its files go to a worker.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Files", into = "Files")]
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

impl From<Files> for Assets {
    fn from(files: Files) -> Self {
        Self { files, ..Self::default() }
    }
}

impl From<Assets> for Files {
    fn from(assets: Assets) -> Self {
        assets.files
    }
}

impl Assets {
    /// For an errand about this scene.
    pub fn only(&self, scene: &Scene) -> Self {
        Self { files: self.files.only(&scene.file_refs()), ..self.clone() }
    }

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
                self.panoramas
                    .get_or_make(file, || Ok(errand::run(FoldPanorama(Shared(panorama)))?.0))
                    .map(Some)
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
        let (mut geometry, wants_tangents) = match &recipe.base {
            Base::Shape { shape, radius, segments } => {
                (Geometry::of_shape(shapes::build(*shape, *radius, *segments)), false)
            }
            Base::Model { file, tangents } => {
                let model = with_tools(|| self.model(file)).map_err(|error| error.within(&file.path))?;
                (Geometry::clone(&model), *tangents)
            }
        };
        let mut displacement = None;
        if let Some(how) = &recipe.displacement {
            displacement = self.map(&how.map, MapSlot::Height)?.map(|heights| (how.clone(), Shared(heights)));
        }
        let reshape = |piece: &mut Piece| {
            let steps = Reshape {
                mesh: Shared(piece.mesh.clone()),
                adds_tangents: wants_tangents && !piece.has_tangents,
                displacement: displacement.clone(),
                has_normal_map: piece.maps.normal.is_some(),
                faceted: recipe.faceted,
            };
            piece.has_tangents |= wants_tangents;
            piece.mesh = match recipe.base {
                Base::Shape { .. } => steps.done(),
                Base::Model { .. } => with_tools(|| errand::run(steps))?.0,
            };
            Ok(())
        };
        // All are asked for before any is waited for.
        Vec::<Result<()>>::from_iter(geometry.pieces.iter_mut().map(reshape))
            .into_iter()
            .try_for_each(|it| it)?;
        Ok(self.geometries.insert(&recipe, Arc::new(geometry)))
    }

    /// Errors do not name the file, here and in `text` and `model`.
    pub fn image(&mut self, file: &FileRef) -> Result<Arc<Texture>> {
        self.images.get_or_make(file, || {
            let bytes = self.files.read(file, limits::FILE_BYTES)?;
            Ok(errand::run(ReadImage(Content(bytes)))?.0)
        })
    }

    pub fn text(&mut self, file: &FileRef) -> Result<Arc<str>> {
        let read = || import::source_text(&self.files.read(file, limits::TEXT_BYTES)?).map(Arc::from);
        self.texts.get_or_make(file, read)
    }

    pub fn model(&mut self, file: &FileRef) -> Result<Arc<Geometry>> {
        self.models.get_or_make(file, || {
            let file = match file.id {
                None if HAS_DISK => {
                    self.files.take_model(&Entry::on_disk(&file.path), &Shelf::new(&[]), &[])?
                }
                _ => file.clone(),
            };
            let files = self.files.only(std::slice::from_ref(&file));
            Ok(errand::run_with(ReadModel { file, files }, &self.progress)?.0)
        })
    }

    /// Whether one side of a scene needs a file that is not in memory, or an image, a panorama or a model that may take long to make.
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
            || side.environment.file_ref().is_some_and(|file| !self.panoramas.contains(file))
            || lacks_model(side)
            || side.props_alone().any(|prop| lacks_model(&prop))
    }
}
