//! `lightlab render`

use super::CommandError;
use super::{load, parse_size, status, swing, SceneArguments};
use crate::assets::Assets;
use crate::error::{Kind, Result};
use crate::gl::headless;
use crate::gl::Gl;
use crate::judge::check::Bits;
use crate::lab::export::{self, Permissions};
use crate::lab::open;
use crate::reference;
use crate::render::Renderer;
use crate::scene::lessons;
use crate::shell::disk::Replacement;
use crate::stage::{Lens, Side, Stage};
use glam::UVec2;
use image::{ImageFormat, ImageReader, RgbaImage};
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
    /// Put your own GLSL into the picture, where anyone who gets it can read it
    #[arg(long)]
    with_shaders: bool,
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
    if is_input(&output, &arguments.scene.names, &stage) {
        return Err(CommandError::OutputIsInput.within(output.display()));
    }
    if holds_something_else(&output) {
        return Err(CommandError::OutputIsNoPicture.within(output.display()));
    }
    swing(&mut stage, arguments.scene.time);
    let permissions = Permissions { shaders_in_pictures: arguments.with_shaders, outside_files: Vec::new() };
    let (carried, withheld) =
        permissions.for_picture(&scene, &mut assets, output.parent().unwrap_or(Path::new("")));
    for file in withheld {
        eprintln!(
            "lightlab: warning: {} lies outside the scene's folder, so it is drawn but not put into the picture; \
             to include it, name it yourself with --set",
            file.path
        );
    }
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
pub(super) fn is_input(output: &Path, names: &[String], stage: &Stage) -> bool {
    let files = || names.iter().filter(|name| lessons::find(name).is_err());
    let drawn = || stage.sides().flat_map(|side| side.scene.paths());
    let inputs = || drawn().chain(files().cloned()).chain(files().flat_map(|name| open::scene_paths(name)));
    output.exists() && export::is_among(output, &Vec::from_iter(inputs()))
}

/// Whether a file is there that is a PNG neither by its name nor by its content.
fn holds_something_else(path: &Path) -> bool {
    let format = || ImageReader::open(path).ok()?.with_guessed_format().ok()?.format();
    path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) && format() != Some(ImageFormat::Png)
}

fn draw(gl: Result<Gl>, choice: Choice, stage: &Stage, lens: &Lens, samples: u32) -> Result<RgbaImage> {
    let ignores_precision =
        |gl: &Gl| stage.sides().any(Side::lowers_users_precision) && !Bits::measure(gl).has_half_floats();
    match gl {
        Ok(gl) if ignores_precision(&gl) => {
            let cause = "this GPU computes mediump in 32 bits";
            if choice == Choice::Auto {
                eprintln!("lightlab: {cause}; drawing your shader's half floats with the CPU instead");
                return reference::picture(stage, lens, samples);
            }
            eprintln!("lightlab: warning: {cause}, so precision=mediump changes nothing; try --renderer cpu");
            Renderer::new(gl).picture(stage, lens, samples)
        }
        Ok(gl) => Renderer::new(gl).picture(stage, lens, samples),
        Err(cause) if choice == Choice::Auto => {
            eprintln!("lightlab: {cause}; drawing with the CPU reference instead");
            reference::picture(stage, lens, samples)
        }
        Err(cause) => Err(cause),
    }
}
