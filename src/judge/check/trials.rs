//! What the check draws: every lesson, and the cases that drivers and half floats get wrong.

use crate::error::Result;
use crate::scene::{lessons, Scene};

#[derive(Clone, Copy)]
pub struct Trial {
    pub name: &'static str,
    lesson: &'static str,
    /// `key=value`, with spaces between them.
    settings: &'static str,
}

const fn hard(name: &'static str, lesson: &'static str, settings: &'static str) -> Trial {
    Trial { name, lesson, settings }
}

const HARD: [Trial; 22] = [
    hard("light-behind", "combined", "shading=pixel lights.0.position=[1,1,-3] material.shininess=4"),
    hard("shininess-zero", "combined", "shading=pixel material.shininess=0 lights.0.specular=[0.2,0.2,0.2]"),
    hard("light-opposite-eye", "combined", "shading=pixel lights.0.position=[0,0,-3]"),
    hard("light-on-surface", "combined", "lights.0.position=[0,0,0.8]"),
    hard("flat-shading", "combined", "shading=flat object.segments=12"),
    hard("many-vertices", "combined", "object.segments=512"),
    hard("depth", "point-light", "object.shape=torus object.rotation=[35,0,15] object.scale=[1,1,1]"),
    hard("checker-on-faces", "combined", "object.shape=cube object.radius=0.55 object.rotation=[25,35,0]"),
    hard(
        "mirrored-normal-map",
        "normal-map",
        "compare={} object.shape=sphere object.segments=48 object.scale=[-1,1,1]",
    ),
    hard("mipmaps", "maps", "material.tiling=[6,6]"),
    hard("four-lights", "light-types", "lights.3={position=[0,1,1.5],ambient=[0,0,0],diffuse=[0.3,0.1,0.3]}"),
    hard("many-spheres", "springs", "springs.count=2000 camera.fov=8"),
    hard("mediump-light-at-256", "point-light", "precision=mediump lights.0.position=[-128,128,181]"),
    hard("mediump-light-at-5000", "point-light", "precision=mediump lights.0.position=[-2500,2500,3536]"),
    hard("mediump-shininess-256", "precision", "mistakes=[] compare={} material.shininess=256"),
    hard("mediump-shininess-1000", "precision", "mistakes=[] compare={} material.shininess=1000"),
    hard("mediump-phong", "blinn-vs-phong", "precision=mediump"),
    hard("mediump-light-types", "light-types", "precision=mediump"),
    hard("mediump-springs", "springs", "precision=mediump"),
    hard("mediump-normal-map", "normal-map", "precision=mediump"),
    hard("mediump-parallax", "parallax", "precision=mediump"),
    hard("mediump-gamma", "gamma", "precision=mediump"),
];

impl Trial {
    pub fn all() -> Vec<Self> {
        let lessons =
            lessons::all().iter().map(|lesson| Self { name: &lesson.id, lesson: &lesson.id, settings: "" });
        lessons.chain(HARD).collect()
    }

    pub fn scene(&self) -> Result<Scene> {
        lessons::find(self.lesson)?.scene()?.with(&Vec::from_iter(self.settings.split_whitespace()))
    }
}
