//! The ways in which the built-in lighting is drawn for a task: as the answer, and to tell what may differ from it.

use super::comparison::Zone;
use crate::scene::{Channel, Highlight, LightKind, Mistake, Pattern, Scene, Shading, Term, Word};
use crate::stage::{Cut, Side, Textbook};
use glam::{IVec3, Vec3};

/// A lecturer's highlight may have a constant exponent, which is taken to be no lower than this.
const WIDEST_LOBE: f32 = 8.0;

/// A picture of a trial that does not depend on the submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// The built-in lighting, with or without the checker. A lecturer's answer has the first form only.
    Answer { cut: Cut, checker: bool },
    /// Not the answer, but one setting away from it.
    Rival(Rival),
    /// The highlight alone, which textbooks may or may not end at the terminator.
    Gloss { is_cut: bool },
    /// The built-in lighting, whose normal textbooks may or may not make unit in the vertex stage too.
    Normal { is_late: bool },
    /// White where a lamp shines and black where none does, on blue.
    Reach,
}

impl Form {
    pub const USUAL: Self = Self::Answer { cut: Cut::Fade, checker: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rival {
    Highlight,
    Shading,
    Tint,
    Gamma,
    Lamp,
}

impl Rival {
    pub const ALL: [Self; 5] = [Self::Highlight, Self::Shading, Self::Tint, Self::Gamma, Self::Lamp];

    fn change(self, scene: &mut Scene) {
        match self {
            Self::Highlight if scene.highlight == Highlight::Blinn => scene.highlight = Highlight::Phong,
            Self::Highlight => scene.highlight = Highlight::Blinn,
            Self::Shading if scene.shading == Shading::Pixel => scene.shading = Shading::Vertex,
            Self::Shading => scene.shading = Shading::Pixel,
            Self::Tint => scene.material.tinted_highlight ^= true,
            Self::Gamma => scene.gamma ^= true,
            Self::Lamp => {
                scene.lights.iter_mut().filter(|light| light.kind == LightKind::Point).for_each(|light| {
                    let direction = (scene.object.position - light.position).normalize_or(Vec3::NEG_Z);
                    (light.kind, light.direction) = (LightKind::Directional, direction);
                })
            }
        }
    }

    /// For a shader that draws this in place of the task.
    pub fn remark(self, task: &Scene) -> String {
        let mut drawn = task.clone();
        self.change(&mut drawn);
        let [drawn, asked] = [&drawn, task].map(|scene| match self {
            Self::Highlight => format!("{}'s highlight", scene.highlight.title()),
            Self::Shading => format!("{} shading", scene.shading.title().to_lowercase().replace(' ', "-")),
            Self::Tint if scene.material.tinted_highlight => "a highlight in the surface's colour".into(),
            Self::Tint => "a highlight in the lamp's colour".into(),
            Self::Gamma if scene.gamma => "lighting in linear space".into(),
            Self::Gamma => "lighting with no gamma".into(),
            Self::Lamp if scene == task => "a lamp at a point".into(),
            Self::Lamp => "a directional light".into(),
        });
        format!("It has {drawn}, and the task asks for {asked}.")
    }
}

impl Form {
    /// `is_answer` if the built-in lighting is the task's answer.
    pub fn of_scene(self, mut scene: Scene, is_answer: bool) -> Scene {
        scene.material.pattern = Pattern::Plain;
        match self {
            Self::Answer { checker: true, .. } => scene.material.pattern = Pattern::Checker,
            Self::Answer { .. } | Self::Normal { .. } => {}
            Self::Rival(rival) => rival.change(&mut scene),
            Self::Gloss { is_cut } => {
                scene.terms.retain(|&term| term == Term::Specular);
                scene.mistakes.extend((!is_cut).then_some(Mistake::UnlitHighlight));
                if !is_answer {
                    scene.material.shininess = scene.material.shininess.min(WIDEST_LOBE);
                }
            }
            Self::Reach => {
                (scene.terms, scene.background, scene.gamma) = (vec![Term::Diffuse], Vec3::Z, false);
                (scene.material.color, scene.view.channel) = (Vec3::ONE, Channel::Lit);
                scene.lights.iter_mut().for_each(|light| light.diffuse = Vec3::splat(100.0));
            }
        }
        scene
    }

    /// Sets what no scene can.
    pub fn adjust(self, side: &mut Side) {
        match self {
            Self::Answer { cut, .. } => side.light_as_in(Textbook { cut, late_normal: false }),
            Self::Normal { is_late } => side.light_as_in(Textbook { cut: Cut::Fade, late_normal: is_late }),
            Self::Reach => side.pieces.iter_mut().for_each(|(piece, variant)| {
                (piece.color, piece.maps.diffuse, variant.diffuse_map) = (Vec3::ONE, None, false);
            }),
            Self::Rival(_) | Self::Gloss { .. } => {}
        }
    }
}

/// From the pictures of `Reach` and of the cut `Gloss`.
pub fn zones(reach: &[IVec3], gloss: &[IVec3]) -> Vec<Zone> {
    let zone = |(reach, gloss): (&IVec3, &IVec3)| match () {
        _ if reach.z > reach.x => Zone::Background,
        _ if reach.x == 0 => Zone::Unlit,
        _ if gloss.max_element() <= 1 => Zone::Matt,
        _ => Zone::Glossy,
    };
    reach.iter().zip(gloss).map(zone).collect()
}
