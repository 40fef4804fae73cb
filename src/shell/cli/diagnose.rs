//! `lightlab diagnose`

use super::CommandError;
use super::{load, print, SceneArguments};
use crate::assets::{Assets, Entry};
use crate::error::{Kind, Result};
use crate::judge::diagnose::{self, Cause, Verdict};
use crate::scene::{Scene, Shader, Word};
use crate::{import, limits};
use serde_json::json;

// The picture is the last of the scene's operands, since clap cannot follow a list with one more.
#[derive(clap::Args)]
#[command(override_usage = "lightlab diagnose [OPTIONS] <SCENE>... <PICTURE.png>")]
#[command(after_help = "PICTURE.png is a picture of that scene, of any size: PNG or JPEG.")]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    let path = &arguments
        .scene
        .names
        .pop()
        .filter(|_| !arguments.scene.names.is_empty())
        .ok_or(CommandError::NoPicture)?;
    let mut assets = Assets::default();
    let mut found = arguments.scene.find(&mut assets)?;
    // The scene's shader is not run, so its files need not be at hand.
    found.missing.retain(|missing| !missing.key.contains("shader."));
    let scene = found.whole()?;
    let bytes = Entry::on_disk(path).read(limits::FILE_BYTES);
    let picture = bytes.and_then(|bytes| import::picture(&bytes)).map_err(|error| error.within(path))?;
    // For its warnings.
    load(&Scene { shader: Shader::default(), ..scene.left_side() }, &mut assets)?;
    let verdict = diagnose::picture(&scene, arguments.scene.time, &mut assets, &picture)?;
    print(&if arguments.json { to_json(&verdict) } else { describe(&verdict) })?;
    if !verdict.is_correct() {
        return Err(CommandError::PictureIsWrong.within(path));
    }
    Ok(())
}

fn not_tested(verdict: &Verdict) -> Vec<&'static str> {
    verdict.not_tested.iter().map(|mistake| mistake.name()).collect()
}

fn to_json(verdict: &Verdict) -> String {
    json!({
        "verdict": verdict.name(),
        "candidates": Vec::from_iter(verdict.candidates.iter().map(Cause::name)),
        "not_tested": not_tested(verdict),
        "headline": verdict.headline(),
        "advice": verdict.advice(),
    })
    .to_string()
}

fn describe(verdict: &Verdict) -> String {
    let mut lines = vec![format!("{} [{}]", verdict.headline(), verdict.name()), verdict.advice()];
    if !verdict.not_tested.is_empty() {
        lines.push(format!("This scene would not show: {}.", not_tested(verdict).join(", ")));
    }
    lines.join("\n")
}
