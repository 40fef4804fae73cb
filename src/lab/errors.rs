//! Why something cannot be opened, saved or kept.

use crate::error::{Blame, Error, Kind};
#[derive(Debug, thiserror::Error)]
pub enum LabError {
    #[error("this is not a scene (TOML), a model (OBJ, glTF, GLB), an image (PNG, JPEG) or a GLSL shader")]
    UnknownFile,
    #[error("Lightlab does not open .{0} files; a model must be OBJ, glTF or GLB")]
    OtherModelFormat(String),
    #[error("a shader is not a scene; to run it, set shader.vertex or shader.fragment")]
    ShaderAsScene,
    #[error("this picture holds no scene; to use it as a map, set material.diffuse_map")]
    NoSceneInPicture,
    #[error("its scene is damaged or past the limit of 1 MB ({0})")]
    DamagedSceneInPicture(String),
    #[error("The scene is open, but without {}, which did not come with the picture.", .0.join(", "))]
    PictureLacksFiles(Vec<String>),
    #[error("The link was not opened, so the scene is as it was.\n{}", .0.sentence())]
    BadLink(Error),
    #[error("{0}")]
    PictureNotWritten(String),
    #[error("loading stopped unexpectedly")]
    LoadingStopped,
}

impl Kind for LabError {
    fn blame(&self) -> Blame {
        if matches!(self, Self::PictureNotWritten(_) | Self::LoadingStopped) {
            Blame::Job
        } else {
            Blame::Input
        }
    }

    fn footnote(&self) -> Option<String> {
        let Self::BadLink(cause) = self else { return None };
        cause.footnote().map(String::from)
    }
}
