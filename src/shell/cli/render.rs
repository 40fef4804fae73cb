//! `lightlab render`

use super::CommandError;
use super::{load, parse_size, status, swing, SceneArguments};
use crate::assets::Assets;
use crate::error::{Kind, Result};
use crate::gl::headless;
use crate::gl::Gl;
use crate::lab::export;
use crate::render::Renderer;
use crate::scene::lessons;
use crate::shell::disk::Replacement;
use crate::stage::{Lens, Stage};
use crate::{import, reference};
use glam::UVec2;
use image::{ImageFormat, RgbaImage};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: SceneArguments,
    /// The picture to write. It carries its scene, and opens again as that scene
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    #[arg(long, value_name = "WxH", default_value = "512x512", value_parser = parse_size, help = "Pixels")]
    size: UVec2,
    /// Samples in each pixel, up to 64. One sample lies at the centre
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=64))]
    samples: u32,
    #[arg(long, value_enum, ignore_case = true, default_value_t = Choice::Auto)]
    renderer: Choice,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Choice {
    /// The GPU, or the CPU where there is no OpenGL
    Auto,
    /// The shaders, or an error
    Gpu,
    /// The reference in plain Rust, which runs your own shader too
    Cpu,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { output, size, samples, renderer, .. } = arguments;
    let mut assets = Assets::default();
    let scene = arguments.scene.read(&mut assets)?;
    if ImageFormat::from_path(&output).is_ok_and(|format| format != ImageFormat::Png) {
        return Err(CommandError::OutputNotPng.within(output.display()));
    }
    // Only a trial, so that an interrupted job leaves no draft behind.
    Replacement::begin(&output)?;
    let mut stage = load(&scene, &mut assets)?;
    if is_input(&output, &arguments.scene.names[0], &stage) {
        return Err(CommandError::OutputIsInput.within(output.display()));
    }
    swing(&mut stage, arguments.scene.time);
    let carried = export::for_picture(&scene, &mut assets, output.parent().unwrap_or(Path::new("")));
    let write = move |picture: RgbaImage| {
        Replacement::begin(&output)?.finish(|to| export::write_png(to, &picture, Some(&carried)))
    };
    let lens = Lens::whole(size);
    if renderer == Choice::Cpu {
        return write(reference::picture(&stage, &lens, samples)?);
    }
    headless::exit_after(move |gl| status(draw(gl, renderer, &stage, &lens, samples).and_then(write)))
}

/// A slip in `-o` must cost no input, such as the `teapot.png` that `teapot.obj` names.
pub(super) fn is_input(output: &Path, scene_name: &str, stage: &Stage) -> bool {
    let Ok(output) = output.canonicalize() else { return false };
    let mut inputs = Vec::from_iter(stage.sides().flat_map(|side| side.scene.paths()));
    // A saved picture may be drawn again in place: it still carries its scene.
    if !import::is_image(scene_name) && lessons::find(scene_name).is_err() {
        inputs.push(scene_name.into());
    }
    inputs.iter().any(|input| Path::new(input).canonicalize().is_ok_and(|input| input == output))
}

fn draw(gl: Result<Gl>, choice: Choice, stage: &Stage, lens: &Lens, samples: u32) -> Result<RgbaImage> {
    match gl {
        Ok(gl) => Renderer::new(gl).picture(stage, lens, samples),
        Err(cause) if choice == Choice::Auto => {
            eprintln!("lightlab: {cause}; drawing with the CPU reference instead");
            reference::picture(stage, lens, samples)
        }
        Err(cause) => Err(cause),
    }
}
