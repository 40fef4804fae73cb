//! The classic demos as exercises: their shader with a term left to write, and the scenes that judge it.

use crate::assets::{Assets, Maps};
use crate::error::Result;
use crate::judge::diagnose::{self, Finding, Verdict};
use crate::render::Renderer;
use crate::scene::{lessons, Scene, Shader, Source};
use crate::shader::{self, Dialect};
use crate::stage::Variant;
use glam::Vec3;

/// The comment that sets an exercise starts so.
pub const MARK: &str = "YOUR TURN";

pub struct Exercise {
    pub lesson: &'static str,
    pub task: &'static str,
    /// For an answer that is wrong in no way that has a name.
    pub hint: &'static str,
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
        hint: "Return uAmbient as it is: no vector has a part in it, and the colour is multiplied in later.",
        blanks: &[AMBIENT],
    },
    Exercise {
        lesson: "diffuse",
        task: "Write diffuseTerm in the vertex shader: most where N faces the lamp, and none on the far side.",
        hint: "It is the cosine of N and L. That is negative on the far side, and light cannot be: clamp it with max.",
        blanks: &[DIFFUSE],
    },
    Exercise {
        lesson: "specular",
        task: "Write specularTerm in the vertex shader: N·H to the power of the shininess, and none on the far side.",
        hint: "Normalise H = L + V, and clamp N·H before pow. Then fade it in: a hard cut at N·L = 0 leaves an edge, so multiply by smoothstep(0.0, 0.1, N·L).",
        blanks: &[SPECULAR],
    },
    Exercise {
        lesson: "combined",
        task: "Write ambientTerm, diffuseTerm and specularTerm in the vertex shader.",
        hint: "Check that N·L and N·H are clamped at 0, that H is normalised, and that the highlight is multiplied by smoothstep(0.0, 0.1, N·L).",
        blanks: &[AMBIENT, DIFFUSE, SPECULAR],
    },
];

/// Each changes only uniforms and the mesh, so one shader serves them all. After the name come its settings.
const TRIALS: [(&str, &[&str]); 4] = [
    ("the lesson's own scene", &[]),
    (
        "a coarse ball, squashed, turned and moved, under coloured light",
        &[
            "object={segments=14, scale=[1.3,0.6,1], rotation=[20,30,25], position=[0.5,0.4,-0.3]}",
            "camera={position=[1.2,1.3,2.6], target=[0.5,0.4,-0.3]}",
            "lights.0={position=[-0.6,2.2,1.4], ambient=[0.3,0.1,0.22], diffuse=[0.4,0.7,0.55], specular=[0.3,0.4,0.9]}",
            "material.shininess=12",
        ],
    ),
    ("a dull ball lit from behind", &["lights.0.position=[1,2.5,-2.5]", "material.shininess=3"]),
    (
        "a very glossy ball, from close by",
        &["object.segments=192", "camera.fov=5", "lights.0.position=[0.1,0.1,4]", "material.shininess=400"],
    ),
];

impl Exercise {
    pub fn for_lesson(id: &str) -> Option<&'static Self> {
        let lesson = lessons::find(id).ok()?;
        ALL.iter().find(|exercise| exercise.lesson == lesson.id)
    }

    /// An exercise lasts as long as its shader keeps the comment that sets it.
    pub fn in_hand(scene: &Scene) -> Option<&'static Self> {
        Self::for_lesson(&scene.lesson)
            .filter(|_| matches!(&scene.shader.vertex, Source::Inline(text) if text.contains(MARK)))
    }

    /// The lesson's scene, with both shaders inline and the term left to write.
    pub fn start(&self, dialect: Dialect) -> Result<Scene> {
        let scene = self.scene()?;
        let variant = Variant::new(&scene, &Maps::default());
        let [vertex, fragment] =
            shader::compose(&variant, dialect, [None; 2], self.blanks).map(Source::inline);
        Ok(Scene { shader: Shader { vertex, fragment, ..Shader::default() }, ..scene })
    }

    /// Not on black, so that the ball shows while it is still black.
    fn scene(&self) -> Result<Scene> {
        Ok(Scene { background: Vec3::new(0.05, 0.06, 0.1), ..lessons::find(self.lesson)?.scene()? })
    }

    /// Correct only if it is so in every trial. A cause is named only if it accounts for them all.
    pub fn judge(&self, renderer: &mut Renderer, shader: &Shader, assets: &mut Assets) -> Result<Verdict> {
        let scene = self.scene()?;
        // The trials' meshes would push those on screen out of the store.
        let mut assets = assets.clone();
        let mut run = |(name, settings): (&str, &[&str])| -> Result<Finding> {
            let trial = Scene { shader: shader.clone(), ..scene.with(settings)? };
            let finding = diagnose::try_shader(renderer, &trial, &mut assets)?;
            Ok(Finding { difference: format!("Tried on {name}: {}", finding.difference), ..finding })
        };
        let [first, rest @ ..] = TRIALS;
        let mut together = run(first)?;
        for trial in rest {
            together = together.and(run(trial)?);
        }
        Ok(together.into())
    }
}
