//! `lightlab check`

use super::CommandError;
use super::{load, print, status, SceneArguments, Settings};
use crate::assets::Assets;
use crate::error::{Kind, Result};
use crate::gl::headless;
use crate::gl::{Device, Gl, Limit};
use crate::judge::check::{Case, Check};
use crate::lab::export;
use crate::render::Renderer;
use crate::shell::disk::{Replacement, Unwritable};
use serde_json::{json, Map};
use std::io::IsTerminal;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene or shader files, whose shader of your own is checked too
    #[arg(value_name = "SCENE")]
    names: Vec<String>,
    #[command(flatten)]
    settings: Settings,
    /// Write each case's difference picture into this folder
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { names, settings, pictures, json } = arguments;
    let mut prepared = Check::new();
    if !names.is_empty() || !settings.set.is_empty() {
        let mut assets = Assets::default();
        let scene = SceneArguments { names, settings, time: 0.0 }.read(&mut assets)?;
        prepared = Check::including(&load(&scene, &mut assets)?);
    }
    if let Some(folder) = &pictures {
        let refuse = |cause: std::io::Error| Unwritable::Refused(cause.kind()).within(folder.display());
        std::fs::create_dir_all(folder).map_err(refuse)?;
    }
    headless::exit_after(move |gl| status(gl.and_then(|gl| check(gl, prepared, pictures, json))))
}

fn check(gl: Gl, mut check: Check, pictures: Option<PathBuf>, as_json: bool) -> Result<()> {
    let mut renderer = Renderer::new(gl);
    let show = |progress: &str| {
        if std::io::stderr().is_terminal() {
            eprint!("\r{progress:<16}\r");
        }
    };
    while check.step(&mut renderer) {
        show(&format!("Checking: {:.0}%", 100.0 * check.progress()));
    }
    show("");
    let device = &renderer.gl().device;
    print(&if as_json { to_json(&check, device) } else { check.report() })?;
    if let Some(folder) = &pictures {
        for Case { name, difference, .. } in check.cases() {
            let file = Replacement::begin(&folder.join(format!("{name}.png")))?;
            file.finish(|to| export::write_png(to, difference, None))?;
        }
    }
    let (failed, total) = (check.cases().iter().filter(|case| !case.ok).count(), check.cases().len());
    if failed > 0 {
        return Err(CommandError::CasesFailed { failed, total }.into());
    }
    Ok(())
}

fn to_json(check: &Check, device: &Device) -> String {
    let case = |case: &Case| json!({ "name": case.name, "ok": case.ok, "detail": case.detail, "meaning": case.meaning });
    json!({
        "renderer": device.renderer(),
        "version": device.version(),
        "mediump_bits": check.bits().mediump,
        "highp_bits": check.bits().highp,
        "limits": Map::from_iter(Limit::ALL.map(|limit| (limit.name().into(), device.limit(limit).into()))),
        "extensions": device.extensions,
        "cases": Vec::from_iter(check.cases().iter().map(case)),
    })
    .to_string()
}
