//! What is asked of Android.

use super::text_box::TextBox;
use crate::error::{Kind, Result};
use crate::lab::{OtherApps, Saving};
use std::path::PathBuf;

pub trait Activity: OtherApps {
    fn pixels_per_point(&self) -> f32;
    /// The app's own, which lasts until it is uninstalled.
    fn folder(&self) -> PathBuf;
    fn move_to_background(&self);
    fn copy(&self, text: &str);
    fn paste(&self) -> Option<String>;
    fn pick_files(&self);
    fn pick_destination(&self, saving: Saving, name: &str);
    /// To the destination that was picked last.
    fn write(&self, bytes: &[u8]) -> Result<()>;
    /// How many of the text box's edits have reached the app.
    fn edits_read(&self) -> i32;
    fn show_text_box(&self, shown: Option<&TextBox>);
}

#[derive(Debug, thiserror::Error)]
pub enum PhoneError {
    #[error("Android refused ({0})")]
    Refused(String),
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("This phone has no app for picking or sharing files.")]
    NoApp,
    #[error("There is no text to open. Copy a link, a scene or a shader first.")]
    NoText,
}

impl Kind for PhoneError {}
