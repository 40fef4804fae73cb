//! What a command refuses, and its negative verdicts.

use crate::error::{Blame, Kind};
use glam::UVec2;

#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    #[error("give the scene, and then PICTURE.png")]
    NoPicture,
    #[error("{x},{y} is outside a picture of {}x{}", .size.x, .size.y)]
    PixelOutside { x: i64, y: i64, size: UVec2 },
    #[error("only PNG is written, so end the name in .png")]
    OutputNotPng,
    #[error("the scene is read from this file, so the picture cannot replace it")]
    OutputIsInput,
    #[error("this file is not a PNG, so the picture cannot replace it")]
    OutputIsNoPicture,
    #[error("does not match the scene")]
    PictureIsWrong,
    #[error("{failed} of {total} cases failed.")]
    CasesFailed { failed: usize, total: usize },
}

impl Kind for CommandError {
    fn blame(&self) -> Blame {
        if matches!(self, Self::PictureIsWrong | Self::CasesFailed { .. }) {
            Blame::Job
        } else {
            Blame::Input
        }
    }
}
