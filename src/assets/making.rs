//! The slow steps from a file's content to a map or to triangles.

use super::geometry::Displacement;
use super::{Cube, Files, Geometry, Texture};
use crate::errand::wire::{Content, Shared};
use crate::errand::{Errand, Progress};
use crate::error::Result;
use crate::features::with_tools;
use crate::geometry::{with_tangents, Mesh, UvSource};
use crate::scene::FileRef;
use crate::{import, limits};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct ReadImage(pub Content);

impl Errand for ReadImage {
    type Answer = Shared<Texture>;

    fn run(&self, _: &Progress) -> Result<Self::Answer> {
        import::map(&self.0 .0).map(|image| Shared(Arc::new(Texture::new(image))))
    }
}

#[derive(Serialize, Deserialize)]
pub struct FoldPanorama(pub Shared<Texture>);

impl Errand for FoldPanorama {
    type Answer = Shared<Cube>;

    fn run(&self, _: &Progress) -> Result<Self::Answer> {
        Ok(Shared(Arc::new(Cube::of_panorama(&self.0 .0))))
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadModel {
    pub file: FileRef,
    pub files: Files,
}

impl Errand for ReadModel {
    type Answer = Shared<Geometry>;

    fn run(&self, progress: &Progress) -> Result<Self::Answer> {
        let Self { file, files } = self;
        let sibling = |name: &str| files.read_companion(file, name);
        let bytes = files.read(file, limits::FILE_BYTES)?;
        let model = import::model(&file.path, &bytes, &sibling, &|share| progress.set(share))?;
        Ok(Shared(Arc::new(Geometry::of_model(model))))
    }
}

/// Of one piece.
#[derive(Serialize, Deserialize)]
pub struct Reshape {
    pub mesh: Shared<Mesh>,
    pub adds_tangents: bool,
    pub displacement: Option<(Displacement, Shared<Texture>)>,
    pub has_normal_map: bool,
    pub faceted: bool,
}

impl Reshape {
    pub fn done(&self) -> Arc<Mesh> {
        let mut mesh = self.mesh.0.clone();
        if self.adds_tangents {
            mesh = Arc::new(with_tools(|| with_tangents(&mesh, UvSource::default())));
        }
        if let Some((how, heights)) = &self.displacement {
            how.apply(Arc::make_mut(&mut mesh), &heights.0, self.has_normal_map);
        }
        if self.faceted {
            mesh = Arc::new(mesh.faceted());
        }
        mesh
    }
}

impl Errand for Reshape {
    type Answer = Shared<Mesh>;

    fn effort(&self) -> usize {
        let steps = [self.adds_tangents, self.displacement.is_some(), self.faceted];
        let for_each_triangle: usize =
            steps.into_iter().zip([300, 30, 30]).map(|(is, effort)| is as usize * effort).sum();
        self.mesh.0.triangles.len().saturating_mul(for_each_triangle)
    }

    fn run(&self, _: &Progress) -> Result<Self::Answer> {
        Ok(Shared(self.done()))
    }
}
