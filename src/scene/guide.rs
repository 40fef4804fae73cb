//! A lecturer's own lesson, shown in place of ours, and the exercise that the scene is in.

use super::{Exercise, Scene, SceneError};
use crate::error::{Kind, Result};
use crate::limits;
use serde::{Deserialize, Serialize};

/// A comment that starts so comes before a part for the student to write.
pub const YOUR_TURN: &str = "YOUR TURN";
/// In a lecturer's shader, the comment that ends such a part.
pub const END_OF_TURN: &str = "// END";
pub(super) const EXERCISE_KEY: &str = "guide.exercise";

/// A comment without its slashes and stars.
pub fn comment_words(comment: &str) -> &str {
    comment.trim_matches(['/', '*', ' ', '\t', '\r', '\n'])
}

/// Marks count in any case, since one that is missed leaves its answer in.
pub fn holds_turn(text: &str) -> bool {
    text.to_ascii_uppercase().contains(YOUR_TURN)
}

pub fn is_end_of_turn(comment: &str) -> bool {
    comment_words(comment).eq_ignore_ascii_case(comment_words(END_OF_TURN))
}

/// Without a `YOUR TURN`, an `end` in lower case is an ordinary comment.
pub fn holds_end_of_turn(text: &str) -> bool {
    let ends = |line: &str| line.find("//").or(line.find("/*")).is_some_and(|at| is_end_of_turn(&line[at..]));
    text.contains(END_OF_TURN) || (holds_turn(text) && text.lines().any(ends))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guide {
    pub title: String,
    pub text: String,
    /// By name. With none, the lesson's own are shown.
    pub controls: Vec<String>,
    pub exercise: Exercise,
    /// Of a lecturer's exercise: the scene that was handed out, as TOML without its files.
    pub start: String,
    /// And small pictures of what the answer draws, as a PNG in base64.
    pub samples: String,
}

impl Default for Guide {
    fn default() -> Self {
        let [title, text, start, samples] = Default::default();
        Self { title, text, controls: Vec::new(), exercise: Exercise::None, start, samples }
    }
}

impl Guide {
    /// Whether it stands in for the lesson.
    pub fn is_lecturers(&self) -> bool {
        !(self.title.is_empty() && self.text.is_empty() && self.controls.is_empty())
            || self.exercise == Exercise::Own
    }

    pub(super) fn validate(&self) -> Result<()> {
        let lengths = [
            ("guide.title", self.title.chars().count(), limits::GUIDE_TITLE, "characters"),
            ("guide.text", self.text.chars().count(), limits::GUIDE_TEXT, "characters"),
            ("guide.controls", self.controls.len(), limits::GUIDE_CONTROLS, "controls"),
        ];
        if let Some((key, _, most, of)) = lengths.into_iter().find(|(_, length, most, _)| length > most) {
            return Err(SceneError::TooLong { most, of }.within(key));
        }
        match self.exercise {
            Exercise::Own if self.start.is_empty() || self.samples.is_empty() => {
                Err(SceneError::NotHandedOut.within(EXERCISE_KEY))
            }
            _ => Ok(()),
        }
    }
}

impl Scene {
    /// Whether the user's shader is the answer to an exercise.
    pub fn is_exercise(&self) -> bool {
        self.guide.exercise != Exercise::None && self.shader.is_custom()
    }
}
