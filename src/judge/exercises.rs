//! The classic demos as exercises: their shader with a term left to write.

use crate::assets::Maps;
use crate::error::Result;
use crate::scene::{self, lessons, Scene, Shader, Source};
use crate::shader::{self, Dialect};
use crate::stage::Variant;
use glam::Vec3;

pub struct Exercise {
    pub lesson: &'static str,
    pub task: &'static str,
    /// The files in `shaders_es2/parts/` that stand in for the functions to write.
    blanks: &'static [&'static str],
}

const AMBIENT: &str = "exercises/ambient.glsl";
const DIFFUSE: &str = "exercises/diffuse.glsl";
const SPECULAR: &str = "exercises/specular.glsl";

pub static ALL: [Exercise; 4] = [
    Exercise {
        lesson: "ambient",
        task: "Finish ambientTerm in the vertex shader: light that is the same from every side.",
        blanks: &[AMBIENT],
    },
    Exercise {
        lesson: "diffuse",
        task: "Write diffuseTerm in the vertex shader: most where N faces the lamp, and none on the far side.",
        blanks: &[DIFFUSE],
    },
    Exercise {
        lesson: "specular",
        task: "Write specularTerm in the vertex shader: N·H to the power of the shininess, and none on the far side.",
        blanks: &[SPECULAR],
    },
    Exercise {
        lesson: "combined",
        task: "Write ambientTerm, diffuseTerm and specularTerm in the vertex shader.",
        blanks: &[AMBIENT, DIFFUSE, SPECULAR],
    },
];

pub fn for_lesson(id: &str) -> Option<&'static Exercise> {
    ALL.iter().find(|exercise| exercise.lesson == id)
}

impl Exercise {
    /// The lesson's scene, with both shaders inline and the term left to write.
    pub fn start(&self, dialect: Dialect) -> Result<Scene> {
        // Not on black, so that the ball shows while it is still black.
        let mut scene =
            Scene { background: Vec3::new(0.05, 0.06, 0.1), ..lessons::find(self.lesson)?.scene()? };
        let variant = Variant::new(&scene, &Maps::default());
        let [vertex, fragment] =
            shader::compose(&variant, dialect, [None; 2], self.blanks).map(Source::inline);
        scene.guide.exercise = scene::Exercise::Lesson;
        Ok(Scene { shader: Shader { vertex, fragment, ..Shader::default() }, ..scene })
    }
}
