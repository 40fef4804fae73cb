//! Which pieces of lighting a surface uses. It selects the shader's snippets, and the CPU reference's branches.
//! No slider's value is in it, so no slider compiles a shader.

use crate::assets::Maps;
use crate::scene::{
    Channel, Highlight, LightKind, Mistake, Parallax, Pattern, Precision, Scene, Shading, Shape, Term,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    pub per_vertex: bool,
    pub highlight: Highlight,
    /// `Lit`, `Clipping` or an ingredient. One term alone is `Lit` with only that term.
    pub channel: Channel,
    pub gamma: bool,
    pub precision: Precision,
    pub lights: Vec<LightVariant>,
    pub checker: bool,
    /// A whole face may lie on a boundary between the checker's cells.
    pub flat_faces: bool,
    pub tinted: bool,
    pub diffuse_map: bool,
    pub specular_map: bool,
    pub normal_map: bool,
    pub directx_green: bool,
    pub parallax: Parallax,
    pub springs: bool,
    /// Only the CPU draws another than the default.
    pub textbook: Textbook,
    terms: [bool; 3],
    /// A bit for each `Mistake`.
    mistakes: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightVariant {
    pub kind: LightKind,
    pub fades: bool,
}

/// Where textbooks write the same lighting in different ways, all of which the judges accept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Textbook {
    pub cut: Cut,
    /// The normal is made unit only after it is interpolated.
    pub late_normal: bool,
}

/// How the highlight is kept off the unlit side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cut {
    #[default]
    Fade,
    /// `N·L > 0`.
    Hard,
    /// It is multiplied by N·L.
    Cosine,
}

impl Variant {
    pub fn new(scene: &Scene, maps: &Maps) -> Self {
        let Scene { material, object, .. } = scene;
        let (channel, terms) = match scene.view.channel {
            Channel::Ambient => (Channel::Lit, &[Term::Ambient][..]),
            Channel::Diffuse => (Channel::Lit, &[Term::Diffuse][..]),
            Channel::Specular => (Channel::Lit, &[Term::Specular][..]),
            other => (other, &scene.terms[..]),
        };
        let springs = scene.springs.count > 0;
        let relief = scene.shading == Shading::Pixel;
        let displaced = material.displace && !springs;
        let is_lit = matches!(channel, Channel::Lit | Channel::Clipping);
        // An exact sphere has no vertices at which to go wrong.
        let needs_mesh = [Mistake::NoNormalMatrix, Mistake::UnnormalizedNormal, Mistake::LightInObjectSpace];
        let mistakes = scene.mistakes.iter().filter(|mistake| !(springs && needs_mesh.contains(mistake)));
        Self {
            per_vertex: scene.shading == Shading::Vertex && is_lit && !springs,
            highlight: scene.highlight,
            channel,
            gamma: scene.gamma,
            precision: scene.precision,
            lights: scene
                .lights
                .iter()
                .map(|light| LightVariant { kind: light.kind, fades: light.fades() })
                .collect(),
            checker: material.pattern == Pattern::Checker,
            flat_faces: object.model.file().is_some() || matches!(object.shape, Shape::Plane | Shape::Cube),
            tinted: material.tinted_highlight,
            diffuse_map: maps.diffuse.is_some(),
            specular_map: maps.specular.is_some(),
            normal_map: maps.normal.is_some() && relief,
            directx_green: material.directx_green,
            parallax: if maps.height.is_some() && relief && !displaced {
                material.parallax
            } else {
                Parallax::None
            },
            springs,
            textbook: Textbook::default(),
            terms: [Term::Ambient, Term::Diffuse, Term::Specular]
                .map(|term| terms.contains(&term) && !scene.lights.is_empty()),
            mistakes: mistakes.fold(0, |bits, &mistake| bits | 1 << mistake as u16),
        }
    }

    pub fn has(&self, term: Term) -> bool {
        self.terms[term as usize]
    }

    /// A height map alone only moves the place where the others are read.
    pub fn reads_maps(&self) -> bool {
        self.diffuse_map || self.specular_map || self.normal_map
    }

    /// Whether the picture depends on the vertices' (u, v) or tangents.
    pub fn reads_uv(&self) -> bool {
        self.reads_maps() || matches!(self.channel, Channel::Uv | Channel::Tangent | Channel::Bitangent)
    }

    pub fn commits(&self, mistake: Mistake) -> bool {
        self.mistakes >> mistake as u16 & 1 == 1
    }
}
