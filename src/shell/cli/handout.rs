//! `lightlab handout`

use super::render::is_input;
use super::{load, print, SceneArguments};
use crate::assets::{self, Assets};
use crate::errand;
use crate::error::{Kind, Result};
use crate::import::extension;
use crate::judge::handout::for_students;
use crate::lab::done_without;
use crate::lab::export::Permissions;
use crate::shell::disk;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// Write a .toml or a .zip file, in place of printing a link
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("the lesson is read from this file, so the students' copy cannot replace it")]
    OutputIsInput,
    #[error("end the name in .toml or .zip")]
    OtherFormat,
    #[error("the scene has files, which only a zip carries; give -o a name that ends in .zip")]
    NeedsZip,
}

impl Kind for Refusal {}

pub fn run(Arguments { scene: operands, output }: Arguments) -> Result<()> {
    let (mut assets, permissions) = (Assets::default(), Permissions::default());
    let scene = operands.read(&mut assets)?;
    let stage = load(&scene, &mut assets)?;
    let (handout, withheld) =
        permissions.for_zip(&for_students(&permissions.for_link(&scene, &mut assets), &mut assets)?);
    if !withheld.is_empty() {
        eprintln!(
            "lightlab: warning: {}",
            done_without("files outside the scene's folder stay here, so it goes", &withheld)
        );
    }
    if handout.has_custom_shader() && !handout.is_exercise() {
        eprintln!("lightlab: warning: no part of the shader is marked, so the students get all of it");
    }
    let kind = output.as_ref().map(|path| extension(&path.to_string_lossy()));
    if !handout.files().is_empty() && kind.as_deref() != Some("zip") {
        return Err(Refusal::NeedsZip.into());
    }
    match (output, kind.as_deref()) {
        (None, _) => print(&handout.to_link()),
        (Some(path), _) if is_input(&path, &operands.names, &stage) => {
            Err(Refusal::OutputIsInput.within(path.display()))
        }
        (Some(path), Some("toml")) => disk::save(&path, handout.to_toml().as_bytes()),
        (Some(path), Some("zip")) => {
            disk::save(&path, &errand::run(assets::pack(&handout, &assets.files)?)?.0)
        }
        (Some(path), _) => Err(Refusal::OtherFormat.within(path.display())),
    }
}
