//! Why something cannot be opened, saved or kept.

use crate::error::{Blame, Error, Kind};
#[derive(Debug, thiserror::Error)]
pub enum LabError {
    #[error("this is not a scene (TOML), a model (OBJ, glTF, GLB), an image (PNG, JPEG), GLSL or a zip")]
    UnknownFile,
    #[error("Lightlab does not open .{0} files; a model must be OBJ, glTF or GLB")]
    OtherModelFormat(String),
    #[error("a shader is not a scene; name it after one")]
    ShaderAsScene,
    #[error("this picture holds no scene; to use it as a map, set material.diffuse_map")]
    NoSceneInPicture,
    #[error("its scene is damaged or past the limit of 5 MB ({0})")]
    DamagedSceneInPicture(String),
    #[error("it holds no scene, model, maps or shaders")]
    NothingToOpen,
    #[error("it holds {0} but no scene or model; to mark them as a class, use `lightlab mark TASK FOLDER`")]
    OnlyParts(&'static str),
    #[error("The scene is open, but without {}. Open what is missing, and it goes into its place.", .0.join(", "))]
    Lacks(Vec<String>),
    #[error("The model needs {}. Open what is missing, and it is shown.", .0.join(", "))]
    ModelNeeds(Vec<String>),
    #[error("{} could not be stored for next time: {}.", .0.join(", "), .1)]
    NotStored(Vec<String>, Error),
    #[error("{}", Vec::from_iter(.0.iter().map(Error::to_string)).join("\n"))]
    Several(Vec<Error>),
    #[error("That address holds no scene, and nothing is fetched from the network. The scene is as it was.")]
    NotOurLink,
    #[error("The link was not opened, so the scene is as it was.\n{}", .0.sentence())]
    BadLink(Error),
    #[error("{0}")]
    PictureNotWritten(String),
    #[error("Your shader could not be kept: {0}.\nIt is under Shader, then Kept, only until you leave. To keep it, copy a link or save the scene under Share.")]
    NotKept(Error),
    #[error("the scene is read from this file, so this cannot replace it; choose another name")]
    WouldReplaceInput,
    #[error("Your shader draws nothing at that point, so it has no values there.")]
    NothingDrawnHere,
    #[error("That part of the model has other maps, and so other built-in code than this.")]
    OtherCodeDrawsHere,
    #[error("a .toml holds a scene of up to 1 MB whose files lie in its folder; save this one as a .zip")]
    NeedsZip,
    #[error("there are no marks to save")]
    NoMarks,
    #[error("the work stopped unexpectedly")]
    Stopped,
}

impl Kind for LabError {
    fn blame(&self) -> Blame {
        if matches!(self, Self::PictureNotWritten(_) | Self::NotKept(_) | Self::Stopped) {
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
