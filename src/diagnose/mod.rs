//! What is wrong with this picture? It is held against the reference, and against the reference with each
//! known mistake. A name is given only where that mistake accounts for the whole picture.

mod cause;
mod difference;
mod spots;
mod survey;
mod tolerance;
mod verdict;

pub use cause::Cause;
pub(crate) use verdict::Finding;
pub use verdict::Verdict;

use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::render::Renderer;
use crate::scene::{Scene, Shader};
use crate::stage::{Lens, Stage};
use glam::UVec2;
use image::RgbaImage;
use survey::{Subject, Survey};
use tolerance::Tolerance;

/// Below this, most pixels hold an edge.
const SMALLEST_SIDE: u32 = 48;
/// About how many pixels are looked at: in a file, and after a keystroke.
const PICTURE_SPOTS: u32 = 60_000;
const LIVE_SPOTS: u32 = 6_000;
const LIVE_SIZE: UVec2 = UVec2::splat(384);

/// Judges a picture of the scene, whose own `mistakes` and `shader` do not count as right.
pub fn picture(scene: &Scene, assets: &mut Assets, picture: &RgbaImage) -> Result<Verdict> {
    picture_at(scene, 0.0, assets, picture)
}

/// `picture`, for one taken after the springs have swung for some seconds.
pub fn picture_at(scene: &Scene, seconds: f64, assets: &mut Assets, picture: &RgbaImage) -> Result<Verdict> {
    let (width, height) = picture.dimensions();
    if width.min(height) < SMALLEST_SIDE {
        let cause = format!(
            "a picture of {width}×{height} is too small to judge; the least is {SMALLEST_SIDE} a side"
        );
        return Err(Error::Input(cause));
    }
    if scene.view.difference && !scene.compare.is_empty() {
        return Err(Error::input("view.difference: a difference picture cannot be judged; set it to false"));
    }
    let whole = Subject { picture, columns: 0..width, upside_down: false, budget: PICTURE_SPOTS };
    let left = reference(scene.left_side(), seconds, assets)?;
    let mut finding = examine(&left, &whole, assets)?;

    // Lightlab draws a split view. Anyone else draws the left side all over.
    if !finding.is_right && !scene.compare.is_empty() {
        let divider = (scene.view.divider * width as f32).round() as u32;
        let right = reference(scene.right_side()?, seconds, assets)?;
        let mut sides = Vec::new();
        for (stage, columns) in [(&left, 0..divider), (&right, divider..width)] {
            sides.push(examine(stage, &Subject { columns, ..whole.clone() }, assets)?);
        }
        // A side with no object in it, or a right one, does not clear the other.
        sides.retain(|side| side.difference != survey::OUT_OF_SIGHT);
        let all_right = sides.iter().all(|side| side.is_right);
        let split = sides.into_iter().filter(|side| all_right || !side.is_right).reduce(Finding::and);
        finding = split.filter(Finding::is_explained).unwrap_or(finding);
    }

    // Still not correct: on a plain ball, a light with the wrong sign of y gives the same picture.
    if !finding.is_explained() {
        let turned = examine(&left, &Subject { upside_down: true, ..whole }, assets)?;
        if turned.is_explained() {
            finding.difference = format!(
                "It seems to be upside down (glReadPixels gives the bottom row first). Flipped, its verdict is `{}`.",
                Verdict::from(turned).name()
            );
        }
    }
    Ok(finding.into())
}

/// Judges what the scene's left side draws with its own shader: the editor's live verdict.
pub fn shader(renderer: &mut Renderer, scene: &Scene, assets: &mut Assets) -> Result<Verdict> {
    try_shader(renderer, scene, assets).map(Verdict::from)
}

pub(crate) fn try_shader(renderer: &mut Renderer, scene: &Scene, assets: &mut Assets) -> Result<Finding> {
    let mut scene = scene.left_side();
    scene.view.wireframe = false;
    let picture = renderer.picture(&Stage::new(&scene, assets, None)?, &Lens::whole(LIVE_SIZE), 1)?;
    let right = reference(scene, 0.0, assets)?;
    let subject =
        Subject { picture: &picture, columns: 0..LIVE_SIZE.x, upside_down: false, budget: LIVE_SPOTS };
    Survey::new(&right, &subject, Tolerance::LIVE).finding(assets)
}

fn reference(side: Scene, seconds: f64, assets: &mut Assets) -> Result<Stage> {
    let mut stage =
        Stage::new(&Scene { mistakes: Vec::new(), shader: Shader::default(), ..side }, assets, None)?;
    stage.advance(seconds);
    Ok(stage)
}

/// Only a picture that nothing fits, and that has noise to show for it, gets a looser second look.
fn examine(stage: &Stage, subject: &Subject, assets: &mut Assets) -> Result<Finding> {
    let survey = Survey::new(stage, subject, Tolerance::CLEAN);
    let finding = survey.finding(assets)?;
    match survey.grain().filter(|_| !finding.is_explained()) {
        Some(grain) => Survey::new(stage, subject, Tolerance::noisy(grain)).finding(assets),
        None => Ok(finding),
    }
}
