//! A lecturer's own lesson: its words, and the copy that the students get.

use super::Lab;
use crate::error::Result;
use crate::features::with_tools;
use crate::judge::handout;
use crate::scene::{holds_end_of_turn, Exercise, Scene};

impl Lab {
    /// The first line is the title.
    pub fn set_words(&mut self, words: &str) {
        let (title, text) = words.split_once('\n').unwrap_or((words, ""));
        (self.scene.guide.title, self.scene.guide.text) = (title.trim().into(), text.trim().into());
    }

    /// Whether the shader on screen has parts marked for students, with their answers still in it.
    pub fn holds_an_answer(&self) -> bool {
        let mut texts = self.stage.left.shader.iter().flatten();
        self.scene.guide.exercise != Exercise::Own && texts.any(|text| holds_end_of_turn(text))
    }

    /// Call it once the host has the tools.
    pub fn handout(&mut self) -> Result<Scene> {
        let scene = self.permissions.for_link(&self.scene, &mut self.assets);
        with_tools(|| handout::for_students(&scene, &mut self.assets))
    }

    /// Gives whether the students' copy is on screen.
    pub fn try_as_student(&mut self) -> bool {
        let outcome = self.handout().map(|handout| {
            self.begin_step();
            self.replace_scene(handout);
            "This is what your students get. Undo, under More, brings your own copy back.".to_owned()
        });
        let is_shown = outcome.is_ok();
        self.report(outcome);
        is_shown
    }
}
