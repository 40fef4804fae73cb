//! A command's SCENE, and the shader files that may stand for it or follow it.

use crate::assets::{stage_of, Entry};
use crate::error::{Kind, Result};
use crate::glsl::{other_stage_of, Stage};
use crate::import;
use crate::lab::open;
use crate::limits;
use crate::scene::{Edits, Scene};

#[derive(Debug, thiserror::Error)]
pub enum OperandError {
    #[error("only shader files may follow the scene, and this holds no GLSL")]
    NotAShader,
    #[error("this is a second {} shader, after {first}", .stage.name())]
    SecondOfStage { stage: Stage, first: String },
    #[error("this is a {0} shader, and OpenGL ES 2.0 has no {0} stage")]
    OtherStage(&'static str),
}

impl Kind for OperandError {}

/// The name of the scene, and the keys that the shader files and then `settings` lay over it.
pub fn scene_and_edits(names: &[String], settings: &[String]) -> Result<(String, Edits)> {
    let scene = names.first().filter(|first| !is_shader(first));
    let mut files: [Option<&String>; 2] = [None; 2];
    for name in &names[usize::from(scene.is_some())..] {
        let entry = Entry::on_disk(name);
        entry.size().map_err(|error| error.within(name))?;
        let stage = stage_of(&entry)?.ok_or_else(|| OperandError::NotAShader.within(name))?;
        let text = import::source_text(&entry.read(limits::TEXT_BYTES)?)?;
        if let Some(other) = other_stage_of(&text) {
            return Err(OperandError::OtherStage(other).within(name));
        }
        if let Some(first) = files[stage as usize].replace(name) {
            return Err(OperandError::SecondOfStage { stage, first: first.clone() }.within(name));
        }
    }
    let key = |stage: Stage| files[stage as usize].map(|file| format!("shader.{}={file}", stage.name()));
    let edits = Edits::from_settings(&Vec::from_iter(Stage::BOTH.into_iter().filter_map(key)))?;
    Ok((
        scene.cloned().unwrap_or_else(|| Scene::default().lesson),
        edits.then(Edits::from_settings(settings)?),
    ))
}

fn is_shader(name: &str) -> bool {
    let entry = Entry::on_disk(name);
    // A scene file may hold GLSL too.
    let is_scene = || entry.read(limits::TEXT_BYTES).and_then(|bytes| Edits::from_toml(&bytes)).is_ok();
    open::without_file(name, &Edits::default()).is_none()
        && !name.ends_with(".toml")
        && !matches!(stage_of(&entry), Ok(None))
        && !is_scene()
}
