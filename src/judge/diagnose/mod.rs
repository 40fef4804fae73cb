//! What is wrong with this picture? It is held against the reference, and against the reference with each
//! known mistake. A name is given only where that mistake accounts for the whole picture.

mod cause;
mod difference;
mod drift;
mod spots;
mod survey;
mod tolerance;
mod verdict;

pub use cause::Cause;
pub use verdict::Verdict;

use crate::assets::Assets;
use crate::error::{Kind, Result};
use crate::scene::{Mistake, Scene, Shader};
use crate::stage::{Cut, Stage, Textbook};
use image::RgbaImage;
use survey::{Subject, Survey};
use tolerance::Tolerance;
use verdict::Finding;

/// Below this, most pixels hold an edge.
const SMALLEST_SIDE: u32 = 48;
/// About how many pixels are looked at.
const SPOTS: u32 = 60_000;
/// The same, for one picture among a class's.
const FEWER_SPOTS: u32 = 6_000;

#[derive(Debug, thiserror::Error)]
pub enum Unjudgeable {
    #[error("a picture of {width}×{height} is too small to judge; the least is {SMALLEST_SIDE} a side")]
    TooSmall { width: u32, height: u32 },
    #[error("a difference picture cannot be judged; set it to false")]
    Difference,
}

impl Kind for Unjudgeable {}

/// Judges a picture of the scene, whose own `mistakes` and `shader` do not count as right.
/// `seconds` is how long the springs had swung.
pub fn picture(scene: &Scene, seconds: f64, assets: &mut Assets, picture: &RgbaImage) -> Result<Verdict> {
    judge(scene, seconds, assets, picture, SPOTS)
}

/// As `picture`, in a tenth of the time. It may miss a fault that shows in few pixels.
pub fn glance(scene: &Scene, assets: &mut Assets, picture: &RgbaImage) -> Result<Verdict> {
    judge(scene, 0.0, assets, picture, FEWER_SPOTS)
}

pub fn check_size(picture: &RgbaImage) -> Result<()> {
    let (width, height) = picture.dimensions();
    if width.min(height) < SMALLEST_SIDE {
        return Err(Unjudgeable::TooSmall { width, height }.into());
    }
    Ok(())
}

fn judge(
    scene: &Scene,
    seconds: f64,
    assets: &mut Assets,
    picture: &RgbaImage,
    budget: u32,
) -> Result<Verdict> {
    check_size(picture)?;
    let width = picture.width();
    if scene.view.difference && scene.is_split() {
        return Err(Unjudgeable::Difference.within("view.difference"));
    }
    let whole = Subject { picture, columns: 0..width, upside_down: false, budget };
    let left = reference(scene.left_side(), seconds, assets)?;
    let mut finding = examine(&left, &whole, assets)?;

    // Lightlab draws a split view. Anyone else draws the left side all over.
    if !finding.is_right && scene.is_split() {
        let right = reference(scene.right_side()?, seconds, assets)?;
        let divider = (scene.view.divider * width as f32).round() as u32;
        finding = examine_split([&left, &right], divider, &whole, assets)?.unwrap_or(finding);
    }
    if !finding.is_explained() {
        finding.difference = hint(&left, &whole, assets)?.unwrap_or(finding.difference);
    }
    Ok(finding.into())
}

/// `None` unless each side is right or has a known cause.
fn examine_split(
    stages: [&Stage; 2],
    divider: u32,
    whole: &Subject,
    assets: &mut Assets,
) -> Result<Option<Finding>> {
    let mut sides = Vec::new();
    for (stage, columns) in stages.into_iter().zip([0..divider, divider..whole.columns.end]) {
        sides.push(examine(stage, &Subject { columns, ..whole.clone() }, assets)?);
    }
    // A side with no object in it, or a right one, does not clear the other.
    sides.retain(|side| side.is_in_sight);
    let all_right = sides.iter().all(|side| side.is_right);
    let together = sides.into_iter().filter(|side| all_right || !side.is_right).reduce(Finding::and);
    Ok(together.filter(Finding::is_explained))
}

/// For an unknown picture: one common difference, apart from which it is right or has a known cause.
fn hint(stage: &Stage, subject: &Subject, assets: &mut Assets) -> Result<Option<String>> {
    type Change = fn(&mut Scene);
    const DIFFERENCES: [(&str, bool, Change); 4] = [
        // No pass: on a plain ball, a light with the wrong sign of y gives the same picture.
        ("It seems to be upside down: glReadPixels gives the bottom row first.", true, |_| {}),
        // Many tutorials have this one, so it often lies under another.
        ("The highlight seems to reach the unlit side (`unlit-highlight`).", false, |scene| {
            scene.mistakes.push(Mistake::UnlitHighlight)
        }),
        ("It seems to be lit with the opposite setting of `gamma`.", false, |scene| {
            scene.gamma = !scene.gamma
        }),
        ("It seems to have the opposite setting of `material.tinted_highlight`.", false, |scene| {
            scene.material.tinted_highlight = !scene.material.tinted_highlight
        }),
    ];
    for (difference, upside_down, change) in DIFFERENCES {
        let mut scene = stage.left.scene.clone();
        change(&mut scene);
        let changed = Stage::new(&scene, assets, Some(stage))?;
        let rest = examine(&changed, &Subject { upside_down, ..subject.clone() }, assets)?;
        if rest.is_explained() {
            return Ok(Some(format!(
                "{difference} Apart from that, its verdict is `{}`.",
                Verdict::from(rest).name()
            )));
        }
    }
    Ok(None)
}

fn reference(side: Scene, seconds: f64, assets: &mut Assets) -> Result<Stage> {
    let mut stage =
        Stage::new(&Scene { mistakes: Vec::new(), shader: Shader::default(), ..side }, assets, None)?;
    stage.advance(seconds);
    Ok(stage)
}

/// Only a picture that nothing fits, and that has noise to show for it, gets a looser second look.
fn examine(stage: &Stage, subject: &Subject, assets: &mut Assets) -> Result<Finding> {
    let survey = Survey::new(stage, subject, Tolerance::CLEAN, Textbook::default());
    let finding = in_any_textbook(&survey, assets)?;
    match survey.grain().filter(|_| !finding.is_explained()) {
        Some(grain) => in_any_textbook(
            &Survey::new(stage, subject, Tolerance::noisy(grain), Textbook::default()),
            assets,
        ),
        None => Ok(finding),
    }
}

/// The best finding against our own form of the lighting and the others that this scene tells from it.
fn in_any_textbook(ours: &Survey, assets: &mut Assets) -> Result<Finding> {
    let mut best = ours.finding(assets)?;
    let mut tried: Vec<Survey> = Vec::new();
    for (cut, late_normal) in [(Cut::Hard, false), (Cut::Fade, true), (Cut::Hard, true)] {
        if best.is_right || !best.is_in_sight {
            break;
        }
        let other = ours.as_in(Textbook { cut, late_normal });
        if tried.iter().chain([ours]).all(|known| known.expects_other_than(&other)) {
            let finding = other.finding(assets)?;
            if finding.is_right || (finding.is_explained() && !best.is_explained()) {
                best = finding;
            }
            tried.push(other);
        }
    }
    Ok(best)
}
