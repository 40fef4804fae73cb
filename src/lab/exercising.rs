//! Starting an exercise, its live grade, and leaving it.

use super::pacing::{for_a_moment, Paced};
use super::Lab;
use crate::error::Result;
use crate::judge::exercises;
use crate::judge::grading::{Grade, Grader, Submission, Task};
use crate::scene::{Exercise, FileRef, Guide, Scene, Shader};
use std::sync::Arc;

/// All that a task is made of. The rest of the scene is the student's to play with.
type Setting = (String, Guide, Vec<FileRef>);

#[derive(Default)]
pub struct Exercising {
    grade: Paced<(Setting, Shader), Grader, Result<Grade>>,
    /// It keeps the answer's pictures from one keystroke to the next.
    task: Option<(Setting, Arc<Task>)>,
}

impl Lab {
    /// The grade of one side's shader, in a scene that `is_exercise`. Call it at each frame that shows the grade,
    /// with that frame's time. `None` asks for another frame.
    pub fn grade(&mut self, side: &Scene, time: f64) -> Option<&Result<Grade>> {
        let (Exercising { grade, task }, assets) = (&mut self.exercising, &mut self.assets);
        let files = side.keyed_files().into_iter().filter(|(key, _)| !key.contains("shader."));
        let setting = (side.lesson.clone(), side.guide.clone(), files.map(|(_, file)| file).collect());
        let mut start = || {
            let known = task.take().filter(|(known, _)| *known == setting).map(|(_, task)| Ok(task));
            let current = known.unwrap_or_else(|| Task::of(side, assets).map(Arc::new))?;
            *task = Some((setting.clone(), current.clone()));
            Grader::new(current, Submission::of(&side.shader, assets)?)
        };
        let subject = (setting.clone(), side.shader.clone());
        grade.advance(
            subject,
            time,
            || start().map_err(Err),
            |grader| for_a_moment(|| grader.step().transpose()),
        )
    }

    /// The shader that the exercise which was last graded started with.
    pub fn starter(&self) -> Option<&Shader> {
        self.exercising.task.as_ref().map(|(_, task)| &task.starter)
    }

    pub fn has_exercise(&self) -> bool {
        self.scene.guide.exercise == Exercise::Own || exercises::for_lesson(&self.scene.lesson).is_some()
    }

    /// The lecturer's if the scene has one, or else the lesson's.
    pub fn start_exercise(&mut self) {
        let Scene { lesson, guide, .. } = &self.scene;
        let start = match exercises::for_lesson(lesson) {
            _ if guide.exercise == Exercise::Own => self.scene.handed_out(),
            Some(exercise) => exercise.start(self.dialect),
            None => return,
        };
        match start {
            Ok(start) => self.replace_scene(Scene {
                guide: Guide { exercise: start.guide.exercise, ..guide.clone() },
                ..start
            }),
            Err(error) => self.report(Err(error)),
        }
    }

    /// Goes back to the shader that the user was given: the lecturer's, or ours, which ends the exercise.
    pub fn restore_shader(&mut self, on_right: bool) {
        if self.scene.guide.exercise == Exercise::Own {
            return self.start_exercise();
        }
        self.set_shader(Shader::default(), on_right);
        if !self.scene.has_custom_shader() {
            self.scene.guide.exercise = Exercise::None;
        }
    }
}
