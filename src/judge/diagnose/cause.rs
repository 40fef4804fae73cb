//! The explanations that a wrong picture is held against.

use crate::scene::{Highlight, Mistake, Scene, Shading, Term, Word};
use crate::stage::Side;

/// Beyond this the faces are too small to see, and slow to make.
const MOST_FLAT_FACES: usize = 300_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Mistake(Mistake),
    /// The picture has this model, and the scene asks for the other.
    Highlight(Highlight),
    /// The picture has this shading, and the scene asks for another.
    Shading(Shading),
    Missing(Vec<Term>),
}

impl Cause {
    /// Everything that could be wrong with a picture of this side, the simplest first.
    pub(super) fn suspects(side: &Side) -> Vec<Self> {
        let scene = &side.scene;
        let mistakes = Mistake::ALL.iter().copied().filter(|mistake| mistake.can_occur_in(scene));
        let mut causes = Vec::from_iter(mistakes.map(Self::Mistake));
        match scene.highlight {
            Highlight::Blinn => causes.push(Self::Highlight(Highlight::Phong)),
            Highlight::Phong => causes.push(Self::Highlight(Highlight::Blinn)),
            Highlight::Ggx => {}
        }

        let triangles: usize = side.pieces.iter().map(|(piece, _)| piece.mesh.triangles.len()).sum();
        for &shading in Shading::ALL.iter().filter(|&&shading| shading != scene.shading) {
            // Only per-pixel shading displaces, so another would be a different shape.
            if !scene.material.displace && (shading != Shading::Flat || triangles <= MOST_FLAT_FACES) {
                causes.push(Self::Shading(shading));
            }
        }

        for bits in [0b001, 0b010, 0b100, 0b011, 0b101, 0b110, 0b111] {
            let terms = Vec::from_iter(Term::ALL.iter().copied().filter(|&t| bits >> t as u8 & 1 == 1));
            // Anything can make a picture that is black all over: it is no sign of several missing terms.
            let all_black = terms.len() == scene.terms.len() && scene.background.max_element() < 0.05;
            if terms.iter().all(|term| scene.terms.contains(term)) && (terms.len() == 1 || !all_black) {
                causes.push(Self::Missing(terms));
            }
        }
        causes
    }

    /// False where the cause plainly has nothing to act on, which saves drawing it.
    pub(super) fn acts_on(&self, side: &Side) -> bool {
        let mut variants = side.pieces.iter().map(|(_, variant)| variant);
        variants.any(|variant| match self {
            Self::Mistake(Mistake::FlippedGreen | Mistake::UndecodedNormalMap | Mistake::SrgbNormalMap) => {
                variant.normal_map
            }
            Self::Mistake(Mistake::UnnormalizedNormal) => !variant.per_vertex,
            _ => true,
        })
    }

    pub(super) fn applied_to(&self, scene: &Scene) -> Scene {
        let mut scene = scene.clone();
        match self {
            Self::Mistake(mistake) => scene.mistakes.push(*mistake),
            Self::Highlight(highlight) => scene.highlight = *highlight,
            Self::Shading(shading) => scene.shading = *shading,
            Self::Missing(terms) => scene.terms.retain(|term| !terms.contains(term)),
        }
        scene
    }

    /// As `diagnose --json` spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Mistake(mistake) => mistake.name(),
            Self::Highlight(_) => "wrong-highlight",
            Self::Shading(_) => "wrong-shading",
            Self::Missing(_) => "missing-term",
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Mistake(mistake) => mistake.title().into(),
            Self::Highlight(highlight) => format!("{}'s highlight", highlight.title()),
            Self::Shading(Shading::Flat) => "Flat shading".into(),
            Self::Shading(shading) => format!("Lit per {}", shading.name()),
            Self::Missing(terms) => {
                let names = Vec::from_iter(terms.iter().map(|term| term.title().to_lowercase()));
                format!("No {} light", names.join(" or "))
            }
        }
    }

    /// Why it happens, and on a line of its own the fix.
    pub fn advice(&self) -> String {
        let (cause, fix) = match self {
            Self::Mistake(mistake) => (mistake.exhibit().cause.as_str(), mistake.exhibit().fix.clone()),
            Self::Highlight(Highlight::Phong) => (
                "The highlight comes from R·V, and the scene asks for Blinn's N·H, which is wider.",
                "cosine = dot(N, normalize(L + V));".into(),
            ),
            Self::Highlight(_) => (
                "The highlight comes from N·H, and the scene asks for Phong's R·V, which is tighter.",
                "cosine = dot(reflect(-L, N), V);".into(),
            ),
            Self::Shading(Shading::Flat) => (
                "Each triangle has one normal, and the scene asks for a smooth surface.",
                "take N from aNormal, which differs at each corner.".into(),
            ),
            Self::Shading(Shading::Vertex) => (
                "Only the corners of each triangle are lit, and their colours blended.",
                "pass N and the position as varyings, and light in the fragment shader.".into(),
            ),
            Self::Shading(Shading::Pixel) => (
                "Each pixel is lit from a blended normal, and the scene asks for other shading.",
                "light where the scene's `shading` says, or set it to \"pixel\".".into(),
            ),
            Self::Missing(terms) => {
                let formulas = terms.iter().map(|term| match term {
                    Term::Ambient => "base × ambient",
                    Term::Diffuse => "base × diffuse × max(N·L, 0)",
                    Term::Specular => "shine × specular × lobe where N·L > 0",
                });
                (
                    "The sum leaves it out, or it comes to zero everywhere.",
                    format!("add {}.", Vec::from_iter(formulas).join(" + ")),
                )
            }
        };
        format!("{cause}\nFix: {fix}")
    }
}
