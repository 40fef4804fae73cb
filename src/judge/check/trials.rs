//! What the check draws: every lesson, and the cases that drivers and half floats get wrong.

use crate::error::Result;
use crate::scene::{lessons, Scene};

#[derive(Clone, Copy)]
pub struct Trial {
    pub name: &'static str,
    /// What the user may see if it fails.
    pub risk: &'static str,
    lesson: &'static str,
    /// `key=value`, with spaces between them.
    settings: &'static str,
}

const fn hard(name: &'static str, risk: &'static str, lesson: &'static str, settings: &'static str) -> Trial {
    Trial { name, risk, lesson, settings }
}

const LESSON: &str = "This lesson may look wrong here. Trust the probe's numbers over its picture.";
const FAR: &str = "In half floats, a distant lamp may go dark.";
const TIGHT: &str = "In half floats, a tight highlight may show rings.";
const ROUGH: &str = "In half floats, this lesson may show bands or wrong colours.";

const SHADOWS: &str = "Shadows may be speckled, misplaced or missing.";

const HARD: &[Trial] = &[
    hard(
        "light-behind",
        "A highlight may show on the side that the lamp does not reach.",
        "combined",
        "shading=pixel lights.0.position=[1,1,-3] material.shininess=4",
    ),
    hard(
        "shininess-zero",
        "A shininess of 0 may give black or white patches.",
        "combined",
        "shading=pixel material.shininess=0 lights.0.specular=[0.2,0.2,0.2]",
    ),
    hard(
        "light-opposite-eye",
        "A lamp straight behind the object may give black or white specks.",
        "combined",
        "shading=pixel lights.0.position=[0,0,-3]",
    ),
    hard(
        "light-on-surface",
        "A lamp that touches the surface may give black or white specks.",
        "combined",
        "lights.0.position=[0,0,0.8]",
    ),
    hard("flat-shading", "Flat faces may not be evenly lit.", "combined", "shading=flat object.segments=12"),
    hard(
        "many-vertices",
        "Parts of a model with over 65,535 vertices may be missing or misplaced.",
        "combined",
        "object.segments=512",
    ),
    hard(
        "depth",
        "Hidden parts of an object may show through it.",
        "point-light",
        "object.shape=torus object.rotation=[35,0,15] object.scale=[1,1,1]",
    ),
    hard(
        "checker-on-faces",
        "The checker may flicker on the faces of a cube.",
        "combined",
        "object.shape=cube object.radius=0.55 object.rotation=[25,35,0]",
    ),
    hard(
        "mirrored-normal-map",
        "Bumps may look like dents on a mirrored object.",
        "normal-map",
        "compare={} object.shape=sphere object.segments=48 object.scale=[-1,1,1]",
    ),
    hard(
        "mipmaps",
        "Maps may shimmer or blur where they are small on the screen.",
        "maps",
        "material.tiling=[6,6]",
    ),
    hard(
        "four-lights",
        "Scenes with four lamps may be too much for this GPU.",
        "light-types",
        "lights.3={position=[0,1,1.5],ambient=[0,0,0],diffuse=[0.3,0.1,0.3]}",
    ),
    hard(
        "many-spheres",
        "Scenes with many springs may lose or misplace spheres.",
        "springs",
        "springs.count=2000 camera.fov=8",
    ),
    hard("mediump-light-at-256", FAR, "point-light", "precision=mediump lights.0.position=[-128,128,181]"),
    hard(
        "mediump-light-at-5000",
        FAR,
        "point-light",
        "precision=mediump lights.0.position=[-2500,2500,3536]",
    ),
    hard("mediump-shininess-256", TIGHT, "precision", "mistakes=[] compare={} material.shininess=256"),
    hard("mediump-shininess-1000", TIGHT, "precision", "mistakes=[] compare={} material.shininess=1000"),
    hard("mediump-phong", ROUGH, "blinn-vs-phong", "precision=mediump"),
    hard("mediump-light-types", ROUGH, "light-types", "precision=mediump"),
    hard("mediump-springs", ROUGH, "springs", "precision=mediump"),
    hard("mediump-normal-map", ROUGH, "normal-map", "precision=mediump"),
    hard("mediump-parallax", ROUGH, "parallax", "precision=mediump"),
    hard("mediump-gamma", ROUGH, "gamma", "precision=mediump"),
    hard("mediump-bump-map", ROUGH, "bump-map", "precision=mediump"),
    hard("mediump-toon", ROUGH, "toon", "precision=mediump"),
    hard("mediump-microfacet", TIGHT, "microfacet", "precision=mediump compare={} material.roughness=0.15"),
    hard("mediump-reflection", ROUGH, "reflection", "precision=mediump"),
    hard("mediump-shadows", SHADOWS, "shadows", "precision=mediump"),
    hard(
        "shadow-walls",
        SHADOWS,
        "shadows",
        "precision=mediump props.0.radius=60 props.2.position=[40,0.4,0] \
         props.1={radius=1,scale=[0.02,0.3,50],rotation=[0,0,0],position=[-1.2,0.3,0]}",
    ),
    hard("shadow-cube", SHADOWS, "shadows", "lights.0.kind=point lights.0.position=[0.3,0.9,0.7]"),
];

impl Trial {
    pub fn all() -> Vec<Self> {
        let lessons = lessons::all().iter().map(|lesson| Self {
            name: &lesson.id,
            risk: LESSON,
            lesson: &lesson.id,
            settings: "",
        });
        lessons.chain(HARD.iter().copied()).collect()
    }

    pub fn scene(&self) -> Result<Scene> {
        lessons::find(self.lesson)?.scene()?.with(&Vec::from_iter(self.settings.split_whitespace()))
    }
}
