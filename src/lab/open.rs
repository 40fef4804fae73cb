//! What it means to open a lesson's name, a link or a file.

use super::export;
use super::LabError;
use crate::assets::Files;
use crate::error::{Error, Result};
use crate::import::{self, extension};
use crate::limits;
use crate::scene::{is_link, lessons, Edits, Material, Object, Pattern, Scene, Shading, Source};
use std::path::Path;

/// A full white highlight would wash a pale model out.
const MODEL_SHINE: glam::Vec3 = glam::Vec3::splat(0.35);

/// The scene that `name` stands for, with `settings` laid over it.
pub fn scene(name: &str, settings: Edits, files: &Files) -> Result<Scene> {
    let path = Path::new(name);
    if !is_link(name) && !name.contains(['.', '/', '\\']) {
        match lessons::find(name) {
            Ok(lesson) => return Edits::lesson(&lesson.id).then(settings).build(),
            Err(mistyped) if !path.is_file() => return Err(mistyped),
            Err(_) => {}
        }
    }
    // The address of a model or a scene file holds no scene itself, and reading it is refused below.
    let is_download = !name.contains('#')
        && (import::is_model(name) || import::is_image(name) || extension(name) == "toml");
    if is_link(name) && !is_download && !path.is_file() {
        return Edits::from_link(name).map_err(|error| error.within("the link"))?.then(settings).build();
    }
    if import::is_model(name) {
        // The settings choose the camera that the model is fitted to, and then overrule what it brings.
        let mut scene = settings.build()?;
        show_model(&mut scene, name);
        return settings.apply(&scene);
    }
    let in_file = |error: Error| error.within(name);
    let edits = scene_file(name, files).map_err(in_file)?.relative_to(path.parent().unwrap_or(Path::new("")));
    // The settings may mend the file; if they do not, its own fault comes first.
    edits.clone().then(settings).build().map_err(|error| edits.build().err().map_or(error, in_file))
}

fn scene_file(path: &str, files: &Files) -> Result<Edits> {
    if import::is_image(path) {
        let text = export::scene_in_png(&files.read(path, limits::FILE_BYTES)?)?;

        return Edits::from_toml(text.ok_or(LabError::NoSceneInPicture)?.as_bytes());
    }
    match extension(path).as_str() {
        kind @ ("fbx" | "stl" | "ply" | "dae" | "blend" | "3ds" | "usd" | "usdz" | "mtl" | "bin" | "zip") => {
            Err(LabError::OtherModelFormat(kind.into()).into())
        }
        _ if import::is_shader(path) => Err(LabError::ShaderAsScene.into()),
        _ => Edits::from_toml(&files.read(path, limits::TEXT_BYTES)?),
    }
}

/// Puts a model in place of the object, in its own colours and maps.
pub fn show_model(scene: &mut Scene, path: &str) {
    let Scene { object, material, .. } = Scene::default();
    let radius = scene.camera.distance() * (scene.camera.fov.to_radians() / 2.0).sin() * 0.92;
    scene.object = Object {
        model: Source::File(path.into()),
        radius: radius.clamp(0.001, 10_000.0),
        position: scene.camera.target,
        ..object
    };
    let shininess = scene.material.shininess;
    scene.material = Material {
        pattern: Pattern::Plain,
        tinted_highlight: false,
        specular: MODEL_SHINE,
        shininess,
        ..material
    };
    scene.shading = Shading::Pixel;
    scene.springs.count = 0;
    scene.compare.clear();
}
